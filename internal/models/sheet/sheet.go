// Package sheet reads a plan from the tables that planners keep.
package sheet

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

// These limits stand in for the one on a JSON body.
const (
	maxSheetBytes = 32 << 20 // of a workbook, unpacked
	maxSheetLines = 100_000
	maxSheetCount = 1e15 // exact in a float64
)

// reader is a request that is being filled in.
type reader struct {
	*plan.Request
	ctx    context.Context
	budget *budget.Budget

	withRespondents bool
	sheets          []*lineSheet
	// audienceUnit is what the header of r1 says, which holds for the other shares whose headers say nothing.
	audienceUnit unit
	// pairCells finds the cell that gave a duplication, in each table that gave any.
	pairCells []func(i, j int) cell
}

// Read fills in the plan from the parts "vehicles", "channels", "duplications" and "respondents". Either of the first two
// may hold lines of both kinds.
func Read(ctx context.Context, b *budget.Budget, request *plan.Request, uploads table.Uploads) error {
	inline := request.Respondents.CSV != "" || request.Respondents.Rows != nil
	if len(uploads) == 0 && !inline {
		return nil
	}
	// A part with a sheet's name and no file is another sheet of the plan's workbook.
	part := func(name string) table.Upload {
		upload := uploads[name]
		for _, other := range []string{"vehicles", "channels"} {
			if upload.Content == nil && upload.Options.Sheet != "" {
				upload.Content = uploads[other].Content
			}
		}
		return upload
	}
	r := &reader{Request: request, ctx: ctx, budget: b, withRespondents: inline || part("respondents").Content != nil}
	given := *request
	for _, name := range []string{"vehicles", "channels"} {
		if upload := part(name); upload.Content != nil {
			if err := r.readLineSheet(name, upload, &given); err != nil {
				return err
			}
		}
	}
	for _, s := range r.sheets {
		if err := r.readDuplicationColumns(s); err != nil {
			return err
		}
		r.warnOfUnreadNumbers(s)
	}
	duplications := part("duplications")
	if duplications.Content == nil && r.Duplications.IsZero() && !r.withRespondents && len(r.sheets) > 0 {
		first := r.sheets[0]
		switch found := duplicationSheets(first.Table, r.lineNames()); {
		case len(found) > 1:
			return fault.Invalid("/tables/duplications/sheet", "the sheets %s could each hold the duplications; name one in tables.duplications.sheet", table.List(found))
		case len(found) == 1:
			duplications.Content, duplications.Log, duplications.Options.Sheet = uploads[first.part].Content, uploads[first.part].Log, found[0]
		}
	}
	if duplications.Content != nil {
		if err := r.readDuplicationSheet(duplications); err != nil {
			return err
		}
	}
	request.Restate = r.restate
	if r.withRespondents {
		return r.readRespondents(part("respondents"))
	}
	return nil
}

func (r *reader) open(source table.Source) (*table.Table, error) {
	source.MaxUnpacked = maxSheetBytes
	return table.Read(r.ctx, r.budget, source)
}

// lineNames are those of the vehicles and then the channels.
func (r *reader) lineNames() (names []string) {
	for i := range r.Vehicles {
		names = append(names, r.Vehicles[i].Name)
	}
	for i := range r.Channels {
		names = append(names, r.Channels[i].Name)
	}
	return names
}
