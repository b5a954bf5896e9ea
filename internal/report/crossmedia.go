package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// lineColors tell the lines of a chart apart. The whole plan is in Ink.
var lineColors = []chart.Color{chart.Blue, chart.Orange, chart.Green, chart.Purple, chart.Vermillion, chart.Sky}

func linesOf(figures *plan.Figures) []plan.LineResult {
	return slices.Concat(figures.Vehicles, figures.Channels)
}

// boughtLines are those that deliver anything, the widest first.
func boughtLines(result *plan.Result) []plan.LineResult {
	lines := slices.DeleteFunc(linesOf(&result.Figures), func(l plan.LineResult) bool { return l.GRP == 0 })
	slices.SortStableFunc(lines, func(a, b plan.LineResult) int { return cmp.Compare(b.Reach.Probability, a.Reach.Probability) })
	return lines
}

// mediaInWords says what the other media add to the widest.
func mediaInWords(result *plan.Result) string {
	lines := boughtLines(result)
	if len(lines) < 2 {
		return ""
	}
	others := "the other media add"
	if len(lines) == 2 {
		others = lines[1].Name + " adds"
	}
	return fmt.Sprintf(" By itself, %s reaches %s; %s %s points.", lines[0].Name, doc.Share.Show(lines[0].Reach.Probability),
		others, doc.Fixed(result.Reach.Percent-lines[0].Reach.Percent, 1))
}

func growthSection(result *plan.Result) doc.Section {
	lines := boughtLines(result)
	series := func(name string, mark chart.Mark, color chart.Color, points []plan.ReachPoint) chart.Series {
		return chart.Series{
			Name: name, Mark: mark, Color: color,
			X: append([]float64{0}, doc.Collect(points, func(p plan.ReachPoint) float64 { return p.GRP })...),
			Y: append([]float64{0}, doc.Collect(points, func(p plan.ReachPoint) float64 { return p.Reach })...),
		}
	}
	panel := chart.Panel{X: chart.Axis{Label: "GRP", Zero: true}, Y: reachAxis(1)}
	section := doc.Section{Title: "How reach grows", Note: "Each curve ends at what the plan buys. Along the whole plan’s, all media grow in step."}
	if len(lines) != 1 {
		panel.Series = append(panel.Series, series("The whole plan", chart.Line, chart.Ink, result.Curve))
	}
	for i, line := range lines[:min(len(lines), len(lineColors))] {
		panel.Series = append(panel.Series, series(line.Name, chart.Line, lineColors[i], line.Curve))
	}
	if len(lines) > len(lineColors) {
		section.Note += fmt.Sprintf(" Only the %d widest media are drawn.", len(lineColors))
	}
	section.Chart = chart.Chart{panel}
	return section
}

// titleIf leaves a column out of the report where it would be empty.
func titleIf(shown bool, title string) string {
	if shown {
		return title
	}
	return ""
}

func mediaSection(result *plan.Result) doc.Section {
	lines, all := boughtLines(result), linesOf(&result.Figures)
	priced := slices.ContainsFunc(all, func(l plan.LineResult) bool { return num.Finite(float64(l.Cost)) })
	alone := doc.Collect(lines, func(l plan.LineResult) float64 { return l.Reach.Probability })
	exclusive := doc.Collect(lines, func(l plan.LineResult) float64 { return l.ExclusiveReach.Probability })
	return doc.Section{
		Title: "What each medium brings",
		Note:  "What a medium adds is the people whom no other reaches: the plan would lose them without it.",
		Chart: chart.Chart{{
			X: reachAxis(1), Categories: doc.Collect(lines, func(l plan.LineResult) string { return l.Name }),
			Series: []chart.Series{bars("Reaches", chart.Sky, alone, doc.Share.Show), bars("Adds", chart.Blue, exclusive, doc.Share.Show)},
		}},
		Table: doc.Tabulate("Media", all, []doc.Column{
			doc.Col("name", "Medium", doc.Text), doc.Col("grp", "GRP", doc.Amount), doc.Col("impressions", "", doc.Amount),
			doc.Col("reach_probability", "Reaches", doc.Share), doc.Col("exclusive_reach_probability", "Adds", doc.Share), doc.Col("average_frequency", "Frequency", doc.Ratio),
			doc.Col("cost", titleIf(priced, "Cost"), doc.Amount), doc.Col("cost_per_reach_point", titleIf(priced, "Per point reached"), doc.Amount),
			doc.Col("cost_per_added_point", titleIf(priced, "Per point added"), doc.Amount),
		}, func(l plan.LineResult) []any {
			return []any{l.Name, l.GRP, l.Impressions, l.Reach.Probability, l.ExclusiveReach.Probability, l.AverageFrequency, l.Cost, l.CostPerReachPoint, float64(l.Cost) / l.ExclusiveReach.Percent}
		}),
	}
}

func overlapSection(result *plan.Result) doc.Section {
	lines := linesOf(&result.Figures)
	overlaps := slices.DeleteFunc(slices.Clone(result.Overlaps), func(o plan.Overlap) bool { return lines[o.Lines[0]].GRP == 0 || lines[o.Lines[1]].GRP == 0 })
	slices.SortStableFunc(overlaps, func(a, b plan.Overlap) int { return cmp.Compare(b.Reach.Probability, a.Reach.Probability) })
	return doc.Section{
		Title: "Where the media overlap", Note: "An overlap is the people whom both media reach. Against chance, 1.00 would mean that the two audiences are unrelated.",
		Table: doc.Tabulate("Overlaps", overlaps, []doc.Column{
			doc.Col("first", "Medium", doc.Text), doc.Col("second", "With", doc.Text), doc.Col("reach_probability", "Reached by both", doc.Share),
			doc.Col("over_chance", "Against chance", doc.Ratio), doc.Col("basis", "Basis", doc.Text),
		}, func(o plan.Overlap) []any {
			a, b, basis := lines[o.Lines[0]], lines[o.Lines[1]], "from your figures"
			if o.Assumed {
				basis = "assumed"
			}
			return []any{a.Name, b.Name, o.Reach.Probability, o.Reach.Probability / a.Reach.Probability / b.Reach.Probability, basis}
		}),
	}
}

