//go:build unix

package api

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"syscall"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/service"
)

// processorTime is the process's CPU time in nanoseconds, which a busy machine disturbs less than the clock.
func processorTime() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return float64(usage.Utime.Nano() + usage.Stime.Nano())
}

// benchmarkJobs times whole requests through the handler, and reports CPU time against the work counted for them.
func benchmarkJobs(b *testing.B, jobs []reachJob) {
	s := newServer(b)
	for _, job := range jobs {
		b.Run(job.name, func(b *testing.B) {
			body, route := bodyBytes(b, job.request), s.service.At(job.path)
			request, limits, err := route.Decode(b.Context(), budget.Alone{}, service.Body{JSON: body}, s.config.Budgets)
			if err != nil {
				b.Fatal(err)
			}
			counted := budget.New(limits, budget.Alone{})
			if _, err := route.Run(context.Background(), counted, request); err != nil {
				b.Fatal(err)
			}
			start := processorTime()
			for b.Loop() {
				s.ServeHTTP(&httptest.ResponseRecorder{}, httptest.NewRequest(http.MethodPost, job.path, bytes.NewReader(body)))
			}
			spent := (processorTime() - start) / float64(b.N)
			b.ReportMetric(spent/1e6, "cpu-ms/op")
			b.ReportMetric(spent/counted.Work(), "ns/work")
		})
	}
}

func BenchmarkLargePlans(b *testing.B) { benchmarkJobs(b, largePlans()) }

func BenchmarkReachWorkEstimates(b *testing.B) { benchmarkJobs(b, otherReachJobs()) }
