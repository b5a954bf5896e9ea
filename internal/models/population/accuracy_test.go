package population_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"

	"reachmix/internal/budget"
	"reachmix/internal/models"
	"reachmix/internal/models/evaluation"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
	"reachmix/internal/num"
	"reachmix/internal/wire"
)

const (
	panelPeople   = 3000
	panelVehicles = 20
	panelPlans    = 25
)

// world is a kind of simulated population, which has nothing of the model's own form. A person's rate for a vehicle
// is a product of their activity, their taste for its genre and their taste for itself.
type world struct {
	name     string
	periods  int
	audience float64
	activity func(*rand.Rand) float64
	// The shapes of Gamma laws of mean 1. Mood is drawn anew each period for ten vehicles at once, as an evening in
	// front of the set, which correlates them beyond what steady chances can; 0 leaves it out.
	genre, taste, mood float64
	stay               float64 // the chance of watching on into the next slot of the same genre
	rival              string
	share              float64 // of the rival's distribution error that the default may have
}

func gamma(rng *rand.Rand, shape float64) float64 {
	if shape == 0 {
		return 1
	}
	return distuv.Gamma{Alpha: shape, Beta: shape, Src: rng}.Rand()
}

// panel holds the number of periods in which each person used each vehicle.
type panel [][panelVehicles]int

func (w world) simulate(rng *rand.Rand) panel {
	var size [panelVehicles]float64
	for i := range size {
		size[i] = w.audience * math.Exp(0.5*rng.NormFloat64())
	}
	people := make(panel, panelPeople)
	for person := range people {
		var rate [panelVehicles]float64
		activity, shared := w.activity(rng), 0.0
		for i := range rate {
			if i%5 == 0 {
				shared = gamma(rng, w.genre)
			}
			rate[i] = size[i] * activity * shared * gamma(rng, w.taste)
		}
		for range w.periods {
			watching := false
			for i := range rate {
				if i%10 == 0 {
					shared = gamma(rng, w.mood)
				}
				stays := watching && i%5 > 0 && w.stay > 0 && rng.Float64() < w.stay
				if watching = stays || rng.ExpFloat64() < rate[i]*shared; watching {
					people[person][i]++
				}
			}
		}
	}
	return people
}

// plan surveys some vehicles, and counts the contacts of a schedule over all ways to spread it across the periods.
func (people panel) plan(rng *rand.Rand, periods int) (request *plan.Request, observed []float64) {
	m, most, span := 2+rng.IntN(5), 1+rng.IntN(periods), float64(periods)
	chosen := rng.Perm(panelVehicles)[:m]
	request = &plan.Request{Duplications: wire.NewTensor(m, m)}
	total := 0
	for a, i := range chosen {
		var r1, repeat float64
		for _, uses := range people {
			r1 += float64(uses[i]) / span / panelPeople
			repeat += float64(uses[i]*(uses[i]-1)) / (span * (span - 1)) / panelPeople
			for b, j := range chosen {
				request.Duplications.Values[a*m+b] += float64(uses[i]*uses[j]) / (span * span) / panelPeople
			}
		}
		n := 1 + rng.IntN(most)
		request.Vehicles = append(request.Vehicles, plan.Vehicle{Name: strconv.Itoa(i), Insertions: &n, R1: &r1, R2: new(2*r1 - repeat)})
		total += n
	}
	observed = make([]float64, total+1)
	var convolver num.Convolver
	for _, uses := range people {
		sum := []float64{1.0 / panelPeople}
		for a, i := range chosen {
			n := *request.Vehicles[a].Insertions
			own := make([]float64, min(n, uses[i])+1)
			for x := max(0, n-periods+uses[i]); x < len(own); x++ {
				own[x] = float64(combin.Binomial(uses[i], x)*combin.Binomial(periods-uses[i], n-x)) / float64(combin.Binomial(periods, n))
			}
			wider := make([]float64, len(sum)+len(own)-1)
			convolver.Add(wider, sum, own)
			sum = wider
		}
		for x, share := range sum {
			observed[x] += share
		}
	}
	return request, observed
}

