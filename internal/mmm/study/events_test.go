package study

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/simulate"
)

// The allowance grows with the noise, as which events and peaks once counted.
func TestAnOccasionOfTheCalendarIsNotTakenForNoise(t *testing.T) {
	set := simulate.New(simulate.Options{Seed: 3, Periods: 120, Media: 2})
	for spec, weeks := range map[string][]string{
		`{"events": [{"name": "Sale", "dates": ["2024-03-05", "2024-10-09", "2025-09-08"]}]}`: {"2024-03-04", "2024-10-07", "2025-09-08"},
		`{"holidays": "FR"}`: {"2024-07-08", "2025-07-14"},
		`{}`:                 {"2024-03-25", "2025-04-14", "2026-03-30"}, // the weeks before Easter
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

func TestAnEventFallsInThePeriodThatADateEnds(t *testing.T) {
	const lift, known = 1000.0, 40
	for header, lastDay := range map[string]func(period int) time.Time{
		"week ending": func(period int) time.Time { return time.Date(2023, 1, 1+7*period, 0, 0, 0, 0, time.UTC) },
		"month":       func(period int) time.Time { return time.Date(2020, time.Month(2+period), 0, 0, 0, 0, 0, time.UTC) },
	} {
		sales, csv, random := []int{7, 20, 33, known + 2}, header+",sales,tv", rand.New(rand.NewPCG(1, 2))
		for period := range known {
			tv := 100 * random.Float64()
			sold := 1000 + tv + 10*random.NormFloat64()
			if slices.Contains(sales, period) {
				sold += lift
			}
			csv += fmt.Sprintf("\n%s,%.1f,%.1f", lastDay(period).Format(time.DateOnly), sold, tv)
		}
		var dates []string
		for _, period := range sales {
			dates = append(dates, lastDay(period).AddDate(0, 0, -3).Format(time.DateOnly))
		}
		r := must(t, Fit, fields{
			"data": fields{"csv": csv, "kpi_type": "revenue", "columns": fields{"time": header, "kpi": "sales"}, "channels": []fields{{"name": "TV", "spend": "tv"}}},
			"spec": fields{"events": []fields{{"name": "Sale", "dates": dates}}}, "sampling": quick, "output": `{"saved_model": true}`,
		})
		near(t, header+": the event", partOf(r, "events").OverTime[sales[0]], lift, 0.1)
		forecast, err := Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t,
			fields{"saved_model": r.SavedModel, "future": fields{"periods": 4, "like": lastDay(0).Format(time.DateOnly)}}))
		check(t, err)
		near(t, header+": its forecast", forecast.OverTime[2].Baseline.Mean-forecast.OverTime[1].Baseline.Mean, lift, 0.1)
	}
}
