// Package experiments sets a mix model's experiments beside what its data say, and ranks the tests that could come next.
package experiments

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
)

// Verdict says how a test and the rest of the evidence get on.
type Verdict string

// The verdicts.
const (
	Agrees Verdict = "agrees"
	// Clashes is a test that the data contradict, and that the fit follows.
	Clashes Verdict = "clashes"
	// Overruled is one that the fit does not follow.
	Overruled Verdict = "overruled"
)

// The directions of a test.
const (
	less = "less"
	more = "more"
)

// Comparison is an experiment beside what the model expects of it. All three figures are for the test's own dates, geos
// and change in spend.
type Comparison struct {
	Index            int           `json:"index"`
	Name             string        `json:"name,omitzero"`
	Channels         []string      `json:"channels"`
	Geos             []string      `json:"geos,omitzero"`
	Start            calendar.Date `json:"start"`
	End              calendar.Date `json:"end"`
	Direction        string        `json:"direction"`
	Spend            float64       `json:"spend"`
	IncrementalSpend float64       `json:"incremental_spend"`
	// SpendLevel is Spend over the usual spend of those geos and days.
	SpendLevel    float64        `json:"spend_level"`
	Measured      float64        `json:"measured"`
	StandardError float64        `json:"standard_error"`
	DataAlone     analysis.Brief `json:"data_alone"`
	Fitted        analysis.Brief `json:"fitted"`
	Verdict       Verdict        `json:"verdict"`
	Detail        string         `json:"detail"`
}

// Label names the experiment for a reader.
func (c *Comparison) Label() string {
	return cmp.Or(c.Name, fmt.Sprintf("%s from %v", strings.Join(c.Channels, " and "), c.Start))
}

// CompareCost is that of Compare on count draws.
func CompareCost(m *mmm.Model, count float64) (cost budget.Cost) {
	for _, trial := range m.Trials {
		cost.Cells, cost.Work = 3*count, cost.Work+count*(trial.Work()+2*analysis.SummaryWork)
	}
	return cost
}

// Compare judges each of a fitted model's experiments, with intervals of that level, and warns of what it finds.
func Compare(ctx context.Context, b *budget.Budget, store *draws.Store, level float64, warnings *fault.Warnings) (comparisons []Comparison, err error) {
	n := store.Len()
	for index, trial := range store.Model().Trials {
		fitted, alone, scores := make([]float64, n), make([]float64, n), make([]float64, n)
		err := analysis.ReadTrial(ctx, b, store, trial, n, func(draw int, e *mmm.TrialEvaluator, p *mmm.Params) {
			fitted[draw] = e.Read(p).ROI
			alone[draw] = e.Association(p)
			scores[draw] = trial.Score(alone[draw])
		})
		if err != nil {
			return nil, err
		}
		s := analysis.NewSummarizer(store, level)
		c := Comparison{
			Index: index, Name: trial.Name, Channels: trial.Channels, Geos: trial.Geos, Start: trial.Start, End: trial.End, Direction: less,
			Spend: trial.Spend, IncrementalSpend: math.Abs(trial.Change), SpendLevel: trial.Level,
			Measured: trial.Estimate, StandardError: trial.StandardError, DataAlone: s.Brief(alone), Fitted: s.Brief(fitted),
		}
		if trial.Change > 0 {
			c.Direction = more
		}
		mean, variance := stat.PopMeanVariance(scores, nil)
		c.judge(trial, (mean-trial.Score(trial.Estimate))/math.Sqrt(1+variance), warnings)
		if trial.Thin {
			warnings.Add("experiment_level", "%.120s is read as a test at %.0f%% of the usual spend, where returns are higher. If it ran at the usual level in part of "+
				"the market, name its geos or give that part as coverage", c.Label(), 100*trial.Level)
		}
		comparisons = append(comparisons, c)
	}
	return comparisons, nil
}

// judge takes the standard errors by which the data alone miss the test.
func (c *Comparison) judge(trial *mmm.Trial, ofData float64, warnings *fault.Warnings) {
	alone, fitted := float64(c.DataAlone.Mean), float64(c.Fitted.Mean)
	c.Detail = fmt.Sprintf("The test of %.120s measured a return of %.3g ± %.2g per unit of spend", strings.Join(c.Channels, " and "), c.Measured, c.StandardError)
	data := fmt.Sprintf("the data alone would say %.3g (%.3g to %.3g)", alone, float64(c.DataAlone.CILo), float64(c.DataAlone.CIHi))
	switch {
	case analysis.Overrules(fitted, trial):
		c.Verdict = Overruled
		c.Detail += fmt.Sprintf(", but the fit says %.3g for it. The sales, another experiment or a prior of yours contradict it. "+
			"Check its figures, of which none is a percentage; if the channel has changed between tests, name it in spec.drifting.", fitted)
		warnings.Add("experiments_disagree", "%s", strings.TrimSuffix(c.Detail, "."))
	case math.Abs(ofData) > analysis.Clashing:
		cause := "Spend has probably followed demand, so that the data credit it with sales that would have come anyway"
		if alone < c.Measured {
			cause = "Spend has probably risen when demand was weak, which hides part of its effect"
		}
		c.Verdict = Clashes
		c.Detail += fmt.Sprintf(", where %s. %s. The fit follows the test, with %.3g, and leaves the difference to the baseline.", data, cause, fitted)
		warnings.Add("experiment_clash", "%s", strings.TrimSuffix(c.Detail, "."))
	default:
		c.Verdict = Agrees
		c.Detail += fmt.Sprintf(", and %s. The two do not clash, and together give %.3g.", data, fitted)
	}
}
