package posterior

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num/numtest"
	"reachmix/internal/num/summary"
)

// host has a set number of cores and hears of progress.
type host struct {
	budget.Alone
	cores    int
	progress func(phase string, done, total int)
}

func (h host) Cores() int { return h.cores }

func (h host) Progress(phase string, done, total int) {
	if h.progress != nil {
		h.progress(phase, done, total)
	}
}

func on(h host) *budget.Budget { return budget.New(budget.Unlimited().Limits(), h) }

func mustFit(tb testing.TB, b *budget.Budget, m *mmm.Model, sampling mmm.Sampling) (*draws.Store, mmm.Run) {
	tb.Helper()
	draws, run, err := Fit(tb.Context(), b, m, sampling)
	must(tb, err)
	return draws, run
}

// column is every draw of one number.
type column struct {
	name   string
	values []float64
}

// unbounded holds for the log-normal level of a channel that is switched off.
func (c column) unbounded() bool { return math.IsInf(c.values[0], -1) }

func columns(draws *draws.Store) []column {
	var all []column
	for _, parameter := range draws.Parameters() {
		for i, element := range parameter.Elements {
			values := make([]float64, draws.Len())
			draws.Column(values, element)
			all = append(all, column{fmt.Sprintf("%s[%d]", parameter.Name, i), values})
		}
	}
	return all
}

func TestEveryOptionConverges(t *testing.T) {
	if testing.Short() {
		t.Skip("fifty fits")
	}
	eachOption(t, func(t *testing.T, m *mmm.Model) {
		draws, run := mustFit(t, budget.Unlimited(), m, mmm.Sampling{Draws: 200})
		diagnoser := summary.NewDiagnoser(4, 200)
		for _, c := range columns(draws) {
			if figures := diagnoser.Diagnose(c.values); figures.SD != 0 && !c.unbounded() && !(figures.RankRHat <= 1.1) {
				t.Errorf("%s has an R-hat of %.2f", c.name, figures.RankRHat)
			}
		}
		if run.Divergences > 2 {
			t.Errorf("%d divergences", run.Divergences)
		}
		var p mmm.Params
		for i := 0; i < draws.Len() && m.Constraint != nil; i++ {
			if draws.View(i, &p); !(m.Wall(&p).Outcome(p.Time) >= 0) {
				t.Fatalf("draw %d has a negative baseline", i)
			}
		}
	})
}

func TestDrawsDoNotDependOnCores(t *testing.T) {
	m := build(t, everyKind(3), `"rf_prior_type": "coefficient", "saturation_spec": {"TV": "none"}, "prior": {`+highROI+`}`)
	sampling := mmm.Sampling{Chains: 5, Warmup: new(60), Draws: 10, Seed: 7}
	one, oneRun := mustFit(t, on(host{cores: 1}), m, sampling)
	three, threeRun := mustFit(t, on(host{cores: 3}), m, sampling)
	sampling.Seed++
	other, _ := mustFit(t, on(host{cores: 3}), m, sampling)
	same := func(a, b column) bool { return slices.Equal(a.values, b.values) }
	if !slices.EqualFunc(columns(one), columns(three), same) || oneRun != threeRun {
		t.Error("one core and three gave different fits")
	}
	if slices.EqualFunc(columns(one), columns(other), same) {
		t.Error("the seed has no effect")
	}
}

func TestAnyShapeOfRun(t *testing.T) {
	m := build(t, simulate.Options{Geos: 2, Periods: 12, Media: 1}, "")
	for _, shape := range [][3]int{{1, 0, 1}, {1, 1, 3}, {2, 7, 2}, {3, 31, 5}, {40, 12, 1}, {2, 2000, 2}} {
		var warmed, kept atomic.Int64
		b := on(host{cores: 2, progress: func(phase string, done, total int) {
			if done == total {
				map[string]*atomic.Int64{"warmup": &warmed, "sampling": &kept}[phase].Store(int64(done))
			}
		}})
		draws, run := mustFit(t, b, m, mmm.Sampling{Chains: shape[0], Warmup: &shape[1], Draws: shape[2]})
		if got := [3]int{draws.Chains(), run.Warmup, draws.PerChain()}; got != shape {
			t.Errorf("asked for %v, got %v", shape, got)
		}
		if int(warmed.Load()) != shape[0]*shape[1] || int(kept.Load()) != draws.Len() {
			t.Errorf("%v: progress ended at %d steps and %d draws", shape, warmed.Load(), kept.Load())
		}
	}
}

