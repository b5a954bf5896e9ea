package study

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/fault"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num"
)

func sum(values []num.Float) (total float64) {
	for _, value := range values {
		total += float64(value)
	}
	return total
}

func days(times []string, first, last int) fields {
	return fields{"start": times[first], "end": times[last]}
}

// priorModel is a request to analyze a few draws from a model's prior.
func priorModel(t *testing.T, design fields) fields {
	return design.with(fields{"draws": must(t, Prior, design.with(fields{"sampling": `{"draws": 30}`, "output": `{"draws": true}`})).Draws})
}

func TestContributionsAddUpToEveryTotal(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	for _, spec := range []string{`{}`, `{"drifting": ["TV"]}`, `{"preset": "meridian"}`} {
		set := everyKind(3)
		model := priorModel(t, fields{"data": set.Data, "spec": spec})
		geos := must(t, Analyze, model).Model.Geos
		for _, selection := range []fields{{}, days(set.Times, 5, 17).with(fields{"selected_geos": geos[1:], "use_kpi": true})} {
			for _, grain := range []analysis.Grain{analysis.ByPeriod, analysis.ByMonth, analysis.ByQuarter, analysis.ByYear} {
				r := must(t, Analyze, model.with(fields{"selection": selection, "output": fields{"contributions": grain}}))
				c, periods := r.Contributions, r.Fit.OverTime
				for j, count := range c.NPeriods {
					var expected, actual, terms float64
					for _, period := range periods[:count] {
						expected, actual = expected+float64(period.Expected.Mean), actual+period.Actual
					}
					for _, term := range c.Terms {
						terms += float64(term.Mean[j])
					}
					if first := periods[0].Time; c.Periods[j].String() > first || grain == analysis.ByMonth && periods[count-1].Time[:7] != c.Periods[j].String()[:7] {
						t.Errorf("the %s of %v starts with %s", grain, c.Periods[j], first)
					}
					near(t, "the terms of "+c.Labels[j], terms, expected, 1e-9)
					near(t, "the actual outcome", c.Actual[j], actual, 1e-12)
					periods = periods[count:]
				}
				for _, channel := range r.Channels {
					term := c.Terms[slices.IndexFunc(c.Terms, func(term analysis.Contribution) bool { return term.Name == channel.Name })]
					near(t, channel.Name, sum(term.Mean), float64(channel.IncrementalOutcome.Mean), 1e-9)
					if len(c.Periods) == 1 {
						near(t, channel.Name+"'s low end", term.CILo[0], float64(channel.IncrementalOutcome.CILo), 1e-9)
					}
				}
				if len(periods) > 0 {
					t.Errorf("%d periods are in no %s", len(periods), grain)
				}
			}
		}
	}
}

func TestLongContributionsAddUpAcrossPasses(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a second")
	}
	market := simulate.NewMarket(simulate.MarketOptions{Seed: 1, Days: 1, Periods: 400})
	r := must(t, Prior, fields{"data": market.Data, "sampling": `{"draws": 4000}`, "output": `{"contributions": "period"}`})
	for j, period := range r.Fit.OverTime {
		near(t, period.Time, r.Contributions.Expected[j], float64(period.Expected.Mean), 1e-9)
	}
}

func TestTermsHaveUniqueNames(t *testing.T) {
	data := small(1).Data
	data.Channels = slices.Clone(data.Channels)
	data.Channels[0].Name, data.Channels[1].Name = "trend", "trend (baseline)"
	var names []string
	for _, term := range must(t, Prior, fields{"data": data, "sampling": quick, "output": `{"contributions": "year"}`}).Contributions.Terms {
		if slices.Contains(names, term.Name) || term.Name == "trend" && term.Type != "media" {
			t.Errorf("%q, of the type %s, is taken", term.Name, term.Type)
		}
		names = append(names, term.Name)
	}
}

// clearMarket has flights that stand out from the noise, and no spend that follows demand.
func clearMarket(seed uint64) *simulate.Market {
	return simulate.NewMarket(simulate.MarketOptions{Seed: seed, Periods: 130, Future: 13, Adjust: func(traits *simulate.Traits) {
		traits.Noise, traits.Demand, traits.Peaks, traits.Shift, traits.MediaShare, traits.MediaFollow = 0.01, 0.005, 0, 0, 0.3, 0
		traits.Channels = traits.Channels[:3]
		for i := range traits.Channels {
			c := &traits.Channels[i]
			c.OnAir, c.Swing, c.ROI, c.Weight, c.FollowsSeason, c.FollowsDemand, c.LagDays = 0.5, 0.4, 2, 1, 0, 0, min(c.LagDays, 12)
		}
	}})
}

