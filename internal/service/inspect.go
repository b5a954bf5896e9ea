package service

import (
	"context"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/suggest"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/models/sheet"
	"reachmix/internal/report"
	"reachmix/internal/report/document"
)

// inspection is how a table is read, and what it could be sent as.
type inspection struct {
	*table.Inspection
	Suggestion *suggestion `json:"suggestion,omitzero"`
}

// suggestion is the roles in a mix model's table or a table of tests, or else a plan's mapping.
type suggestion struct {
	suggest.Roles
	// Vehicles is ready for tables.vehicles.
	Vehicles *table.Options `json:"vehicles,omitzero"`
	// Duplications are the other sheets of the plan's workbook that could be tables.duplications.sheet.
	Duplications []string `json:"duplication_sheets,omitzero"`
}

func inspect(ctx context.Context, b *budget.Budget, request *table.InspectRequest) (*inspection, error) {
	shown, err := table.Inspect(ctx, b, request)
	if err != nil {
		return nil, err
	}
	result := &inspection{Inspection: shown}
	// A plan may have a date too, and an export a reach. What tells them apart is a KPI, or spend over many rows.
	const fewestExported = 10
	tests, roles := suggest.ForExperiments(shown), suggest.For(shown.Table)
	plan, hasReach := sheet.Suggest(shown.Table)
	switch {
	case tests != nil:
		result.Suggestion = &suggestion{Roles: *tests}
	case roles != nil && (!hasReach || roles.Data != nil && roles.Data.Columns.KPI != "" || roles.Media != nil && shown.RowCount >= fewestExported):
		result.Suggestion = &suggestion{Roles: *roles}
	case plan != nil:
		result.Suggestion = suggestPlan(shown, plan)
	case shown.Table.RunsSideways():
		shown.Warnings.Add("dates_across", "the dates run across the top, and a model needs a row for each; "+
			"in a spreadsheet, copy the table and paste it transposed")
	}
	return result, b.Check(ctx)
}

func suggestPlan(shown *table.Inspection, choices []sheet.Choice) *suggestion {
	s := &suggestion{Vehicles: &table.Options{Columns: map[string]string{}}}
	for _, choice := range choices {
		s.Vehicles.Columns[choice.Field] = choice.Column
		s.Choices = append(s.Choices, suggest.Choice{Column: choice.Column, Role: choice.Field, Reason: choice.Reason})
	}
	s.Duplications = sheet.DuplicationSheets(shown.Table, shown.Table.Find(s.Vehicles.Columns["name"], ""))
	// Another sheet that could be the plan leaves the choice to the user, but a sheet of its duplications could not.
	if !slices.ContainsFunc(shown.Table.Rivals(), func(name string) bool { return name != shown.Sheet && !slices.Contains(s.Duplications, name) }) {
		s.Vehicles.Sheet = shown.Sheet
		shown.Warnings = slices.DeleteFunc(shown.Warnings, func(warning fault.Warning) bool { return warning.Code == "several_sheets" })
	}
	return s
}

func describeInspection(_ *table.InspectRequest, result *inspection) *document.Document {
	var choices []suggest.Choice
	if result.Suggestion != nil {
		choices = result.Suggestion.Choices
	}
	return report.Inspection(result.Inspection, choices)
}
