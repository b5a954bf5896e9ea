package planning

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
	"reachmix/internal/num/numtest"
	"reachmix/internal/wire"
)

func usualBudget() *budget.Budget {
	return budget.New(budget.Limits{MaxTableCells: 1e7, MaxWork: 1e9}, budget.Alone{})
}

// randomPlan has costs, and vehicles in three genres that overlap more within than between.
func randomPlan(rng *rand.Rand, m int) plan.Request {
	p := plan.Request{Duplications: wire.NewTensor(m, m)}
	tie := make([]float64, m)
	for i := range m {
		r1, loyalty := 0.02+0.25*rng.Float64(), 0.05+0.5*rng.Float64()
		tie[i] = math.Sqrt(loyalty * r1 * (1 - r1))
		p.Vehicles = append(p.Vehicles, plan.Vehicle{
			R1: &r1, R2: new(r1 + r1*(1-r1)*(1-loyalty)), Cost: new(math.Round(1e4 * r1 * (0.6 + 0.8*rng.Float64()))),
		})
		for j := range i {
			other, strength := *p.Vehicles[j].R1, 0.25
			if i%3 == j%3 {
				strength = 0.6
			}
			d := min(r1*other+strength*tie[i]*tie[j], 0.8*min(r1, other))
			p.Duplications.Values[i*m+j], p.Duplications.Values[j*m+i] = d, d
		}
	}
	return p
}

func needing(contacts int, p plan.Request) plan.Request {
	p.MinContacts = contacts
	return p
}

// everySchedule scores all that the bounds allow by the model's full distribution, which the search does not use.
func everySchedule(t *testing.T, request *OptimizeRequest) (all []schedule) {
	t.Helper()
	p, err := request.Plan(population.DefaultReads)
	if err != nil {
		t.Fatal(err)
	}
	fit, err := population.FitDefault(t.Context(), budget.Unlimited(), p, slices.Repeat([]float64{2}, p.Size()))
	if err != nil {
		t.Fatal(err)
	}
	var visit func(insertions []int, cost float64)
	visit = func(insertions []int, cost float64) {
		if len(insertions) < p.Size() {
			v := request.Vehicles[len(insertions)]
			for n := *v.MinInsertions; n <= *v.MaxInsertions; n++ {
				visit(append(insertions, n), cost+float64(n)**v.Cost)
			}
			return
		}
		var amounts []float64
		for _, n := range insertions {
			amounts = append(amounts, float64(n))
		}
		shares, err := fit.Distribution(t.Context(), budget.Unlimited(), amounts, math.Inf(1))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, schedule{slices.Clone(insertions), cost, floats.Sum(shares[min(len(shares), request.MinContacts):])})
	}
	visit(nil, 0)
	return all
}

func optimized(t testing.TB, request *OptimizeRequest) *Optimum {
	t.Helper()
	optimum, err := Optimize(t.Context(), usualBudget(), request)
	if err != nil {
		t.Fatal(err)
	}
	return optimum
}

func TestOptimizeMatchesBruteForce(t *testing.T) {
	rng, plans := rand.New(rand.NewPCG(3, 1)), 60
	if testing.Short() {
		plans = 10
	}
	for trial := range plans {
		request := &OptimizeRequest{Request: needing(1+2*(trial%2), randomPlan(rng, 1+rng.IntN(5)))}
		for i := range request.Vehicles {
			least := rng.IntN(5) / 4
			request.Vehicles[i].MinInsertions, request.Vehicles[i].MaxInsertions = &least, new(least+rng.IntN(5))
		}
		all := everySchedule(t, request)
		floor, top := all[0], all[len(all)-1]
		money, target := floor.cost+rng.Float64()*(top.cost-floor.cost), rng.Float64()*top.reach
		mostReach, leastCost := 0.0, math.Inf(1)
		for _, s := range all {
			if s.cost <= money {
				mostReach = max(mostReach, s.reach)
			}
			if s.reach >= target {
				leastCost = min(leastCost, s.cost)
			}
		}
		request.Budget = &money
		if got := optimized(t, request); !(got.Cost <= money) || !numtest.Near(got.Reach.Probability, mostReach, 1e-9) || got.Optimality != Proven {
			t.Errorf("plan %d: %v for %v (%s), want %v for at most %v", trial, got.Reach.Probability, got.Cost, got.Optimality, mostReach, money)
		}
		request.Budget, request.TargetReach = nil, &target
		if got := optimized(t, request); !(got.Reach.Probability >= target) || got.Cost != leastCost || got.Optimality != Proven {
			t.Errorf("plan %d: %v for %v (%s), want at least %v for %v", trial, got.Reach.Probability, got.Cost, got.Optimality, target, leastCost)
		}
	}
}

