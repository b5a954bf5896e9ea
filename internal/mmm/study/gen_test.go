package study

import (
	"os"
	"reachmix/internal/simulate"
	"testing"
)

func TestGen(t *testing.T) {
	set := everyKind(2)
	names := set.Data.Channels
	geos := must(t, Prior, fields{"data": set.Data}).Model.Geos
	req := fields{"data": set.Data, "calibration": fields{"experiments": []simulate.Experiment{set.LiftTest(1, 0.4)}}, "spec": fields{"max_lag": 4, "enable_aks": true, "unique_sigma_for_each_geo": true, "hill_before_adstock": true,
		"adstock_decay_spec": fields{names[0].Name: "binomial"}, "saturation_spec": fields{names[3].Name: "none"}, "rf_prior_type": "mroi", "organic_rf_prior_type": "coefficient", "baseline_geo": geos[1],
		"control_population_scaling": set.Data.Columns.Controls[:1], "non_media_baseline_values": []any{"max"},
		"holdout":                fields{"times": set.Times[19:], "cells": []fields{{"geo": geos[0], "time": set.Times[3]}}},
		"roi_calibration_period": fields{names[0].Name: []fields{{"start": set.Times[2], "end": set.Times[12]}}},
		"prior":                  fields{"roi_m": fields{names[0].Name: fields{"family": "gamma", "concentration": 4, "rate": 2}}}}}
	r := must(t, Fit, req.with(fields{"sampling": `{"chains":2,"draws":4}`, "output": `{"draws":true,"saved_model":true}`}))
	os.MkdirAll("testdata", 0o755)
	os.WriteFile("testdata/v1.reachmix", r.SavedModel, 0o644)
	os.WriteFile("testdata/v1-channels.json", []byte(encode(t, r.Channels)+"\n"), 0o644)
	os.WriteFile("testdata/v1-draws.json", []byte(encode(t, req.with(fields{"draws": r.Draws}))+"\n"), 0o644)
}
