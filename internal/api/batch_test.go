package api

import (
	"net/http"
	"reflect"
	"testing"

	"reachmix/internal/fault"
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