// Large plans get only the exchanges, so those are held to the proven optimum of plans that are just small enough.
func TestExchangesComeNearTheOptimum(t *testing.T) {
	rng, plans := rand.New(rand.NewPCG(3, 2)), 40
	if testing.Short() {
		plans = 4
	}
	var gaps []float64
	for trial := range plans {
		request := &OptimizeRequest{Request: needing(1+2*(trial%2), randomPlan(rng, 8)), Budget: new(6000 + 6000*rng.Float64())}
		s := settledSearch(t, request)
		found := s.exchangePairs(s.exchange(s.snapshot(), 1e9), 1e9)
		best, proven := s.prove(found, 1e11)
		if !proven {
			t.Fatalf("plan %d is too large to prove", trial)
		}
		gaps = append(gaps, 1-found.reach/best.reach)
	}
	mean := floats.Sum(gaps) / float64(plans)
	t.Logf("short of the optimum by %.3f%% on average and %.3f%% at most", 100*mean, 100*floats.Max(gaps))
	if !(floats.Max(gaps) <= 0.001 && mean >= 0) {
		t.Errorf("gaps: %v", gaps)
	}
}

// Exchanges that must keep the target stop 2.3% above the least cost of this plan, the 81st of its seed.
func TestUndercutLeavesALocalOptimum(t *testing.T) {
	rng, request := rand.New(rand.NewPCG(9, 9)), &OptimizeRequest{}
	for range 81 {
		request.Request, request.TargetReach = randomPlan(rng, 7), new(0.55+0.2*rng.Float64())
	}
	for i := range request.Vehicles {
		request.Vehicles[i].MaxInsertions = new(5)
	}
	s := settledSearch(t, request)
	stuck := s.exchangePairs(s.exchange(s.snapshot(), 1e9), 1e9)
	found := s.undercut(stuck, 1e9)
	if best, proven := s.prove(found, 1e11); !proven || found.cost != best.cost || !(found.cost < stuck.cost) {
		t.Errorf("from %v to %v, and the least is %v", stuck.cost, found.cost, best.cost)
	}
}

// settledSearch is a search after its greedy stage.
func settledSearch(t *testing.T, request *OptimizeRequest) *search {
	t.Helper()
	p, _ := request.Plan(population.DefaultReads)
	market, want, _ := request.readMarket(p)
	fit, _ := population.FitDefault(t.Context(), budget.Unlimited(), p, slices.Repeat([]float64{2}, p.Size()))
	s := newSearch(t.Context(), budget.Unlimited(), p, market, fit.Population)
	s.goal = want
	s.settle()
	return s
}

