package study

import (
	"slices"
	"testing"

	"reachmix/internal/mmm"
	"reachmix/internal/mmm/simulate"
)

// The allowance grows with the noise, as which a stated event once counted.
func TestAStatedEventIsNotTakenForNoise(t *testing.T) {
	set := simulate.New(simulate.Options{Seed: 3, Periods: 120, Media: 2})
	for spec, weeks := range map[string][]string{
		`{"events": [{"name": "Sale", "dates": ["2024-03-05", "2024-10-09", "2025-09-08"]}]}`: {"2024-03-04", "2024-10-07", "2025-09-08"},
		`{"holidays": "FR"}`: {"2024-07-08", "2025-07-14"},
	} {
		allowance := func(lift float64) float64 {
			data := rewritten(set.Data, "revenue", func(date string, sales float64) float64 {
				if slices.Contains(weeks, date) {
					return sales + lift
				}
				return sales
			})
			prior, _ := must(t, Prior, fields{"data": data, "spec": spec, "sampling": `{"draws": 1}`}).Model.Prior["allowance_m"].Lookup("TV")
			return prior.Quantile(0.5)
		}
		near(t, "the allowance under "+spec, allowance(1e6), allowance(0), 0.15)
	}
}

func TestAnEventOutsideTheDataIsSaidToBeIgnored(t *testing.T) {
	for date, want := range map[string]bool{"2024-03-05": false, "2034-03-05": true} {
		spec := `{"events": [{"name": "Sale", "dates": ["` + date + `"]}]}`
		if r := must(t, Prior, fields{"data": small(1).Data, "spec": spec, "sampling": `{"draws": 1}`}); r.Warnings.Has("ignored_input") != want {
			t.Errorf("an event on %s gives the warnings %v", date, r.Warnings)
		}
	}
}

func TestAnEmptyListOfEventsIsNone(t *testing.T) {
	for _, spec := range []fields{{"knots": 3}, {"preset": mmm.Meridian}, {}} {
		fingerprint := func(spec fields) string {
			return must(t, Prior, fields{"data": small(1).Data, "spec": spec, "sampling": `{"draws": 1}`, "output": `{"draws": true}`}).Draws.Fingerprint
		}
		if with, without := fingerprint(spec.with(fields{"events": []string{}})), fingerprint(spec); with != without {
			t.Errorf("under %v the model is %s, and %s without the list", spec, with, without)
		}
	}
}
