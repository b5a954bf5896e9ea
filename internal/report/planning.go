package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/planning"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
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
	return " at least " + doc.Counted(minContacts, "time")
}

func reachAxis(minContacts int) chart.Axis {
	return chart.Axis{Label: reachName(minContacts), Unit: chart.Share, Zero: true}
}

// Comparison describes the models side by side.
func Comparison(_ *planning.CompareRequest, result *planning.Comparison) *doc.Document {
	answered := slices.DeleteFunc(slices.Clone(result.Results), func(a planning.ModelAnswer) bool { return a.Error != nil })
	refused := slices.DeleteFunc(slices.Clone(result.Results), func(a planning.ModelAnswer) bool { return a.Error == nil })
	d := &doc.Document{
		Title: "Reach models side by side", Answer: "No model could answer for this plan.",
		Warnings: slices.Concat(result.Warnings, modelWarnings(answered)),
	}
	slices.SortStableFunc(answered, func(a, b planning.ModelAnswer) int { return cmp.Compare(b.Reach.Probability, a.Reach.Probability) })
	if spread := result.Spread; spread != nil {
		d.Answer = fmt.Sprintf("Depending on the model, this plan reaches %s of the population%s. %d of %s answered.",
			reachSpan(*spread), oftenEnough(result.MinContacts), len(answered), doc.Counted(len(result.Results), "model"))
		if len(answered) == 1 {
			d.Answer = fmt.Sprintf("Only the %s model answered. By it, this plan reaches %s of the population%s.",
				answered[0].Model, doc.Share.Show(spread.Lower.Probability), oftenEnough(result.MinContacts))
		}
		d.Headlines = []doc.Headline{
			{Label: "Lowest", Value: doc.Share.Show(spread.Lower.Probability), Note: answered[len(answered)-1].Model},
			{Label: "Highest", Value: doc.Share.Show(spread.Upper.Probability), Note: answered[0].Model},
		}
	}
	reach := doc.Collect(answered, func(a planning.ModelAnswer) float64 { return a.Reach.Probability })
	panel := chart.Panel{
		X: reachAxis(result.MinContacts), Series: []chart.Series{bars("", chart.Sky, reach, doc.Share.Show)},
		Categories: doc.Collect(answered, func(a planning.ModelAnswer) string { return a.Model }),
	}
	columns := []doc.Column{doc.Col("model", "Model", doc.Text), doc.Col("reach_probability", reachName(result.MinContacts), doc.Share), doc.Col("average_frequency", "Average frequency", doc.Ratio)}
	if result.Observed != nil {
		observed := contactsOf("", result.Observed).from(result.MinContacts)
		panel.Rule = &chart.Rule{Name: "Observed", At: observed}
		d.Headlines = append(d.Headlines, doc.Headline{Label: "Observed", Value: doc.Share.Show(observed), Note: "of the population"})
		reachError := "Error in reach"
		if result.MinContacts > 1 {
			reachError = "Error in 1+ reach"
		}
		columns = append(columns,
			doc.Col("evaluation_kim_relative_reach_error", reachError, doc.Share), doc.Col("evaluation_kim_distribution_error", "Error in distribution", doc.Share))
	}
	d.Add(doc.Section{Title: reachName(result.MinContacts) + " by model", Chart: chart.Chart{panel}, Table: doc.Records("", answered, columns...).In(doc.Digest)},
		doc.Section{Table: doc.Records("Models", result.Results, columns...).In(doc.FilesOnly)},
		doc.Section{Title: "Models without an answer", Table: doc.Tabulate("No answer", refused, []doc.Column{doc.Col("model", "Model", doc.Text), doc.Col("detail", "Reason", doc.Text)},
			func(a planning.ModelAnswer) []any { return []any{a.Model, a.Error.Detail} })},
		doc.Section{Table: distributionsTable(answered)})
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
func distributionsTable(answers []planning.ModelAnswer) *doc.Table {
	table := &doc.Table{Name: "Distributions", Place: doc.FilesOnly, Columns: []doc.Column{doc.Col("contacts", "Contacts", doc.Count)}}
	var all []contacts
	for _, answer := range answers {
		if rows := answer.Distribution; !rows.IsZero() {
			all = append(all, contacts{exactly: rows.Probability})
			table.Columns = append(table.Columns, doc.Col(answer.Model, answer.Model, doc.Share))
			table.Rows = max(table.Rows, len(rows.Probability))
		}
	}
	table.Row = func(k int) []any {
		return append([]any{k}, doc.Collect(all, func(c contacts) any { return c.between(k, k) })...)
	}
	return table
}

// BuildUp describes a plan's reach curve.
func BuildUp(request *planning.CurveRequest, result *planning.BuildUp) *doc.Document {
	d := &doc.Document{Title: "How reach builds up", Answer: "This plan has no insertions.", Warnings: result.Warnings}
	points := result.Points
	along, effort := chart.Axis{Label: "GRP", Zero: true}, func(p planning.CurvePoint) float64 { return p.GRP }
	costTitle, step, line, title := "", "insertion", "Vehicle", "Reach, insertion by insertion"
	if result.Channels != nil {
		step, line, title = "step", "Medium", "Reach, as the plan is bought step by step"
	}
	if len(points) > 0 {
		last := points[len(points)-1]
		d.Answer = fmt.Sprintf("The plan reaches %s of the population%s with %s.",
			doc.Share.Show(last.Reach.Probability), oftenEnough(result.MinContacts), doc.Counted(len(points), step))
		if half := len(points) / 2; half > 0 {
			d.Answer += fmt.Sprintf(" By %s %s it is at %s.", step, doc.Count.Show(float64(half)), doc.Share.Show(points[half-1].Reach.Probability))
		}
		bought := doc.Counted(len(points), step)
		if result.Channels != nil {
			half := points[(len(points)-1)/2]
			bought = "for the whole plan"
			d.Answer = fmt.Sprintf("The plan reaches %s of the population%s with %s GRP. After %s GRP it is at %s.", doc.Share.Show(last.Reach.Probability),
				oftenEnough(result.MinContacts), doc.Amount.Show(last.GRP), doc.Amount.Show(half.GRP), doc.Share.Show(half.Reach.Probability))
		}
		d.Headlines = []doc.Headline{
			reachHeadline(result.MinContacts, last.Reach.Probability, 1),
			{Label: "GRP", Value: doc.Amount.Show(last.GRP), Note: "contacts per 100 people"},
		}
		if num.Finite(float64(last.Cost)) {
			along.Label, costTitle, effort = "Cost", "Cost so far", func(p planning.CurvePoint) float64 { return float64(p.Cost) }
			d.Headlines = append(d.Headlines, doc.Headline{Label: "Cost", Value: brief(float64(last.Cost)), Note: bought})
		}
	}
	curve := chart.Panel{X: along, Y: reachAxis(1)}
	draw := func(contacts int, mark chart.Mark, color chart.Color, share func(planning.CurvePoint) float64) {
		curve.Series = append(curve.Series, chart.Series{
			Name: fmt.Sprintf("%d+ contacts", contacts), Mark: mark, Color: color,
			X: append([]float64{0}, doc.Collect(points, effort)...), Y: append([]float64{0}, doc.Collect(points, share)...),
		})
	}
	draw(result.MinContacts, chart.Area, chart.Blue, func(p planning.CurvePoint) float64 { return p.Reach.Probability })
	for i, k := range []int{1, 2, effectiveContacts} {
		if k != result.MinContacts {
			draw(k, chart.Dashed, []chart.Color{chart.Gray, chart.Green, chart.Orange}[i], func(p planning.CurvePoint) float64 { return p.AtLeast[k-1] })
		}
	}
	steps := doc.Records("Build-up", points, doc.Col("step", strings.ToUpper(step[:1])+step[1:], doc.Count), doc.Col("vehicle", line, doc.Text), doc.Col("cost", costTitle, doc.Amount),
		doc.Col("grp", "GRP", doc.Amount), doc.Col("reach_probability", reachName(result.MinContacts), doc.Share), doc.Col("average_frequency", "Average frequency", doc.Ratio))
	if len(points) > 0 {
		for k := range points[0].AtLeast {
			steps.AddColumn(doc.Col(fmt.Sprintf("at_least_%d", k+1), "", doc.Share), func(i int) any { return points[i].AtLeast[k] })
		}
	}
	if result.Channels != nil { // a twentieth of a channel means little to a reader
		steps.In(doc.FilesOnly)
	}
	d.Add(doc.Section{Title: title, Chart: chart.Chart{curve}, Table: steps}, lineSection(result, line, step))
	if whole := result.Result; whole != nil {
		if whole.Channels != nil {
			d.Add(growthSection(whole), overlapSection(whole))
		}
		d.Add(campaignSections(&request.Request, whole)...)
	}
	return d
}

func lineSection(result *planning.BuildUp, line, step string) doc.Section {
	all := slices.Concat(result.Vehicles, result.Channels)
	vehicles := slices.Clone(all)
	slices.SortStableFunc(vehicles, func(a, b planning.VehicleReach) int { return cmp.Compare(b.Reach.Probability, a.Reach.Probability) })
	alone := doc.Collect(vehicles, func(v planning.VehicleReach) float64 { return v.Reach.Probability })
	exclusive := doc.Collect(vehicles, func(v planning.VehicleReach) float64 { return v.ExclusiveReach.Probability })
	return doc.Section{
		Title: "What each " + strings.ToLower(line) + " brings",
		Note:  "Exclusive reach is what the plan would lose without it; marginal reach is what one more " + step + " would add.",
		Chart: chart.Chart{{
			X: reachAxis(result.MinContacts), Categories: doc.Collect(vehicles, func(v planning.VehicleReach) string { return v.Name }),
			Series: []chart.Series{bars("Alone", chart.Sky, alone, doc.Share.Show), bars("Exclusive", chart.Blue, exclusive, doc.Share.Show)},
		}},
		Table: doc.Records("Vehicles", all, doc.Col("name", line, doc.Text), doc.Col("reach_probability", "Alone", doc.Share),
			doc.Col("exclusive_reach_probability", "Exclusive", doc.Share), doc.Col("marginal_reach_probability", "Marginal", doc.Share)),
	}
}

// Schedule describes the best schedule.
func Schedule(request *planning.OptimizeRequest, result *planning.Optimum) *doc.Document {
	whole, counted := result.Result, result.Result.Figures
	insertions := 0
	for _, vehicle := range result.Vehicles {
		insertions += vehicle.Insertions
	}
	bought := doc.Counted(insertions, "insertion")
	if whole.Channels != nil {
		bought = fmt.Sprintf("in %d of %s", len(boughtLines(whole)), doc.Counted(len(linesOf(&whole.Figures)), "line"))
	}
	if at := slices.IndexFunc(whole.TargetGroups, func(g plan.GroupResult) bool { return g.Name == result.Target }); at >= 0 {
		counted = whole.TargetGroups[at].Figures
	}
	population, when := counted.Population, ""
	reached := strings.Replace(audience(result.Reach, population), "the population", cmp.Or(result.Target, "the population"), 1)
	headline := reachHeadline(result.MinContacts, result.Reach.Probability, population)
	if result.Objective == planning.WeeklyReach {
		when, headline.Label = " in an average week", headline.Label+" a week"
	}
	if result.Target != "" {
		headline.Note = "of " + result.Target
	}
	search := doc.Headline{Label: "Optimality", Value: "Best found", Note: "not every schedule was tried"}
	if result.Optimality == planning.Proven {
		search = doc.Headline{Label: "Optimality", Value: "Proven best", Note: "no allowed schedule beats it"}
	}
	var asked string
	if request.Budget != nil {
		asked = "The budget is " + doc.Amount.Show(*request.Budget)
	} else {
		asked = "The target is a reach of " + doc.Share.Show(*request.TargetReach/request.Whole())
	}
	d := &doc.Document{
		Title:  "The best schedule for the money",
		Answer: fmt.Sprintf("At a cost of %s, this schedule reaches %s%s%s. %s.", doc.Amount.Show(result.Cost), reached, oftenEnough(result.MinContacts), when, asked),
		Headlines: []doc.Headline{
			headline,
			{Label: "Cost", Value: brief(result.Cost), Note: bought},
			{Label: "Average frequency", Value: doc.Ratio.Show(float64(counted.AverageFrequency)), Note: "contacts per person reached"},
			search,
		},
		Warnings: result.Warnings,
	}
	frontier := chart.Panel{X: chart.Axis{Label: "Cost", Zero: true}, Y: reachAxis(result.MinContacts), Series: []chart.Series{{
		Name: "Best found for the cost", Mark: chart.Area, Color: chart.Blue,
		X: doc.Collect(result.Frontier, func(o planning.Outcome) float64 { return o.Cost }),
		Y: doc.Collect(result.Frontier, func(o planning.Outcome) float64 { return o.Reach.Probability }),
	}, marker("This schedule", chart.Blue, result.Cost, result.Reach.Probability)}}
	if current := result.Current; current != nil {
		d.Answer += fmt.Sprintf(" Today’s schedule reaches %s at a cost of %s.", doc.Share.Show(current.Reach.Probability), doc.Amount.Show(current.Cost))
		frontier.Series = append(frontier.Series, marker("Today’s schedule", chart.Vermillion, current.Cost, current.Reach.Probability))
	}
	d.Add(doc.Section{Title: "What each budget buys", Chart: chart.Chart{frontier}})
	if whole.Channels != nil {
		d.Add(splitSection(result), mediaSection(whole), overlapSection(whole))
	} else {
		d.Add(purchaseSection(result))
	}
	d.Add(doc.Section{
		Table: doc.Records("Frontier", result.Frontier, doc.Col("cost", "Cost", doc.Amount), doc.Col("reach_probability", reachName(result.MinContacts), doc.Share)).In(doc.FilesOnly),
	})
	d.Add(contactSections(whole)...)
	d.Add(campaignSections(&request.Request, whole)...)
	return d
}

func purchaseSection(result *planning.Optimum) doc.Section {
	today := func(p planning.Purchase) float64 { return float64(*cmp.Or(p.CurrentInsertions, new(0))) }
	bought := slices.DeleteFunc(slices.Clone(result.Vehicles), func(p planning.Purchase) bool { return p.Insertions == 0 && today(p) == 0 })
	slices.SortStableFunc(bought, func(a, b planning.Purchase) int { return cmp.Compare(b.Insertions, a.Insertions) })
	panel := chart.Panel{
		X: chart.Axis{Label: "Insertions", Unit: chart.Whole, Zero: true}, Categories: doc.Collect(bought, func(p planning.Purchase) string { return p.Name }),
		Series: []chart.Series{bars("This schedule", chart.Sky, doc.Collect(bought, func(p planning.Purchase) float64 { return float64(p.Insertions) }), doc.Count.Show)},
	}
	columns := []doc.Column{doc.Col("name", "Vehicle", doc.Text), doc.Col("insertions", "Insertions", doc.Count), doc.Col("cost", "Cost", doc.Amount)}
	if result.Current != nil {
		panel.Series = append(panel.Series, chart.Series{Name: "Today’s schedule", Mark: chart.Dots, Color: chart.Vermillion, Y: doc.Collect(bought, today)})
		panel.Overlaid = true
		panel.Series[0].Labels = doc.Collect(bought, func(p planning.Purchase) string {
			return doc.Count.Show(today(p)) + " → " + doc.Count.Show(float64(p.Insertions))
		})
		columns = append(columns, doc.Col("current_insertions", "Insertions today", doc.Count))
	}
	return doc.Section{Title: "What to buy", Chart: chart.Chart{panel}, Table: doc.Records("Schedule", result.Vehicles, columns...)}
}

// splitSection shows a schedule with channels in money, which is all that its lines have in common.
func splitSection(result *planning.Optimum) doc.Section {
	type row struct {
		name                 string
		spend, discount      float64
		insertions, previous any
	}
	var rows []row
	for _, p := range result.Vehicles {
		rows = append(rows, row{p.Name, p.Cost, p.Discount, p.Insertions, nil})
		if p.CurrentCost != nil {
			rows[len(rows)-1].previous = *p.CurrentCost
		}
	}
	for _, p := range result.Channels {
		rows = append(rows, row{p.Name, p.Spend, p.Discount, nil, nil})
		if p.CurrentSpend != nil {
			rows[len(rows)-1].previous = *p.CurrentSpend
		}
	}
	panel := chart.Panel{
		X: chart.Axis{Label: "Spend", Zero: true}, Categories: doc.Collect(rows, func(r row) string { return r.name }),
		Series: []chart.Series{bars("This schedule", chart.Blue, doc.Collect(rows, func(r row) float64 { return r.spend }), brief)},
	}
	if result.Current != nil {
		panel.Series = append(panel.Series, bars("Today’s schedule", chart.Gray, doc.Collect(rows, func(r row) float64 { return r.previous.(float64) }), brief))
	}
	discounted := slices.ContainsFunc(rows, func(r row) bool { return r.discount > 0 })
	return doc.Section{Title: "How to split the money", Chart: chart.Chart{panel}, Table: doc.Tabulate("Schedule", rows, []doc.Column{
		doc.Col("name", "Medium", doc.Text), doc.Col("spend", "Spend", doc.Amount), doc.Col("share", "Of the whole", doc.Share),
		doc.Col("insertions", titleIf(len(result.Vehicles) > 0, "Insertions"), doc.Count), doc.Col("discount", titleIf(discounted, "Discount"), doc.Share),
		doc.Col("current_spend", titleIf(result.Current != nil, "Spend today"), doc.Amount),
	}, func(r row) []any {
		return []any{r.name, r.spend, r.spend / result.Cost, r.insertions, r.discount, r.previous}
	})}
}
