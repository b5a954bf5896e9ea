package api

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"reachmix/internal/fault"
)

func TestAcceptIsReadAsRFC9110Has(t *testing.T) {
	for lines, want := range map[string]string{
		"text/csv;q=0":         "",
		"*/*;q=0":              "",
		"text/*, text/csv;q=0": "html",
		"text/csv;q=0.000, text/html;Q=0, text/*":               "",
		"application/json;q=0.1, application/*;q=0, text/csv":   "csv",
		"application/json;q=0, application/x-ndjson;q=0, */*":   "csv",
		"application/json;q=0.2, text/*;q=0.5, text/csv;q=0.1":  "html",
		"image/png\ntext/csv":                                   "csv",
		"application/json;q=0.5\ntext/csv":                      "csv",
		"application/json\napplication/json;q=0":                "json",
		"text/*\ntext/csv;q=0":                                  "html",
		"*/*, text/csv":                                         "csv",
		"text/html, text/csv":                                   "html",
		"text/csv;q=NaN, text/html;q=7":                         "csv",
		"text/csv;q=-1":                                         "",
		"application/vnd.reachmix.model":                        "model",
		"text/html,application/xml;q=0.9,image/webp,*/*;q=0.8":  "html",
		"application/json, text/xml, application/xml, */*; q=1": "json",
	} {
		got := ""
		if chosen, err := chooseFormat(&http.Request{URL: &url.URL{}, Header: http.Header{"Accept": strings.Split(lines, "\n")}}); err == nil {
			got = chosen.name
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", lines, got, want)
		}
	}
}

func FuzzAccept(f *testing.F) {
	f.Add(`text/csv;q=0.5, text/html;level="a,b";q=0, */*;q=1e-1`)
	f.Fuzz(func(t *testing.T, accept string) {
		request := httptest.NewRequest(http.MethodPost, "/v1/reach", nil)
		request.Header.Set("Accept", accept)
		if chosen, err := chooseFormat(request); chosen == nil && fault.CodeOf(err) == "" {
			t.Fatalf("%q: %v", accept, err)
		}
	})
}
