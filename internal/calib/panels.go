package calib

import (
	"math"
	"slices"

	"reachmix/internal/num"
)

const (
	// depth is how far under the highest peak, in logs, a stretch of the axis must lie to be left out.
	depth = 32
	// panelTolerance is a panel's allowed error, against the mass of the highest peak.
	panelTolerance = 1e-9
	// maxDoublings and maxPanels are reached only by parameters at the edge of float64.
	maxDoublings = 100
	maxPanels    = 1000
)

// panel is a range of v and the kernel's integral over it.
type panel struct{ from, to, mass float64 }

// trimmedEdges cuts the range between the posterior's two quantiles into smooth panels. It returns nil on failure.
func (a *curvedAxis) trimmedEdges() []float64 {
	edges := a.roughEdges()
	var panels []panel
	for i := 1; i < len(edges); i++ {
		panels = a.refine(panels, a.panel(edges[i-1], edges[i]))
	}
	var total float64
	for _, p := range panels {
		total += p.mass
	}
	if !(total > 0) || !num.Finite(total) || len(panels) >= maxPanels {
		return nil
	}
	low, high := a.whereMassReaches(panels, trim*total), a.whereMassReaches(panels, (1-trim)*total)

	edges = append(edges[:0], low, high)
	for _, p := range panels {
		if p.to > low && p.to < high {
			edges = append(edges, p.to)
		}
	}
	// The moments weigh the top of the range exponentially.
	return withLadder(edges, high)
}

// roughEdges steps away from each peak, ever faster, until the density is gone or the other peak takes over.
func (a *curvedAxis) roughEdges() []float64 {
	var edges []float64
	for i, y := range a.peaks {
		peak, other := y-a.peaks[0], a.peaks[len(a.peaks)-1-i]-a.peaks[0]
		edges = append(edges, peak)
		for _, direction := range []float64{-1, 1} {
			step := 2 * direction * max(a.widthAt(y), normalWidth)
			for doublings := 0; ; doublings, step = doublings+1, 2*step {
				if doublings == maxDoublings {
					return nil
				}
				if share := (other - peak) / step; share > 0 && share < 1 {
					break
				}
				edges = append(edges, peak+step)
				if !(a.logKernel(peak+step)+math.Log(math.Abs(step)/a.width) > -depth) {
					break
				}
			}
		}
	}
	return withLadder(edges, a.landmark())
}

// withLadder adds edges at doubling distances around centre, inside the range of the others, and sorts them all.
func withLadder(edges []float64, centre float64) []float64 {
	lowest, highest := slices.Min(edges), slices.Max(edges)
	for _, distance := range []float64{-32, -16, -8, -4, -2, 0, 2, 4, 8, 16, 32} {
		if v := centre + distance; v > lowest && v < highest {
			edges = append(edges, v)
		}
	}
	slices.Sort(edges)
	return edges
}

func (a *curvedAxis) panel(from, to float64) panel {
	return panel{from, to, num.IntegrateExp(a.logKernel, from, to)}
}

// refine appends whole, halved until halving changes nothing.
func (a *curvedAxis) refine(panels []panel, whole panel) []panel {
	middle := (whole.from + whole.to) / 2
	left, right := a.panel(whole.from, middle), a.panel(middle, whole.to)
	change := math.Abs(left.mass + right.mass - whole.mass)
	if change > panelTolerance*max(a.width, whole.mass) && len(panels) < maxPanels && whole.from < middle && middle < whole.to {
		return a.refine(a.refine(panels, left), right)
	}
	return append(panels, whole)
}

// whereMassReaches returns the v that has that much mass below it.
func (a *curvedAxis) whereMassReaches(panels []panel, mass float64) float64 {
	for len(panels) > 1 && mass > panels[0].mass {
		mass -= panels[0].mass
		panels = panels[1:]
	}
	p := panels[0]
	v, _ := num.Root(func(v float64) float64 { return a.panel(p.from, v).mass - mass }, p.from, p.to, panelTolerance*a.width)
	return v
}
