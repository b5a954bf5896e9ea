package population

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// polish bends the rates toward points that no curve of the usual form passes through. Each step is the least change in
// the log rates, weighted by contacts, that would close the gaps (Gauss and Newton's, with a ridge). It keeps the best.
func (h *rateHabit) polish(all []plan.Point) {
	const mostPoints, mostSteps, nearEnough, ridge, longestStep = 12, 12, 5e-4, 1e-5, 0.7
	var points []plan.Point
	for k := range min(len(all), mostPoints) {
		points = append(points, all[k*(len(all)-1)/(min(len(all), mostPoints)-1)])
	}
	n, best, least := len(points), slices.Clone(h.rate), math.Inf(1)
	// A slope is that of a point's log reach in a kind's log rate, per contact that the kind has.
	slopes, gram, gaps := mat.NewDense(n, gridPoints, nil), mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	contacts, weighted := make([]float64, gridPoints), make([]float64, gridPoints)
	for range mostSteps {
		floats.MulTo(contacts, h.weights, h.rate)
		for k, point := range points {
			reach, slope := reachOf(h, point.Amount), slopes.RawRowView(k)
			gaps.SetVec(k, math.Log(point.Reach/reach))
			for g, rate := range h.rate {
				slope[g] = point.Amount * expOfMinus(point.Amount*rate) / reach
			}
			floats.AddConst(-num.Dot(contacts, slope), slope) // the rates keep their mean
			floats.MulTo(weighted, contacts, slope)
			for l := range k + 1 {
				gram.SetSym(k, l, num.Dot(weighted, slopes.RawRowView(l)))
			}
			gram.SetSym(k, k, gram.At(k, k)+ridge)
		}
		if gap := mat.Norm(gaps, math.Inf(1)); gap < least {
			least = gap
			copy(best, h.rate)
		}
		var factors mat.Cholesky
		var pull, step mat.VecDense
		if least < nearEnough || !factors.Factorize(gram) || factors.SolveVecTo(&pull, gaps) != nil {
			break
		}
		step.MulVec(slopes.T(), &pull)
		scale := min(1, longestStep/mat.Norm(&step, math.Inf(1)))
		for g := range h.rate {
			h.rate[g] *= math.Exp(scale * step.AtVec(g))
		}
		floats.Scale(1/num.Dot(h.weights, h.rate), h.rate)
	}
	copy(h.rate, best)
}
