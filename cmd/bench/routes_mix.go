package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// fitted is a data set with its fits, which are made once, and only if a line needs them.
type fitted struct {
	mixData
	// model is the saved model, and earlier that of the data without their last quarter.
	model, earlier func() []byte
	draws          func() jsontext.Value
}

func newFitted(s *service, data mixData) *fitted {
	fit := func(query string, body object) []byte {
		c := s.client()
		defer c.close()
		must(0, c.demand(post("/v1/mmm/fit"+query, body)))
		return c.reply.Bytes()
	}
	earlier := data
	earlier.rows = slices.DeleteFunc(slices.Clone(data.rows), func(row []string) bool {
		return slices.ContainsFunc(data.times[len(data.times)-13:], func(date string) bool { return slices.Contains(row, date) })
	})
	return &fitted{
		mixData: data,
		model:   sync.OnceValue(func() []byte { return fit("?format=model", data.body()) }),
		earlier: sync.OnceValue(func() []byte { return fit("?format=model", earlier.body()) }),
		draws: sync.OnceValue(func() jsontext.Value {
			var reply map[string]jsontext.Value
			must(0, json.Unmarshal(fit("", with(data.body(), object{"output": object{"draws": true}})), &reply))
			return reply["draws"]
		}),
	}
}

// quarter is the last but so many of the data.
func (f *fitted) quarter(back int) object {
	end := len(f.times) - 13*back
	return object{"start": f.times[end-13], "end": f.times[end-1]}
}

func mixLines(s *service, seed uint64) []line {
	data := [sizes]*fitted{newFitted(s, newMixData(seed, 1, 3)), newFitted(s, newMixData(seed, 10, 6)), newFitted(s, newMixData(seed, 100, 6))}
	inline := func(target string, size int) request { return post(target, data[size].body()) }
	about := func(body func(f *fitted) object) func(string, int) request {
		return func(target string, size int) request {
			return upload(target, body(data[size]), "saved_model", data[size].model())
		}
	}
	saved := func(body object) func(string, int) request { return about(func(*fitted) object { return body }) }
	next := func(optimization object) func(string, int) request {
		return saved(object{"future": object{"periods": 13}, "optimization": optimization})
	}
	const geos, models = "1, 10, 100 geos", "their saved models"
	lines := []line{
		{"/v1/mmm/check", geos, inline, true},
		{"/v1/mmm/prior", geos, inline, true},
		{"/v1/mmm/prior", "the same as `rows`", func(target string, size int) request {
			return post(target, object{"data": with(data[size].block, object{"rows": asObjects(data[size].rows)})})
		}, false},
		{"/v1/mmm/fit", geos, inline, true},
		{"/v1/mmm/analyze", models, saved(object{}), true},
		{"/v1/mmm/analyze", "contributions by week", saved(object{"output": object{"contributions": "period"}}), true},
		{"/v1/mmm/analyze", "a quarter `versus` another", about(func(f *fitted) object { return object{"selection": f.quarter(0), "versus": f.quarter(4)} }), true},
		{"/v1/mmm/analyze", "1, 10, 10 geos, plain `draws`", func(target string, size int) request {
			f := data[min(size, 1)] // the plain draws of 100 geos are for no one to send
			return post(target, with(f.body(), object{"draws": f.draws()}))
		}, false},
		{"/v1/mmm/validate", models, saved(object{}), true},
		{"/v1/mmm/compare", "a quarter later", func(target string, size int) request {
			return uploadAll(target, object{}, map[string][]byte{"before": data[size].earlier(), "after": data[size].model()})
		}, true},
		{"/v1/mmm/forecast", "next quarter", saved(object{"future": object{"periods": 13}}), true},
		{"/v1/mmm/optimize", models, saved(object{}), true},
		{"/v1/mmm/optimize", "with the frontier", saved(object{"output": object{"frontier": true}}), false},
		{"/v1/mmm/optimize", "with `caution`", saved(object{"optimization": object{"caution": 0.5}}), false},
		{"/v1/mmm/optimize", "next quarter by geo", next(object{"by_geo": true}), false},
		{"/v1/mmm/optimize", "next quarter by week", next(object{"by_period": true}), true},
		{"/v1/mmm/scenarios", "two for next quarter", about(func(f *fitted) object {
			return object{"future": object{"periods": 13}, "scenarios": []object{
				{"name": "As drafted", "spend": object{}}, {"name": "Less", "spend": object{f.channel(0): 1e5}},
			}}
		}), true},
		{"/v1/experiments/plan", models, saved(object{}), true},
		{"/v1/tables/join", "2,000, 20,000, 200,000 rows", func(target string, size int) request {
			return exportToJoin(target, seed, [sizes]int{2, 20, 200}[size])
		}, true},
	}
	for name, encode := range fileFormats {
		lines = append(lines,
			line{path: "/v1/mmm/prior", input: "the same as " + name, request: func(target string, size int) request {
				return upload(target, object{"data": data[size].block}, "data", encode(data[size].rows))
			}},
			line{path: "/v1/tables/inspect", input: geos + " as " + name, formats: name == "CSV", request: func(target string, size int) request {
				return upload(target, object{}, "data", encode(data[size].rows))
			}})
	}
	return lines
}

// exportToJoin is weekly sales, and the daily spend of some campaigns in two channels.
func exportToJoin(target string, seed uint64, campaigns int) request {
	const days = 1001
	random, sales, media := rand.New(rand.NewPCG(seed, 1)), [][]string{{"Week", "Sales"}}, [][]string{{"Day", "Campaign", "Cost"}}
	for day := range days {
		date := time.Date(2023, 1, 2+day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		if day%7 == 0 {
			sales = append(sales, []string{date, fmt.Sprint(50_000 + random.IntN(10_000))})
		}
		for i := range campaigns {
			media = append(media, []string{date, fmt.Sprint([]string{"Search ", "Video "}[i%2], i), fmt.Sprint(random.IntN(300))})
		}
	}
	return uploadAll(target, object{"data": object{"kpi_type": "revenue", "columns": object{"time": "Week", "kpi": "Sales"}, "media": []object{{
		"columns": object{"time": "Day", "channel": "Campaign", "spend": "Cost"}, "group": object{"Search*": "Search", "Video*": "Video"},
	}}}}, map[string][]byte{"data": asCSV(sales), "media": asCSV(media)})
}
