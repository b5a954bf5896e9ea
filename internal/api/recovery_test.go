package api

import (
	"reflect"
	"strconv"
	"testing"

	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num/numtest"
)

func fittedROI(reply map[string]any, channel int, figure string) float64 {
	return dig(reply, "channels", strconv.Itoa(channel), "roi", figure).(float64)
}

func TestDefaultFitOfTheExampleFindsItsTrueROIs(t *testing.T) {
	set := simulate.Weekly()
	reply := answer(t, newServer(t), "/v1/mmm/fit", map[string]any{"data": set.Data})
	for i, truth := range set.Truth.Channels {
		mean, low, high := fittedROI(reply, i, "mean"), fittedROI(reply, i, "ci_lo"), fittedROI(reply, i, "ci_hi")
		if !(low <= truth.ROI && truth.ROI <= high) || !numtest.Near(mean/truth.ROI, 1, 0.1) {
			t.Errorf("%s: ROI %.2f (%.2f to %.2f), and the truth is %g", truth.Name, mean, low, high, truth.ROI)
		}
	}
}

func TestExperimentInAFitActsAsItsPastedPriorAndPullsTowardTheTruth(t *testing.T) {
	const search = 1
	s, set := newServer(t), simulate.Confounded()
	experiments := []any{set.LiftTest(search, 0.12)}
	fit := func(spec, calibration map[string]any) map[string]any {
		spec["preset"] = "meridian"
		return answer(t, s, "/v1/mmm/fit", map[string]any{
			"data": set.Data, "spec": spec, "calibration": calibration,
			"sampling": map[string]any{"chains": 2, "draws": 200}, "output": map[string]any{"draws": []string{"roi_m"}},
		})
	}
	priors := answer(t, s, calibrationPath, map[string]any{"data": set.Data, "experiments": experiments})
	plain := fit(map[string]any{}, nil)
	pasted := fit(map[string]any{"prior": priors["prior"]}, nil)
	calibrated := fit(map[string]any{}, map[string]any{"experiments": experiments})

	if got := dig(calibrated, "draws", "roi_m"); got == nil || !reflect.DeepEqual(got, dig(pasted, "draws", "roi_m")) {
		t.Error("the calibration block and the pasted prior give different draws")
	}
	truth := set.Truth.Channels[search].ROI
	before, after := fittedROI(plain, search, "mean")-truth, fittedROI(calibrated, search, "mean")-truth
	if !(before >= 0.8) || !numtest.Near(after, 0, 0.6*before) {
		t.Errorf("Search is overrated by %.2f without the experiment and %.2f with it", before, after)
	}
}
