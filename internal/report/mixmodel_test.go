package report

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/mmm/study"
	"reachmix/internal/num"
	"reachmix/internal/num/numtest"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var reviewedSet = simulate.New(simulate.Options{Geos: 2, Periods: 70, Media: 3, Controls: 1, Treatments: 1, NonRevenue: true})

// savedModel fits reviewedSet in euros, with further members of the request.
func savedModel(t *testing.T, members string) []byte {
	t.Helper()
	data, err := json.Marshal(reviewedSet.Data)
	noError(t, err)
	var request study.FitRequest
	noError(t, json.Unmarshal([]byte(`{"data": {"currency": "EUR", `+string(data[1:])+`, "output": {"saved_model": true}`+members+"}"), &request))
	result, err := study.Fit(t.Context(), budget.Unlimited(), &request)
	noError(t, err)
	return result.SavedModel
}

func analyzed(t *testing.T, model []byte, text string) (*doc.Document, *study.Result) {
	t.Helper()
	var request study.AnalyzeRequest
	times := reviewedSet.Times
	noError(t, json.Unmarshal([]byte(strings.NewReplacer("LATE", `"start": "`+times[57]+`"`, "EARLY", `"start": "`+times[5]+`", "end": "`+times[17]+`"`).Replace(text)), &request))
	request.SavedModel = model
	ExpandMixModel(&request.Output)
	result, err := study.Analyze(t.Context(), budget.Unlimited(), &request)
	noError(t, err)
	return Analysis(&request, result), result
}

func sectionOf(d *doc.Document, title string) doc.Section {
	return d.Sections[slices.IndexFunc(d.Sections, func(s doc.Section) bool { return s.Title == title })]
}

func TestAMixModelsReportAnswersWhatWasAsked(t *testing.T) {
	model := savedModel(t, "")
	for request, c := range map[string]struct {
		header      string
		says, omits []string
	}{
		`{}`: {"name,spend,", []string{"of media spend added an estimated €", "No margin was given", "What changed", "on the 18 weeks from"}, []string{"then or later", "Profit on media"}},
		`{"margin": 0.35, "output": {"contributions": "quarter", "confidence_level": 0.8}}`: {
			"period,name,type,mean", []string{"At a margin of 35%", "the break-even of 2.86", "80% interval", "average week of a quarter"}, nil},
		`{"selection": {LATE}, "versus": {EARLY}}`: {"name,type,mean", []string{"on the 13 weeks from", "In that time", "then or later"}, nil},
		`{"selection": {"use_kpi": true}}`:         {"name,spend,", []string{"units of the KPI", "Cost per unit of KPI (€)"}, []string{"Incremental KPI (€)", "break-even", "less spend"}},
	} {
		d, _ := analyzed(t, model, request)
		text := page(t, d)
		for _, phrase := range slices.Concat(c.says, c.omits, []string{"NaN", "%!"}) {
			if want := slices.Contains(c.says, phrase); strings.Contains(text, phrase) != want {
				t.Errorf("%s: has %q: %v", request, phrase, !want)
			}
		}
		var table bytes.Buffer
		noError(t, doc.Formats()[0].Write(t.Context(), budget.Unlimited(), &table, d))
		if !strings.HasPrefix(table.String(), c.header) {
			t.Errorf("%s: the CSV starts %.60q", request, table.String())
		}
	}

	d, result := analyzed(t, model, `{"selection": {LATE}}`)
	if want := ratio(result.TotalPaid.ROIOfSpend.Mean); d.Headlines[0].Value != want {
		t.Errorf("the report leads with %s, not %s", d.Headlines[0].Value, want)
	}
	for _, title := range []string{"From the baseline to revenue", "What changed"} {
		panel := sectionOf(d, title).Chart[0]
		end := func(row int) float64 {
			return panel.Series[slices.IndexFunc(panel.Series, func(s chart.Series) bool { return !math.IsNaN(s.Y[row]) })].Y[row]
		}
		if last := len(panel.Categories) - 1; !numtest.Near(end(last-1), end(last), 1e-6*result.Change.Selection.Actual) {
			t.Errorf("%s: the steps come to %g of %g", title, end(last-1), end(last))
		}
	}
}

func TestAReportFromASavedModelStatesItsExperiments(t *testing.T) {
	for _, preset := range []string{"standard", "meridian"} {
		model := savedModel(t, `, "sampling": {"chains": 1, "warmup": 30, "draws": 20}, "spec": {"preset": "`+preset+`"}, "calibration": {"experiments": [{"channel": "TV", "name": "Spring test", "kpi_type": "revenue",
			"point_estimate": 1.25, "standard_error": 0.5, "spend": 50000, "start": "`+reviewedSet.Times[20]+`", "end": "`+reviewedSet.Times[28]+`"}]}`)
		if d, _ := analyzed(t, model, "{}"); !strings.Contains(page(t, d), "TV (“Spring test”), a return of 1.25 with a standard error of 0.50") {
			t.Errorf("%s: the report does not state the test", preset)
		}
	}
}

func TestAReportStatesWhatItAssumedOfTime(t *testing.T) {
	d, _ := analyzed(t, savedModel(t, `, "sampling": {"chains": 1, "warmup": 30, "draws": 20},
		"spec": {"media_before": "none", "prior": {"delay_m": {"TV": {"family": "deterministic", "loc": 1}}}}`), "{}")
	if text := page(t, d); !strings.Contains(text, "may build up before it fades") || !strings.Contains(text, "taken not to have run") {
		t.Error("the report lacks the delay or the launch")
	}
}

func TestAdviceNeedsTheWholeInterval(t *testing.T) {
	between := func(low, high num.Float) analysis.Summary {
		return analysis.Summary{Mean: (low + high) / 2, CILo: low, CIHi: high}
	}
	m := mixReport{Report: &analysis.Report{Economics: analysis.Economics{Margin: 0.5, BreakEvenROI: 2}}}
	for want, e := range map[string]earning{
		"▲ Spend more":         {roi: between(3, 5), mroi: between(2.1, 3)},
		"Hold, or test a rise": {roi: between(3, 5), mroi: between(1.9, 3)},
		"Hold, or test a cut":  {roi: between(3, 5), mroi: between(1, 2.1)},
		"▼ Spend less":         {roi: between(3, 5), mroi: between(1, 1.9)},
		"▼ Cut":                {roi: between(1, 1.9), mroi: between(0.5, 1)},
		"Run an experiment":    {roi: between(3, 5), mroi: between(2.1, 3), evidence: analysis.FromPrior},
	} {
		if action, _ := m.advice(e, 2); action != want {
			t.Errorf("got %q, want %q", action, want)
		}
	}
}

func TestLossesStackDownward(t *testing.T) {
	s := stack([]float64{0}, []layer{{values: []float64{3}}, {values: []float64{-1}}, {values: []float64{2}}})
	if got := []float64{s[1].From[0], s[1].Y[0], s[2].From[0], s[2].Y[0]}; !slices.Equal(got, []float64{0, -1, 3, 5}) {
		t.Error(got)
	}
}
