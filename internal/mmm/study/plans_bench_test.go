package study

import (
	"context"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/mmm/simulate"
)

// BenchmarkPlans times requests from a saved model to the reply's bytes, beside the fit that made the model. Run it
// with -cpu 1 for CPU seconds.
func BenchmarkPlans(b *testing.B) {
	for _, size := range []struct{ geos, media int }{{1, 10}, {40, 10}, {210, 12}} {
		b.Run(fmt.Sprintf("%dx156x%d", size.geos, size.media), func(b *testing.B) {
			set := simulate.New(simulate.Options{Geos: size.geos, Periods: 156, Media: size.media, Controls: 2})
			started := time.Now()
			model := must(b, Fit, fields{"data": set.Data, "output": `{"saved_model": true}`}).SavedModel
			fit := time.Since(started)
			const quarter = `{"periods": 13}`
			for _, c := range []struct {
				name    string
				request fields
			}{
				{"default", fields{}},
				{"grid", fields{"optimization": `{"method": "grid"}`}},
				{"by-geo", fields{"optimization": `{"by_geo": true}`}},
				{"frontier", fields{"output": `{"frontier": true}`}},
				{"caution", fields{"optimization": `{"caution": 0.5}`}},
				{"quarter", fields{"future": quarter}},
				{"quarter-by-period", fields{"future": quarter, "optimization": `{"by_period": true}`}},
				{"quarter-by-period-and-geo", fields{"future": quarter, "optimization": `{"by_period": true, "by_geo": true}`}},
				{"quarter-by-period-with-caution", fields{"future": quarter, "optimization": `{"by_period": true, "caution": 0.5}`}},
				{"year-by-period", fields{"future": `{"periods": 52}`, "optimization": `{"by_period": true}`}},
			} {
				request := decode[OptimizeRequest](b, c.request)
				request.SavedModel = model
				b.Run(c.name, func(b *testing.B) { timePlans(b, Optimize, request, fit) })
			}
			var plans []fields
			for i := range 10 {
				spend := fields{}
				for c, channel := range set.Truth.Channels[:size.media] {
					spend[channel.Name] = channel.Spend * (0.75 + 0.05*float64((i+c)%10))
				}
				plans = append(plans, fields{"spend": spend})
			}
			request := decode[ScenariosRequest](b, fields{"selection": `{"start": "2000-01-01"}`, "scenarios": plans})
			request.SavedModel = model
			b.Run("ten-scenarios", func(b *testing.B) { timePlans(b, Scenarios, request, fit) })
		})
	}
}

func timePlans[Q, R any](b *testing.B, run func(context.Context, *budget.Budget, *Q) (R, error), request *Q, fit time.Duration) {
	var spent *budget.Budget
	for b.Loop() {
		spent = budget.Unlimited()
		result, err := run(b.Context(), spent, request)
		check(b, err)
		check(b, json.MarshalWrite(io.Discard, result))
	}
	each := float64(b.Elapsed()) / float64(b.N)
	b.ReportMetric(each/float64(fit), "fits")
	b.ReportMetric(each/spent.Work(), "ns/work")
}
