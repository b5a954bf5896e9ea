package report

import (
	"testing"

	"reachmix/internal/mmm/analysis"
	doc "reachmix/internal/report/document"
)

func TestOnlyAFailedReviewComesBeforeTheAnswer(t *testing.T) {
	for status, want := range map[analysis.Status][2]string{
		analysis.Pass:        {"Answer. The model passes its checks.", "✓ Passed"},
		analysis.NeedsReview: {"Answer. The model’s checks raise doubts, so take this as a rough guide.", "! Look closer: 1 of 1 check"},
		analysis.Fail:        {"Summary. Answer.", "✕ Failed: 1 of 1 check"},
	} {
		review := &analysis.Review{Status: status, Summary: "Summary."}
		review.Checks.Convergence.Status = status
		d := reviewed(&doc.Document{Answer: "Answer."}, review)
		if got := [2]string{d.Answer, d.Headlines[0].Note}; got != want {
			t.Errorf("%s: %q", status, got)
		}
		if warned := len(d.Warnings) == 1 && d.Warnings[0].Code == "health_check_failed"; warned != (status == analysis.Fail) {
			t.Errorf("%s warns %v", status, d.Warnings)
		}
	}
}

func TestFaultyDataAreNoRoughGuide(t *testing.T) {
	review := &analysis.Review{Status: analysis.NeedsReview}
	review.Checks.Data = &analysis.Gauge{Verdict: analysis.Verdict{Status: analysis.NeedsReview}}
	if got := shortVerdict(review); got != "Something in the data looks wrong, so do not act on this yet." {
		t.Errorf("got %q", got)
	}
}
