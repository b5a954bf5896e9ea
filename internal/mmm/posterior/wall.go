package posterior

import (
	"math"

	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

const (
	// wallReach is the relative distance from the wall, in the paid total, over which the bend sets in.
	wallReach = 0.1
	// leastRoom is the least share of the outcome that the other terms leave to the bent ones.
	leastRoom = 0.05
)

// wall softens the constraint. Once the terms explain nearly all of the outcome, the density falls off a cliff, across
// their total. So the targets of paid channels are all multiplied by a factor that slows that total near the edge:
//
//	a = ln(total/room)/reach,   factor = exp(−reach·strength·softplus(a))
type wall struct {
	// bent are the terms whose targets are scaled, and others those whose known contributions take room from them.
	bent, others []int
	// strength is the share of the total's speed that is lost past the edge. At 0 there is no bend.
	strength float64
}

func newWall(m *mmm.Model) wall {
	var w wall
	for i := range m.Treated {
		term := &m.Terms[i]
		if m.Constraint == nil || !term.Solved() || term.Contrast != nil {
			continue
		}
		if low, high := term.Priors[mmm.Target].Support(); term.Group.Paid() && low == 0 && math.IsInf(high, 1) {
			w.bent = append(w.bent, i)
		} else {
			w.others = append(w.others, i)
		}
	}
	return w
}

// bend is a wall at one draw.
type bend struct {
	total, room      float64 // as shares of the outcome
	factor, nearness float64 // nearness is the logistic function of a
}

func outcomeShare(m *mmm.Model, p *mmm.Params, terms []int) float64 {
	outcome := 0.0
	for _, i := range terms {
		outcome += m.Terms[i].TargetScale * p.Terms[i].Target
	}
	return outcome / m.UsualOutcome
}

// measure returns a.
func (b *bend) measure(w *wall, m *mmm.Model, p *mmm.Params) float64 {
	b.total, b.room = outcomeShare(m, p, w.bent), max(1-outcomeShare(m, p, w.others), leastRoom)
	return math.Log(b.total/b.room) / wallReach
}

func (w *wall) scale(p *mmm.Params, factor float64) {
	for _, i := range w.bent {
		p.Terms[i].Target *= factor
	}
}

// apply bends the targets, and adds the log Jacobian.
func (b *bend) apply(w *wall, m *mmm.Model, p *mmm.Params, logDensity *num.LogSum) {
	if w.strength == 0 {
		return
	}
	a := b.measure(w, m, p)
	logFactor := -wallReach * w.strength * num.Softplus(a)
	b.factor, b.nearness = math.Exp(logFactor), num.Logistic(a)
	w.scale(p, b.factor)
	logDensity.Add(float64(len(w.bent)) * logFactor)
	logDensity.Times(1 - w.strength*b.nearness)
}

// back turns the gradient by the bent targets into that by the straight ones.
func (b *bend) back(w *wall, m *mmm.Model, p, grad *mmm.Params) {
	if w.strength == 0 {
		return
	}
	dLogFactor := float64(len(w.bent))
	for _, i := range w.bent {
		dLogFactor += grad.Terms[i].Target * p.Terms[i].Target
	}
	slowing := w.strength * b.nearness
	dLogRatio := -slowing * (dLogFactor + (1-b.nearness)/(1-slowing)/wallReach) / m.UsualOutcome
	for _, i := range w.bent {
		grad.Terms[i].Target = grad.Terms[i].Target*b.factor + dLogRatio*m.Terms[i].TargetScale/b.total
	}
	if b.room > leastRoom {
		for _, i := range w.others {
			grad.Terms[i].Target += dLogRatio * m.Terms[i].TargetScale / b.room
		}
	}
}

// invert straightens the targets.
func (b *bend) invert(w *wall, m *mmm.Model, p *mmm.Params) {
	if w.strength == 0 {
		return
	}
	bentA := b.measure(w, m, p)
	miss := func(a float64) float64 { return a - w.strength*num.Softplus(a) - bentA }
	if a, found := num.Root(miss, bentA, (max(bentA, 0)+1)/(1-w.strength), 1e-12); found {
		w.scale(p, math.Exp(wallReach*(a-bentA)))
	}
}
