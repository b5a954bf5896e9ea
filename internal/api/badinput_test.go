package api

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"
)

var wrongValueCount = flag.Int("wrong-values", 300, "how many wrong values to try in each example")

// sampleOf draws changes by their weights, without replacement (Efraimidis and Spirakis, 2006).
func sampleOf(changes []change, count int, random *rand.Rand) []change {
	for i := range changes {
		changes[i].weight /= random.ExpFloat64()
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(b.weight, a.weight) })
	return changes[:min(count, len(changes))]
}

func TestOneWrongValueGetsAnAnswerOrARefusal(t *testing.T) {
	const renderEvery = 8
	// The deadline turns a hang into a 503, which fails the test.
	s := newServer(t, func(c *Config) { c.Deadline = time.Minute })
	count := *wrongValueCount
	if testing.Short() {
		count /= 10
	}
	for i, e := range examples(t, s) {
		t.Run(e.path[1:]+"/"+e.name, func(t *testing.T) {
			answered := 0
			for _, c := range sampleOf(changesOf(s.service.Contract, e, bodyBytes(t, e.request)), count, rand.New(rand.NewPCG(1, uint64(i)))) {
				t.Run(c.pointer+"="+string(bodyBytes(t, []any{c.value})), func(t *testing.T) {
					request := c.with(c.value)
					reply := call(t, s, http.MethodPost, e.path, request)
					checkReply(t, s, "post", e.path, reply)
					if reply.Code != http.StatusOK {
						if reply.Code/100 != 4 {
							t.Errorf("status %d: %.300s", reply.Code, reply.Body)
						}
					} else if answered++; answered%renderEvery == 0 && e.path != batchPath {
						checkFormats(t, s, e.path, request)
					}
				})
			}
		})
	}
}

func TestTheBudgetThatARefusalAsksForIsEnough(t *testing.T) {
	s := newServer(t)
	for _, e := range examples(t, s) {
		for _, name := range []string{"max_table_cells", "max_work"} {
			t.Run(e.path[1:]+"/"+e.name+"/"+name, func(t *testing.T) {
				ask := func(limit float64) float64 {
					e.request["options"] = map[string]any{name: limit}
					reply := call(t, s, http.MethodPost, e.path, e.request)
					checkReply(t, s, "post", e.path, reply)
					required := mostRequired(parsed[any](t, reply.Body.Bytes()))
					if required == 0 && reply.Code != http.StatusOK {
						t.Errorf("with %v: status %d: %.300s", limit, reply.Code, reply.Body)
					}
					return required
				}
				required := ask(0.5)
				if e.path == batchPath && name == "max_table_cells" {
					required = ask(required) // Its items were refused one by one, which says nothing of their sum.
				}
				if required == 0 {
					t.Fatal("there was no refusal")
				}
				if again := ask(required); again > 0 {
					t.Errorf("a refusal asked for %v, and then for %v", required, again)
				}
			})
		}
	}
}

// mostRequired is the largest budget that a reply asks for, also in the rows of a comparison or a batch.
func mostRequired(reply any) float64 {
	most, _ := cmp.Or(child(reply, "required"), dig(reply, "error", "required"), dig(reply, "body", "required")).(float64)
	for _, list := range []string{"results", "responses"} {
		rows, _ := child(reply, list).([]any)
		for _, row := range rows {
			most = max(most, mostRequired(row))
		}
	}
	return most
}