func TestNothingToSampleButTheKnots(t *testing.T) {
	fixed := `{"family": "deterministic", "loc": 0.5}`
	m := build(t, simulate.Options{Periods: 25, Media: 1}, unbounded+strings.ReplaceAll(`, "prior": {"roi_m": @, "alpha_m": @, "ec_m": @, "sigma": @}`, "@", fixed))
	draws, _ := mustFit(t, budget.Unlimited(), m, mmm.Sampling{})
	got := summary.NewDiagnoser(4, draws.PerChain()).Diagnose(columns(draws)[0].values)
	if want := 1 / math.Sqrt(25/0.25+1.0/25); !numtest.Near(got.SD/want, 1, 0.06) {
		t.Errorf("the knot's sd is %v, want %v", got.SD, want)
	}
}

// A warm-up too short to learn anything leaves a sampler that needs many draws.
func TestGoesOnUntilConverged(t *testing.T) {
	m := build(t, simulate.Options{Periods: 30, Media: 2, Noise: 0.2}, `"max_lag": 1`)
	if draws, run := mustFit(t, budget.Unlimited(), m, mmm.Sampling{}); draws.PerChain() != mmm.DefaultDraws || run.LeastROIESS != 0 {
		t.Errorf("an easy fit took %d draws, with %+v", draws.PerChain(), run)
	}
	slow := mmm.Sampling{Chains: 1, Warmup: new(0)}
	if draws, run := mustFit(t, budget.Unlimited(), m, slow); draws.PerChain() <= mmm.DefaultDraws || draws.PerChain() > mostDraws ||
		run.LeastROIESS > 0 && draws.PerChain() < mostDraws {
		t.Errorf("a slow fit took %d draws, with %+v", draws.PerChain(), run)
	}
	slow.Room = mmm.DefaultDraws + 1
	b := budget.Unlimited()
	if draws, run := mustFit(t, b, m, slow); draws.PerChain() != slow.Room || !(run.LeastROIESS > 0 && run.LeastROIESS < wantedESS) {
		t.Errorf("a fit without room took %d draws, with %+v", draws.PerChain(), run)
	}
	slow.Room = 0
	if draws, run := mustFit(t, budget.New(budget.Limits{MaxWork: 1.02 * b.Work()}, budget.Alone{}), m, slow); run.LeastROIESS == 0 {
		t.Errorf("a fit without work to spare took %d draws, with %+v", draws.PerChain(), run)
	}
}

func TestOnlyLargeStandardFitsStartWithFewDraws(t *testing.T) {
	data := simulate.Options{Seed: 1, Geos: 50, Periods: 300, Media: 10, Noise: 0.05}
	large, meridian := build(t, data, under(mmm.Standard, "")), build(t, data, under(mmm.Meridian, ""))
	data.Geos--
	small := build(t, data, under(mmm.Standard, ""))
	got := []int{
		firstDraws(large, mmm.Sampling{}), firstDraws(large, mmm.Sampling{Draws: 300}), firstDraws(meridian, mmm.Sampling{}), firstDraws(small, mmm.Sampling{}),
	}
	if want := []int{fewDraws, 300, mmm.DefaultDraws, mmm.DefaultDraws}; !slices.Equal(got, want) {
		t.Errorf("the fits start with %v draws, want %v", got, want)
	}
	if testing.Short() {
		return
	}
	// One chain's first draws are too few for wantedESS.
	if draws, run := mustFit(t, budget.Unlimited(), large, mmm.Sampling{Chains: 1, Warmup: new(200)}); draws.PerChain() <= fewDraws || run.LeastROIESS != 0 {
		t.Errorf("one chain took %d draws, with %+v", draws.PerChain(), run)
	}
}

