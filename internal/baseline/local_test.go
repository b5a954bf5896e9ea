package baseline

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distmv"

	"reachmix/internal/data/calendar"
	"reachmix/internal/num"
	"reachmix/internal/num/numtest"
)

// localCovariance is that of two cells: white noise, and the drift less its precision-weighted mean over geos.
func localCovariance(precisions []float64, ratio, rho float64, a, b int) float64 {
	geos := len(precisions)
	drift := ratio * ratio * math.Pow(rho, math.Abs(float64(a/geos-b/geos)))
	covariance := -drift / floats.Sum(precisions)
	if a%geos == b%geos {
		covariance += drift / precisions[a%geos]
	}
	if a == b {
		covariance += 1 / precisions[a%geos]
	}
	return covariance
}

func TestLocalDriftAgainstADenseNormal(t *testing.T) {
	const geos, times, ahead, heldOutPeriod, ratio, rho = 3, 8, 2, 4, 1.3, 0.8
	random, precisions := rand.New(rand.NewPCG(1, 1)), []float64{0.5, 2, 9}
	panel := Panel{Times: make([]calendar.Date, times), Geos: geos, HeldOut: make([]bool, geos*times)}
	residuals := make([]float64, geos*times)
	var cells []int
	var seen []float64
	var white float64
	for cell := range residuals {
		if panel.HeldOut[cell] = cell/geos == heldOutPeriod; !panel.HeldOut[cell] {
			residuals[cell] = random.NormFloat64()
			cells, seen = append(cells, cell), append(seen, residuals[cell])
			white += num.NormalLogPDF(residuals[cell]*math.Sqrt(precisions[cell%geos])) + math.Log(precisions[cell%geos])/2
		}
	}
	covariance := mat.NewSymDense(len(cells), nil)
	for i, a := range cells {
		for j, b := range cells {
			covariance.SetSym(i, j, localCovariance(precisions, ratio, rho, a, b))
		}
	}
	dense, _ := distmv.NewNormal(make([]float64, len(cells)), covariance, nil)
	local := NewLocal(panel)
	if got, want := white+local.Evaluate(residuals, precisions, []float64{ratio, rho}), dense.LogProb(seen); !numtest.Near(got, want, 1e-10) {
		t.Errorf("the log likelihood is %v, want %v", got, want)
	}

	const draws = 20000
	last, sigmas := geos*(times+ahead)-1, []float64{math.Sqrt(2), math.Sqrt(0.5), 1.0 / 3}
	var drawn []float64
	for range draws {
		future := make([]float64, geos*ahead)
		local.Continue(future, sigmas, random)
		drawn = append(drawn, future[len(future)-1])
	}
	across := mat.NewVecDense(len(cells), nil)
	for i, cell := range cells {
		across.SetVec(i, localCovariance(precisions, ratio, rho, cell, last))
	}
	var weights mat.VecDense
	if err := weights.SolveVec(covariance, across); err != nil {
		t.Fatal(err)
	}
	wantMean := floats.Dot(weights.RawVector().Data, seen)
	wantSD := math.Sqrt(localCovariance(precisions, ratio, rho, last, last) - 1/precisions[geos-1] - mat.Dot(&weights, across))
	if mean, sd := stat.MeanStdDev(drawn, nil); !numtest.Near(mean, wantMean, 4*wantSD/math.Sqrt(draws)) || !numtest.Near(sd, wantSD, 0.03*wantSD) {
		t.Errorf("the future's drift is %v ± %v, want %v ± %v", mean, sd, wantMean, wantSD)
	}
}
