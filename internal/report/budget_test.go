package report

import (
	"bytes"
	"context"
	"html"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/mmm/study"
	"reachmix/internal/num/numtest"
	doc "reachmix/internal/report/document"
)

// planned answers a request, given as JSON members, on a small model in euros.
func planned[Q, R any](t *testing.T, run func(context.Context, *budget.Budget, *Q) (R, error), members string) (*Q, R) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	data, err := json.Marshal(simulate.New(simulate.Options{Geos: 2, Periods: 60, Media: 2, NonRevenue: true}).Data)
	check(err)
	design := `{"data": {"currency": "EUR", ` + string(data[1:]) + ", "
	var prior study.PriorRequest
	check(json.Unmarshal([]byte(design+`"sampling": {"draws": 40}, "output": {"draws": true}}`), &prior))
	drawn, err := study.Prior(t.Context(), budget.Unlimited(), &prior)
	check(err)
	draws, err := json.Marshal(drawn.Draws)
	check(err)
	request := new(Q)
	check(json.Unmarshal([]byte(design+`"future": {"periods": 4}, "draws": `+string(draws)+", "+members+"}"), request))
	result, err := run(t.Context(), budget.Unlimited(), request)
	check(err)
	return request, result
}

// page writes a document in every format, and returns the report's text.
func page(t *testing.T, d *doc.Document) (text string) {
	t.Helper()
	for _, format := range doc.Formats() {
		var out bytes.Buffer
		if err := format.Write(t.Context(), budget.Unlimited(), &out, d); err != nil {
			t.Fatal(format.Name, err)
		}
		if format.Name == "html" {
			text = html.UnescapeString(out.String())
		}
	}
	return text
}

func TestBudgetReportsSayWhatTheyRestOn(t *testing.T) {
	for members, c := range map[string]struct{ says, omits []string }{
		`"margin": 0.35, "output": {"confidence_level": 0.8, "frontier": true}`: {
			[]string{"the same €", "80% interval", "break even at an ROI of 2.86", "Profit (€)", "What another budget would do"}, []string{"90%", "When to spend"}},
		`"selection": {"use_kpi": true}, "output": {"frontier": true}`: {
			[]string{"Cost per conversion (€)", "units of the KPI"}, []string{"Incremental KPI (€)", "break-even", "less spend"}},
		`"optimization": {"by_period": true, "by_geo": true, "caution": 0.5}`: {
			[]string{"When to spend it", "spend by geo (€)", "If things go badly, the plan adds €", "No margin was given"}, []string{"Profit (€)"}},
		`"margin": 1e-6, "optimization": {"fixed_budget": false}`: {[]string{"spending €0 in place of", "Change in profit", "Stop, and save"}, nil},
	} {
		text := page(t, Budget(planned(t, study.Optimize, members)))
		for _, phrase := range slices.Concat(c.says, c.omits, []string{"NaN", "Inf"}) {
			if want := slices.Contains(c.says, phrase); strings.Contains(text, phrase) != want {
				t.Errorf("%s: has %q: %v", members, phrase, !want)
			}
		}
	}
}

func TestTheWorkbookHasEachSpendByPeriod(t *testing.T) {
	request, result := planned(t, study.Optimize, `"optimization": {"by_period": true, "by_geo": true}`)
	sections := Budget(request, result).Sections
	table := sections[slices.IndexFunc(sections, func(s doc.Section) bool { return s.Table != nil && s.Table.Name == "Periods" })].Table
	inGeos := map[bool]float64{}
	for i := range table.Rows {
		inGeos[table.Row(i)[1] != ""] += table.Row(i)[4].(float64)
	}
	if total := result.Optimized.Budget; !numtest.Near(inGeos[true], total, 1e-9*total) || !numtest.Near(inGeos[false], total, 1e-9*total) {
		t.Errorf("the rows come to %v of %g", inGeos, total)
	}
}

func TestTheDearestScenarioDoesNotWinForItsSize(t *testing.T) {
	d := Scenarios(planned(t, study.Scenarios, `"margin": 0.01, "scenarios": [{"name": "Same"}, {"name": "Lavish", "spend": {"TV": 1e8}}, {"name": "Lean", "spend": {"TV": 0}}]`))
	if page(t, d); !strings.Contains(d.Answer, "“Lean”") || !strings.Contains(d.Answer, "Its profit of −€") {
		t.Error(d.Answer)
	}
}
