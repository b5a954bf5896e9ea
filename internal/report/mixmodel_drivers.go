package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/dataset"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// The colors of the kinds of term.
const (
	baselineColor = chart.Gray
	paidColor     = chart.Blue
	unpaidColor   = chart.Green
	outsideColor  = chart.Orange
)

var termLegend = map[chart.Color]string{paidColor: "Paid media", unpaidColor: "Other marketing", outsideColor: "Other factors"}

func colorOf(termType string) chart.Color {
	switch termType {
	case analysis.BaselineTerm:
		return baselineColor
	case analysis.ControlTerm:
		return outsideColor
	case dataset.Media.String(), dataset.RF.String():
		return paidColor
	}
	return unpaidColor
}

// partNames are those of the baseline's parts in a change. The level differs only with the number of periods.
var partNames = map[string]string{"level": "Length of the periods", "season": "Season", "weekday": "Days of the week", "events": "Holidays and events"}

const notExplained = "Not explained"

func (m mixReport) actual() float64 {
	return floats.Sum(doc.Collect(m.Fit.OverTime, func(p analysis.FitPeriod) float64 { return p.Actual }))
}

func (m mixReport) waterfallSection() doc.Section {
	actual := m.actual()
	effects := doc.Collect(m.Channels, func(c analysis.Channel) step {
		return step{name: c.Name, color: colorOf(c.Type), Brief: briefOf(c.IncrementalOutcome)}
	})
	first := []step{{"Baseline", baselineColor, briefOf(m.Baseline.Outcome), true}}
	last := []step{
		{name: notExplained, color: chart.Silver, Brief: exactly(actual - float64(m.ExpectedOutcome.Mean))},
		{"Actual " + m.unit.noun(), chart.Ink, exactly(actual), true},
	}
	baseline := m.Baseline.Outcome
	note := fmt.Sprintf("The baseline would have come without any of the rest (%s).", m.span.between(baseline.CILo, baseline.CIHi, m.earned.brief))
	if m.allowsForDemand() {
		note += " It includes sales that came along with the media, but that the model puts down to demand which the spend followed."
	}
	if m.dated {
		note += " A channel’s bar is what arrived in these periods, from earlier spend too."
	}
	largest, rest := largestSteps(slices.DeleteFunc(slices.Clone(effects), func(s step) bool { return s.Mean == 0 }))
	steps := slices.Concat(first, largest, rest, last)
	floor := floorOf(steps)
	if floor > 0 {
		note += " The axis starts at " + m.earned.brief(floor) + ", so that the small bars show."
	}
	return doc.Section{
		Title: "From the baseline to " + m.unit.whole(), Note: note,
		Chart: waterfall(m.totalAxis().Label, floor, steps, termLegend, func(s step) string {
			amount, share := m.earned.change(float64(s.Mean)), float64(s.Mean)/actual
			if s.total {
				amount = m.earned.brief(float64(s.Mean))
			}
			if s.color == chart.Ink || !(math.Abs(share) >= 0.0005) {
				return amount
			}
			return amount + " (" + doc.Fixed(100*share, 1) + "%)"
		}),
		Table: doc.Tabulate("Waterfall", slices.Concat(first, effects, last), append([]doc.Column{doc.Col("name", "Source", doc.Text)},
			m.span.columns("outcome", m.earned.heading("Amount"), doc.Amount)...), func(s step) []any { return []any{s.name, s.Mean, s.CILo, s.CIHi} }).In(doc.FilesOnly),
	}
}

func (m mixReport) allowsForDemand() bool {
	return slices.ContainsFunc(m.Channels, func(c analysis.Channel) bool { return c.ROIBeforeAllowance != nil })
}

// perPeriod gives one bar's average for a period, so that a month of five weeks does not stand out. Where bars would
// be too thin, neighbours share one.
func perPeriod[T ~float64](c *analysis.Contributions, values []T) (averages []float64) {
	for first := 0; first < len(values); first += sharingBar(c) {
		var sum, periods float64
		for j := first; j < min(first+sharingBar(c), len(values)); j++ {
			sum, periods = sum+float64(values[j]), periods+float64(c.NPeriods[j])
		}
		averages = append(averages, sum/periods)
	}
	return averages
}

func sharingBar(c *analysis.Contributions) int {
	const mostBars = 160
	return (len(c.Periods) + mostBars - 1) / mostBars
}

