//go:build unix

package posterior

import (
	"fmt"
	"math"
	"slices"
	"syscall"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/media"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num/summary"
)

// usual is the data of the benchmarks, unless they say otherwise.
func usual(change func(*simulate.Options)) simulate.Options {
	data := simulate.Options{Seed: 1, Geos: 10, Periods: 104, Media: 4, RF: 1, Organic: 1, Controls: 2, Treatments: 1, Noise: 0.05}
	if change != nil {
		change(&data)
	}
	return data
}

func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

// benchmarkFit runs default fits, each with its own seed. ESS/cpu-s is that of the slowest ROI.
func benchmarkFit(b *testing.B, data simulate.Options, spec string) {
	m := build(b, data, under(mmm.Standard, spec))
	var seconds, ess, gradients, draws, divergences, rHat float64
	for seed := int64(0); b.Loop(); seed++ {
		f, start := &fit{problem: newProblem(m), budget: budget.Unlimited(), sampling: mmm.Sampling{Seed: seed}}, cpuSeconds(b)
		must(b, f.run(b.Context()))
		seconds += cpuSeconds(b) - start
		least, diagnoser := math.Inf(1), summary.NewDiagnoser(f.draws.Chains(), f.draws.PerChain())
		for _, byChain := range f.outcomes {
			if figures := diagnoser.Diagnose(slices.Concat(byChain...)); figures.ESS < least {
				least = figures.ESS
			}
		}
		largest, err := f.largestRankRHat(b.Context())
		must(b, err)
		ess, gradients, draws = ess+least, gradients+float64(f.sampler.Gradients()), draws+float64(f.draws.PerChain())
		divergences, rHat = divergences+float64(f.sampler.Divergences()), max(rHat, largest)
	}
	fits := float64(b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(seconds/fits, "cpu-s")
	b.ReportMetric(ess/seconds, "ESS/cpu-s")
	b.ReportMetric(seconds/gradients*1e6, "µs/gradient")
	b.ReportMetric(draws/fits, "draws")
	b.ReportMetric(divergences, "divergences")
	b.ReportMetric(rHat, "R-hat")
}

func BenchmarkOptions(b *testing.B) {
	for _, o := range slices.Concat(options, []option{
		{"automatic knots", `"enable_aks": true`}, {"56 lags", `"max_lag": 56`}, {"56 binomial lags", `"max_lag": 56, "adstock_decay_spec": "binomial"`},
	}) {
		b.Run(o.name, func(b *testing.B) { benchmarkFit(b, usual(nil), o.spec) })
	}
}

func BenchmarkHardData(b *testing.B) {
	for _, hard := range []struct {
		option
		change func(*simulate.Options)
	}{
		{option{name: "correlated channels"}, func(o *simulate.Options) { o.Correlation = 0.9 }},
		{option{name: "flighted channels"}, func(o *simulate.Options) { o.Flighted = true }},
		{option{name: "unequal geos"}, func(o *simulate.Options) { o.UnequalGeos = true }},
		{option{"unequal noise", `"unique_sigma_for_each_geo": true`}, func(o *simulate.Options) { o.UnequalNoise = true }},
		{option{name: "daily"}, func(o *simulate.Options) { o.Daily = true }},
		{option{name: "little noise"}, func(o *simulate.Options) { o.Noise = 0.002 }},
		{option{name: "much noise"}, func(o *simulate.Options) { o.Noise = 0.3 }},
		{option{name: "only reach and frequency"}, func(o *simulate.Options) { o.Media, o.RF, o.Organic, o.OrganicRF = 0, 5, 0, 1 }},
	} {
		b.Run(hard.name, func(b *testing.B) { benchmarkFit(b, usual(hard.change), hard.spec) })
	}
}

func BenchmarkKernelSets(b *testing.B) {
	data := simulate.Options{Seed: 1, Geos: 40, Periods: 156, Media: 6, Controls: 2, Treatments: 1, Noise: 0.05}
	for _, kernels := range media.KernelSets() {
		b.Run(kernels, func(b *testing.B) {
			useKernels(b, kernels)
			benchmarkFit(b, data, "")
		})
	}
}

func BenchmarkSize(b *testing.B) {
	for _, size := range [][4]int{
		{1, 156, 6, 2}, {10, 156, 6, 2}, {10, 156, 6, 10}, {10, 156, 6, 100}, {40, 156, 12, 2}, {210, 156, 12, 2}, {10, 1095, 25, 2}, {50, 1095, 25, 2},
	} {
		b.Run(fmt.Sprintf("%dx%dx%d+%d", size[0], size[1], size[2], size[3]), func(b *testing.B) {
			benchmarkFit(b, simulate.Options{Seed: 1, Geos: size[0], Periods: size[1], Media: size[2], Controls: size[3], Noise: 0.05, Daily: size[1] > 365}, "")
		})
	}
}
