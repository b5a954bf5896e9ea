package report

import (
	"cmp"
	"fmt"
	"slices"

	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// frontierSections show what other budgets would do, and how each would be split.
func (b budgetReport) frontierSections() []doc.Section {
	points, chosen := b.best.Frontier, b.best.Optimized
	if len(points) == 0 {
		return nil
	}
	budgets, x := doc.Collect(points, func(a allocate.Allocation) float64 { return a.Budget }), chart.Axis{Label: b.spent.heading("Budget")}
	panel := func(title string, y chart.Axis, of func(allocate.Allocation) analysis.Brief) chart.Panel {
		return chart.Panel{Title: title, X: x, Y: y, Series: []chart.Series{
			estimates(chart.Series{Name: "Best plan at each budget", Mark: chart.Line, Color: chart.Blue, X: budgets}, points, of),
			marker("Initial", chart.Orange, b.best.Initial.Budget, float64(of(b.best.Initial).Mean)),
			marker("Optimized", chart.Ink, chosen.Budget, float64(of(chosen).Mean)),
		}}
	}
	worth := b.worthColumn("profit")
	panels := chart.Chart{
		panel("What it adds", b.outcomeAxis(), func(a allocate.Allocation) analysis.Brief { return briefOf(a.IncrementalOutcome) }),
		panel("Whether it pays", chart.Axis{Label: worth.Title, Zero: true}, b.worthOf),
	}
	total := b.spendColumn("budget", "Budget")
	split := doc.Tabulate("Frontier by channel", points, []doc.Column{total}, func(a allocate.Allocation) []any { return []any{a.Budget} })
	for c, channel := range chosen.Channels {
		split.AddColumn(doc.Col(channel.Name, channel.Name, doc.Amount), func(i int) any { return points[i].Channels[c].Spend })
	}
	if len(chosen.Channels) == 1 {
		split.In(doc.FilesOnly)
	}
	columns := slices.Concat([]doc.Column{total}, b.outcomeColumns(), []doc.Column{doc.Col("total_roi", b.unit.roi(), doc.Ratio), worth})
	return []doc.Section{{
		Title: "What another budget would do", Chart: panels, Table: doc.Records("Frontier", points, columns...),
		Note: fmt.Sprintf("%sBands are %ss. Far from past spend, the figures rest more on the shape that the model assumes than on the data.", b.richestBudget(), b.span),
	}, {Title: "The best split of each budget", Table: split}}
}

// worthOf is a plan's profit, or else its cost per conversion.
func (b budgetReport) worthOf(a allocate.Allocation) analysis.Brief {
	if profit := b.ProfitOf(a.IncrementalOutcome, a.Budget); profit != nil {
		return briefOf(*profit)
	}
	cost := func(conversions num.Float) num.Float { return num.Float(a.Budget) / max(conversions, 0) }
	return analysis.Brief{Mean: a.CostPerConversion, CILo: cost(a.IncrementalOutcome.CIHi), CIHi: cost(a.IncrementalOutcome.CILo)}
}

// richestBudget says where on the frontier profit peaks, unless the plan itself was chosen for that.
func (b budgetReport) richestBudget() string {
	points := b.best.Frontier
	if !b.HasProfit() || len(points) < 2 || !b.best.FixedBudget {
		return ""
	}
	switch best := slices.MaxFunc(points, func(x, y allocate.Allocation) int { return cmp.Compare(x.Profit, y.Profit) }); best.Budget {
	case points[0].Budget:
		return b.profitName() + " is highest at the smallest of these budgets. "
	case points[len(points)-1].Budget:
		return b.profitName() + " is still rising at the largest of these budgets. "
	default:
		return fmt.Sprintf("%s peaks at a budget of about %s. ", b.profitName(), b.spent.brief(best.Budget))
	}
}
