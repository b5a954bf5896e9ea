package media

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/dataset"
	"reachmix/internal/num/numtest"
)

func withEachKernelSet(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	t.Cleanup(func() { _ = UseKernels("") })
	for _, name := range KernelSets() {
		if err := UseKernels(name); err != nil {
			t.Fatal(err)
		}
		t.Run(name, test)
	}
}

func random(r *rand.Rand, n int, low, high float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = low + (high-low)*r.Float64()
	}
	return values
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !numtest.Near(got, want, tolerance*max(1, math.Abs(want))) {
		t.Fatalf("%s = %.17g, want %.17g", what, got, want)
	}
}

// channel is a random series with its transform written straight from the formulas.
type channel struct {
	grid         *Grid
	spec         Spec
	x, frequency []float64
	shape        Shape
}

func randomChannel(r *rand.Rand) channel {
	geos := []int{1, 2, 3, 8, 10, 13, 40, 51}[r.IntN(8)]
	c := channel{
		grid: NewGrid(geos, 2+r.IntN(45)),
		spec: Spec{
			Decay:  []dataset.Decay{dataset.Geometric, dataset.Binomial}[r.IntN(2)],
			MaxLag: []int{0, 1, 8, 15, 22, 40, math.MaxInt}[r.IntN(7)],
			Linear: r.IntN(6) == 0, HillFirst: r.IntN(4) == 0, FixedSlope: r.IntN(2) == 0,
		},
		shape: Shape{Alpha: 0.05 + 0.9*r.Float64(), EC: 0.2 + 2*r.Float64(), Slope: 0.3 + 3*r.Float64()},
	}
	if c.spec.Delays = r.IntN(3) == 0; c.spec.Delays || r.IntN(8) == 0 {
		c.shape.Delay = 2*r.Float64() - 1
	}
	if c.spec.FixedSlope && r.IntN(4) > 0 {
		c.shape.Slope = 1
	}
	cells := geos * (c.grid.T + r.IntN(2)*r.IntN(30))
	// Negative draws become the dark cells of a flighted channel.
	flighted := func(low, high float64) []float64 {
		values := random(r, cells, low, high)
		for i := range values {
			values[i] = max(values[i], 0)
		}
		return values
	}
	c.x = flighted(-10*r.Float64(), 3)
	if r.IntN(4) == 0 {
		c.frequency = flighted(-1, 6)
	}
	return c
}

func (c channel) String() string {
	return fmt.Sprintf("%dx%d %+v %+v rf=%t", c.grid.G, c.grid.T, c.spec, c.shape, c.frequency != nil)
}

func (c channel) transform() *Transform {
	return c.grid.NewWorkspace().NewTransform(NewSeries(c.grid, c.spec, c.x, c.frequency))
}

func (c channel) h(shape Shape, k float64) []float64 {
	hill := func(x float64) float64 {
		if c.spec.Linear {
			return x
		}
		return math.Pow(x, shape.Slope) / (math.Pow(x, shape.Slope) + math.Pow(shape.EC, shape.Slope))
	}
	geos, first := c.grid.G, c.spec.HillFirst || c.frequency != nil
	input := make([]float64, len(c.x))
	for i, x := range c.x {
		switch input[i] = k * x; {
		case c.frequency != nil:
			input[i] *= hill(c.frequency[i])
		case first:
			input[i] = hill(input[i])
		}
	}
	weights := make([]float64, min(c.spec.MaxLag, len(c.x)/geos-1)+1)
	c.spec.Decay.Weights(weights, shape.Alpha)
	for lag, weight := range weights {
		weights[lag] = math.Pow(weight*float64(lag+1), math.Exp(shape.Delay)) / float64(lag+1)
	}
	floats.Scale(1/floats.Sum(weights), weights)
	h := make([]float64, geos*c.grid.T)
	for cell := range h {
		for lag, weight := range weights {
			if i := len(c.x) - len(h) + cell - lag*geos; i >= 0 {
				h[cell] += weight * input[i]
			}
		}
		if !first {
			h[cell] = hill(h[cell])
		}
	}
	return h
}

func sumByGeo(geos int, weight, values []float64) []float64 {
	sums := make([]float64, geos)
	for cell, value := range values {
		sums[cell%geos] += weight[cell] * value
	}
	return sums
}

