package api

import (
	"io/fs"
	"net/http"

	"github.com/swaggest/swgui/v5emb"

	"reachmix"
	"reachmix/internal/api/web"
)

const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// pages maps chi patterns to the handlers of the pages, which answer GET and need no API key. The pages' links are
// relative, so that a proxy may serve them under any path.
func (s *Server) pages() map[string]http.Handler {
	page := func(name string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", pagePolicy)
			http.ServeFileFS(w, r, web.Files, name)
		}
	}
	handlers := map[string]http.Handler{
		"/":     page("index.html"),
		"/docs": page("docs.html"),
		// http.Redirect would make the address absolute.
		"/docs/": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "../docs")
			w.WriteHeader(http.StatusMovedPermanently)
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
