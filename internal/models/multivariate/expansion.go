package multivariate

import (
	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// expansion sums Danaher's canonical expansion, Πfᵢ(xᵢ)·(1 + Σ ρᵢⱼzᵢzⱼ), by total contacts and without its grid.
// Each zᵢ is linear in the contacts, and ends gives it at none and at all of them. With gᵢ = fᵢzᵢ, adding vehicle k is
//
//	total   ← total * fₖ + linkedₖ * gₖ
//	linkedⱼ ← linkedⱼ * fₖ + ρₖⱼ·(independent * gₖ), for each later vehicle j
//	independent ← independent * fₖ
func (j *joint) expansion(ends func(vehicle int) (none, all float64)) []float64 {
	m, levels := j.Size(), int(j.TotalInsertions())+1
	space := make([]float64, (m+4)*levels)
	take := func() (zero []float64) {
		zero, space = space[:1:levels], space[levels:]
		return zero
	}
	total, independent, tilted, spare := take(), take(), take(), take()
	total[0], independent[0] = 1, 1
	linked := make([][]float64, m)
	for k := range linked {
		linked[k] = take()
	}
	var g []float64
	for k := 0; k < m && j.Err() == nil; k++ {
		f := j.marginals[k].probabilities
		none, all := ends(k)
		g = append(g[:0], f...)
		for x := range g {
			g[x] *= between(none, all, float64(x)/float64(len(f)-1))
		}
		total, spare = j.Product(spare, total, f), total
		j.Convolve(total, linked[k], g)
		if k == m-1 {
			break
		}
		tilted = j.Product(tilted, independent, g)
		for later := k + 1; later < m; later++ {
			next := floats.ScaleTo(spare[:len(tilted)], j.correlation(k, later), tilted)
			j.Convolve(next, linked[later], f)
			linked[later], spare = next, linked[later]
		}
		independent, spare = j.Product(spare, independent, f), independent
	}
	return total
}

// between is exact at both ends, however unequal they are.
func between(start, end, fraction float64) float64 { return (1-fraction)*start + fraction*end }

// expansionCost prices expansion, and that many other chains of convolutions over all vehicles.
func expansionCost(p *plan.Plan, otherChains float64) budget.Cost {
	levels, work := 1.0, 0.0
	for k, n := range p.Insertions {
		later := float64(p.Size() - 1 - k)
		work += (2 + 2*min(1, later) + later + otherChains) * num.ConvolutionWork(levels, float64(n)+1)
		levels += float64(n)
	}
	const leastLists = 5 // that are held beside those of the vehicles
	return budget.Cost{Cells: float64(max(p.Size(), leastLists)) * levels, Work: work}
}
