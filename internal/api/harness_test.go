package api

import (
	"bytes"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
)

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
	for _, path := range s.paths {
		named, _ := dig(s.contract.document, "paths", path, "post", "requestBody", "content", mediaJSON, "examples").(map[string]any)
		if len(named) == 0 {
			t.Errorf("%s has no example", path)
		}
		for _, name := range slices.Sorted(maps.Keys(named)) {
			entry := named[name]
			if reference, ok := child(entry, "$ref").(string); ok {
				entry = s.contract.object(reference)
			}
			all = append(all, example{path, name, parsed[map[string]any](t, bodyBytes(t, child(entry, "value")))})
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
	schema, err := s.contract.schema(steps...)
	if err != nil {
		t.Fatal(err)
	}
	if err := s.contract.validate(schema, parsed[any](t, reply.Body.Bytes())); err != nil {
		t.Errorf("the reply of %s breaks its schema: %.1500v", path, err)
	}
}
