// Package population is the engine of the default reach model. It fits weighted classes of people to the audiences,
// loyalties and duplications of a list of vehicles, without looking at insertions, and reads any schedule's contacts
// from those classes. Within a class, vehicles are independent and each one's insertions form a stationary sequence,
// so every distribution is valid and reach rises with diminishing returns. docs/default-model.md has the formulas.
package population

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/num"
)

// Vehicle is what is known of one vehicle.
type Vehicle struct {
	// Name only settles the order of vehicles that are otherwise alike.
	Name string
	// Audience is the share of people that one insertion reaches.
	Audience float64
	// Loyalty is the correlation between seeing one insertion and seeing the next, in [0, 1].
	Loyalty float64
}

// Survey is what a population is fitted to.
type Survey struct {
	Vehicles []Vehicle
	// Duplications is symmetric and row-major, inside the Fréchet bounds, with NaN for an unknown pair. Its diagonal
	// is not read, and it is nil when no pair is known.
	Duplications []float64
	// UnknownShift is added to the latent correlation that is assumed for each unknown pair.
	UnknownShift float64
}

// Population is a set of weighted classes of people.
type Population struct {
	weights []float64
	habits  []habit // by the survey's position
	// NonUsers is the share of people set aside as seeing none of the vehicles.
	NonUsers float64
}

// habit is how each class uses one vehicle.
type habit struct {
	audience float64
	chance   []float64 // of seeing any one insertion
	// stickiness is the correlation between two insertions within a class, which makes contacts Beta-Binomial.
	stickiness []float64
	// regular is the share of each class that sees evenly spaced insertions. When it is positive, stickiness is 0.
	regular float64
}

// Audiences outside this range are independent of the other vehicles: no duplication of theirs can move a result.
const (
	leastAudience = 1e-30
	mostAudience  = 1 - 1e-12
)

// Fit finds a population that has the survey's audiences and loyalties, and its duplications as nearly as it can.
// The caller reserves fitCost.
func Fit(ctx context.Context, b *budget.Budget, survey Survey) (*Population, error) {
	order := fittingOrder(survey)
	p := &Population{habits: make([]habit, len(survey.Vehicles)), weights: []float64{1}}
	if len(order) > 0 {
		f := newFitter(survey, order)
		for _, step := range []func(checker) error{
			f.fitCurves, f.fitCorrelations, f.fitFactors, f.placeClasses, f.matchDuplications, f.matchLoyalties,
		} {
			if err := step(func() error { return b.Check(ctx) }); err != nil {
				return nil, err
			}
		}
		p.weights, p.NonUsers = f.weights, f.nonUsers
		for rank, position := range order {
			p.habits[position] = f.habits[rank]
		}
	}
	for i, vehicle := range survey.Vehicles {
		if p.habits[i].chance == nil {
			p.habits[i] = habit{
				chance:     slices.Repeat([]float64{vehicle.Audience}, len(p.weights)),
				stickiness: slices.Repeat([]float64{min(vehicle.Loyalty, mostStickiness)}, len(p.weights)),
			}
		}
		p.habits[i].audience = vehicle.Audience
	}
	return p, nil
}

// checker ends a cancelled fit.
type checker func() error

// fittingOrder lists the vehicles that enter the fit, largest first, in an order that the survey's own does not affect.
func fittingOrder(survey Survey) []int {
	m := len(survey.Vehicles)
	var order []int
	for i, vehicle := range survey.Vehicles {
		if vehicle.Audience >= leastAudience && vehicle.Audience <= mostAudience {
			order = append(order, i)
		}
	}
	// A sum of bit patterns, unlike one of floats, does not depend on the order of its terms.
	fingerprint := func(i int) (sum uint64) {
		if survey.Duplications == nil {
			return 0
		}
		for j, duplication := range survey.Duplications[i*m : (i+1)*m] {
			if j != i && !math.IsNaN(duplication) {
				sum += uint64(math.Float32bits(float32(duplication * (1 + survey.Vehicles[j].Audience))))
			}
		}
		return sum
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := survey.Vehicles[i], survey.Vehicles[j]
		if c := cmp.Or(cmp.Compare(b.Audience, a.Audience), cmp.Compare(b.Loyalty, a.Loyalty)); c != 0 {
			return c
		}
		return cmp.Or(cmp.Compare(fingerprint(j), fingerprint(i)), cmp.Compare(a.Name, b.Name))
	})
	return order
}

// fitCost prices Fit, and Duplications, for m vehicles.
func fitCost(m int) budget.Cost {
	const perVehicle, perPair, perStepAndVehicle, perStepAndPair = 25_000, 200, 1200, 60
	vehicles, pairs := float64(m), float64(m)*float64(m)/2
	steps := float64(matchingSteps(m))
	return budget.Cost{
		Cells: max(2*pairs, 2*vehicles*classes),
		Work:  vehicles*(perVehicle+steps*perStepAndVehicle) + pairs*(perPair+steps*perStepAndPair),
	}
}

// Duplications lists, for each vehicle j before vehicle i, the share of people who see one insertion of each.
func (p *Population) Duplications(i int) []float64 {
	weighted := floats.MulTo(make([]float64, len(p.weights)), p.weights, p.habits[i].chance)
	shares := make([]float64, i)
	for j := range shares {
		shares[j] = num.Dot(weighted, p.habits[j].chance)
	}
	return shares
}

// Loyalties are the correlations between two insertions of a vehicle that follow each other, and two that are far
// apart. The second is higher where the duplications ask for more than the survey's loyalty can carry.
func (p *Population) Loyalties(vehicle int) (next, distant float64) {
	h := &p.habits[vehicle]
	var variance, evenness float64
	audience := h.audience
	if audience <= 0 || audience > mostAudience {
		return 0, 0
	}
	for q, chance := range h.chance {
		variance += p.weights[q] * ((chance-audience)*(chance-audience) + chance*(1-chance)*h.stickiness[q])
		evenness += p.weights[q] * h.regular * (chance*chance - fewestRepeats(chance))
	}
	whole := audience * (1 - audience)
	return clamp((variance-evenness)/whole, 0, 1), min(1, variance/whole)
}
