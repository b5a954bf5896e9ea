package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reachmix/internal/fault"
	"reachmix/internal/models/planning"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
)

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
	return " at least " + counted(minContacts, "time")
}

func reachAxis(minContacts int) chart.Axis {
	return chart.Axis{Label: reachName(minContacts), Unit: chart.Share, Zero: true}
}

func describeComparison(result *planning.Comparison) *Document {
	answered := slices.DeleteFunc(slices.Clone(result.Results), func(a planning.ModelAnswer) bool { return a.Error != nil })
	refused := slices.DeleteFunc(slices.Clone(result.Results), func(a planning.ModelAnswer) bool { return a.Error == nil })
	d := &Document{
		Title: "Reach models side by side", Answer: "No model could answer for this plan.",
		Warnings: slices.Concat(result.Warnings, modelWarnings(answered)),
	}
	slices.SortStableFunc(answered, func(a, b planning.ModelAnswer) int { return cmp.Compare(b.Reach.Probability, a.Reach.Probability) })
	if spread := result.Spread; spread != nil {
		d.Answer = fmt.Sprintf("Depending on the model, this plan reaches %s of the population%s. %d of %s answered.",
			reachSpan(*spread), oftenEnough(result.MinContacts), len(answered), counted(len(result.Results), "model"))
		if len(answered) == 1 {
			d.Answer = fmt.Sprintf("Only the %s model answered. By it, this plan reaches %s of the population%s.",
				answered[0].Model, Share.show(spread.Lower.Probability), oftenEnough(result.MinContacts))
		}
		d.Headlines = []Headline{
			{"Lowest", Share.show(spread.Lower.Probability), answered[len(answered)-1].Model},
			{"Highest", Share.show(spread.Upper.Probability), answered[0].Model},
		}
	}
	reach := collect(answered, func(a planning.ModelAnswer) float64 { return a.Reach.Probability })
	panel := chart.Panel{
		X: reachAxis(result.MinContacts), Series: []chart.Series{bars("", chart.Sky, reach, Share.show)},
		Categories: collect(answered, func(a planning.ModelAnswer) string { return a.Model }),
	}
	columns := []Column{{"model", "Model", Text}, {"reach_probability", reachName(result.MinContacts), Share}, {"average_frequency", "Average frequency", Ratio}}
	if result.Observed != nil {
		observed := contactsOf("", result.Observed).from(result.MinContacts)
		panel.Rule = &chart.Rule{Name: "Observed", At: observed}
		d.Headlines = append(d.Headlines, Headline{"Observed", Share.show(observed), "of the population"})
		reachError := "Error in reach"
		if result.MinContacts > 1 {
			reachError = "Error in 1+ reach"
		}
		columns = append(columns,
			Column{"evaluation_kim_relative_reach_error", reachError, Share}, Column{"evaluation_kim_distribution_error", "Error in distribution", Share})
	}
	d.add(Section{Title: reachName(result.MinContacts) + " by model", Chart: chart.Chart{panel}, Table: records("", answered, columns...).in(Digest)},
		Section{Table: records("Models", result.Results, columns...).in(FilesOnly)},
		Section{Title: "Models without an answer", Table: tabulate("No answer", refused, []Column{{"model", "Model", Text}, {"detail", "Reason", Text}},
			func(a planning.ModelAnswer) []any { return []any{a.Model, a.Error.Detail} })},
		Section{Table: distributionsTable(answered)})
	return d
}

// modelWarnings gives each warning once, with the models that raise it.
func modelWarnings(answers []planning.ModelAnswer) (warnings fault.Warnings) {
	raisedBy := map[fault.Warning][]string{}
	for _, answer := range answers {
		for _, warning := range answer.Warnings {
			if raisedBy[warning] == nil {
				warnings = append(warnings, warning)
			}
			raisedBy[warning] = append(raisedBy[warning], answer.Model)
		}
	}
	for i, warning := range warnings {
		warnings[i].Detail = warning.Detail + " (" + strings.Join(raisedBy[warning], ", ") + ")"
	}
	return warnings
}

