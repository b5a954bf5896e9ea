package api

import (
	"flag"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/fault"
)

var everyWrongValue = flag.Bool("every-wrong-value", false, "try each wrong value at every place of every example, not a seeded sample")

var wrongValues = []any{
	nil, -1, 0, 1e300, -1e300, 1e-300, jsontext.Value("9223372036854775808"), jsontext.Value("4611686018427387904"), 0.5,
	"wrong", true, "", []any{}, map[string]any{},
}

// place is one value of a request and the way to replace it.
type place struct {
	pointer string
	value   any
	set     func(any)
}

// places lists every field, and the first and last item of every list.
func places(pointer string, node any) (all []place) {
	visit := func(step, value any, set func(any)) {
		at := pointer + fault.Pointer(step)
		all = append(append(all, place{at, value, set}), places(at, value)...)
	}
	switch node := node.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(node)) {
			visit(name, node[name], func(value any) { node[name] = value })
		}
	case []any:
		for i, item := range node {
			if i == 0 || i == len(node)-1 {
				visit(i, item, func(value any) { node[i] = value })
			}
		}
	}
	return all
}

func TestOneWrongValueGetsAnAnswerOrARefusal(t *testing.T) {
	// The deadline turns a hang into a 503, which fails the test.
	s := newServer(t, func(c *Config) { c.Deadline = time.Minute })
	for _, example := range examples(t, s) {
		t.Run(example.path[1:]+"/"+example.name, func(t *testing.T) {
			share := 1.0
			if s.routes[example.path].mixModel && !*everyWrongValue {
				share = 0.3
			}
			if testing.Short() {
				share /= 10
			}
			random := rand.New(rand.NewPCG(1, 2))
			for _, place := range places("", example.request) {
				for _, wrong := range wrongValues {
					if random.Float64() >= share {
						continue
					}
					place.set(wrong)
					reply := call(t, s, http.MethodPost, example.path, example.request)
					if reply.Code != http.StatusOK && (reply.Code/100 != 4 || parsed[problem](t, reply.Body.Bytes()).Code == "") {
						t.Errorf("%s = %s: status %d: %.300s", place.pointer, bodyBytes(t, []any{wrong}), reply.Code, reply.Body)
					}
					checkReply(t, s, "post", example.path, reply)
				}
				place.set(place.value)
			}
		})
	}
}
