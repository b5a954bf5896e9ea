package service

import (
	"context"
	"maps"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/sheet"
	"reachmix/internal/service/contract"
)

// Body is a request's JSON and the files that came beside it, in the order sent.
type Body struct {
	JSON  []byte
	Files []File
}

// File is one part of an upload.
type File struct {
	Part    string
	Content []byte
}

// A request takes its files by the methods that it has.
type (
	// fileTaker keeps them for its engine to read.
	fileTaker interface{ Attach(table.Uploads) error }
	// listTaker is also given, in the order sent, the files of each part that may repeat.
	listTaker interface {
		AttachList(part string, uploads []table.Upload) error
	}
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
func attachFiles(ctx context.Context, b *budget.Budget, request any, parts contract.Parts, files []File, options map[string]table.Options) error {
	if len(files)+len(options) == 0 {
		return nil
	}
	uploads, lists := table.Uploads{}, map[string][]table.Upload{}
	for name, chosen := range options {
		uploads[name] = table.Upload{Options: chosen}
	}
	for _, file := range files {
		upload := table.Upload{Content: file.Content, Options: options[file.Part]}
		if parts.Repeats[file.Part] {
			lists[file.Part] = append(lists[file.Part], upload)
		} else {
			uploads[file.Part] = upload
		}
	}
	for _, part := range slices.Sorted(maps.Keys(lists)) {
		if err := request.(listTaker).AttachList(part, lists[part]); err != nil {
			return err
		}
	}
	switch taker := request.(type) {
	case sheetPlan:
		return sheet.Read(ctx, b, taker.PlanRequest(), uploads)
	case fileTaker:
		return taker.Attach(uploads)
	}
	return fault.Invalid("", "this route takes no tables; send its request as JSON")
}
