package report

import (
	"cmp"
	"fmt"

	"reachmix/internal/models"
	"reachmix/internal/report/chart"
)

// effectiveContacts is the customary threshold of effective reach.
const effectiveContacts = 3

func describeReach(result *models.Result, minContacts int) *Document {
	d := &Document{
		Title:     "Reach and frequency · " + result.Model + " model",
		Answer:    "This plan reaches " + audience(result.Reach, result.Population) + frequency(float64(result.AverageFrequency)) + ".",
		Headlines: reachHeadlines(result, minContacts),
		Warnings:  result.Warnings,
	}
	if bounds := result.ReachRange; bounds != nil {
		d.Answer += " Some inputs were assumed, so reach could be " + reachSpan(*bounds) + "."
	}
	if effective := result.EffectiveReach; effective != nil && minContacts > 1 {
		d.Answer += " It reaches " + Share.show(effective.Probability) + oftenEnough(minContacts) + "."
	}
	if formula, ok := result.Diagnostics.(models.FormulaDiagnostics); ok && result.Distribution.IsZero() {
		d.add(formulaSections(result, formula)...)
	} else {
		d.add(distributionOf(result).sections(result.Population)...)
		d.add(Section{Table: reachTable(result).in(FilesOnly)})
	}
	if fitted, ok := result.Parameters.(models.DefaultParameters); ok {
		d.add(assumptionSections(fitted)...)
	}
	d.add(Section{Title: "The model’s own figures", Table: figures("Model", result.Parameters, result.Diagnostics)})
	return d
}

func distributionOf(result *models.Result) contacts {
	rows := result.Distribution
	return contacts{exactly: rows.Probability, atLeast: rows.AtLeast, openTail: rows.OpenTail}
}

func reachTable(result *models.Result) *Table {
	return listed("Reach", []Column{
		{"model", "Model", Text}, {"reach_probability", "Reach", Share}, {"reach_people", "People reached", Amount},
		{"average_frequency", "Average frequency", Ratio}, {"grp", "GRP", Amount},
	}, [][]any{{result.Model, result.Reach.Probability, result.Reach.People, result.AverageFrequency, result.GRP}})
}

// formulaSections stand in for the distribution that a formula does not give.
func formulaSections(result *models.Result, formula models.FormulaDiagnostics) []Section {
	summary := Section{Table: reachTable(result).in(FilesOnly)}
	reach := chart.Axis{Label: "Reach", Unit: chart.Share, Zero: true}
	if accumulation, ok := result.Parameters.(models.AccumulationParameters); ok {
		curve := accumulation.Curve.Values
		insertions := make([]float64, len(curve))
		for i := range insertions {
			insertions[i] = float64(i + 1)
		}
		return []Section{{
			Title: "How reach accumulates",
			Note:  "The formula’s own values, before any is held within the logical bounds.",
			Chart: chart.Chart{{
				X: chart.Axis{Label: "Insertions", Unit: chart.Whole}, Y: reach,
				Series: []chart.Series{{Mark: chart.Area, Color: chart.Blue, X: insertions, Y: curve}},
			}},
			Table: &Table{
				Name: "Accumulation", Rows: len(curve), Row: func(i int) []any { return []any{i + 1, curve[i]} },
				Columns: []Column{{"insertions", "Insertions", Count}, {"formula_reach", "Reach", Share}},
			},
		}, summary}
	}
	shares := []float64{formula.LogicalBounds.Lower.Probability, result.Reach.Probability, formula.LogicalBounds.Upper.Probability}
	summary.Title = "Reach between its logical bounds"
	summary.Note = "A plan reaches at least its largest audience, and at most the sum of its audiences."
	summary.Chart = chart.Chart{{
		X: reach, Categories: []string{"Least possible", "This formula", "Most possible"},
		Series: []chart.Series{bars("", chart.Blue, shares, Share.show)},
	}}
	return []Section{summary}
}

// assumptionSections show what the default model took for the inputs that a plan left out.
func assumptionSections(fitted models.DefaultParameters) []Section {
	name := func(i int) string { return cmp.Or(fitted.Vehicles[i].Name, fmt.Sprint("vehicle ", i)) }
	var assumed [][]any
	for i, vehicle := range fitted.Vehicles {
		if vehicle.R2Assumed {
			assumed = append(assumed, []any{"r2 of " + name(i), vehicle.R2})
		}
	}
	for _, pair := range fitted.AssumedDuplications {
		assumed = append(assumed, []any{"Duplication of " + name(pair.Vehicles[0]) + " and " + name(pair.Vehicles[1]), pair.Duplication})
	}
	return []Section{{
		Title: "What was assumed", Note: "Values are in the plan’s own unit.",
		Table: listed("Assumed", []Column{{"input", "Input", Text}, {"value", "Value", Precise}}, assumed),
	}, {
		Table: records("Vehicles", fitted.Vehicles).in(FilesOnly),
	}}
}

func reachHeadlines(result *models.Result, minContacts int) []Headline {
	headlines := []Headline{reachHeadline(1, result.Reach.Probability, result.Population)}
	if effective := result.EffectiveReach; effective != nil && minContacts > 1 {
		headlines = append(headlines, reachHeadline(minContacts, effective.Probability, result.Population))
	} else if rows := distributionOf(result); len(rows.atLeast) > effectiveContacts {
		headlines = append(headlines, reachHeadline(effectiveContacts, rows.from(effectiveContacts), result.Population))
	}
	return append(headlines,
		Headline{"Average frequency", Ratio.show(float64(result.AverageFrequency)), "contacts per person reached"},
		Headline{"GRP", Amount.show(result.GRP), "contacts per 100 people"})
}

func reachHeadline(minContacts int, share, population float64) Headline {
	return Headline{reachName(minContacts), Share.show(share), people(share, population)}
}

// people counts a share of the population, if the plan gave one.
func people(share, population float64) string {
	if population == 1 {
		return "of the population"
	}
	return Count.show(share*population) + " people"
}

func audience(reach models.Reach, population float64) string {
	text := Share.show(reach.Probability) + " of the population"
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
	return ", " + Ratio.show(average) + " times each on average"
}

func reachSpan(span models.ReachRange) string {
	return "from " + Share.show(span.Lower.Probability) + " to " + Share.show(span.Upper.Probability)
}
