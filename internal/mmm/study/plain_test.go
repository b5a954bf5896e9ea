package study

import (
	"math"
	"slices"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num"
)

// plain is the model's formulas as slow loops over the raw data. It takes only scaling constants and draws from a reply.
type plain struct {
	data   *dataset.Data
	spec   *mmm.Spec
	result *Result
	draw   int
}

// value is an element of the present draw.
func (p plain) value(name string, index ...int) float64 {
	tensor, at := p.result.Draws.Tensors[name], p.draw
	for axis, i := range index {
		at = at*tensor.Shape[2+axis] + i
	}
	return tensor.Values[at]
}

// effect is β·h of a channel in a cell, with its media in each media period multiplied by factor.
func (p plain) effect(channel, g, t int, factor func(mediaPeriod int) float64) float64 {
	suffix, i := p.place(channel)
	return p.value("beta_g"+suffix, g, i) * p.transformed(channel, g, t, factor)
}

// place is where a channel is among the parameters.
func (p plain) place(channel int) (suffix string, index int) {
	kind := p.data.Channels[channel].Kind
	return kind.Suffix(), channel - slices.IndexFunc(p.data.Channels, func(o dataset.Channel) bool { return o.Kind == kind })
}

func (p plain) transformed(channel, g, t int, factor func(mediaPeriod int) float64) float64 {
	c, geos := p.data.Channels[channel], len(p.data.Geos)
	suffix, i := p.place(channel)
	alpha, ec, slope := p.value("alpha_"+suffix, i), p.value("ec_"+suffix, i), p.value("slope_"+suffix, i)
	hill := func(x float64) float64 {
		if p.spec.Saturation.Or(c.Name, "hill") == "none" {
			return x
		}
		return math.Pow(x, slope) / (math.Pow(x, slope) + math.Pow(ec, slope))
	}
	window := min(p.result.Model.MaxLag+1, len(p.data.MediaTimes))
	// at is a series in a media period. Before the table, the standard preset has its first window's mean.
	at := func(values []float64, period int) (mean float64) {
		if period >= 0 {
			return values[period*geos+g]
		}
		for first := 0; first < window && p.result.Model.MediaBefore == mmm.UsualBefore; first++ {
			mean += values[first*geos+g] / float64(window)
		}
		return mean
	}
	var impressions []float64
	for cell, frequency := range c.Frequency {
		impressions = append(impressions, frequency*c.Exposure[cell])
	}
	var sum, weights float64
	for lag := range window {
		weight := math.Pow(alpha, float64(lag))
		if p.spec.Decay.Or(c.Name, "") == dataset.Binomial {
			weight = math.Pow(1-float64(lag)/float64(window), 1/alpha-1)
		}
		if _, delays := p.result.Parameters["delay_"+suffix]; delays {
			weight = math.Pow(weight*float64(lag+1), math.Exp(p.value("delay_"+suffix, i))) / float64(lag+1)
		}
		weights += weight
		from := t + p.data.Lag - lag
		x := factor(from) * at(c.Exposure, from) / p.data.Population[g] / p.result.Model.Scaling.MediaMedians[c.Name]
		if c.Frequency != nil {
			x *= hill(at(impressions, from) / max(at(c.Exposure, from), 1e-9))
		} else if p.spec.HillBeforeAdstock {
			x = hill(x)
		}
		sum += weight * x
	}
	h := sum / weights
	if c.Frequency == nil && !p.spec.HillBeforeAdstock {
		h = hill(h)
	}
	return h
}

func times(k float64) func(int) float64 { return func(int) float64 { return k } }

// scaledKPI is ŷ, or its baseline part.
func (p plain) scaledKPI(g, t int, baseline bool) float64 {
	facts, cell := p.result.Model, t*len(p.data.Geos)+g
	scaled := func(name string, value float64) float64 {
		return (value - facts.Scaling.Means[name]) / facts.Scaling.SDs[name]
	}
	y := p.value("mu_t", t) + p.value("tau_g", g)
	for i, control := range p.data.Controls {
		value := control.Values[cell]
		if slices.Contains(p.spec.ControlPopulationScaling, control.Name) {
			value /= p.data.Population[g]
		}
		y += p.value("gamma_gc", g, i) * scaled(control.Name, value)
	}
	for i, treatment := range p.data.Treatments {
		value := treatment.Values[cell]
		if baseline {
			value = facts.NonMediaBaselineValues[treatment.Name]
		}
		y += p.value("gamma_gn", g, i) * scaled(treatment.Name, value)
	}
	for channel := range p.data.Channels {
		if suffix, i := p.place(channel); facts.Preset == mmm.Standard {
			bias := p.value("beta_allowance_"+suffix, i)
			if !facts.National && p.spec.MediaEffectsDist != mmm.NormalEffects {
				bias *= math.Exp(p.value("eta_"+suffix, i) * p.value("beta_g"+suffix+"_dev", g, i))
			}
			y += bias * p.transformed(channel, g, t, times(1))
		}
		if !baseline {
			y += p.effect(channel, g, t, times(1))
		}
	}
	return y
}

