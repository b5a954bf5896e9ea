package study

import (
	"fmt"
	"math"
	"testing"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
)

// weeklyTable has 30 weeks of a channel with an ROI of 2, in geos of different sizes, after a change to any row.
func weeklyTable(geos int, change func(week, geo int, sales, spend *float64)) fields {
	csv := "time,geo,population,kpi,spend"
	for week := range 30 {
		for geo := range geos {
			size := float64(1 + geo*geo)
			spend := math.Round(size * (1000 + 800*math.Sin(float64(week*(week+geo)))))
			sales := size*(20000+300*math.Cos(float64(7*week+geo))) + 2*spend
			change(week, geo, &sales, &spend)
			csv += fmt.Sprintf("\n%v,G%d,%v,%.1f,%v", calendar.Date(19723+7*week), geo, size, sales, spend)
		}
	}
	return fields{"csv": csv, "kpi_type": "revenue", "channels": []fields{{"name": "TV", "spend": "spend"}}}
}

func TestAnUnfinishedWeekLeavesTheFitAndItsDrawsComeBack(t *testing.T) {
	lastWeekAt := func(share float64) fields {
		return fields{"output": `{"draws": true, "saved_model": true}`, "data": weeklyTable(1, func(week, _ int, sales, _ *float64) {
			if week == 29 {
				*sales *= share
			}
		})}
	}
	sampling := fields{"sampling": `{"chains": 2, "draws": 50, "warmup": 60}`}
	request := lastWeekAt(0.3)
	fit := must(t, Fit, request.with(sampling))
	if !fit.Warnings.Has("trailing_zero_kpi") {
		t.Errorf("got %v", fit.Warnings)
	}
	near(t, "the ROI, whatever that week sold", fit.Channels[0].ROI.Mean, float64(must(t, Fit, lastWeekAt(0).with(sampling)).Channels[0].ROI.Mean), 1e-9)
	for name, again := range map[string]fields{"draws": request.with(fields{"draws": fit.Draws}), "saved model": {"saved_model": fit.SavedModel}} {
		near(t, "the ROI from its "+name, must(t, Analyze, again).Channels[0].ROI.Mean, float64(fit.Channels[0].ROI.Mean), 1e-12)
	}
}

func TestFindingsThatDependOnTheSpec(t *testing.T) {
	few := fields{"sampling": `{"draws": 5}`, "data": weeklyTable(1, func(int, int, *float64, *float64) {})}
	for prior, want := range map[string]bool{`{"family": "lognormal", "loc": 8, "scale": 0.5}`: true, `{"low": 4, "high": 16}`: false} {
		if r := must(t, Prior, few.with(fields{"spec": `{"prior": {"roi_m": ` + prior + `}}`})); r.Warnings.Has("implausible_scale") != want {
			t.Errorf("%s gives %v", prior, r.Warnings)
		}
	}
	national := few.with(fields{"data": weeklyTable(3, func(week, geo int, _, spend *float64) {
		*spend = math.Round(float64(1+geo*geo) * (500 + 400*math.Sin(float64(week))))
	})})
	_, err := try(t, Prior, national.with(fields{"spec": `{"preset": "meridian"}`}))
	refused(t, err, fault.ModelNotApplicable, "/data/channels/0", "same per head")
	for _, spec := range []string{`{"preset": "meridian", "knots": 4}`, `{}`} {
		if r := must(t, Prior, national.with(fields{"spec": spec})); !r.Warnings.Has("national_media") {
			t.Errorf("%s gives %v", spec, r.Warnings)
		}
	}
}

func TestNationalMediaAreMeasuredByTheirChangesOverTime(t *testing.T) {
	for _, roi := range []float64{1, 4} {
		r := must(t, Fit, fields{"sampling": `{"draws": 100}`, "data": weeklyTable(3, func(week, geo int, sales, spend *float64) {
			size := float64(1 + geo*geo)
			national := math.Round(size * max(2000*math.Sin(float64(week*week)), 0))
			*sales, *spend = *sales-2**spend+roi*national+size*200*math.Sin(float64(5*week)), national
		})})
		near(t, "the ROI", r.Channels[0].ROI.Mean, roi, 0.25)
	}
}