func TestOptimizeReply(t *testing.T) {
	request := &OptimizeRequest{Request: needing(3, randomPlan(rand.New(rand.NewPCG(3, 3)), 20)), Budget: new(30000.0)}
	request.Vehicles[0].Insertions = new(5)
	request.Vehicles[1].Cost, request.Vehicles[1].MaxInsertions = new(0.0), new(2)
	optimum := optimized(t, request)
	if optimum.Optimality != Heuristic || optimum.Vehicles[1].Insertions != 2 || !(optimum.Cost <= 30000) {
		t.Errorf("got %+v", optimum)
	}
	if len(optimum.Frontier) < 15 {
		t.Errorf("the frontier has only %d points", len(optimum.Frontier))
	}
	for i, point := range optimum.Frontier[1:] {
		if before := optimum.Frontier[i]; !(point.Cost > before.Cost && point.Reach.Probability > before.Reach.Probability) {
			t.Errorf("the frontier goes from %v to %v", before, point)
		}
	}
	today, chosen := make([]int, 20), make([]int, 20)
	today[0] = 5
	for i, purchase := range optimum.Vehicles {
		chosen[i] = purchase.Insertions
	}
	if got, want := optimum.Current.Reach.Probability, reachAt(t, request.Request, today); !numtest.Near(got, want, 1e-12) {
		t.Errorf("today's schedule reaches %v, want %v", got, want)
	}
	if got, want := optimum.Reach.Probability, reachAt(t, request.Request, chosen); got != want {
		t.Errorf("the chosen schedule reaches %v, want %v", got, want)
	}
}

// reachAt asks the default model about a schedule of the request's vehicles.
func reachAt(t *testing.T, request plan.Request, insertions []int) float64 {
	t.Helper()
	request.Vehicles = slices.Clone(request.Vehicles)
	for i := range insertions {
		request.Vehicles[i].Insertions = &insertions[i]
	}
	result, err := models.Named(plan.DefaultName).Estimate(t.Context(), usualBudget(), &request)
	if err != nil {
		t.Fatal(err)
	}
	return reachOf(&result.Figures).Probability
}

func TestOptimizeRefusals(t *testing.T) {
	target := func(r *OptimizeRequest, reach float64) {
		r.Budget, r.TargetReach, r.Vehicles[0].MaxInsertions, r.Vehicles[1].MaxInsertions = nil, &reach, new(1), new(1)
	}
	for name, c := range map[string]struct {
		change        func(*OptimizeRequest)
		code          fault.Code
		pointer, text string
	}{
		"minimums over the budget":       {func(r *OptimizeRequest) { r.Vehicles[0].MinInsertions = new(11) }, fault.ImpossibleData, "/budget", "1100"},
		"target out of reach":            {func(r *OptimizeRequest) { target(r, 0.9) }, fault.ImpossibleData, "/target_reach", " 0.4"},
		"target beyond endless maximums": {func(r *OptimizeRequest) { target(r, 1); r.Vehicles[0].MaxInsertions = new(math.MaxInt) }, fault.ImpossibleData, "/target_reach", " 0.9"},
		"target above everyone":          {func(r *OptimizeRequest) { target(r, 45) }, fault.InvalidRequest, "/target_reach", "unit"},
		"target without maximum":         {func(r *OptimizeRequest) { target(r, 0.1); r.Vehicles[1].MaxInsertions = nil }, fault.InvalidRequest, "/vehicles/1/max_insertions", "target_reach"},
		"free without maximum":           {func(r *OptimizeRequest) { r.Vehicles[0].Cost = new(0.0) }, fault.InvalidRequest, "/vehicles/0/max_insertions", "cost is 0"},
		"no cost":                        {func(r *OptimizeRequest) { r.Vehicles[1].Cost = nil }, fault.InvalidRequest, "/vehicles/1/cost", "missing"},
		"negative cost":                  {func(r *OptimizeRequest) { r.Vehicles[1].Cost = new(-1.0) }, fault.InvalidRequest, "/vehicles/1/cost", "-1"},
		"maximum below minimum":          {func(r *OptimizeRequest) { r.Vehicles[0].MaxInsertions = new(-1) }, fault.InvalidRequest, "/vehicles/0/max_insertions", "below"},
		"no loyalty":                     {func(r *OptimizeRequest) { r.Loyalty = nil }, fault.InvalidRequest, "/vehicles/0/r2", "0.3 here"},
		"endless money":                  {func(r *OptimizeRequest) { r.Budget = new(1e300) }, fault.BudgetExceeded, "/options/max_table_cells", ""},
		"nearly free":                    {func(r *OptimizeRequest) { r.Vehicles[0].Cost = new(1e-300) }, fault.BudgetExceeded, "/options/max_table_cells", ""},
	} {
		t.Run(name, func(t *testing.T) {
			request := &OptimizeRequest{Request: twoVehicles(), Budget: new(1000.0)}
			c.change(request)
			_, err := Optimize(t.Context(), budget.New(budget.Limits{MaxTableCells: 1e7, MaxWork: 1e8}, budget.Alone{}), request)
			refusal, _ := errors.AsType[*fault.Error](err)
			if refusal == nil || refusal.Code != c.code || refusal.Fields[0].Pointer != c.pointer || !strings.Contains(refusal.Detail, c.text) {
				t.Errorf("got %#v", err)
			}
		})
	}
}

