package betabinomial

import (
	"cmp"
	"context"
	"math"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// The grid of log concentrations, −15 to 15. A probability need not be monotone on it, so the grid picks the root.
const (
	gridPoints = 301
	gridStep   = 0.1
)

const (
	defaultTolerance = 1e-6
	limitMargin      = 1e-12 // by which a limit must beat the interior
	insertionMargin  = 1e-9  // by which more insertions must beat fewer
	flatSlope        = 1e-15 // a difference between grid points that is only rounding
	workPerStep      = 2     // of a walker
)

// EffectiveRequest asks for the insertions and concentration at which a share of people has enough contacts.
type EffectiveRequest struct {
	R1            float64 `json:"r1"`
	TargetReach   float64 `json:"target_reach"`
	Frequency     int     `json:"frequency"`
	MaxInsertions int     `json:"max_insertions" validate:"gtefield=Frequency"`
	Type          string  `json:"type,omitzero"`
	Tolerance     float64 `json:"tolerance,omitzero"`
}

// Candidate is the best shape for one number of insertions. LogConcentration is infinite in a limit.
type Candidate struct {
	Insertions       int       `json:"n"`
	LogConcentration num.Float `json:"log_concentration"`
	Predicted        float64   `json:"predicted"`
	Error            float64   `json:"error"`
	Kind             Kind      `json:"fit_type"`
}

// EffectiveFit is the answer to an EffectiveRequest.
type EffectiveFit struct {
	Alpha          num.Float      `json:"alpha"`
	Beta           num.Float      `json:"beta"`
	Concentration  num.Float      `json:"concentration"`
	Insertions     int            `json:"insertions"`
	R1             float64        `json:"r1"`
	Frequency      int            `json:"frequency"`
	Type           string         `json:"type"`
	TargetReach    float64        `json:"target_reach"`
	PredictedReach float64        `json:"predicted_reach"`
	Error          float64        `json:"error"`
	Converged      bool           `json:"converged"`
	Kind           Kind           `json:"fit_type"`
	Distribution   Rows           `json:"distribution"`
	Candidates     []Candidate    `json:"candidates"`
	Warnings       fault.Warnings `json:"warnings"`
}

// FitEffectiveReach returns the closest shape, at the fewest insertions that come as close.
func FitEffectiveReach(ctx context.Context, b *budget.Budget, r *EffectiveRequest) (*EffectiveFit, error) {
	if err := b.Reserve(ctx, r.cost()); err != nil {
		return nil, err
	}
	candidates, err := r.candidates(ctx, b)
	if err != nil {
		return nil, err
	}
	best := candidates[0]
	for _, candidate := range candidates {
		if candidate.Error < best.Error-insertionMargin {
			best = candidate
		}
	}
	concentration := math.Exp(float64(best.LogConcentration))
	shape := concentrated(r.R1, concentration)
	shape.Kind = best.Kind
	fit := &EffectiveFit{
		Alpha: shape.Alpha, Beta: shape.Beta, Concentration: num.Float(concentration), Kind: best.Kind, Insertions: best.Insertions,
		R1: r.R1, Frequency: r.Frequency, Type: cmp.Or(r.Type, "at_least"), TargetReach: r.TargetReach,
		PredictedReach: best.Predicted, Error: best.Error, Converged: best.Error <= cmp.Or(r.Tolerance, defaultTolerance),
		Distribution: shape.rows(best.Insertions), Candidates: candidates,
	}
	if !fit.Converged {
		fit.Warnings.Add("not_converged", "the nearest share to the target of %.6g is %.6g, at %d insertions; change the target or max_insertions",
			r.TargetReach, best.Predicted, best.Insertions)
	}
	return fit, nil
}

// cost counts the grid, which moves on by one step for each n, and the refinement, whose every trial takes n steps.
func (r *EffectiveRequest) cost() budget.Cost {
	const usualTrials, mostTrials, candidateCells = 4, 200, 5
	most := float64(r.MaxInsertions)
	candidates := most - float64(r.Frequency) + 1
	fixed := 5000 + (workPerStep*gridPoints+rowWork)*most + 4*rowWork*candidates
	perTrial := workPerStep * candidates * (most + float64(r.Frequency)) / 2
	return budget.Cost{
		Cells:     max(rowCells*(most+1), candidateCells*candidates),
		Work:      fixed + usualTrials*perTrial,
		WorstWork: fixed + mostTrials*perTrial,
	}
}

func (r *EffectiveRequest) candidates(ctx context.Context, b *budget.Budget) ([]Candidate, error) {
	grid := make([]walker, gridPoints)
	for point := range grid {
		grid[point] = r.walker(gridValue(point))
	}
	binomial := r.walker(math.Inf(1))
	candidates := make([]Candidate, 0, r.MaxInsertions-r.Frequency+1)
	var misses [gridPoints]float64
	for n := r.Frequency; n <= r.MaxInsertions; n++ {
		nearest := 0
		for point := range grid {
			if n == r.Frequency { // the first walk is the long one
				if err := b.Check(ctx); err != nil {
					return nil, err
				}
			}
			misses[point] = grid[point].shareAt(n) - r.TargetReach
			if math.Abs(misses[point]) < math.Abs(misses[nearest]) {
				nearest = point
			}
		}
		best, trials := r.refine(n, &misses, nearest)
		if n >= 2 {
			allOrNone := r.R1
			if r.exact() && n != r.Frequency {
				allOrNone = 0
			}
			for _, limit := range [...]Candidate{
				r.candidate(n, math.Inf(-1), allOrNone, PolarizedLimit),
				r.candidate(n, math.Inf(1), binomial.shareAt(n), BinomialLimit),
			} {
				if limit.Error < best.Error-limitMargin {
					best = limit
				}
			}
		}
		candidates = append(candidates, best)
		if err := b.Spend(ctx, workPerStep*float64(trials)*float64(n)); err != nil {
			return nil, err
		}
	}
	return candidates, nil
}

func gridValue(point int) float64 { return float64(point-gridPoints/2) * gridStep }

func (r *EffectiveRequest) exact() bool { return r.Type == "exact" }

func (r *EffectiveRequest) candidate(n int, logConcentration, share float64, kind Kind) Candidate {
	return Candidate{n, num.Float(logConcentration), share, math.Abs(share - r.TargetReach), kind}
}

// refine looks between the neighbours of the nearest grid point, and returns the best of all that it tried.
func (r *EffectiveRequest) refine(n int, misses *[gridPoints]float64, nearest int) (best Candidate, trials int) {
	below, above := max(nearest-1, 0), min(nearest+1, gridPoints-1)
	at, sign := gridValue(nearest), math.Copysign(1, misses[nearest])
	best = Candidate{Error: math.Inf(1)}
	miss := func(logConcentration float64) float64 {
		trials++
		w := r.walker(logConcentration)
		share := w.shareAt(n)
		if trial := r.candidate(n, logConcentration, share, Interior); trial.Error < best.Error {
			best = trial
		}
		return sign * (share - r.TargetReach)
	}
	const rootTolerance, peakTolerance = 1e-11, 1e-7
	switch {
	case sign*misses[below] < 0:
		num.Root(miss, gridValue(below), at, rootTolerance)
	case sign*misses[above] < 0:
		num.Root(miss, at, gridValue(above), rootTolerance)
	case below == nearest || above == nearest || sign*(misses[below]+misses[above]-2*misses[nearest]) < flatSlope:
		miss(at) // at the ends of the grid the share is monotone
	default:
		miss(at)
		if peak, least := num.Minimize(miss, gridValue(below), gridValue(above), peakTolerance); least < 0 {
			num.Root(miss, at, peak, rootTolerance)
		}
	}
	return best, trials
}

// walker carries one shape from n insertions to n+1 in constant time. A person with x contacts sees the next
// insertion with the chance (mean + x·spread)/(1 + n·spread), spread being 1 over the concentration.
type walker struct {
	mean, spread float64
	level        float64 // the contacts followed: the frequency if exact, else one fewer
	exact        bool

	n           float64
	cell, above float64 // the shares with min(n, level) contacts, and with more than level
	// scalings counts the factors of rescale in cell, which may start far below the range of float64 and come back.
	scalings int
}

const rescale = 0x1p500

func (r *EffectiveRequest) walker(logConcentration float64) walker {
	w := walker{mean: r.R1, spread: math.Exp(-logConcentration), level: float64(r.Frequency), exact: r.exact(), cell: 1}
	if !w.exact {
		w.level--
	}
	return w
}

// shareAt walks on to that many insertions and returns the share with the frequency asked for.
func (w *walker) shareAt(insertions int) float64 {
	n, cell, above := w.n, w.cell, w.above
	for end := float64(insertions); n < end; n++ {
		if n < w.level {
			cell *= (w.mean + n*w.spread) / (1 + n*w.spread)
		} else {
			part := 1 / ((1 + n*w.spread) * (n + 1 - w.level))
			if w.scalings == 0 {
				above += cell * (part * (n + 1 - w.level) * (w.mean + w.level*w.spread))
			}
			cell *= part * (n + 1) * (1 - w.mean + (n-w.level)*w.spread)
		}
		if cell < 1/rescale {
			cell, w.scalings = cell*rescale, w.scalings+1
		} else if w.scalings > 0 && cell > 1 {
			cell, w.scalings = cell/rescale, w.scalings-1
		}
	}
	w.n, w.cell, w.above = n, cell, above
	switch {
	case !w.exact:
		return min(above, 1)
	case w.scalings > 0:
		return 0
	}
	return cell
}
