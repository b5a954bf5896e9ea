// Package multivariate holds the models that keep each vehicle's Beta-Binomial and tie the vehicles by their
// duplications, with mediaPlanR's numbers.
package multivariate

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// Methods lists them.
var Methods = []*plan.Method{canex, csd, msad, cbd, mbd}

const (
	// lowCorrelation is where mediaPlanR starts to warn; the published plans go down to −0.071.
	lowCorrelation = -0.1
	// ownReachTolerance is how far a plan's reach may fall below that of one of its vehicles.
	ownReachTolerance = 0.001
)

// severalPartialAudiences are the needs of the models that combine vehicles in an order.
var severalPartialAudiences = plan.Needs{LeastVehicles: 2, MostVehicles: plan.AnyNumber, LeastInsertions: 1, MostInsertions: plan.AnyNumber, PartialAudiences: true}

const severalPartialAudiencesInWords = "Two or more vehicles, each with insertions, a Beta-Binomial shape and an audience short of everyone."

// marginal is one vehicle with its own insertions.
type marginal struct {
	shape         betabinomial.Shape
	probabilities []float64
	reach         float64
	// none and all are the standardised contacts, (x − np)/σ, at x = 0 and x = n.
	none, all float64
}

// joint is a plan as the five multivariate models see it: Beta-Binomial marginals, tied by correlations.
type joint struct {
	*plan.Plan
	plan.Convolver
	order         Aggregation // unset for CANEX, which has none
	marginals     []marginal
	correlations  []float64 // m × m, between one insertion of each
	minEigenvalue float64
}

// newJoint refuses duplications that are impossible together, and then a plan outside the model's needs.
// It looks at the eigenvalues only if leastEigenvalue is finite.
func newJoint(ctx context.Context, b *budget.Budget, p *plan.Plan, needs plan.Needs, leastEigenvalue float64) (*joint, error) {
	j := &joint{Plan: p, Convolver: plan.Convolver{Meter: b.Meter(ctx)}, correlations: correlationMatrix(p)}
	if err := j.checkTriples(); err != nil {
		return nil, err
	}
	if !math.IsInf(leastEigenvalue, -1) {
		if j.minEigenvalue = num.SmallestEigenvalue(j.correlations, p.Size(), j.Did); j.Err() != nil {
			return nil, j.Err()
		}
		if j.minEigenvalue < leastEigenvalue {
			return nil, fault.Impossible("/duplications", "no population has all these duplications at once: their correlation matrix has the eigenvalue %.4g, below 0; check the lowest and the highest",
				j.minEigenvalue)
		}
	}
	if err := needs.Check(p); err != nil {
		return nil, err
	}
	j.marginals = make([]marginal, p.Size())
	for i, n := range p.Insertions {
		shape, err := p.Shape(i)
		if err != nil {
			return nil, err
		}
		probabilities := shape.Probabilities(n)
		none, all := standardisedEnds(shape, n)
		j.marginals[i] = marginal{shape, probabilities, min(1, floats.Sum(probabilities[1:])), none, all}
	}
	return j, nil
}

// anyEigenvalue tells newJoint that the model does not test them.
var anyEigenvalue = math.Inf(-1)

// jointCost prices newJoint, apart from the eigenvalue, and the result.
func jointCost(p *plan.Plan) budget.Cost {
	m, insertions := float64(p.Size()), p.TotalInsertions()
	own := budget.Cost{Cells: m * m, Work: 5*m*m + 5*insertions + 300*m}
	own.WorstWork = own.Work + workPerTriple*m*m*m
	return budget.InTurn(own, p.ResultCost(insertions))
}

func eigenvalueCost(p *plan.Plan) budget.Cost {
	return budget.Cost{Work: num.EigenvalueWork(float64(p.Size()))}
}

// standardisedEnds are 0 for a vehicle that reaches everyone, whose contacts do not vary.
func standardisedEnds(shape betabinomial.Shape, n int) (none, all float64) {
	p := shape.Mean
	if p >= 1 {
		return 0, 0
	}
	scale, odds := math.Sqrt(float64(n)/(1+float64(n-1)*shape.Loyalty())), math.Sqrt(p/(1-p))
	return -scale * odds, scale / odds
}

func correlationMatrix(p *plan.Plan) []float64 {
	m := p.Size()
	matrix, inverseDeviations := make([]float64, m*m), make([]float64, m)
	for i, audience := range p.R1 {
		if audience > 0 && audience < 1 {
			inverseDeviations[i] = 1 / math.Sqrt(audience*(1-audience))
		}
		matrix[i*m+i] = 1
		for j := range i {
			correlation := (p.Duplications[i*m+j] - audience*p.R1[j]) * inverseDeviations[i] * inverseDeviations[j]
			matrix[i*m+j], matrix[j*m+i] = correlation, correlation
		}
	}
	return matrix
}

func (j *joint) correlation(a, b int) float64 { return j.correlations[a*j.Size()+b] }

// result builds the Result of levels that sum to 1, unless the plan would reach fewer than a part of it does.
func (j *joint) result(levels []float64) (*plan.Result, error) {
	if j.Err() != nil {
		return nil, j.Err()
	}
	reach := floats.Sum(levels[1:])
	lowest, lowestA, lowestB := lowCorrelation, 0, 0
	for a, vehicle := range j.marginals {
		if reach < vehicle.reach-ownReachTolerance {
			return nil, fault.NotApplicable("/duplications", "this model gives the plan a reach of %s, below the %s of %s alone; %s",
				j.Stated(reach), j.Stated(vehicle.reach), j.Label(a), plan.OtherModel)
		}
		for b, correlation := range j.correlations[a*j.Size():][:a] {
			if correlation < lowest {
				lowest, lowestA, lowestB = correlation, b, a
			}
		}
	}
	result := j.Result(levels)
	if lowest < lowCorrelation {
		result.Warnings.Add("low_duplication", "%s overlap much less than chance would give (correlation %.3g), where the models disagree most; check that duplication and compare models",
			j.PairLabel(lowestA, lowestB), lowest)
	}
	return result, nil
}
