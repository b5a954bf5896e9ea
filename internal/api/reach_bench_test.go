//go:build unix

package api

import (
	"bytes"
	"context"
	"fmt"
	"maps"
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

// tenChannels is what a page with sliders sends: half of the channels are capped, and a third have two points.
func tenChannels(overlaps bool, fields map[string]any) map[string]any {
	const m = 10
	var channels []any
	var reaches []float64
	duplications := make([][]any, m)
	for i := range m {
		universe := 30 + 6*float64(i)
		reach := universe * (0.35 + 0.02*float64(i%4))
		curve := []any{map[string]any{"grp": 0.7 * universe, "reach": reach}}
		if i%3 == 0 {
			curve = append(curve, map[string]any{"grp": 2.1 * universe, "reach": 1.7 * reach})
		}
		channel := map[string]any{"name": fmt.Sprint("channel ", i), "spend": 150_000, "cost_per_grp": 2000 + 300*(i%5), "max_reach": universe, "curve": curve}
		if i%2 == 1 {
			channel["frequency_cap"] = 3 + i/2
		}
		if i%4 == 2 {
			channel["min_spend"], channel["price_tiers"] = 100_000, []any{map[string]any{"from_spend": 300_000, "discount": 0.1}}
		}
		duplications[i] = make([]any, m)
		for j, other := range reaches {
			duplications[i][j] = reach * other / 100 * (1.2 + 0.1*float64((i+j)%3))
		}
		channels, reaches = append(channels, channel), append(reaches, reach)
	}
	request := map[string]any{"population": 5e7, "unit": "percent", "channels": channels}
	if overlaps {
		request["duplications"] = duplications
	}
	maps.Copy(request, fields)
	return request
}

func BenchmarkCrossMedia(b *testing.B) {
	groups := []any{map[string]any{"name": "young", "index": map[string]any{"channel 0": 70, "channel 3": 150}}}
	benchmarkJobs(b, []reachJob{
		{"reach/assumed", "/v1/reach", tenChannels(false, nil)},
		{"reach/overlaps", "/v1/reach", tenChannels(true, nil)},
		{"reach/overlaps-20-rows", "/v1/reach", tenChannels(true, map[string]any{"max_contacts": 20})},
		{"reach/13-weeks-and-a-group", "/v1/reach", tenChannels(false, map[string]any{"weeks": 13, "min_contacts": 3, "target_groups": groups})},
		{"curve", "/v1/plans/curve", tenChannels(true, nil)},
		{"optimize/assumed", "/v1/plans/optimize", tenChannels(false, map[string]any{"budget": 2e6})},
		{"optimize/overlaps", "/v1/plans/optimize", tenChannels(true, map[string]any{"budget": 2e6})},
		{"optimize/overlaps-3+", "/v1/plans/optimize", tenChannels(true, map[string]any{"budget": 2e6, "min_contacts": 3})},
		{"optimize/weekly-2+", "/v1/plans/optimize", tenChannels(true, map[string]any{"budget": 2e6, "min_contacts": 2, "weeks": 13, "objective": "weekly_reach"})},
	})
}
