package models

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
	"reachmix/internal/num"
	"reachmix/internal/num/numtest"
	"reachmix/internal/wire"
)

func answerTo(t *testing.T, body string) *plan.Result {
	t.Helper()
	return mustEstimate(t, population.Default, parse(t, body))
}

func assertNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !numtest.Near(got, want, tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// randomChannel has a curve that a Negative-Binomial audience within a universe would give.
func randomChannel(random *rand.Rand, name string) plan.Channel {
	universe, size := 0.1+0.89*random.Float64(), 0.3+3*random.Float64()
	point := func(grp float64) plan.VolumePoint {
		return plan.VolumePoint{Volume: plan.Volume{GRP: &grp}, Reach: universe * (1 - math.Pow(1+grp/100/universe/size, -size))}
	}
	first := universe * (20 + 200*random.Float64())
	channel := plan.Channel{Name: name, Volume: plan.Volume{GRP: new(first * 3 * random.Float64())}}
	points := random.IntN(4)
	for k := range points {
		channel.Curve = append(channel.Curve, point(first*math.Pow(2, float64(k))))
	}
	if points == 0 || random.IntN(2) == 0 {
		channel.MaxReach = &universe
	}
	if random.IntN(3) == 0 {
		channel.FrequencyCap = new(1 + random.IntN(5))
	}
	channel.Medium = []string{"", "", "tv", "video"}[random.IntN(4)]
	return channel
}

// randomMix has vehicles with the figures of a real population, and channels. Half of such plans know some overlaps.
func randomMix(random *rand.Rand) *plan.Request {
	vehicles, channels := random.IntN(4), 1+random.IntN(3)
	request, m := randomPlan(random, vehicles, 12), vehicles+channels
	known := request.Duplications.Values
	request.Duplications = wire.Tensor{}
	for i := range request.Vehicles {
		request.Vehicles[i].R3 = nil
	}
	for k := range channels {
		request.Channels = append(request.Channels, randomChannel(random, fmt.Sprint("channel", k)))
	}
	if random.IntN(2) == 0 {
		return request
	}
	request.Duplications = wire.Tensor{Shape: []int{m, m}, Values: slices.Repeat([]float64{math.NaN()}, m*m)}
	p, _ := request.Plan(population.DefaultReads)
	for i, j := range p.Pairs(plan.Required) {
		if j < vehicles {
			request.Duplications.Values[i*m+j] = known[i*vehicles+j]
		} else if random.IntN(3) > 0 {
			request.Duplications.Values[i*m+j] = min(p.R1[i]*p.R1[j]*(1+0.5*random.Float64()), p.R1[i], p.R1[j])
		}
	}
	return request
}

func TestALinesOwnCurveDoesNotDependOnItsCompany(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 1))
	for range 60 {
		request := randomMix(random)
		together := mustEstimate(t, population.Default, request)
		for i, got := range slices.Concat(together.Vehicles, together.Channels) {
			alone := &plan.Request{}
			if vehicles := len(request.Vehicles); i < vehicles {
				alone.Vehicles = request.Vehicles[i:][:1]
			} else {
				alone.Channels = request.Channels[i-vehicles:][:1]
			}
			assertNear(t, got.Name+"'s reach in company", got.Reach.Probability, mustEstimate(t, population.Default, alone).Reach.Probability, 1e-8)
		}
	}
}

func TestBuyingMoreNeverLowersReach(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 2))
	for range 40 {
		request := randomMix(random)
		request.MinContacts = 1 + random.IntN(4)
		before := mustEstimate(t, population.Default, request)
		for i := range request.Size() {
			if vehicles := len(request.Vehicles); i < vehicles {
				*request.Vehicles[i].Insertions++
			} else {
				*request.Channels[i-vehicles].GRP += 30 * random.Float64()
			}
			after := mustEstimate(t, population.Default, request)
			if !(after.Reach.Probability >= before.Reach.Probability-1e-9 && after.EffectiveReach.Probability >= before.EffectiveReach.Probability-1e-9) {
				t.Fatalf("more of line %d takes %v, %v to %v, %v", i, before.Reach, before.EffectiveReach, after.Reach, after.EffectiveReach)
			}
			before = after
		}
	}
}

func TestListingALineChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 3))
	worst := 0.0
	for range 60 {
		request := randomPlan(random, 3+random.IntN(4), 12)
		for i := range request.Vehicles {
			request.Vehicles[i].R3 = nil
		}
		m, shorter := len(request.Vehicles), *request
		shorter.Vehicles, shorter.Duplications = request.Vehicles[:m-1], wire.NewTensor(m-1, m-1)
		for i := range m - 1 {
			copy(shorter.Duplications.Values[i*(m-1):][:m-1], request.Duplications.Values[i*m:])
		}
		*request.Vehicles[m-1].Insertions = 0
		gap := func() float64 {
			return mustEstimate(t, population.Default, request).Reach.Probability - mustEstimate(t, population.Default, &shorter).Reach.Probability
		}
		// Measured duplications tell of the others too, so they may move the joint figures a little.
		worst = max(worst, math.Abs(gap()))
		request.Duplications, shorter.Duplications = wire.Tensor{}, wire.Tensor{}
		assertNear(t, "the change without duplications", gap(), 0, 1e-12)
	}
	if t.Logf("with duplications, at most %.2f points", 100*worst); !(worst <= 0.02) {
		t.Fail()
	}
}

func TestMixedPlansAddUp(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 4))
	for range 40 {
		request := randomMix(random)
		request.MaxContacts, request.Weeks = new(3000), 1+random.IntN(5)
		result := mustEstimate(t, population.Default, request)
		checkDistribution(t, population.Default, result)
		var byLines, byWeeks float64
		for _, line := range slices.Concat(result.Vehicles, result.Channels) {
			byLines += line.GRP
		}
		for _, week := range result.Weeks {
			byWeeks += week.GRP
		}
		assertNear(t, "the distribution's GRP", 100*num.MeanLevel(result.Distribution.Probability), result.GRP, 1e-3*result.GRP)
		assertClose(t, "GRP by lines and weeks", []float64{byLines, byWeeks}, []float64{result.GRP, result.GRP}, 1e-5)
		assertNear(t, "the last week's cumulative reach", result.Weeks[request.Weeks-1].CumulativeReach.Probability, result.Reach.Probability, 1e-8)
		assertNear(t, "the curve's end", result.Curve[len(result.Curve)-1].Reach, result.Reach.Probability, 1e-8)
		for k, channel := range request.Channels {
			if !result.Warnings.Has("under_delivery") {
				assertNear(t, "a channel's GRP", result.Channels[k].GRP, *channel.GRP, 1e-5)
			}
		}
		*request.MaxContacts = 4
		short := mustEstimate(t, population.Default, request)
		rows := min(5, len(result.Distribution.AtLeast))
		assertClose(t, "a short distribution", short.Distribution.AtLeast, result.Distribution.AtLeast[:rows], 1e-9)
		assertNear(t, "its GRP", short.GRP, result.GRP, 1e-9)
	}
}

