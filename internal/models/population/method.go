package population

import (
	"context"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
)

// Default is the model that answers when none is chosen.
var Default = &plan.Method{
	Name: plan.DefaultName,
	About: plan.About{
		Title:     "Default: a fitted population",
		Needs:     "r1 for each vehicle, and r2 or a loyalty for repeated insertions. Missing duplications are assumed.",
		Assumes:   "People differ in their lasting chances of seeing each vehicle, and a Gaussian copula ties those chances together.",
		Source:    "This project's own; see docs/default-model.md.",
		Arguments: []string{"loyalty"},
	},
	Reads: DefaultReads,
	Cost:  func(p *plan.Plan) budget.Cost { return budget.InTurn(FitCost(p), ScheduleCost(p, p.Insertions)) },
	Run: func(ctx context.Context, b *budget.Budget, p *plan.Plan) (*plan.Result, error) {
		fit, err := FitDefault(ctx, b, p, slices.Max(p.Insertions) >= 2)
		if err != nil {
			return nil, err
		}
		return fit.Result(ctx, b, p.Insertions)
	},
}

// DefaultReads is what the default model takes from a request.
var DefaultReads = plan.Reads{R2: plan.Optional, Duplications: plan.Optional, Arguments: checkLoyalties}

// The default model warns of a miss only when it is past both of these.
const (
	notableMiss         = 0.001
	notableRelativeMiss = 0.1
)

// DefaultParameters describe the fitted population.
type DefaultParameters struct {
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

// DefaultFit is a plan's population, which scores any schedule of the plan's vehicles.
type DefaultFit struct {
	*Population
	plan        *plan.Plan
	assumed     assumptions
	parameters  DefaultParameters
	diagnostics DefaultDiagnostics
	worstPair   pairMiss
}

// pairMiss is a duplication that the population does not meet.
type pairMiss struct {
	i, j        int
	fitted, gap float64
}

// FitCost prices FitDefault, and the further fits that a reach range takes.
func FitCost(p *plan.Plan) budget.Cost {
	cost := fitCost(p.Size())
	if slices.ContainsFunc(p.R2, math.IsNaN) || p.UnknownPairs() > 0 {
		cost.Work *= 3
	}
	return cost
}

// ScheduleCost prices DefaultFit.Result.
func ScheduleCost(p *plan.Plan, insertions []int) budget.Cost {
	distribution := DistributionCost(insertions)
	return budget.InTurn(distribution, p.ResultCost(distribution.Cells-1))
}

// FitDefault fits the population of a plan that was read with DefaultReads. Repeats says whether any vehicle can have
// two insertions, which needs a loyalty. The caller reserves FitCost.
func FitDefault(ctx context.Context, b *budget.Budget, p *plan.Plan, repeats bool) (*DefaultFit, error) {
	assumed, err := assume(p, repeats)
	if err != nil {
		return nil, err
	}
	f := &DefaultFit{plan: p, assumed: assumed}
	if f.Population, err = Fit(ctx, b, assumed.survey); err != nil {
		return nil, err
	}
	f.parameters = DefaultParameters{NonUsers: f.NonUsers, Vehicles: make([]DefaultVehicle, p.Size())}
	for i, r1 := range p.R1 {
		next, distant := f.Loyalties(i)
		f.parameters.Vehicles[i] = DefaultVehicle{
			Name: p.Request.Vehicles[i].Name, R2: (r1 + r1*(1-r1)*(1-next)) * p.Request.Whole(),
			R2Assumed: math.IsNaN(p.R2[i]), Loyalty: next, LongRunLoyalty: distant,
		}
		f.checkDuplications(i)
		if err := b.Check(ctx); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// checkDuplications sets the population's duplications of vehicle j with those before it against the plan's.
func (f *DefaultFit) checkDuplications(j int) {
	for i, fitted := range f.Duplications(j) {
		given := f.plan.Duplication(i, j)
		if math.IsNaN(given) {
			if listed := &f.parameters.AssumedDuplications; len(*listed) < mostListedPairs {
				*listed = append(*listed, AssumedDuplication{[2]int{i, j}, fitted * f.plan.Request.Whole()})
			}
			continue
		}
		gap := math.Abs(fitted - given)
		f.diagnostics.LargestDuplicationMiss = max(f.diagnostics.LargestDuplicationMiss, gap)
		if gap > max(notableMiss, notableRelativeMiss*given, f.worstPair.gap) {
			f.worstPair = pairMiss{i, j, fitted, gap}
		}
	}
}

// Result is the default model's answer for a schedule. The caller reserves ScheduleCost.
func (f *DefaultFit) Result(ctx context.Context, b *budget.Budget, insertions []int) (*plan.Result, error) {
	probabilities, err := f.Distribution(ctx, b, insertions)
	if err != nil {
		return nil, err
	}
	result := f.plan.Result(probabilities)
	result.Model, result.Parameters, result.Diagnostics = plan.DefaultName, f.parameters, f.diagnostics
	result.Warnings = f.Warnings(insertions)
	if f.assumed.any() {
		result.ReachRange, err = f.reachRange(ctx, b, insertions, result.Reach.Probability)
	}
	return result, err
}

// reachRange refits with everything that was assumed moved toward less overlap, and then toward more.
func (f *DefaultFit) reachRange(ctx context.Context, b *budget.Budget, insertions []int, reach float64) (*plan.ReachRange, error) {
	lower, upper := reach, reach
	for _, direction := range []float64{-1, 1} {
		other, err := Fit(ctx, b, f.assumed.moved(direction))
		if err != nil {
			return nil, err
		}
		tally := other.NewTally(1)
		tally.SetAll(insertions)
		lower, upper = min(lower, tally.Reach()), max(upper, tally.Reach())
	}
	return &plan.ReachRange{Lower: f.plan.Reach(lower), Upper: f.plan.Reach(upper)}, nil
}
