package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"reachmix/internal/data/calendar"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/experiments"
	"reachmix/internal/mmm/saved"
	"reachmix/internal/mmm/study"
	"reachmix/internal/num"
	doc "reachmix/internal/report/document"
)

// mixReport describes the analysis of one set of draws.
type mixReport struct {
	*analysis.Report
	wording
	total earning
	// paid are the channels that spent, by falling ROI.
	paid []earning
	// dated is set if the request chose the periods.
	dated  bool
	period period
}

// Prior describes what the priors alone expect.
func Prior(request *study.PriorRequest, result *study.Result) *doc.Document {
	return describeMixModel(result, request.Selection, request.Question, &request.Output)
}

// Fit describes a fitted mix model.
func Fit(request *study.FitRequest, result *study.Result) *doc.Document {
	return Prior(&request.PriorRequest, result)
}

// Analysis describes a saved model or given draws.
func Analysis(request *study.AnalyzeRequest, result *study.Result) *doc.Document {
	return describeMixModel(result, request.Selection, request.Question, &request.Output)
}

// ExpandMixModel turns on the outputs that a whole report of a mix model shows.
func ExpandMixModel(output *study.Output) {
	output.OptimalFrequency, output.Overview = true, true
	output.ResponseCurves.Usual = output.ResponseCurves.List == nil
	output.PriorPosterior.Usual = output.PriorPosterior.List == nil
}

// What a request names gives the main table and chart, in place of the channels' returns.
const (
	usualLead = iota + 1
	contributionsLead
	changeLead
	parametersLead
)

func leadIf(asked bool, lead int) int {
	if asked {
		return lead
	}
	return 0
}

// describeMixModel is in the order in which a director would ask, with the method last.
func describeMixModel(result *study.Result, selection analysis.Selection, question analysis.Question, output *study.Output) *doc.Document {
	m := mixReport{
		Report: &result.Report, wording: newWording(result.Outcome, result.ConfidenceLevel, result.Currency),
		dated: selection.HasPeriods(), period: period(calendar.GrainOf(doc.Collect(result.Model.Times, dateOf))),
	}
	m.total, m.paid = earningsOf(m.Report)
	d := &doc.Document{Title: "Marketing mix model", Answer: m.answer(selection), Headlines: m.headlines(), Warnings: result.Warnings}
	if m.Distribution == analysis.Prior {
		d.Title += " · priors only"
	}
	if question.Versus != nil {
		d.Answer = m.changeAnswer(selection)
	}
	reviewed(d, m.Review)
	change := m.changeSections(leadIf(question.Versus != nil, changeLead))
	d.Add(m.trustSection(result))
	if question.Versus != nil {
		d.Add(change...)
	}
	d.Add(m.waterfallSection())
	d.Add(m.contributionSections(leadIf(output.Contributions != "", contributionsLead))...)
	d.Add(m.shareSection())
	d.Add(m.roiSections()...)
	if question.Versus == nil {
		d.Add(change...)
	}
	d.Add(strengthSections(result.Drifting, result.ConfidenceLevel)...)
	d.Add(m.nextSection(), m.responseSection(), m.frequencySection(), m.methodSection())
	d.Add(m.overTimeSections()...)
	d.Add(healthSections(m.Review)...)
	d.Add(experimentSections(result.Experiments, result.ConfidenceLevel)...)
	d.Add(calibrationSections(result.Calibration)...)
	parameters, parameterTable := m.parameterSections()
	for _, section := range parameters {
		section.Lead = leadIf(output.PriorPosterior.List != nil, parametersLead)
		d.Add(section)
	}
	d.Add(doc.Section{Table: parameterTable}, m.convergenceSection(), doc.Section{Table: doc.Figures("Totals and diagnostics", m.Report).In(doc.FilesOnly)})
	return d
}

func (m mixReport) during(start, end calendar.Date) string {
	if start == end {
		return "In " + m.period.one(start)
	}
	return "From " + m.period.between(start, end)
}

// scope names the periods and geos.
func (m mixReport) scope(selection analysis.Selection) string {
	periods := m.Fit.OverTime
	scope := m.during(dateOf(periods[0].Time), dateOf(periods[len(periods)-1].Time))
	if first := slices.Index(m.Model.Times, periods[0].Time); m.Model.Times[first+len(periods)-1] != periods[len(periods)-1].Time {
		scope = "In " + doc.Counted(len(periods), "selected "+m.period.String())
	}
	if geos := len(slices.Compact(slices.Sorted(slices.Values(selection.Geos)))); geos > 0 && geos < m.Model.NGeos {
		scope += fmt.Sprintf(", in %d of %d geos", geos, m.Model.NGeos)
	}
	return scope
}

func (m mixReport) answer(selection analysis.Selection) string {
	if m.Distribution == analysis.Prior {
		return fmt.Sprintf("%s, the priors alone expect %s of media spend to add %s. Nothing has been fitted.",
			m.scope(selection), m.spent.brief(m.total.spend), m.amount(float64(m.total.outcome.Mean)))
	}
	return m.scope(selection) + ", " + m.earnedInWords() + m.bestInWords()
}

// changeAnswer is for a request that asked why the outcome changed.
func (m mixReport) changeAnswer(selection analysis.Selection) string {
	if m.Distribution == analysis.Prior {
		return m.answer(selection)
	}
	return m.changeInWords(m.scope(selection)) + " In that time, " + m.earnedInWords()
}

