package report

import (
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/mmm/study"
	doc "reachmix/internal/report/document"
)

func got[R any](t *testing.T) func(R, error) R {
	return func(result R, err error) R {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
}

func TestReportsOnAFlawedModelShowNoCodes(t *testing.T) {
	ctx, b := t.Context(), budget.Unlimited()
	data := got[[]byte](t)(json.Marshal(simulate.New(simulate.Options{Periods: 16, Media: 4, Controls: 2}).Data))
	var fit study.FitRequest
	if err := json.Unmarshal([]byte(`{"sampling": {"draws": 100}, "output": {"saved_model": true}, "data": `+string(data)+"}"), &fit); err != nil {
		t.Fatal(err)
	}
	fitted := got[*study.Result](t)(study.Fit(ctx, b, &fit))
	if !fitted.Warnings.Has("too_little_data") {
		t.Fatalf("the model is not flawed: %v", fitted.Warnings)
	}
	plan := &study.OptimizeRequest{}
	plan.SavedModel = fitted.SavedModel
	// Parameters go by their names too, in brackets, for whoever checks the model.
	hidden, code := regexp.MustCompile(`(?s)<style.*?</style>|<[^>]*>|\(\w+\)`), regexp.MustCompile(`[a-z]+_[a-z_]+`)
	for _, d := range []*doc.Document{Fit(&fit, fitted), Budget(plan, got[*study.OptimizeResult](t)(study.Optimize(ctx, b, plan)))} {
		text := page(t, d)
		for _, found := range code.FindAllString(hidden.ReplaceAllString(text, " "), -1) {
			if !strings.Contains(string(data), found) {
				t.Errorf("%s shows %s", d.Title, found)
			}
		}
		if !strings.Contains(text, fitted.Review.Summary) {
			t.Errorf("%s lacks the model's verdict", d.Title)
		}
	}
}

func TestPeriodsAreNamedAsAReaderWould(t *testing.T) {
	start := dateOf("2024-01-01")
	for grain, want := range map[calendar.Grain]string{calendar.Weekly: "the week of 1 Jan 2024", calendar.Monthly: "Jan 2024", {Months: 12}: "2024", {Days: 28}: "the period of 1 Jan 2024"} {
		if got := period(grain).one(start); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