// distributionsTable has a column for each model that gives a distribution.
func distributionsTable(answers []planning.ModelAnswer) *Table {
	table := &Table{Name: "Distributions", Place: FilesOnly, Columns: []Column{{"contacts", "Contacts", Count}}}
	var all []contacts
	for _, answer := range answers {
		if rows := answer.Distribution; !rows.IsZero() {
			all = append(all, contacts{exactly: rows.Probability})
			table.Columns = append(table.Columns, Column{answer.Model, answer.Model, Share})
			table.Rows = max(table.Rows, len(rows.Probability))
		}
	}
	table.Row = func(k int) []any {
		return append([]any{k}, collect(all, func(c contacts) any { return c.between(k, k) })...)
	}
	return table
}

func describeBuildUp(result *planning.BuildUp) *Document {
	d := &Document{Title: "How reach builds up", Answer: "This plan has no insertions.", Warnings: result.Warnings}
	points := result.Points
	along, effort := chart.Axis{Label: "GRP", Zero: true}, func(p planning.CurvePoint) float64 { return p.GRP }
	costTitle := ""
	if len(points) > 0 {
		last := points[len(points)-1]
		d.Answer = fmt.Sprintf("The plan reaches %s of the population%s with %s.",
			Share.show(last.Reach.Probability), oftenEnough(result.MinContacts), counted(len(points), "insertion"))
		if half := len(points) / 2; half > 0 {
			d.Answer += fmt.Sprintf(" By insertion %s it is at %s.", Count.show(float64(half)), Share.show(points[half-1].Reach.Probability))
		}
		d.Headlines = []Headline{
			reachHeadline(result.MinContacts, last.Reach.Probability, 1),
			{"GRP", Amount.show(last.GRP), "contacts per 100 people"},
		}
		if num.Finite(float64(last.Cost)) {
			along.Label, costTitle, effort = "Cost", "Cost so far", func(p planning.CurvePoint) float64 { return float64(p.Cost) }
			d.Headlines = append(d.Headlines, Headline{"Cost", brief(float64(last.Cost)), counted(len(points), "insertion")})
		}
	}
	curve := chart.Panel{X: along, Y: reachAxis(1)}
	line := func(contacts int, mark chart.Mark, color chart.Color, share func(planning.CurvePoint) float64) {
		curve.Series = append(curve.Series, chart.Series{
			Name: fmt.Sprintf("%d+ contacts", contacts), Mark: mark, Color: color,
			X: append([]float64{0}, collect(points, effort)...), Y: append([]float64{0}, collect(points, share)...),
		})
	}
	line(result.MinContacts, chart.Area, chart.Blue, func(p planning.CurvePoint) float64 { return p.Reach.Probability })
	for i, k := range []int{1, 2, effectiveContacts} {
		if k != result.MinContacts {
			line(k, chart.Dashed, []chart.Color{chart.Gray, chart.Green, chart.Orange}[i], func(p planning.CurvePoint) float64 { return p.AtLeast[k-1] })
		}
	}
	steps := records("Build-up", points, Column{"step", "Insertion", Count}, Column{"vehicle", "Vehicle", Text}, Column{"cost", costTitle, Amount},
		Column{"grp", "GRP", Amount}, Column{"reach_probability", reachName(result.MinContacts), Share}, Column{"average_frequency", "Average frequency", Ratio})
	if len(points) > 0 {
		for k := range points[0].AtLeast {
			steps.addColumn(Column{fmt.Sprintf("at_least_%d", k+1), "", Share}, func(i int) any { return points[i].AtLeast[k] })
		}
	}
	d.add(Section{Title: "Reach, insertion by insertion", Chart: chart.Chart{curve}, Table: steps}, vehicleSection(result))
	return d
}

func vehicleSection(result *planning.BuildUp) Section {
	vehicles := slices.Clone(result.Vehicles)
	slices.SortStableFunc(vehicles, func(a, b planning.VehicleReach) int { return cmp.Compare(b.Reach.Probability, a.Reach.Probability) })
	alone := collect(vehicles, func(v planning.VehicleReach) float64 { return v.Reach.Probability })
	exclusive := collect(vehicles, func(v planning.VehicleReach) float64 { return v.ExclusiveReach.Probability })
	return Section{
		Title: "What each vehicle brings",
		Note:  "Exclusive reach is what the plan would lose without the vehicle; marginal reach is what one more insertion would add.",
		Chart: chart.Chart{{
			X: reachAxis(result.MinContacts), Categories: collect(vehicles, func(v planning.VehicleReach) string { return v.Name }),
			Series: []chart.Series{bars("Alone", chart.Sky, alone, Share.show), bars("Exclusive", chart.Blue, exclusive, Share.show)},
		}},
		Table: records("Vehicles", result.Vehicles, Column{"name", "Vehicle", Text}, Column{"reach_probability", "Alone", Share},
			Column{"exclusive_reach_probability", "Exclusive", Share}, Column{"marginal_reach_probability", "Marginal", Share}),
	}
}

