package api

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/report/document"
	"reachmix/internal/service"
)

const (
	mediaJSON   = "application/json"
	mediaNDJSON = "application/x-ndjson"
	mediaModel  = "application/vnd.reachmix.model"

	warningHeader = "Reachmix-Warning"
	sheetHeader   = "Reachmix-Sheet"
)

// format is one way to send a result.
type format struct {
	name, mediaType string
	// prepare runs before the engine: it turns on the outputs that the format needs, or refuses with notAcceptable.
	prepare func(endpoint *service.Endpoint, request any) error
	// write is nil for JSON, which is sent as it is written.
	write func(ctx context.Context, b *budget.Budget, body *bytes.Buffer, header http.Header, job finished) error
}

// finished is a request with its result.
type finished struct {
	endpoint        *service.Endpoint
	request, result any
	sheets          table.Log
}

// formats are in order of preference.
var formats = append([]format{
	{"json", mediaJSON, needsNothing, nil},
	{"ndjson", mediaNDJSON, needsNothing, nil},
	{"model", mediaModel, wantSavedModel, writeSavedModel},
}, reportFormats()...)

func reportFormats() (all []format) {
	for _, kind := range document.Formats() {
		prepare := func(endpoint *service.Endpoint, request any) error {
			if endpoint.Describe == nil {
				return notAcceptable("a batch answers in JSON only; for %s, send each request by itself", kind.Name)
			}
			if kind.Whole {
				endpoint.Expand(request)
			}
			return nil
		}
		write := func(ctx context.Context, b *budget.Budget, body *bytes.Buffer, header http.Header, job finished) error {
			described := job.endpoint.Describe(job.request, job.result)
			service.NameSheets(described, job.sheets)
			if err := kind.Write(ctx, b, body, described); err != nil {
				return refusalOfFormat(kind.Name, err)
			}
			header.Set("Content-Security-Policy", document.Policy())
			header.Set("Content-Disposition", kind.Disposition+`; filename="reachmix.`+kind.Name+`"`)
			addWarnings(header, described.Warnings)
			return nil
		}
		all = append(all, format{kind.Name, kind.MediaType, prepare, write})
	}
	return all
}

// refusalOfFormat turns a result that a format cannot hold into a 406. No option would help: files are written under
// the service's ceilings.
func refusalOfFormat(name string, err error) error {
	if refusal, ok := errors.AsType[*fault.Error](err); ok && refusal.Overrun != nil {
		over := refusal.Overrun
		return notAcceptable("as %s this result needs %.4g of %s, and this service's ceiling is %g; ask for json, or send a smaller job",
			name, over.Required, over.Budget, over.Limit)
	}
	if fault.CodeOf(err) == fault.UnsupportedFormat {
		return notAcceptable("%s", err)
	}
	return err
}

// addWarnings names each code once. CSV and a saved model show them nowhere else.
func addWarnings(header http.Header, warnings fault.Warnings) {
	for _, warning := range warnings {
		if !slices.Contains(header[warningHeader], warning.Code) {
			header.Add(warningHeader, warning.Code)
		}
	}
}

func needsNothing(*service.Endpoint, any) error { return nil }

func wantSavedModel(_ *service.Endpoint, request any) error {
	if !service.WantSavedModel(request) {
		return notAcceptable("format=model is a fitted mix model, which only /v1/mmm/fit gives")
	}
	return nil
}

func writeSavedModel(_ context.Context, _ *budget.Budget, body *bytes.Buffer, header http.Header, job finished) error {
	header.Set("Content-Disposition", `attachment; filename="model.reachmix"`)
	file, warnings := service.SavedModel(job.result)
	addWarnings(header, warnings)
	body.Write(file)
	return nil
}