func (m mixReport) earnedInWords() string {
	if m.paid == nil {
		return "nothing was spent on media. Earlier spend still added an estimated " + m.amount(float64(m.TotalPaid.IncrementalOutcome.Mean)) + "."
	}
	text := fmt.Sprintf("%s of media spend added an estimated %s", m.spent.brief(m.total.spend), m.amount(float64(m.total.outcome.Mean)))
	if m.dated {
		text += ", then or later"
	}
	if !m.hasMargin() {
		return text + "."
	}
	profit, worth, other := m.total.profit, "profit", "loss"
	if profit.Mean < 0 {
		worth, other = other, worth
	}
	text += fmt.Sprintf(". At a margin of %s that is a %s of %s", percentAsGiven(m.Margin), worth, m.spent.brief(math.Abs(float64(profit.Mean))))
	if profit.CILo < 0 && profit.CIHi > 0 {
		text += ", though it could be a " + other
	}
	return text + "."
}

// bestInWords names a channel only if the data set it apart.
func (m mixReport) bestInWords() string {
	if len(m.paid) < 2 {
		return ""
	}
	switch best, next, worst := m.paid[0], m.paid[1], m.paid[len(m.paid)-1]; {
	case best.roi.CILo > next.roi.CIHi:
		return " " + best.name + " returns most."
	case best.evidence != analysis.FromPrior && best.roi.CILo > worst.roi.Mean:
		return " " + best.name + " seems to return most."
	}
	return " The data cannot tell which channel returns most."
}

func (m mixReport) headlines() []doc.Headline {
	headlines := []doc.Headline{
		m.span.headline("Paid media’s "+m.unit.roi(), m.total.roi, doc.Ratio.Show), m.span.headline(m.unit.added(), m.total.outcome, m.earned.brief),
		m.span.headline("Paid media’s share", m.TotalPaid.PctOfContribution, doc.Percent.Show),
	}
	if m.hasMargin() {
		headlines[1] = m.span.headline("Profit on media", *m.total.profit, m.spent.change)
		headlines[0].Note += "; break-even is " + ratio(m.BreakEvenROI)
	}
	return headlines
}

var grades = map[analysis.Evidence]struct{ name, meaning string }{
	analysis.Measured:  {"Measured", "The data pin down the effect of"},
	analysis.Uncertain: {"Uncertain", "The data leave much doubt about"},
	analysis.FromPrior: {"Assumed", "The data say next to nothing, so the figures are the model’s assumptions, for"},
}

// trustSection says in plain words what the health checks and the experiments come to.
func (m mixReport) trustSection(result *study.Result) doc.Section {
	if m.Review == nil {
		return doc.Section{}
	}
	rows := [][]any{{"Verdict", m.Review.Summary}}
	for _, evidence := range []analysis.Evidence{analysis.Measured, analysis.Uncertain, analysis.FromPrior} {
		if names := m.namesWith(evidence); names != nil {
			rows = append(rows, []any{grades[evidence].name, grades[evidence].meaning + " " + strings.Join(names, ", ")})
		}
	}
	fit := fmt.Sprintf("The model misses a %s’s %s by %s on average", m.period, m.unit.noun(), doc.Share.Show(float64(m.Fit.National.WMAPE)))
	if test := m.Fit.Test; test != nil && num.Finite(float64(test.National.WMAPE)) {
		fit += ", and by " + doc.Share.Show(float64(test.National.WMAPE)) + " where it was not shown the answer"
	}
	rows = append(rows, []any{"Fit", fit}, []any{"Experiments", experimentsInWords(result.Experiments, result.PriorExperiments)},
		[]any{"Ranges", fmt.Sprintf("If the model’s assumptions hold, each %s has a %s chance of holding the true figure", m.span, string(m.span))})
	return doc.Section{Title: "How far to trust it", Table: itemTable("Trust", rows)}
}

func (m mixReport) namesWith(evidence analysis.Evidence) (names []string) {
	for _, e := range m.paid {
		if e.evidence == evidence {
			names = append(names, e.name)
		}
	}
	return names
}

// experimentsInWords lists the tests that a model rests on.
func experimentsInWords(fitted []experiments.Comparison, asPriors []saved.PriorExperiment) string {
	const mostNamed = 5
	found := func(name, channels string, roi, standardError *float64) string {
		if name != "" {
			channels += " (“" + name + "”)"
		}
		if roi == nil || standardError == nil {
			return channels
		}
		return fmt.Sprintf("%s, a return of %s with a standard error of %s", channels, doc.Ratio.Show(*roi), doc.Ratio.Show(*standardError))
	}
	var tests []string
	for _, e := range fitted {
		tests = append(tests, found(e.Name, strings.Join(e.Channels, " and "), &e.Measured, &e.StandardError))
	}
	for _, e := range asPriors {
		tests = append(tests, found(e.Name, e.Channel, e.Measured, e.StandardError))
	}
	if tests == nil {
		return "None. Without one, no model can fully tell what media cause from the demand that their spend follows"
	}
	if len(tests) > mostNamed {
		tests = append(tests[:mostNamed], fmt.Sprintf("and %d more", len(tests)-mostNamed))
	}
	return "The model was fitted with tests of " + strings.Join(tests, "; ")
}
