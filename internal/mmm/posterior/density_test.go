package posterior

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"reachmix/internal/mmm"
	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

// difference is the derivative of f along a coordinate, by central differences of the fourth order.
func difference(x []float64, i int, step float64, f func(x []float64) []float64) []float64 {
	var slope []float64
	for k, weight := range []float64{1, -8, 0, 8, -1} {
		moved := slices.Clone(x)
		moved[i] += float64(k-2) * step
		values := f(moved)
		if slope == nil {
			slope = make([]float64, len(values))
		}
		floats.AddScaled(slope, weight/12/step, values)
	}
	return slope
}

func checkGradient(t *testing.T, d *density, x []float64) {
	t.Helper()
	grad := make([]float64, d.dim)
	value := d.LogDensity(x, grad)
	for i, scale := range d.firstScales() {
		want := difference(x, i, 1e-4*scale, func(x []float64) []float64 { return []float64{d.forward(x)} })[0]
		if !(math.Abs(grad[i]-want)*scale <= 1e-6*(1+math.Abs(want)*scale)+1e-9*math.Abs(value)) {
			t.Errorf("coordinate %d of %d: gradient %.9g, differences %.9g", i, d.dim, grad[i], want)
		}
	}
}

func TestGradientOfEveryOption(t *testing.T) {
	for _, kernels := range media.KernelSets() {
		t.Run(kernels, func(t *testing.T) {
			useKernels(t, kernels)
			eachOption(t, func(t *testing.T, m *mmm.Model) {
				d, points := tuned(t, m)
				checkGradient(t, d, points[0])
			})
		})
	}
}

func TestGradientAtTheWall(t *testing.T) {
	for _, geos := range []int{1, 3} {
		d, points := tuned(t, build(t, everyKind(geos), `"prior": {`+highROI+`}`))
		x, at := points[0], d.terms[0].scalars[2].at
		link := d.terms[0].scalars[2].link
		for _, distance := range []float64{1, 0, -3} {
			root, found := num.Root(func(u float64) float64 {
				x[at] = u
				d.forward(x)
				return d.timeEffect.(*integratedKnots).distance - distance
			}, link.inverse(1e-6), link.inverse(1e6), 1e-9)
			if x[at] = root; !found || d.bend.nearness < 0.01 {
				t.Fatalf("%d geos: the wall is not reached (nearness %g)", geos, d.bend.nearness)
			}
			checkGradient(t, d, x)
		}
	}
}

// sampled lists the model's own values of all that has a coordinate, and their log prior.
func sampled(d *density) (values []float64, logPrior float64) {
	m, p := d.model, d.params
	for i, term := range d.terms {
		for _, s := range term.scalars {
			values = append(values, *p.Terms[i].Scalar(s.role))
			logPrior += m.Terms[i].Priors[s.role].LogDensity(*p.Terms[i].Scalar(s.role))
		}
		if term.dev != none {
			values = append(values, p.Terms[i].Dev...)
			logPrior -= floats.Dot(p.Terms[i].Dev, p.Terms[i].Dev) / 2
		}
	}
	for i := range d.sigmas {
		values, logPrior = append(values, p.Sigma[i]), logPrior+m.SigmaPrior.LogDensity(p.Sigma[i])
	}
	for g, tau := range p.Tau {
		if d.hasTau(g) {
			values, logPrior = append(values, tau), logPrior+m.TauPrior.LogDensity(tau)
		}
	}
	return append(values, p.Knots[:d.knots.To-d.knots.From]...), logPrior
}

// jointOfKnots is the model's log likelihood with the knots' log prior, before any cut.
func jointOfKnots(m *mmm.Model, e *mmm.Evaluator, p *mmm.Params) float64 {
	m.Knots.Interpolate(p.Mu, p.Knots)
	total := e.LogLikelihood(p)
	for _, knot := range p.Knots {
		total += m.KnotPrior.LogDensity(knot)
	}
	return total
}

// integrateKnots integrates that with dense algebra. It is quadratic in the knots, so unit differences are exact.
func integrateKnots(m *mmm.Model, e *mmm.Evaluator, p *mmm.Params) float64 {
	count := len(p.Knots)
	at := func(steps ...int) float64 {
		clear(p.Knots)
		for _, k := range steps {
			p.Knots[k]++
		}
		return jointOfKnots(m, e, p)
	}
	precision, slope := mat.NewSymDense(count, nil), mat.NewVecDense(count, nil)
	for i := range count {
		for j := range i + 1 {
			precision.SetSym(i, j, at(i)+at(j)-at(i, j)-at())
		}
		slope.SetVec(i, at(i)-at()+precision.At(i, i)/2)
	}
	var covariance mat.Dense
	if covariance.Inverse(precision) != nil {
		return math.NaN()
	}
	logDet, _ := mat.LogDet(precision)
	total := at() + mat.Inner(slope, &covariance, slope)/2 - logDet/2
	if cut := m.Constraint; cut != nil {
		direction, low := mat.NewVecDense(count, cut.Direction), m.Low(p)
		distance := (mat.Inner(direction, &covariance, slope) - low) / math.Sqrt(mat.Inner(direction, &covariance, direction))
		total += num.NormalLogCDF(distance) - num.NormalLogCDF(-low/cut.KnotScale)
	}
	return total
}

