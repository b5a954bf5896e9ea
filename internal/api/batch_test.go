package api

import (
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reachmix/internal/fault"
	"reachmix/internal/num/numtest"
	"reachmix/internal/service"
)

func TestABatchAnswersAsItsItemsWouldAlone(t *testing.T) {
	s := newServer(t)
	var items []any
	var want []any
	for _, example := range examples(t, s) {
		if !s.service.At(example.path).Traits.Has(service.MixModelBudgets) && example.path != batchPath {
			items = append(items, map[string]any{"path": example.path, "body": example.request})
			want = append(want, answer(t, s, example.path, example.request))
		}
	}
	if got := pick(answer(t, s, batchPath, map[string]any{"requests": items}), []string{"responses", "*", "body"}); !reflect.DeepEqual(got, want) {
		t.Error("the answers differ")
	}
}

func TestAnItemsRefusalLeavesTheOthersAlone(t *testing.T) {
	reply := answer(t, newServer(t), batchPath, `{"requests":[
		{"path":"/v1/reach/binomial","body":{"vehicles":[{"r1":2}]}},
		{"path":"/v1/reach/binomial","body":{"vehicles":[{"r1":0.2,"insertions":1e12}]}},
		{"path":"/v1/mmm/fit","body":{}}, {"path":"/v1/batch","body":{"requests":[]}}, {"path":"/healthz","body":{}},
		{"path":"/v1/reach/binomial","body":{"vehicles":[{"r1":0.2}]}}]}`)
	want := []any{"invalid_request", "budget_exceeded", "invalid_request", "invalid_request", "not_found", nil}
	if got := pick(reply, []string{"responses", "*", "body", "code"}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestABatchsBudgetBoundsTheSumAndItsRequiredIsEnough(t *testing.T) {
	s := newServer(t)
	items := make([]any, 50)
	for i := range items {
		items[i] = parsed[any](t, []byte(`{"path":"/v1/reach/binomial","body":{"vehicles":[{"r1":0.2,"insertions":1000}]}}`))
	}
	for name, limit := range map[string]float64{"max_work": 3e6, "max_table_cells": 2e4} {
		request := map[string]any{"requests": items, "options": map[string]any{name: limit}}
		got := refusal(t, s, call(t, s, http.MethodPost, batchPath, request), 422, fault.BudgetExceeded, name)
		request["options"] = map[string]any{name: got.Required}
		if status := dig(answer(t, s, batchPath, request), "responses", "49", "status"); status != 200.0 {
			t.Errorf("with %s %v the last item got %v", name, got.Required, status)
		}
	}
}

func batchOf(path string, body any, count int) map[string]any {
	return map[string]any{"requests": slices.Repeat([]any{map[string]any{"path": path, "body": body}}, count)}
}

func TestABatchOfAnyOperationAsksForWhatWillDoAndCanBeHad(t *testing.T) {
	s := newServer(t)
	for _, example := range examples(t, s) {
		if s.service.At(example.path).Traits&(service.MixModelBudgets|service.Solitary) != 0 {
			continue
		}
		const count = 12
		for _, limit := range []float64{1e3, 3e5} {
			request := batchOf(example.path, example.request, count)
			request["options"] = map[string]any{"max_work": limit}
			reply := call(t, s, http.MethodPost, batchPath, request)
			if reply.Code == http.StatusOK {
				continue
			}
			required := refusal(t, s, reply, 422, fault.BudgetExceeded, "max_work").Required
			request["options"] = map[string]any{"max_work": required}
			if reply := call(t, s, http.MethodPost, batchPath, request); reply.Code != http.StatusOK || strings.Count(reply.Body.String(), `{"status":200,"body"`) != count {
				t.Errorf("%s %s: refused at %g, and again at %g: %.300s", example.path, example.name, limit, required, reply.Body)
			}
		}
	}
}

func TestWhatABatchAsksForGrowsInProportionToItsItems(t *testing.T) {
	s := newServer(t)
	required := func(count int) float64 {
		request := batchOf("/v1/reach/binomial", parsed[any](t, []byte(`{"vehicles":[{"r1":0.2,"insertions":1000}]}`)), count)
		request["options"] = map[string]any{"max_work": 3e6}
		return refusal(t, s, call(t, s, http.MethodPost, batchPath, request), 422, fault.BudgetExceeded, "max_work").Required
	}
	if few, many := required(100), required(1000); !numtest.Near(many/few, 10, 0.1) {
		t.Errorf("100 items ask for %g, and 1,000 for %g", few, many)
	}
}

func TestABatchWithoutOptionsHasTheCeilingAndItsItemsTheDefault(t *testing.T) {
	s := newServer(t, func(c *Config) { c.Budgets.Default.MaxWork, c.Budgets.Ceiling.MaxWork = 1e6, 1e9 })
	request := batchOf("/v1/reach/binomial", parsed[any](t, []byte(`{"vehicles":[{"r1":0.2,"insertions":100}]}`)), 200)
	request["requests"] = append(request["requests"].([]any), parsed[any](t, []byte(`{"path":"/v1/reach/binomial","body":{"vehicles":[{"r1":0.2,"insertions":50000}]}}`)))
	if reply := answer(t, s, batchPath, request); dig(reply, "responses", "199", "status") != 200.0 || dig(reply, "responses", "200", "body", "limit") != 1e6 {
		t.Errorf("got %.300v", dig(reply, "responses", "200"))
	}
}

func TestABatchHoldsMemoryOnlyForItsRepliesAndTheItemsThatRun(t *testing.T) {
	s := newServer(t, func(c *Config) { c.Capacity.MemoryBytes, c.Capacity.Cores = 32<<20, 2 })
	request := batchOf("/v1/reach", parsed[any](t, []byte(`{"vehicles":[{"r1":0.2,"r2":0.3,"insertions":4},{"r1":0.1,"r2":0.16,"insertions":3},{"r1":0.1}]}`)), 300)
	if status := dig(answer(t, s, batchPath, request), "responses", "299", "status"); status != 200.0 {
		t.Errorf("got %v", status)
	}
}
