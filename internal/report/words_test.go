package report

import (
	"testing"

	"reachmix/internal/mmm/analysis"
)

func TestTheHealthHeadlineTellsOfDoubts(t *testing.T) {
	m := mixReport{Report: &analysis.Report{Review: &analysis.Review{Status: analysis.Pass, HealthScore: 99.7}}}
	checks := &m.Review.Checks
	checks.Convergence = analysis.ConvergenceCheck{Status: analysis.Pass, Parameter: new("roi_m"), MaxRHat: 1}
	checks.GoodnessOfFit = &analysis.FitCheck{Status: analysis.NeedsReview}
	if note := m.healthHeadline().Note; note != "✓ Passed, with 1 check to look at" {
		t.Errorf("the headline says %q", note)
	}
}

func TestAmountsAndChancesInSentences(t *testing.T) {
	for want, got := range map[string]string{
		"1.00M": brief(999_700), "12.3k": brief(12_345), "9,999": brief(9999), "−250B": brief(-2.5e11), "over 99%": chance(1),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