func TestChannelsPassThroughTheirFigures(t *testing.T) {
	for body, want := range map[string]float64{
		`{"grp":200,"curve":[{"grp":200,"reach":58}]}`:                                                                                            58,
		`{"grp":400,"curve":[{"grp":200,"reach":58},{"grp":400,"reach":73}]}`:                                                                     73,
		`{"grp":50,"curve":[{"grp":200,"reach":58},{"grp":50,"reach":27}]}`:                                                                       27,
		`{"grp":800,"curve":[{"grp":50,"reach":29},{"grp":100,"reach":43},{"grp":200,"reach":58},{"grp":400,"reach":71},{"grp":800,"reach":80}]}`: 80,
		`{"grp":20,"curve":[{"grp":20,"reach":19.5}]}`:                                                                                            19.5,
		`{"grp":0.01,"curve":[{"grp":0.01,"reach":0.004}]}`:                                                                                       0.004,
		`{"grp":3000,"curve":[{"grp":3000,"reach":99.5}]}`:                                                                                        99.5,
		`{"impressions":2e7,"curve":[{"spend":240000,"reach":22}],"cpm":12}`:                                                                      22,
		`{"spend":720000,"cost_per_grp":4000,"curve":[{"grp":200,"reach":58}],"price_tiers":[{"from_spend":720000,"discount":0.1}]}`:              58,
		`{"grp":30,"frequency_cap":1,"curve":[{"grp":200,"reach":58}]}`:                                                                           30,
		`{"grp":90000,"max_reach":63,"curve":[{"grp":200,"reach":58}]}`:                                                                           63,
		`{"grp":900000,"max_reach":40}`:                                                                                                           40,
	} {
		result := answerTo(t, `{"unit":"percent","population":5e7,"channels":[`+body+`]}`)
		if assertNear(t, body, result.Reach.Percent, want, 3e-3*want); result.Warnings.Has("curve_adjusted") {
			t.Errorf("%s: %v", body, result.Warnings)
		}
	}
}

func TestOverlapsAreMetAtTheFirstPoints(t *testing.T) {
	for _, both := range []float64{9, 12.76, 15, 18} {
		result := answerTo(t, fmt.Sprintf(`{"unit":"percent","duplications":[[null,%v],[null,null]],
			"channels":[{"grp":200,"curve":[{"grp":200,"reach":58}]},{"grp":40,"curve":[{"grp":40,"reach":22}]}]}`, both))
		assertNear(t, "reach", result.Reach.Percent, 80-both, 0.01)
		assertNear(t, "the overlap", result.Overlaps[0].Reach.Percent, both, 0.01)
		assertNear(t, "the second's exclusive reach", result.Channels[1].ExclusiveReach.Percent, 22-both, 0.01)
	}
}

func TestWhatLinesShareRaisesTheirAssumedOverlap(t *testing.T) {
	before := 0.0
	for _, terms := range [][3]string{
		{`"correlation":0,`}, {"", `"medium":"tv",`, `"medium":"video",`}, {}, {"", `"medium":"tv",`, `"medium":"TV",`},
		{"", `"medium":"tv","owner":"x",`, `"medium":"TV","owner":"X",`}, {`"correlation":0.95,`},
	} {
		result := answerTo(t, fmt.Sprintf(`{%s"channels":[{%s"grp":200,"curve":[{"grp":200,"reach":0.58}]},{%s"grp":40,"curve":[{"grp":40,"reach":0.22}]}]}`, terms[0], terms[1], terms[2]))
		both := result.Overlaps[0].Reach.Probability
		if before == 0 {
			assertNear(t, "the overlap of unrelated channels", both, 0.58*0.22, 1e-7)
		}
		if !(both > before) || !result.Overlaps[0].Assumed {
			t.Errorf("%v: %v after %v", terms, both, before)
		}
		before = both
	}
}

func TestCapsHoldAndSayWhatTheyCannotDeliver(t *testing.T) {
	const channel = `{"unit":"percent","channels":[{"grp":%v,"cost_per_grp":10,"frequency_cap":3,"max_reach":70,"curve":[{"grp":40,"reach":22}]}]}`
	if result := answerTo(t, fmt.Sprintf(channel, 100)); len(result.Distribution.Probability) != 4 || result.Warnings != nil || !numtest.Near(result.GRP, 100, 1e-6) {
		t.Errorf("got %+v", result)
	}
	result := answerTo(t, fmt.Sprintf(channel, 300))
	if !result.Warnings.Has("under_delivery") || !(result.GRP < 210) || !numtest.Near(result.Reach.Percent, 70, 1e-5) || !numtest.Near(*result.Cost, 10*result.GRP, 1e-6) {
		t.Errorf("got %+v", result)
	}
}

