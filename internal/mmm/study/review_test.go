package study

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat/distuv"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/wire"
)

// shop is two years of weeks, whose sales are a plain sum: TV in bursts at an ROI of 2, Search at 3, and a tiny Radio at 1.
type shop struct {
	dates   []string
	columns map[string][]float64
}

func newShop() *shop {
	s, random := &shop{columns: map[string][]float64{}}, rand.New(rand.NewPCG(1, 1))
	for week := range 104 {
		tv, search, radio := 0.0, 200*math.Exp(0.7*random.NormFloat64()), 2*random.Float64()
		if random.IntN(3) == 0 {
			tv = 1000 + 1000*random.Float64()
		}
		s.dates = append(s.dates, time.Date(2023, 1, 2+7*week, 0, 0, 0, 0, time.UTC).Format(time.DateOnly))
		for name, value := range map[string]float64{"TV": tv, "Search": search, "Radio": radio, "kpi": 10_000 + 2*tv + 3*search + radio + 150*random.NormFloat64()} {
			s.columns[name] = append(s.columns[name], value)
		}
	}
	return s
}

// set writes a column anew. Any but kpi is a channel.
func (s *shop) set(name string, value func(week int) float64) *shop {
	values := make([]float64, len(s.dates))
	for week := range values {
		values[week] = value(week)
	}
	s.columns[name] = values
	return s
}

func (s *shop) request() fields {
	var names []string
	var channels []fields
	for _, name := range []string{"kpi", "TV", "Search", "Radio", "Other"} {
		if s.columns[name] != nil {
			names, channels = append(names, name), append(channels, fields{"name": name, "spend": name, "impressions": name})
		}
	}
	var csv strings.Builder
	csv.WriteString("time," + strings.Join(names, ","))
	for week, date := range s.dates {
		csv.WriteString("\n" + date)
		for _, name := range names {
			fmt.Fprintf(&csv, ",%.3f", s.columns[name][week])
		}
	}
	return fields{"data": fields{"csv": csv.String(), "kpi_type": "revenue", "channels": channels[1:]}, "output": `{"saved_model": true}`}
}

func evidenceOf(r *Result) (evidence []analysis.Evidence) {
	for _, channel := range r.Channels {
		evidence = append(evidence, channel.Evidence)
	}
	return evidence
}

// checkConclusion holds a review to what every one promises.
func checkConclusion(t *testing.T, review *analysis.Review) {
	t.Helper()
	text, worst := encode(t, review.Checks), analysis.Pass
	for _, status := range []analysis.Status{analysis.NeedsReview, analysis.Fail} {
		if strings.Contains(text, `{"status":"`+string(status)) {
			worst = status
		}
	}
	scores := map[analysis.Status][2]float64{analysis.Pass: {80, 100}, analysis.NeedsReview: {40, 70}, analysis.Fail: {0, 30}}[worst]
	if score := float64(review.HealthScore); review.Status != worst || !(score >= scores[0] && score <= scores[1]) || strings.Count(review.Summary+" ", ". ") != 2 {
		t.Errorf("the worst check says %s, and the review %s", worst, encode(t, review))
	}
	if listed, held := len(review.Checks.List()), strings.Count(text, `"finding"`); listed != held {
		t.Errorf("%d of %d checks are listed", listed, held)
	}
}

func TestPlainDataPassAndTheirChannelsAreGraded(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	for _, preset := range []mmm.Preset{mmm.Standard, mmm.Meridian} {
		request := newShop().request().under(preset)
		r := must(t, Fit, request)
		checkConclusion(t, r.Review)
		if want := []analysis.Evidence{analysis.Measured, analysis.Measured, analysis.FromPrior}; r.Review.Status != analysis.Pass || !slices.Equal(evidenceOf(r), want) {
			t.Errorf("%s: %s", preset, encode(t, r.Review))
		}
		narrowed := must(t, Analyze, fields{"saved_model": r.SavedModel, "selection": `{"start": "2024-12-01"}`, "output": `{"confidence_level": 0.5}`})
		if encode(t, narrowed.Review) != encode(t, r.Review) || !slices.Equal(evidenceOf(narrowed), evidenceOf(r)) {
			t.Errorf("%s: a selection changes the review to %s", preset, encode(t, narrowed.Review))
		}
		if prior := must(t, Prior, request.with(fields{"output": `{}`})); prior.Review != nil || prior.Channels[0].Evidence != analysis.FromPrior {
			t.Errorf("%s: the prior has the evidence %q", preset, prior.Channels[0].Evidence)
		}
	}
}

