package baseline

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/calendar"
	"reachmix/internal/num"
)

// The places of a structure's scales. The shock's is there with geos, and the learnt scales of columns follow.
const (
	driftScale = iota
	driftPersistence
	shockScale
)

// structure is a time effect made of what the calendar explains and what it does not (Harvey, 1989):
//
//	μ_t = Σ_j β_j·column_j(t) + drift_t + shock_t
//
// Each β is normal about 0, the drift is an autoregression, and the shock is white noise that geos share. b holds
// them in that order. A national model has no shock, which its σ already is.
type structure struct {
	blocks  []Block
	columns []column
	periods []span
	grain   calendar.Grain
	// rows holds the columns' values: one column after the other.
	rows       []float64
	shocks     bool
	scaleCount int
}

// span is the days of a period: from its first, up to that of the next.
type span struct{ from, to calendar.Date }

// column is one regressor.
type column struct {
	at func(span) float64
	// sd is that of its coefficient's prior, times the scale at that place unless it is none.
	sd    float64
	scale int
}

const none = -1

func (c *column) priorSD(scales []float64) float64 {
	if c.scale == none {
		return c.sd
	}
	return c.sd * max(scales[c.scale], leastScale)
}

func tabulate(columns []column, periods []span) []float64 {
	rows := make([]float64, 0, len(columns)*len(periods))
	for _, c := range columns {
		for _, period := range periods {
			rows = append(rows, c.at(period))
		}
	}
	return rows
}

func (s *structure) Blocks() []Block { return s.blocks }

func (*structure) Knots() []int { return nil }

// split returns the parts of b.
func (s *structure) split(b []float64) (beta, drift, shock []float64) {
	p, times := len(s.columns), len(s.periods)
	return b[:p], b[p:][:times], b[p+times:]
}

func (s *structure) Apply(mu, b []float64) {
	beta, drift, shock := s.split(b)
	num.CombineRows(mu, beta, s.rows)
	if floats.Add(mu, drift); s.shocks {
		floats.Add(mu, shock)
	}
}

func (s *structure) Collect(dB, dMu []float64) {
	dBeta, dDrift, dShock := s.split(dB)
	for j := range dBeta {
		dBeta[j] = num.Dot(dMu, s.rows[j*len(dMu):])
	}
	copy(dDrift, dMu)
	copy(dShock, dMu)
}

func driftOf(scales []float64) autoregression {
	return newAutoregression(scales[driftScale], scales[driftPersistence])
}

func (s *structure) shockSD(scales []float64) float64 {
	if !s.shocks {
		return 0
	}
	return max(scales[shockScale], leastScale)
}

// priorVariance is that of direction·b. Unless it is nil, dScales is set to its gradient.
func (s *structure) priorVariance(direction, scales, dScales []float64) (variance float64) {
	clear(dScales)
	ofBeta, ofDrift, ofShock := s.split(direction)
	add := func(part float64, scale int) {
		if variance += part; dScales != nil && scale != none {
			dScales[scale] += 2 * part / max(scales[scale], leastScale)
		}
	}
	for j, weight := range ofBeta {
		sd := s.columns[j].priorSD(scales)
		add(weight*weight*sd*sd, s.columns[j].scale)
	}
	if sd := s.shockSD(scales); s.shocks {
		add(sd*sd*num.Dot(ofShock, ofShock), shockScale)
	}
	// carried is Σ ρ^lag·weight over the periods so far, and slope its derivative by ρ.
	drift := driftOf(scales)
	var sum, dRho, carried, slope float64
	for _, weight := range ofDrift {
		slope, carried = carried+drift.rho*slope, weight+drift.rho*carried
		sum, dRho = sum+weight*(2*carried-weight), dRho+weight*slope
	}
	if add(drift.sd*drift.sd*sum, driftScale); dScales != nil {
		dScales[driftPersistence] += 2 * drift.sd * drift.sd * dRho
	}
	return variance
}

func (s *structure) DrawPrior(b, scales []float64, wall Wall, random *rand.Rand) {
	beta, u, shock := s.split(b)
	drift := driftOf(scales)
	for j := range beta {
		beta[j] = s.columns[j].priorSD(scales) * random.NormFloat64()
	}
	drift.draw(u, math.NaN(), random)
	for t := range shock {
		shock[t] = s.shockSD(scales) * random.NormFloat64()
	}
	if wall.Constraint == nil {
		return
	}
	toward := slices.Clone(wall.Direction)
	beta, u, shock = s.split(toward)
	for j := range beta {
		beta[j] *= math.Pow(s.columns[j].priorSD(scales), 2)
	}
	floats.Scale(math.Pow(s.shockSD(scales), 2), shock)
	unseen := newChain(len(u))
	unseen.factor(drift, make([]float64, len(u)))
	unseen.smooth(u, u, nil, 1, 1)
	wall.redraw(b, toward, 0, math.Sqrt(floats.Dot(wall.Direction, toward)), random)
}

func (s *structure) LogPrior(b, scales []float64, wall Wall) (total float64) {
	if wall.Constraint != nil {
		if wall.Outcome(b) < 0 {
			return math.Inf(-1)
		}
		total = -num.NormalLogCDF(-wall.Low / math.Sqrt(s.priorVariance(wall.Direction, scales, nil)))
	}
	add := func(value, sd float64) { total += num.NormalLogPDF(value/sd) - math.Log(sd) }
	beta, u, shock := s.split(b)
	for j, value := range beta {
		add(value, s.columns[j].priorSD(scales))
	}
	drift := driftOf(scales)
	add(u[0], drift.sd)
	for t, value := range u[1:] {
		add(value-drift.rho*u[t], math.Sqrt(drift.step))
	}
	for _, value := range shock {
		add(value, s.shockSD(scales))
	}
	return total
}

func (s *structure) Continue(future []calendar.Date) Continuation {
	rows := tabulate(s.columns, s.spansOf(future))
	return func(mu, b, scales []float64, random *rand.Rand) {
		beta, u, _ := s.split(b)
		driftOf(scales).draw(mu, u[len(u)-1], random)
		for j, value := range beta {
			floats.AddScaled(mu, value, rows[j*len(mu):][:len(mu)])
		}
		for t := 0; s.shocks && t < len(mu); t++ {
			mu[t] += s.shockSD(scales) * random.NormFloat64()
		}
	}
}

// spansOf takes the dates of some periods, and that of the next.
func (s *structure) spansOf(dates []calendar.Date) []span {
	spans := make([]span, len(dates)-1)
	for t := range spans {
		spans[t] = span{s.grain.Span(dates[t]).Start, s.grain.Span(dates[t+1]).Start}
	}
	return spans
}
