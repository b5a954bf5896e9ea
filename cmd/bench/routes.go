package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"time"
)

// A size is 0 for a small input, 1 for a usual one and 2 for ten times that.
const sizes = 3

// line is one row of the table: a route with one form of input.
type line struct {
	path, input string
	// request builds the input of a size, for that path and format.
	request func(target string, size int) request
	// formats says that the line is also timed in each output format.
	formats bool
}

func timeRoutes(s *service, seed uint64, match *regexp.Regexp) (failures error) {
	fmt.Println("| route | input | output | small | usual | ten times |\n| --- | --- | --- | ---: | ---: | ---: |")
	for _, line := range append(planLines(seed), mixLines(s, seed)...) {
		formats := []string{"json"}
		if line.formats {
			formats = append(formats, "csv", "xlsx", "svg", "html")
		}
		for _, format := range formats {
			row := fmt.Sprintf("| `%s` | %s | %s |", line.path, line.input, format)
			if !match.MatchString(row) {
				continue
			}
			for size := range sizes {
				seconds, err := cpuPerRequest(s, line.request(line.path+"?format="+format, size))
				if err != nil {
					failures = errors.Join(failures, fmt.Errorf("%s size %d: %w", row, size, err))
				}
				row += fmt.Sprintf(" %.*f |", max(0, 2-int(math.Ceil(math.Log10(1000*seconds)))), 1000*seconds)
			}
			fmt.Println(row)
		}
	}
	return failures
}

// cpuPerRequest repeats a request until the process's CPU clock, which ticks every 10 ms, has enough to measure.
func cpuPerRequest(s *service, r request) (float64, error) {
	c := s.client()
	defer c.close()
	before, calls := s.cpuSeconds(), 0.0
	for start := time.Now(); time.Since(start) < 400*time.Millisecond; calls++ {
		if err := c.demand(r); err != nil {
			return math.NaN(), err
		}
	}
	return (s.cpuSeconds() - before) / calls, nil
}

func planLines(seed uint64) (lines []line) {
	random := rand.New(rand.NewPCG(seed, 0))
	add := func(path, input string, counts [sizes]int, body func(n int) object) {
		lines = append(lines, line{path, fmt.Sprintf("%d, %d, %d %s", counts[0], counts[1], counts[2], input),
			func(target string, size int) request { return post(target, body(counts[size])) }, path != "/v1/batch"})
	}
	vehicles := func(insertions int, more object) func(int) object {
		return func(n int) object { return with(newPlan(random, n, insertions).body(), more) }
	}
	usual := [sizes]int{3, 20, 200}
	for _, model := range []string{"", "/sainsbury", "/binomial", "/metheringham", "/csd", "/msad", "/cbd"} {
		add("/v1/reach"+model, "vehicles × 4", usual, vehicles(4, nil))
	}
	for _, model := range []string{"agostini", "hofmans-duplication", "hbbd"} {
		add("/v1/reach/"+model, "vehicles × 1", usual, vehicles(1, nil))
	}
	for _, model := range []string{"canex", "mbd"} { // exponential in the vehicles
		add("/v1/reach/"+model, "vehicles × 4", [sizes]int{3, 8, 12}, vehicles(4, nil))
	}
	for _, model := range []string{"beta-binomial", "hofmans-accumulation"} {
		add("/v1/reach/"+model, "insertions", [sizes]int{4, 50, 500}, func(n int) object { return newPlan(random, 1, n).body() })
	}
	add("/v1/plans/compare", "vehicles × 4", usual, vehicles(4, nil))
	add("/v1/plans/curve", "vehicles × 4", usual, vehicles(4, nil))
	add("/v1/plans/optimize", "vehicles, 3+ reach", usual, func(n int) object {
		return vehicles(4, object{"budget": 2000 * n, "min_contacts": 3})(n)
	})
	channels := [sizes]int{2, 5, 50}
	add("/v1/reach", "channels", channels, func(n int) object { return crossMedia(random, n) })
	add("/v1/reach", "channels, 13 weeks, 3 groups", channels, func(n int) object {
		groups := make([]object, 3)
		for i := range groups {
			groups[i] = object{"name": fmt.Sprint("Group ", i+1), "population": 2e6, "index": object{"Channel 1": 70 + 20*i}}
		}
		return with(crossMedia(random, n), object{"weeks": 13, "target_groups": groups})
	})
	add("/v1/plans/optimize", "channels, 3+ reach", channels, func(n int) object {
		return with(crossMedia(random, n), object{"budget": 1e6, "min_contacts": 3})
	})
	add("/v1/counts/nbd", "mean contacts", [sizes]int{1, 10, 100}, func(n int) object { return object{"mean_contacts": n, "size": 1.5} })
	add("/v1/fit/nbd", "people", [sizes]int{100, 20_000, 200_000}, func(n int) object {
		counts := make([]int, n)
		for i := range counts {
			counts[i] = int(4 * random.ExpFloat64())
		}
		return object{"counts": counts}
	})
	add("/v1/fit/reach", "insertions", [sizes]int{4, 50, 500}, func(n int) object {
		return object{"insertions": []int{n / 2, n / 2}, "audiences": []int{100_000, 80_000}, "reach": 230_000, "population": 1e6}
	})
	add("/v1/fit/effective-reach", "insertions", [sizes]int{10, 50, 500}, func(n int) object {
		return object{"r1": 0.12, "target_reach": 0.3, "frequency": 3, "max_insertions": n}
	})
	add("/v1/evaluate", "schedules × 20", [sizes]int{1, 50, 500}, func(n int) object { return evaluation(random, n) })
	add("/v1/calibration/priors", "experiments", [sizes]int{1, 10, 100}, func(n int) object { return experiments(random, n) })
	add("/v1/batch", "plans", [sizes]int{2, 100, 1000}, func(n int) object {
		items := make([]object, n)
		for i := range items {
			items[i] = object{"path": "/v1/reach/canex", "body": newPlan(random, 5, 3).body()}
		}
		return object{"requests": items}
	})
	for name, encode := range fileFormats {
		lines = append(lines, line{path: "/v1/reach/metheringham", input: "the same as " + name, request: func(target string, size int) request {
			return upload(target, object{}, "vehicles", encode(newPlan(random, usual[size], 4).sheet()))
		}})
	}
	return lines
}

