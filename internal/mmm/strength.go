package mmm

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

// A drifting channel's column is its transformed media times a strength. With u from 0 to 1 over the data,
//
//	ln strength = θ₀·u + Σ θ_k·sin(kπu), less its mean
//
// which is a random walk (a line and a Brownian bridge, after Karhunen and Loève) without its fast waves. Outside the data
// it stays at the nearer end's level. Saved models hold θ, so the waves and their number may never change.

// StrengthChange is the name of θ.
const StrengthChange = "strength_change"

const (
	wavesPerYear, fewestWaves, mostWaves = 1.5, 2, 12
	// yearlyChange is the scale of the random walk over a year, and waveShare that of its first wave against its line's.
	yearlyChange, waveShare = 0.28, 0.25
	// changeTail sets how much heavier than a normal's the tails of θ are.
	changeTail = 1.2
)

// ChangePrior is that of one θ: Scale·sinh(changeTail·z)/changeTail for a standard normal z (Johnson, 1949). Most channels
// hardly change, and some change much.
type ChangePrior struct{ Scale float64 }

// At is θ at z, and its derivative.
func (c ChangePrior) At(z float64) (value, slope float64) {
	grown := math.Exp(changeTail * z)
	return c.Scale * (grown - 1/grown) / (2 * changeTail), c.Scale * (grown + 1/grown) / 2
}

// Normal is the z of a θ.
func (c ChangePrior) Normal(value float64) float64 {
	return math.Asinh(changeTail*value/c.Scale) / changeTail
}

// LogDensity is that of θ.
func (c ChangePrior) LogDensity(value float64) float64 {
	z := c.Normal(value)
	_, slope := c.At(z)
	return num.NormalLogPDF(z) - math.Log(slope)
}

func (l *Layout) markDrifting() error {
	drifts, err := TermNames("channel", l.Terms[:l.Channels]).Mark("/spec/drifting", l.Spec.Drifting)
	if err != nil || len(l.Spec.Drifting) == 0 {
		return err
	}
	if !l.standard() {
		return fault.Invalid("/spec/drifting", "spec.drifting needs the standard preset; leave it out, or set spec.preset to standard")
	}
	for i, is := range drifts {
		if l.Terms[i].Drifts = is; is {
			l.Drifting = append(l.Drifting, i)
		}
	}
	years := float64(l.Data.Times[l.T-1]-l.Data.Times[0]) / calendar.DaysPerYear
	line := rounded(yearlyChange * math.Sqrt(years))
	l.Changes = []ChangePrior{{line}}
	for k := range min(max(int(math.Ceil(wavesPerYear*years)), fewestWaves), mostWaves) {
		l.Changes = append(l.Changes, ChangePrior{waveShare * line / float64(k+1)})
	}
	return nil
}

func (m *Model) layOutWaves() error {
	for k := range m.Changes {
		wave := make([]float64, m.T)
		for t := range wave {
			if wave[t] = float64(t) / float64(m.T-1); k > 0 {
				wave[t] = math.Sin(float64(k) * math.Pi * wave[t])
			}
		}
		floats.AddConst(-stat.Mean(wave, nil), wave)
		m.waves = append(m.waves, wave)
	}
	return nil
}

// StrengthByPeriod sets dst to a drifting channel's strength in each period of the data.
func (m *Model) StrengthByPeriod(dst []float64, p *TermParams) { strengthOf(dst, m.waves, p.Change) }

func strengthOf(dst []float64, waves [][]float64, change []float64) {
	const farthest = 100 // keeps supplied draws finite
	floats.ScaleTo(dst, change[0], waves[0])
	for k := 1; k < len(waves); k++ {
		floats.AddScaled(dst, change[k], waves[k])
	}
	if floats.Norm(change, 1) > farthest {
		for t, value := range dst {
			dst[t] = min(max(value, -farthest), farthest)
		}
	}
	media.Exp(dst)
}

// drift is a drifting input's scratch space in an evaluator.
type drift struct {
	// waves are over the scenario's periods.
	waves    [][]float64
	byPeriod []float64
	// weight, column and dCell are the scenario's weight, h and the gradient by the column, each times the strength.
	strength, weight, column, dCell, spare media.Cells
	columns                                []media.Column
}

func (s *Scenario) newDrift() *drift {
	cells := s.Grid.NewCells
	d := &drift{byPeriod: make([]float64, s.Grid.T), strength: cells(), weight: cells(), column: cells(), dCell: cells(), spare: cells()}
	for _, wave := range s.Model.waves {
		own := make([]float64, s.Grid.T)
		for t := range own {
			own[t] = wave[min(max(s.First+t, 0), len(wave)-1)]
		}
		d.waves = append(d.waves, own)
	}
	return d
}

// weightOf is what a unit of an input's h is worth in each cell, for a coefficient of 1.
func (e *Evaluator) weightOf(input int, p *TermParams) media.Cells {
	d := e.drifts[input]
	if d == nil {
		return e.Weight
	}
	strengthOf(d.byPeriod, d.waves, p.Change)
	if e.Workspace.Spread(d.strength, d.byPeriod); e.Weight == nil {
		return d.strength
	}
	return e.product(d.weight, d.strength, e.Weight)
}

// product sets dst to a·b, cell by cell.
func (e *Evaluator) product(dst, a, b media.Cells) media.Cells {
	e.Workspace.Combine(dst, a, []media.Column{{Cells: b}})
	return dst
}

// addChangeGradient adds to dChange the gradient of Σ (coef·dCell + dSum·weight)·column.
func (e *Evaluator) addChangeGradient(dChange []float64, d *drift, column media.Cells, up media.Upstream) {
	d.columns = d.columns[:0]
	if up.DCell != nil {
		d.columns = append(d.columns, media.Column{Cells: up.DCell, ByGeo: up.Coef})
	}
	if up.DSum != nil {
		d.columns = append(d.columns, media.Column{Cells: e.Weight, ByGeo: up.DSum})
	}
	e.Workspace.Combine(d.spare, column, d.columns)
	e.Workspace.PeriodSums(d.byPeriod, nil, d.spare)
	for k, wave := range d.waves {
		dChange[k] += num.Dot(wave, d.byPeriod)
	}
}