func describeSchedule(result *planning.Optimum) *Document {
	population := result.Result.Population
	insertions := 0
	for _, vehicle := range result.Vehicles {
		insertions += vehicle.Insertions
	}
	search := Headline{"Optimality", "Best found", "not every schedule was tried"}
	if result.Optimality == planning.Proven {
		search = Headline{"Optimality", "Proven best", "no allowed schedule beats it"}
	}
	d := &Document{
		Title:  "The best schedule for the money",
		Answer: fmt.Sprintf("At a cost of %s, this schedule reaches %s%s.", Amount.show(result.Cost), audience(result.Reach, population), oftenEnough(result.MinContacts)),
		Headlines: []Headline{
			reachHeadline(result.MinContacts, result.Reach.Probability, population),
			{"Cost", brief(result.Cost), counted(insertions, "insertion")},
			{"Average frequency", Ratio.show(float64(result.Result.AverageFrequency)), "contacts per person reached"},
			search,
		},
		Warnings: result.Warnings,
	}
	frontier := chart.Panel{X: chart.Axis{Label: "Cost", Zero: true}, Y: reachAxis(result.MinContacts), Series: []chart.Series{{
		Name: "Best found for the cost", Mark: chart.Area, Color: chart.Blue,
		X: collect(result.Frontier, func(o planning.Outcome) float64 { return o.Cost }),
		Y: collect(result.Frontier, func(o planning.Outcome) float64 { return o.Reach.Probability }),
	}, marker("This schedule", chart.Blue, result.Cost, result.Reach.Probability)}}
	if current := result.Current; current != nil {
		d.Answer += fmt.Sprintf(" Today’s schedule reaches %s at a cost of %s.", Share.show(current.Reach.Probability), Amount.show(current.Cost))
		frontier.Series = append(frontier.Series, marker("Today’s schedule", chart.Vermillion, current.Cost, current.Reach.Probability))
	}
	d.add(Section{Title: "What each budget buys", Chart: chart.Chart{frontier}}, purchaseSection(result), Section{
		Table: records("Frontier", result.Frontier, Column{"cost", "Cost", Amount}, Column{"reach_probability", reachName(result.MinContacts), Share}).in(FilesOnly),
	})
	d.add(distributionOf(result.Result).sections(population)...)
	return d
}

func purchaseSection(result *planning.Optimum) Section {
	today := func(p planning.Purchase) float64 { return float64(*cmp.Or(p.CurrentInsertions, new(0))) }
	bought := slices.DeleteFunc(slices.Clone(result.Vehicles), func(p planning.Purchase) bool { return p.Insertions == 0 && today(p) == 0 })
	slices.SortStableFunc(bought, func(a, b planning.Purchase) int { return cmp.Compare(b.Insertions, a.Insertions) })
	panel := chart.Panel{
		X: chart.Axis{Label: "Insertions", Unit: chart.Whole, Zero: true}, Categories: collect(bought, func(p planning.Purchase) string { return p.Name }),
		Series: []chart.Series{bars("This schedule", chart.Sky, collect(bought, func(p planning.Purchase) float64 { return float64(p.Insertions) }), Count.show)},
	}
	columns := []Column{{"name", "Vehicle", Text}, {"insertions", "Insertions", Count}, {"cost", "Cost", Amount}}
	if result.Current != nil {
		panel.Series = append(panel.Series, chart.Series{Name: "Today’s schedule", Mark: chart.Dots, Color: chart.Vermillion, Y: collect(bought, today)})
		panel.Overlaid = true
		panel.Series[0].Labels = collect(bought, func(p planning.Purchase) string {
			return Count.show(today(p)) + " → " + Count.show(float64(p.Insertions))
		})
		columns = append(columns, Column{"current_insertions", "Insertions today", Count})
	}
	return Section{Title: "What to buy", Chart: chart.Chart{panel}, Table: records("Schedule", result.Vehicles, columns...)}
}
