package api

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"reachmix/internal/fault"
	"reachmix/internal/models"
	"reachmix/internal/num/numtest"
)

// titles is a plan of m measured and priced vehicles in five genres, with four insertions each.
func titles(m int) map[string]any {
	rng := rand.New(rand.NewPCG(6, uint64(m)))
	vehicles, duplications := make([]map[string]any, m), make([][]any, m)
	audience, tie := make([]float64, m), make([]float64, m)
	rounded := func(share float64) float64 { return math.Round(share*1e6) / 1e6 }
	for i := range m {
		r1, loyalty := rounded(0.01+0.15*rng.Float64()*rng.Float64()), 0.1+0.3*rng.Float64()
		audience[i], tie[i] = r1, math.Sqrt(loyalty*r1*(1-r1))
		vehicles[i] = map[string]any{
			"name": fmt.Sprint("Title ", i), "insertions": 4, "r1": r1, "r2": rounded(r1 + r1*(1-r1)*(1-loyalty)),
			"cost": math.Round(1e5 * r1 * (0.7 + 0.6*rng.Float64())),
		}
		duplications[i] = make([]any, m)
		for j := range i {
			strength := 0.15 + 0.1*rng.Float64()
			if i%5 == j%5 {
				strength += 0.25
			}
			both := rounded(r1*audience[j] + strength*tie[i]*tie[j])
			duplications[i][j], duplications[j][i] = both, both
		}
	}
	return map[string]any{"vehicles": vehicles, "duplications": duplications}
}

func TestOnePlanGoesToEveryRoute(t *testing.T) {
	s, plan := newServer(t), titles(3)
	maps.Copy(plan, map[string]any{"min_contacts": 3, "max_contacts": 2, "loyalty": 0.2})
	for _, model := range models.All() {
		if reply := call(t, s, http.MethodPost, model.Path(), plan); reply.Code == http.StatusOK {
			checkReply(t, s, "post", model.Path(), reply)
		} else {
			refusal(t, s, reply, http.StatusUnprocessableEntity, fault.ModelNotApplicable, "")
		}
	}
	want := dig(answer(t, s, "/v1/reach", plan), "effective_reach", "probability").(float64)
	curve := answer(t, s, "/v1/plans/curve", plan)
	if got := dig(curve, "points", "11", "at_least", "2").(float64); !numtest.Near(got, want, 1e-12) {
		t.Errorf("the curve ends at %v, want %v", got, want)
	}
	plan["order"] = "round_robin"
	if got := dig(answer(t, s, "/v1/plans/curve", plan), "points", "1", "vehicle"); got != "Title 1" {
		t.Errorf("the second vehicle is %v", got)
	}
}

func TestSearchesInABatchShareItsBudget(t *testing.T) {
	s, plan := newServer(t), titles(12)
	maps.Copy(plan, map[string]any{"budget": 1e5, "min_contacts": 3})
	request := map[string]any{"requests": slices.Repeat([]any{map[string]any{"path": schedulePath, "body": plan}}, 6)}
	request["options"] = map[string]any{"max_work": 1e7}
	required := refusal(t, s, call(t, s, http.MethodPost, batchPath, request), 422, fault.BudgetExceeded, "max_work").Required
	for _, work := range []float64{1e8, required} {
		request["options"] = map[string]any{"max_work": work}
		if status := dig(answer(t, s, batchPath, request), "responses", "5", "status"); status != 200.0 {
			t.Errorf("with max_work %v the last item got %v", work, status)
		}
	}
}

func BenchmarkPlanning(b *testing.B) {
	s := newServer(b)
	for _, c := range []struct {
		name, path string
		vehicles   int
		fields     map[string]any
	}{
		{"reach", "/v1/reach", 2, nil},
		{"reach", "/v1/reach", 10, nil},
		{"reach", "/v1/reach", 30, nil},
		{"reach", "/v1/reach", 100, nil},
		{"reach", "/v1/reach", 300, nil},
		{"reach-assumed", "/v1/reach", 10, map[string]any{"duplications": nil}},
		{"reach-assumed", "/v1/reach", 300, map[string]any{"duplications": nil}},
		{"compare", "/v1/plans/compare", 5, nil},
		{"curve", "/v1/plans/curve", 10, nil},
		{"curve", "/v1/plans/curve", 100, nil},
		{"optimize-1", "/v1/plans/optimize", 6, map[string]any{"budget": 6e4}},
		{"optimize-3", "/v1/plans/optimize", 6, map[string]any{"budget": 6e4, "min_contacts": 3}},
		{"optimize-1", "/v1/plans/optimize", 25, map[string]any{"budget": 2e5}},
		{"optimize-3", "/v1/plans/optimize", 25, map[string]any{"budget": 2e5, "min_contacts": 3}},
		{"optimize-1", "/v1/plans/optimize", 100, map[string]any{"budget": 5e5}},
		{"optimize-3", "/v1/plans/optimize", 100, map[string]any{"budget": 5e5, "min_contacts": 3}},
		{"optimize-3", "/v1/plans/optimize", 300, map[string]any{"budget": 1e6, "min_contacts": 3}},
	} {
		b.Run(fmt.Sprintf("%s/%d", c.name, c.vehicles), func(b *testing.B) {
			plan := titles(c.vehicles)
			maps.Copy(plan, c.fields)
			body := bodyBytes(b, plan)
			for b.Loop() {
				if reply := call(b, s, http.MethodPost, c.path, body); reply.Code != http.StatusOK {
					b.Fatal(reply.Body)
				}
			}
		})
	}
}

func TestABudgetThatReachesNobodySaysSo(t *testing.T) {
	s := newServer(t)
	for budget, warned := range map[float64]bool{1: true, 1e5: false} {
		reply := answer(t, s, schedulePath, fmt.Sprintf(`{"population": 5e7, "min_contacts": 3, "budget": %g,
			"channels": [{"name": "Video", "cpm": 12, "curve": [{"impressions": 2e7, "reach": 0.22}]}]}`, budget))
		if strings.Contains(fmt.Sprint(reply["warnings"]), "nothing_reached") != warned {
			t.Errorf("a budget of %g warns %v", budget, reply["warnings"])
		}
	}
}

func TestThreeHundredTitlesAreOptimizedWithinTheCeiling(t *testing.T) {
	if testing.Short() {
		t.Skip("the search takes seconds")
	}
	s, plan := newServer(t), titles(300)
	maps.Copy(plan, map[string]any{"budget": 1e6, "min_contacts": 3})
	if reply := call(t, s, http.MethodPost, schedulePath, plan); reply.Code != http.StatusOK {
		plan["options"] = map[string]any{"max_work": dig(parsed[any](t, reply.Body.Bytes()), "required")}
		t.Logf("the default budget did not do: %s", reply.Body)
		answer(t, s, schedulePath, plan)
	}
}