// The markets' lags, curves and baselines are not the model's. Each miss is a share of the channel's usual effect.
func TestDriversAreTheSimulatorsTrueOnes(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	const markets, first, last, year, periods, withTail = 4, 104, 116, 52, 130, 143
	dark := func(_, period int) float64 {
		if period >= first && period <= last {
			return 0
		}
		return 1
	}
	var byPeriod, aWeekLate, change, ofSpend []float64
	for seed := range uint64(markets) {
		market := clearMarket(seed)
		r := must(t, Fit, fields{"data": market.Data, "output": `{"contributions": "period", "saved_model": true}`})
		quarter := must(t, Analyze, fields{"saved_model": r.SavedModel, "selection": days(market.Times, first, last), "versus": days(market.Times, first-year, last-year)})
		for i, channel := range market.Truth.Channels {
			at := slices.IndexFunc(r.Contributions.Terms, func(term analysis.Contribution) bool { return term.Name == channel.Name })
			miss := func(got num.Float, want, weeks float64) float64 {
				return math.Abs(float64(got)-want) / (channel.IncrementalOutcome * weeks / periods)
			}
			previous := market.Effect(i, -1, 0, nil)
			for period, mean := range r.Contributions.Terms[at].Mean {
				truth := market.Effect(i, period, period+1, nil)
				byPeriod, aWeekLate, previous = append(byPeriod, miss(mean, truth, 1)), append(aWeekLate, miss(mean, previous, 1)), truth
			}
			change = append(change, miss(quarter.Change.Terms[at].Mean, market.Effect(i, first, last+1, nil)-market.Effect(i, first-year, last+1-year, nil), 13))
			ofSpend = append(ofSpend, miss(quarter.Channels[i].OutcomeOfSpend.Mean, market.Effect(i, 0, withTail, nil)-market.Effect(i, 0, withTail, dark), 13))
		}
	}
	mean := func(misses []float64) float64 { return stat.Mean(misses, nil) }
	t.Logf("contributions miss by %.3f (%.3f against the week before), the change by %.3f, and the outcome of spend by %.3f", mean(byPeriod), mean(aWeekLate), mean(change), mean(ofSpend))
	if !(mean(byPeriod) < 0.25 && mean(byPeriod) < 0.7*mean(aWeekLate) && mean(change) < 0.15 && mean(ofSpend) < 0.25) {
		t.Fail()
	}
}

func TestAChangeIsTheDifferenceOfTwoAnalyses(t *testing.T) {
	set := everyKind(2)
	model := priorModel(t, fields{"data": set.Data})
	late, early := days(set.Times, 12, 17), days(set.Times, 4, 9)
	now, then := must(t, Analyze, model.with(fields{"selection": late, "versus": early})), must(t, Analyze, model.with(fields{"selection": early, "versus": late}))
	c, explained := now.Change, 0.0
	for i, term := range c.Terms {
		explained += float64(term.Mean)
		if at := slices.IndexFunc(now.Channels, func(c analysis.Channel) bool { return c.Name == term.Name }); at >= 0 {
			near(t, term.Name, term.Mean, float64(now.Channels[at].IncrementalOutcome.Mean-then.Channels[at].IncrementalOutcome.Mean), 1e-9)
			if (term.Split != nil) != (now.Channels[at].Spend != nil) {
				t.Errorf("%s has the split %v", term.Name, term.Split)
			}
		}
		if s := term.Split; s != nil {
			near(t, term.Name+"'s split", s.Spend.Mean+s.Price.Mean+s.Efficiency.Mean, float64(term.Mean), 1e-9)
			near(t, term.Name+"'s spend, swapped", -then.Change.Terms[i].Split.Spend.Mean, float64(s.Spend.Mean), 1e-9)
		}
	}
	var actual float64
	for i := range now.Fit.OverTime {
		actual += now.Fit.OverTime[i].Actual - then.Fit.OverTime[i].Actual
	}
	near(t, "the actual change", c.Actual, actual, 1e-9)
	near(t, "what is explained", explained, float64(now.ExpectedOutcome.Mean-then.ExpectedOutcome.Mean), 1e-9)
	near(t, "all of it", explained+float64(c.Unexplained), actual, 1e-9)
	if now.Warnings.Has("uneven_comparison") || !must(t, Analyze, model.with(fields{"selection": late, "versus": days(set.Times, 4, 12)})).Warnings.Has("uneven_comparison") {
		t.Error("the warning of uneven lengths is wrong")
	}
}

