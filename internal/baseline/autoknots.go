package baseline

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

// The adaptive ridge of Goepp, Bouaziz and Nuel (2018), with Meridian's constants.
const (
	ridgePenalties = 100
	ridgeFloor     = 1e-10 // keeps the weight of a vanished second difference finite
	ridgeSettled   = 1e-6
	ridgeSelected  = 0.99
	ridgeMaxPasses = 100_000
	// ridgeUsualPasses cost about as much as reading the table, so only later ones count against max_work.
	ridgeUsualPasses   = 2000
	ridgeWorkPerPeriod = 60
)

// trend is the KPI less each geo's mean, in the periods that train. A curve common to all geos sees only its means
// by period.
type trend struct {
	// periods lists those periods, and means and cells are by them.
	periods      []int
	means, cells []float64
	within       float64 // the sum of squares about those means
}

// newTrend sees only training cells, and scales them afresh, so that held-out sales cannot move a knot.
func newTrend(panel Panel, y []float64) trend {
	geos := panel.Geos
	var training []float64
	geoSums, geoCells := make([]float64, geos), make([]float64, geos)
	for cell, value := range y {
		if panel.trains(cell) {
			training = append(training, value)
			geoSums[cell%geos] += value
			geoCells[cell%geos]++
		}
	}
	var tr trend
	sd := 1.0
	if panel.HeldOut != nil {
		sd = stat.PopStdDev(training, nil)
	}
	for t := range panel.Times {
		var row []float64
		for g := range geos {
			if panel.trains(t*geos + g) {
				row = append(row, (y[t*geos+g]-geoSums[g]/geoCells[g])/sd)
			}
		}
		if row != nil {
			mean, variance := stat.PopMeanVariance(row, nil)
			tr.periods, tr.means, tr.cells = append(tr.periods, t), append(tr.means, mean), append(tr.cells, float64(len(row)))
			if len(row) > 1 {
				tr.within += variance * float64(len(row))
			}
		}
	}
	return tr
}

// bands is how many diagonals of a symmetric five-band matrix are stored.
const bands = 3

// normalEquations returns XᵀX, as upper bands, and Xᵀy.
func (tr trend) normalEquations(curve interpolation) (gram, moments []float64) {
	gram, moments = make([]float64, bands*len(curve.periods)), make([]float64, len(curve.periods))
	diagonal, beside := curve.gram(tr.cells)
	for k := range diagonal {
		gram[bands*k], gram[bands*k+1] = diagonal[k], beside[k]
	}
	curve.Collect(moments, floats.MulTo(make([]float64, len(tr.means)), tr.means, tr.cells))
	return gram, moments
}

// solveBands overwrites matrix with its factor and rhs with the solution.
func solveBands(matrix, rhs []float64) bool {
	factor, ok := lapack64.Pbtrf(blas64.SymmetricBand{Uplo: blas.Upper, N: len(rhs), K: bands - 1, Stride: bands, Data: matrix})
	if ok {
		lapack64.Pbtrs(factor, blas64.General{Rows: len(rhs), Cols: 1, Stride: 1, Data: rhs})
	}
	return ok
}

// residualSquares is the RSS of least squares on those knots.
func (tr trend) residualSquares(periods []int) float64 {
	curve := newInterpolation(periods, len(tr.means))
	gram, values := tr.normalEquations(curve)
	solveBands(gram, values) // each knot has a period to itself, so the matrix is positive definite
	fitted := make([]float64, len(tr.means))
	curve.Apply(fitted, values)
	squares := tr.within
	for t, mean := range tr.means {
		squares += tr.cells[t] * (mean - fitted[t]) * (mean - fitted[t])
	}
	return squares
}

// ridge drives the second differences of a curve with a knot at every candidate to zero, one penalty after another.
type ridge struct {
	gram, moments    []float64
	matrix, curve    []float64
	weight, selected []float64 // by candidate
}

// pass reweights once and returns the largest move of a candidate's selection.
func (r *ridge) pass(penalty float64) float64 {
	copy(r.matrix, r.gram)
	copy(r.curve, r.moments)
	for j, weight := range r.weight {
		w, rows := penalty*weight, r.matrix[bands*j:]
		rows[0], rows[1], rows[2] = rows[0]+w, rows[1]-2*w, rows[2]+w
		rows[bands], rows[bands+1] = rows[bands]+4*w, rows[bands+1]-2*w
		rows[2*bands] += w
	}
	if !solveBands(r.matrix, r.curve) {
		return math.NaN()
	}
	var moved float64
	for j := range r.weight {
		bend := r.curve[j] - 2*r.curve[j+1] + r.curve[j+2]
		r.weight[j] = 1 / (bend*bend + ridgeFloor)
		selected := r.weight[j] * bend * bend
		moved = max(moved, math.Abs(selected-r.selected[j]))
		r.selected[j] = selected
	}
	return moved
}

// knots lists the selected candidates between the first and last period.
func (r *ridge) knots(times int) []int {
	periods := []int{0}
	for j, selected := range r.selected {
		if selected > ridgeSelected {
			periods = append(periods, j+1)
		}
	}
	return append(periods, times-1)
}

// selectKnots chooses, among the knot sets along the ridge's path, the one of least AIC.
func selectKnots(ctx context.Context, b *budget.Budget, panel Panel, y []float64) ([]int, error) {
	tr := newTrend(panel, y)
	times := len(tr.periods)
	noKnots := fault.NotApplicable("/spec/enable_aks",
		"automatic selection finds no usable set of knots in %d periods with %d channels, treatments and controls; set spec.knots instead",
		times, panel.Terms)
	candidates := times - 3
	most := candidates - panel.Terms
	if most < 1 {
		return nil, noKnots
	}
	r := ridge{weight: slices.Repeat([]float64{1}, candidates), selected: slices.Repeat([]float64{1}, candidates)}
	all := r.knots(times)
	noise := tr.residualSquares(all) / (floats.Sum(tr.cells) - float64(len(all)))
	r.gram, r.moments = tr.normalEquations(newInterpolation(all, times))
	r.matrix, r.curve = make([]float64, len(r.gram)), make([]float64, len(all))

	var best []int
	least := math.Inf(1)
	for i, passes := 0, 0; i < ridgePenalties; passes++ {
		var work float64
		if passes > ridgeUsualPasses {
			work = ridgeWorkPerPeriod * float64(times)
		}
		if err := b.Spend(ctx, work); err != nil {
			return nil, err
		}
		moved := r.pass(math.Pow(10, -1+3*float64(i)/(ridgePenalties-1)) / math.Sqrt(float64(panel.Geos)))
		if passes == ridgeMaxPasses || math.IsNaN(moved) {
			return nil, noKnots
		}
		if moved >= ridgeSettled {
			continue
		}
		i++
		if periods := r.knots(times); len(periods) > 2 && len(periods)-2 <= most {
			if aic := 2*float64(len(periods)) + tr.residualSquares(periods)/noise; aic <= least {
				best, least = periods, aic
			}
		}
	}
	if best == nil {
		return nil, noKnots
	}
	for i, position := range best {
		best[i] = tr.periods[position]
	}
	return best, nil
}
