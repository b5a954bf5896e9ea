package betabinomial

import (
	"cmp"
	"context"
	"math"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// Shares of the population.
const (
	defaultPrecision = 1e-4
	nearLimit        = 1e-8         // within which a reach is taken for a limit of the family
	spanSlack        = 64 * 0x1p-52 // rounding in the schedule's bounds
)

const (
	defaultMaxIterations = 100
	// logConcentrationRange holds every reach that 64-bit numbers can tell from a limit.
	logConcentrationRange = 64
)

// ReachRequest asks for the Beta-Binomial that has a schedule's contacts and a known reach. All are in people.
type ReachRequest struct {
	Insertions    []int     `json:"insertions"`
	Audiences     []float64 `json:"audiences"`
	Reach         float64   `json:"reach"`
	Population    float64   `json:"population"`
	Precision     float64   `json:"precision,omitzero"`
	MaxIterations int       `json:"max_iter,omitzero"`
}

// Span is an interval of reach, in people.
type Span struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

// ReachParameters describe a fit to a reach.
type ReachParameters struct {
	Shape
	Insertions     int     `json:"n"`
	Vehicles       int     `json:"m"`
	Population     float64 `json:"population"`
	Iterations     int     `json:"iterations"`
	Converged      bool    `json:"converged"`
	FeasibleReach  Span    `json:"feasible_reach"`
	ScheduleBounds Span    `json:"schedule_bounds"`
}

// FittedReach sets the reach asked for beside the one found.
type FittedReach struct {
	External   float64 `json:"external"`
	Fitted     float64 `json:"fitted"`
	Difference float64 `json:"difference"`
}

// Iteration is one trial of the solver.
type Iteration struct {
	Iteration  int     `json:"iteration"`
	Alpha      float64 `json:"alpha"`
	Beta       float64 `json:"beta"`
	Reach      float64 `json:"coverage_bbd"`
	Difference float64 `json:"difference"`
}

// ReachFit is the answer to a ReachRequest.
type ReachFit struct {
	Parameters   ReachParameters `json:"parameters"`
	Reach        FittedReach     `json:"reach"`
	Distribution Rows            `json:"distribution"`
	History      []Iteration     `json:"iteration_history"`
	Warnings     fault.Warnings  `json:"warnings"`
}

// FitReach fits by mean and zeros (Leckenby and Boyd, 1984): the audiences fix the mean, the reach the concentration.
func FitReach(ctx context.Context, b *budget.Budget, r *ReachRequest) (*ReachFit, error) {
	if len(r.Audiences) != len(r.Insertions) {
		return nil, fault.Invalid("/audiences", "there are %d audiences and %d insertions; give one of each for every vehicle", len(r.Audiences), len(r.Insertions))
	}
	insertions := 0.0
	for i, audience := range r.Audiences {
		if audience > r.Population {
			return nil, fault.Invalid(fault.Pointer("audiences", i), "the audience %.10g is above the population, %.10g; give both in people", audience, r.Population)
		}
		insertions += float64(r.Insertions[i])
	}
	cost := budget.Cost{Cells: rowCells * (insertions + 1), Work: SolveWork(insertions) + rowWork*insertions + 300*float64(len(r.Audiences))}
	if err := b.Reserve(ctx, cost); err != nil {
		return nil, err
	}
	fit, err := r.Solve(ctx, b)
	if err != nil {
		return nil, err
	}
	fit.Distribution = fit.Parameters.rows(fit.Parameters.Insertions)
	return fit, nil
}

// SolveWork prices Solve for that many insertions in all.
func SolveWork(insertions float64) float64 { return 10_000 + 40*insertions }

// Solve is FitReach without the distribution, for a well-formed request whose work is reserved.
func (r *ReachRequest) Solve(ctx context.Context, b *budget.Budget) (*ReachFit, error) {
	whole, precision := r.Population, cmp.Or(r.Precision, defaultPrecision*r.Population)
	fit := &ReachFit{Parameters: ReachParameters{Vehicles: len(r.Audiences), Population: whole}}
	p, contacts := &fit.Parameters, 0.0
	for i, audience := range r.Audiences {
		p.Insertions += r.Insertions[i]
		contacts += float64(r.Insertions[i]) * (audience / whole)
		p.ScheduleBounds.Min = max(p.ScheduleBounds.Min, audience)
	}
	mean := min(1, contacts/float64(p.Insertions))
	p.ScheduleBounds.Max = min(1, contacts) * whole
	p.FeasibleReach = Span{Min: mean * whole, Max: -math.Expm1(float64(p.Insertions)*math.Log1p(-mean)) * whole}

	near, family := min(precision, nearLimit*whole), p.FeasibleReach
	switch {
	case !p.allows(r.Reach):
		return nil, fault.Impossible("/reach", "reach %.10g must lie between the largest audience, %.10g, and %.10g, the lesser of the contacts and the population",
			r.Reach, p.ScheduleBounds.Min, p.ScheduleBounds.Max)
	case r.Reach > family.Max+precision || r.Reach > family.Max && !p.allows(family.Max):
		return nil, fault.NotApplicable("/reach", "reach %.10g is above %.10g, the most that a Beta-Binomial with these contacts gives; use a model that keeps the vehicles apart",
			r.Reach, family.Max)
	case r.Reach <= family.Min+near && p.allows(family.Min):
		p.Shape, fit.Reach.Fitted = Polarized(mean), family.Min
	case r.Reach >= family.Max-near && p.allows(family.Max):
		p.Shape, fit.Reach.Fitted = Binomial(mean), family.Max
	default:
		if err := r.search(ctx, b, fit, mean); err != nil {
			return nil, err
		}
	}
	fit.Reach.External, fit.Reach.Difference = r.Reach, fit.Reach.Fitted-r.Reach
	if p.Converged = math.Abs(fit.Reach.Difference) <= precision; !p.Converged {
		fit.Warnings.Add("not_converged", "the fitted reach misses by %.4g, more than the precision of %.4g; raise max_iter or precision", fit.Reach.Difference, precision)
	}
	return fit, nil
}

// allows reports whether the schedule can have that reach.
func (p *ReachParameters) allows(reach float64) bool {
	slack := spanSlack * p.Population
	return reach >= p.ScheduleBounds.Min-slack && reach <= p.ScheduleBounds.Max+slack
}

// search solves for the concentration, and keeps the closest trial that the schedule allows.
func (r *ReachRequest) search(ctx context.Context, b *budget.Budget, fit *ReachFit, mean float64) (err error) {
	const bracketEnds = 2 // evaluated first, and not iterations
	p, closest, trials := &fit.Parameters, math.Inf(1), 0
	miss := func(logConcentration float64) float64 {
		if err = b.Check(ctx); err != nil || p.Iterations >= cmp.Or(r.MaxIterations, defaultMaxIterations) {
			return 0 // ends the search
		}
		shape := concentrated(mean, math.Exp(logConcentration))
		reach := shape.reach(p.Insertions) * r.Population
		difference := reach - r.Reach
		if trials++; trials > bracketEnds {
			p.Iterations++
			fit.History = append(fit.History, Iteration{p.Iterations, float64(shape.Alpha), float64(shape.Beta), reach, difference})
		}
		if p.allows(reach) && math.Abs(difference) < closest {
			closest, p.Shape, fit.Reach.Fitted = math.Abs(difference), shape, reach
		}
		return difference
	}
	num.Root(miss, -logConcentrationRange, logConcentrationRange, 1e-14)
	if err == nil && p.Kind == "" {
		return fault.NotApplicable("/max_iter", "after %d iterations no Beta-Binomial had a reach between %.10g and %.10g, as the schedule must; raise max_iter",
			p.Iterations, p.ScheduleBounds.Min, p.ScheduleBounds.Max)
	}
	return err
}

// reach is that of n insertions under an interior shape, summed from the newly reached so that a small one stays accurate.
func (s Shape) reach(n int) (reached float64) {
	unreached := 1.0
	for j := 0; j < n && unreached > 1e-30; j++ {
		newly := unreached * float64(s.Alpha) / (float64(s.Alpha+s.Beta) + float64(j))
		reached, unreached = reached+newly, unreached-newly
	}
	return min(reached, 1)
}