func TestAChannelThatFollowsDemandIsNotCalledMeasured(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	for _, preset := range []mmm.Preset{mmm.Standard, mmm.Meridian} {
		r := must(t, Fit, fields{"data": simulate.Confounded().Data, "sampling": `{"draws": 200}`}.under(preset))
		checkConclusion(t, r.Review)
		if want := []analysis.Evidence{analysis.Measured, analysis.Uncertain, analysis.Measured}; !slices.Equal(evidenceOf(r), want) ||
			!strings.Contains(r.Review.Summary, "from Search, test it") {
			t.Errorf("%s: %s", r.Review.Summary, encode(t, r.Review.Channels))
		}
	}
}

func TestEachFaultTripsItsCheck(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	plain := newShop().columns
	kpi, wobble := plain["kpi"], func(week int) float64 { return math.Sin(float64(week * week)) }
	const greedy = `"prior": {"roi_m": {"family": "lognormal", "loc": 4, "scale": 0.02}}`
	type checks = analysis.Checks
	for name, c := range map[string]struct {
		shop  *shop
		more  fields
		check func(checks) analysis.Status
		want  analysis.Status
	}{
		"shuffled sales": {newShop().set("kpi", func(w int) float64 { return kpi[w*37%104] }), nil,
			func(c checks) analysis.Status { return c.GoodnessOfFit.Status }, analysis.NeedsReview},
		"much noise": {newShop().set("kpi", func(w int) float64 { return kpi[w] + 20_000 + 15_000*wobble(w) }), nil,
			func(c checks) analysis.Status { return c.IntervalWidth.Status }, analysis.NeedsReview},
		"nothing but noise": {newShop().set("kpi", func(w int) float64 { return 90_000 + 50_000*wobble(w) }), fields{"spec": `{"preset": "meridian"}`},
			func(c checks) analysis.Status { return c.PriorSensitivity.Status }, analysis.NeedsReview},
		"a cost of sales": {newShop().set("Other", func(w int) float64 { return 0.4*kpi[w] + 20*wobble(w) }), fields{"spec": `{"preset": "meridian"}`},
			func(c checks) analysis.Status { return c.RestatedKPI.Status }, analysis.Fail},
		"a cost of sales that the allowance takes": {newShop().set("Other", func(w int) float64 { return 0.4*kpi[w] + 40*wobble(w) }), nil,
			func(c checks) analysis.Status { return c.RestatedKPI.Status }, analysis.Fail},
		"a channel twice": {newShop().set("Other", func(w int) float64 { return plain["TV"][w] * (1 + 0.01*wobble(w)) }).
			set("kpi", func(w int) float64 { return kpi[w] + 400*math.Sin(float64(w*w*w)) }), fields{"spec": `{"preset": "meridian"}`},
			func(c checks) analysis.Status { return c.Separation.Status }, analysis.NeedsReview},
		"a mistyped cell": {newShop().set("Search", func(w int) float64 {
			return plain["Search"][w] * (1 + 999*float64(min(max(50-w, 0), 1)*min(max(w-48, 0), 1)))
		}), nil,
			func(c checks) analysis.Status { return c.Data.Status }, analysis.NeedsReview},
		"a season without a term": {newShop().set("kpi", func(w int) float64 { return kpi[w] + 600*math.Sin(float64(w)/8.3) }), fields{"spec": `{"knots": 1}`},
			func(c checks) analysis.Status { return c.Residuals.Status }, analysis.NeedsReview},
		"knots picked from the sales": {newShop(), fields{"spec": `{"enable_aks": true}`},
			func(c checks) analysis.Status { return c.Residuals.Status }, analysis.NeedsReview},
		"a change in the holdout": {newShop().set("kpi", func(w int) float64 { return kpi[w] + 2000*float64(w/96) }), fields{"spec": fields{"holdout": fields{"times": newShop().dates[96:]}}},
			func(c checks) analysis.Status { return c.Holdout.Status }, analysis.NeedsReview},
		"few draws": {newShop(), fields{"sampling": `{"draws": 15}`},
			func(c checks) analysis.Status { return c.Draws.Status }, analysis.NeedsReview},
		"sales that are all media": {newShop().set("kpi", func(w int) float64 { return kpi[w] - 9400 }), nil,
			func(c checks) analysis.Status { return c.MediaShare.Status }, analysis.NeedsReview},
		"greedy priors": {newShop(), fields{"spec": `{"preset": "meridian", "allows_negative_aggregate_baseline": true, ` + greedy + `}`},
			func(c checks) analysis.Status { return c.Baseline.Status }, analysis.Fail},
		"the same under the constraint": {newShop(), fields{"spec": `{"preset": "meridian", ` + greedy + `}`},
			func(c checks) analysis.Status { return c.BaselineConstraint.Status }, analysis.Fail},
	} {
		t.Run(name, func(t *testing.T) {
			r := must(t, Fit, c.shop.request().with(fields{"sampling": `{"draws": 200}`}).with(c.more))
			checkConclusion(t, r.Review)
			if got := c.check(r.Review.Checks); got != c.want {
				t.Errorf("the check says %s: %s", got, encode(t, r.Review))
			}
			if c.want == analysis.Fail && slices.Contains(evidenceOf(r), analysis.Measured) {
				t.Errorf("a failed model has the evidence %v", evidenceOf(r))
			}
			if again := must(t, Analyze, fields{"saved_model": r.SavedModel}); encode(t, again.Review) != encode(t, r.Review) {
				t.Errorf("its saved model has the review %s", encode(t, again.Review))
			}
		})
	}
}

