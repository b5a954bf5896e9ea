// Package baseline keeps the mix model's baseline outcome, summed over all geos and periods, from being negative.
//
// That sum is linear in the knot values b, so the constraint is a half-space: Direction·b ≥ low, where low moves with
// the geo effects, controls and treatments. Given those, b is an isotropic normal cut to the half-space and
// renormalised, which leaves every other prior's marginal as it was. The construction is that of Google Meridian's
// allows_negative_aggregate_baseline=False.
package baseline

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// Model is what the constraint needs to know of a mix model. With G geos, cell t*G + g is period t of geo g.
type Model struct {
	Population    []float64 // by geo
	RevenuePerKPI []float64 // by cell, not all 0
	// KPIMean and KPISD standardise the KPI per head.
	KPIMean, KPISD float64

	Knots int
	// KnotScale is the standard deviation of the knots' zero-mean normal prior.
	KnotScale float64
	// CollectKnots sets byKnot to Wᵀ·byPeriod, where W interpolates from knots to periods.
	CollectKnots func(byKnot, byPeriod []float64)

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

// Constraint is read-only, and safe for concurrent use.
type Constraint struct {
	// KnotWeights is W*, each knot's weight in the aggregate baseline. The weights sum to the number of periods.
	KnotWeights []float64
	// KnotNorm is N, the length of KnotWeights.
	KnotNorm float64
	// Direction is e = W*/N.
	Direction []float64
	// Threshold is L, the weighted sum of the scaled KPI at which the outcome is 0.
	Threshold float64
	// KnotScale is that of the Model.
	KnotScale float64
	// OutcomeScale times (Direction·b − low) is the aggregate baseline outcome.
	OutcomeScale float64

	// TauSlopes is ∂low/∂τ by geo, and TermSlopes ∂low/∂γ by term, then geo. They are constant, as low is linear.
	TauSlopes  []float64
	TermSlopes [][]float64
}

// New works out the constraint's weights.
func New(m Model) *Constraint {
	geos := len(m.Population)
	periods := len(m.RevenuePerKPI) / geos
	cells := make([]float64, len(m.RevenuePerKPI))
	for i, revenue := range m.RevenuePerKPI {
		cells[i] = m.Population[i%geos] * revenue
	}
	perPeriod := floats.Sum(cells) / float64(periods)
	byPeriod := make([]float64, periods)
	for i := range cells {
		cells[i] /= perPeriod
		byPeriod[i/geos] += cells[i]
	}

	c := &Constraint{
		KnotWeights: make([]float64, m.Knots),
		Threshold:   -float64(periods) * m.KPIMean / m.KPISD,
		KnotScale:   m.KnotScale,
	}
	m.CollectKnots(c.KnotWeights, byPeriod)
	c.KnotNorm = floats.Norm(c.KnotWeights, 2)
	c.Direction = floats.ScaleTo(make([]float64, m.Knots), 1/c.KnotNorm, c.KnotWeights)
	c.OutcomeScale = m.KPISD * perPeriod * c.KnotNorm

	slopes := func(term Term) []float64 {
		byGeo := make([]float64, geos)
		for i, weight := range cells {
			value := term.Level
			if term.Cells != nil {
				value = term.Cells[i]
			}
			byGeo[i%geos] -= weight * value / c.KnotNorm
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
// for each of the Model's Terms.
func (c *Constraint) Low(tau []float64, coefficients func(term int) []float64) float64 {
	low := c.Threshold/c.KnotNorm + floats.Dot(c.TauSlopes, tau)
	for term, slopes := range c.TermSlopes {
		low += floats.Dot(slopes, coefficients(term))
	}
	return low
}

// Outcome is the aggregate baseline, in the unit of KPI times revenue per KPI.
func (c *Constraint) Outcome(knots []float64, low float64) float64 {
	return c.OutcomeScale * (floats.Dot(c.Direction, knots) - low)
}

// LogRenormaliser returns −ln Φ(−low/σ), which the cut adds to the knots' log prior, and its derivative in low.
func (c *Constraint) LogRenormaliser(low float64) (value, slope float64) {
	z := -low / c.KnotScale
	return -num.NormalLogCDF(z), num.InverseMills(z) / c.KnotScale
}

// LogDensity is the knots' whole log prior given low, and −Inf where the baseline is negative.
func (c *Constraint) LogDensity(knots []float64, low float64) float64 {
	if c.Outcome(knots, low) < 0 {
		return math.Inf(-1)
	}
	density, _ := c.LogRenormaliser(low)
	for _, knot := range knots {
		density += num.NormalLogPDF(knot / c.KnotScale)
	}
	return density - float64(len(knots))*math.Log(c.KnotScale)
}

// Draw fills knots from their prior given low, however far into the tail that is.
func (c *Constraint) Draw(knots []float64, low float64, random *rand.Rand) {
	for k := range knots {
		knots[k] = c.KnotScale * random.NormFloat64()
	}
	cut := num.TruncatedNormal{Scale: c.KnotScale, Low: low, High: math.Inf(1)}
	along := cut.Quantile(dist.OpenUniform(random))
	floats.AddScaled(knots, along-floats.Dot(c.Direction, knots), c.Direction)
	c.KeepInside(knots, low)
}

// KeepInside moves knots that lie within rounding of the wall just off it, so that the baseline is non-negative in
// whatever order its terms are later summed.
func (c *Constraint) KeepInside(knots []float64, low float64) {
	const clearance = 1e-11 // of the size of the terms: far above rounding, far below any effect on a result
	margin := clearance * (math.Abs(low) + math.Abs(c.Threshold)/c.KnotNorm + floats.Norm(knots, 2))
	if short := low + margin - floats.Dot(c.Direction, knots); short > 0 {
		floats.AddScaled(knots, short, c.Direction)
	}
}
