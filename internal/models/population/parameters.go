package population

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
)

// The default model warns of a missed duplication only when it is past both of these.
const (
	notableMiss         = 0.001
	notableRelativeMiss = 0.1
)

// DefaultParameters describe the fitted population.
type DefaultParameters struct {
	// NonUsers is the share whom no amount of any line would reach.
	NonUsers float64          `json:"non_users"`
	Vehicles []DefaultVehicle `json:"vehicles"`
	// AssumedDuplications holds the pairs that the request left unknown, up to mostListedPairs.
	AssumedDuplications []AssumedDuplication `json:"assumed_duplications"`
}

// DefaultVehicle is one vehicle as the population has it. R2 is in the request's unit.
type DefaultVehicle struct {
	Name           string  `json:"name,omitzero"`
	R2             float64 `json:"r2"`
	R2Assumed      bool    `json:"r2_assumed"`
	Loyalty        float64 `json:"loyalty"`
	LongRunLoyalty float64 `json:"long_run_loyalty"`
}

// AssumedDuplication is the population's duplication for a pair of positions, in the request's unit.
type AssumedDuplication struct {
	Vehicles    [2]int  `json:"vehicles"`
	Duplication float64 `json:"duplication"`
}

// mostListedPairs, all those of 100 vehicles, keeps the reply from growing with the square of the request.
const mostListedPairs = 4950

// DefaultDiagnostics say how well the population meets the duplications that were given.
type DefaultDiagnostics struct {
	// LargestDuplicationMiss is a proportion.
	LargestDuplicationMiss float64 `json:"largest_duplication_miss"`
}

// pairMiss is a duplication that the population does not meet.
type pairMiss struct {
	i, j        int
	fitted, gap float64
}

// describe sets the fit's parameters and diagnostics.
func (f *DefaultFit) describe(meter *budget.Meter) {
	p := f.plan
	f.parameters = DefaultParameters{NonUsers: f.nonUsers(), Vehicles: make([]DefaultVehicle, len(p.Insertions))}
	for i := range f.parameters.Vehicles {
		next := f.assumed.survey.Lines[i].Loyalty
		distant, r1 := next, p.R1[i]
		if h, fitted := f.lines[i].habit.(*insertionHabit); fitted {
			next, distant = h.loyalties()
		}
		f.parameters.Vehicles[i] = DefaultVehicle{
			Name: p.Lines[i].Name, R2: (2*r1 - repeatOf(r1, next)) * p.Request.Whole(),
			R2Assumed: math.IsNaN(p.R2[i]), Loyalty: next, LongRunLoyalty: distant,
		}
	}
	if f.counted {
		return
	}
	for j, shares := range f.overlaps(f.seen(f.assumed.survey)) {
		for i, fitted := range shares {
			f.checkDuplication(i, j, fitted)
		}
		if !meter.Did(float64(j) * classes / 4) {
			return
		}
	}
}

func (f *DefaultFit) checkDuplication(i, j int, fitted float64) {
	given := f.assumed.duplication(i, j)
	if math.IsNaN(given) {
		if listed := &f.parameters.AssumedDuplications; len(*listed) < mostListedPairs {
			*listed = append(*listed, AssumedDuplication{[2]int{i, j}, fitted * f.plan.Request.Whole()})
		}
		return
	}
	gap := math.Abs(fitted - given)
	f.diagnostics.LargestDuplicationMiss = max(f.diagnostics.LargestDuplicationMiss, gap)
	if gap > max(notableMiss, notableRelativeMiss*given, f.worstPair.gap) {
		f.worstPair = pairMiss{i, j, fitted, gap}
	}
}

func (p *Population) nonUsers() float64 {
	never, own := slices.Clone(p.weights), make([]float64, len(p.weights))
	for _, l := range p.lines {
		byKind := make([]float64, len(l.present))
		for kind := range byKind {
			if l.mean(kind, 1) <= 2*leastChance {
				byKind[kind] = 1
			}
		}
		l.seats.spread(own, byKind)
		floats.Mul(never, own)
	}
	return min(1, floats.Sum(never))
}
