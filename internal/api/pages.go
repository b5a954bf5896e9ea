package api

import "net/http"

// pages maps chi patterns to the handlers of the pages, which answer GET and need no API key.
func pages() map[string]http.Handler {
	return nil
}