// outcome sums revenue over the cells that keep holds for.
func (p plain) outcome(keep func(g, t int) bool, scaled func(g, t int) float64) (total float64) {
	for cell, revenue := range p.data.RevenuePerKPI {
		if g, t := cell%len(p.data.Geos), cell/len(p.data.Geos); keep(g, t) {
			total += revenue * p.result.Model.Scaling.GeoSizes[g] * p.result.Model.Scaling.KPISD * scaled(g, t)
		}
	}
	return total
}

func (p plain) response(keep func(g, t int) bool, channel int, factor func(int) float64) float64 {
	return p.outcome(keep, func(g, t int) float64 { return p.effect(channel, g, t, factor) })
}

func (p plain) mean(of func(plain) float64) (mean float64) {
	for p.draw = range p.result.Diagnostics.Draws {
		mean += of(p) / float64(p.result.Diagnostics.Draws)
	}
	return mean
}

func everywhere(int, int) bool { return true }

func plainOf(t *testing.T, request fields) plain {
	t.Helper()
	request = request.with(fields{"sampling": `{"draws": 5}`,
		"output": `{"draws": true, "response_curves": [0, 0.4, 3], "optimal_frequency": true, "log_density": true}`})
	design := decode[PriorRequest](t, request)
	data, err := dataset.Load(t.Context(), budget.Unlimited(), design.Data)
	check(t, err)
	return plain{data: data, spec: design.Spec, result: must(t, Prior, request)}
}

var variants = map[string]string{
	"default":       `{}`,
	"hill first":    `{"hill_before_adstock": true, "prior": {"slope_m": {"family": "lognormal", "loc": 0.3, "scale": 0.3}}}`,
	"free slope":    `{"prior": {"slope_m": {"family": "uniform", "low": 0.5, "high": 3}}, "max_lag": 40, "knots": [2, 9, 15]}`,
	"binomial":      `{"adstock_decay_spec": "binomial", "media_effects_dist": "normal", "unique_sigma_for_each_geo": true}`,
	"no saturation": `{"saturation_spec": "none", "max_lag": 0, "non_media_baseline_values": ["max"], "control_population_scaling": ["competitor_index"]}`,
}

func TestReportMatchesPlainLoops(t *testing.T) {
	reportMatchesPlainLoops(t, mmm.Meridian)
	reportMatchesPlainLoops(t, mmm.Standard)
}

func reportMatchesPlainLoops(t *testing.T, preset mmm.Preset) {
	for _, geos := range []int{1, 3} {
		set := everyKind(geos)
		if geos == 1 {
			set = simulate.New(simulate.Options{Seed: 5, Periods: 20, Media: 2, RF: 1, Organic: 1, Controls: 2, Treatments: 1}) // no lag rows
		}
		for name, spec := range variants {
			t.Run(name, func(t *testing.T) {
				p := plainOf(t, fields{"data": set.Data, "spec": spec, "selection": fields{"start": set.Times[2], "end": set.Times[11]}}.under(preset))
				r, keep := p.result, func(_, t int) bool { return t >= 2 && t <= 11 }
				total := func(baseline bool) float64 {
					return p.mean(func(p plain) float64 { return p.expected(keep, baseline) })
				}
				near(t, "expected outcome", r.ExpectedOutcome.Mean, total(false), 1e-10)
				near(t, "baseline", r.Baseline.Outcome.Mean, total(true), 1e-10)
				shares := r.Baseline.PctOfContribution.Mean
				for i, channel := range r.Channels {
					shares += channel.PctOfContribution.Mean
					if channel.Type == "non_media" {
						continue
					}
					at := func(k float64) float64 { return p.mean(func(p plain) float64 { return p.response(keep, i, times(k)) }) }
					near(t, channel.Name, channel.IncrementalOutcome.Mean, at(1), 1e-10)
					if channel.Spend == nil {
						continue
					}
					near(t, "mROI", channel.MROI.Mean, (at(1.01)-at(1))/(0.01**channel.Spend), 1e-8)
					for _, point := range r.ResponseCurves[i].Points {
						near(t, "response", point.IncrementalOutcome.Mean, at(point.Multiplier), 1e-10)
					}
				}
				near(t, "sum of shares", shares, 100, 1e-10)
				if _, drifts := r.Parameters["geo_drift_ratio"]; !drifts { // package baseline tests that part
					near(t, "log likelihood", r.LogDensity.LogLikelihood.Values[0], p.logLikelihood(), 1e-10)
				}
			})
		}
	}
}

