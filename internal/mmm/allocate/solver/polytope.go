package solver

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
)

// Group is a limit on the sum of some cells: those that it lists, or those of its parts.
type Group struct {
	Limits
	// Name is for the caller to word a refusal by.
	Name  string
	Cells []int
	Parts []*Group
}

// Polytope is the spends that keep each cell, each group and the total within limits.
type Polytope struct {
	Cells []Limits
	// Scale is each cell's usual size, above 0.
	Scale []float64
	// Partitions are ways to group the cells, such as by channel and by geo. Each holds every cell once.
	Partitions [][]*Group
	Total      Limits
}

const (
	// rootSlack and sweepSlack are the relative gaps at which a group, and all partitions together, count as met.
	rootSlack, sweepSlack = 1e-13, 1e-10
	sweepWork             = 60
)

// projector finds the point of a polytope that is nearest to another, in the norm Σ gap²/weight.
//
// That point is clamp(wanted + weight·shift), where a cell's shift adds up the multipliers of its groups. Within one
// partition the groups nest, so a root for each gives its shifts exactly. Partitions that cross take turns, which is
// block coordinate ascent on the dual (Bertsekas, Nonlinear Programming).
type projector struct {
	*Polytope
	meter *budget.Meter
	// shifts is by partition and cell. base is the wanted point under the shifts of all partitions but one.
	shifts         [][]float64
	base, weight   []float64
	previous, into []float64
}

func newProjector(p *Polytope, meter *budget.Meter) *projector {
	n := len(p.Cells)
	j := &projector{Polytope: p, meter: meter, base: make([]float64, n), previous: make([]float64, n)}
	for range p.Partitions {
		j.shifts = append(j.shifts, make([]float64, n))
	}
	return j
}

// project sets dst. If so many sweeps do not settle it, it returns the group that is furthest from its limits. It
// starts from carried times the last shifts, since those of one climb differ by little but the length of the step.
func (j *projector) project(dst, wanted, weight []float64, carried float64, sweeps int) (unmet *Group) {
	j.into, j.weight = dst, weight
	for _, shifts := range j.shifts {
		floats.Scale(carried, shifts)
	}
	// Limits that cannot be met leave a gap that stops shrinking.
	const patience, shrinking = 300, 0.99
	narrowest, idle := math.Inf(1), 0
	for sweep := 1; ; sweep++ {
		// The first partition goes last, and so is met to the last digits.
		var discord float64
		for turn := len(j.Partitions) - 1; turn >= 0; turn-- {
			copy(j.previous, dst)
			if j.takeTurn(turn, wanted); turn < len(j.Partitions)-1 {
				discord += floats.Distance(dst, j.previous, 1)
			}
		}
		goOn := j.meter.Spent(sweepWork * float64(len(dst)*len(j.Partitions)))
		// A point that meets every limit is the nearest only once all partitions choose it.
		worst, gap := j.furthest(dst)
		if slack := sweepSlack * floats.Sum(dst); gap <= slack && discord <= 10*slack {
			return nil
		}
		if idle++; gap+discord < shrinking*narrowest {
			narrowest, idle = gap+discord, 0
		}
		if !goOn || sweep == sweeps || idle == patience || len(j.Partitions) == 1 {
			return worst
		}
	}
}

// takeTurn sets one partition's shifts, under those of the others.
func (j *projector) takeTurn(partition int, wanted []float64) {
	copy(j.base, wanted)
	clear(j.shifts[partition])
	for _, shifts := range j.shifts {
		for cell, shift := range shifts {
			j.base[cell] += j.weight[cell] * shift
		}
	}
	j.settle(&Group{Limits: j.Total, Parts: j.Partitions[partition]}, 0, j.shifts[partition])
}

// settle moves a group's shift from its parent's as far as its limits need, and then those of its parts.
func (j *projector) settle(g *Group, shift float64, shifts []float64) {
	if sum, _ := j.sum(g, shift); sum != g.Clamp(sum) {
		target := g.Clamp(sum)
		furthest, _ := j.sum(g, math.Copysign(math.Inf(1), target-sum))
		shift = j.root(g, shift, Limits{min(sum, furthest), max(sum, furthest)}.Clamp(target))
	}
	for _, cell := range g.Cells {
		shifts[cell], j.into[cell] = shift, j.Cells[cell].Clamp(j.base[cell]+j.weight[cell]*shift)
	}
	for _, part := range g.Parts {
		j.settle(part, shift, shifts)
	}
}

// sum is what a group's members spend at a shift, each within its own limits, and the slope of that.
func (j *projector) sum(g *Group, shift float64) (sum, slope float64) {
	add := func(within Limits, spend, rise float64) {
		switch {
		case spend <= within.Lower:
			sum += within.Lower
		case spend >= within.Upper:
			sum += within.Upper
		default:
			sum, slope = sum+spend, slope+rise
		}
	}
	for _, cell := range g.Cells {
		add(j.Cells[cell], j.base[cell]+j.weight[cell]*shift, j.weight[cell])
	}
	for _, part := range g.Parts {
		spend, rise := j.sum(part, shift)
		add(part.Limits, spend, rise)
	}
	return sum, slope
}

// root is the shift at which a group spends an amount within its reach. The sum rises in straight pieces, so Newton's
// method ends on the right one; a bracket guards it.
func (j *projector) root(g *Group, shift, amount float64) float64 {
	const mostSteps = 400
	below, above, stride := math.Inf(-1), math.Inf(1), 1e-3
	for range mostSteps {
		sum, slope := j.sum(g, shift)
		gap := amount - sum
		if math.Abs(gap) <= rootSlack*amount {
			break
		}
		if gap > 0 {
			below = shift
		} else {
			above = shift
		}
		next := shift + gap/slope
		switch {
		case below < next && next < above:
		case math.IsInf(above-below, 1):
			next, stride = shift+math.Copysign(stride, gap), 8*stride
		default:
			next = below + (above-below)/2
		}
		if next == below || next == above {
			break
		}
		shift = next
	}
	return shift
}

// furthest is the group that spends leave furthest outside its limits. One without a name is the total.
func (p *Polytope) furthest(spends []float64) (worst *Group, gap float64) {
	var visit func(g *Group) float64
	visit = func(g *Group) (sum float64) {
		for _, cell := range g.Cells {
			sum += spends[cell]
		}
		for _, part := range g.Parts {
			sum += visit(part)
		}
		if miss := math.Abs(sum - g.Clamp(sum)); worst == nil || !(miss <= gap) {
			worst, gap = g, miss
		}
		return sum
	}
	for _, groups := range p.Partitions {
		visit(&Group{Limits: p.Total, Parts: groups})
	}
	return worst, gap
}