func TestStops(t *testing.T) {
	m, endless := build(t, everyKind(3), ""), mmm.Sampling{Draws: 1 << 30}
	for _, phase := range []string{"warmup", "sampling"} {
		ctx, cancel := context.WithCancel(t.Context())
		b := on(host{cores: 2, progress: func(now string, _, _ int) {
			if now == phase {
				cancel()
			}
		}})
		if _, _, err := Fit(ctx, b, m, endless); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled during %s: %v", phase, err)
		}
	}
	if _, _, err := Fit(t.Context(), budget.New(budget.Limits{MaxWork: 1e7}, budget.Alone{}), m, endless); fault.CodeOf(err) != fault.BudgetExceeded {
		t.Errorf("out of work: %v", err)
	}
}

func TestPriorsOffAnyScaleAreRefused(t *testing.T) {
	m := build(t, everyKind(3), `"prior": {"roi_m": {"family": "deterministic", "loc": 1e200}}, `+unbounded)
	if _, _, err := Fit(t.Context(), budget.Unlimited(), m, mmm.Sampling{}); fault.CodeOf(err) != fault.ModelNotApplicable {
		t.Errorf("got %v", err)
	}
}

// leaky is a national table whose KPI is its control, plus noise.
func leaky(noise float64) []byte {
	rng, rows := rand.New(rand.NewPCG(5, 6)), "time,kpi,control,tv"
	for day := range 28 {
		control := 100 + 10*rng.NormFloat64()
		rows += fmt.Sprintf(`\n2024-02-%02d,%v,%v,%v`, day+1, control+noise*rng.NormFloat64(), control, rng.Float64())
	}
	return []byte(`{"csv": "` + rows + `", "kpi_type": "revenue", "columns": {"controls": ["control"]},
		"channels": [{"name": "TV", "spend": "tv", "impressions": "tv"}]}`)
}

func TestAKPIWithoutNoiseIsRefusedEarly(t *testing.T) {
	const fewGradients = 300e3
	m := buildFrom(t, leaky(0), "")
	b := budget.New(budget.Limits{MaxWork: fewGradients * gradientWork(m)}, budget.Alone{})
	if _, _, err := Fit(t.Context(), b, m, mmm.Sampling{}); fault.CodeOf(err) != fault.ModelNotApplicable {
		t.Errorf("got %v", err)
	}
	mustFit(t, budget.Unlimited(), buildFrom(t, leaky(1e-3), ""), mmm.Sampling{Draws: 50})
	mustFit(t, budget.Unlimited(), buildFrom(t, leaky(0), `"prior": {"sigma": {"family": "uniform", "low": 0.01, "high": 5}}`), mmm.Sampling{Draws: 50})
}

// With two geos and a knot for each period, the data tell only the sum of the two variances, so either σ may be near 0.
func TestSigmasThatTradeOffMix(t *testing.T) {
	if testing.Short() {
		t.Skip("six fits")
	}
	m := build(t, simulate.Options{Seed: 1, Geos: 2, Periods: 60, Media: 2, Noise: 0.05}, `"unique_sigma_for_each_geo": true`)
	// About one seed in twenty needs more draws; without fitted links most do.
	const seeds, mostSlow = 6, 2
	slow := 0
	for seed := range int64(seeds) {
		if draws, _ := mustFit(t, budget.Unlimited(), m, mmm.Sampling{Seed: seed}); draws.PerChain() > mmm.DefaultDraws {
			slow++
		}
	}
	if slow > mostSlow {
		t.Errorf("%d of %d seeds took more than the usual draws", slow, seeds)
	}
}

func TestCostIsNearTheWorkCounted(t *testing.T) {
	for _, geos := range []int{1, 5} {
		m, b, sampling := build(t, everyKind(geos), ""), budget.Unlimited(), mmm.Sampling{Draws: 50}
		mustFit(t, b, m, sampling)
		if cost := Cost(m, sampling); b.Work() < cost.Work/3 || b.Work() > 2*cost.Work || b.Work() > cost.WorstWork {
			t.Errorf("%d geos: %g counted, %+v estimated", geos, b.Work(), cost)
		}
	}
}
