package multivariate

import (
	"cmp"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// The factor 1 + Σ ρᵢⱼzᵢzⱼ of a cell is linear in each vehicle's contacts, so over any box of cells it is least at a
// corner. The search for negative cells keeps the factor at every corner, and fixes one vehicle at a time.

// Entering a branch costs workPerBranch, and workPerCorner for each entry of its table.
const workPerBranch, workPerCorner = 5, 0.25

// mayHaveNegativeCells bounds the factor from below by the worst corner of each pair.
func mayHaveNegativeCells(correlations []float64, vehicles []marginal) bool {
	least := 1.0
	for i, a := range vehicles {
		for k, b := range vehicles[:i] {
			rho := correlations[i*len(vehicles)+k]
			least += min(rho*a.none*b.none, rho*a.none*b.all, rho*a.all*b.none, rho*a.all*b.all)
		}
	}
	return least < 0
}

// searchOrder lists the vehicles by bit of the corner table. The highest bit is fixed first, and has the fewest insertions.
func searchOrder(p *plan.Plan) []int {
	order := positions(p.Size())
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.Insertions[b], p.Insertions[a]) })
	return order
}

// negativeCellsCost reserves only the corner table. The search is counted as it runs, since pruning usually leaves
// a tiny part of its bound.
func negativeCellsCost(p *plan.Plan) budget.Cost {
	ends := make([]marginal, p.Size())
	for i, n := range p.Insertions {
		shape, err := p.Shape(i)
		if err != nil || n == 0 || p.R1[i] == 0 {
			return budget.Cost{} // the model will refuse the plan
		}
		ends[i].none, ends[i].all = standardisedEnds(shape, n)
	}
	var cost budget.Cost
	if mayHaveNegativeCells(correlationMatrix(p), ends) {
		cost.Cells = math.Exp2(float64(p.Size()))
		cost.Work = 6 * cost.Cells
	}
	cost.WorstWork = cost.Work
	branches := 1.0
	for bit, vehicle := range slices.Backward(searchOrder(p)) {
		branches *= float64(p.Insertions[vehicle]) + 1
		cost.WorstWork += branches * (workPerCorner*math.Exp2(float64(bit)) + workPerBranch)
	}
	return cost
}

type cellSearch struct {
	*budget.Meter
	marginals [][]float64 // by bit
	tables    []float64   // the table of 2^bit corners starts at 2^bit
	sizes     []float64   // of the negative cells, by total contacts
	block     *cellBlock  // nil if the last vehicles are too long for one
}

// negativeCells returns the summed size of the expansion's negative cells at each total of contacts.
func (j *joint) negativeCells() []float64 {
	sizes := make([]float64, int(j.TotalInsertions())+1)
	if !mayHaveNegativeCells(j.correlations, j.marginals) {
		return sizes
	}
	order := searchOrder(j.Plan)
	search := cellSearch{Meter: &j.Meter, tables: make([]float64, 1<<len(order)), sizes: sizes}
	for _, vehicle := range order {
		search.marginals = append(search.marginals, j.marginals[vehicle].probabilities)
	}
	search.block = newCellBlock(search.marginals)
	search.fix(len(order)-1, j.cornerFactors(order, search.tables), 1, 0)
	if search.block != nil {
		search.block.addSizes(sizes)
	}
	return sizes
}

// cornerFactors doubles the table for each vehicle. pull is scratch space for Σ ρ·z over the vehicles before it.
func (j *joint) cornerFactors(order []int, pull []float64) []float64 {
	factors := make([]float64, 1<<len(order))
	factors[0] = 1
	for bit, vehicle := range order {
		pull[0] = 0
		for earlierBit, earlier := range order[:bit] {
			rho, ends := j.correlation(vehicle, earlier), j.marginals[earlier]
			for corner, sum := range pull[:1<<earlierBit] {
				pull[corner], pull[corner|1<<earlierBit] = sum+rho*ends.none, sum+rho*ends.all
			}
		}
		ends := j.marginals[vehicle]
		for corner, factor := range factors[:1<<bit] {
			factors[corner], factors[corner|1<<bit] = factor+ends.none*pull[corner], factor+ends.all*pull[corner]
		}
	}
	return factors
}

// fix tries the contacts of the vehicle on that bit. The least corner is concave in them, so the branches with a
// negative cell are at the two ends: it walks inwards from each until a branch has none.
func (s *cellSearch) fix(bit int, factors []float64, weight float64, contacts int) {
	if bit == 0 {
		s.addCells(factors[0], factors[1], weight, contacts)
		return
	}
	if b := s.block; b != nil && bit == b.bits-1 && b.suits(factors) {
		s.Spent(b.add(factors, weight, contacts))
		return
	}
	probabilities, table := s.marginals[bit], s.tables[1<<bit:2<<bit]
	none, all := factors[:len(table)], factors[len(table):][:len(table)]
	n := len(probabilities) - 1
	for x, stop, step := 0, n+1, 1; x != stop && s.Spent(workPerCorner*float64(len(table))+workPerBranch); x += step {
		branch := weight * probabilities[x]
		if branch == 0 {
			continue
		}
		switch anyNegative := num.Interpolate(table, none, all, float64(x)/float64(n)); {
		case anyNegative:
			s.fix(bit-1, table, branch, contacts+x)
		case step < 0:
			return
		default:
			x, stop, step = n+1, x, -1
		}
	}
}

// addCells adds up the negative cells along the last vehicle, which are a run from the lower of its two ends.
func (s *cellSearch) addCells(none, all, weight float64, contacts int) {
	probabilities := s.marginals[0]
	sizes, n := s.sizes[contacts:][:len(probabilities)], len(probabilities)-1
	x, step, factor, slope := 0, 1, none, (all-none)/float64(n)
	if all < none {
		x, step, factor, slope = n, -1, all, -slope
	}
	cells := 0.0
	for lowest := factor; uint(x) < uint(len(sizes)) && factor < 0; x += step {
		sizes[x] -= weight * probabilities[x] * factor
		cells++
		factor = lowest + cells*slope
	}
	s.Spent(cells)
}
