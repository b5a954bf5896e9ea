package api

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"testing"

	"reachmix/internal/service/contract"

	"github.com/go-json-experiment/json"
)

const (
	batchPath    = "/v1/batch"
	fitPath      = "/v1/mmm/fit"
	schedulePath = "/v1/plans/optimize"
)

var child = contract.Child

func newServer(t testing.TB, changes ...func(*Config)) *Server {
	t.Helper()
	config := DefaultConfig()
	for _, change := range changes {
		change(&config)
	}
	s, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// call sends bytes or text as they are and anything else as JSON; headers are names and values in turn.
func call(t testing.TB, s http.Handler, method, target string, body any, headers ...string) *httptest.ResponseRecorder {
	t.Helper()
	request := httptest.NewRequest(method, target, bytes.NewReader(bodyBytes(t, body)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply := httptest.NewRecorder()
	s.ServeHTTP(reply, request)
	return reply
}

func bodyBytes(t testing.TB, body any) []byte {
	t.Helper()
	switch body := body.(type) {
	case nil:
		return nil
	case []byte:
		return body
	case string:
		return []byte(body)
	}
	text, err := json.Marshal(body, json.Deterministic(true))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func parsed[T any](t testing.TB, text []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return value
}

// answer posts a request that must succeed.
func answer(t testing.TB, s http.Handler, path string, body any) map[string]any {
	t.Helper()
	reply := call(t, s, http.MethodPost, path, body)
	if reply.Code != http.StatusOK {
		t.Fatalf("%s: status %d: %.600s", path, reply.Code, reply.Body)
	}
	return parsed[map[string]any](t, reply.Body.Bytes())
}

func dig(node any, steps ...string) any {
	for _, step := range steps {
		node = child(node, step)
	}
	return node
}

type example struct {
	path, name string
	request    map[string]any
}

// examples are those of the contract, freshly decoded so that a test may change them.
func examples(t testing.TB, s *Server) (all []example) {
	t.Helper()
	for _, endpoint := range s.service.Endpoints {
		shown := s.service.Contract.Examples(endpoint.Path)
		if len(shown) == 0 {
			t.Errorf("%s has no example", endpoint.Path)
		}
		for _, e := range shown {
			all = append(all, example{endpoint.Path, e.Name, parsed[map[string]any](t, bodyBytes(t, e.Request))})
		}
	}
	return all
}

// checkReply holds a reply to its schema in the contract.
func checkReply(t testing.TB, s *Server, method, path string, reply *httptest.ResponseRecorder) {
	t.Helper()
	steps := []any{"components", "schemas", "Problem"}
	if reply.Code == http.StatusOK {
		steps = []any{"paths", path, method, "responses", "200", "content", mediaJSON, "schema"}
	}
	schema, err := s.service.Contract.Schema(steps...)
	if err != nil {
		t.Fatal(err)
	}
	if err := schema.Validate(parsed[any](t, reply.Body.Bytes())); err != nil {
		t.Errorf("the reply of %s breaks its schema: %.1500v", path, err)
	}
}