// Without carry-over or saturation an impression always earns the same, so each split is known.
func TestASplitTellsSpendFromPrice(t *testing.T) {
	r := must(t, Prior, fields{
		"data": fields{"kpi_type": "revenue", "csv": "time,kpi,a,a_cost,b,b_cost,c,c_cost,d,d_cost\n2025-01-06,900,10,5,10,5,10,5,0,0\n2025-01-13,950,20,10,5,5,10,10,8,4\n2025-01-20,800,3,2,7,4,1,1,5,3",
			"channels": []fields{{"name": "More", "impressions": "a", "spend": "a_cost"}, {"name": "Dearer", "impressions": "b", "spend": "b_cost"},
				{"name": "Both", "impressions": "c", "spend": "c_cost"}, {"name": "New", "impressions": "d", "spend": "d_cost"}}},
		"spec": `{"preset": "meridian", "max_lag": 0, "saturation_spec": "none"}`, "sampling": quick,
		"selection": `{"selected_times": ["2025-01-13"]}`, "versus": `{"start": "2025-01-06", "end": "2025-01-06"}`,
	})
	// By channel, the parts of spend and of price, as multiples of its later outcome.
	for i, want := range [][2]float64{{0.5, 0}, {0, -1}, {math.Ln2, -math.Ln2}, {1, 0}} {
		term, outcome := r.Change.Terms[len(r.Change.Terms)-4+i], r.Channels[i].IncrementalOutcome.Mean
		near(t, term.Name+": spend", term.Split.Spend.Mean/outcome, want[0], 1e-9)
		near(t, term.Name+": price", term.Split.Price.Mean/outcome, want[1], 1e-9)
		near(t, term.Name+": efficiency", term.Split.Efficiency.Mean/outcome, 0, 1e-9)
	}
}

func TestTheROIOfSpendIgnoresAnEarlierFlight(t *testing.T) {
	r := must(t, Analyze, fields{
		"data": fields{"kpi_type": "revenue", "channels": []fields{{"name": "TV", "spend": "tv"}},
			"csv": "time,kpi,tv\n2025-01-06,900,0\n2025-01-13,950,0\n2025-01-20,800,100\n2025-01-27,850,1\n2025-02-03,820,0\n2025-02-10,810,0"},
		"spec":  `{"preset": "meridian", "max_lag": 1, "saturation_spec": "none"}`,
		"draws": `{"knot_values": [[[0]]], "alpha_m": [[[0.5]]], "ec_m": [[[1]]], "roi_m": [[[3]]]}`, "selection": `{"selected_times": ["2025-01-27"]}`, "margin": 0.5,
	})
	// A third of an effect comes a week late.
	tv := r.Channels[0]
	near(t, "the ROI of what arrived", tv.ROI.Mean, 102, 1e-9)
	near(t, "the ROI of the spend", tv.ROIOfSpend.Mean, 3, 1e-9)
	near(t, "that of all channels", r.TotalPaid.ROIOfSpend.Mean, 3, 1e-9)
	near(t, "the profit of what arrived", tv.Profit.Mean, 50, 1e-9)
	near(t, "the profit of the spend", tv.ProfitOfSpend.Mean, 0.5, 1e-9)
	near(t, "the break-even ROI", r.BreakEvenROI, 2, 1e-12)
}

func TestProfitNeedsMoney(t *testing.T) {
	r := must(t, Prior, fields{"data": everyKind(1).Data, "sampling": quick, "selection": `{"use_kpi": true}`})
	if r.HasProfit() || r.TotalPaid.Profit != nil || r.Channels[0].Profit != nil || r.Channels[0].ROIOfSpend != nil {
		t.Errorf("in units of the KPI, and without dates: %+v", r.Channels[0])
	}
}

func TestQuestionsWithoutAnAnswerAreRefused(t *testing.T) {
	set := everyKind(1)
	late := days(set.Times, 10, 15)
	for want, request := range map[string]fields{
		"give selection.start":  {"versus": late},
		"holds no period":       {"selection": late, "versus": `{"start": "1990-01-01", "end": "1990-03-01"}`},
		"swap them":             {"selection": late, "versus": days(set.Times, 8, 5)},
		"is a share of revenue": {"selection": `{"use_kpi": true}`, "margin": 0.3},
	} {
		if _, err := try(t, Fit, request.with(fields{"data": set.Data})); fault.CodeOf(err) != fault.InvalidRequest || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