func TestForwardAndResponsesFollowTheFormulas(t *testing.T) {
	withEachKernelSet(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(1, 1))
		for range 300 {
			c := randomChannel(r)
			if r.IntN(10) == 0 && c.shape.Delay == 0 && !c.spec.Delays {
				c.shape.Alpha = 0
			}
			geos, transform := c.grid.G, c.transform()
			weight := c.grid.CellsOf(random(r, geos*c.grid.T, 0, 2))
			multipliers := []float64{1, 0, 0.01, 7}
			sums, responses := make([]float64, geos), make([]float64, len(multipliers)*geos)
			transform.Forward(c.shape, weight, sums)
			transform.Responses(c.shape, weight, multipliers, responses)
			for cell, want := range c.h(c.shape, 1) {
				near(t, "h of "+c.String(), transform.H[cell], want, 1e-14)
				if want == 0 && transform.H[cell] != 0 {
					t.Fatalf("%v: a dark cell has h = %g", c, transform.H[cell])
				}
			}
			for i, k := range multipliers {
				for g, want := range sumByGeo(geos, weight, c.h(c.shape, k)) {
					near(t, "response", responses[i*geos+g], want, 1e-13)
					if k == 1 {
						near(t, "sum", sums[g], want, 1e-13)
					}
				}
			}
		}
	})
}

func TestAddedResponsesCountTheCarryOverOnBothSides(t *testing.T) {
	withEachKernelSet(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(8, 8))
		for range 100 {
			const k = 2.5
			whole := randomChannel(r)
			geos, base, added := whole.grid.G, whole, whole
			lagCells := len(whole.x) - geos*whole.grid.T
			base.x, added.x = make([]float64, len(whole.x)), make([]float64, len(whole.x))
			copy(base.x, whole.x[:lagCells])
			for cell := lagCells; cell < len(whole.x); cell++ {
				added.x[cell] = whole.x[cell] / k
			}
			transform, got := added.transform(), make([]float64, 2*geos)
			under := transform.w.NewTransform(NewSeries(base.grid, base.spec, base.x, base.frequency))
			transform.AddedResponses(under, whole.shape, nil, []float64{0, k}, got)
			without := sumByGeo(geos, whole.grid.ones, base.h(whole.shape, 1))
			for g, with := range sumByGeo(geos, whole.grid.ones, whole.h(whole.shape, 1)) {
				near(t, "nothing added to "+whole.String(), got[g], 0, 0)
				near(t, "response of "+whole.String(), got[geos+g], with-without[g], 1e-13)
			}
		}
	})
}

func TestFreezingAWeightChangesNothing(t *testing.T) {
	withEachKernelSet(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(5, 5))
		for geos := 7; geos < 42; geos++ {
			const periods = 12
			grid, cells := NewGrid(geos, periods), geos*periods
			series := NewSeries(grid, Spec{MaxLag: 3, FixedSlope: true}, random(r, cells, 0, 2), nil)
			up := Upstream{grid.CellsOf(random(r, cells, -1, 1)), random(r, geos, -1, 1), random(r, geos, -1, 1)}
			steady := grid.CellsOf(slices.Repeat(random(r, geos, 0, 2), periods))
			lastDiffers := grid.CellsOf(steady)
			lastDiffers[cells-1]++
			for _, frozen := range []Cells{steady, lastDiffers} {
				plain, fast := grid.NewWorkspace().NewTransform(series), grid.NewWorkspace().NewTransform(series)
				fast.w.FreezeWeight(frozen)
				for _, weight := range []Cells{steady, lastDiffers} {
					shape, sums := Shape{Alpha: 0.6, EC: 0.8, Slope: 1}, make([]float64, geos)
					plain.Forward(shape, weight, nil)
					fast.Forward(shape, weight, sums)
					for g, want := range sumByGeo(geos, weight, plain.H) {
						near(t, "sum", sums[g], want, 1e-13)
					}
					if got, want := fast.Backward(up), plain.Backward(up); got != want {
						t.Errorf("%d geos: the gradient is %v, want %v", geos, got, want)
					}
				}
			}
		}
	})
}

