package evaluation

import (
	"context"
	"errors"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num/numtest"
)

func evaluate(t *testing.T, observed, predicted string) (*Result, error) {
	t.Helper()
	var request Request
	text := `{"observed_scale":"count","predicted_scale":"percent","observed":` + observed + `,"predicted":` + predicted + `}`
	if err := json.Unmarshal([]byte(text), &request); err != nil {
		t.Fatal(err)
	}
	return Evaluate(context.Background(), budget.Unlimited(), &request)
}

const (
	observedRows  = `[{"contacts":2,"observed":10},{"contacts":0,"observed":25},{"contacts":1,"observed":15}]`
	predictedRows = `[{"contacts":0,"predicted":40},{"contacts":1,"predicted":45},{"contacts":2,"predicted":15}]`
)

func TestScoresOfRowsAndOfAReply(t *testing.T) {
	reply := `{"model":"any","distribution":[{"contacts":0,"probability":0.4,"people":4},{"contacts":1,"probability":0.45},{"contacts":2,"probability":0.15}]}`
	for _, predicted := range []string{predictedRows, reply} {
		result, err := evaluate(t, observedRows, predicted)
		if err != nil {
			t.Fatal(err)
		}
		s := result.Summary
		for i, got := range []float64{s.AER, s.APE, s.MeanTotalVariation, s.MeanCellMAE, s.MeanReachAbsoluteError, float64(s.MeanContactBias)} {
			if want := []float64{0.2, 0.4, 0.15, 0.1, 0.1, 0.05}[i]; !numtest.Near(got, want, 1e-12) {
				t.Errorf("figure %d of %+v, want %v", i, s, want)
			}
		}
	}
}

func TestFaultyTablesAreRefusedAtTheRow(t *testing.T) {
	for _, c := range []struct{ observed, predicted, pointer string }{
		{`[{"contacts":0,"observed":1},{"contacts":0,"observed":1}]`, predictedRows, "/observed/1/contacts"},
		{`[{"contacts":0,"observed":1},{"schedule":"1","contacts":1,"observed":1}]`, predictedRows, "/observed/1/schedule"},
		{`[{"contacts":0,"observed":-1}]`, predictedRows, "/observed/0/observed"},
		{`[{"contacts":0,"observed":0}]`, predictedRows, "/observed"},
		{`[{"contacts":0,"observed":1e308},{"contacts":1,"observed":1e308}]`, predictedRows, "/observed"},
		{`[{"schedule":"a","contacts":0,"observed":1}]`, predictedRows, "/observed"},
		{observedRows, `[{"contacts":0,"predicted":100.1}]`, "/predicted/0/predicted"},
		{observedRows, `{"distribution":[{"contacts":0,"probability":1,"open_tail":true}]}`, "/predicted/distribution/0/open_tail"},
	} {
		_, err := evaluate(t, c.observed, c.predicted)
		if refusal, ok := errors.AsType[*fault.Error](err); !ok || refusal.Code != fault.InvalidRequest || refusal.Fields[0].Pointer != c.pointer {
			t.Errorf("%s against %s: got %+v, want a refusal at %s", c.observed, c.predicted, refusal, c.pointer)
		}
	}
}
