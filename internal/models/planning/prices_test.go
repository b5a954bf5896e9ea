package planning

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
	"reachmix/internal/num/numtest"
)

// pricedPlan has channels, and perhaps a vehicle, with discounts, minimum and maximum spends and caps.
func pricedPlan(rng *rand.Rand, money float64) plan.Request {
	request := plan.Request{MaxContacts: new(1), MinContacts: []int{1, 1, 3}[rng.IntN(3)]}
	terms := func() (terms plan.Terms) {
		if rng.IntN(2) == 0 {
			terms.MinSpend = new(money * 0.4 * rng.Float64())
		}
		if rng.IntN(4) == 0 {
			terms.MaxSpend = new(money * (0.4 + 0.4*rng.Float64()))
		}
		for tier := range rng.IntN(3) {
			terms.PriceTiers = append(terms.PriceTiers, plan.Tier{FromSpend: money * 0.3 * (float64(tier) + rng.Float64()), Discount: 0.2 * (float64(tier) + rng.Float64())})
		}
		return terms
	}
	if rng.IntN(2) == 0 {
		request.Vehicles = []plan.Vehicle{{Name: "title", R1: new(0.2), R2: new(0.31), Cost: new(money * (0.05 + 0.1*rng.Float64())), MaxInsertions: new(9), Terms: terms()}}
	}
	for k := range 4 - len(request.Vehicles) - rng.IntN(2) {
		channel := plan.Channel{
			Name: fmt.Sprint(k), CostPerGRP: new(money / (150 + 200*rng.Float64())), Terms: terms(),
			Curve: []plan.VolumePoint{{Volume: plan.Volume{GRP: new(100.0)}, Reach: 0.2 + 0.3*rng.Float64()}},
		}
		if rng.IntN(3) == 0 {
			channel.FrequencyCap = new(1 + rng.IntN(4))
		}
		request.Channels = append(request.Channels, channel)
	}
	return request
}

// offers lists each amount of a line that may be bought, with its cost, straight from the rate card.
func offers(line plan.Line, step float64, steps int) (all [][2]float64) {
	if !line.IsChannel {
		steps = 9
	}
	for n := range steps + 1 {
		cost, amount := float64(n)*step, float64(n)*step/line.Price.Unit
		if !line.IsChannel {
			cost, amount = float64(n)*line.Price.Unit, float64(n)
		}
		listCost, listAmount := cost, amount
		for _, tier := range line.Price.Tiers {
			if line.IsChannel && cost >= tier.FromSpend {
				amount = listAmount / (1 - tier.Discount)
			} else if !line.IsChannel && listCost*(1-tier.Discount) >= tier.FromSpend {
				cost = listCost * (1 - tier.Discount)
			}
		}
		if n == 0 || cost >= line.Price.MinSpend && cost <= line.Price.MaxSpend {
			all = append(all, [2]float64{amount, cost})
		}
	}
	return all
}

// everyOffer scores all schedules within the money by whole distributions, which the search does not use.
func everyOffer(t *testing.T, request *OptimizeRequest, money float64) (all []schedule) {
	p, err := request.Plan(population.DefaultReads)
	if err != nil {
		t.Fatal(err)
	}
	fit, err := population.FitDefault(t.Context(), budget.Unlimited(), p, slices.Repeat([]float64{9}, p.Size()))
	if err != nil {
		t.Fatal(err)
	}
	people := fit.Population
	if request.Target != "" {
		people = fit.Group(0)
	}
	reach := func(amounts []float64) float64 {
		shares, err := people.Distribution(t.Context(), budget.Unlimited(), amounts, float64(request.MinContacts))
		if err != nil {
			t.Fatal(err)
		}
		return floats.Sum(shares[min(len(shares), request.MinContacts):])
	}
	var visit func(amounts []float64, cost float64)
	visit = func(amounts []float64, cost float64) {
		if len(amounts) < p.Size() {
			for _, offer := range offers(p.Lines[len(amounts)], *request.Step, int(money / *request.Step)) {
				if cost+offer[1] <= money {
					visit(append(amounts, offer[0]), cost+offer[1])
				}
			}
			return
		}
		if request.Objective != WeeklyReach {
			all = append(all, schedule{cost: cost, reach: reach(amounts)})
			return
		}
		mean, week := 0.0, make([]float64, len(amounts))
		for w := range p.Weeks {
			for i, amount := range amounts {
				week[i] = p.Lines[i].Weekly(people.Deliverable(i, amount))[w]
			}
			mean += reach(week) / float64(p.Weeks)
		}
		all = append(all, schedule{cost: cost, reach: mean})
	}
	visit(nil, 0)
	return all
}

