package report

import (
	"cmp"
	"fmt"
	"slices"

	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// earning is what a report judges some spend by. With dates selected that is what their spend earned, whenever it
// arrived, since a window may hold the carry-over of a flight and none of its cost.
type earning struct {
	name               string
	spend              float64
	outcome, roi, mroi analysis.Summary
	profit             *analysis.Summary
	evidence           analysis.Evidence
}

func (e earning) of(own analysis.OfSpend) earning {
	if own.ROIOfSpend != nil {
		e.outcome, e.roi, e.mroi, e.profit = *own.OutcomeOfSpend, *own.ROIOfSpend, *cmp.Or(own.MROIOfSpend, &e.mroi), own.ProfitOfSpend
	}
	return e
}

// earningsOf gives the total, and the channels that spent by falling ROI.
func earningsOf(r *analysis.Report) (total earning, paid []earning) {
	for _, c := range r.Channels {
		if c.Spend != nil && *c.Spend > 0 {
			paid = append(paid, earning{c.Name, *c.Spend, c.IncrementalOutcome, *c.ROI, *c.MROI, c.Profit, c.Evidence}.of(c.OfSpend))
		}
	}
	slices.SortStableFunc(paid, func(a, b earning) int { return cmp.Compare(b.roi.Mean, a.roi.Mean) })
	t := r.TotalPaid
	return earning{name: "All paid media", spend: t.Spend, outcome: t.IncrementalOutcome, roi: t.ROI, profit: t.Profit}.of(t.OfSpend), paid
}

func (m mixReport) paidNames() []string {
	return doc.Collect(m.paid, func(e earning) string { return e.name })
}

// hasMargin tells a real profit from revenue less spend.
func (m mixReport) hasMargin() bool { return m.Margin < 1 }

// breakEven marks the ROI that pays for the spend, which means something only in money.
func (m mixReport) breakEven() *chart.Rule {
	if m.hasMargin() {
		return &chart.Rule{Name: "Break-even at a margin of " + percentAsGiven(m.Margin), At: float64(m.BreakEvenROI)}
	}
	return m.unit.breakEven()
}

func percentAsGiven(share num.Float) string { return string(intervalOf(float64(share))) }

func (m mixReport) roiSections() []doc.Section {
	roi := estimates(chart.Series{Name: "ROI", Mark: chart.Dots, Color: chart.Blue}, m.paid, func(e earning) analysis.Brief { return briefOf(e.roi) })
	marginal := estimates(chart.Series{Name: "Marginal ROI", Mark: chart.Dots, Color: chart.Orange}, m.paid, func(e earning) analysis.Brief { return briefOf(e.mroi) })
	note := "ROI is what the spend returned on average, and marginal ROI what a little more would return. Dots are best estimates, and lines " + m.span.String() + "s."
	if m.dated {
		note += " Both count what the spend of these periods earned, whenever it arrived."
	}
	worth := doc.Col("profit", profitName(m.Economics), doc.Amount)
	if !m.HasProfit() {
		worth = doc.Col("cost", m.spent.heading("Cost per unit of KPI"), doc.Ratio)
	}
	columns := []doc.Column{
		doc.Col("name", "Channel", doc.Text), doc.Col("spend", "Spend", doc.Amount), doc.Col("outcome", m.unit.added(), doc.Amount),
		doc.Col("roi", "ROI", doc.Ratio), doc.Col("range", m.span.String(), doc.Ratio), worth,
	}
	if m.Review != nil {
		columns = append(columns, evidenceColumn)
	}
	rows := slices.Clone(m.paid)
	if len(rows) > 1 {
		rows = append(rows, m.total)
	}
	digest := doc.Tabulate("", rows, columns, func(e earning) []any {
		var worth any = e.spend / float64(e.outcome.Mean)
		if e.profit != nil {
			worth = m.spent.change(float64(e.profit.Mean))
		}
		return []any{e.name, m.spent.brief(e.spend), m.earned.brief(float64(e.outcome.Mean)), e.roi.Mean, ratio(e.roi.CILo) + " to " + ratio(e.roi.CIHi), worth, grades[e.evidence].name}
	})
	return []doc.Section{{
		Title: "Return on investment", Note: note, Table: digest.In(doc.Digest), Lead: usualLead,
		Chart: chart.Chart{{
			X: m.unit.roiAxis(), Rule: m.breakEven(), Categories: append([]string{}, m.paidNames()...),
			Series: []chart.Series{labeled(roi, doc.Ratio.Show), labeled(marginal, doc.Ratio.Show)},
		}},
	}, {Table: m.channelTable(), Lead: usualLead}}
}

// channelTable has every figure of every channel, for files.
func (m mixReport) channelTable() *doc.Table {
	columns := slices.Concat(
		[]doc.Column{doc.Col("name", "Channel", doc.Text), m.spendColumn("spend", "Spend"), doc.Col("pct_of_spend", "Share of spend", doc.Percent),
			doc.Col("incremental_outcome_mean", m.earned.heading(m.unit.added()), doc.Amount)},
		m.span.columns("roi", "ROI", doc.Ratio), []doc.Column{doc.Col("mroi_mean", "Marginal ROI", doc.Ratio), doc.Col("cpik_median", "Cost per unit of KPI", doc.Ratio)})
	if m.dated {
		columns = append(columns, m.span.columns("roi_of_spend", "ROI of these periods’ spend", doc.Ratio)...)
	}
	return doc.Records("Channels", m.Channels, append(columns, m.spendColumn("profit_mean", profitName(m.Economics)), evidenceColumn)...).In(doc.FilesOnly)
}

func (m mixReport) shareSection() doc.Section {
	if len(m.paid) < 2 {
		return doc.Section{}
	}
	paid := slices.SortedStableFunc(slices.Values(m.paid), func(a, b earning) int { return cmp.Compare(b.spend, a.spend) })
	ofSpend := doc.Collect(paid, func(e earning) float64 { return e.spend / m.total.spend })
	ofEffect := doc.Collect(paid, func(e earning) float64 { return float64(e.outcome.Mean / m.total.outcome.Mean) })
	table := &doc.Table{
		Name: "Shares", Place: doc.FilesOnly, Rows: len(paid), Row: func(i int) []any { return []any{paid[i].name, ofSpend[i], ofEffect[i]} },
		Columns: []doc.Column{doc.Col("name", "Channel", doc.Text), doc.Col("spend", "Share of spend", doc.Share), doc.Col("effect", "Share of effect", doc.Share)},
	}
	return doc.Section{
		Title: "Share of spend beside share of effect", Table: table,
		Note: "A channel with more of the effect than of the spend returns more than the average. These are best estimates; the intervals below show how firm they are.",
		Chart: chart.Chart{{
			X: chart.Axis{Label: "Share of paid media", Unit: chart.Share, Zero: true}, Categories: doc.Collect(paid, func(e earning) string { return e.name }),
			Series: []chart.Series{bars("Spend", chart.Gray, ofSpend, doc.Share.Show), bars("Effect", chart.Blue, ofEffect, doc.Share.Show)},
		}},
	}
}

// hurdle is the return that more money in a channel must beat: break-even if the margin is known, and else what it
// would earn spread over all channels.
func (m mixReport) hurdle() (hurdle num.Float, name string) {
	if m.hasMargin() {
		return m.BreakEvenROI, "the break-even of " + ratio(m.BreakEvenROI)
	}
	for _, e := range m.paid {
		hurdle += e.mroi.Mean * num.Float(e.spend/m.total.spend)
	}
	return hurdle, "the average of " + ratio(hurdle) + " over all channels"
}

// mostInDoubt is the channel, of those that the data did not measure at all, whose outcome has the widest interval.
func (m mixReport) mostInDoubt() (name string) {
	var widest num.Float
	for _, e := range m.paid {
		if width := e.outcome.CIHi - e.outcome.CILo; e.evidence == analysis.FromPrior && width > widest {
			name, widest = e.name, width
		}
	}
	return name
}

// advice acts only where the whole interval lies on one side of the hurdle.
func (m mixReport) advice(e earning, hurdle num.Float) (action, reason string) {
	switch {
	case e.evidence == analysis.FromPrior && e.name == m.mostInDoubt():
		return "Run an experiment", "Its figures are assumed, and the most money rides on them"
	case e.evidence == analysis.FromPrior:
		return "Hold until tested", "Its figures are assumed, not measured"
	case m.HasProfit() && e.roi.CIHi < m.BreakEvenROI:
		return "▼ Cut", "It does not pay for itself"
	case m.HasProfit() && e.mroi.CIHi < m.BreakEvenROI:
		return "▼ Spend less", "Its last spend does not pay for itself"
	case e.mroi.CIHi < hurdle:
		return "▼ Move money out", "The money would earn more elsewhere"
	case e.mroi.CILo > hurdle && m.hasMargin():
		return "▲ Spend more", "More of it would be profitable"
	case e.mroi.CILo > hurdle:
		return "▲ Move money in", "The money would earn more here"
	case !m.hasMargin() && len(m.paid) == 1:
		return "Hold", "Whether more would pay depends on what a sale is worth"
	case e.mroi.Mean > hurdle:
		return "Hold, or test a rise", "More may pay, but it is not sure"
	}
	return "Hold, or test a cut", "Less may be better, but it is not sure"
}

func (m mixReport) nextSection() doc.Section {
	section := doc.Section{Title: "What to do next"}
	columns := []doc.Column{doc.Col("name", "Channel", doc.Text), doc.Col("action", "Action", doc.Text), doc.Col("reason", "Why", doc.Text)}
	switch {
	case m.Review == nil || m.paid == nil:
		return section
	case m.Review.Status == analysis.Fail:
		section.Table = doc.Listed("Next steps", columns, [][]any{{"All", "Move no money on this model", "It failed its health checks, which say below what to mend"}})
		return section
	}
	hurdle, name := m.hurdle()
	section.Note = fmt.Sprintf("Each channel’s marginal ROI is held against %s. A move is advised only where its whole %s agrees; an optimized budget gives the amounts.", name, m.span)
	if !m.hasMargin() && len(m.paid) == 1 {
		section.Note = "With one channel there is nowhere to move money to."
	}
	if !m.hasMargin() && m.HasProfit() {
		section.Note += " No margin was given, so a channel that pays here may still lose money after the cost of goods."
	}
	paid := slices.SortedStableFunc(slices.Values(m.paid), func(a, b earning) int { return cmp.Compare(b.mroi.Mean, a.mroi.Mean) })
	section.Table = doc.Tabulate("Next steps", paid, append(columns, doc.Col("mroi", "Marginal ROI", doc.Ratio), doc.Col("range", m.span.String(), doc.Ratio)), func(e earning) []any {
		action, reason := m.advice(e, hurdle)
		return []any{e.name, action, reason, e.mroi.Mean, ratio(e.mroi.CILo) + " to " + ratio(e.mroi.CIHi)}
	})
	return section
}

func (m mixReport) responseSection() doc.Section {
	type point struct {
		Name string `json:"name"`
		analysis.ResponsePoint
	}
	section := doc.Section{
		Title: "Where spend levels off",
		Note:  "What each channel would add at other levels of spend, with its " + m.span.String() + ". Far from the actual spend, a curve rests on assumptions.",
	}
	var rows []point
	for _, curve := range m.ResponseCurves {
		if !slices.Contains(m.paidNames(), curve.Name) {
			continue
		}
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
			Title: curve.Name, X: chart.Axis{Label: m.spent.heading("Spend"), Zero: true}, Y: m.outcomeAxis(),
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
