package posterior

import (
	"math"
	"slices"

	"reachmix/internal/baseline"
	"reachmix/internal/mmm"
	"reachmix/internal/num/dist"
	"reachmix/internal/num/nuts"
)

// none marks a parameter that has no coordinate.
const none = -1

// problem is a model laid out for sampling, and the changes of variables in force. All chains share it; only retune
// writes to it, while they wait.
//
// The coordinates are the terms' scalars, the scales and any single σ; then a row for each geo, of its deviations, its τ and any σ
// of its own; then any sampled coefficients of the time effect.
type problem struct {
	model *mmm.Model
	// counts holds each geo's number of training cells.
	counts []float64
	// cells counts the training cells of each σ, by period.
	cells [][]float64
	// timePrior is that of the coefficients that carry the time effect's level.
	timePrior *dist.Distribution

	terms []termLayout
	// shared counts the coordinates before the rows. tau is τ's place in a row, in which the baseline geo has none.
	shared int
	rows   []int
	tau    int
	sigmas []scalar
	// scales lists the free ones.
	scales []scale
	time   nuts.Block
	dim    int

	tauLink, timeLink link
	levels            levelShear
	wall              wall
}

// termLayout is a term's coordinates.
type termLayout struct {
	// scalars lists the free ones, and level is the place of a sampled level among them.
	scalars []scalar
	level   int
	// causal is the place of an allowance whose coordinate is the causal share of the fitted total: see split.
	causal int
	// confounding, unless nil, is the prior of an allowance of either sign, and total its place if its coordinate is the
	// fitted total.
	confounding *mmm.TwoPiece
	total       int
	// change is the first of the coordinates of a drifting channel's θ.
	change int
	// toShare turns the target into a share of the outcome.
	toShare float64
	pooled  bool
	// dev is the place of the deviations in each geo's row.
	dev      int
	centring centring
	// stretched says that the coefficients' spread grows in proportion to the target, so that the data say more about
	// the deviations when the target is large.
	stretched bool
	// tilt·(spread·dev) is added to a sampled level's coordinate, so that moving dev leaves alone the mean coefficient
	// that the data see. A solved level has that form already.
	tilt []float64
}

type scalar struct {
	role  mmm.Role
	at    int
	prior *dist.Distribution
	link  link
}

// scale is the coordinate of one of a model's scales.
type scale struct {
	scalar
	index int
}

// First units of the soft clamps, about the size of each kind of parameter on the scaled data.
const (
	shapeUnit  = 0.5
	effectUnit = 0.05
	// outcomeUnit is a target's, as the share of the outcome that it explains.
	outcomeUnit = 0.05
)

func newProblem(m *mmm.Model) *problem {
	p := &problem{model: m, counts: m.TrainingCounts(), timePrior: &m.Blocks[0].Prior, tau: none, wall: newWall(m)}
	for range m.Sigmas {
		p.cells = append(p.cells, make([]float64, m.T))
	}
	for cell := range m.Cells() {
		if m.Trains(cell) {
			p.cells[cell%m.Sigmas][cell/m.G]++
		}
	}
	width := 0
	for i := range m.Terms {
		p.terms = append(p.terms, p.layOutTerm(&m.Terms[i], &width))
	}
	for i := range m.Scales {
		if prior := &m.Scales[i].Prior; !prior.Fixed() {
			p.scales = append(p.scales, scale{scalar{at: take(&p.dim), prior: prior, link: firstScaleLink(prior)}, i})
		}
	}
	freeSigma := !m.SigmaPrior.Fixed()
	if freeSigma && m.Sigmas == 1 {
		p.addSigma()
	}
	p.shared = p.dim
	if !m.National() && !m.TauPrior.Fixed() {
		p.tau = width
	}
	for g := range m.G {
		p.rows = append(p.rows, p.dim)
		p.dim += width
		if p.hasTau(g) {
			p.dim++
		}
		if freeSigma && m.Sigmas > 1 {
			p.addSigma()
		}
	}
	p.time = nuts.Block{From: p.dim, To: p.dim}
	if p.newIntegral() == nil && !p.timePrior.Fixed() {
		p.sampleTime()
	}
	p.tauLink, p.timeLink = clampFor(&m.TauPrior, effectUnit), clampFor(p.timePrior, effectUnit)
	p.levels = newLevelShear(m, p.information(slices.Repeat([]float64{guessedSigma}, m.G)))
	return p
}

// addSigma gives the next σ a coordinate.
func (p *problem) addSigma() {
	prior := &p.model.SigmaPrior
	l := clampFor(prior, effectUnit)
	if math.IsInf(l.high, 1) {
		l.kind = exponential
	}
	p.sigmas = append(p.sigmas, scalar{at: take(&p.dim), prior: prior, link: l})
}

