package report

import (
	"fmt"

	"reachmix/internal/models/classical"
	"reachmix/internal/models/plan"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// effectiveContacts is the customary threshold of effective reach.
const effectiveContacts = 3

// Reach describes one model's answer for a plan.
func Reach(request *plan.Request, result *plan.Result) *doc.Document {
	minContacts := request.MinContacts
	d := &doc.Document{
		Title:     "Reach and frequency · " + result.Model + " model",
		Answer:    "This plan reaches " + audience(result.Reach, result.Population) + frequency(float64(result.AverageFrequency)) + ".",
		Headlines: reachHeadlines(result, minContacts),
		Warnings:  result.Warnings,
	}
	if bounds := result.ReachRange; bounds != nil {
		d.Answer += " Some inputs were assumed, so reach could be " + reachSpan(*bounds) + "."
	}
	if effective := result.EffectiveReach; effective != nil && minContacts > 1 {
		d.Answer += " It reaches " + doc.Share.Show(effective.Probability) + oftenEnough(minContacts) + "."
	}
	if formula, ok := result.Diagnostics.(classical.FormulaDiagnostics); ok && result.Distribution.IsZero() {
		d.Add(formulaSections(result, formula)...)
	} else {
		contacts := contactSections(result)
		if result.Channels != nil {
			d.Title, d.Answer = "Reach and frequency across media", d.Answer+mediaInWords(result)
			// Readers come for the media, but the distribution stays the main table.
			contacts = []doc.Section{contacts[1], growthSection(result), mediaSection(result), overlapSection(result), contacts[0]}
		}
		d.Add(contacts...)
		d.Add(doc.Section{Table: reachTable(result).In(doc.FilesOnly)})
	}
	d.Add(campaignSections(request, result)...)
	figures := doc.Figures("Model", result.Parameters, result.Diagnostics)
	if result.Channels != nil {
		figures.In(doc.FilesOnly)
	}
	d.Add(doc.Section{Title: "The model’s own figures", Table: figures})
	return d
}

// contactSections are the distribution for readers, and then in full.
func contactSections(result *plan.Result) []doc.Section {
	sections := distributionOf(result).sections(result.Population)
	if result.Channels != nil {
		sections[0] = distributionOf(result).folded().sections(result.Population)[0]
	}
	return sections
}

func distributionOf(result *plan.Result) contacts {
	rows := result.Distribution
	return contacts{exactly: rows.Probability, atLeast: rows.AtLeast, openTail: rows.OpenTail}
}

func reachTable(result *plan.Result) *doc.Table {
	return doc.Listed("Reach", []doc.Column{
		doc.Col("model", "Model", doc.Text), doc.Col("reach_probability", "Reach", doc.Share),
		doc.Col("reach_people", "People reached", doc.Amount).When(result.Population != 1),
		doc.Col("average_frequency", "Average frequency", doc.Ratio), doc.Col("grp", "GRP", doc.Amount),
	}, [][]any{{result.Model, result.Reach.Probability, result.Reach.People, result.AverageFrequency, result.GRP}})
}

// formulaSections stand in for the distribution that a formula does not give.
func formulaSections(result *plan.Result, formula classical.FormulaDiagnostics) []doc.Section {
	summary := doc.Section{Table: reachTable(result).In(doc.FilesOnly)}
	reach := chart.Axis{Label: "Reach", Unit: chart.Share, Zero: true}
	if accumulation, ok := result.Parameters.(classical.AccumulationParameters); ok {
		curve := accumulation.Curve.Values
		insertions := make([]float64, len(curve))
		for i := range insertions {
			insertions[i] = float64(i + 1)
		}
		return []doc.Section{{
			Title: "How reach accumulates",
			Note:  "The formula’s own values, before any is held within the logical bounds.",
			Chart: chart.Chart{{
				X: chart.Axis{Label: "Insertions", Unit: chart.Whole}, Y: reach,
				Series: []chart.Series{{Mark: chart.Area, Color: chart.Blue, X: insertions, Y: curve}},
			}},
			Table: &doc.Table{
				Name: "Accumulation", Rows: len(curve), Row: func(i int) []any { return []any{i + 1, curve[i]} },
				Columns: []doc.Column{doc.Col("insertions", "Insertions", doc.Count), doc.Col("formula_reach", "Reach", doc.Share)},
			},
		}, summary}
	}
	shares := []float64{formula.LogicalBounds.Lower.Probability, result.Reach.Probability, formula.LogicalBounds.Upper.Probability}
	summary.Title = "Reach between its logical bounds"
	summary.Note = "A plan reaches at least its largest audience, and at most the sum of its audiences."
	summary.Chart = chart.Chart{{
		X: reach, Categories: []string{"Least possible", "This formula", "Most possible"},
		Series: []chart.Series{bars("", chart.Blue, shares, doc.Share.Show)},
	}}
	return []doc.Section{summary}
}

func reachHeadlines(result *plan.Result, minContacts int) []doc.Headline {
	headlines := []doc.Headline{reachHeadline(1, result.Reach.Probability, result.Population)}
	if effective := result.EffectiveReach; effective != nil && minContacts > 1 {
		headlines = append(headlines, reachHeadline(minContacts, effective.Probability, result.Population))
	} else if rows := distributionOf(result); len(rows.atLeast) > effectiveContacts {
		headlines = append(headlines, reachHeadline(effectiveContacts, rows.from(effectiveContacts), result.Population))
	}
	headlines = append(headlines,
		doc.Headline{Label: "Average frequency", Value: doc.Ratio.Show(float64(result.AverageFrequency)), Note: "contacts per person reached"},
		doc.Headline{Label: "GRP", Value: doc.Amount.Show(result.GRP), Note: "contacts per 100 people"})
	if result.Cost != nil && result.Reach.Probability > 0 {
		headlines = append(headlines, doc.Headline{Label: "Cost", Value: brief(*result.Cost), Note: brief(float64(*result.CostPerReachPoint)) + " per reach point"})
	}
	return headlines
}

func reachHeadline(minContacts int, share, population float64) doc.Headline {
	return doc.Headline{Label: reachName(minContacts), Value: doc.Share.Show(share), Note: people(share, population)}
}

// people counts a share of the population, if the plan gave one.
func people(share, population float64) string {
	if population == 1 {
		return "of the population"
	}
	return doc.Count.Show(share*population) + " people"
}

func audience(reach plan.Reach, population float64) string {
	text := doc.Share.Show(reach.Probability) + " of the population"
	if population != 1 {
		text += " (" + people(reach.Probability, population) + ")"
	}
	return text
}

// frequency ends a sentence on reach, unless nobody is reached.
func frequency(average float64) string {
	if !(average > 0) {
		return ""
	}
	return ", " + doc.Ratio.Show(average) + " times each on average"
}

func reachSpan(span plan.ReachRange) string {
	return "from " + doc.Share.Show(span.Lower.Probability) + " to " + doc.Share.Show(span.Upper.Probability)
}

// reachName is what planners call the share with so many contacts or more.
func reachName(minContacts int) string {
	if minContacts <= 1 {
		return "Reach"
	}
	return fmt.Sprintf("%d+ reach", minContacts)
}

// oftenEnough ends a sentence on reach with the contacts that count.
func oftenEnough(minContacts int) string {
	if minContacts <= 1 {
		return ""
	}
	return " at least " + doc.Counted(minContacts, "time")
}

func reachAxis(minContacts int) chart.Axis {
	return chart.Axis{Label: reachName(minContacts), Unit: chart.Share, Zero: true}
}
