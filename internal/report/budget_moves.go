package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// move is one channel before and after the optimizer.
type move struct {
	before, after allocate.Channel
	bounds        allocate.ChannelBounds
}

func (m move) change() float64 { return m.after.Spend - m.before.Spend }

// The bounds that a channel can end on.
const heldStill, atMost, atLeast = "held still", "at its most", "at its least"

// limit says whether the optimizer would have gone further but for a bound, on the channel or on all its periods.
func (m move) limit() string {
	const closeness = 1e-6
	lower, upper := m.bounds.Lower, m.bounds.Upper
	if m.bounds.Periods != nil {
		lower = max(lower, floats.Sum(doc.Collect(m.bounds.Periods, func(r allocate.PeriodRange) float64 { return r.Lower })))
		upper = min(upper, floats.Sum(doc.Collect(m.bounds.Periods, func(r allocate.PeriodRange) float64 { return r.Upper })))
	}
	switch slack := closeness * max(m.before.Spend, m.after.Spend); {
	case upper-lower <= slack:
		return heldStill
	case m.after.Spend >= upper-slack:
		return atMost
	case m.after.Spend <= lower+slack:
		return atLeast
	}
	return ""
}

// action is what to do with a channel.
func (b budgetReport) action(m move) string {
	const noticeable = 0.005
	share, amount := math.Abs(m.change())/m.before.Spend, b.spent.brief(math.Abs(m.change()))
	switch {
	case m.before.Spend == 0 && m.after.Spend == 0:
		return "Leave off"
	case m.before.Spend == 0:
		return "Start"
	case m.after.Spend == 0:
		return "Stop, and save " + amount
	case share < noticeable:
		return "Keep"
	case m.change() > 0:
		return fmt.Sprintf("Raise by %s (%s%%)", amount, doc.Fixed(100*share, 0))
	}
	return fmt.Sprintf("Cut by %s (%s%%)", amount, doc.Fixed(100*share, 0))
}

// extraReturn is what more money earned before the change, which is the reason for it.
func (b budgetReport) extraReturn(m move) any {
	if m.before.Spend == 0 {
		return nil
	}
	mroi, show := m.before.MROI, func(x num.Float) string { return b.earned.brief(float64(x)) }
	return fmt.Sprintf("%s (%s to %s)", show(mroi.Mean), show(mroi.CILo), show(mroi.CIHi))
}

func (b budgetReport) actionSection() doc.Section {
	moves := b.bySpend()
	slices.SortStableFunc(moves, func(x, y move) int { return cmp.Compare(math.Abs(y.change()), math.Abs(x.change())) })
	note := fmt.Sprintf("Money moves to where a little more of it earns most. The returns are in %s at the initial spend, with their %ss.", b.unit.noun(), b.span)
	if slices.ContainsFunc(moves, func(m move) bool { return m.limit() != "" && m.after.Spend > 0 }) {
		note += " Wider limits may gain more, but the model knows less the further spend goes from what it has seen."
	}
	if worth := b.best.Optimized; b.best.FixedBudget && b.Margin < 1 && worth.Profit < 0 {
		note += " At this margin even the best plan costs more than it earns, so consider a smaller budget."
	}
	columns := []doc.Column{
		doc.Col("name", "Channel", doc.Text), doc.Col("action", "Action", doc.Text), b.spendColumn("spend", "New spend"),
		doc.Col("return", "An extra "+b.spent.brief(1)+" returned", doc.Ratio), evidenceColumn, doc.Col("bound", "Limit", doc.Text),
	}
	return doc.Section{Title: "What to do", Note: note, Table: doc.Tabulate("", moves, columns, func(m move) []any {
		return []any{m.after.Name, b.action(m), m.after.Spend, b.extraReturn(m), grades[m.after.Evidence].name, m.limit()}
	}).In(doc.Digest)}
}

// bySpend has the channels that either plan uses, the largest first.
func (b budgetReport) bySpend() []move {
	moves := slices.Clone(b.moves)
	if b.best.Initial.Budget > 0 {
		moves = slices.DeleteFunc(moves, func(m move) bool { return m.before.Spend == 0 && m.after.Spend == 0 })
	}
	slices.SortStableFunc(moves, func(x, y move) int { return cmp.Compare(y.after.Spend, x.after.Spend) })
	return moves
}

