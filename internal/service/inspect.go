package service

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/data/suggest"
	"reachmix/internal/data/table"
	"reachmix/internal/models/sheet"
	"reachmix/internal/report"
	"reachmix/internal/report/document"
)

// inspection is how a table is read, and what it could be sent as.
type inspection struct {
	*table.Inspection
	Suggestion *suggestion `json:"suggestion,omitzero"`
}

// suggestion is the roles of a mix model's table, or else a plan's mapping.
type suggestion struct {
	suggest.Roles
	// Vehicles is ready for tables.vehicles.
	Vehicles *table.Options `json:"vehicles,omitzero"`
}

func inspect(ctx context.Context, b *budget.Budget, request *table.InspectRequest) (*inspection, error) {
	shown, err := table.Inspect(ctx, b, request)
	if err != nil {
		return nil, err
	}
	result := &inspection{Inspection: shown}
	// A plan may have a date too, and an export a reach. What tells them apart is a KPI, or spend over many rows.
	const fewestExported = 10
	roles, plan := suggest.For(shown.Table), sheet.Suggest(shown.Table)
	switch {
	case roles != nil && (plan == nil || roles.Data != nil && roles.Data.Columns.KPI != "" || roles.Media != nil && shown.RowCount >= fewestExported):
		result.Suggestion = &suggestion{Roles: *roles}
	case plan != nil:
		result.Suggestion = &suggestion{Vehicles: &table.Options{Columns: map[string]string{}}}
		if !shown.Warnings.Has("several_sheets") { // or the choice is still the user's
			result.Suggestion.Vehicles.Sheet = shown.Sheet
		}
		for _, choice := range plan {
			result.Suggestion.Vehicles.Columns[choice.Field] = choice.Column
			result.Suggestion.Choices = append(result.Suggestion.Choices, suggest.Choice{Column: choice.Column, Role: choice.Field, Reason: choice.Reason})
		}
	}
	return result, b.Check(ctx)
}

func describeInspection(_ *table.InspectRequest, result *inspection) *document.Document {
	var choices []suggest.Choice
	if result.Suggestion != nil {
		choices = result.Suggestion.Choices
	}
	return report.Inspection(result.Inspection, choices)
}
