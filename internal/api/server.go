// Package api is the HTTP face of the service: routes, bodies, formats, streams, admission and metrics.
package api

import (
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/go-chi/chi/v5"
	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
	"github.com/rs/cors"

	"reachmix"
	"reachmix/internal/budget/scheduler"
	"reachmix/internal/fault"
	"reachmix/internal/models"
	"reachmix/internal/service"
)

// Server is the whole service as an http.Handler.
type Server struct {
	http.Handler
	config    Config
	service   *service.Service
	router    *chi.Mux
	scheduler *scheduler.Scheduler
	metrics   *metrics
	keys      apiKeys
	inFlight  atomic.Int64
	draining  atomic.Bool
}

// New compiles the contract and mounts every route.
func New(config Config) (*Server, error) {
	operations, err := service.New(config.Limits)
	if err != nil {
		return nil, err
	}
	s := &Server{
		config:    config,
		service:   operations,
		router:    chi.NewRouter(),
		scheduler: scheduler.New(config.Capacity),
		keys:      newAPIKeys(config.APIKeys),
	}
	s.metrics = newMetrics(s.inFlight.Load, s.scheduler.Queued)
	for _, endpoint := range operations.Endpoints {
		s.router.Post(endpoint.Path, s.observed(endpoint.Path, func(x *exchange) error { return s.serve(x, endpoint) }))
	}
	s.mountService()
	s.Handler, err = s.wrapped(s.router)
	return s, err
}

// Drain turns the readiness probe off and asks clients to take their connections elsewhere.
func (s *Server) Drain() { s.draining.Store(true) }

const readinessPath = "/readyz"

type health struct {
	Status   string         `json:"status"`
	Warnings fault.Warnings `json:"warnings"`
}

func (s *Server) mountService() {
	get := func(path string, handle func(*exchange) error) {
		handler := s.observed(path, handle)
		s.router.Get(path, handler)
		s.router.Head(path, handler)
	}
	constant := func(reply any) func(*exchange) error {
		return func(x *exchange) error { return x.sendJSON(http.StatusOK, mediaJSON, reply) }
	}
	handled := func(handler http.Handler) func(*exchange) error {
		return func(x *exchange) error {
			handler.ServeHTTP(x, x.request)
			return nil
		}
	}
	alive := constant(health{Status: "ok"})
	get("/healthz", alive)
	get(readinessPath, func(x *exchange) error {
		if s.draining.Load() {
			return fault.New(fault.Overloaded, "", "the service is shutting down; use another replica")
		}
		return alive(x)
	})
	get("/v1/limits", constant(s.config.limits()))
	get("/v1/models", constant(models.Catalog()))
	get("/metrics", handled(s.metrics.handler()))
	get("/openapi.yaml", func(x *exchange) error {
		x.send(http.StatusOK, "application/yaml", reachmix.OpenAPI)
		return nil
	})
	for pattern, page := range s.pages() {
		get(pattern, handled(page))
	}
	s.router.NotFound(s.observed("other", func(x *exchange) error { return s.service.NotFound(x.request.URL.Path) }))
	s.router.MethodNotAllowed(s.observed("other", func(x *exchange) error {
		allowed := "GET, HEAD"
		if s.service.At(x.request.URL.Path) != nil {
			allowed = http.MethodPost
		}
		x.Header().Set("Allow", allowed)
		return fault.New(fault.MethodNotAllowed, "", "this route takes %s, not %.20s", allowed, x.request.Method)
	}))
}

// wrapped adds compression and, where origins are listed, CORS.
func (s *Server) wrapped(handler http.Handler) (http.Handler, error) {
	compress, err := gzhttp.NewWrapper(
		gzhttp.CompressionLevel(gzip.BestSpeed),
		gzhttp.EnableZstd(false),
		gzhttp.ContentTypeFilter(func(mediaType string) bool {
			return strings.HasPrefix(mediaType, "text/") || strings.Contains(mediaType, "/json") ||
				strings.Contains(mediaType, "yaml") || strings.Contains(mediaType, "svg")
		}))
	if err != nil {
		return nil, err
	}
	handler = compress(handler)
	if len(s.config.CORSOrigins) == 0 {
		return handler, nil
	}
	return cors.New(cors.Options{
		AllowedOrigins: s.config.CORSOrigins,
		AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost},
		AllowedHeaders: []string{"Accept", "Authorization", "Content-Type", "Content-Encoding", requestIDHeader},
		ExposedHeaders: []string{"Content-Disposition", "Retry-After", requestIDHeader, warningHeader, sheetHeader},
		MaxAge:         3600,
	}).Handler(handler), nil
}