func TestTelevisionPlansAreRight(t *testing.T) {
	const tv, percent = `{"name":"TV","r1":2,"insertions":300,"loyalty":0.02}`, `{"unit":"percent","max_contacts":10,"vehicles":[`
	alone := answerTo(t, percent+tv+`]}`).Reach.Percent
	assertNear(t, "with a title that is not bought", answerTo(t, percent+tv+`,{"r1":2,"r2":2.4,"insertions":0}]}`).Reach.Percent, alone, 1e-9)
	if with := answerTo(t, percent+tv+`,{"r1":8,"r2":11}]}`).Reach.Percent; !(with > alone) {
		t.Errorf("a magazine page takes reach from %v to %v", alone, with)
	}
	var reaches []float64
	for _, rating := range []float64{4, 2, 1, 0.1} {
		spots := fmt.Sprintf(`{"r1":%v,"insertions":%v,`, rating, 400/rating)
		reaches = append(reaches, answerTo(t, fmt.Sprintf(`%s%s"loyalty":%v}]}`, percent, spots, rating/100)).Reach.Percent)
		assertNear(t, "a measured curve", answerTo(t, fmt.Sprintf(`%s%s"curve":[{"insertions":%v,"reach":71}]}]}`, percent, spots, 400/rating)).Reach.Percent, 71, 0.1)
	}
	if !(slices.Max(reaches)-slices.Min(reaches) < 3) {
		t.Errorf("the advised loyalty gives %v for 400 GRP", reaches)
	}
	for vehicle, c := range map[string]struct {
		warning string
		within  float64
	}{
		`{"r1":0.1,"loyalty":0.02,"insertions":4000}`: {"loyalty_doubtful", 74},
		`{"r1":2,"r2":3.9,"insertions":200}`:          {"r2_rounding", 80},
		`{"r1":2,"r2":4.0,"insertions":200}`:          {"r2_rounding", 94},
	} {
		result := answerTo(t, percent+vehicle+`]}`)
		if span := result.ReachRange; !result.Warnings.Has(c.warning) || !(span.Lower.Percent <= c.within && c.within <= span.Upper.Percent) {
			t.Errorf("%s: %v with %v", vehicle, span, result.Warnings)
		}
	}
}

func TestLongerReachesOfAVehicleAreMet(t *testing.T) {
	for vehicle, want := range map[string]float64{
		`"r2":14,"r3":15.7,"insertions":3`: 15.7, `"r2":14,"r3":16.5,"insertions":3`: 16.5, `"r2":14,"r3":17.3,"insertions":3`: 17.3,
		`"r2":14,"insertions":8,"curve":[{"insertions":8,"reach":19}]`: 19, `"r2":14,"insertions":8,"curve":[{"insertions":8,"reach":28}]`: 28,
		`"r2":14,"insertions":2,"curve":[{"insertions":8,"reach":28}]`:                       14,
		`"insertions":4,"curve":[{"insertions":4,"reach":24},{"insertions":20,"reach":48}]`:  24,
		`"insertions":20,"curve":[{"insertions":4,"reach":24},{"insertions":20,"reach":48}]`: 48,
	} {
		result := answerTo(t, `{"unit":"percent","vehicles":[{"r1":10,`+vehicle+`}]}`)
		if assertNear(t, vehicle, result.Reach.Percent, want, 0.003*want); result.Warnings != nil {
			t.Errorf("%s: %v", vehicle, result.Warnings)
		}
	}
	if result := answerTo(t, `{"unit":"percent","vehicles":[{"r1":10,"r2":14,"r3":14.5,"insertions":3}]}`); !result.Warnings.Has("curve_adjusted") {
		t.Errorf("an r3 of 14.5 became %v without a word", result.Reach)
	}
}

