package study

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/experiments"
	"reachmix/internal/mmm/media"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num"
)

// curves are each channel's return in the last year, at every multiple of its spend in turn.
type curves []float64

var multiples = floats.Span(make([]float64, 11), 0.5, 1.5)

func (c curves) at(channel int, multiple float64) float64 {
	place := (multiple - multiples[0]) / (multiples[1] - multiples[0])
	step := min(int(place), len(multiples)-2)
	own := c[channel*len(multiples):]
	return own[step] + (place-float64(step))*(own[step+1]-own[step])
}

// split spends the last year's money in small parts, each where it returns the most.
func (c curves) split(spends []float64) []float64 {
	const parts = 100
	plan, part := slices.Repeat(multiples[:1], len(spends)), floats.Sum(spends)/2/parts
	for left := parts * part; left > part/1e3; {
		best, slope, step := 0, math.Inf(-1), 0.0
		for i, spend := range spends {
			if more := min(part, left, (1.5-plan[i])*spend); more > part/1e6 {
				if own := (c.at(i, plan[i]+more/spend) - c.at(i, plan[i])) / more; own > slope {
					best, slope, step = i, own, more
				}
			}
		}
		plan[best], left = plan[best]+step/spends[best], left-step
	}
	return plan
}

func (c curves) of(plan []float64) (total float64) {
	for channel, multiple := range plan {
		total += c.at(channel, multiple)
	}
	return total
}

// rehearsal runs a model's tests in its market. It weighs the draws by each result where a user would fit again, which is
// cheap enough to try every test, and every error that it could have.
type rehearsal struct {
	market *simulate.Market
	store  *draws.Store
	spends []float64
	byDraw []curves
	truth  curves
}

func newRehearsal(t *testing.T, market *simulate.Market, model fields) *rehearsal {
	f, err := decode[Input](t, model).Open(t.Context(), budget.Unlimited())
	check(t, err)
	r, m := &rehearsal{market: market}, f.Model
	r.store, err = f.Draws(t.Context(), budget.Unlimited())
	check(t, err)
	grid := media.NewGrid(m.G, 52)
	year := &mmm.Scenario{Model: m, Grid: grid, First: 104, Weight: grid.CellsOf(m.Weight[104*m.G:]), Multipliers: multiples}
	for i, term := range m.Terms[:m.Paid] {
		year.Inputs = append(year.Inputs, mmm.Input{Term: i, Media: media.NewSeries(grid, term.Media.Spec(), term.Scaled, nil)})
		r.spends = append(r.spends, market.Spend(i, 104, 156, nil))
		for _, multiple := range multiples {
			r.truth = append(r.truth, market.Effect(i, 104, 156, during(0, 156, multiple)))
		}
	}
	e, p := year.NewEvaluator(), new(mmm.Params)
	for draw := range r.store.Len() {
		r.store.View(draw, p)
		var own curves
		for _, responses := range e.Predict(p).Responses {
			for byGeo := range slices.Chunk(responses, m.G) {
				own = append(own, floats.Sum(byGeo))
			}
		}
		r.byDraw = append(r.byDraw, own)
	}
	return r
}

func (r *rehearsal) expected(weights []float64) curves {
	mean := make(curves, len(r.truth))
	for draw, own := range r.byDraw {
		floats.AddScaled(mean, weights[draw], own)
	}
	floats.Scale(1/floats.Sum(weights), mean)
	return mean
}

// trueResult is a test's return until it ends, and in all, in the stretch of the last year in which its channel ran most.
func trueResult(market *simulate.Market, test experiments.Test) (counted, whole float64) {
	channel := slices.IndexFunc(market.Channels, func(c simulate.ChannelTraits) bool { return c.Name == test.Channel })
	from, nearest := 0, math.Inf(1)
	moved := func(from int) float64 {
		return market.Spend(channel, from, from+test.Weeks, changeOf(test, from, from+test.Weeks)) - market.Spend(channel, from, from+test.Weeks, nil)
	}
	for start := 104; start+test.Weeks <= 156; start++ {
		if apart := math.Abs(math.Abs(moved(start)) - test.IncrementalSpend); apart < nearest {
			from, nearest = start, apart
		}
	}
	until := func(end int) float64 {
		return (market.Effect(channel, from, end, changeOf(test, from, from+test.Weeks)) - market.Effect(channel, from, end, nil)) / moved(from)
	}
	return until(from + test.Weeks), until(from + test.Weeks + 20)
}

// readings are the results that the draws expect of a test, which follows the data.
func (r *rehearsal) readings(t *testing.T, test experiments.Test) (*mmm.Trial, []float64) {
	m := r.store.Model()
	end, change := m.Span(m.T+test.Weeks).Start, test.IncrementalSpend
	if test.Design == experiments.GoDark {
		change = -change
	}
	e := mmm.Experiment{Channels: []string{test.Channel}, Start: m.Span(m.T).Start, End: end, MeasuredUntil: &end,
		Spend: test.Spend, Change: change, Coverage: 1, StandardError: test.ExpectedStandardError}
	if len(test.Geos) > 0 {
		e.Geos = test.Geos
	}
	trial, err := m.NewTrial(e)
	check(t, err)
	evaluator, p, scores := trial.NewEvaluator(), new(mmm.Params), make([]float64, r.store.Len())
	for draw := range scores {
		r.store.View(draw, p)
		scores[draw] = trial.Score(evaluator.Read(p).ROI)
	}
	return trial, scores
}

