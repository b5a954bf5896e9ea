package api

import (
	"bytes"
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

// referenceCase is a request with what the reference tool gives for it. A key of Expect is a JSON Pointer in which
// * maps over a list; a value may be {"$min", "$max"} or {"$contains"}.
type referenceCase struct {
	Name     string         `json:"name"`
	Path     string         `json:"path"`
	Request  jsontext.Value `json:"request"`
	Status   int            `json:"status"`
	Expect   map[string]any `json:"expect"`
	Abs      float64        `json:"abs"`
	Rel      float64        `json:"rel"`
	Warnings []string       `json:"warnings"`
}

func TestReferenceCases(t *testing.T) {
	s := newServer(t)
	files, _ := filepath.Glob("testdata/cases/*.jsonl")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(text) {
			c := parsed[referenceCase](t, line)
			t.Run(c.Name, func(t *testing.T) { c.run(t, s) })
		}
	}
}

func (c referenceCase) run(t *testing.T, s *Server) {
	reply := call(t, s, http.MethodPost, c.Path, []byte(c.Request))
	if want := max(c.Status, http.StatusOK); reply.Code != want {
		t.Fatalf("status %d, want %d: %.400s", reply.Code, want, reply.Body)
	}
	checkReply(t, s, "post", c.Path, reply)
	body := parsed[any](t, reply.Body.Bytes())
	for pointer, want := range c.Expect {
		if got := pick(body, slices.Collect(jsontext.Pointer(pointer).Tokens())); !c.matches(got, want) {
			t.Errorf("%s: got %.200s, want %.200s", pointer, fmt.Sprint(got), fmt.Sprint(want))
		}
	}
	for _, code := range c.Warnings {
		if !slices.Contains(pick(body, []string{"warnings", "*", "code"}).([]any), any(code)) {
			t.Errorf("no warning %s", code)
		}
	}
}

func pick(node any, steps []string) any {
	if len(steps) == 0 {
		return node
	}
	list, isList := node.([]any)
	if !isList || steps[0] != "*" {
		return pick(child(node, steps[0]), steps[1:])
	}
	picked := make([]any, len(list))
	for i, item := range list {
		picked[i] = pick(item, steps[1:])
	}
	return picked
}

func (c referenceCase) matches(got, want any) bool {
	number, isNumber := got.(float64)
	switch want := want.(type) {
	case float64:
		return isNumber && math.Abs(number-want) <= c.Abs+c.Rel*math.Abs(want)
	case []any:
		list, isList := got.([]any)
		return isList && slices.EqualFunc(list, want, c.matches)
	case map[string]any:
		for key, value := range want {
			var holds bool
			switch key {
			case "$min":
				holds = isNumber && number >= value.(float64)
			case "$max":
				holds = isNumber && number <= value.(float64)
			case "$contains":
				holds = strings.Contains(fmt.Sprint(got), fmt.Sprint(value))
			default:
				holds = c.matches(child(got, key), value)
			}
			if !holds {
				return false
			}
		}
		_, isObject := got.(map[string]any)
		return isObject || len(want) > 0
	}
	return got == want
}