func TestLongPlansFitTheUsualBudget(t *testing.T) {
	request := uniformPlan(300, 52, 0.005, 0.1, 0.01)
	request.Duplications, request.MaxContacts = wire.Tensor{}, new(20)
	short := budget.New(defaultLimits, budget.Alone{})
	if _, err := population.Default.Estimate(t.Context(), short, request); err != nil || !(short.Work() < defaultLimits.MaxWork/5) {
		t.Errorf("20 rows take %g of work: %v", short.Work(), err)
	}
	if request.MaxContacts = nil; !testing.Short() {
		mustEstimate(t, population.Default, request)
	}
	assertNear(t, "GRP", answerTo(t, `{"max_contacts":5,"vehicles":[{"r1":1e-7,"loyalty":1e-7,"insertions":40000000}]}`).GRP, 400, 1e-6)
}

func TestTargetGroups(t *testing.T) {
	result := answerTo(t, `{"unit":"percent","population":1000000,"vehicles":[{"name":"Weekly","r1":8,"r2":11,"insertions":3},{"name":"Random","r1":5,"loyalty":0}],
		"channels":[{"name":"TV","grp":400,"cost_per_grp":10,"curve":[{"grp":200,"reach":58}]}],
		"target_groups":[{"name":"Alike","index":{"TV":100}},{"name":"Young","population":200000,"index":{"tv":60,"Weekly":250,"Random":150}},
			{"name":"Never","index":{"TV":0,"Weekly":0,"Random":0}},
			{"name":"Own","population":300000,"channels":[{"name":"TV","cost_per_grp":20,"curve":[{"grp":200,"reach":49}]}]}]}`)
	alike, young, never, own := result.TargetGroups[0], result.TargetGroups[1], result.TargetGroups[2], result.TargetGroups[3]
	assertClose(t, "a group like everyone", alike.Distribution.Probability, result.Distribution.Probability, 1e-12)
	assertClose(t, "GRP", []float64{young.Vehicles[0].GRP, young.Vehicles[1].GRP, young.Channels[0].GRP, never.GRP, own.GRP}, []float64{60, 7.5, 240, 0, 200}, 1e-6)
	assertNear(t, "the group's own reach, in people", own.Reach.People, 147_000, 1)
	assertNear(t, "the young's GRP by their distribution", 100*num.MeanLevel(young.Distribution.Probability), young.GRP, 0.01)
	// A light group has fewer viewers, and not only less viewing.
	if scaled := answerTo(t, `{"unit":"percent","channels":[{"grp":240,"curve":[{"grp":200,"reach":58}]}]}`); !(young.Channels[0].Reach.Percent < scaled.Reach.Percent) {
		t.Errorf("the young get %v, and everyone %v at the same weight", young.Channels[0].Reach, scaled.Reach)
	}
}

func TestWeeks(t *testing.T) {
	result := answerTo(t, `{"unit":"percent","min_contacts":2,"vehicles":[{"r1":10,"r2":14,"flighting":[0,0,0,2]}],
		"channels":[{"grp":400,"flighting":[50,25,25,0],"curve":[{"grp":200,"reach":58}],"weekly_curve":[{"grp":100,"reach":33}]}]}`)
	weeks := result.Weeks
	assertClose(t, "weeks", []float64{weeks[0].GRP, weeks[0].CumulativeReach.Percent - weeks[0].Reach.Percent, weeks[1].Reach.Percent, weeks[2].Reach.Percent, weeks[3].Reach.Percent, weeks[3].EffectiveReach.Percent},
		[]float64{200, 0, 33, 33, 14, 6}, 1e-5)
}

func TestInsertionsAreSpreadOverTheWeeks(t *testing.T) {
	line := plan.Line{Flight: []float64{0.1, 0.3, 0, 0.6}}
	before := make([]float64, 4)
	for n := range 40 {
		weekly := line.Weekly(float64(n))
		if floats.Sub(before, weekly); floats.Sum(weekly) != float64(n) || !(floats.Max(before) <= 0) || weekly[2] != 0 || n == 10 && !slices.Equal(weekly, []float64{1, 3, 0, 6}) {
			t.Fatalf("%d insertions are %v", n, weekly)
		}
		before = weekly
	}
}

