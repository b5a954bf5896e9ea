package api

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"mime/multipart"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/sheet"
)

const requestPart = "request"

// fileParts are the fields of a request that a file may stand for.
var fileParts = []string{"data", "future", "saved_model", "vehicles", "duplications"}

// readMultipart holds every part in memory, so nothing touches the disk; the caller has bounded source.
func readMultipart(source io.Reader, boundary string) (request []byte, files table.Uploads, err error) {
	files = table.Uploads{}
	for parts := multipart.NewReader(source, boundary); ; {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body that ends too soon
			break
		} else if err != nil {
			return nil, nil, err
		}
		name := part.FormName()
		if _, repeated := files[name]; repeated {
			return nil, nil, fault.Invalid("", "the part %.40q was sent twice; send one", name)
		}
		if len(files) > len(fileParts) {
			return nil, nil, fault.Invalid("", "there are too many parts; send %q, and files named among %s", requestPart, table.List(fileParts))
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return nil, nil, err
		}
		if part.FileName() == "" && isFileName(content) {
			return nil, nil, fault.Invalid("", "the part %.40q holds a file's name, not the file; with curl, write -F %.40[1]s=@%s", name, content)
		}
		files[name] = table.Upload{Content: content}
	}
	if request = files[requestPart].Content; request == nil {
		request = []byte("{}")
	}
	delete(files, requestPart)
	return request, files, nil
}

func isFileName(content []byte) bool {
	const longestPath = 255
	if len(content) > longestPath || bytes.ContainsAny(content, "\r\n{") {
		return false
	}
	return slices.ContainsFunc([]string{".csv", ".xlsx", ".json", ".reachmix"}, func(extension string) bool {
		return bytes.HasSuffix(content, []byte(extension))
	})
}

// checkParts refuses a file that the route would ignore.
func checkParts(route *route, files table.Uploads) error {
	if len(files) == 0 || route.request == reflect.TypeFor[table.InspectRequest]() {
		return nil
	}
	schema := route.schema
	for schema.Ref != nil {
		schema = schema.Ref
	}
	taken := slices.DeleteFunc(slices.Clone(fileParts), func(name string) bool { return schema.Properties[name] == nil })
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !slices.Contains(taken, name) {
			return fault.Invalid("", "this route does not take the part %.40q; it takes %s", name, table.List(append(taken, requestPart)))
		}
	}
	return nil
}

// standInForFiles lets the schema see the fields that files replace.
func standInForFiles(route *route, tree map[string]any, files table.Uploads) {
	if _, uploaded := files["vehicles"]; uploaded && tree["vehicles"] == nil && route.request != reflect.TypeFor[table.InspectRequest]() {
		tree["vehicles"] = []any{map[string]any{"r1": 0.5, "cost": 1.0}}
	}
}

// attachFiles hands a decoded request its files and the options for its tables.
func attachFiles(ctx context.Context, b *budget.Budget, request any, files table.Uploads, options map[string]table.Options) error {
	if len(files)+len(options) == 0 {
		return nil
	}
	uploads := table.Uploads{}
	maps.Copy(uploads, files)
	for name, chosen := range options {
		uploads[name] = table.Upload{Content: files[name].Content, Options: chosen}
	}
	switch taker := request.(type) {
	case sheetPlan:
		return sheet.Read(ctx, b, taker.PlanRequest(), uploads)
	case interface{ Attach(table.Uploads) error }:
		return taker.Attach(uploads)
	}
	return fault.Invalid("", "this route takes no tables; send its request as JSON")
}

// sheetPlan is a request whose files are read before its engine runs, as they stand for fields that are validated.
type sheetPlan interface {
	PlanRequest() *plan.Request
}

// checkSheetVehicles holds the vehicles of an uploaded sheet to the schema, as if they had been in the JSON.
func (s *Server) checkSheetVehicles(route *route, tree map[string]any, request any, files table.Uploads) error {
	holder, isPlan := request.(sheetPlan)
	if !isPlan || files["vehicles"].Content == nil {
		return nil
	}
	text, err := json.Marshal(holder.PlanRequest().Vehicles)
	var vehicles any
	if err := errors.Join(err, json.Unmarshal(text, &vehicles)); err != nil {
		return err
	}
	tree["vehicles"] = vehicles
	return s.contract.validate(route.schema, tree)
}