func TestTiersAndMinimumSpendsMatchExhaustiveSearch(t *testing.T) {
	const money = 1200.0
	rng, plans := rand.New(rand.NewPCG(5, 1)), 40
	if testing.Short() {
		plans = 8
	}
	for trial := range plans {
		request := &OptimizeRequest{Request: pricedPlan(rng, money), Budget: new(money), Step: new(money / 10)}
		switch trial % 4 {
		case 1:
			request.Target, request.TargetGroups = "young", []plan.TargetGroup{{Name: "Young", Index: map[string]float64{"0": 60, "1": 170}}}
		case 2:
			request.Objective, request.Channels[0].Flighting = WeeklyReach, []float64{2, 1, 1}
		}
		all := everyOffer(t, request, money)
		most := slices.MaxFunc(all, func(a, b schedule) int { return cmp.Compare(a.reach, b.reach) }).reach
		if got := optimized(t, request); !(got.Cost <= money) || !numtest.Near(got.Reach.Probability, most, 1e-7) || got.Optimality != Proven {
			t.Errorf("plan %d: %v for %v (%s), want %v", trial, got.Reach.Probability, got.Cost, got.Optimality, most)
		}
		if request.Objective == WeeklyReach {
			var mean float64
			for _, week := range optimized(t, request).Result.Weeks {
				mean += week.EffectiveReach.Probability / 3
			}
			if !numtest.Near(mean, most, 1e-6) {
				t.Errorf("plan %d: its weeks reach %v on average, want %v", trial, mean, most)
			}
		}
		target, least := most*(0.3+0.6*rng.Float64()), money
		for _, s := range all {
			if s.reach >= target {
				least = min(least, s.cost)
			}
		}
		request.Budget, request.TargetReach = nil, &target
		for k := range request.Channels {
			request.Channels[k].MaxSpend = cmp.Or(request.Channels[k].MaxSpend, new(money))
		}
		// A last step that cannot be delivered in full is not paid in full.
		steps := func(got *Optimum) (cost float64) {
			for _, purchase := range got.Vehicles {
				cost += purchase.Cost
			}
			for _, purchase := range got.Channels {
				cost += *request.Step * math.Ceil(purchase.Cost / *request.Step - 1e-9)
			}
			return cost
		}
		if got := optimized(t, request); !(got.Reach.Probability >= target-1e-9 && got.Cost <= least+1e-9) || !numtest.Near(steps(got), least, 1e-9) || got.Optimality != Proven {
			t.Errorf("plan %d: %v for %v (%s), want at least %v for %v", trial, got.Reach.Probability, got.Cost, got.Optimality, target, least)
		}
	}
}

// A usual request has too many steps to prove, so the exchanges are held to the optimum of plans that are just small enough.
func TestExchangesOfChannelsComeNearTheOptimum(t *testing.T) {
	rng, plans := rand.New(rand.NewPCG(5, 2)), 40
	if testing.Short() {
		plans = 4
	}
	var gaps []float64
	for range plans {
		request := &OptimizeRequest{Request: pricedPlan(rng, 1200), Budget: new(1200.0), Step: new(20.0)}
		s := settledSearch(t, request)
		found := s.exchangePairs(s.exchange(s.snapshot(), 5e6), 5e6)
		best, _ := s.prove(found, 1e11)
		gaps = append(gaps, 1-found.reach/best.reach)
	}
	mean := floats.Sum(gaps) / float64(plans)
	if t.Logf("short of the optimum by %.3f%% on average and %.3f%% at most", 100*mean, 100*floats.Max(gaps)); !(mean <= 0.001) {
		t.Errorf("gaps: %v", gaps)
	}
}

func TestAChosenSplitCanBeSentBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 3))
	for range 5 {
		request := &OptimizeRequest{Request: pricedPlan(rng, 1200), Budget: new(1200.0), Step: new(40.0)}
		optimum := optimized(t, request)
		for i, purchase := range optimum.Vehicles {
			request.Vehicles[i].Insertions = &purchase.Insertions
		}
		for k, purchase := range optimum.Channels {
			request.Channels[k].Spend = &purchase.Spend
		}
		again := optimized(t, request).Current
		curve, err := Curve(t.Context(), usualBudget(), &CurveRequest{Request: request.Request})
		if err != nil {
			t.Fatal(err)
		}
		last := curve.Points[len(curve.Points)-1]
		got := []float64{again.Reach.Probability, last.Reach.Probability, reachOf(&curve.Result.Figures).Probability, again.Cost, float64(last.Cost), last.GRP}
		reach := optimum.Reach.Probability
		if want := []float64{reach, reach, reach, optimum.Cost, *optimum.Result.Cost, optimum.Result.GRP}; !floats.EqualApprox(got, want, 1e-7) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestNothingIsBoughtThatCannotBeDelivered(t *testing.T) {
	channel := plan.Channel{CostPerGRP: new(10.0), FrequencyCap: new(2), MaxReach: new(0.6), Curve: []plan.VolumePoint{{Volume: plan.Volume{GRP: new(40.0)}, Reach: 0.22}}}
	got := optimized(t, &OptimizeRequest{Request: plan.Request{Channels: []plan.Channel{channel}}, Budget: new(5000.0), Step: new(500.0)})
	if !(got.Cost < 1200) || !numtest.Near(got.Cost, *got.Result.Cost, 1e-6) || !numtest.Near(got.Reach.Probability, 0.6, 1e-6) || got.Warnings != nil {
		t.Errorf("got %+v", got)
	}
}