func (m mixReport) contributionSections(lead int) []doc.Section {
	c := m.Contributions
	if c == nil {
		return nil
	}
	var days []float64
	for dates := range slices.Chunk(c.Periods, sharingBar(c)) {
		days = append(days, float64(dates[0]))
	}
	var kinds, channels []layer
	for _, term := range c.Terms {
		values, color := perPeriod(c, term.Mean), colorOf(term.Type)
		if color == baselineColor || color == outsideColor {
			kinds = addTo(kinds, "Baseline", chart.Silver, values)
		} else if floats.Norm(values, 1) > 0 {
			kinds, channels = addTo(kinds, termLegend[color], color, values), append(channels, layer{name: term.Name, values: values})
		}
	}
	slices.SortStableFunc(channels, func(a, b layer) int { return cmp.Compare(floats.Norm(b.values, 1), floats.Norm(a.values, 1)) })
	var named []layer
	palette := []chart.Color{chart.Blue, chart.Orange, chart.Green, chart.Sky, chart.Vermillion, chart.Purple}
	for i, l := range channels {
		color := chart.Gray
		if i < len(palette) {
			color = palette[i]
		} else if len(channels) > len(palette)+1 {
			l.name = fmt.Sprint(len(channels)-len(palette), " others")
		}
		named = addTo(named, l.name, color, l.values)
	}
	x, per, note := chart.Axis{Unit: chart.Days}, " per "+m.period.String(), ""
	if slices.Max(c.NPeriods) > 1 {
		note = fmt.Sprintf("Each bar is the average %s of a %s. ", m.period, c.Grain)
	}
	actual := chart.Series{Name: "Actual", Color: chart.Ink, X: days, Y: perPeriod(c, c.Actual)}
	return []doc.Section{{
		Title: "What drove " + m.unit.whole() + " over time", Note: note + "The baseline holds the season, the trend and the other factors in the data.",
		Chart: chart.Chart{{X: x, Y: chart.Axis{Label: m.earned.heading("Total " + m.unit.noun() + per), Zero: true}, Series: append(stack(days, kinds), actual)}},
	}, {
		Title: "Each channel over time", Note: note + "An effect is shown when it arrived, which may be after the spend.", Lead: lead,
		Chart: chart.Chart{{X: x, Y: chart.Axis{Label: m.earned.heading(m.unit.added() + per), Zero: true}, Series: stack(days, named)}},
		Table: m.contributionTable(),
	}, {Table: contributionsByColumn(c)}}
}

// contributionTable has a row for each stretch and term.
func (m mixReport) contributionTable() *doc.Table {
	c := m.Contributions
	return &doc.Table{
		Name: "Contributions", Place: doc.FilesOnly, Rows: len(c.Periods) * len(c.Terms),
		Columns: []doc.Column{
			doc.Col("period", "Period", doc.Date), doc.Col("name", "Term", doc.Text), doc.Col("type", "Type", doc.Text),
			doc.Col("mean", m.earned.heading("Contribution"), doc.Amount), doc.Col("ci_lo", m.span.low(), doc.Amount), doc.Col("ci_hi", m.span.high(), doc.Amount),
		},
		Row: func(i int) []any {
			j, term := i/len(c.Terms), c.Terms[i%len(c.Terms)]
			return []any{c.Periods[j].String(), term.Name, term.Type, term.Mean[j], term.CILo[j], term.CIHi[j]}
		},
	}
}

// contributionsByColumn has the means as a spreadsheet would chart them.
func contributionsByColumn(c *analysis.Contributions) *doc.Table {
	columns := []doc.Column{doc.Col("period", "Period", doc.Date), doc.Col("n_periods", "Periods in it", doc.Count), doc.Col("actual", "Actual", doc.Amount), doc.Col("expected", "Expected", doc.Amount)}
	for _, term := range c.Terms {
		columns = append(columns, doc.Col(term.Name, term.Name, doc.Amount))
	}
	return &doc.Table{Name: "Contributions by column", Place: doc.FilesOnly, Rows: len(c.Periods), Columns: columns, Row: func(j int) []any {
		return append([]any{c.Periods[j].String(), c.NPeriods[j], c.Actual[j], c.Expected[j]}, doc.Collect(c.Terms, func(t analysis.Contribution) any { return t.Mean[j] })...)
	}}
}

// reasons are the terms of the change that are not 0 but for rounding.
func (m mixReport) reasons() (largest, rest []step) {
	const rounding = 1e-9
	steps := []step{{name: "Underlying demand", color: baselineColor, Brief: m.Change.Demand}}
	for _, term := range m.Change.Terms {
		if !term.IsDemand() {
			steps = append(steps, step{name: cmp.Or(partNames[term.Part], term.Name), color: colorOf(term.Type), Brief: term.Brief})
		}
	}
	return largestSteps(slices.DeleteFunc(steps, func(s step) bool { return !(math.Abs(float64(s.Mean)) > rounding*math.Abs(m.Change.Selection.Actual)) }))
}

