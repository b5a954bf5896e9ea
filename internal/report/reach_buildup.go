package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reachmix/internal/models/planning"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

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
