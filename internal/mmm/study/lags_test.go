package study

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"reachmix/internal/budget"
	"reachmix/internal/num"
)

func monday(week int) string {
	return time.Date(2024, 1, 1+7*week, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

// Media that were level over the first window are assumed rightly, so leading rows that show it add nothing.
func TestAFewLeadingRowsAreNotTakenForALaunch(t *testing.T) {
	mROI := func(leading int, before string) float64 {
		csv, random := "week,sales,tv", rand.New(rand.NewPCG(1, 2))
		for week := -leading; week < 0; week++ {
			csv += "\n" + monday(week) + ",,50"
		}
		for week := range 30 {
			tv := 50.0
			if week > 13 {
				tv = 100 * random.Float64()
			}
			csv += fmt.Sprintf("\n%s,%.1f,%.1f", monday(week), 1000+100*random.Float64(), tv)
		}
		fixed := func(value float64) fields { return fields{"family": "deterministic", "loc": value} }
		return float64(must(t, Prior, fields{
			"data": fields{"csv": csv, "kpi_type": "revenue", "columns": fields{"time": "week", "kpi": "sales"}, "channels": []fields{{"name": "TV", "spend": "tv"}}},
			"spec": fields{"media_before": before, "prior": fields{"alpha_m": fixed(0.9), "ec_m": fixed(1), "roi_m": fixed(1)}}, "sampling": `{"draws": 1}`,
		}).Channels[0].MROI.Mean)
	}
	whole := mROI(13, "none")
	for _, leading := range []int{0, 1, 4} {
		near(t, fmt.Sprint("the marginal ROI after ", leading, " rows"), mROI(leading, "usual"), whole, 1e-9)
		if launched := mROI(leading, "none"); !(launched > 1.01*whole) {
			t.Errorf("after %d rows, a launch has the marginal ROI %v against %v", leading, launched, whole)
		}
	}
}

func TestIdleWeeksDoNotLowerTheFrequencyThatIsCarriedForward(t *testing.T) {
	csv, random := "week,sales,tv,reach,frequency", rand.New(rand.NewPCG(1, 2))
	for week := range 40 {
		on, tv := float64(week%2), 100*random.Float64()
		csv += fmt.Sprintf("\n%s,%.1f,%.1f,%v,%v", monday(week), 1000+tv+200*on+5*random.NormFloat64(), tv, 800*on, 3*on)
	}
	r := must(t, Fit, fields{"sampling": quick, "output": `{"saved_model": true}`, "data": fields{
		"csv": csv, "kpi_type": "revenue", "columns": fields{"time": "week", "kpi": "sales"},
		"channels": []fields{{"name": "TV", "spend": "tv"}, {"name": "Email", "organic": true, "reach": "reach", "frequency": "frequency"}},
	}})
	total := func(header, cells string) float64 {
		future := fields{"csv": "week,tv" + header + "\n" + monday(40) + ",50" + cells}
		forecast, err := Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t, fields{"saved_model": r.SavedModel, "future": future}))
		check(t, err)
		return float64(forecast.Total.Mean)
	}
	near(t, "the forecast without Email's columns", total("", ""), total(",reach,frequency", ",400,3"), 1e-9)
}

// Search's effect falls at once and is much the larger, which once hid TV's rise.
func TestARiseIsSeenBesideAChannelThatFallsFast(t *testing.T) {
	for name, lags := range map[string]struct {
		weights []float64
		rises   bool
	}{
		"slow decay": {[]float64{1, 0.65, 0.42, 0.27, 0.18, 0.12, 0.08}, false},
		"quick rise": {[]float64{0.6, 1, 0.6, 0.2}, true},
		"late rise":  {[]float64{0.1, 0.1, 0.6, 1, 0.6, 0.1}, true},
	} {
		for seed := range uint64(5) {
			csv, random, tv := "week,sales,tv,search", rand.New(rand.NewPCG(seed, 2)), make([]float64, len(lags.weights))
			for week := -len(tv); week < 130; week++ {
				tv = append([]float64{50 * random.Float64()}, tv[:len(tv)-1]...)
				search := 50 + 100*random.Float64()
				if sales := 1000 + num.Dot(lags.weights, tv) + 3*search + 3*random.NormFloat64(); week >= 0 {
					csv += fmt.Sprintf("\n%s,%.1f,%.1f,%.1f", monday(week), sales, tv[0], search)
				}
			}
			priors := must(t, Prior, fields{"sampling": `{"draws": 1}`, "data": fields{
				"csv": csv, "kpi_type": "revenue", "columns": fields{"time": "week", "kpi": "sales"},
				"channels": []fields{{"name": "TV", "spend": "tv"}, {"name": "Search", "spend": "search"}},
			}}).Model.Prior["delay_m"]
			for channel, want := range map[string]bool{"TV": lags.rises, "Search": false} {
				if prior, _ := priors.Lookup(channel); prior.Fixed() == want {
					t.Errorf("%s, seed %d: the delay of %s is %v", name, seed, channel, prior)
				}
			}
		}
	}
}
