package population

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// negligible is the share of a plan's reach under which the ends of a class's distribution are dropped.
const negligible = 1e-18

// rowsOf is the most contacts that anyone can have from a schedule, as far as the last row.
func rowsOf(p *plan.Plan, amounts []float64) (own []float64, last float64) {
	limit := p.LastRow()
	for i, amount := range amounts {
		if line := &p.Lines[i]; line.IsChannel && amount > 0 {
			amount = cmp.Or(float64(line.Cap), math.Inf(1))
		}
		own, last = append(own, min(amount, limit)), min(last+amount, limit)
	}
	return own, last
}

// distributionCost reserves the tables of Distribution. Its convolutions are counted as they are made, since most
// classes need only a small part of the rows.
func distributionCost(p *plan.Plan, amounts []float64) budget.Cost {
	const cellsPerRow, workPerRow = 64, 800
	own, last := rowsOf(p, amounts)
	var cost budget.Cost
	var rows, widest float64
	for _, n := range own {
		if n > 0 {
			width := n + 32
			cost.Cells += cellsPerRow * width
			cost.Work += workPerRow * width
			cost.WorstWork += workPerRow*width + classesOf(p)*convolutionWork(min(rows, last)+1, n+1)
			rows, widest = rows+n, max(widest, width)
		}
	}
	cost.Cells += 3 * cellsPerRow * widest
	return budget.InTurn(cost, p.ResultCost(last))
}

func convolutionWork(a, b float64) float64 { return 20 + num.ConvolutionWork(a, b) }

// arena is the space for the tables of one distribution. Allocating it anew would take as long as filling it.
type arena struct{ byKind, byCell, rows []float64 }

var arenas = sync.Pool{New: func() any { return new(arena) }}

// take gives n values, which need not be 0.
func (a *arena) take(n int) []float64 {
	if len(a.rows)+n > cap(a.rows) {
		a.rows = make([]float64, 0, max(n, min(2*cap(a.rows)+n, mostPooled)))
	}
	a.rows = a.rows[:len(a.rows)+n]
	return a.rows[len(a.rows)-n:]
}

// mostPooled is the most values of a table that are kept for the next request.
const mostPooled = 1 << 16

func (a *arena) release() {
	if a.rows = a.rows[:0]; max(cap(a.rows), cap(a.byKind), cap(a.byCell)) <= mostPooled {
		arenas.Put(a)
	}
}

// zeros reuses space.
func zeros(space *[]float64, n int) []float64 {
	*space = slices.Grow((*space)[:0], n)[:n]
	clear(*space)
	return *space
}

// nodeRows holds the first levels of a line's contacts at each node of its seating.
type nodeRows struct {
	*seating
	rows       []float64
	width      int
	start, end []int // by node: the levels that are not negligible
}

func (l *line) nodeRows(volume float64, levels int, cut float64, space *arena) nodeRows {
	levels = int(min(float64(levels), l.mostCapped(volume)+1))
	t := nodeRows{seating: l.seats, width: num.RowLength(levels)}
	byKind := zeros(&space.byKind, len(l.present)*t.width)
	for kind := range l.present {
		l.capped(byKind[kind*t.width:][:levels], kind, volume)
	}
	t.rows = l.seats.spreadRows(byKind, t.width, space)
	t.start, t.end = make([]int, 0, l.seats.end-l.seats.first), make([]int, 0, l.seats.end-l.seats.first)
	for row := range slices.Chunk(t.rows, t.width) {
		skipped, kept := trimEnds(row[:levels], cut)
		t.start, t.end = append(t.start, skipped), append(t.end, skipped+len(kept))
	}
	return t
}

// contacts gives the chances of first, first + 1, … contacts with a person of class q.
func (t *nodeRows) contacts(space []float64, q int) (first int, chances []float64) {
	h := int(t.node[q]) - t.first
	if t.part[q] == 0 {
		return t.start[h], t.rows[h*t.width:][t.start[h]:t.end[h]]
	}
	first, end := min(t.start[h], t.start[h+1])&^3, max(t.end[h], t.end[h+1])
	num.Interpolate(space[first:(end+3)&^3], t.rows[h*t.width+first:], t.rows[(h+1)*t.width+first:], t.part[q])
	return first, space[first:end]
}

// Distribution is the share of people with 0, 1, 2… contacts from a schedule. If anyone can have more than last, which
// is at least 1, that row holds them too. The caller reserves distributionCost.
func (p *Population) Distribution(ctx context.Context, b *budget.Budget, amounts []float64, last float64) ([]float64, error) {
	volumes, most := make([]float64, len(amounts)), 0.0
	for i, amount := range amounts {
		volumes[i] = p.lines[i].volume(amount)
		most += p.lines[i].mostCapped(volumes[i])
	}
	shares, reach := make([]float64, int(min(most, last))+1), p.Reach(amounts)
	exact := shares
	if most > last {
		exact = shares[:len(shares)-1]
	}
	var (
		meter, cut = b.Meter(ctx), negligible * reach
		bought     []nodeRows
		tables     = arenas.Get().(*arena)
		convolver  num.Convolver
	)
	defer tables.release()
	for i, volume := range volumes {
		if volume > 0 && meter.Err() == nil {
			bought = append(bought, p.lines[i].nodeRows(volume, len(exact), cut, tables))
			meter.Did(float64(10 * len(bought[len(bought)-1].rows)))
		}
	}
	// The short lists go first, while the sum is short too.
	slices.SortStableFunc(bought, func(a, b nodeRows) int { return slices.Max(a.end) - slices.Max(b.end) })
	current, next, space := make([]float64, len(exact)), make([]float64, len(exact)), make([]float64, num.RowLength(len(exact)))
	for q, weight := range p.weights {
		current[0] = weight
		first, sum := 0, current[:1]
		for i := 0; i < len(bought) && sum != nil; i++ {
			least, own := bought[i].contacts(space, q)
			if first += least; first >= len(exact) || !meter.Spent(convolutionWork(float64(len(sum)), float64(len(own)))) {
				first, sum = 0, nil
				break
			}
			wider := next[:min(len(sum)+len(own)-1, len(exact)-first)]
			clear(wider)
			convolver.Add(wider, sum, own)
			skipped, kept := trimEnds(wider, cut)
			first, sum = first+skipped, kept
			current, next = next, current
		}
		floats.Add(exact[first:][:len(sum)], sum)
	}
	if most > last {
		shares[len(exact)] = rest(reach, exact[1:])
	}
	return shares, meter.Settle()
}

// trimEnds drops the values at either end that are not above the cut, and says how many went from the front.
func trimEnds(values []float64, cut float64) (skipped int, kept []float64) {
	end := len(values)
	for end > 1 && values[end-1] <= cut {
		end--
	}
	for skipped < end-1 && values[skipped] <= cut {
		skipped++
	}
	return skipped, values[skipped:end]
}
