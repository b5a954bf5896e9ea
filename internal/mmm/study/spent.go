package study

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
)

// asBought scores the selected periods as a plan that changes nothing, so that an analysis and a budget agree.
func (s *Study) asBought(ctx context.Context, b *budget.Budget, count float64, output *Output) (*allocate.Job[allocate.Comparison], error) {
	ground := allocate.Ground{Scope: s.Scope, Draws: count, ConfidenceLevel: output.ConfidenceLevel, Margin: s.question.Margin}
	return allocate.Scenarios(ctx, b, ground, []allocate.Scenario{{}})
}

// addOfSpend tells a report what the spend of its periods earned.
func (s *Study) addOfSpend(ctx context.Context, b *budget.Budget, report *analysis.Report, store *draws.Store, output *Output) error {
	job, err := s.asBought(ctx, b, float64(store.Len()), output)
	if err != nil {
		return err
	}
	scored, err := job.Run(ctx, store)
	if err != nil {
		return err
	}
	all := scored.Scenarios[0]
	report.TotalPaid.OfSpend = analysis.OfSpend{OutcomeOfSpend: &all.IncrementalOutcome, ROIOfSpend: &all.ROI, ProfitOfSpend: all.Profit}
	for i, c := range all.Channels {
		report.Channels[i].OfSpend = analysis.OfSpend{OutcomeOfSpend: &c.IncrementalOutcome, ROIOfSpend: &c.ROI, MROIOfSpend: &c.MROI, ProfitOfSpend: c.Profit}
	}
	return nil
}
