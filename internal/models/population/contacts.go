package population

import (
	"context"
	"math"

	"reachmix/internal/budget"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/num"
)

// negligible is the share of a plan's reach under which the ends of a class's distribution are dropped.
const negligible = 1e-18

// fewInsertions is the most for which the products in a Beta-Binomial probability stay in range.
const fewInsertions = 32

// contactsScratch holds a class's distribution for few insertions, so that the usual case allocates nothing.
type contactsScratch [fewInsertions + 1]float64

// contacts gives the chances that n ≥ 1 insertions make first, first + 1, … contacts with a person of class q.
func (h *habit) contacts(scratch *contactsScratch, q, n int) (first int, chances []float64) {
	chance, stickiness := h.chance[q], h.stickiness[q]
	switch {
	case n <= fewInsertions:
		chances = scratch[:n+1]
		fewContacts(chances, chance, stickiness)
	case stickiness < negligible:
		first, chances = betabinomial.Binomial(chance).Window(n, negligible)
	default:
		concentration := (1 - stickiness) / stickiness
		shape := betabinomial.Shape{
			Alpha: num.Float(concentration * chance), Beta: num.Float(concentration * (1 - chance)),
			Mean: chance, Kind: betabinomial.Interior,
		}
		// Very sticky classes pile up at both ends, and the window must get across the valley between them.
		first, chances = shape.Window(n, negligible*(1-stickiness)/float64(n))
	}
	if h.regular > 0 {
		// Evenly spaced viewing makes one of the two whole numbers around the mean.
		mean := float64(n) * chance
		for x := range chances {
			chances[x] *= 1 - h.regular
		}
		below := int(mean)
		for step, share := range [2]float64{float64(below+1) - mean, mean - float64(below)} {
			if x := below + step - first; x >= 0 && x < len(chances) {
				chances[x] += h.regular * share
			}
		}
	}
	return first, chances
}

// fewContacts writes the Beta-Binomial of len(dst) − 1 insertions, as products of the chances of each hit and miss.
func fewContacts(dst []float64, chance, stickiness float64) {
	n := len(dst) - 1
	hit, miss := chance*(1-stickiness), (1-chance)*(1-stickiness)
	ways := &binomials[n]
	hits, misses, total := 1.0, 1.0, 1.0
	for x := range n {
		dst[x] = hits * ways[x]
		hits *= hit + float64(x)*stickiness
		total *= 1 - stickiness + float64(x)*stickiness
	}
	misses /= total
	dst[n] = hits * misses
	for x := range n {
		misses *= miss + float64(x)*stickiness
		dst[n-1-x] *= misses
	}
}

// binomials is Pascal's triangle.
var binomials = func() (rows [fewInsertions + 1]contactsScratch) {
	for n := range rows {
		rows[n][0] = 1
		for x := 1; x <= n; x++ {
			rows[n][x] = rows[n-1][x-1] + rows[n-1][x]
		}
	}
	return rows
}()

// contactsWork prices one vehicle's contacts in every class.
func contactsWork(n float64) float64 { return classes * (15 + 4*n) }

// DistributionCost prices Distribution.
func DistributionCost(insertions []int) budget.Cost {
	var total, squares, work float64
	for _, count := range insertions {
		if count == 0 {
			continue
		}
		n := float64(count)
		// By Hoeffding's inequality, all that is not negligible lies within about this width.
		width := min(total, 9*math.Sqrt(squares)) + 1
		work += contactsWork(n) + classes*num.ConvolutionWork(width, n+1)
		total, squares = total+n, squares+n*n
	}
	return budget.Cost{Cells: total + 1, Work: work}
}

// Distribution is the share of people with 0, 1, 2… contacts from a schedule. The caller reserves DistributionCost.
func (p *Population) Distribution(ctx context.Context, b *budget.Budget, insertions []int) ([]float64, error) {
	var bought []int
	total, largest := 0, 0.0
	for i, n := range insertions {
		if n > 0 {
			bought, total, largest = append(bought, i), total+n, max(largest, p.habits[i].audience)
		}
	}
	cut := negligible * largest
	shares, current, next := make([]float64, total+1), make([]float64, total+1), make([]float64, total+1)
	var (
		scratch   contactsScratch
		convolver num.Convolver
		unchecked int
	)
	for q, weight := range p.weights {
		current[0] = weight
		first, sum := 0, current[:1]
		for _, i := range bought {
			least, own := p.habits[i].contacts(&scratch, q, insertions[i])
			wider := next[:len(sum)+len(own)-1]
			clear(wider)
			convolver.Add(wider, sum, own)
			if unchecked += len(wider) * (len(own) + 8); unchecked > 1<<22 {
				unchecked = 0
				if err := b.Check(ctx); err != nil {
					return nil, err
				}
			}
			skipped, kept := trimEnds(wider, cut)
			first, sum = first+least+skipped, kept
			current, next = next, current
		}
		for x, share := range sum {
			shares[first+x] += share
		}
	}
	return shares, nil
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
