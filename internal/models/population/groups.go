package population

import (
	"math"
	"slices"

	"reachmix/internal/num"
)

// mostShift is the furthest, in standard deviations of a latent normal, that a target group lies from everyone.
const mostShift = 2.5

// indexed is the target group whose contacts per person are these multiples of everyone's. A group that sees more of a
// line has more of its heavy users, so its classes move along that line's latent normal.
func (p *Population) indexed(index []float64) *Population {
	group := &Population{weights: p.weights, lines: slices.Clone(p.lines)}
	for i, multiple := range index {
		if multiple == 1 {
			continue
		}
		l := &group.lines[i]
		rates := make([]float64, len(l.present))
		for kind := range rates {
			rates[kind] = l.mean(kind, 1)
		}
		wanted := multiple * num.Dot(l.present, rates)
		if p.positions[i] != nil {
			seats := *l.seats
			seats.node, seats.part, l.seats = slices.Clone(seats.node), slices.Clone(seats.part), &seats
			solve(func(shift float64) float64 {
				seats.place(p.positions[i], shift)
				l.present = seats.kindsAmong(p.weights, len(rates))
				return settled(num.Dot(l.present, rates)-wanted, 1e-12*wanted)
			}, -mostShift, mostShift, 1e-12)
		}
		// Where users differ too little for that, everyone's contacts are scaled.
		switch mean := num.Dot(l.present, rates); {
		case math.Abs(mean-wanted) <= 1e-9*wanted:
		case wanted == 0:
			l.scale = 0
		case l.whole:
			h := *l.habit.(*insertionHabit)
			h.chance = slices.Clone(h.chance)
			matchAudience(h.chance, l.present, min(wanted, mostAudience))
			l.habit = &h
		default:
			l.boost *= wanted / mean
		}
	}
	return group
}

// reweighted is the target group that has these weights for the classes.
func (p *Population) reweighted(weights []float64) *Population {
	group := &Population{weights: weights, lines: slices.Clone(p.lines)}
	for i := range group.lines {
		l := &group.lines[i]
		l.present = l.seats.kindsAmong(weights, len(l.present))
	}
	return group
}

// arranged is a target group's own population with the m lines of the plan, of which its line k is from[k].
func (p *Population) arranged(m int, from []int, scale []float64) *Population {
	none := (&Line{IsChannel: true}).seated(unseen(), seatingOfKinds(make([]int32, len(p.weights)), []float64{1}))
	group := &Population{weights: p.weights, lines: slices.Repeat([]line{none}, m)}
	for k, i := range from {
		group.lines[i] = p.lines[k]
		group.lines[i].scale = scale[k]
	}
	return group
}
