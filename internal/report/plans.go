package report

import (
	"fmt"
	"strings"

	"reachmix/internal/mmm/allocate"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// planReport words what the reports on a budget and on scenarios share.
type planReport struct {
	allocate.Setting
	unit outcome
	span interval
	// spent writes spend and profit, and earned an outcome, which has a sign only if it is money.
	spent, earned money
}

func newPlanReport(setting allocate.Setting) planReport {
	p := planReport{Setting: setting, unit: outcome(setting.Outcome), span: intervalOf(setting.ConfidenceLevel), spent: moneyOf(setting.Currency)}
	if p.HasProfit() {
		p.earned = p.spent
	}
	return p
}

func (p planReport) during() string {
	if p.Window.Periods == 1 {
		return "In the period of " + day(p.Window.Start)
	}
	return fmt.Sprintf("Over the %s from %s to %s", doc.Counted(p.Window.Periods, "period"), day(p.Window.Start), day(p.Window.End))
}

func (p planReport) amount(x float64) string {
	if p.HasProfit() {
		return p.earned.brief(x) + " of revenue"
	}
	return p.unit.amount(x)
}

// profitName does not call it profit while no margin has taken the other costs off.
func (p planReport) profitName() string {
	if p.Margin < 1 {
		return "Profit"
	}
	return "Revenue less spend"
}

func (p planReport) profitNoun() string { return strings.ToLower(p.profitName()) }

func (p planReport) spendColumn(key, title string) doc.Column {
	return doc.Col(key, p.spent.heading(title), doc.Amount)
}

func (p planReport) outcomeAxis() chart.Axis {
	return chart.Axis{Label: p.earned.heading(p.unit.added()), Zero: true}
}

// outcomeColumns are those of a plan's incremental_outcome, with its interval.
func (p planReport) outcomeColumns() []doc.Column {
	return p.span.columns("incremental_outcome", p.earned.heading(p.unit.added()), doc.Amount)
}

// worthColumn is what a plan is judged by: its profit, which has that key, or else its cost per conversion.
func (p planReport) worthColumn(profitKey string) doc.Column {
	if p.HasProfit() {
		return p.spendColumn(profitKey, p.profitName())
	}
	return doc.Col("cost_per_conversion", p.spent.heading("Cost per conversion"), doc.Ratio)
}

// intervals says what the confidence level means.
func (p planReport) intervals() string {
	return fmt.Sprintf("By the model, an interval has a %s chance of holding the true figure.", string(p.span))
}

// methodSection closes a report with what its figures rest on, after some rows of its own.
func (p planReport) methodSection(rows ...[]any) doc.Section {
	profit := "Not given, as the outcome is not money"
	switch {
	case p.Margin < 1:
		profit = fmt.Sprintf("%s of revenue, less spend. Media break even at an ROI of %s", doc.Share.Show(float64(p.Margin)), doc.Ratio.Show(float64(p.BreakEvenROI)))
	case p.HasProfit():
		profit = "No margin was given, so all revenue counts, and media break even at an ROI of 1. After the cost of goods they need more"
	}
	rows = append(rows,
		[]any{"Profit", profit},
		[]any{"Confidence level", string(p.span) + ". The intervals hold the model’s doubt about media’s effects, not the risk that the market changes"})
	return doc.Section{Title: "How this was worked out", Table: doc.Listed("Method", []doc.Column{doc.Col("item", "Item", doc.Text), doc.Col("detail", "Detail", doc.Text)}, rows)}
}

// countsCarryOver is the row that says what an outcome is.
func countsCarryOver() []any {
	return []any{"What counts", "What the money of these periods adds, whenever it arrives. Sales that would come without it are left out"}
}

// planSections hold every figure of some plans' channels, and of their geos, for files.
func (p planReport) planSections(names []string, plans [][]allocate.Channel) []doc.Section {
	type planChannel struct {
		Plan string `json:"plan"`
		allocate.Channel
	}
	type planGeo struct {
		Plan    string `json:"plan"`
		Channel string `json:"channel"`
		allocate.Geo
	}
	var channels []planChannel
	var geos []planGeo
	for i, plan := range plans {
		for _, channel := range plan {
			channels = append(channels, planChannel{names[i], channel})
			for _, geo := range channel.Geos {
				geos = append(geos, planGeo{names[i], channel.Name, geo})
			}
		}
	}
	plan, spend, added := doc.Col("plan", "Plan", doc.Text), p.spendColumn("spend", "Spend"), p.outcomeColumns()[0]
	return []doc.Section{
		{Table: doc.Records("Channels by plan", channels, plan, doc.Col("name", "Channel", doc.Text), spend, added).In(doc.FilesOnly)},
		{Table: doc.Records("Geos by plan", geos, plan, doc.Col("channel", "Channel", doc.Text), doc.Col("name", "Geo", doc.Text), spend, added).In(doc.FilesOnly)},
	}
}
