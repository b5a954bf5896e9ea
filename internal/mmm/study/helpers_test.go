package study

import (
	"context"
	"maps"
	"math"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num/numtest"
)

// fields is a request; a string value is JSON text.
type fields map[string]any

func (f fields) with(more fields) fields {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

func encode(t testing.TB, value any) string {
	t.Helper()
	text, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func decode[T any](t testing.TB, request fields) *T {
	t.Helper()
	request = maps.Clone(request)
	for name, value := range request {
		if text, ok := value.(string); ok {
			request[name] = jsontext.Value(text)
		}
	}
	decoded := new(T)
	if err := json.Unmarshal([]byte(encode(t, request)), decoded, json.RejectUnknownMembers(true)); err != nil {
		t.Fatal(err)
	}
	return decoded
}

type engine[T any] func(context.Context, *budget.Budget, *T) (*Result, error)

func try[T any](t testing.TB, run engine[T], request fields) (*Result, error) {
	t.Helper()
	return run(t.Context(), budget.Unlimited(), decode[T](t, request))
}

func must[T any](t testing.TB, run engine[T], request fields) *Result {
	t.Helper()
	result, err := try(t, run, request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// everyKind has each kind of term, and lag periods.
func everyKind(geos int) *simulate.Set {
	return simulate.New(simulate.Options{
		Seed: 5, Geos: geos, Periods: 20, Lag: 3, Media: 2, RF: 1, Organic: 1, OrganicRF: 1, Controls: 2, Treatments: 1, NonRevenue: true,
	})
}

func small(geos int) *simulate.Set {
	return simulate.New(simulate.Options{Seed: 2, Geos: geos, Periods: 24, Media: 2, Controls: 1, Treatments: 1})
}

func near[T ~float64](t testing.TB, what string, got T, want, tolerance float64) {
	t.Helper()
	if !numtest.Near(float64(got), want, tolerance*max(math.Abs(want), 1e-3)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// cores is a host with that many.
type cores struct {
	budget.Alone
	count int
}

func (c cores) Cores() int { return c.count }

// under adds a preset to a request's spec.
func (f fields) under(preset mmm.Preset) fields {
	var spec fields
	switch given := f["spec"].(type) {
	case string:
		_ = json.Unmarshal([]byte(given), &spec) // decode reports a faulty one
	case fields:
		spec = given
	}
	return f.with(fields{"spec": fields{"preset": preset}.with(spec)})
}
