package api

import (
	"net/http"
	"strconv"
	"time"

	"reachmix/internal/service"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics are labelled by route pattern, status and code alone, never by anything that a client chooses.
type metrics struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	latency  *prometheus.HistogramVec
	work     *prometheus.CounterVec
	refusals *prometheus.CounterVec
}

func newMetrics(inFlight func() int64, queued func() int) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "reachmix_requests_in_flight", Help: "Engine requests that are open."},
		func() float64 { return float64(inFlight()) })
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "reachmix_requests_queued", Help: "Requests waiting for admission."},
		func() float64 { return float64(queued()) })
	m := &metrics{
		registry: registry,
		requests: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "reachmix_requests_total", Help: "Finished requests.",
		}, []string{"route", "status"}),
		latency: factory.NewHistogramVec(prometheus.HistogramOpts{
			Name: "reachmix_request_duration_seconds", Help: "Time from the request's headers to its reply.",
			Buckets: []float64{.0001, .0003, .001, .003, .01, .025, .05, .1, .3, 1, 3, 10, 30, 100, 300, 900},
		}, []string{"route"}),
		work: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "reachmix_work_total", Help: "Work admitted, in the units of max_work.",
		}, []string{"route"}),
		refusals: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "reachmix_refusals_total", Help: "Refused requests.",
		}, []string{"code"}),
	}
	for code := range service.RefusalCodes() { // a series that starts at zero shows its first refusal in rate()
		m.refusals.WithLabelValues(string(code))
	}
	return m
}

func (m *metrics) observer(route string) func(x *exchange, took time.Duration) {
	answered := m.requests.WithLabelValues(route, strconv.Itoa(http.StatusOK))
	latency, work := m.latency.WithLabelValues(route), m.work.WithLabelValues(route)
	return func(x *exchange, took time.Duration) {
		latency.Observe(took.Seconds())
		work.Add(x.work)
		if x.status == http.StatusOK {
			answered.Inc()
		} else {
			m.requests.WithLabelValues(route, strconv.Itoa(x.status)).Inc()
		}
		if x.code != "" && route != readinessPath { // a draining service turns no work away
			m.refusals.WithLabelValues(string(x.code)).Inc()
		}
	}
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true})
}