func TestCrossMediaRefusalsNameTheFault(t *testing.T) {
	const point, tv = `"curve":[{"grp":200,"reach":58}]`, `{"name":"TV","grp":400,"curve":[{"grp":200,"reach":58}]}`
	for _, c := range []struct {
		body          string
		code          fault.Code
		pointer, text string
	}{
		{`"channels":[{"grp":1}]`, fault.InvalidRequest, "/channels/0/curve", "max_reach"},
		{`"channels":[{` + point + `}]`, fault.InvalidRequest, "/channels/0", "how much"},
		{`"channels":[{"grp":1,"spend":1,` + point + `}]`, fault.InvalidRequest, "/channels/0/spend", "only one"},
		{`"channels":[{"spend":1,` + point + `}]`, fault.InvalidRequest, "/channels/0/spend", "cpm"},
		{`"channels":[{"impressions":1,` + point + `}]`, fault.InvalidRequest, "/population", "impressions"},
		{`"channels":[{"grp":1e9,` + point + `}]`, fault.InvalidRequest, "/channels/0/grp", "for each person"},
		{`"channels":[{"grp":1,"frequency_cap":0,` + point + `}]`, fault.InvalidRequest, "/channels/0/frequency_cap", "no cap"},
		{`"channels":[{"grp":1,"max_reach":50,` + point + `}]`, fault.ImpossibleData, "/channels/0/max_reach", "58"},
		{`"channels":[{"grp":1,"curve":[{"grp":500,"reach":100}]}]`, fault.ImpossibleData, "/channels/0/curve", "set max_reach to 100"},
		{`"channels":[{"grp":1,"curve":[{"grp":20,"reach":30}]}]`, fault.ImpossibleData, "/channels/0/curve/0/reach", "enough for only 20"},
		{`"channels":[{"grp":1,"curve":[{"grp":100,"reach":40},{"grp":200,"reach":39}]}]`, fault.ImpossibleData, "/channels/0/curve/1", "must rise"},
		{`"channels":[{"grp":1,"curve":[{"grp":100,"reach":20},{"grp":200,"reach":50}]}]`, fault.ImpossibleData, "/channels/0/curve/1", "more slowly"},
		{`"channels":[{"grp":1,` + point + `,"price_tiers":[{"from_spend":5,"discount":13}]}]`, fault.InvalidRequest, "/channels/0/price_tiers/0/discount", "0.13"},
		{`"channels":[` + tv + `,` + tv + `]`, fault.InvalidRequest, "/channels/1/name", "twice"},
		{`"vehicles":[{"r1":8}],"channels":[` + tv + `],"duplications":[[null,9],[null,null]]`, fault.ImpossibleData, "/duplications/0/1", "first point"},
		{`"weeks":3,"channels":[{"grp":1,"flighting":[0.5,0.5],` + point + `}]`, fault.InvalidRequest, "/channels/0/flighting", "3 weeks"},
		{`"channels":[{"grp":1,"flighting":[0.5,0.3],` + point + `}]`, fault.InvalidRequest, "/channels/0/flighting", "0.8"},
		{`"vehicles":[{"r1":8,"r2":11,"insertions":3,"flighting":[1,1]}]`, fault.InvalidRequest, "/vehicles/0/flighting", "agree"},
		{`"vehicles":[{"r1":8,"r2":11,"curve":[{"insertions":4,"reach":25}]}]`, fault.ImpossibleData, "/vehicles/0/curve/0", "more slowly"},
		{`"channels":[` + tv + `],"target_groups":[{"name":"Young","index":{"TVs":80}}]`, fault.InvalidRequest, "/target_groups/0/index/TVs", `"TV"`},
		{`"population":100,"channels":[` + tv + `],"target_groups":[{"name":"Half","population":50,"index":{"TV":201}}]`, fault.ImpossibleData, "/target_groups/0/index/TV", "200"},
		{`"channels":[` + tv + `],"target_groups":[{"name":"Young","channels":[{"name":"TV"}]}]`, fault.InvalidRequest, "/target_groups/0/channels/0/curve", "Young"},
		{`"vehicles":[{"r1":1,"insertions":300,"loyalty":0.02},{"name":"Radio","r1":0.8,"insertions":120},{"r1":8,"r2":11}]`, fault.InvalidRequest, "/vehicles/1/r2", "0.008 here"},
		{`"vehicles":[{"name":"Radio","r1":0.8,"insertions":120},{"r1":8,"r2":11}]`, fault.InvalidRequest, "/vehicles/0/r2", "larger"},
	} {
		_, err := estimate(population.Default, parse(t, `{"unit":"percent",`+c.body+`}`))
		refusal, _ := errors.AsType[*fault.Error](err)
		if refusal == nil || refusal.Code != c.code || refusal.Fields[0].Pointer != c.pointer || !strings.Contains(refusal.Detail, c.text) || strings.Contains(refusal.Detail, "%!") {
			t.Errorf("%s: got %#v", c.body, err)
		}
	}
	for _, model := range registry[1:] {
		if _, err := estimate(model, parse(t, `{"unit":"percent","channels":[`+tv+`]}`)); fault.CodeOf(err) != fault.ModelNotApplicable {
			t.Errorf("%s: got %v", model.Name, err)
		}
	}
}