func TestAccuracyOnSimulatedPopulations(t *testing.T) {
	usual := func(rng *rand.Rand) float64 { return gamma(rng, 1.5) }
	heavy := func(rng *rand.Rand) float64 { return math.Exp(1.1*rng.NormFloat64() - 0.6) }
	everyone := func(rng *rand.Rand) float64 { return 0.4 + 0.6*gamma(rng, 1) }
	for seed, w := range []world{
		{"television, 2 weeks", 2, 0.01, usual, 2, 6, 0.25, 0, "canex", 1},
		{"television, 4 weeks", 4, 0.01, usual, 2, 6, 0.25, 0, "canex", 1},
		{"television, 10 weeks", 10, 0.01, usual, 2, 6, 0.25, 0, "canex", 1},
		{"television, steady chances", 10, 0.01, usual, 2, 6, 0, 0, "canex", 1},
		{"heavy users", 10, 0.05, heavy, 2, 1, 0, 0, "metheringham", 1},
		{"no non-users", 10, 0.08, everyone, 2, 0.5, 0, 0, "metheringham", 1.2},
		{"television sittings, 2 weeks", 2, 0.005, usual, 2, 6, 0, 0.6, "canex", 1},
		{"television sittings, 4 weeks", 4, 0.005, usual, 2, 6, 0, 0.6, "canex", 1},
		{"television sittings, 10 weeks", 10, 0.005, usual, 2, 6, 0, 0.6, "canex", 1},
	} {
		t.Run(w.name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(2, uint64(seed)))
			people := w.simulate(rng)
			var ours, theirs, answered float64
			for range panelPlans {
				request, observed := people.plan(rng, w.periods)
				result, err := models.Named(plan.DefaultName).Estimate(t.Context(), budget.Unlimited(), request)
				if err != nil {
					t.Fatal(err)
				}
				if rival, err := models.Named(w.rival).Estimate(t.Context(), budget.Unlimited(), request); err == nil {
					ours += float64(evaluation.Compare(observed, result.Distribution.Probability).DistributionError)
					theirs += float64(evaluation.Compare(observed, rival.Distribution.Probability).DistributionError)
					answered++
				}
			}
			t.Logf("distribution error on %v plans: default %.1f%%, %s %.1f%%", answered, 100*ours/answered, w.rival, 100*theirs/answered)
			if answered < 5 || !(ours <= w.share*theirs) {
				t.Errorf("the default model has %.2f of that error, and may have %v", ours/theirs, w.share)
			}
		})
	}
}

func TestALongRunReachRevealsHeavyUsers(t *testing.T) {
	const periods = 10
	rng := rand.New(rand.NewPCG(2, 20))
	heavy := func(rng *rand.Rand) float64 { return math.Exp(1.1*rng.NormFloat64() - 0.6) }
	people := world{periods: periods, audience: 0.05, activity: heavy, genre: 2, taste: 1}.simulate(rng)
	var errors [2]float64
	for range panelPlans {
		request, observed := people.plan(rng, periods)
		for with := range errors {
			result, err := population.Default.Estimate(t.Context(), budget.Unlimited(), request)
			if err != nil {
				t.Fatal(err)
			}
			errors[with] += float64(evaluation.Compare(observed, result.Distribution.Probability).DistributionError) / panelPlans
			for a := range request.Vehicles {
				vehicle := &request.Vehicles[a]
				i, _ := strconv.Atoi(vehicle.Name)
				users := len(slices.DeleteFunc(slices.Clone(people), func(uses [panelVehicles]int) bool { return uses[i] == 0 }))
				vehicle.Curve = []plan.InsertionPoint{{Insertions: periods, Reach: float64(users) / panelPeople}}
			}
		}
	}
	if t.Logf("distribution error: %.1f%% from r2, %.1f%% with a curve", 100*errors[0], 100*errors[1]); !(errors[1] < errors[0]/2) {
		t.Fail()
	}
}
