package posterior

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"reachmix/internal/baseline"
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
		if testing.Short() {
			break // a second set would double the emulated run
		}
	}
}

// From eight geos on, the adstock is a recursion that keeps sums between calls.
func TestGradientOfTestsAndDriftInManyGeos(t *testing.T) {
	d, points := tuned(t, build(t, everyKind(9), `"drifting": ["TV"], `+experiments))
	checkGradient(t, d, points[0])
}

func TestGradientAtTheWall(t *testing.T) {
	gradientAtTheWall(t, mmm.Meridian)
	gradientAtTheWall(t, mmm.Standard)
}

func gradientAtTheWall(t *testing.T, preset mmm.Preset) {
	for _, geos := range []int{1, 3} {
		d, points := tuned(t, build(t, everyKind(geos), under(preset, `"prior": {`+highROI+`, "allowance_m": {"TV": {"family": "deterministic", "loc": 0}}}`)))
		target := d.terms[0].scalars[slices.IndexFunc(d.terms[0].scalars, func(s scalar) bool { return s.role == mmm.Target })]
		x, at, link := points[0], target.at, target.link
		for _, distance := range []float64{1, 0, -3} {
			root, found := num.Root(func(u float64) float64 {
				x[at] = u
				d.forward(x)
				gap, sd := d.timeEffect.(integratedTime).Clearance()
				return gap/sd - distance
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
			logPrior += m.PriorOf(i, s.role, p).LogDensity(*p.Terms[i].Scalar(s.role))
		}
		for k := 0; term.change != none && k < len(m.Changes); k++ {
			values, logPrior = append(values, p.Terms[i].Change[k]), logPrior+m.Changes[k].LogDensity(p.Terms[i].Change[k])
		}
		if term.dev != none {
			values = append(values, p.Terms[i].Dev...)
			logPrior -= floats.Dot(p.Terms[i].Dev, p.Terms[i].Dev) / 2
		}
	}
	for _, s := range d.scales {
		values, logPrior = append(values, p.Scales[s.index]), logPrior+s.prior.LogDensity(p.Scales[s.index])
	}
	for i := range d.sigmas {
		values, logPrior = append(values, p.Sigma[i]), logPrior+m.SigmaPrior.LogDensity(p.Sigma[i])
	}
	for g, tau := range p.Tau {
		if d.hasTau(g) {
			values, logPrior = append(values, tau), logPrior+m.TauPrior.LogDensity(tau)
		}
	}
	return append(values, p.Time[:d.time.To-d.time.From]...), logPrior
}

// jointOfTime is the model's log likelihood with the time effect's log prior, before any cut.
func jointOfTime(m *mmm.Model, e *mmm.Likelihood, p *mmm.Params) float64 {
	m.Time.Apply(p.Mu, p.Time)
	return e.Log(p) + m.Time.LogPrior(p.Time, m.TimeScales.Of(p.Scales), baseline.Wall{})
}

// integrateTime integrates that with dense algebra. It is quadratic in the coefficients, so unit differences are exact.
func integrateTime(m *mmm.Model, e *mmm.Likelihood, p *mmm.Params) float64 {
	count := len(p.Time)
	at := func(steps ...int) float64 {
		clear(p.Time)
		for _, k := range steps {
			p.Time[k]++
		}
		return jointOfTime(m, e, p)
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
		direction, low := mat.NewVecDense(count, cut.Direction), m.Wall(p).Low
		distance := (mat.Inner(direction, &covariance, slope) - low) / math.Sqrt(mat.Inner(direction, &covariance, direction))
		// The cut's renormaliser is what it adds to the prior anywhere inside.
		inside, scales := floats.ScaleTo(make([]float64, count), low+1, cut.Direction), m.TimeScales.Of(p.Scales)
		total += num.NormalLogCDF(distance) + m.Time.LogPrior(inside, scales, m.Wall(p)) - m.Time.LogPrior(inside, scales, baseline.Wall{})
	}
	return total
}

// The density must be the model's prior times its likelihood times the Jacobian, here a numerical one, up to a constant.
func TestDensityIsTheModels(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	eachOption(t, func(t *testing.T, m *mmm.Model) {
		d, points := tuned(t, m)
		evaluator, scales := m.NewLikelihood(), d.firstScales()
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
			if p := d.params.Clone(); d.newIntegral() != nil {
				want += integrateTime(m, evaluator, p)
			} else {
				want += jointOfTime(m, evaluator, p)
			}
			gaps = append(gaps, got-want-logJacobian)
		}
		if spread := floats.Max(gaps) - floats.Min(gaps); !(spread < 1e-4) || floats.HasNaN(gaps) {
			t.Errorf("the gap to the model's density varies: %v", gaps)
		}
	})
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