func TestBackwardMatchesFiniteDifferences(t *testing.T) {
	withEachKernelSet(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(2, 2))
		for range 200 {
			c := randomChannel(r)
			geos, cells, transform := c.grid.G, c.grid.G*c.grid.T, c.transform()
			weight := c.grid.CellsOf(random(r, cells, 0, 2))
			up := Upstream{DSum: random(r, geos, -1, 1)}
			if r.IntN(5) > 0 {
				up.DCell, up.Coef = c.grid.CellsOf(random(r, cells, -1, 1)), random(r, geos, -1, 1)
			}
			objective := func(move Shape, step float64) (total float64) {
				transform.Forward(Shape{c.shape.Alpha + step*move.Alpha, c.shape.EC + step*move.EC, c.shape.Slope + step*move.Slope, c.shape.Delay + step*move.Delay}, nil, nil)
				for cell, h := range transform.H {
					total += up.DSum[cell%geos] * weight[cell] * h
					if up.DCell != nil {
						total += up.Coef[cell%geos] * up.DCell[cell] * h
					}
				}
				return total
			}
			difference := func(move Shape) float64 { return (objective(move, 1e-6) - objective(move, -1e-6)) / 2e-6 }
			want := Shape{difference(Shape{Alpha: 1}), difference(Shape{EC: 1}), difference(Shape{Slope: 1}), difference(Shape{Delay: 1})}
			transform.Forward(c.shape, weight, nil)
			if up.DCell != nil {
				dCoef := make([]float64, geos)
				transform.CoefGradient(dCoef, up.DCell)
				for g, want := range sumByGeo(geos, up.DCell, transform.H) {
					near(t, "by coefficient", dCoef[g], want, 1e-13)
				}
			}
			got := transform.Backward(up)
			if transform.Forward(c.shape, weight, nil); transform.Backward(up) != got {
				t.Fatalf("%v: a second gradient differs from the first", c)
			}
			near(t, "by alpha of "+c.String(), got.Alpha, want.Alpha, 1e-5)
			near(t, "by ec of "+c.String(), got.EC, want.EC, 1e-5)
			if c.spec.Delays {
				near(t, "by delay of "+c.String(), got.Delay, want.Delay, 1e-5)
			}
			if !c.spec.FixedSlope {
				near(t, "by slope of "+c.String(), got.Slope, want.Slope, 1e-5)
			}
		}
	})
}

func TestKernelSetsAgreeOnGradients(t *testing.T) {
	var first []Shape
	withEachKernelSet(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(3, 3))
		for i := range 200 {
			c := randomChannel(r)
			transform, geos := c.transform(), c.grid.G
			transform.Forward(c.shape, nil, nil)
			got := transform.Backward(Upstream{c.grid.CellsOf(random(r, geos*c.grid.T, -1, 1)), random(r, geos, -1, 1), random(r, geos, -1, 1)})
			if i == len(first) {
				first = append(first, got)
			}
			near(t, "by alpha", got.Alpha, first[i].Alpha, 1e-11)
			near(t, "by ec", got.EC, first[i].EC, 1e-11)
			near(t, "by delay", got.Delay, first[i].Delay, 1e-11)
			near(t, "by slope", got.Slope, first[i].Slope, 1e-11)
		}
	})
}

func TestExtremeShapesStayInRange(t *testing.T) {
	withEachKernelSet(t, func(t *testing.T) {
		grid := NewGrid(1, 5)
		for _, spec := range []Spec{{}, {FixedSlope: true}, {HillFirst: true}} {
			transform := grid.NewWorkspace().NewTransform(NewSeries(grid, spec, []float64{0, 1e-200, 1, 3, 1e200}, nil))
			for _, shape := range []Shape{{0, 0, 1, 0}, {0, 1e300, 1, 0}, {0, 2, 1e300, 0}, {0, 2, 1e-300, 0}, {0, 1e-300, 50, 0}, {0, 2, 1, 1e300}, {0, 2, 1, -1e300}} {
				responses := make([]float64, 2)
				transform.Forward(shape, nil, nil)
				transform.Responses(shape, nil, []float64{1e-300, 1e300}, responses)
				for _, h := range append([]float64{responses[0] / 4, responses[1] / 4}, transform.H...) {
					if !(h >= 0 && h <= 1) || transform.H[0] != 0 {
						t.Fatalf("%+v %+v: h = %v, responses %v", spec, shape, transform.H, responses)
					}
				}
			}
		}
	})
}

func TestCounterfactualSeries(t *testing.T) {
	grid := NewGrid(2, 2)
	series := NewSeries(grid, Spec{MaxLag: 1, Linear: true}, []float64{3, 6, 9, 12, 15, 18}, nil)
	for want, changed := range map[[4]float64]*Series{
		{14, 20, 26, 32}: series.Scaled(2),
		{1, 2, 10, 12}:   series.Without([]bool{false, true, false}),
	} {
		transform := grid.NewWorkspace().NewTransform(changed)
		transform.Forward(Shape{Alpha: 0.5}, nil, nil)
		for cell := range want {
			near(t, "h", transform.H[cell], want[cell], 1e-14)
		}
	}
}

func TestPassesAllocateNothing(t *testing.T) { withEachKernelSet(t, passesAllocateNothing) }

func passesAllocateNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 40 {
		c := randomChannel(r)
		transform, byGeo, cells := c.transform(), make([]float64, c.grid.G), c.grid.NewCells()
		if n := testing.AllocsPerRun(2, func() {
			transform.Responses(c.shape, nil, []float64{2}, byGeo)
			transform.Forward(c.shape, nil, byGeo)
			transform.w.Residual(cells, nil, cells, []Column{{transform.H, byGeo}}, byGeo, nil)
			transform.Backward(Upstream{cells, byGeo, byGeo})
			Exp(byGeo)
		}); n != 0 {
			t.Fatalf("%v: %v allocations", c, n)
		}
	}
}
