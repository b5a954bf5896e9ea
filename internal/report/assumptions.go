package report

import (
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
	doc "reachmix/internal/report/document"
)

// assumptionSections say what the default model took for the inputs that a plan left out, and how much that matters.
func assumptionSections(request *plan.Request, result *plan.Result, fitted population.DefaultParameters) []doc.Section {
	var values [][]any
	for i, vehicle := range fitted.Vehicles {
		if vehicle.R2Assumed {
			values = append(values, []any{"r2 of " + request.Label(i), vehicle.R2})
		}
	}
	for _, pair := range fitted.AssumedDuplications {
		values = append(values, []any{"Duplication of " + request.Label(pair.Vehicles[0]) + " and " + request.Label(pair.Vehicles[1]), pair.Duplication})
	}
	listed := doc.Listed("Assumed", []doc.Column{doc.Col("input", "Input", doc.Text), doc.Col("value", "Value", doc.Precise)}, values)
	vehicles := doc.Section{Table: doc.Records("Fitted vehicles", fitted.Vehicles).In(doc.FilesOnly)}
	if result.Channels == nil && result.TargetGroups == nil {
		return []doc.Section{{Title: "What was assumed", Note: "Values are in the plan’s own unit.", Table: listed}, vehicles}
	}
	section := doc.Section{Title: "What was assumed", Table: doc.Listed("Assumptions", []doc.Column{
		doc.Col("about", "About", doc.Text), doc.Col("assumption", "We took it that", doc.Text), doc.Col("remedy", "What would settle it", doc.Text),
	}, assumptionsInWords(request, result, fitted))}
	if bounds := result.ReachRange; bounds != nil {
		section.Note = "With other plausible overlaps and curves, reach runs " + reachSpan(*bounds) + ". Errors in the figures that were given would add to that."
	}
	return []doc.Section{section, {Table: listed.In(doc.FilesOnly)}, vehicles}
}

func assumptionsInWords(request *plan.Request, result *plan.Result, fitted population.DefaultParameters) (rows [][]any) {
	const mostNamed = 6
	add := func(names []string, assumption, remedy string) {
		if names != nil {
			rows = append(rows, []any{fault.List(names, mostNamed, func(name string) string { return name }), assumption, remedy})
		}
	}
	channels := func(test func(plan.Channel) bool) (names []string) {
		for k, channel := range request.Channels {
			if test(channel) {
				names = append(names, request.Label(len(request.Vehicles)+k))
			}
		}
		return names
	}
	if pairs := len(fitted.AssumedDuplications); pairs > 0 {
		add([]string{doc.Counted(pairs, "pair") + " of media"}, "heavy users of one tend to use the other too, as is usual between such media.", "The overlaps from a cross-media survey")
	}
	if request.Panel == nil {
		add(channels(func(c plan.Channel) bool { return len(c.Curve) == 1 }), "reach follows a usual curve through the one point that was given.", "A second point, near the planned weight")
		add(channels(func(c plan.Channel) bool { return len(c.Curve) == 0 }), "reach follows a usual curve toward its maximum. This is often a tenth off.", "One point of its reach curve")
	}
	var guessed, indexed []string
	for i, vehicle := range fitted.Vehicles {
		if vehicle.R2Assumed && request.Vehicles[i].Curve == nil {
			guessed = append(guessed, request.Label(i))
		}
	}
	add(guessed, "its audience is as loyal as was stated, or as the other titles’.", "Its reach after two insertions, or after many")
	add(channels(func(c plan.Channel) bool { return c.FrequencyCap != nil }), "the cap holds for each person over the whole campaign, on all their devices.", "The seller’s delivered frequency")
	if len(result.Weeks) > 1 {
		add(channels(func(c plan.Channel) bool { return c.WeeklyCurve == nil }), "a single week builds like the campaign, which overstates its reach.", "One point of a week’s curve")
	}
	for _, group := range request.TargetGroups {
		if request.Panel == nil && group.Vehicles == nil && group.Channels == nil {
			indexed = append(indexed, group.Name)
		}
	}
	add(indexed, "the group differs from everyone only in having more or fewer heavy users, as its indexes say.", "The group’s own curves")
	return rows
}
