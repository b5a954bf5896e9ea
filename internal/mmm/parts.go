package mmm

import (
	"gonum.org/v1/gonum/floats"

	"reachmix/internal/baseline"
)

// LevelPart is the part of the baseline that does not change over time.
const LevelPart = "level"

// Part is a share of the time effect that has a name of its own.
type Part struct {
	Name string
	// Residual marks one that follows whatever the rest of the model misses.
	Residual bool
	// coefficients are its places in b.
	coefficients Range
}

// Parts lists those of the time effect. The first is the level, which also holds the geos' own.
func (l *Layout) Parts() []Part {
	parts, at := []Part{{Name: LevelPart}}, 0
	for _, block := range l.Blocks {
		if block.Part != parts[len(parts)-1].Name {
			parts = append(parts, Part{Name: block.Part, Residual: block.Residual, coefficients: Range{From: at}})
		}
		at += block.Size
		parts[len(parts)-1].coefficients.To = at
	}
	return parts
}

// PartOfMu sets mu, by period, to what a part adds to μ.
func (e *Evaluator) PartOfMu(mu []float64, part Part, p *Params) {
	if e.masked == nil {
		e.masked = make([]float64, baseline.Size(e.Model.Blocks))
	}
	clear(e.masked)
	copy(part.coefficients.Of(e.masked), part.coefficients.Of(p.Time))
	e.Model.Time.Apply(mu, e.masked)
}

// partByPeriod sets dst to a part's outcome in each period of the data.
func (e *Evaluator) partByPeriod(dst []float64, part Part, p *Params) {
	if e.periodWeights == nil {
		e.periodWeights = make([]float64, e.Grid.T)
		e.Workspace.PeriodSums(e.periodWeights, nil, e.Weight)
	}
	e.PartOfMu(dst, part, p)
	if floats.Mul(dst, e.periodWeights); part.Name == LevelPart {
		e.setLevels(p)
		levels := make([]float64, len(dst))
		e.Workspace.PeriodSums(levels, e.byGeo, e.Weight)
		floats.Add(dst, levels)
	}
}

// ColumnByPeriod sets dst to each period's outcome of an input's column, under coefficients by geo.
func (e *Evaluator) ColumnByPeriod(dst []float64, input int, coefficients []float64) {
	floats.MulTo(e.scratch(), e.Column(input), e.Weight)
	e.Workspace.PeriodSums(dst, coefficients, e.scaled)
}

// Decomposition splits a draw's expected outcome. Each list is by period, and together they add up to it.
type Decomposition struct {
	// Parts follows Layout.Parts, and Terms Model.Terms. A channel's is what it causes, a treatment's is measured from
	// its baseline value, and a control's from its mean.
	Parts, Terms [][]float64
	// Allowance follows the channels without being caused by them. Like the season, it is measured from its mean, which
	// the data cannot tell from the level.
	Allowance []float64

	parts   []Part
	scratch []float64
	// weight is the sum of the model's.
	weight float64
}

// NewDecomposition makes room for one of the data's periods.
func (m *Model) NewDecomposition() *Decomposition {
	d := &Decomposition{parts: m.Parts(), Allowance: make([]float64, m.T), scratch: make([]float64, m.T), weight: floats.Sum(m.Weight)}
	for range d.parts {
		d.Parts = append(d.Parts, make([]float64, m.T))
	}
	for range m.Terms {
		d.Terms = append(d.Terms, make([]float64, m.T))
	}
	return d
}

// Decompose splits the last prediction, which was of p in the data's periods.
func (e *Evaluator) Decompose(d *Decomposition, p *Params) {
	for i, part := range d.parts {
		e.partByPeriod(d.Parts[i], part, p)
	}
	clear(d.Allowance)
	usual := 0.0
	for i := range d.Terms {
		term, coefficients := &e.Model.Terms[i], p.Terms[i].Coef
		e.ColumnByPeriod(d.Terms[i], i, coefficients)
		switch {
		case term.Group == Treatment:
			e.Workspace.PeriodSums(d.scratch, coefficients, e.Weight)
			floats.AddScaled(d.Terms[i], -term.ScaledBaseline, d.scratch)
		case term.Allows:
			if e.Inputs[i].Followed != nil {
				e.product(e.scaled, e.Weight, e.AllowanceColumn(i, &p.Terms[i]))
			}
			e.Workspace.PeriodSums(d.scratch, e.biases[i*e.Grid.G:][:e.Grid.G], e.scaled) // the weighted column
			floats.Add(d.Allowance, d.scratch)
			usual += p.Terms[i].Allowance * e.Model.UsualOutcome / d.weight
		}
	}
	floats.AddScaled(d.Allowance, -usual, e.periodWeights)
	floats.AddScaled(d.Parts[0], usual, e.periodWeights)
}
