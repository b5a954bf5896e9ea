package study

import (
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/simulate"
)

// BenchmarkVerdict sets the checks, the review and a validation beside the fit; run it with -cpu 1. "judge" is the whole of
// what a budget pays for its review. A fit pays less, since it has already run the draws and summarised the parameters.
func BenchmarkVerdict(b *testing.B) {
	for name, options := range map[string]simulate.MarketOptions{
		"national": {Seed: 3, Periods: 156}, "daily": {Seed: 3, Days: 1, Periods: 730}, "20 geos": {Seed: 3, Geos: 20, Periods: 156},
	} {
		b.Run(name, func(b *testing.B) {
			ctx, request := b.Context(), fields{"data": simulate.NewMarket(options).Data}
			file := must(b, Fit, request.with(fields{"output": `{"saved_model": true}`})).SavedModel
			f, err := (&Input{SavedModel: file}).Open(ctx, budget.Unlimited())
			check(b, err)
			store, err := f.Draws(ctx, budget.Unlimited())
			check(b, err)
			fit := decode[FitRequest](b, request)
			timed := func(name string, run func(*budget.Budget) error) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						check(b, run(budget.Unlimited()))
					}
				})
			}
			timed("fit", func(spent *budget.Budget) error {
				_, err := Fit(ctx, spent, fit)
				return err
			})
			timed("checks", func(*budget.Budget) error { return f.Model.Data.Findings().Refusal() })
			timed("judge", func(spent *budget.Budget) error {
				_, _, err := analysis.Judge(ctx, spent, store, analysis.Record{})
				return err
			})
			timed("validate", func(spent *budget.Budget) error {
				_, err := Validate(ctx, spent, &ValidateRequest{SavedModel: file})
				return err
			})
		})
	}
}
