package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
)

// Clashing is the number of standard errors from which a test and another figure clash.
const Clashing = 2.5

// ReadTrial has visit read a trial under each of some draws, different ones at the same time.
func ReadTrial(ctx context.Context, b *budget.Budget, store *draws.Store, trial *mmm.Trial, count int, visit func(i int, e *mmm.TrialEvaluator, p *mmm.Params)) error {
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

// Overrules reports whether a fit that expects some return of a test contradicts it.
func Overrules(fitted float64, trial *mmm.Trial) bool {
	return math.Abs(trial.Score(fitted)-trial.Score(trial.Estimate)) > Clashing
}

// findOverruled names the channels of each test that the fit does not follow.
func (r *reviewer) findOverruled(ctx context.Context) error {
	const mostDraws = 100
	fitted := make([]float64, min(r.draws.Len(), mostDraws))
	for _, trial := range r.model.Trials {
		err := ReadTrial(ctx, r.budget, r.draws, trial, len(fitted), func(i int, e *mmm.TrialEvaluator, p *mmm.Params) { fitted[i] = e.Read(p).ROI })
		if err != nil {
			return err
		}
		if Overrules(stat.Mean(fitted, nil), trial) {
			r.overruled = append(r.overruled, trial.Channels...)
		}
	}
	slices.Sort(r.overruled)
	r.overruled = slices.Compact(r.overruled)
	return nil
}