// The density must be the model's prior times its likelihood times the Jacobian, here a numerical one, up to a constant.
func TestDensityIsTheModels(t *testing.T) {
	eachOption(t, func(t *testing.T, m *mmm.Model) {
		d, points := tuned(t, m)
		evaluator, scales := m.NewEvaluator(), d.firstScales()
		var gaps []float64
		for _, x := range points[:3] {
			jacobian := mat.NewDense(d.dim, d.dim, nil)
			for i := range x {
				jacobian.SetRow(i, difference(x, i, 1e-3*scales[i], func(x []float64) []float64 {
					d.forward(x)
					values, _ := sampled(d)
					return values
				}))
			}
			logJacobian, _ := mat.LogDet(jacobian)
			got := d.forward(x)
			_, want := sampled(d)
			if p := m.Clone(d.params); d.grams != nil {
				want += integrateKnots(m, evaluator, p)
			} else {
				want += jointOfKnots(m, evaluator, p)
			}
			gaps = append(gaps, got-want-logJacobian)
		}
		if spread := floats.Max(gaps) - floats.Min(gaps); !(spread < 1e-4) || floats.HasNaN(gaps) {
			t.Errorf("the gap to the model's density varies: %v", gaps)
		}
	})
}

func TestOneKnotAgainstQuadrature(t *testing.T) {
	m := build(t, everyKind(3), `"knots": 1, "prior": {"knot_values": {"family": "normal", "loc": 0, "scale": 2}}`)
	d, points := tuned(t, m)
	d.forward(points[0])
	knots, rng := d.timeEffect.(*integratedKnots), rand.New(rand.NewPCG(3, 4))
	given, peak, sd := d.given, knots.peak[0], knots.sd
	precision := given.precisions[0] * float64(m.Cells())
	logLikelihood := func(knot float64) float64 { return given.sums[0]*knot - precision*knot*knot/2 }
	for _, distance := range []float64{8, 1, 0, -2, -30} {
		given.low = peak - distance*sd
		const steps = 20000
		edge, step := max(given.low, peak), 16*sd/steps
		if distance < 0 {
			step /= -distance
		}
		reference := logLikelihood(edge) + m.Constraint.LogDensity([]float64{edge}, given.low)
		var mass, mean float64
		for i := range steps {
			knot := given.low + (float64(i)+0.5)*step
			weight := step * math.Exp(logLikelihood(knot)+m.Constraint.LogDensity([]float64{knot}, given.low)-reference)
			mass, mean = mass+weight, mean+weight*knot
		}
		mean /= mass
		sum, at := newLogSum(), make([]float64, 1)
		knots.apply(at, nil, &given, &sum)
		got, want := sum.total()+logLikelihood(at[0])-math.Log(m.KnotPrior.Scale), reference+math.Log(mass)
		if !(math.Abs(got-want) < 1e-6 && math.Abs(at[0]-mean) < 1e-6*sd) {
			t.Errorf("distance %v: log mass %v and mean %v, by quadrature %v and %v", distance, got, at[0], want, mean)
		}
		const draws = 4000
		drawn := 0.0
		for range draws {
			knots.draw(at, rng)
			drawn += at[0] / draws
		}
		if !(math.Abs(drawn-mean) < 4*sd/math.Sqrt(draws)/max(1, -distance)) {
			t.Errorf("distance %v: draws average %v, want %v", distance, drawn, mean)
		}
	}
}

func TestRetuneKeepsTheDraws(t *testing.T) {
	eachOption(t, func(t *testing.T, m *mmm.Model) {
		d, points := tuned(t, m)
		d.forward(points[0])
		before, _ := sampled(d)
		must(t, d.retune(points[:8], func() error { return nil }))
		d.forward(points[0])
		if after, _ := sampled(d); !floats.EqualApprox(before, after, 1e-7) {
			t.Errorf("the draw moved from %v to %v", before, after)
		}
	})
}

func TestGradientAllocatesNothing(t *testing.T) {
	eachOption(t, func(t *testing.T, m *mmm.Model) {
		d, points := tuned(t, m)
		grad := make([]float64, d.dim)
		if allocations := testing.AllocsPerRun(3, func() { d.LogDensity(points[0], grad) }); allocations > 0 {
			t.Errorf("%v allocations", allocations)
		}
	})
}
