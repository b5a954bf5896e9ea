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

	// doubt says why the result should be checked before the fit is relied on.
	doubt string
}

// Label names the experiment for a reader.
func (c *Comparison) Label() string {
	return cmp.Or(c.Name, fmt.Sprintf("%s from %v", strings.Join(c.Channels, " and "), c.Start))
}

// readTrial has visit read a trial under each of some draws, different ones at the same time.
func readTrial(ctx context.Context, b *budget.Budget, store *draws.Store, trial *mmm.Trial, count int, visit func(i int, e *mmm.TrialEvaluator, p *mmm.Params)) error {
	return mmm.EachBlock(ctx, b, count, trial.NewEvaluator, func(e *mmm.TrialEvaluator, block mmm.Block) error {
		p := mmm.Params{Terms: make([]mmm.TermParams, store.Model().Paid)}
		for i := block.First; i < block.End; i++ {
			for _, term := range trial.Terms {
				p.Terms[term] = store.Term(i*store.Len()/count, term)
			}
			visit(i, e, &p)
		}
		return block.Check()
	})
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
		err := readTrial(ctx, b, store, trial, n, func(draw int, e *mmm.TrialEvaluator, p *mmm.Params) {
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
		if trial.LeftOut {
			c.Detail += " The sales of its own periods are left out of the fit, so that they do not count twice."
		}
		if trial.Thin {
			warnings.Add("experiment_level", "%.120s is read as a test at %.0f%% of the usual spend, where returns are higher. If it ran at the usual level in part of "+
				"the market, name its geos or give that part as coverage", c.Label(), 100*trial.Level)
		}
		comparisons = append(comparisons, c)
	}
	return comparisons, nil
}

// clashing is the number of standard errors from which a test and another figure clash.
const clashing = 2.5

// judge takes the standard errors by which the data alone lie above the test.
func (c *Comparison) judge(trial *mmm.Trial, ofData float64, warnings *fault.Warnings) {
	channels, fitted := analysis.Enumerate(c.Channels), float64(c.Fitted.Mean)
	ofFit := math.Abs(trial.Score(fitted) - trial.Score(trial.Estimate))
	c.Detail = fmt.Sprintf("The test of %.120s measured a return of %.3g ± %.2g per unit of spend", channels, c.Measured, c.StandardError)
	data := fmt.Sprintf("the data alone would say %.3g (%.3g to %.3g)", float64(c.DataAlone.Mean), float64(c.DataAlone.CILo), float64(c.DataAlone.CIHi))
	slip, code := c.asShare(trial), "experiment_clash"
	switch {
	case ofFit > clashing:
		c.Verdict, c.doubt, code = Overruled, "The fit contradicts a test of %s.", "experiments_disagree"
		c.Detail += fmt.Sprintf(", but the fit says %.3g for it. The sales, another experiment or a prior of yours contradict it. ", fitted) +
			cmp.Or(slip, "Check its figures; if the channel has changed between tests, name it in spec.drifting.")
	case math.Abs(ofData) > clashing:
		c.Verdict = Clashes
		cause := "Spend has probably followed demand, so that the data credit it with sales that would have come anyway."
		if ofData < 0 {
			// Demand that spend follows adds to what the data show, so it cannot explain this.
			cause, c.doubt = "That is rare: either spend has risen when demand was weak, or the result is too high.", "A test of %s found far more than the sales show."
		}
		if slip != "" {
			cause, c.doubt = slip, "The result of a test of %s may be a percentage."
		}
		const closely = 1.25 // standard errors
		follows := "follows the test"
		if ofFit > closely {
			follows = "settles between the two"
		}
		c.Detail += fmt.Sprintf(", where %s. %s The fit %s, with %.3g, and leaves the difference to the baseline.", data, cause, follows, fitted)
	default:
		c.Verdict = Agrees
		c.Detail += fmt.Sprintf(", and %s. The two do not clash, and together give %.3g.", data, fitted)
		return
	}
	warnings.Add(code, "%s", strings.TrimSuffix(c.Detail, "."))
}

// asShare says so if the result would suit the data far better as a share of the outcome: 12 or 0.12 for a lift of 12%.
func (c *Comparison) asShare(trial *mmm.Trial) string {
	// Most of what the data show may be demand. A result near 0 is small in any unit, and one a few times under the data's is common.
	const leastOfData, leastErrors, leastFactorUnder = 0.2, 2, 8
	alone, typed := float64(c.DataAlone.Mean), c.Measured/cmp.Or(trial.RevenuePerKPI, 1)
	share := typed / 100
	if c.Measured < alone/leastFactorUnder {
		share = typed
	} else if c.Measured < alone {
		return ""
	}
	roi := share * trial.Outcome / c.IncrementalSpend
	suits := roi > leastOfData*alone && roi*(1-leastErrors*c.StandardError/c.Measured) < float64(c.DataAlone.CIHi)
	if !(suits && share < 1 && c.Measured > leastErrors*c.StandardError) {
		return ""
	}
	return fmt.Sprintf("If %.3g stands for a lift of %.3g%%, that is a return of about %.3g, which suits the data: give the lift in units of the KPI instead.", typed, 100*share, roi)
}

// Doubt is what the review should say of a fit's experiments, or nil if they leave it nothing to say.
func Doubt(comparisons []Comparison) *analysis.Verdict {
	for _, c := range comparisons {
		if c.doubt != "" {
			return new(analysis.Found(analysis.NeedsReview, "Check that the result is a return per unit of spend and no percentage, and that the tests agree.",
				c.doubt, analysis.Enumerate(c.Channels)))
		}
	}
	return nil
}
