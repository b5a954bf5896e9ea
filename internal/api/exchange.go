package api

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"regexp"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"reachmix/internal/fault"
	"reachmix/internal/wire"
)

const requestIDHeader = "X-Request-Id"

// exchange is one request and its reply, with what the logs and metrics want to know of them.
type exchange struct {
	http.ResponseWriter
	request *http.Request
	config  *Config
	id      string
	start   time.Time

	received, sent int64
	bodyEnd        error // of the last Read
	sending        time.Duration

	status int
	code   fault.Code
	work   float64
	stream *stream // set once the client has asked for progress lines
}

func (x *exchange) WriteHeader(status int) {
	x.status = status
	x.ResponseWriter.WriteHeader(status)
}

// Unwrap lets http.ResponseController reach the connection.
func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

func (x *exchange) send(status int, mediaType string, body []byte) {
	header := x.Header()
	header["Content-Type"] = []string{mediaType}
	header["Content-Length"] = []string{strconv.Itoa(len(body))}
	x.WriteHeader(status)
	x.writeWhole(body)
}

func (x *exchange) sendJSON(status int, mediaType string, reply any) error {
	var body bytes.Buffer
	if err := wire.Encode(&body, reply); err != nil {
		return err
	}
	x.send(status, mediaType, body.Bytes())
	return nil
}

// observed gives a handler its request ID, API key check, refusals, panic recovery, metrics and log line.
func (s *Server) observed(label string, handle func(*exchange) error) http.HandlerFunc {
	observe := s.metrics.observer(label)
	level := slog.LevelDebug // probes and pages would drown the rest
	if strings.HasPrefix(label, "/v1") {
		level = slog.LevelInfo
	}
	return func(w http.ResponseWriter, r *http.Request) {
		x := &exchange{ResponseWriter: w, request: r, config: &s.config, id: requestID(r), start: time.Now(), status: http.StatusOK}
		header := w.Header()
		header[requestIDHeader] = []string{x.id}
		header["X-Content-Type-Options"] = []string{"nosniff"}
		if s.draining.Load() {
			header.Set("Connection", "close")
		}
		err := s.keys.check(r)
		if err == nil {
			err = recovered(func() error { return handle(x) })
		}
		if err != nil && x.hasBodyToCome() {
			_ = http.NewResponseController(x).EnableFullDuplex()
			header.Set("Connection", "close")
			defer x.discardBody()
		}
		if err != nil {
			s.refuse(x, err)
		}
		took := time.Since(x.start)
		observe(x, took)
		s.config.Logger.LogAttrs(context.Background(), level, "request",
			slog.String("id", x.id), slog.String("route", label), slog.Int("status", x.status),
			slog.String("code", string(x.code)), slog.Float64("seconds", took.Seconds()), slog.Int64("work", int64(x.work)))
	}
}

// recovered turns a panic into an error, which has no code and so becomes a logged 500.
func recovered(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return call()
}

var plainID = regexp.MustCompile(`^[A-Za-z0-9._-]{1,64}$`)

// requestID keeps the caller's ID if it is safe to echo and to log.
func requestID(r *http.Request) string {
	if given := r.Header[requestIDHeader]; len(given) == 1 && plainID.MatchString(given[0]) {
		return given[0]
	}
	var random [8]byte
	binary.LittleEndian.PutUint64(random[:], rand.Uint64())
	return hex.EncodeToString(random[:])
}