func TestAnExactCostOfSalesFailsQuicklyAndIsNamed(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	kpi := newShop().columns["kpi"]
	for _, preset := range []mmm.Preset{mmm.Standard, mmm.Meridian} {
		r := must(t, Fit, newShop().set("Other", func(w int) float64 { return math.Round(40*kpi[w]) / 100 }).request().under(preset))
		checkConclusion(t, r.Review)
		if gradients := r.Diagnostics.GradientEvaluations; r.Review.Status != analysis.Fail || !strings.Contains(r.Review.Summary, "spend of Other") || gradients > 50_000 {
			t.Errorf("%s, after %d gradients: %s", preset, gradients, r.Review.Summary)
		}
	}
}

func TestOneWrongFigureOfTheKPIIsNamed(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	for _, preset := range []mmm.Preset{mmm.Standard, mmm.Meridian} {
		for week, factor := range map[int]float64{20: 0.15, 41: 0.6, 70: 1.8} {
			s := newShop()
			s.columns["kpi"][week] *= factor
			request := s.request().with(fields{"sampling": `{"draws": 200}`}).under(preset)
			r := must(t, Fit, request)
			checkConclusion(t, r.Review)
			if !strings.HasPrefix(r.Review.Summary, "Do not act on the ROIs yet") || !strings.Contains(r.Review.Summary, s.dates[week]) {
				t.Errorf("%s, %g times the sales: %s", preset, factor, r.Review.Summary)
			}
			request["data"].(fields)["exclude"] = []fields{{"start": s.dates[week]}}
			if mended := must(t, Fit, request).Review; mended.Status != analysis.Pass {
				t.Errorf("%s, with that week left out: %s", preset, mended.Summary)
			}
		}
	}
}

func TestHeldOutSalesDoNotCountInTheTotal(t *testing.T) {
	kpi := newShop().columns["kpi"]
	s := newShop().set("kpi", func(w int) float64 { return kpi[w] + 5000*float64(w/92) })
	review := must(t, Fit, s.request().with(fields{"spec": fields{"holdout": fields{"times": s.dates[92:]}}, "sampling": `{"draws": 200}`})).Review
	if !(review.Checks.BayesianPPP.PValue > 0.8) || review.Status != analysis.NeedsReview || !strings.Contains(review.Summary, "held-out") {
		t.Errorf("got %s", encode(t, review))
	}
}

