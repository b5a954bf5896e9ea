package api

import (
	"bytes"
	"context"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"reachmix/internal/budget"
)

const (
	mediaJSON   = "application/json"
	mediaNDJSON = "application/x-ndjson"
)

// format is one way to send a result.
type format struct {
	name, mediaType string
	// prepare runs before the engine: it turns on the outputs that the format needs, or refuses with notAcceptable.
	prepare func(request any) error
	write   func(ctx context.Context, b *budget.Budget, body *bytes.Buffer, header http.Header, request, result any) error
}

// formats are in order of preference.
var formats = []format{
	{"json", mediaJSON, needsNothing, writeJSON},
	{"ndjson", mediaNDJSON, needsNothing, writeJSON},
	{"model", "application/vnd.reachmix.model", wantSavedModel, writeSavedModel},
}

func needsNothing(any) error { return nil }

func writeJSON(_ context.Context, _ *budget.Budget, body *bytes.Buffer, _ http.Header, _, result any) error {
	return encodeJSON(body, result)
}

func wantSavedModel(request any) error {
	fit, ok := request.(interface{ WantSavedModel() })
	if !ok {
		return notAcceptable("format=model is a fitted mix model, which only /v1/mmm/fit gives")
	}
	fit.WantSavedModel()
	return nil
}

func writeSavedModel(_ context.Context, _ *budget.Budget, body *bytes.Buffer, header http.Header, _, result any) error {
	header.Set("Content-Disposition", `attachment; filename="model.reachmix"`)
	body.Write(result.(interface{ SavedModelFile() []byte }).SavedModelFile())
	return nil
}

// chooseFormat follows ?format=, or else the Accept header.
func chooseFormat(r *http.Request) (*format, error) {
	if r.URL.RawQuery != "" {
		if name := r.URL.Query().Get("format"); name != "" {
			for i := range formats {
				if strings.EqualFold(formats[i].name, name) {
					return &formats[i], nil
				}
			}
			return nil, notAcceptable("there is no format %.40q; use one of %s", name, formatList())
		}
	}
	accept := r.Header.Get("Accept")
	if accept == "" || accept == "*/*" || accept == mediaJSON {
		return &formats[0], nil
	}
	if best := bestAccepted(accept); best != nil {
		return best, nil
	}
	return nil, notAcceptable("Accept %.80q matches no format; use one of %s", accept, formatList())
}

// bestAccepted takes the highest weight, then a named type over a wildcard, then the client's order.
func bestAccepted(accept string) (best *format) {
	bestWeight := 0.0
	for offer := range strings.SplitSeq(accept, ",") {
		mediaRange, parameters, err := mime.ParseMediaType(offer)
		if err != nil {
			continue
		}
		weight, err := strconv.ParseFloat(parameters["q"], 64)
		if err != nil {
			weight = 1
		}
		prefix, wildcard := strings.CutSuffix(strings.TrimPrefix(mediaRange, "*/"), "*")
		if wildcard {
			weight *= 0.9999
		}
		for i := range formats {
			bare, _, _ := strings.Cut(formats[i].mediaType, ";")
			if weight > bestWeight && (bare == mediaRange || wildcard && strings.HasPrefix(bare, prefix)) {
				best, bestWeight = &formats[i], weight
			}
		}
	}
	return best
}

func formatList() string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.name + " (" + format.mediaType + ")"
	}
	return strings.Join(names, ", ")
}
