package classical

import (
	"context"
	"math"

	"reachmix/internal/budget"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

var sainsbury = &plan.Method{
	Name: "sainsbury",
	About: plan.About{
		Title:   "Sainsbury",
		Needs:   "Any plan.",
		Assumes: "Everyone has the same chances, and all insertions are independent. Each vehicle keeps its own audience.",
		Source:  "Caffyn and Sagovsky (1963), Journal of Advertising Research 3(1)",
	},
	Cost: sainsburyCost,
	Run:  runSainsbury,
}

// negligibleEnd is the probability, relative to the mean contacts, under which the ends of a distribution are
// dropped. What is left spans about 43 standard deviations, so it grows as the root of the insertions.
const negligibleEnd = 1e-100

func windowWidth(insertions, variance float64) float64 {
	return min(insertions+1, 43*math.Sqrt(variance)+50)
}

func sainsburyCost(p *plan.Plan) budget.Cost {
	// The size of the product of the vehicles from lo up to hi, and the work to get there.
	var tree func(lo, hi int) (insertions, variance, work float64)
	tree = func(lo, hi int) (insertions, variance, work float64) {
		if hi-lo == 1 {
			insertions = float64(p.Insertions[lo])
			variance = insertions * p.R1[lo] * (1 - p.R1[lo])
			return insertions, variance, 100 + 5*windowWidth(insertions, variance)
		}
		n1, v1, w1 := tree(lo, (lo+hi)/2)
		n2, v2, w2 := tree((lo+hi)/2, hi)
		return n1 + n2, v1 + v2, w1 + w2 + num.ConvolutionWork(windowWidth(n1, v1), windowWidth(n2, v2))
	}
	insertions, variance, work := tree(0, p.Size())
	return budget.InTurn(budget.Cost{Work: work}, p.WindowCost(insertions, windowWidth(insertions, variance)))
}

// runSainsbury multiplies the vehicles' binomials in a balanced tree.
func runSainsbury(ctx context.Context, b *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	work := plan.Convolver{Meter: b.Meter(ctx)}
	floor := negligibleEnd * min(1, p.MeanContacts())
	var tree func(lo, hi int) (first int, window []float64)
	tree = func(lo, hi int) (first int, window []float64) {
		if hi-lo == 1 {
			return betabinomial.Binomial(p.R1[lo]).Window(p.Insertions[lo], negligibleEnd)
		}
		first1, window1 := tree(lo, (lo+hi)/2)
		first2, window2 := tree((lo+hi)/2, hi)
		first, window = first1+first2, make([]float64, len(window1)+len(window2)-1)
		work.Convolve(window, window1, window2)
		for len(window) > 1 && window[0] <= floor {
			first, window = first+1, window[1:]
		}
		return first, plan.WithoutTail(window, floor, 1)
	}
	first, window := tree(0, p.Size())
	probabilities := make([]float64, int(p.TotalInsertions())+1)
	copy(probabilities[first:], window)
	return p.Result(probabilities), work.Err()
}
