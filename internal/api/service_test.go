package api

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"log/slog"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/service"
	"reachmix/internal/wire"
)

const emptyBatch = `{"requests":[]}`

// withEngine puts another engine behind the batch route, for behaviour that no real engine shows on demand.
func withEngine(s *Server, engine func(context.Context, *budget.Budget) (any, error)) *Server {
	s.service.At(batchPath).Run = func(ctx context.Context, b *budget.Budget, _ any) (any, error) { return engine(ctx, b) }
	return s
}

func refusal(t *testing.T, s *Server, reply *httptest.ResponseRecorder, status int, code fault.Code, words string) service.Problem {
	t.Helper()
	got := parsed[service.Problem](t, reply.Body.Bytes())
	if reply.Code != status || got.Status != status || got.Code != code || !strings.Contains(got.Detail, words) {
		t.Errorf("got %d %s, want %d %s with %q", reply.Code, reply.Body, status, code, words)
	}
	if reply.Header().Get("Content-Type") != "application/problem+json" || got.RequestID != reply.Header().Get(requestIDHeader) {
		t.Errorf("headers %v", reply.Header())
	}
	checkReply(t, s, "", "a refusal", reply)
	return got
}

func packed(text string) []byte {
	var body bytes.Buffer
	w := gzip.NewWriter(&body)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return body.Bytes()
}

func TestBodiesThatCannotBeRead(t *testing.T) {
	s := newServer(t, func(c *Config) { c.MaxBodyBytes = 8 << 20 })
	huge := strings.Repeat(" ", 9<<20)
	for name, c := range map[string]struct {
		body    any
		headers []string
		status  int
		code    fault.Code
		words   string
	}{
		"empty":          {"", nil, 400, fault.MalformedRequest, "empty"},
		"cut short":      {`{"requests":[`, nil, 400, fault.MalformedRequest, "ends before"},
		"trailing comma": {"{\n\"requests\":[],\n}", nil, 400, fault.MalformedRequest, "line 3, column 1"},
		"repeated name":  {`{"requests":[],"requests":[]}`, nil, 400, fault.MalformedRequest, "duplicate"},
		"two documents":  {emptyBatch + emptyBatch, nil, 400, fault.MalformedRequest, "line 1"},
		"broken item":    {`{"requests":[{"path":"","body":{"a":1 "` + strings.Repeat("b", 99) + `":2}}]}`, nil, 400, fault.MalformedRequest, "line 1"},
		"not an object":  {`[1]`, nil, 422, fault.InvalidRequest, "must be an object"},
		"past float64":   {`{"options":{"max_work":1e999}}`, nil, 422, fault.InvalidRequest, "/options/max_work: 1e999"},
		"deep":           {strings.Repeat("[", 1<<20), nil, 413, fault.RequestTooLarge, "32 levels"},
		"many values":    {"[" + strings.Repeat("0,", service.MaxJSONValues) + "0]", nil, 413, fault.RequestTooLarge, "JSON values"},
		"huge":           {huge, nil, 413, fault.RequestTooLarge, "8388608 bytes"},
		"huge, unpacked": {packed(huge), []string{"Content-Encoding", "gzip"}, 413, fault.RequestTooLarge, "8388608 bytes"},
		"not gzip":       {emptyBatch, []string{"Content-Encoding", "gzip"}, 400, fault.MalformedRequest, "gzip"},
		"other encoding": {emptyBatch, []string{"Content-Encoding", "br"}, 415, fault.UnsupportedFormat, "gzip"},
		"other type":     {emptyBatch, []string{"Content-Type", "text/xml"}, 415, fault.UnsupportedFormat, "application/json"},
		"other reply":    {emptyBatch, []string{"Accept", "image/png"}, 406, fault.UnsupportedFormat, "json"},
	} {
		t.Run(name, func(t *testing.T) {
			refusal(t, s, call(t, s, http.MethodPost, batchPath, c.body, c.headers...), c.status, c.code, c.words)
		})
	}
}

