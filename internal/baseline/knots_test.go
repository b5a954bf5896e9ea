package baseline

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
)

func TestEvenKnots(t *testing.T) {
	for count, want := range map[int][]int{1: {0}, 2: {0, 9}, 3: {0, 4, 9}, 5: {0, 2, 4, 6, 9}} {
		if got := evenKnots(count, 10); !slices.Equal(got, want) {
			t.Errorf("%d knots: %v, want %v", count, got, want)
		}
	}
}

func TestKnotsInterpolateAndCollectIsTheTranspose(t *testing.T) {
	knots, values := newInterpolation([]int{1, 5, 6}, 8), []float64{2, 10, -1}
	mu := make([]float64, 8)
	if knots.Apply(mu, values); !slices.Equal(mu, []float64{2, 2, 4, 6, 8, 10, -1, -1}) {
		t.Errorf("μ is %v", mu)
	}
	byPeriod, byKnot := []float64{3, 1, 4, 1, 5, 9, 2, 6}, make([]float64, 3)
	if knots.Collect(byKnot, byPeriod); floats.Dot(byKnot, values) != floats.Dot(byPeriod, mu) {
		t.Errorf("Wᵀ gives %v", byKnot)
	}
}

type sales struct {
	G, T int
	Y    []float64
}

func (s *sales) selectKnots(t *testing.T, heldOut []bool) ([]int, error) {
	return selectKnots(t.Context(), budget.Unlimited(), Panel{Times: make([]calendar.Date, s.T), Geos: s.G, HeldOut: heldOut}, s.Y)
}

func TestHeldOutSalesMoveNoKnot(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	m, heldOut := &sales{G: 3, T: 40}, make([]bool, 120)
	for cell := range heldOut {
		m.Y = append(m.Y, math.Sin(float64(cell/3)/4)+0.2*random.NormFloat64())
		heldOut[cell] = cell/3 == 12 || cell/3 >= 34 || cell == 20
	}
	want, err := m.selectKnots(t, heldOut)
	if err != nil || slices.Contains(want, 12) || want[len(want)-1] != 33 {
		t.Fatalf("knots %v, error %v", want, err)
	}
	for cell := range m.Y {
		// The other cells are scaled by a standard deviation that the held-out ones changed.
		if m.Y[cell] /= 8; heldOut[cell] {
			m.Y[cell] = random.NormFloat64()
		}
	}
	if got, err := m.selectKnots(t, heldOut); err != nil || !slices.Equal(got, want) {
		t.Errorf("knots %v, error %v; want %v", got, err, want)
	}
}

func TestAutomaticKnotsFindTheBends(t *testing.T) {
	m, random := &sales{G: 30, T: 60}, rand.New(rand.NewPCG(1, 1))
	for cell := range m.G * m.T {
		period := float64(cell / m.G)
		trend := 0.1*math.Abs(period-20) - 0.15*math.Abs(period-41)
		m.Y = append(m.Y, trend+float64(cell%m.G)+0.05*random.NormFloat64())
	}
	periods, err := m.selectKnots(t, nil)
	if want := []int{0, 20, 41, 59}; err != nil || !slices.Equal(periods, want) {
		t.Errorf("knots %v, error %v; want %v", periods, err, want)
	}
}

// denseFit solves (XᵀX + penalty)·a = Xᵀy with a row of X for every cell, and returns a with its RSS.
func denseFit(t *testing.T, y []float64, geos int, periods []int, penalty *mat.Dense) (*mat.VecDense, float64) {
	t.Helper()
	x := mat.NewDense(len(y), len(periods), nil)
	for cell := range y {
		k, _ := slices.BinarySearch(periods[1:], cell/geos)
		share := float64(cell/geos-periods[k]) / float64(periods[k+1]-periods[k])
		x.Set(cell, k, 1-share)
		x.Set(cell, k+1, share)
	}
	var gram mat.Dense
	var moments, a, misses mat.VecDense
	if gram.Mul(x.T(), x); penalty != nil {
		gram.Add(&gram, penalty)
	}
	moments.MulVec(x.T(), mat.NewVecDense(len(y), y))
	if err := a.SolveVec(&gram, &moments); err != nil {
		t.Fatal(err)
	}
	misses.MulVec(x, &a)
	return &a, math.Pow(floats.Distance(misses.RawVector().Data, y, 2), 2)
}

func denseKnots(t *testing.T, y []float64, geos, times int) (best []int) {
	t.Helper()
	n := times - 3
	all, bends := []int{0}, mat.NewDense(n, n+2, nil)
	for j := range n {
		all = append(all, j+1)
		copy(bends.RawRowView(j)[j:], []float64{1, -2, 1})
	}
	all = append(all, times-1)
	_, squares := denseFit(t, y, geos, all, nil)
	noise, least := squares/float64(len(y)-times+1), math.Inf(1)
	weights, selected := slices.Repeat([]float64{1}, n), slices.Repeat([]float64{1}, n)
	for i := 0; i < 100; {
		var penalty mat.Dense
		penalty.Product(bends.T(), mat.NewDiagDense(n, weights), bends)
		penalty.Scale(math.Pow(10, -1+3*float64(i)/99)/math.Sqrt(float64(geos)), &penalty)
		a, _ := denseFit(t, y, geos, all, &penalty)
		before, periods := slices.Clone(selected), []int{0}
		for j := range n {
			bend := mat.Dot(bends.RowView(j), a)
			weights[j] = 1 / (bend*bend + 1e-10)
			if selected[j] = weights[j] * bend * bend; selected[j] > 0.99 {
				periods = append(periods, j+1)
			}
		}
		if floats.Distance(before, selected, math.Inf(1)) >= 1e-6 {
			continue
		}
		i, periods = i+1, append(periods, times-1)
		if _, squares := denseFit(t, y, geos, periods, nil); len(periods) > 2 && 2*float64(len(periods))+squares/noise <= least {
			best, least = periods, 2*float64(len(periods))+squares/noise
		}
	}
	return best
}

func TestAutomaticKnotsMatchDenseAlgebra(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, geos := range []int{1, 2, 5} {
		m := &sales{G: geos, T: 24}
		means := make([]float64, geos)
		for cell := range geos * m.T {
			m.Y = append(m.Y, math.Sin(float64(cell/geos)/2)+float64(cell%geos)+0.4*random.NormFloat64())
			means[cell%geos] += m.Y[cell] / float64(m.T)
		}
		want := denseKnots(t, floats.SubTo(slices.Clone(m.Y), m.Y, slices.Repeat(means, m.T)), geos, m.T)
		if got, err := m.selectKnots(t, nil); err != nil || !slices.Equal(got, want) {
			t.Errorf("%d geos: knots %v, error %v; want %v", geos, got, err, want)
		}
	}
}
