package media

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/dataset"
)

// A plain geometric adstock under a Hill slope of 1, has a faster way for a vector or more of geos.
// Each lane follows one geo through time, and keeps in registers the adstock before its division by S = Σαˡ,
//
//	U_t = α·U_t−1 + x_t − α^L·x_t−L        h_t = U_t/(U_t + S·ec)
//
// with its derivative V by α and all sums by geo. That is two loads a cell for any window.
const (
	// dark stands for x where a whole window is 0. It drives U below 0, where it is cut, so that the rounding error
	// of the subtraction goes and h is exactly 0.
	dark = -1e300
	// largestRecursive bounds that error elsewhere. Media are scaled to a median of 1, so few series pass it.
	largestRecursive = 1e4
)

// recursion is the arguments of the recursive kernels, beside those of their pass.
type recursion struct {
	// lags is the number of periods before the first cell that the recursion starts at, and at least 1.
	lags int
	// early starts there, entering at the first cell, and leaving a window before it.
	early, entering, leaving []float64
	// unmarked starts with leaving, and has 0 in the dark cells. It spares the Go kernels some branches.
	unmarked []float64
	// weightShift moves the weight after each period, in the vector kernels: by −G cells for a steady one, or else by 0.
	weightShift int
	// lanes is their scratch space, by geo.
	lanes []lane
	// alpha is α, lastPower α^L, and lastSlope its derivative.
	alpha, lastPower, lastSlope float64
}

// Rows of the sums by geo that the backward recursion fills. With e the gradient by cell and w the weight, they are
// Σe·h, then Σe and Σw times h·(1 − h), then times (1 − h)²·V.
const (
	cellLogitRow = iota + 1
	sumLogitRow
	cellRateRow
	sumRateRow
	recursionRows
)

// markDark returns x behind a window of earlier periods, with its dark cells marked and as it is. Both are nil if it
// cannot recur.
func (s *Series) markDark() (marked, unmarked []float64) {
	geos, spec := s.grid.G, s.spec
	if geos < line || spec.Decay == dataset.Binomial || spec.Delays || !spec.FixedSlope || spec.Linear || s.logs != nil ||
		slices.Max(s.x) > largestRecursive {
		return nil, nil
	}
	marked = aligned((s.window + s.grid.T) * geos)
	kept := min(len(s.x), len(marked)-geos)
	copy(marked[len(marked)-kept:], s.x[len(s.x)-kept:])
	unmarked = slices.Clone(marked)
	for g := range geos {
		for cell, idle := g, s.window; cell < len(marked); cell += geos {
			if idle++; marked[cell] > 0 {
				idle = 0
			}
			if idle >= s.window {
				marked[cell] = dark
			}
		}
	}
	return marked, unmarked
}

// startRecursion sets the arguments of either kernel, and returns S and its derivative by α.
func (t *Transform) startRecursion() (total, totalSlope float64) {
	s, p, alpha := t.series, &t.w.pass, t.shape.Alpha
	power, slope := 1.0, 0.0
	for range s.window {
		total, totalSlope = total+power, totalSlope+slope
		power, slope = power*alpha, power+slope*alpha
	}
	lags := max(min(len(s.x)/s.grid.G-s.grid.T, s.window-1), 1)
	p.recursion = recursion{
		lags: lags, early: s.marked[(s.window-lags)*s.grid.G:], entering: s.marked[s.window*s.grid.G:], leaving: s.marked,
		unmarked: s.unmarked, lanes: p.recursion.lanes, alpha: alpha, lastPower: power, lastSlope: slope,
	}
	if &t.weight[0] == t.w.steady {
		p.recursion.weightShift = -s.grid.G
	}
	p.ec, p.weight, p.hill, p.out = total*t.shape.EC, t.weight, t.H, t.geoSums
	return total, totalSlope
}

func (t *Transform) forwardByRecursion(sums []float64) {
	t.startRecursion()
	t.w.kernels.forwardRecursive(&t.w.pass)
	copy(sums, t.geoSums[:t.w.grid.G])
}

// sumForGradients makes the one backward pass that serves both CoefGradient and Backward.
func (t *Transform) sumForGradients(dCell Cells) {
	t.total, t.totalSlope = t.startRecursion()
	t.w.pass.in = t.w.grid.whole(dCell, t.w.grid.zeros)
	t.w.kernels.backwardRecursive(&t.w.pass)
	t.summed = true
}

func (t *Transform) backwardByRecursion(up Upstream) Shape {
	if !t.summed {
		t.sumForGradients(up.DCell)
	}
	t.summed = false
	dot := func(byGeo []float64, row int) float64 {
		return floats.Dot(byGeo, t.geoSums[row*t.w.grid.G:][:len(byGeo)])
	}
	dLogit := dot(up.Coef, cellLogitRow) + dot(up.DSum, sumLogitRow)
	dRate := dot(up.Coef, cellRateRow) + dot(up.DSum, sumRateRow)
	return Shape{Alpha: (dRate/t.shape.EC - dLogit*t.totalSlope) / t.total, EC: -dLogit / t.shape.EC}
}
