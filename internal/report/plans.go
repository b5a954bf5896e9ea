package report

import (
	"fmt"
	"strings"

	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/study"
	doc "reachmix/internal/report/document"
)

// planReport words what the reports on a budget and on scenarios share.
type planReport struct {
	allocate.Setting
	wording
}

func newPlanReport(setting allocate.Setting) planReport {
	return planReport{setting, newWording(setting.Outcome, setting.ConfidenceLevel, setting.Currency)}
}

func (p planReport) during() string {
	w, grain := p.Window, period(p.Window.Grain)
	if w.Periods == 1 {
		return "In " + grain.one(w.Start)
	}
	return fmt.Sprintf("Over the %s from %s", grain.counted(w.Periods), grain.between(w.Start, w.End))
}

func (p planReport) profitName() string { return profitName(p.Economics) }

func (p planReport) profitNoun() string { return strings.ToLower(p.profitName()) }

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
func (p planReport) methodSection(model study.Backing, rows ...[]any) doc.Section {
	return doc.Section{Title: "How this was worked out", Table: itemTable("Method", append(rows, profitRow(p.Economics),
		[]any{"Experiments", experimentsInWords(model.Experiments, model.PriorExperiments)},
		[]any{"Confidence level", string(p.span) + ". The intervals hold the model’s doubt about media’s effects, not the risk that the market changes"}))}
}

// forecastSection gives the total outcome under each plan, if they are for a future.
func (p planReport) forecastSection(names []string, forecasts []*analysis.Brief) doc.Section {
	if forecasts[0] == nil {
		return doc.Section{}
	}
	note := "All that these periods should bring, the baseline included. It leaves out what arrives after them. " +
		"The intervals also hold the swings of the market, which the plans share, so their difference is far surer than either total."
	for _, warning := range p.ForecastWarnings {
		note += " Note that " + warning.Detail + "."
	}
	columns := append([]doc.Column{doc.Col("plan", "Plan", doc.Text)}, p.span.columns("forecast", p.totalAxis().Label, doc.Amount)...)
	return doc.Section{Title: "The forecast under each plan", Note: note, Table: &doc.Table{
		Name: "Forecast", Columns: columns, Rows: len(names),
		Row: func(i int) []any { return []any{names[i], forecasts[i].Mean, forecasts[i].CILo, forecasts[i].CIHi} },
	}}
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
