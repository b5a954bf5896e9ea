package api

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

type reachJob struct {
	name, path string
	request    any
}

// planJob has audiences within a third of r1, and pairs that overlap from least to most times as much as chance gives.
func planJob(model string, vehicles, insertions int, r1, least, most float64) reachJob {
	random := rand.New(rand.NewPCG(1, uint64(vehicles)))
	rounded := func(x float64) float64 { return math.Round(x*1e10) / 1e10 }
	list, audiences := make([]map[string]any, vehicles), make([]float64, vehicles)
	for i := range list {
		p := rounded(r1 * (2 + 2*random.Float64()) / 3)
		audiences[i], list[i] = p, map[string]any{"insertions": insertions, "r1": p, "r2": rounded(p + p*(1-p)*(0.6+0.2*random.Float64()))}
	}
	request := map[string]any{"population": 5e7, "vehicles": list}
	if most > 0 {
		matrix := make([][]any, vehicles)
		for i := range matrix {
			matrix[i] = make([]any, vehicles)
			for j := range i {
				matrix[i][j] = rounded(audiences[i] * audiences[j] * (least + (most-least)*random.Float64()))
			}
		}
		request["duplications"] = matrix
	}
	return reachJob{fmt.Sprintf("%s/%dx%d", model, vehicles, insertions), "/v1/reach/" + model, request}
}

// largePlans are beyond what mediaPlanR accepts or finishes.
func largePlans() []reachJob {
	return []reachJob{
		planJob("cbd", 100, 10, 0.004, 1.1, 1.6),
		planJob("csd", 200, 10, 0.002, 1.1, 1.6),
		planJob("msad", 200, 10, 0.001, 1.1, 1.6),
		planJob("mbd", 18, 4, 0.04, 1.6, 2.2),
		planJob("canex", 14, 4, 0.05, 1.2, 2),
		planJob("sainsbury", 200, 1000, 0.002, 0, 0),
	}
}

// otherReachJobs load each term of each route's estimate in turn.
func otherReachJobs() []reachJob {
	counts, observed, predicted := make([]int, 500_000), make([]any, 5000), make([]any, 5000)
	random := rand.New(rand.NewPCG(2, 2))
	for i := range counts {
		counts[i] = int(4 * random.ExpFloat64())
	}
	for i := range observed {
		observed[i], predicted[i] = map[string]any{"contacts": i, "observed": counts[i]}, map[string]any{"contacts": i, "predicted": 1}
	}
	type fields = map[string]any
	other := func(size, path string, request fields) reachJob {
		return reachJob{strings.ReplaceAll(path, "/", "-") + "/" + size, "/v1/" + path, request}
	}
	return []reachJob{
		planJob("sainsbury", 5, 4, 0.1, 0, 0), planJob("sainsbury", 5000, 1, 0.01, 0, 0), planJob("sainsbury", 8, 50_000, 0.3, 0, 0),
		planJob("binomial", 10, 10_000, 0.1, 0, 0), planJob("beta-binomial", 1, 100_000, 0.1, 0, 0),
		planJob("hofmans-accumulation", 1, 100_000, 0.1, 0, 0), planJob("metheringham", 300, 10, 0.01, 1.5, 2),
		planJob("agostini", 500, 1, 0.001, 1, 2), planJob("hofmans-duplication", 500, 1, 0.001, 1, 2), planJob("hbbd", 300, 1, 0.001, 3, 4),
		planJob("canex", 5, 4, 0.05, 1.2, 2), planJob("canex", 9, 6, 0.1, 0.7, 1.3), planJob("canex", 20, 1, 0.05, 1.2, 2), planJob("canex", 3, 300, 0.05, 0.8, 1),
		planJob("canex", 13, 4, 0.12, 0.7, 1.5), planJob("canex", 15, 4, 0.15, 1.5, 2.2),
		planJob("csd", 5, 4, 0.05, 1.2, 2), planJob("csd", 1000, 99, 0.0001, 1.1, 1.6), planJob("csd", 3, 50_000, 0.001, 1.1, 1.6),
		planJob("msad", 1000, 1, 0.0002, 1.1, 1.6), planJob("msad", 10, 1000, 0.001, 1.1, 1.6),
		planJob("cbd", 500, 1, 0.0005, 1.1, 1.6), planJob("cbd", 3, 10_000, 0.001, 1.1, 1.6),
		planJob("mbd", 21, 1, 0.04, 1.6, 2.2), planJob("mbd", 12, 200, 0.01, 1.6, 2.2),
		other("rows", "counts/nbd", fields{"mean_contacts": 9000, "size": 1.2}),
		other("tail", "counts/nbd", fields{"mean_contacts": 1e6, "size": 1.2, "report_max": 10, "opportunities": 5e6}),
		other("people", "fit/nbd", fields{"counts": counts}),
		other("levels", "fit/nbd", fields{"counts": []int{0, 9, 500, 100_000}, "report_max": 10}),
		other("insertions", "fit/reach", fields{"insertions": []int{100_000}, "audiences": []int{10}, "reach": 400, "population": 1000}),
		other("roots", "fit/effective-reach", fields{"r1": 0.03, "target_reach": 0.39, "frequency": 5, "max_insertions": 2000}),
		other("limits", "fit/effective-reach", fields{"r1": 0.0001, "target_reach": 0.9, "frequency": 5, "max_insertions": 2000}),
		other("rows", "evaluate", fields{"observed": observed, "predicted": predicted, "observed_scale": "count", "predicted_scale": "count"}),
	}
}