func TestBodiesAsClientsSendThem(t *testing.T) {
	s := newServer(t)
	for name, reply := range map[string]*httptest.ResponseRecorder{
		"curl's type":     call(t, s, http.MethodPost, batchPath, emptyBatch, "Content-Type", "application/x-www-form-urlencoded"),
		"charset":         call(t, s, http.MethodPost, batchPath, emptyBatch, "Content-Type", "Application/JSON; charset=utf-8"),
		"byte-order mark": call(t, s, http.MethodPost, batchPath, "\uFEFF"+emptyBatch),
		"gzip":            call(t, s, http.MethodPost, batchPath, packed(emptyBatch), "Content-Encoding", "gzip"),
		"axios":           call(t, s, http.MethodPost, batchPath, emptyBatch, "Accept", "application/json, text/plain, */*"),
	} {
		if got := reply.Body.String(); got != `{"responses":[],"warnings":[]}`+"\n" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestSchemaFaultsAreAllListedWithPointers(t *testing.T) {
	s := newServer(t)
	reply := call(t, s, http.MethodPost, batchPath, `{"requests":[{"path":7}],"Options":1,"options":{"max_work":-1}}`)
	got := refusal(t, s, reply, 422, fault.InvalidRequest, "the fields here are options, requests")
	want := "[/Options /options/max_work /requests/0/body /requests/0/path]"
	if pointers := fmt.Sprint(pick(parsed[any](t, reply.Body.Bytes()), []string{"errors", "*", "pointer"})); pointers != want {
		t.Errorf("got %s, want %s", pointers, want)
	}
	if detail := got.Errors[1].Detail; detail != "/options/max_work: -1 must be above 0" {
		t.Errorf("got %q", detail)
	}
}

func TestBudgetsHaveCeilings(t *testing.T) {
	s := newServer(t)
	refusal(t, s, call(t, s, http.MethodPost, batchPath, `{"requests":[],"options":{"max_work":2e10}}`), 422, fault.InvalidRequest, "ceiling of 1e+10")
}

func TestUnknownRoutesAndMethods(t *testing.T) {
	s := newServer(t)
	refusal(t, s, call(t, s, http.MethodPost, "/v2/reach", nil), 404, fault.NotFound, "/docs")
	reply := call(t, s, http.MethodGet, batchPath, nil)
	if refusal(t, s, reply, 405, fault.MethodNotAllowed, "POST"); reply.Header().Get("Allow") != "POST" {
		t.Errorf("headers %v", reply.Header())
	}
}

func TestAPanicIsALogged500ThatTellsOnlyTheID(t *testing.T) {
	var logs bytes.Buffer
	s := newServer(t, func(c *Config) { c.Logger = slog.New(slog.NewJSONHandler(&logs, nil)) })
	withEngine(s, func(ctx context.Context, b *budget.Budget) (any, error) {
		_ = b.Reserve(ctx, budget.Cost{Work: 1e8})
		return nil, b.Parallel(ctx, 4, func(_, _ int) error { panic("secret") })
	})
	for range 20 { // more than there are cores or places, which each must have given back
		reply := call(t, s, http.MethodPost, batchPath, emptyBatch, requestIDHeader, "mine-1")
		if refusal(t, s, reply, 500, fault.Internal, "mine-1"); strings.Contains(reply.Body.String(), "secret") {
			t.Fatal("the reply tells the cause")
		}
	}
	if !strings.Contains(logs.String(), "secret") {
		t.Error("the log lacks the cause")
	}
}

func TestAnOverflowIsRefusedNotSent(t *testing.T) {
	s := withEngine(newServer(t), func(context.Context, *budget.Budget) (any, error) {
		return map[string]float64{"people": math.Inf(1)}, nil
	})
	refusal(t, s, call(t, s, http.MethodPost, batchPath, emptyBatch), 422, fault.ModelNotApplicable, "/people")
}

func TestLogsAndMetricsHoldNoRequestData(t *testing.T) {
	var logs bytes.Buffer
	s := newServer(t, func(c *Config) {
		c.Logger = slog.New(slog.NewJSONHandler(&logs, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	call(t, s, http.MethodPost, "/v1/private", nil, requestIDHeader, "private\"id")
	call(t, s, http.MethodPost, batchPath+"?private", `{"private":1}`)
	call(t, s, http.MethodPost, batchPath, emptyBatch)
	metrics := call(t, s, http.MethodGet, "/metrics", nil).Body.String()
	if strings.Contains(logs.String()+metrics, "private") {
		t.Errorf("leaked into %s", logs.String())
	}
	for _, line := range []string{
		`reachmix_requests_total{route="/v1/batch",status="200"} 1`, `reachmix_requests_total{route="other",status="404"} 1`,
		`reachmix_refusals_total{code="invalid_request"} 1`, `reachmix_request_duration_seconds_count{route="/v1/batch"} 2`,
		`reachmix_requests_in_flight 0`,
	} {
		if !strings.Contains(metrics, line+"\n") {
			t.Errorf("no %s", line)
		}
	}
}

func TestProbesDuringADrainAreNoOverload(t *testing.T) {
	s := newServer(t)
	s.Drain()
	refusal(t, s, call(t, s, http.MethodGet, readinessPath, nil), 503, fault.Overloaded, "shutting down")
	if metrics := call(t, s, http.MethodGet, "/metrics", nil).Body.String(); !strings.Contains(metrics, `reachmix_refusals_total{code="overloaded"} 0`+"\n") {
		t.Error("the probe counts as a refusal")
	}
}

func TestAPIKeysGuardOnlyV1(t *testing.T) {
	s := newServer(t, func(c *Config) { c.APIKeys = []string{"one", "two"} })
	for _, header := range []string{"", "Bearer", "Bearer three", "Basic two"} {
		refusal(t, s, call(t, s, http.MethodGet, "/v1/limits", nil, "Authorization", header), 401, fault.Unauthorized, "Bearer")
	}
	if call(t, s, http.MethodGet, "/v1/limits", nil, "Authorization", "Bearer two").Code != 200 || call(t, s, http.MethodGet, "/healthz", nil).Code != 200 {
		t.Error("a good key or a probe was refused")
	}
}

func TestCORSIsClosedUntilOriginsAreListed(t *testing.T) {
	allowed := func(s *Server, origin string) bool {
		reply := call(t, s, http.MethodOptions, batchPath, nil, "Origin", origin,
			"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization,content-type")
		return reply.Header().Get("Access-Control-Allow-Origin") == origin
	}
	open := newServer(t, func(c *Config) { c.CORSOrigins, c.APIKeys = []string{"https://plan.example"}, []string{"key"} })
	if allowed(newServer(t), "https://plan.example") || allowed(open, "https://other.example") || !allowed(open, "https://plan.example") {
		t.Error("the wrong origins are allowed")
	}
}

func TestRepliesAreCompressedOnRequest(t *testing.T) {
	s := newServer(t)
	unpacked, err := gzip.NewReader(call(t, s, http.MethodGet, "/openapi.yaml", nil, "Accept-Encoding", "gzip").Body)
	if err != nil {
		t.Fatal(err)
	}
	if text, _ := io.ReadAll(unpacked); !bytes.Equal(text, call(t, s, http.MethodGet, "/openapi.yaml", nil).Body.Bytes()) {
		t.Error("the compressed reply differs")
	}
}

// endless computes until it is stopped, and then says so.
func endless(stopped chan<- error) func(context.Context, *budget.Budget) (any, error) {
	return func(ctx context.Context, b *budget.Budget) (any, error) {
		err := b.Reserve(ctx, budget.Cost{Work: 1e8})
		for step := 0; err == nil; step++ {
			b.Progress("searching", step, math.MaxInt32)
			time.Sleep(time.Millisecond)
			err = b.Check(ctx)
		}
		stopped <- err
		return nil, err
	}
}

func TestTheDeadlineEndsAStreamWithAnErrorLine(t *testing.T) {
	s := withEngine(newServer(t, func(c *Config) { c.Deadline = 200 * time.Millisecond }), endless(make(chan error, 2)))
	refusal(t, s, call(t, s, http.MethodPost, batchPath, emptyBatch), 503, fault.DeadlineExceeded, "200ms")

	reply := call(t, s, http.MethodPost, batchPath, emptyBatch, "Accept", mediaNDJSON)
	lines := bytes.Split(bytes.TrimSpace(reply.Body.Bytes()), []byte("\n"))
	first, last := parsed[streamLine](t, lines[0]), parsed[streamLine](t, lines[len(lines)-1])
	if reply.Header().Get("Content-Type") != mediaNDJSON || first.Progress == nil || last.Error == nil || last.Error.Code != fault.DeadlineExceeded {
		t.Errorf("got %s", reply.Body)
	}
}

func TestAStreamEndsWithTheResult(t *testing.T) {
	got := call(t, newServer(t), http.MethodPost, batchPath, emptyBatch, "Accept", mediaNDJSON).Body.String()
	if !strings.HasSuffix(got, `{"result":{"responses":[],"warnings":[]}}`+"\n") {
		t.Errorf("got %s", got)
	}
}

func TestABusyServiceSaysWhenToRetryAndADroppedClientFreesIt(t *testing.T) {
	stopped := make(chan error, 2)
	s := withEngine(newServer(t, func(c *Config) { c.Capacity.Running, c.Capacity.Queue = 1, 0 }), endless(stopped))
	listening := httptest.NewServer(s)
	defer listening.Close()
	reply, err := http.Post(listening.URL+batchPath+"?format=ndjson", mediaJSON, strings.NewReader(emptyBatch))
	if err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(reply.Body); lines.Scan(); {
		if strings.Contains(lines.Text(), "searching") {
			break
		}
	}

	second := call(t, s, http.MethodPost, batchPath, emptyBatch)
	if refusal(t, s, second, 503, fault.Overloaded, "again"); second.Header().Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	if err := <-stopped; fault.CodeOf(err) != fault.Overloaded {
		t.Errorf("the second request ended with %v", err)
	}
	if call(t, s, http.MethodGet, "/healthz", nil).Code != 200 {
		t.Error("the probe was refused")
	}
	reply.Body.Close()
	if err := <-stopped; err != context.Canceled { //nolint:errorlint // it must be the bare cancellation
		t.Errorf("the work ended with %v", err)
	}
}

func TestWorkOutlivesTheBodysDeadline(t *testing.T) {
	s := withEngine(newServer(t, func(c *Config) { c.TransferGrace = 300 * time.Millisecond }), func(ctx context.Context, _ *budget.Budget) (any, error) {
		time.Sleep(400 * time.Millisecond)
		return health{}, ctx.Err()
	})
	listening := httptest.NewServer(s)
	defer listening.Close()
	reply, err := http.Post(listening.URL+batchPath, mediaJSON, strings.NewReader(emptyBatch))
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		t.Error(reply.Status)
	}
}

func TestEachTensorOfAMapKeepsItsOwnNumbers(t *testing.T) {
	var text bytes.Buffer
	err := wire.Encode(&text, map[string]wire.Tensor{"a": {Shape: []int{2}, Values: []float64{1, 2}}, "b": {Shape: []int{1, 1}, Values: []float64{3}}})
	if got := text.String(); err != nil || got != `{"a":[1,2],"b":[[3]]}`+"\n" {
		t.Errorf("got %s, %v", got, err)
	}
}
