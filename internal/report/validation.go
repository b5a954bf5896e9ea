package report

import (
	"fmt"
	"slices"
	"strings"

	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/study"
	"reachmix/internal/mmm/validate"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// validationReport describes what refits showed of a model.
type validationReport struct {
	*validate.Validation
	unit outcome
	span interval
}

// Validation describes the tests of a model by refitting.
func Validation(_ *study.ValidateRequest, result *study.ValidateResult) *doc.Document {
	v := validationReport{&result.Validation, outcome(result.Outcome), intervalOf(result.ConfidenceLevel)}
	d := &doc.Document{
		Title: "How far the model can be trusted", Answer: v.Summary, Warnings: result.Warnings,
		Headlines: append([]doc.Headline{healthHeadline(v.Status, v.HealthScore, append(result.Review.Checks.List(), v.Checks()...))}, v.headlines()...),
	}
	d.Add(v.channelSections()...)
	d.Add(checksSection("Tests by refitting", v.Checks()))
	if v.Backtest != nil {
		d.Add(v.forecastSections()...)
		d.Add(v.historySection())
	}
	if v.Sensitivity != nil {
		d.Add(v.variantSection())
	}
	if v.Recovery != nil {
		d.Add(v.recoverySection())
	}
	d.Add(checksSection("Health checks of the fit", result.Review.Checks.List()), doc.Section{Table: doc.Figures("Totals", v.Validation).In(doc.FilesOnly)})
	return d
}

func (v validationReport) headlines() (headlines []doc.Headline) {
	if b := v.Backtest; b != nil {
		note := "no year before to compare"
		if b.NaiveWMAPE >= 0 {
			note = "last year’s figures miss by " + doc.Share.Show(float64(b.NaiveWMAPE))
		}
		headlines = append(headlines, doc.Headline{Label: "Forecast error", Value: doc.Share.Show(float64(b.WMAPE)), Note: note})
	}
	if p := v.Placebo; p != nil {
		headlines = append(headlines, doc.Headline{Label: "Placebo’s " + v.unit.roi(), Value: doc.Ratio.Show(float64(p.ROI.Mean)), Note: "it should be near 0"})
	}
	if r := v.Recovery; r != nil {
		headlines = append(headlines, doc.Headline{
			Label: "Error on planted ROIs", Value: doc.Share.Show(float64(r.Error)), Note: "intervals held " + doc.Share.Show(float64(r.Coverage)) + " of them",
		})
	}
	return headlines
}

func (v validationReport) channelSections() []doc.Section {
	roi := estimates(chart.Series{Mark: chart.Dots, Color: chart.Blue}, v.Channels, func(c validate.Channel) analysis.Brief { return c.ROI })
	columns := []doc.Column{doc.Col("name", "Channel", doc.Text), doc.Col("roi_mean", "ROI", doc.Ratio), evidenceColumn, reasonColumn}
	return []doc.Section{{
		Title: "What each ROI rests on", Note: "Lines are " + v.span.String() + "s. " + evidenceNote,
		Chart: chart.Chart{{
			X: v.unit.roiAxis(), Rule: v.unit.breakEven(), Series: []chart.Series{labeled(roi, doc.Ratio.Show)},
			Categories: doc.Collect(v.Channels, func(c validate.Channel) string {
				return fmt.Sprintf("%s (%s)", c.Name, strings.ToLower(grades[c.Evidence].name))
			}),
		}},
		Table: doc.Tabulate("", v.Channels, columns, func(c validate.Channel) []any {
			return []any{c.Name, c.ROI.Mean, grades[c.Evidence].name, c.Reason}
		}).In(doc.Digest),
	}, {Table: doc.Records("Channels", v.Channels, columns...).In(doc.FilesOnly)}}
}

func (v validationReport) forecastSections() []doc.Section {
	var periods []validate.Period
	for _, origin := range v.Backtest.Origins {
		periods = append(periods, origin.OverTime...)
	}
	days := doc.Collect(periods, func(p validate.Period) float64 { return float64(p.Time) })
	series := []chart.Series{
		estimates(chart.Series{Name: "Forecast", Color: chart.Blue, X: days}, periods, func(p validate.Period) analysis.Brief { return p.Forecast }),
		{Name: "Actual", Color: chart.Ink, X: days, Y: doc.Collect(periods, func(p validate.Period) float64 { return p.Actual })},
	}
	return []doc.Section{{
		Title: "Forecasts of the past",
		Note: fmt.Sprintf("Each run of %s was forecast from the data before it, given its spend and controls. The band is a %s.",
			doc.Counted(v.Backtest.Horizon, "period"), v.span),
		Chart: chart.Chart{{X: chart.Axis{Label: "Period", Unit: chart.Days}, Y: chart.Axis{Label: "Total " + v.unit.noun(), Zero: true}, Series: series}},
		Table: doc.Records("Backtest", v.Backtest.Origins, doc.Col("time", "Data up to", doc.Date), doc.Col("wmape", "Error (wMAPE)", doc.Share),
			doc.Col("naive_wmape", "Error of last year’s figures", doc.Share), doc.Col("coverage", "Inside the interval", doc.Share)),
	}, {
		Table: doc.Records("Forecasts", periods, doc.Col("time", "Period", doc.Date), doc.Col("actual", "Actual", doc.Amount)).In(doc.FilesOnly),
	}}
}

// fitted is the model's own ROIs.
func (v validationReport) fitted() []validate.Estimate {
	return doc.Collect(v.Channels, func(c validate.Channel) validate.Estimate { return c.Estimate })
}

// refitPanels has a panel for each channel, with its ROI in each of some fits, and a table of the same for files.
func (v validationReport) refitPanels(name string, labels []string, fits [][]validate.Estimate) (panels chart.Chart, _ *doc.Table) {
	type row struct {
		Fit string `json:"fit"`
		validate.Estimate
	}
	var all []row
	for _, channel := range v.Channels {
		var rows []row
		for i, rois := range fits {
			if at := slices.IndexFunc(rois, func(e validate.Estimate) bool { return e.Name == channel.Name }); at >= 0 {
				rows = append(rows, row{labels[i], rois[at]})
			}
		}
		dots := estimates(chart.Series{Mark: chart.Dots, Color: chart.Blue}, rows, func(r row) analysis.Brief { return r.ROI })
		all, panels = append(all, rows...), append(panels, chart.Panel{
			Title: channel.Name, X: chart.Axis{Label: v.unit.roi(), Zero: true},
			Categories: doc.Collect(rows, func(r row) string { return r.Fit }), Series: []chart.Series{labeled(dots, doc.Ratio.Show)},
		})
	}
	return panels, doc.Records(name, all, doc.Col("name", "Channel", doc.Text), doc.Col("fit", "Fit", doc.Text), doc.Col("roi_mean", "ROI", doc.Ratio)).In(doc.FilesOnly)
}

func (v validationReport) historySection() doc.Section {
	origins := v.Backtest.Origins
	section := doc.Section{Title: "ROIs as the data arrived", Note: "Each is over all the periods up to that date. One that keeps moving is not yet known, or is changing."}
	section.Chart, section.Table = v.refitPanels("ROIs by origin",
		append(doc.Collect(origins, func(o validate.Origin) string { return day(o.Time) }), "All data"),
		append(doc.Collect(origins, func(o validate.Origin) []validate.Estimate { return o.Channels }), v.fitted()))
	return section
}

func (v validationReport) variantSection() doc.Section {
	variants := append([]validate.Variant{{Name: "as_fitted", Channels: v.fitted()}}, v.Sensitivity.Variants...)
	section := doc.Section{
		Title: "ROIs under other assumptions",
		Note:  "The model was fitted again with " + strings.Join(doc.Collect(variants[1:], func(v validate.Variant) string { return v.Description }), "; with ") + ".",
	}
	words := strings.NewReplacer("_roi_", " ", "_", " ")
	section.Chart, section.Table = v.refitPanels("ROIs by assumption",
		doc.Collect(variants, func(v validate.Variant) string { return words.Replace(v.Name) }),
		doc.Collect(variants, func(v validate.Variant) []validate.Estimate { return v.Channels }))
	return section
}

func (v validationReport) recoverySection() doc.Section {
	type row struct {
		Round int `json:"round"`
		validate.Planting
	}
	var rows []row
	for i, round := range v.Recovery.Rounds {
		for _, channel := range round.Channels {
			rows = append(rows, row{i + 1, channel})
		}
	}
	found := doc.Collect(v.Channels, func(c validate.Channel) float64 { return max(float64(c.Recovered), 0) })
	return doc.Section{
		Title: "Could these data find a known ROI?",
		Note:  "Higher and lower ROIs were planted in your sales, on your own spend. At 100% the model finds all of the difference; at 0% it cannot see the channel.",
		Chart: chart.Chart{{
			X:          chart.Axis{Label: "Share of the planted difference that was found", Unit: chart.Share, Zero: true},
			Categories: doc.Collect(v.Channels, func(c validate.Channel) string { return c.Name }), Series: []chart.Series{bars("", chart.Sky, found, doc.Share.Show)},
		}},
		Table: doc.Records("Planted ROIs", rows, doc.Col("round", "Round", doc.Count), doc.Col("name", "Channel", doc.Text),
			doc.Col("planted", "Planted", doc.Ratio), doc.Col("roi_mean", "Found", doc.Ratio)).In(doc.FilesOnly),
	}
}
