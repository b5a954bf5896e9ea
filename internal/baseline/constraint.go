package baseline

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// Inputs is what the constraint needs to know of a mix model.
type Inputs struct {
	Size          []float64 // by geo: what its KPI is divided by
	RevenuePerKPI []float64 // by cell, not all 0
	// KPIMean and KPISD standardise the divided KPI.
	KPIMean, KPISD float64

	Time Effect
	// Terms are the controls and non-media treatments, in any order.
	Terms []Term
}

// Term is the scaled value that a regressor keeps in the baseline.
type Term struct {
	// Cells holds a control's values. It is nil for a treatment.
	Cells []float64
	// Level is a treatment's baseline value, the same in every cell.
	Level float64
}

// Constraint keeps the baseline outcome, summed over all geos and periods, from being negative.
//
// That sum is linear in the time effect's coefficients b, so the constraint is a half-space: Direction·b ≥ low, where
// low moves with the geo effects, controls and treatments. Given those, b's normal prior is cut to the half-space and
// renormalised, which leaves every other prior's marginal as it was. The construction is that of Google Meridian's
// allows_negative_aggregate_baseline=False.
type Constraint struct {
	// Weights is W*, each coefficient's weight in the aggregate baseline, where a period has 1 on average.
	Weights []float64
	// Norm is N, the length of Weights.
	Norm float64
	// Direction is e = W*/N.
	Direction []float64
	// Threshold is L, the weighted sum of the scaled KPI at which the outcome is 0.
	Threshold float64
	// OutcomeScale times (Direction·b − low) is the aggregate baseline outcome.
	OutcomeScale float64

	// TauSlopes is ∂low/∂τ by geo, and TermSlopes ∂low/∂γ by term, then geo. They are constant, as low is linear.
	TauSlopes  []float64
	TermSlopes [][]float64
}

// NewConstraint works out the constraint's weights.
func NewConstraint(m Inputs) *Constraint {
	geos, size := len(m.Size), Size(m.Time.Blocks())
	periods := len(m.RevenuePerKPI) / geos
	cells := make([]float64, len(m.RevenuePerKPI))
	for i, revenue := range m.RevenuePerKPI {
		cells[i] = m.Size[i%geos] * revenue
	}
	perPeriod := floats.Sum(cells) / float64(periods)
	byPeriod := make([]float64, periods)
	for i := range cells {
		cells[i] /= perPeriod
		byPeriod[i/geos] += cells[i]
	}

	c := &Constraint{
		Weights:   make([]float64, size),
		Threshold: -float64(periods) * m.KPIMean / m.KPISD,
	}
	m.Time.Collect(c.Weights, byPeriod)
	c.Norm = floats.Norm(c.Weights, 2)
	c.Direction = floats.ScaleTo(make([]float64, size), 1/c.Norm, c.Weights)
	c.OutcomeScale = m.KPISD * perPeriod * c.Norm

	slopes := func(term Term) []float64 {
		byGeo := make([]float64, geos)
		for i, weight := range cells {
			value := term.Level
			if term.Cells != nil {
				value = term.Cells[i]
			}
			byGeo[i%geos] -= weight * value / c.Norm
		}
		return byGeo
	}
	c.TauSlopes = slopes(Term{Level: 1})
	for _, term := range m.Terms {
		c.TermSlopes = append(c.TermSlopes, slopes(term))
	}
	return c
}

// Low is the least Direction·b that keeps the baseline non-negative: (L − offset)/N. coefficients returns γ by geo
// for each of the Inputs' Terms.
func (c *Constraint) Low(tau []float64, coefficients func(term int) []float64) float64 {
	low := c.Threshold/c.Norm + floats.Dot(c.TauSlopes, tau)
	for term, slopes := range c.TermSlopes {
		low += floats.Dot(slopes, coefficients(term))
	}
	return low
}

// Wall is the constraint at one draw. Its Constraint is nil if the baseline may be negative.
type Wall struct {
	*Constraint
	Low float64
}

// Outcome is the aggregate baseline, in the unit of KPI times revenue per KPI.
func (w Wall) Outcome(b []float64) float64 {
	return w.OutcomeScale * (floats.Dot(w.Direction, b) - w.Low)
}

// redraw turns a draw of a normal into one of that normal cut by the wall, however far into its tail that is. toward
// is the covariance times Direction, up to a factor; mean and sd are those of Direction·b.
func (w Wall) redraw(b, toward []float64, mean, sd float64, random *rand.Rand) {
	distance := (mean - w.Low) / sd
	along := w.Low + sd*(distance+num.TruncatedNormalQuantile(dist.OpenUniform(random), -distance, math.Inf(1)))
	floats.AddScaled(b, (along-floats.Dot(w.Direction, b))/floats.Dot(w.Direction, toward), toward)

	// A draw within rounding of the wall is moved just off it, so that the baseline is non-negative in whatever order
	// its terms are later summed.
	const clearance = 1e-11 // of the size of the terms: far above rounding, far below any effect on a result
	margin := clearance * (math.Abs(w.Low) + math.Abs(w.Threshold)/w.Norm + floats.Norm(b, 2))
	if short := w.Low + margin - floats.Dot(w.Direction, b); short > 0 {
		floats.AddScaled(b, short, w.Direction)
	}
}

// edge is a normal b that a wall cuts, seen along the wall's direction.
type edge struct {
	Wall
	// mean and sd are those of Direction·b without the cut, and distance is the mean's from the wall, in sds.
	mean, sd, distance float64
	// mills is φ/Φ at that distance.
	mills float64
}

func (e *edge) set(low, mean, variance float64) {
	e.Low, e.mean, e.sd = low, mean, math.Sqrt(variance)
	e.distance = (mean - low) / e.sd
	e.mills = num.InverseMills(e.distance)
}

// logMass is that of what the cut leaves.
func (e *edge) logMass() float64 { return num.NormalLogCDF(e.distance) }

// The cut adds shift·toward to the mean and takes narrowing·toward·towardᵀ off the covariance, where toward is the
// covariance times Direction. The derivative of logMass by the bound is −shift.
func (e *edge) shift() float64     { return e.mills / e.sd }
func (e *edge) narrowing() float64 { return e.mills * (e.mills + e.distance) / (e.sd * e.sd) }

// Clearance implements Integral.
func (e *edge) Clearance() (gap, sd float64) { return e.mean - e.Low, e.sd }
