package num

import (
	"math"
	"math/rand/v2"
	"testing"

	"reachmix/internal/num/numtest"
)

func relativeError(got, want float64) float64 {
	if got == want {
		return 0
	}
	return math.Abs(got-want) / math.Abs(want)
}

// The expected values are from mpmath at 90 digits or more.
func TestNormalTails(t *testing.T) {
	for _, c := range []struct{ z, logCDF, mills float64 }{
		{-1000000.0, -500000000014.73444, 1000000.000001},
		{-300, -45006.62273211866, 300.0033332592634},
		{-38.5, -745.695270290411, 38.52593909685449},
		{-10.001, -53.24138373902404, 10.099083789477802},
		{-9.999, -53.22118755255553, 10.097102680233622},
		{-2, -3.783184333682032, 2.373215532822841},
		{0, -0.6931471805599453, 0.7978845608028654},
		{3, -0.0013508099647481938, 0.004437839042125664},
		{9, -1.1285884059538405e-19, 1.0279773571668915e-18},
		{30, -4.906713927148187e-198, 1.4736461348785476e-196},
	} {
		if got := NormalLogCDF(c.z); !(relativeError(got, c.logCDF) < 1e-12) {
			t.Errorf("NormalLogCDF(%g) = %v, want %v", c.z, got, c.logCDF)
		}
		if got := InverseMills(c.z); !(relativeError(got, c.mills) < 1e-13) {
			t.Errorf("InverseMills(%g) = %v, want %v", c.z, got, c.mills)
		}
	}
}

func TestTruncatedNormalAgainstHighPrecision(t *testing.T) {
	inf := math.Inf(1)
	for _, c := range []struct {
		n                         TruncatedNormal
		low, high, mean, sd, peak float64 // low and high are the 0.001 and 0.999 quantiles
	}{
		{TruncatedNormal{0.8, 0.8, 0.1, 10}, 0.10237646951665401, 3.3220522533318464, 1.0689575995716323, 0.6159476357065777, -0.4841019315858852},
		{TruncatedNormal{0, 1, 0, inf}, 0.0012533144654325544, 3.290526731491895, 0.7978845608028654, 0.602810274989087, -0.22579135264472744},
		{TruncatedNormal{0, 1, 9, inf}, 9.000109841558167, 9.729491851967575, 9.108523105002869, 0.10730699257139366, 2.2092105801274426},
		{TruncatedNormal{-1000000.0, 1, 0, inf}, 1.0005003335825325e-09, 6.90775527895137e-06, 9.99999999998e-07, 9.99999999997e-07, 13.815510557965274},
		{TruncatedNormal{50, 1, -1, 0}, -0.13790987010764172, -2.0002008257040108e-05, -0.01998403190563981, 0.01997606534840882, 3.9124226062152285},
		{TruncatedNormal{0.3, 1000000000000.0, 0, 1}, 0.001, 0.999, 0.5, 0.28867513459481287, 6.166666666666666e-26},
		{TruncatedNormal{-5, 1000000000.0, 0, 1}, 0.001, 0.999, 0.5, 0.28867513459481287, 2.6666666666666667e-18},
		{TruncatedNormal{3, 1, -inf, 2.5}, -0.4239960945999396, 2.4991234433715115, 1.8589222296319354, 0.5181509501640221, 0.13197322838894587},
	} {
		mean, sd := c.n.Moments()
		got := []float64{c.n.Quantile(0.001), c.n.Quantile(0.999), mean, sd, c.n.LogPeak()}
		for i, want := range []float64{c.low, c.high, c.mean, c.sd, c.peak} {
			if !(relativeError(got[i], want) < 1e-9 || i == 4 && math.Abs(got[i]-want) < 1e-12) {
				t.Errorf("%+v: figure %d is %v, want %v", c.n, i, got[i], want)
			}
		}
	}
}

func TestTruncatedNormalCDFInvertsQuantile(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	size := func() float64 { return math.Pow(10, 16*random.Float64()-8) }
	for range 5000 {
		n := TruncatedNormal{Loc: size() * random.NormFloat64(), Scale: size(), High: size()}
		if n.Loc > 0 && min(n.Scale, n.Scale*n.Scale/n.Loc) < 1e-6*n.Mode() {
			continue // neighbouring floats differ in probability
		}
		p := random.Float64()
		if got := n.CDF(n.Quantile(p)); !(math.Abs(got-p) < 1e-8) {
			t.Fatalf("%+v: CDF(Quantile(%v)) = %v", n, p, got)
		}
	}
}

func TestLinksAndTheirInverses(t *testing.T) {
	for _, x := range []float64{-700, -30, -1, 0.5, 15} {
		if got := Softplus(x) + math.Log(-math.Expm1(-Softplus(x))); !(relativeError(got, x) < 1e-12) {
			t.Errorf("softplus there and back takes %g to %v", x, got)
		}
		if got := Logit(Logistic(x)); !(relativeError(got, x) < 1e-9) {
			t.Errorf("logistic there and back takes %g to %v", x, got)
		}
	}
	if Softplus(1e300) != 1e300 || Logistic(-1e300) != 0 || Logistic(1e300) != 1 {
		t.Error("a link overflows")
	}
	if got, want := StirlingGap(101), LogGamma(101)-101*math.Log(101)+101; !numtest.Near(got, want, 1e-12) {
		t.Errorf("StirlingGap(101) = %v, want %v", got, want)
	}
}

func TestSortedQuantileInterpolates(t *testing.T) {
	for q, want := range map[float64]float64{0: 1, 0.25: 1.75, 0.5: 2.5, 1: 4} {
		if got := SortedQuantile([]float64{1, 2, 3, 4}, q); got != want {
			t.Errorf("quantile %g = %v, want %v", q, got, want)
		}
	}
}