// crossMedia is a plan of about 500 GRP in channels that are known by one point of their curves.
func crossMedia(random *rand.Rand, n int) object {
	channels := make([]object, n)
	for i := range channels {
		grp := (300 + 400*random.Float64()) / float64(n)
		channels[i] = object{"name": fmt.Sprint("Channel ", i+1), "grp": grp, "cost_per_grp": 1500 + random.IntN(1000),
			"curve": []object{{"grp": grp, "reach": 100 * grp / (grp + 150 + 100*random.Float64())}}}
	}
	return object{"population": 1e7, "unit": "percent", "channels": channels}
}

func fileFormats(yield func(string, func([][]string) []byte) bool) {
	_ = yield("CSV", asCSV) && yield("XLSX", asWorkbook)
}

func evaluation(random *rand.Rand, schedules int) object {
	body := object{"observed_scale": "count", "predicted_scale": "count"}
	for _, side := range []string{"observed", "predicted"} {
		rows := make([]object, 20*schedules)
		for i := range rows {
			rows[i] = object{"schedule": fmt.Sprint("Plan ", i/20), "contacts": i % 20, side: (500 + random.IntN(100)) / (1 + i%20)}
		}
		body[side] = rows
	}
	return body
}

func experiments(random *rand.Rand, n int) object {
	channels, tests := make([]object, (n+1)/2), make([]object, n)
	for i := range tests {
		name := fmt.Sprint("Channel ", i/2+1)
		channels[i/2] = object{"name": name, "spend": 2e6}
		tests[i] = object{"channel": name, "point_estimate": 1 + 2*random.Float64(), "standard_error": 0.2 + random.Float64(),
			"spend": 1e5, "start": "2025-09-01", "end": "2025-10-13"}
	}
	return object{"totals": object{"start": "2024-01-01", "end": "2025-12-22", "channels": channels}, "experiments": tests,
		"baseline_prior": object{"family": "lognormal", "loc": 0.2, "scale": 0.9}}
}