func (p plain) logLikelihood() (total float64) {
	geos, scaling := len(p.data.Geos), p.result.Model.Scaling
	for cell, kpi := range p.data.KPI {
		g, t := cell%geos, cell/geos
		sigma := p.value("sigma")
		if p.spec.UniqueSigma && geos > 1 {
			sigma = p.value("sigma", g)
		}
		y := (kpi/scaling.GeoSizes[g] - scaling.KPIMean) / scaling.KPISD
		total += num.NormalLogPDF((y-p.scaledKPI(g, t, false))/sigma) - math.Log(sigma)
	}
	return total
}

func TestCoefficientsMeetTheirTargets(t *testing.T) {
	set := everyKind(3)
	for _, effects := range []string{"log_normal", "normal"} {
		with := func(spec fields) plain {
			return plainOf(t, fields{"data": set.Data, "spec": spec.with(fields{"media_effects_dist": effects})})
		}
		r := with(fields{"rf_prior_type": "contribution"}).result
		near(t, "allowance", (r.Channels[1].ROIBeforeAllowance.Mean-r.Channels[1].ROI.Mean)*num.Float(*r.Channels[1].Spend),
			float64(r.Parameters["allowance_m"][1].Mean)*r.Model.TotalOutcome, 1e-9)
		near(t, "roi", r.Channels[1].ROI.Median, float64(r.Parameters["roi_m"][1].Median), 1e-10)
		for i, name := range []string{"contribution_rf", "contribution_om", "contribution_orf", "contribution_n"} {
			near(t, name, r.Channels[2+i].IncrementalOutcome.Median, float64(r.Parameters[name][0].Median)*r.Model.TotalOutcome, 1e-10)
		}
		r = with(fields{"media_prior_type": "mroi", "rf_prior_type": "mroi"}).result
		near(t, "mroi_m", r.Channels[0].MROI.Median, float64(r.Parameters["mroi_m"][0].Median), 1e-8)
		near(t, "mroi_rf", r.Channels[2].MROI.Median, float64(r.Parameters["mroi_rf"][0].Median), 1e-8)

		p := with(fields{"roi_calibration_period": fields{r.Channels[0].Name: []fields{{"start": set.Times[4], "end": set.Times[7]}}}})
		var spend float64
		for _, cell := range p.data.Channels[0].Spend[4*3 : 8*3] {
			spend += cell
		}
		without := p.response(everywhere, 0, func(period int) float64 {
			if period -= p.data.Lag; period >= 4 && period <= 7 {
				return 0
			}
			return 1
		})
		near(t, "roi in its period", (p.response(everywhere, 0, times(1))-without)/spend, p.value("roi_m", 0), 1e-10)
	}
}

func TestOptimalFrequencyMatchesRewrittenData(t *testing.T) {
	p := plainOf(t, fields{"data": everyKind(3).Data, "spec": `{}`})
	optimum, channel := p.result.OptimalFrequency[0], &p.data.Channels[2]
	best := math.Inf(-1)
	for _, point := range optimum.Grid {
		for cell := range channel.Exposure {
			channel.Exposure[cell] *= channel.Frequency[cell] / point.Frequency
			channel.Frequency[cell] = point.Frequency
		}
		roi := p.mean(func(p plain) float64 { return p.response(everywhere, 2, times(1)) }) / channel.TotalSpend()
		near(t, "ROI on the grid", point.ROI, roi, 1e-9)
		best = max(best, roi)
	}
	near(t, "best ROI", optimum.ROI.Mean, best, 1e-9)
}