func twoVehicles() plan.Request {
	p := plan.Request{
		Vehicles: []plan.Vehicle{{R1: new(0.3), Cost: new(100.0)}, {R1: new(0.2), Cost: new(80.0)}},
		Loyalty:  new(0.3), Duplications: wire.NewTensor(2, 2),
	}
	p.Duplications.Values[1], p.Duplications.Values[2] = 0.08, 0.08
	return p
}

func TestBudgetIsSpentToTheLastCent(t *testing.T) {
	request := &OptimizeRequest{Request: twoVehicles(), Budget: new(0.3)}
	request.Vehicles[0].Cost = new(0.1)
	if got := optimized(t, request).Vehicles[0].Insertions; got != 3 {
		t.Errorf("0.3 buys %d insertions at 0.1", got)
	}
}

func TestWorkThatARefusalAsksForIsEnough(t *testing.T) {
	request := &OptimizeRequest{Request: needing(3, randomPlan(rand.New(rand.NewPCG(3, 4)), 12)), Budget: new(40000.0)}
	for _, work := range []float64{1, 1e6, 1.5e6} {
		_, err := Optimize(t.Context(), budget.New(budget.Limits{MaxTableCells: 1e7, MaxWork: work}, budget.Alone{}), request)
		refusal, ok := errors.AsType[*fault.Error](err)
		if !ok {
			t.Fatalf("max_work %v: got %v", work, err)
		}
		enough := budget.Limits{MaxTableCells: 1e7, MaxWork: refusal.Overrun.Required}
		if _, err := Optimize(t.Context(), budget.New(enough, budget.Alone{}), request); err != nil {
			t.Errorf("max_work %v: %v", work, err)
		}
	}
}

func TestThousandsOfSpotsFitTheUsualBudget(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	p := needing(3, plan.Request{Loyalty: new(0.05)})
	for i := range 4 {
		p.Vehicles = append(p.Vehicles, plan.Vehicle{R1: new(0.001 * float64(2+i)), Cost: new(float64(10 + 4*i)), Insertions: new(1000)})
	}
	if got := optimized(t, &OptimizeRequest{Request: p, Budget: new(64000.0)}); !(got.Reach.Probability >= got.Current.Reach.Probability) {
		t.Errorf("reach %v is below today's %v, for the same money", got.Reach, got.Current.Reach)
	}
	if _, err := Curve(t.Context(), usualBudget(), &CurveRequest{Request: p}); err != nil {
		t.Error(err)
	}
}

func TestEndlessMaximumsDoNotExhaustTheSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	request := &OptimizeRequest{Request: randomPlan(rand.New(rand.NewPCG(3, 5)), 3)}
	enough := 0.0
	for i, vehicle := range request.Vehicles {
		request.Vehicles[i].MaxInsertions, enough = new(1_000_000_000), enough+1200**vehicle.Cost
	}
	request.TargetReach = new(reachAt(t, request.Request, []int{1200, 1200, 1200}))
	if got := optimized(t, request); !(got.Reach.Probability >= *request.TargetReach-1e-11 && got.Cost <= enough) {
		t.Errorf("reach %v for %v, want %v for at most %v", got.Reach.Probability, got.Cost, *request.TargetReach, enough)
	}
}