// supplied gives a shop with TV alone two chains of 500 draws, whose ROI and sigma are those given.
func supplied(t *testing.T, s *shop, spec string, roi func(draw int) float64, sigma float64) *Result {
	t.Helper()
	delete(s.columns, "Search")
	delete(s.columns, "Radio")
	request := s.request().with(fields{"spec": spec, "output": `{}`}).under(mmm.Meridian)
	sd := must(t, Prior, request.with(fields{"sampling": `{"draws": 1}`})).Model.Scaling.KPISD
	var spend float64
	for _, amount := range s.columns["TV"] {
		spend += amount / float64(len(s.dates))
	}
	tensor := func(value func(draw int) float64, axes ...int) wire.Tensor {
		filled := wire.NewTensor(append([]int{2, 500}, axes...)...)
		for draw := range filled.Values {
			filled.Values[draw] = value(draw)
		}
		return filled
	}
	constant := func(x float64) func(int) float64 { return func(int) float64 { return x } }
	return must(t, Analyze, request.with(fields{"draws": &draws.Set{Tensors: map[string]wire.Tensor{
		// The level keeps the expected total 100 a week over the actual one.
		"knot_values": tensor(func(draw int) float64 { return (100 - roi(draw)*spend) / sd }, 1),
		"alpha_m":     tensor(constant(0.5), 1), "ec_m": tensor(constant(1), 1), "roi_m": tensor(roi, 1), "sigma": tensor(constant(sigma / sd)),
	}}}))
}

func TestDrawsFromThePriorShowNoShiftAndFollowItWholly(t *testing.T) {
	for seed := range uint64(8) {
		random, rois := rand.New(rand.NewPCG(seed, 2)), make([]float64, 1000)
		// Draws as sticky as a poor sampler's.
		for draw, z := 0, 0.0; draw < len(rois); draw++ {
			z = 0.8*z + 0.6*random.NormFloat64()
			rois[draw] = math.Exp(0.3 * z)
		}
		r := supplied(t, newShop(), `{"prior": {"roi_m": {"family": "lognormal", "loc": 0, "scale": 0.3}}}`, func(draw int) float64 { return rois[draw] }, 800)
		if r.Review.Checks.PriorPosteriorShift.Status != analysis.NeedsReview || r.Channels[0].Evidence != analysis.FromPrior {
			t.Errorf("seed %d: %s", seed, encode(t, r.Review.Channels))
		}
		near(t, "sensitivity", r.Review.Checks.PriorSensitivity.Value, 1, 0.3)
		near(t, "p-value", r.Review.Checks.BayesianPPP.PValue, 2*distuv.UnitNormal.Survival(104*100/(800*math.Sqrt(104))), 1e-6)
	}
}

func TestASecondModeIsFound(t *testing.T) {
	tv := newShop().columns["TV"]
	strong := func() *shop {
		return newShop().set("kpi", func(w int) float64 { return 50_000 + 60*tv[w] + 500*math.Sin(float64(w*w)) })
	}
	low := func(draw int) float64 { return 1 + 0.2*math.Sin(float64(draw*draw)) }
	missed := supplied(t, strong(), `{}`, low, 40_000).Review.Checks.SecondMode
	if missed.Status != analysis.NeedsReview || !slices.Equal(missed.Channels, []string{"TV"}) {
		t.Errorf("chains that all missed it: %s", encode(t, missed))
	}
	split := supplied(t, newShop(), `{}`, func(draw int) float64 { return low(draw) + 0.45*float64(draw/500) }, 800).Review.Checks.SecondMode
	if split == nil || split.Status != analysis.Fail {
		t.Errorf("chains that split: %s", encode(t, split))
	}
}

func TestAPlanFromAFailedModelSaysSoFirst(t *testing.T) {
	fit := must(t, Fit, newShop().request().with(fields{
		"spec": `{"preset": "meridian", "prior": {"roi_m": {"family": "lognormal", "loc": 4, "scale": 0.02}}}`, "sampling": `{"draws": 50}`}))
	request, want := fields{"saved_model": fit.SavedModel, "future": `{"periods": 4}`}, `{"review":`+encode(t, fit.Review)
	optimum, err := Optimize(t.Context(), budget.Unlimited(), decode[OptimizeRequest](t, request))
	check(t, err)
	forecast, err := Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t, request))
	check(t, err)
	for _, reply := range []string{encode(t, optimum), encode(t, forecast)} {
		if fit.Review.Status != analysis.Fail || !strings.HasPrefix(reply, want) {
			t.Errorf("the reply starts %.300s", reply)
		}
	}
	for i, channel := range optimum.Optimized.Channels {
		if channel.Evidence != fit.Channels[i].Evidence {
			t.Errorf("%s has the evidence %q in the budget", channel.Name, channel.Evidence)
		}
	}
}
