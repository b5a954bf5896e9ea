package allocate

import (
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/mmm/simulate"
)

// BenchmarkOptimize times the engine alone, on 2,000 made-up draws of each kind of model. Run it with -cpu 1 for CPU seconds.
func BenchmarkOptimize(b *testing.B) {
	byGeo := object{"optimization": object{"by_geo": true}}
	geoBounds := func(f *fixture) object {
		bounds := object{}
		for g, geo := range f.data.Geos {
			var spend float64
			for cell := g; cell < len(f.data.KPI); cell += len(f.data.Geos) {
				for _, channel := range f.data.Channels {
					spend += channel.Spend[cell]
				}
			}
			bounds[geo] = object{"lower": 0.9 * spend, "upper": 1.1 * spend}
		}
		return object{"optimization": object{"by_geo": true, "geo_bounds": bounds}}
	}
	sized := func(geos, media, rf int, spec object) *fixture {
		f := newFixture(b, simulate.Options{Geos: geos, Periods: 156, Media: media, RF: rf}, spec)
		f.count = 2000
		return f
	}
	usual, sShaped, large := sized(40, 5, 0, nil), sized(40, 5, 0, nil).sShaped(2, 3, 2, 1.5, 2), sized(210, 20, 0, nil)
	for _, c := range []struct {
		name string
		*fixture
		fields object
	}{
		{"40x5/by-geo", usual, byGeo},
		{"40x5/by-geo-bounded", usual, geoBounds(usual)},
		{"40x5/by-geo-target-roi", usual, object{"optimization": object{"by_geo": true, "fixed_budget": false, "target_roi": float64(usual.optimize(nil).Initial.TotalROI)}}},
		{"40x5/by-geo-next-quarter", usual, object{"future": object{"periods": 13}, "optimization": object{"by_geo": true}}},
		{"40x5/by-geo-rf", sized(40, 3, 2, nil), byGeo},
		{"40x5/by-geo-hill-first", sized(40, 5, 0, object{"hill_before_adstock": true}), byGeo},
		{"40x5/s-shaped-quarter-by-period", sShaped, object{"future": object{"periods": 13}, "optimization": object{"by_period": true}}},
		{"40x5/s-shaped-by-geo", sShaped, byGeo},
		{"210x20/by-geo", large, byGeo},
	} {
		b.Run(c.name, func(b *testing.B) {
			request, spent := c.ask(c.fields), budget.Unlimited()
			for b.Loop() {
				spent = budget.Unlimited()
				if _, err := request.optimize(b.Context(), spent); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(spent.Work(), "work/op")
		})
	}
}
