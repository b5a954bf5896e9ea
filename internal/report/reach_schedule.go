package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reachmix/internal/models/plan"
	"reachmix/internal/models/planning"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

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
