package service

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/sheet"
	"reachmix/internal/report/document"
	"reachmix/internal/service/contract"
)

// Body is a request's JSON and the files that came beside it, in the order sent.
type Body struct {
	JSON  []byte
	Files []File
	// Sheets, if set, is told of the sheets that the files were read from.
	Sheets table.Log
}

// File is one part of an upload.
type File struct {
	Part    string
	Content []byte
	Name    string
}

// A request takes its files by the methods that it has.
type (
	// fileTaker keeps them for its engine to read.
	fileTaker interface{ Attach(table.Uploads) error }
	// sheetPlan has its files read at once, as the rules between fields look at what they stand for. The reader asks of
	// each vehicle what the schema asks of one in JSON.
	sheetPlan interface {
		PlanRequest() *plan.Request
	}
)

// checkParts refuses a file that the operation would ignore, and gives the names of the parts.
func checkParts(parts contract.Parts, files []File) (names []string, err error) {
	for _, file := range files {
		repeats, known := parts.Repeats[file.Part]
		switch {
		case !known && !parts.AnyName:
			taken := append(slices.Sorted(maps.Keys(parts.Repeats)), contract.RequestPart)
			return nil, fault.Invalid("", "this route does not take the part %.40q; it takes %s", file.Part, table.List(taken))
		case !slices.Contains(names, file.Part):
			names = append(names, file.Part)
		case !repeats:
			return nil, SentTwice(file.Part)
		}
	}
	return names, nil
}

// SentTwice refuses a part that may not repeat.
func SentTwice(part string) error {
	return fault.Invalid("", "the part %.40q was sent twice; send one", part)
}

// attachFiles hands a decoded request its files and the options for its tables. The files of one name share their options.
func attachFiles(ctx context.Context, b *budget.Budget, request any, body Body, options map[string]table.Options) error {
	// A plan may have a table in its JSON.
	if _, isPlan := request.(sheetPlan); len(body.Files)+len(options) == 0 && !isPlan {
		return nil
	}
	uploads := table.Uploads{}
	for name, chosen := range options {
		uploads[name] = table.Upload{Options: chosen, Log: body.Sheets}
	}
	for _, file := range body.Files {
		upload := table.Upload{Content: file.Content, FileName: file.Name, Options: options[file.Part], Log: body.Sheets}
		if first := uploads[file.Part]; first.Content != nil {
			first.More = append(first.More, upload)
			upload = first
		}
		uploads[file.Part] = upload
	}
	switch taker := request.(type) {
	case sheetPlan:
		return sheet.Read(ctx, b, taker.PlanRequest(), uploads)
	case fileTaker:
		return taker.Attach(uploads)
	}
	return fault.Invalid("", "this route takes no tables; send its request as JSON")
}

// withSheets is a result that names the sheets that were read.
type withSheets[R any] struct {
	Result R         `json:",embed"`
	Tables table.Log `json:"tables"`
}

// NameSheets says in a document which sheets were read.
func NameSheets(d *document.Document, sheets table.Log) {
	for _, name := range slices.Sorted(maps.Keys(sheets)) {
		d.Answer += fmt.Sprintf(" The %s table is the sheet “%s”.", name, sheets[name].Sheet)
	}
}
