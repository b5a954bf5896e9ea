package study

import (
	"io"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/saved"
	"reachmix/internal/mmm/simulate"
)

// BenchmarkReport times what follows sampling, on 2,000 draws. ns/work compares the time with the estimate.
func BenchmarkReport(b *testing.B) {
	for _, size := range []struct {
		name        string
		geos, media int
	}{{"1x156x6", 1, 5}, {"10x156x6", 10, 5}, {"40x156x6", 40, 5}, {"50x156x12", 50, 11}, {"210x156x20", 210, 19}} {
		b.Run(size.name, func(b *testing.B) {
			ctx, unlimited := b.Context(), budget.Unlimited()
			set := simulate.New(simulate.Options{Geos: size.geos, Periods: 156, Media: size.media, Organic: 1, Controls: 2, Treatments: 1, NonRevenue: true})
			design := decode[Design](b, fields{"data": set.Data})
			s, err := design.open(ctx, unlimited)
			check(b, err)
			draws, err := draws.FromPrior(ctx, unlimited, s.Model, 2000, 1)
			check(b, err)
			check(b, draws.Round(ctx, unlimited))
			file, err := saved.Write(ctx, unlimited, draws, saved.Notes{}, 0)
			check(b, err)
			timed := func(name string, run func(*budget.Budget) (*Result, error)) {
				b.Run(name, func(b *testing.B) {
					spent := budget.Unlimited()
					for b.Loop() {
						result, err := run(spent)
						check(b, err)
						check(b, json.MarshalWrite(io.Discard, result))
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/spent.Work(), "ns/work")
				})
			}
			for name, output := range map[string]*Output{
				"summaries": {}, "curves": {Output: analysis.Output{ResponseCurves: analysis.Choice[float64]{Usual: true}}}, "save": {SavedModel: true},
			} {
				timed(name, func(spent *budget.Budget) (*Result, error) {
					s, err := design.open(ctx, spent)
					check(b, err)
					_, err = s.reserve(ctx, spent, budget.Cost{}, 2000, output)
					check(b, err)
					return s.answer(ctx, spent, analysis.Posterior, draws, output)
				})
			}
			timed("analyze", func(spent *budget.Budget) (*Result, error) {
				return Analyze(ctx, spent, &AnalyzeRequest{Input: Input{SavedModel: file}})
			})
		})
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