// after is the draws' curves once a test has given a result of that score.
func (r *rehearsal) after(scores []float64, result float64) curves {
	weights := make([]float64, len(scores))
	for draw, score := range scores {
		weights[draw] = -(score - result) * (score - result) / 2
	}
	floats.AddConst(-floats.Max(weights), weights)
	media.Exp(weights)
	return r.expected(weights)
}

// run is what a test truly adds to the best budget's return, over its errors, and what it truly costs.
func (r *rehearsal) run(t *testing.T, test experiments.Test) (gain, cost float64) {
	const errors = 8
	trial, scores := r.readings(t, test)
	counted, whole := trueResult(r.market, test)
	for i := range errors {
		result := counted + test.ExpectedStandardError*num.NormalQuantile((float64(i)+0.5)/errors)
		gain += r.truth.of(r.after(scores, trial.Score(result)).split(r.spends)) / errors
	}
	return gain - r.today(), trial.Change * (1 - whole)
}

func (r *rehearsal) today() float64 {
	return r.truth.of(r.expected(slices.Repeat([]float64{1}, len(r.byDraw))).split(r.spends))
}

func meanAndError(values []float64) string {
	mean, sd := stat.MeanStdDev(values, nil)
	return fmt.Sprintf("%.2f ± %.2f", mean, sd/math.Sqrt(float64(len(values))))
}

// The promised gain, against every draw taken as the truth in turn.
func TestAGainIsWhatWeighingTheDrawsGives(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	market := simulate.NewMarket(simulate.MarketOptions{Seed: 1001, Periods: 156, Future: 26})
	model := modelOf(t, fields{"data": market.Data})
	test, r := planOf(t, model.with(fields{"error_scale": 0.2})).Tests[0], newRehearsal(t, market, model)
	_, scores := r.readings(t, test)
	today, gain := r.expected(slices.Repeat([]float64{1}, len(scores))).split(r.spends), 0.0
	for _, score := range scores {
		for _, z := range []float64{-1.3, -0.4, 0.4, 1.3} {
			known := r.after(scores, score+z)
			gain += (known.of(known.split(r.spends)) - known.of(today)) / float64(4*len(scores))
		}
	}
	near(t, "the gain", test.Gain, gain, 0.15)
}

// refitted is what the best budget truly gains by a fit with a test's result, as the mean of one too low and one too high.
func (r *rehearsal) refitted(t *testing.T, test experiments.Test) (gain float64) {
	roi, _ := trueResult(r.market, test)
	m := r.store.Model()
	end := m.Span(m.T + test.Weeks).Start
	for _, z := range []float64{-1, 1} {
		result := fields{
			"channel": test.Channel, "geos": test.Geos, "direction": test.Direction, "spend": test.Spend, "incremental_spend": test.IncrementalSpend,
			"start": m.Span(m.T).Start, "end": end, "measured_until": end,
			"point_estimate": roi + z*test.ExpectedStandardError, "standard_error": test.ExpectedStandardError,
		}
		gain += (newRehearsal(t, r.market, modelOf(t, tested(result).with(fields{"data": r.market.Data}))).today() - r.today()) / 2
	}
	return gain
}

func TestTheTopTestImprovesTheBudgetMoreThanARandomOne(t *testing.T) {
	if *testedMarkets < 30 {
		t.Skip("it takes -tested-markets 30 or more")
	}
	// All are by market, in percent of the media's true return. The mean of a market's tests is what a random one gains.
	var promised, top, refitted, random, lead, netLead []float64
	eachMarket(t, simulate.MarketOptions{Geos: 6, Future: 26}, func(market *simulate.Market, _ *rand.Rand) {
		model := modelOf(t, fields{"data": market.Data})
		tests, r := planOf(t, model.with(fields{"weeks": []int{4, 13}})).Tests, newRehearsal(t, market, model)
		percent, gains, values := 100/r.today(), make([]float64, len(tests)), make([]float64, len(tests))
		for i, test := range tests {
			gain, cost := r.run(t, test)
			gains[i], values[i] = percent*gain, percent*(gain-max(cost, 0))
		}
		promised, top, refitted = append(promised, percent*tests[0].Gain), append(top, gains[0]), append(refitted, percent*r.refitted(t, tests[0]))
		random, lead = append(random, stat.Mean(gains, nil)), append(lead, gains[0]-stat.Mean(gains, nil))
		netLead = append(netLead, values[0]-stat.Mean(values, nil))
	})
	t.Logf("the top test promises %s and gains %s (%s by fitting again); a random one gains %s; the lead is %s, and %s after costs",
		meanAndError(promised), meanAndError(top), meanAndError(refitted), meanAndError(random), meanAndError(lead), meanAndError(netLead))
	if !(stat.Mean(lead, nil) > 0 && stat.Mean(netLead, nil) > 0 && stat.Mean(refitted, nil) > stat.Mean(random, nil)) {
		t.Error("a random test does as well")
	}
}