func (p *problem) newIntegral() baseline.Integral {
	return p.model.Time.NewIntegral(p.cells, p.model.Constraint)
}

// sampleTime gives each of the time effect's coefficients a coordinate.
func (p *problem) sampleTime() {
	p.dim += baseline.Size(p.model.Blocks)
	p.time.To = p.dim
}

func take(next *int) int {
	*next++
	return *next - 1
}

func (p *problem) hasTau(geo int) bool { return p.tau != none && geo != p.model.BaselineGeo }

// information is each geo's training cells over its σ².
func (p *problem) information(sigmas []float64) []float64 {
	information := make([]float64, len(p.counts))
	for g, count := range p.counts {
		information[g] = count / (sigmas[g] * sigmas[g])
	}
	return information
}

func (p *problem) layOutTerm(term *mmm.Term, rowWidth *int) termLayout {
	l := termLayout{level: none, causal: none, total: none, change: none, dev: none, pooled: term.Pooled, confounding: term.Confounding}
	for role := mmm.Alpha; role <= mmm.Allowance; role++ {
		if !term.Free(role) {
			continue
		}
		if role == mmm.Level {
			l.level = len(l.scalars)
		}
		l.scalars = append(l.scalars, scalar{role: role, at: take(&p.dim), prior: &term.Priors[role], link: firstLink(p.model, term, role)})
	}
	if l.toShare = term.TotalSpend / p.model.UsualOutcome; term.PriorType == mmm.Contribution {
		l.toShare = term.TargetScale / p.model.UsualOutcome
	}
	switch last := len(l.scalars) - 1; {
	case term.Confounding != nil:
		l.scalars[last].link = link{kind: softClamp, low: math.Inf(-1), high: math.Inf(1), unit: 1}
		if term.Solved() {
			l.total = last
		}
	case splits(term):
		l.causal, l.scalars[last].link = last, link{kind: probit, high: 1}
	}
	if term.Drifts {
		l.change = p.dim
		p.dim += len(p.model.Changes)
	}
	if !varies(term) {
		return l
	}
	geos := p.model.G
	l.dev, l.stretched = take(rowWidth), term.LogNormal && term.Free(mmm.Target)
	// A channel starts non-centred. A control's standardised column has about one unit of information a cell.
	precision, slack := leastPrecision, 1.0
	if !term.Group.Channel() {
		precision = float64(p.model.T)
	}
	if l.level != none && l.scalars[l.level].link.kind == softClamp {
		l.tilt = slices.Repeat([]float64{-1 / float64(geos)}, geos)
	} else if !term.Solved() {
		slack = 0
	}
	l.centring = newCentring(slices.Repeat([]float64{precision}, geos), make([]float64, geos), slack)
	return l
}

// varies reports whether a term's coefficients differ between geos.
func varies(term *mmm.Term) bool { return term.Priors[mmm.Spread] != dist.Deterministic(0) }

// firstLink is a scalar's link until the warm-up has fitted one.
func firstLink(m *mmm.Model, term *mmm.Term, role mmm.Role) link {
	prior := &term.Priors[role]
	unit := effectUnit
	switch {
	case role == mmm.Target:
		unit = outcomeUnit * math.Abs(m.UsualOutcome/term.TargetScale)
	case role < mmm.Target || term.LogNormal:
		unit = shapeUnit
	}
	l := clampFor(prior, unit)
	switch {
	case prior.Family == dist.FamilyLogNormal:
		l.kind = exponential
	case role == mmm.Alpha:
		l.kind = probit
	}
	return l
}

// firstScaleLink is that of one of a model's scales.
func firstScaleLink(prior *dist.Distribution) link {
	l := clampFor(prior, effectUnit)
	if !math.IsInf(l.high, 1) {
		l.kind = probit
	} else if prior.Family == dist.FamilyLogNormal {
		l.kind = exponential
	}
	return l
}

// priorPrecision is that of a normal as wide as the prior, and merely huge for a fixed value.
func priorPrecision(prior *dist.Distribution) float64 {
	width := min(max(priorWidth(prior), 1e-50), 1e50)
	return 1 / (width * width)
}

// blocks lists the coordinates whose correlations the metric learns: all of a small model's, and otherwise those that
// the geos share, in runs short enough for the warm-up's few draws.
func (p *problem) blocks() []nuts.Block {
	const small, longest = 64, 128
	if p.dim <= small {
		return []nuts.Block{{To: p.dim}}
	}
	var blocks []nuts.Block
	for from := 0; from < p.shared; from += longest {
		blocks = append(blocks, nuts.Block{From: from, To: min(from+longest, p.shared)})
	}
	return blocks
}