// campaignSections close every report on the default model's result: its weeks, its target groups and its assumptions.
func campaignSections(request *plan.Request, result *plan.Result) (sections []doc.Section) {
	if result.Weeks != nil {
		sections = append(sections, weekSection(result.Weeks, request.MinContacts))
	}
	if result.TargetGroups != nil {
		sections = append(sections, groupSection(result, request.MinContacts))
	}
	if fitted, ok := result.Parameters.(population.DefaultParameters); ok {
		sections = append(sections, assumptionSections(request, result, fitted)...)
	}
	if result.Channels != nil {
		sections = append(sections, doc.Section{Table: curvesTable(result)})
	}
	return sections
}

func curvesTable(result *plan.Result) *doc.Table {
	var rows [][]any
	for _, line := range append(linesOf(&result.Figures), plan.LineResult{Name: "The whole plan", Curve: result.Curve}) {
		for _, point := range line.Curve {
			rows = append(rows, []any{line.Name, point.GRP, point.Reach})
		}
	}
	columns := []doc.Column{doc.Col("name", "Medium", doc.Text), doc.Col("grp", "GRP", doc.Amount), doc.Col("reach_probability", "Reach", doc.Share)}
	return doc.Listed("Curves", columns, rows).In(doc.FilesOnly)
}

func weekSection(weeks []plan.Week, minContacts int) doc.Section {
	along := chart.Axis{Label: "Week", Unit: chart.Whole}
	series := func(name string, mark chart.Mark, color chart.Color, value func(plan.Week) float64) chart.Series {
		return chart.Series{Name: name, Mark: mark, Color: color, X: doc.Collect(weeks, func(w plan.Week) float64 { return float64(w.Week) }), Y: doc.Collect(weeks, value)}
	}
	reach := chart.Panel{Title: "Reach", X: along, Y: reachAxis(1), Series: []chart.Series{
		series("Reach so far", chart.Line, chart.Ink, func(w plan.Week) float64 { return w.CumulativeReach.Probability }),
		series("Reach in the week", chart.Line, chart.Blue, func(w plan.Week) float64 { return w.Reach.Probability }),
	}}
	effective := reachName(minContacts) + " in the week"
	if minContacts > 1 {
		reach.Series = append(reach.Series, series(effective, chart.Dashed, chart.Orange, func(w plan.Week) float64 { return w.EffectiveReach.Probability }))
	}
	weight := chart.Panel{Title: "Weight", X: along, Y: chart.Axis{Label: "GRP", Zero: true}, Series: []chart.Series{series("", chart.Bars, chart.Sky, func(w plan.Week) float64 { return w.GRP })}}
	return doc.Section{Title: "Week by week", Chart: chart.Chart{reach, weight}, Table: doc.Records("Weeks", weeks,
		doc.Col("week", "Week", doc.Count), doc.Col("grp", "GRP", doc.Amount), doc.Col("reach_probability", "Reach in the week", doc.Share),
		doc.Col("effective_reach_probability", titleIf(minContacts > 1, effective), doc.Share), doc.Col("cumulative_reach_probability", "Reach so far", doc.Share))}
}

func groupSection(result *plan.Result, minContacts int) doc.Section {
	groups := append([]plan.GroupResult{{Name: "Everyone", Figures: result.Figures}}, result.TargetGroups...)
	counted := slices.ContainsFunc(groups, func(g plan.GroupResult) bool { return g.Population != 1 })
	effective := func(g plan.GroupResult) float64 { return cmp.Or(g.EffectiveReach, &g.Reach).Probability }
	panel := chart.Panel{
		X: reachAxis(1), Categories: doc.Collect(groups, func(g plan.GroupResult) string { return g.Name }),
		Series: []chart.Series{bars("Reach", chart.Sky, doc.Collect(groups, func(g plan.GroupResult) float64 { return g.Reach.Probability }), doc.Share.Show)},
	}
	if minContacts > 1 {
		panel.Series = append(panel.Series, bars(reachName(minContacts), chart.Blue, doc.Collect(groups, effective), doc.Share.Show))
	}
	return doc.Section{Title: "Target groups", Chart: chart.Chart{panel}, Table: doc.Tabulate("Target groups", groups, []doc.Column{
		doc.Col("name", "Group", doc.Text), doc.Col("reach_probability", "Reach", doc.Share), doc.Col("reach_people", "People reached", doc.Amount).When(counted),
		doc.Col("effective_reach_probability", titleIf(minContacts > 1, reachName(minContacts)), doc.Share), doc.Col("average_frequency", "Frequency", doc.Ratio),
		doc.Col("grp", "GRP", doc.Amount), doc.Col("cost_per_reach_point", titleIf(result.Cost != nil, "Cost per point reached"), doc.Amount),
	}, func(g plan.GroupResult) []any {
		people := g.Reach.People
		if g.Population == 1 {
			people = math.NaN()
		}
		return []any{g.Name, g.Reach.Probability, people, effective(g), g.AverageFrequency, g.GRP, *cmp.Or(g.CostPerReachPoint, new(num.Null()))}
	})}
}
