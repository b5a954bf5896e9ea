package validate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/forecast"
	"reachmix/internal/num"
)

// Backtest scores forecasts from the data cut at each of some origins, with the spend and controls that followed.
type Backtest struct {
	analysis.Verdict
	Horizon int `json:"horizon"`
	Errors
	Origins []Origin `json:"origins"`
}

// Errors score forecasts of the outcome summed over geos. NaiveWMAPE is over the periods that have a year before them.
type Errors struct {
	WMAPE      num.Float `json:"wmape"`
	NaiveWMAPE num.Float `json:"naive_wmape"`
	Coverage   num.Float `json:"coverage"`
}

// Origin is one fit of a backtest.
type Origin struct {
	// Time is the last period that it saw.
	Time calendar.Date `json:"time"`
	Errors
	OverTime []Period `json:"over_time"`
	// Channels leaves out those that had not yet run.
	Channels []Estimate `json:"channels"`
}

// Period is a forecast beside what happened. Naive is the outcome of a year before, or null.
type Period struct {
	Time     calendar.Date  `json:"time"`
	Actual   float64        `json:"actual"`
	Forecast analysis.Brief `json:"forecast"`
	Naive    num.Float      `json:"naive"`
}

const (
	defaultOrigins, defaultHorizonDays = 4, 91
	// seasonedDays of data are needed to tell a season from a trend.
	seasonedDays = 546
	// leastPeriods is the shortest history that a forecast is made from.
	leastPeriods = 8
)

// planBacktest by default forecasts each of the last four quarters, or less where that would leave too little to fit.
func (j *Job) planBacktest() error {
	m, s := j.model, j.settings
	end := m.T
	for end > 0 && m.Excluded((end-1)*m.G) {
		end--
	}
	days := m.Data.IntervalDays()
	room := end - max(end/2, min(seasonedDays/days, 3*end/4), leastPeriods)
	horizon := cmp.Or(s.Horizon, max(min((defaultHorizonDays+days/2)/days, room/cmp.Or(s.Origins, 2)), 1))
	origins := cmp.Or(s.Origins, max(min(defaultOrigins, room/horizon), 1))
	if float64(origins)*float64(horizon) > float64(end-leastPeriods) {
		if s.Origins == 0 && s.Horizon == 0 {
			j.Warnings.Add("refit_skipped", "there is no backtest: the data have %d periods, and a forecast needs %d before it", end, leastPeriods)
			return nil
		}
		field := "horizon"
		if s.Origins > 1 {
			field = "origins"
		}
		return fault.Invalid("/validation/"+field, "%d forecasts of %d periods each would leave under %d of the data's %d periods to fit; lower validation.%s",
			origins, horizon, leastPeriods, end, field)
	}
	for seen := end - origins*horizon; seen < end; seen += horizon {
		j.refits = append(j.refits, refit{
			what:  "on the data up to " + m.Data.Times[seen-1].String(),
			state: func(spec *mmm.Spec) (*dataset.Data, error) { return cutAt(m, seen, spec) },
			take: func(ctx context.Context, store *draws.Store, rois []Estimate) error {
				periods, err := j.forecastFrom(ctx, store, horizon)
				if err != nil || periods == nil {
					return err
				}
				backtest := cmp.Or(j.result.Backtest, &Backtest{Horizon: horizon})
				backtest.Origins = append(backtest.Origins, Origin{m.Data.Times[seen-1], errorsOf(periods), periods, rois})
				j.result.Backtest = backtest
				return nil
			},
		})
	}
	return nil
}

// forecastFrom forecasts the periods that follow a refit's data, but for those that are excluded.
func (j *Job) forecastFrom(ctx context.Context, store *draws.Store, horizon int) (periods []Period, _ error) {
	m, head := j.model, store.Model()
	forecaster, err := forecast.New(analysis.Whole(head), following(m.Data, head.Data, horizon))
	if err != nil {
		return nil, err
	}
	paths, err := forecaster.Draw(ctx, j.budget, store)
	if err != nil {
		return nil, err
	}
	whole, summarizer := analysis.Whole(m), analysis.NewSummarizer(store, j.result.ConfidenceLevel)
	for ahead, values := range paths.Outcome {
		t := head.T + ahead
		if m.Excluded(t * m.G) {
			continue
		}
		period := Period{m.Data.Times[t], whole.ActualIn(t), summarizer.Brief(values), num.Null()}
		if before, found := yearBefore(m.Data, t); found && before < head.T && !m.Excluded(before*m.G) {
			period.Naive = num.Float(whole.ActualIn(before))
		}
		periods = append(periods, period)
	}
	return periods, nil
}

// yearBefore finds the period 52 weeks earlier, which keeps the weekday. A month starts a day or two before that.
func yearBefore(data *dataset.Data, t int) (int, bool) {
	const year = 364
	slack := calendar.Date(data.IntervalDays() / 2)
	before, _ := slices.BinarySearch(data.Times, data.Times[t]-year-slack)
	return before, data.Times[before] <= data.Times[t]-year+slack
}

func errorsOf(periods []Period) Errors {
	var missed, total, naiveMissed, naiveTotal, covered num.Float
	abs := func(x num.Float) num.Float { return num.Float(math.Abs(float64(x))) }
	for _, p := range periods {
		actual := num.Float(p.Actual)
		missed, total = missed+abs(p.Forecast.Mean-actual), total+abs(actual)
		if p.hasNaive() {
			naiveMissed, naiveTotal = naiveMissed+abs(p.Naive-actual), naiveTotal+abs(actual)
		}
		if p.Forecast.CILo <= actual && actual <= p.Forecast.CIHi {
			covered++
		}
	}
	return Errors{missed / total, naiveMissed / naiveTotal, covered / num.Float(len(periods))}
}

func (p Period) hasNaive() bool { return !math.IsNaN(float64(p.Naive)) }

func (b *Backtest) judge(channels []Channel, level float64) {
	// Forecasts miss in runs, so coverage must be far under its level to count. So must a loss to last year's sales.
	const leastCoverageShare, mostOfNaive, smallError = 0.6, 1.1, 0.03
	const advice = "Look for what changed in those periods, and give it to the model as a control or an event."
	if b == nil {
		return
	}
	var periods []Period
	for _, origin := range b.Origins {
		periods = append(periods, origin.OverTime...)
		for i := range channels {
			channels[i].widen(&channels[i].OverTime, origin.Channels)
		}
	}
	b.Errors = errorsOf(periods)
	alike := errorsOf(slices.DeleteFunc(periods, func(p Period) bool { return !p.hasNaive() }))
	switch {
	case alike.WMAPE > max(mostOfNaive*alike.NaiveWMAPE, smallError):
		b.Verdict = analysis.Found(analysis.NeedsReview, advice, "Its forecasts miss by %.1f%%, where last year's figures miss by only %.1f%%.", 100*alike.WMAPE, 100*alike.NaiveWMAPE)
	case float64(b.Coverage) < leastCoverageShare*level:
		b.Verdict = analysis.Found(analysis.NeedsReview, advice, "Its forecasts' %.0f%% intervals held only %.0f%% of the periods.", 100*level, 100*b.Coverage)
	case num.Finite(float64(b.NaiveWMAPE)):
		b.Verdict = analysis.Found(analysis.Pass, "", "Its forecasts miss by %.1f%%, and last year's figures by %.1f%%.", 100*b.WMAPE, 100*b.NaiveWMAPE)
	default:
		b.Verdict = analysis.Found(analysis.Pass, "", "Its forecasts miss by %.1f%%, with no year before to compare.", 100*b.WMAPE)
	}
}