// changeInWords gives the size of the change, and its largest parts.
func (m mixReport) changeInWords(scope string) string {
	const mostNamed = 2
	c, direction := m.Change, "up"
	if c.Actual < 0 {
		direction = "down"
	}
	versus := fmt.Sprintf("the %s from %s", m.period.counted(c.Versus.Periods), m.period.date(c.Versus.Start))
	if c.Versus.Periods == 1 {
		versus = m.period.one(c.Versus.Start)
	}
	text := fmt.Sprintf("%s, %s came to %s, %s %s", scope, m.unit.whole(), m.earned.brief(c.Selection.Actual), direction, m.earned.brief(math.Abs(c.Actual)))
	if c.Versus.Actual > 0 {
		text += " (" + doc.Share.Show(math.Abs(c.Actual/c.Versus.Actual)) + ")"
	}
	text += " on " + versus + "."
	reasons, _ := m.reasons()
	if len(reasons) == 0 {
		return text
	}
	if unexplained := float64(c.Unexplained); math.Abs(unexplained) > math.Abs(float64(reasons[0].Mean))/2 {
		text += " The model explains that only in part, as it expected a change of " + m.earned.change(c.Actual-unexplained) + "."
	}
	return text + " By its account, " + strings.Join(doc.Collect(reasons[:min(len(reasons), mostNamed)], func(s step) string {
		verb := "added"
		if s.Mean < 0 {
			verb = "took away"
		}
		if s.unsure() {
			verb = "perhaps " + verb
		}
		return fmt.Sprintf("%s %s %s", s.name, verb, m.earned.brief(math.Abs(float64(s.Mean))))
	}), ", and ") + "."
}

func (m mixReport) changeSections(lead int) []doc.Section {
	c := m.Change
	if c == nil {
		return nil
	}
	reasons, rest := m.reasons()
	// Gains come first and losses last, so that the bars turn once.
	slices.SortStableFunc(reasons, func(a, b step) int { return cmp.Compare(b.Mean, a.Mean) })
	noise := step{name: notExplained, color: chart.Silver, Brief: exactly(float64(c.Unexplained))}
	legend := maps.Clone(termLegend)
	legend[baselineColor] = "Baseline"
	rows := append(slices.Clone(c.Terms), analysis.TermChange{Term: analysis.Term{Name: "unexplained", Type: "noise"}, Brief: noise.Brief})

	paid := slices.DeleteFunc(slices.Clone(c.Terms), func(t analysis.TermChange) bool {
		return t.Split == nil || t.Mean == 0 && t.Split.Selection == t.Split.Versus
	})
	slices.SortStableFunc(paid, func(a, b analysis.TermChange) int { return cmp.Compare(b.Mean, a.Mean) })
	signed := func(x num.Float) string { return m.earned.change(float64(x)) }
	priceTitle := "" // A channel that is measured by its spend has no price.
	if slices.ContainsFunc(paid, func(t analysis.TermChange) bool { return t.Split.Price.Mean != 0 }) {
		priceTitle = "From media prices"
	}
	return []doc.Section{{
		Title: "What changed", Note: m.changeNote(lead), Lead: lead,
		Chart: waterfall(m.earned.heading("Change in "+m.unit.noun()), 0, slices.Concat(reasons, rest, []step{noise, {"Actual change", chart.Ink, exactly(c.Actual), true}}), legend,
			func(s step) string {
				if s.unsure() {
					return "? " + signed(s.Mean)
				}
				return signed(s.Mean)
			}),
		Table: doc.Records("Change", rows, doc.Col("name", "Term", doc.Text), doc.Col("type", "Type", doc.Text),
			doc.Col("mean", m.earned.heading("Change"), doc.Amount), doc.Col("ci_lo", m.span.low(), doc.Amount), doc.Col("ci_hi", m.span.high(), doc.Amount),
			doc.Col("split_spend_mean", "From spend", doc.Amount), doc.Col("split_price_mean", "From media prices", doc.Amount),
			doc.Col("split_efficiency_mean", "From efficiency", doc.Amount)).In(doc.FilesOnly),
	}, {
		Title: "Why each channel’s part changed",
		Note:  "Efficiency is what an impression earned. It falls as a channel saturates, and moves with timing and carry-over.",
		Table: doc.Tabulate("", paid, []doc.Column{
			doc.Col("name", "Channel", doc.Text), doc.Col("spend", "Spend, then and now", doc.Amount), doc.Col("from_spend", "From spend", doc.Amount),
			doc.Col("price", priceTitle, doc.Amount), doc.Col("efficiency", "From efficiency", doc.Amount), doc.Col("mean", "Change in "+m.unit.noun(), doc.Amount),
		}, func(t analysis.TermChange) []any {
			s := t.Split
			return []any{t.Name, m.spent.brief(s.Versus.Spend) + " → " + m.spent.brief(s.Selection.Spend), signed(s.Spend.Mean), signed(s.Price.Mean), signed(s.Efficiency.Mean), signed(t.Mean)}
		}).In(doc.Digest),
	}}
}

// changeNote does not repeat an answer that is about the change.
func (m mixReport) changeNote(lead int) string {
	howToRead := "Each bar starts where the one above it ends. A question mark is for one whose " + m.span.String() + " reaches both sides of 0. " +
		"Underlying demand is what moved for reasons that the data do not hold."
	if lead > 0 {
		return howToRead
	}
	return m.changeInWords(m.during(m.Change.Selection.Start, m.Change.Selection.End)) + " " + howToRead
}