func TestExtremeChannelsGetAnAnswerOrARefusal(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	random := rand.New(rand.NewPCG(11, 5))
	pick := func(values ...float64) *float64 { return &values[random.IntN(len(values))] }
	answered := 0
	for range 400 {
		request := &plan.Request{Weeks: random.IntN(3), MinContacts: random.IntN(3), MaxContacts: new(int(*pick(0, 3, 50)))}
		for k := range 1 + random.IntN(2) {
			volume := *pick(1e-6, 0.01, 50, 100, 1e6)
			point := plan.VolumePoint{Volume: plan.Volume{GRP: &volume}, Reach: min(1, volume/100) * *pick(1e-300, 1e-9, 0.3, 0.999, 1)}
			channel := plan.Channel{Name: fmt.Sprint(k), Volume: plan.Volume{GRP: pick(0, 1e-300, 1, 300, 1e6)}, Curve: []plan.VolumePoint{point}}
			switch random.IntN(6) {
			case 0:
				channel.Curve, channel.MaxReach = nil, &point.Reach
			case 1:
				channel.MaxReach = pick(point.Reach, 1)
			case 2:
				channel.Curve = append(channel.Curve, plan.VolumePoint{Volume: plan.Volume{GRP: new(volume / 2)}, Reach: point.Reach * *pick(0.5, 0.7, 0.9999)})
			case 3:
				channel.WeeklyCurve = channel.Curve
			}
			if random.IntN(2) == 0 {
				channel.FrequencyCap = new(int(*pick(1, 2, 1000)))
			}
			request.Channels = append(request.Channels, channel)
		}
		request.TargetGroups = []plan.TargetGroup{{Name: "group", Index: map[string]float64{"0": *pick(0, 1e-9, 80, 1e4)}}}
		result, err := estimate(population.Default, request)
		if err == nil {
			answered++
			checkDistribution(t, population.Default, result)
			_, err = json.Marshal(result)
		}
		if err != nil && fault.CodeOf(err) != fault.InvalidRequest && fault.CodeOf(err) != fault.ImpossibleData {
			text, _ := json.Marshal(request)
			t.Fatalf("%s: %v", text, err)
		}
	}
	if answered < 200 {
		t.Errorf("only %d plans were answered", answered)
	}
}

func TestModelsThatDoNotKeepTheGRPSaySo(t *testing.T) {
	forEveryAnswer(t, func(t *testing.T, model *plan.Method, request *plan.Request, result *plan.Result) {
		p, _ := request.Plan(model.Reads)
		if !numtest.Near(result.GRP/100/p.MeanContacts(), 1, 0.005) && !result.Warnings.Has("grp_differs") && !result.Warnings.Has("canex_truncation") {
			t.Errorf("%v GRP for a plan of %v, with %v", result.GRP, 100*p.MeanContacts(), result.Warnings)
		}
	})
}
