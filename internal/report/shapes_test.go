package report

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"reachmix/internal/num"
	"reachmix/internal/num/numtest"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

func TestBinsAreFewAndHoldNearlyAllWhoAreReached(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		law := distuv.Binomial{N: float64(rapid.IntRange(1, 5000).Draw(t, "n")), P: rapid.Float64Range(1e-9, 0.999).Draw(t, "p")}
		shares := make([]float64, int(law.N)+1)
		for k := range shares {
			shares[k] = law.Prob(float64(k))
		}
		c := contactsOf("", shares)
		bins, held := binsOf(c), 0.0
		for i, b := range bins {
			if held += c.between(b.first, b.last); i > 0 && b.first != bins[i-1].last+1 {
				t.Fatalf("a gap or an overlap in %v", bins)
			}
		}
		if len(bins) > 31 || !(held >= 0.999*c.from(1)) {
			t.Fatalf("%d bins hold %g of %g", len(bins), held, c.from(1))
		}
	})
}

func TestPercentilesGiveTheShapeOfTheDensity(t *testing.T) {
	for name, law := range map[string]interface {
		Quantile(float64) float64
		Prob(float64) float64
	}{"normal": distuv.UnitNormal, "uniform": distuv.UnitUniform, "lognormal": distuv.LogNormal{Mu: 0.2, Sigma: 0.9}} {
		var p percentiles
		for percent := 1.0; percent < 100; percent++ {
			p = append(p, num.Float(law.Quantile(percent/100)))
		}
		curve := p.density(chart.Series{}, p.at(99))
		exact := doc.Collect(curve.X, law.Prob)
		for i := 2; i < len(exact)-2; i++ { // The outermost gaps are smoothed from one side only.
			if want := exact[i] / slices.Max(exact); !numtest.Near(curve.Y[i], want, 0.06) {
				t.Errorf("%s at %.3g is drawn at %.3g, want %.3g", name, curve.X[i], curve.Y[i], want)
			}
		}
	}
}
