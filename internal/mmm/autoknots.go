package mmm

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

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

// trend is the KPI less each geo's mean. A curve common to all geos sees only its means by period.
type trend struct {
	means  []float64
	geos   float64
	within float64 // the sum of squares about those means
}

func newTrend(y []float64, geos, times int) trend {
	geoMeans := make([]float64, geos)
	for cell, value := range y {
		geoMeans[cell%geos] += value / float64(times)
	}
	tr := trend{means: make([]float64, times), geos: float64(geos)}
	for cell, value := range y {
		tr.means[cell/geos] += (value - geoMeans[cell%geos]) / tr.geos
	}
	for cell, value := range y {
		rest := value - geoMeans[cell%geos] - tr.means[cell/geos]
		tr.within += rest * rest
	}
	return tr
}

// bands is how many diagonals of a symmetric five-band matrix are stored.
const bands = 3

// normalEquations returns XᵀX, as upper bands, and Xᵀy.
func (tr trend) normalEquations(knots Knots) (gram, moments []float64) {
	gram, moments = make([]float64, bands*len(knots.Periods)), make([]float64, len(knots.Periods))
	for t, left := range knots.Left {
		share := knots.Share[t]
		gram[bands*left] += tr.geos * (1 - share) * (1 - share)
		if share > 0 {
			gram[bands*left+1] += tr.geos * (1 - share) * share
			gram[bands*(left+1)] += tr.geos * share * share
		}
	}
	knots.Collect(moments, tr.means)
	for k := range moments {
		moments[k] *= tr.geos
	}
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
	knots := NewKnots(periods, len(tr.means))
	gram, values := tr.normalEquations(knots)
	solveBands(gram, values) // each knot has a period to itself, so the matrix is positive definite
	fitted := make([]float64, len(tr.means))
	knots.Interpolate(fitted, values)
	squares := tr.within
	for t, mean := range tr.means {
		squares += tr.geos * (mean - fitted[t]) * (mean - fitted[t])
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
func (m *Model) selectKnots(ctx context.Context, b *budget.Budget) ([]int, error) {
	noKnots := fault.NotApplicable("/spec/enable_aks",
		"automatic selection finds no usable set of knots in %d periods with %d channels, treatments and controls; set spec.knots instead",
		m.T, len(m.Terms))
	candidates := m.T - 3
	most := candidates - len(m.Terms)
	if most < 1 {
		return nil, noKnots
	}
	r := ridge{weight: slices.Repeat([]float64{1}, candidates), selected: slices.Repeat([]float64{1}, candidates)}
	tr, all := newTrend(m.Y, m.G, m.T), r.knots(m.T)
	noise := tr.residualSquares(all) / float64(m.G*m.T-len(all))
	r.gram, r.moments = tr.normalEquations(NewKnots(all, m.T))
	r.matrix, r.curve = make([]float64, len(r.gram)), make([]float64, len(all))

	var best []int
	least := math.Inf(1)
	for i, passes := 0, 0; i < ridgePenalties; passes++ {
		var work float64
		if passes > ridgeUsualPasses {
			work = ridgeWorkPerPeriod * float64(m.T)
		}
		if err := b.Spend(ctx, work); err != nil {
			return nil, err
		}
		moved := r.pass(math.Pow(10, -1+3*float64(i)/(ridgePenalties-1)) / math.Sqrt(tr.geos))
		if passes == ridgeMaxPasses || math.IsNaN(moved) {
			return nil, noKnots
		}
		if moved >= ridgeSettled {
			continue
		}
		i++
		if periods := r.knots(m.T); len(periods) > 2 && len(periods)-2 <= most {
			if aic := 2*float64(len(periods)) + tr.residualSquares(periods)/noise; aic <= least {
				best, least = periods, aic
			}
		}
	}
	if best == nil {
		return nil, noKnots
	}
	return best, nil
}