func (b budgetReport) channelSection() doc.Section {
	drawn := b.bySpend()
	names := doc.Collect(drawn, func(m move) string { return m.after.Name })
	added := func(name string, color chart.Color, of func(move) allocate.Channel) chart.Series {
		return labeled(estimates(chart.Series{Name: name, Mark: chart.Bars, Color: color}, drawn,
			func(m move) analysis.Brief { return briefOf(of(m).IncrementalOutcome) }), b.earned.brief)
	}
	return doc.Section{
		Title: "Spend and " + b.unit.noun() + ", before and after",
		Note:  fmt.Sprintf("Lines are %ss. ROI is what each %s of the new spend returns on average, and marginal ROI what one more would.", b.span, cmp.Or(string(b.spent), "unit")),
		Chart: chart.Chart{{
			Title: "Spend", X: chart.Axis{Label: b.spent.heading("Spend"), Zero: true}, Categories: names, Series: []chart.Series{
				bars("Initial", chart.Orange, doc.Collect(drawn, func(m move) float64 { return m.before.Spend }), b.spent.brief),
				bars("Optimized", chart.Sky, doc.Collect(drawn, func(m move) float64 { return m.after.Spend }), b.spent.brief),
			},
		}, {
			Title: b.unit.added(), X: b.outcomeAxis(), Categories: names, Series: []chart.Series{
				added("Initial", chart.Orange, func(m move) allocate.Channel { return m.before }),
				added("Optimized", chart.Sky, func(m move) allocate.Channel { return m.after }),
			},
		}},
		Table: doc.Tabulate("Budget", b.moves, []doc.Column{
			doc.Col("name", "Channel", doc.Text), b.spendColumn("initial_spend", "Initial spend"), b.spendColumn("optimized_spend", "Optimized spend"),
			doc.Col("change", "Change", doc.Share), doc.Col("roi_mean", "ROI", doc.Ratio), doc.Col("mroi_mean", "Marginal ROI", doc.Ratio), doc.Col("bound", "", doc.Text),
			doc.Col("lower", "", doc.Amount), doc.Col("upper", "", doc.Amount),
			doc.Col("initial_incremental_outcome_mean", "", doc.Amount), doc.Col("optimized_incremental_outcome_mean", "", doc.Amount),
			doc.Col("action", "", doc.Text), doc.Col("initial_mroi_mean", "", doc.Ratio), doc.Col("evidence", "", doc.Text),
		}, func(m move) []any {
			return []any{
				m.after.Name, m.before.Spend, m.after.Spend, m.after.Spend/m.before.Spend - 1, m.after.ROI.Mean, m.after.MROI.Mean, m.limit(),
				m.bounds.Lower, m.bounds.Upper, m.before.IncrementalOutcome.Mean, m.after.IncrementalOutcome.Mean, b.action(m), m.before.MROI.Mean,
				string(m.after.Evidence),
			}
		}),
	}
}

// periodSections show a plan by period: a chart and a calendar for readers, and a row for each spend for files.
func (b budgetReport) periodSections() []doc.Section {
	periods := b.moves[0].after.Periods
	if periods == nil {
		return nil
	}
	days := doc.Collect(periods, func(p allocate.Period) float64 { return float64(p.Time) })
	spends := func(c allocate.Channel) []float64 {
		return doc.Collect(c.Periods, func(p allocate.Period) float64 { return p.Spend })
	}
	var panels chart.Chart
	for _, m := range b.bySpend() {
		panels = append(panels, chart.Panel{
			Title: m.after.Name, X: chart.Axis{Unit: chart.Days}, Y: chart.Axis{Label: b.spent.heading("Spend"), Zero: true}, Series: []chart.Series{
				{Name: "Optimized", Mark: chart.Bars, Color: chart.Sky, X: days, Y: spends(m.after)},
				{Name: "Initial", Mark: chart.Line, Color: chart.Orange, X: days, Y: spends(m.before)},
			},
		})
	}
	calendar := doc.Tabulate("Spend by period", periods, []doc.Column{doc.Col("time", "Period", doc.Date)}, func(p allocate.Period) []any { return []any{p.Time.String()} })
	for _, m := range b.moves {
		calendar.AddColumn(doc.Col(m.after.Name, m.after.Name, doc.Amount), func(t int) any { return m.after.Periods[t].Spend })
	}
	return []doc.Section{{
		Title: "When to spend it", Chart: panels, Table: calendar,
		Note: "Spend goes to the periods in which media are cheap and the channel is not yet saturated. The model does not know of launches, stock, or seasons in which ads work harder: set limits by period for those." + b.mixNote() + b.edgesNote(),
	}, {Table: b.periodTable(len(periods))}}
}

// mixNote explains swings that neither price nor carry-over would.
func (b budgetReport) mixNote() string {
	if b.asked.ByGeo || b.Window.Geos < 2 {
		return ""
	}
	return " Each period keeps its drafted mix of geos, so one that ran in few of them gets less; plan by geo to free that."
}

// edgesNote explains the first and last periods.
func (b budgetReport) edgesNote() string {
	const first = " A channel that was quiet before starts with a burst, to build up its carry-over."
	if continues := b.asked.MediaContinue; continues != nil && !*continues {
		return first + " It ends with one if little is to follow."
	}
	return first + " Each is assumed to go on afterwards."
}

// periodTable has a row for each channel and period and, in a plan by geo, for each geo of those too.
func (b budgetReport) periodTable(periods int) *doc.Table {
	lanes := 1 + len(b.moves[0].after.Geos)
	return &doc.Table{
		Name: "Periods", Place: doc.FilesOnly, Rows: len(b.moves) * lanes * periods,
		Columns: []doc.Column{
			doc.Col("channel", "Channel", doc.Text), doc.Col("geo", "Geo (empty for all)", doc.Text), doc.Col("time", "Period", doc.Date),
			b.spendColumn("initial_spend", "Initial spend"), b.spendColumn("optimized_spend", "Optimized spend"), b.spendColumn("lower", "Least"), b.spendColumn("upper", "Most"),
		},
		Row: func(i int) []any {
			m, g, t := b.moves[i/periods/lanes], i/periods%lanes-1, i%periods
			within := m.bounds.Periods[t]
			if g < 0 {
				return []any{m.after.Name, "", within.Time.String(), m.before.Periods[t].Spend, m.after.Periods[t].Spend, within.Lower, within.Upper}
			}
			return []any{m.after.Name, m.after.Geos[g].Name, within.Time.String(), m.before.Geos[g].Periods[t].Spend, m.after.Geos[g].Periods[t].Spend, nil, nil}
		},
	}
}
