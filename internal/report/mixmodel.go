package report

import (
	"cmp"
	"fmt"
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/study"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// outcome is the unit of a mix model's results.
type outcome string

func (o outcome) isMoney() bool { return o == analysis.Revenue }

func (o outcome) noun() string {
	if o.isMoney() {
		return "revenue"
	}
	return "KPI"
}

func (o outcome) added() string { return "Incremental " + o.noun() }

func (o outcome) amount(x float64) string {
	if o.isMoney() {
		return brief(x) + " of revenue"
	}
	return brief(x) + " units of the KPI"
}

// roi names the outcome per unit of spend where no axis explains it: an ROI in other units is easily taken for money.
func (o outcome) roi() string {
	if o.isMoney() {
		return "ROI"
	}
	return "ROI in KPI units"
}

func (o outcome) roiAxis() chart.Axis {
	return chart.Axis{Label: "ROI: " + o.noun() + " per unit of spend", Zero: true}
}

// breakEven marks an ROI of 1, which means something only in money.
func (o outcome) breakEven() *chart.Rule {
	if !o.isMoney() {
		return nil
	}
	return &chart.Rule{Name: "Revenue equals spend", At: 1}
}

// mixReport describes the analysis of one set of draws.
type mixReport struct {
	*analysis.Report
	unit outcome
	span interval
	// paid are the paid channels, by falling ROI.
	paid []analysis.Channel
}

// Prior describes what the priors alone expect.
func Prior(request *study.PriorRequest, result *study.Result) *doc.Document {
	return describeMixModel(result, &request.Design, &request.Output)
}

// Fit describes a fitted mix model.
func Fit(request *study.FitRequest, result *study.Result) *doc.Document {
	return describeMixModel(result, &request.Design, &request.Output)
}

// Analysis describes a saved model or given draws.
func Analysis(request *study.AnalyzeRequest, result *study.Result) *doc.Document {
	return describeMixModel(result, &request.Design, &request.Output)
}

// ExpandMixModel turns on the outputs that a whole report of a mix model shows.
func ExpandMixModel(output *study.Output) {
	output.OptimalFrequency = true
	output.ResponseCurves.Usual = output.ResponseCurves.List == nil
	output.PriorPosterior.Usual = output.PriorPosterior.List == nil
}

// describeMixModel opens with the priors beside the posteriors if the request named parameters for that chart.
func describeMixModel(result *study.Result, design *study.Design, output *study.Output) *doc.Document {
	m := mixReport{Report: &result.Report, unit: outcome(result.Outcome), span: intervalOf(result.ConfidenceLevel)}
	m.paid = slices.DeleteFunc(slices.Clone(m.Channels), func(c analysis.Channel) bool { return c.ROI == nil })
	slices.SortStableFunc(m.paid, func(a, b analysis.Channel) int { return cmp.Compare(b.ROI.Mean, a.ROI.Mean) })

	d := &doc.Document{
		Title:    "Marketing mix model",
		Answer:   m.answer(design.Selection),
		Warnings: result.Warnings,
		Headlines: []doc.Headline{
			m.span.headline("Paid media’s "+m.unit.roi(), m.TotalPaid.ROI, doc.Ratio.Show),
			m.span.headline(m.unit.added(), m.TotalPaid.IncrementalOutcome, brief),
			m.span.headline("Paid media’s share", m.TotalPaid.PctOfContribution, doc.Percent.Show),
		},
	}
	if m.Distribution == analysis.Prior {
		d.Title += " · priors only"
	}
	reviewed(d, m.Review)
	parameters, parameterTable := m.parameterSections()
	parametersFirst := output.PriorPosterior.List != nil
	if parametersFirst {
		d.Add(parameters...)
	}
	d.Add(m.roiSection(), m.contributionSection(), m.responseSection(), m.frequencySection())
	d.Add(m.overTimeSections()...)
	d.Add(healthSections(m.Review)...)
	d.Add(strengthSections(result.Drifting, result.ConfidenceLevel)...)
	d.Add(experimentSections(result.Experiments, result.ConfidenceLevel)...)
	d.Add(calibrationSections(result.Calibration)...)
	if !parametersFirst {
		d.Add(parameters...)
	}
	d.Add(doc.Section{Table: parameterTable}, m.convergenceSection(), doc.Section{Table: doc.Figures("Totals and diagnostics", m.Report).In(doc.FilesOnly)})
	return d
}

func (m mixReport) answer(selection analysis.Selection) string {
	periods := m.Fit.OverTime
	scope := fmt.Sprintf("From %s to %s", day(dateOf(periods[0].Time)), day(dateOf(periods[len(periods)-1].Time)))
	if len(periods) == 1 {
		scope = "In the period of " + day(dateOf(periods[0].Time))
	} else if first := slices.Index(m.Model.Times, periods[0].Time); m.Model.Times[first+len(periods)-1] != periods[len(periods)-1].Time {
		scope = "In " + doc.Counted(len(periods), "selected period")
	}
	if geos := len(slices.Compact(slices.Sorted(slices.Values(selection.Geos)))); geos > 0 && geos < m.Model.NGeos {
		scope += fmt.Sprintf(", in %d of %d geos", geos, m.Model.NGeos)
	}
	spend, added := brief(m.TotalPaid.Spend), m.unit.amount(float64(m.TotalPaid.IncrementalOutcome.Mean))
	if m.Distribution == analysis.Prior {
		return fmt.Sprintf("%s, the priors alone expect %s of media spend to add %s. Nothing has been fitted.", scope, spend, added)
	}
	answer := fmt.Sprintf("%s, %s of media spend added an estimated %s.", scope, spend, added)
	if len(m.paid) > 1 && num.Finite(float64(m.paid[1].ROI.Mean)) {
		best, next := m.paid[0], m.paid[1]
		answer += fmt.Sprintf(" The highest %s is that of %s, at %s", m.unit.roi(), best.Name, doc.Ratio.Show(float64(best.ROI.Mean)))
		if best.ROI.CILo < next.ROI.CIHi {
			answer += ", though its interval overlaps that of " + next.Name
		}
		answer += "."
	}
	return answer
}

// dateOf reads a date of a reply, which is always ISO 8601.
func dateOf(text string) calendar.Date {
	date, _ := calendar.Parse(text)
	return date
}

func day(date calendar.Date) string { return date.Time().Format("2 Jan 2006") }

func channelName(c analysis.Channel) string { return c.Name }

func (m mixReport) roiSection() doc.Section {
	roi := estimates(chart.Series{Name: "ROI", Mark: chart.Dots, Color: chart.Blue}, m.paid,
		func(c analysis.Channel) analysis.Brief { return briefOf(*c.ROI) })
	marginal := estimates(chart.Series{Name: "Marginal ROI", Mark: chart.Dots, Color: chart.Orange}, m.paid,
		func(c analysis.Channel) analysis.Brief { return briefOf(*c.MROI) })
	note := "Dots are means and lines " + m.span.String() + "s. Marginal ROI is what a little more spend would return."
	shareOfSpend, costPerUnit := "Share of spend", ""
	if !m.unit.isMoney() { // The page has room for one of the two.
		shareOfSpend, costPerUnit = "", "Cost per unit of KPI"
		note += " The cost per unit is a median."
	}
	return doc.Section{
		Title: "Return on investment",
		Note:  note,
		Chart: chart.Chart{{
			X: m.unit.roiAxis(), Rule: m.unit.breakEven(), Categories: doc.Collect(m.paid, channelName),
			Series: []chart.Series{labeled(roi, doc.Ratio.Show), labeled(marginal, doc.Ratio.Show)},
		}},
		Table: doc.Records("Channels", m.Channels, slices.Concat(
			[]doc.Column{doc.Col("name", "Channel", doc.Text), doc.Col("spend", "Spend", doc.Amount), doc.Col("pct_of_spend", shareOfSpend, doc.Percent),
				doc.Col("incremental_outcome_mean", m.unit.added(), doc.Amount)},
			m.span.columns("roi", "ROI", doc.Ratio), []doc.Column{evidenceColumn, doc.Col("mroi_mean", "Marginal ROI", doc.Ratio), doc.Col("cpik_median", costPerUnit, doc.Ratio)})...),
	}
}

func (m mixReport) contributionSection() doc.Section {
	parts := slices.Clone(m.Channels)
	slices.SortStableFunc(parts, func(a, b analysis.Channel) int {
		return cmp.Compare(b.PctOfContribution.Mean, a.PctOfContribution.Mean)
	})
	shares := estimates(chart.Series{Mark: chart.Bars, Color: chart.Sky}, parts, func(c analysis.Channel) analysis.Brief {
		pct := c.PctOfContribution
		return analysis.Brief{Mean: pct.Mean / 100, CILo: pct.CILo / 100, CIHi: pct.CIHi / 100}
	})
	baseline := m.Baseline.PctOfContribution
	return doc.Section{
		Title: "Contributions",
		Note: fmt.Sprintf("The baseline, which would have come without any of these, is %s (%s). Lines are %ss.",
			doc.Percent.Show(float64(baseline.Mean)), m.span.between(baseline.CILo, baseline.CIHi, doc.Percent.Show), m.span),
		Chart: chart.Chart{{
			X:          chart.Axis{Label: "Share of expected " + m.unit.noun(), Unit: chart.Share, Zero: true},
			Categories: doc.Collect(parts, channelName), Series: []chart.Series{labeled(shares, doc.Share.Show)},
		}},
	}
}

func (m mixReport) responseSection() doc.Section {
	type point struct {
		Name string `json:"name"`
		analysis.ResponsePoint
	}
	section := doc.Section{
		Title: "Response curves",
		Note:  "What each channel would add at other levels of spend, with its " + m.span.String() + ". The far ends rest on the priors.",
	}
	var rows []point
	for _, curve := range m.ResponseCurves {
		points := slices.SortedFunc(slices.Values(curve.Points), func(a, b analysis.ResponsePoint) int { return cmp.Compare(a.Multiplier, b.Multiplier) })
		line := estimates(chart.Series{Color: chart.Blue}, points, func(p analysis.ResponsePoint) analysis.Brief { return p.IncrementalOutcome })
		var actual chart.Series
		for _, p := range points {
			rows, line.X = append(rows, point{curve.Name, p}), append(line.X, float64(p.Spend))
			if p.Multiplier == 1 {
				actual = marker("Actual spend", chart.Vermillion, float64(p.Spend), float64(p.IncrementalOutcome.Mean))
			}
		}
		section.Chart = append(section.Chart, chart.Panel{
			Title: curve.Name, X: chart.Axis{Label: "Spend", Zero: true}, Y: chart.Axis{Label: m.unit.added(), Zero: true},
			Series: []chart.Series{line, actual},
		})
	}
	section.Table = doc.Records("Response curves", rows, append(
		[]doc.Column{doc.Col("name", "Channel", doc.Text), doc.Col("multiplier", "Multiplier", doc.Ratio), doc.Col("spend", "Spend", doc.Amount)},
		m.span.columns("incremental_outcome", m.unit.added(), doc.Amount)...)...).In(doc.FilesOnly)
	return section
}

func (m mixReport) frequencySection() doc.Section {
	const widestChart = 30 // one wild frequency in the data would squeeze the curve against the axis
	section := doc.Section{Title: "Best frequency", Note: "The mean ROI if the same impressions were spread over more people, or fewer."}
	var rows [][]any
	for _, channel := range m.OptimalFrequency {
		line := chart.Series{Color: chart.Blue}
		for _, p := range channel.Grid {
			if p.Frequency <= max(widestChart, 2*channel.OptimalFrequency) {
				line.X, line.Y = append(line.X, p.Frequency), append(line.Y, float64(p.ROI))
			}
			rows = append(rows, []any{channel.Name, p.Frequency, p.ROI, p.Frequency == channel.OptimalFrequency})
		}
		section.Chart = append(section.Chart, chart.Panel{
			Title: channel.Name + ": best at " + doc.Fixed(channel.OptimalFrequency, 1), X: chart.Axis{Label: "Frequency"}, Y: chart.Axis{Label: "ROI", Zero: true},
			Series: []chart.Series{line}, Rule: &chart.Rule{Name: "Best frequency", At: channel.OptimalFrequency},
		})
	}
	section.Table = doc.Listed("Frequency", []doc.Column{
		doc.Col("name", "Channel", doc.Text), doc.Col("frequency", "Frequency", doc.Ratio), doc.Col("roi", "ROI", doc.Ratio), doc.Col("optimal", "Best", doc.Text),
	}, rows).In(doc.FilesOnly)
	return section
}

func (m mixReport) driftNote() string {
	if m.Model.NKnots > 0 {
		return ""
	}
	return " Both follow a drift in demand that nothing in the table explains; the measures of fit give it no credit."
}

func (m mixReport) overTimeSections() []doc.Section {
	periods := m.Fit.OverTime
	days := doc.Collect(periods, func(p analysis.FitPeriod) float64 { return float64(dateOf(p.Time)) })
	actual := chart.Series{Name: "Actual", Color: chart.Ink, X: days, Y: doc.Collect(periods, func(p analysis.FitPeriod) float64 { return p.Actual })}
	expected := estimates(chart.Series{Name: "Expected", Mark: chart.Broad, Color: chart.Sky, X: days}, periods,
		func(p analysis.FitPeriod) analysis.Brief { return p.Expected })
	baseline := estimates(chart.Series{Name: "Baseline", Mark: chart.Dashed, Color: chart.Orange, X: days}, m.Baseline.OverTime,
		func(p analysis.BaselinePeriod) analysis.Brief { return p.Brief })

	var accuracy [][]any
	measure := func(cells string, of *analysis.Accuracies) {
		if of == nil {
			return
		}
		accuracy = append(accuracy, []any{cells, of.National.RSquared, of.National.MAPE, of.National.WMAPE})
		if of.Geo != nil {
			accuracy = append(accuracy, []any{cells + ", geo by geo", of.Geo.RSquared, of.Geo.MAPE, of.Geo.WMAPE})
		}
	}
	measure("All periods shown", &m.Fit.Accuracies)
	measure("Training data", m.Fit.Train)
	measure("Held-out data", m.Fit.Test)
	return []doc.Section{{
		Title: "Fit and baseline over time",
		Note:  "Bands are " + m.span.String() + "s of the expected value, without the noise of a single period." + m.driftNote(),
		Chart: chart.Chart{{
			X: chart.Axis{Label: "Period", Unit: chart.Days}, Y: chart.Axis{Label: "Total " + m.unit.noun(), Zero: true},
			Series: []chart.Series{baseline, expected, actual},
		}},
		Table: doc.Listed("Accuracy", []doc.Column{
			doc.Col("cells", "Measured on", doc.Text), doc.Col("r_squared", "R²", doc.Precise), doc.Col("mape", "Mean error (MAPE)", doc.Share), doc.Col("wmape", "Weighted error (wMAPE)", doc.Share),
		}, accuracy),
	}, {
		Table: &doc.Table{
			Name: "Over time", Place: doc.FilesOnly, Rows: len(periods),
			Columns: slices.Concat([]doc.Column{doc.Col("time", "Period", doc.Date), doc.Col("actual", "Actual", doc.Amount)},
				m.span.columns("expected", "Expected", doc.Amount), m.span.columns("baseline", "Baseline", doc.Amount)),
			Row: func(t int) []any {
				return []any{periods[t].Time, actual.Y[t], expected.Y[t], expected.Low[t], expected.High[t], baseline.Y[t], baseline.Low[t], baseline.High[t]}
			},
		},
	}}
}
