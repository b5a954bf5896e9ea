package api

import (
	"io/fs"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/swaggest/swgui/v5emb"

	"reachmix"
	"reachmix/internal/api/web"
	"reachmix/internal/report/document"
	"reachmix/internal/service"
)

// pages maps chi patterns to the handlers of the pages, which answer GET and need no API key.
func (s *Server) pages() map[string]http.Handler {
	// The report is shown in a frame that inherits this policy, so its style sheet is allowed by name.
	policy := "default-src 'none'; script-src 'self'; style-src 'self' " + document.StyleSource() +
		"; img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	page := func(name string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", policy)
			http.ServeFileFS(w, r, web.Files, name)
		}
	}
	handlers := map[string]http.Handler{
		"/":      page("index.html"),
		"/docs":  page("docs.html"),
		"/docs/": page("docs.html"),
		"/assets/examples.json": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", mediaJSON)
			_ = json.MarshalWrite(w, s.pageExamples(), json.Deterministic(true)) // Only a client that has gone fails this.
		}),
	}
	explorer := v5emb.New("reachmix", "/openapi.yaml", "/docs/")
	handlers["/docs/swagger-ui-bundle.js"], handlers["/docs/swagger-ui.css"] = explorer, explorer
	assets, _ := fs.Glob(web.Files, "assets/*") // Only a wrong pattern fails.
	for _, name := range assets {
		handlers["/"+name] = page(name)
	}
	samples, _ := fs.Glob(reachmix.Samples, "examples/*")
	for _, name := range samples {
		handlers["/"+name] = http.FileServerFS(reachmix.Samples)
	}
	return handlers
}

// pageExample is an example of the contract, as the first page offers it.
type pageExample struct {
	Path    string `json:"path"`
	Group   any    `json:"group"`
	Summary any    `json:"summary"`
	Request any    `json:"request"`
}

func (s *Server) pageExamples() (all []pageExample) {
	for _, endpoint := range s.service.Endpoints {
		if endpoint.Traits.Has(service.Unlisted) {
			continue
		}
		group := s.service.Contract.Operation(endpoint.Path)["summary"]
		for _, example := range s.service.Contract.Examples(endpoint.Path) {
			all = append(all, pageExample{endpoint.Path, group, example.Summary, example.Request})
		}
	}
	return all
}
