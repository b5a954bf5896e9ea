package report

import (
	"fmt"

	"reachmix/internal/mmm/analysis"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// wording is how the reports on a mix model write its amounts and intervals.
type wording struct {
	unit outcome
	span interval
	// spent writes spend and profit, and earned an outcome, which has a sign only if it is money.
	spent, earned money
}

func newWording(unit string, level float64, currency string) wording {
	w := wording{unit: outcome(unit), span: intervalOf(level), spent: moneyOf(currency)}
	if w.unit.isMoney() {
		w.earned = w.spent
	}
	return w
}

func (w wording) amount(x float64) string {
	if w.unit.isMoney() {
		return w.earned.brief(x) + " of revenue"
	}
	return brief(x) + " units of the KPI"
}

func (w wording) spendColumn(key, title string) doc.Column {
	return doc.Col(key, w.spent.heading(title), doc.Amount)
}

func (w wording) outcomeAxis() chart.Axis {
	return chart.Axis{Label: w.earned.heading(w.unit.added()), Zero: true}
}

func (w wording) totalAxis() chart.Axis {
	return chart.Axis{Label: w.earned.heading("Total " + w.unit.noun()), Zero: true}
}

// profitName does not call it profit while no margin has taken the other costs off.
func profitName(e analysis.Economics) string {
	if e.Margin < 1 {
		return "Profit"
	}
	return "Revenue less spend"
}

// profitRow is the row of an itemTable that says what profit is.
func profitRow(e analysis.Economics) []any {
	switch {
	case e.Margin < 1:
		return []any{"Profit", fmt.Sprintf("%s of revenue, less spend. Media break even at an ROI of %s", doc.Share.Show(float64(e.Margin)), ratio(e.BreakEvenROI))}
	case e.HasProfit():
		return []any{"Profit", "No margin was given, so all revenue counts, and media break even at an ROI of 1. After the cost of goods they need more"}
	}
	return []any{"Profit", "Not given, as the outcome is not money"}
}

func itemTable(name string, rows [][]any) *doc.Table {
	return doc.Listed(name, []doc.Column{doc.Col("item", "Item", doc.Text), doc.Col("detail", "Detail", doc.Text)}, rows)
}
