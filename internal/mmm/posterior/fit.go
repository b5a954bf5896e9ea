// Package posterior samples the mix model's posterior.
//
// Plain NUTS crawls on it, because media, geo effects and the time effect all trade off against one tightly known level. So the
// time effect is integrated out, and the sampler moves in coordinates that are close to independent normals. Each step is
// an exact integral or a change of variables with its Jacobian: tuning decides the speed, never the result.
package posterior

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/num/nuts"
)

// fit is a run in progress.
type fit struct {
	*problem
	budget   *budget.Budget
	sampling mmm.Sampling
	sampler  *nuts.Sampler[*density]
	draws    *draws.Store
	// outcomes holds every draw of each paid channel's incremental outcome, by channel and chain.
	outcomes [][][]float64
	// extraGradients counts those that the sampler does not know of.
	extraGradients int
	// path is the mean number of gradients in one of the latest draws.
	path float64
	// shortESS is the least effective sample size of an ROI while that is short of wantedESS, and otherwise 0.
	shortESS float64
}

// Fit draws from the posterior. The caller has reserved at least Cost. Without sampling.Draws it goes on until the
// chains have converged, as far as the budget allows.
func Fit(ctx context.Context, b *budget.Budget, m *mmm.Model, sampling mmm.Sampling) (*draws.Store, mmm.Run, error) {
	f := &fit{problem: newProblem(m), budget: b, sampling: sampling}
	if err := f.run(ctx); err != nil {
		if errors.Is(err, nuts.ErrNoStart) {
			err = fault.NotApplicable("/spec/prior",
				"the model has no finite probability anywhere near the middle of its priors; check spec.prior for values far from the scale of the data")
		}
		return nil, mmm.Run{}, err
	}
	return f.draws, mmm.Run{
		Seed: sampling.Seed, Warmup: warmupSteps(sampling), Divergences: f.sampler.Divergences(),
		GradientEvaluations: f.sampler.Gradients() + f.extraGradients, LeastROIESS: f.shortESS,
	}, nil
}

func warmupSteps(sampling mmm.Sampling) int {
	if sampling.Warmup != nil {
		return *sampling.Warmup
	}
	return nuts.DefaultWarmup(sampling.ChainCount())
}

func (f *fit) run(ctx context.Context) (err error) {
	m, chains, work := f.model, f.sampling.ChainCount(), math.Ceil(gradientWork(f.model))
	f.sampler, err = nuts.New(ctx, f.budget, nuts.Config[*density]{
		Chains: chains, Seed: f.sampling.Seed, GradientWork: work, Scales: f.firstScales(), Blocks: f.blocks(), Jumps: f.jumps(), Depth: f.sampling.Depth,
		NewTarget: func() *density { return newDensity(f.problem) },
		Start:     (*density).start,
		Retune: func(d *density, draws [][]float64) error {
			f.extraGradients += len(draws)
			if err := f.budget.Spend(ctx, work*float64(len(draws))); err != nil {
				return err
			}
			return d.retune(draws, func() error { return f.budget.Check(ctx) })
		},
	})
	if err != nil {
		return err
	}
	steps := warmupSteps(f.sampling)
	if err := f.sampler.Warmup(ctx, steps, func(done int) { f.budget.Progress("warmup", done, chains*steps) }); err != nil {
		return err
	}
	f.draws = draws.NewStore(m, chains)
	for range m.Paid {
		f.outcomes = append(f.outcomes, make([][]float64, chains))
	}
	for total := firstDraws(m, f.sampling); total > f.draws.PerChain(); {
		if err := f.sampleWatching(ctx, total); err != nil {
			return err
		}
		if f.sampling.Draws == 0 {
			if total, err = f.drawsWanted(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// sampleWatching brings every chain to that many draws. It looks early, and then ever less often, for a fit that cannot
// end; the pauses change no draw.
func (f *fit) sampleWatching(ctx context.Context, total int) error {
	const firstLook, slowing = 8, 4
	for have := f.draws.PerChain(); have < total; have = f.draws.PerChain() {
		before, draws := f.sampler.Gradients(), min(max(slowing*have, firstLook), total-have)
		if err := f.sample(ctx, draws, total); err != nil {
			return err
		}
		f.path = float64(f.sampler.Gradients()-before) / float64(draws*f.draws.Chains())
		if err := f.refuseExactFit(); err != nil {
			return err
		}
	}
	return nil
}

// sample adds draws to every chain, on the way to total.
func (f *fit) sample(ctx context.Context, draws, total int) error {
	var done atomic.Int64
	done.Store(int64(f.draws.Len()))
	return f.sampler.Sample(ctx, draws, func(d *density, chain int, x []float64, rng *rand.Rand) {
		if !slices.Equal(x, d.at) { // most draws are where their path ended
			d.forward(x)
		}
		d.draw(rng)
		f.draws.Append(chain, d.params)
		for i, byChain := range f.outcomes {
			byChain[chain] = append(byChain[chain], d.incrementalOutcome(i))
		}
		f.budget.Progress("sampling", int(done.Add(1)), total*len(f.outcomes[0]))
	})
}

// draw sets params to the draw of the last evaluation, with fresh values for whatever has no coordinate.
func (d *density) draw(rng *rand.Rand) {
	m, p := d.model, d.params
	d.timeEffect.draw(p, rng)
	draws.DrawIdle(m, p, rng)
	for i := range d.terms {
		if d.terms[i].dev == none && !m.National() {
			for g := range p.Terms[i].Dev {
				p.Terms[i].Dev[g] = rng.NormFloat64()
			}
		}
	}
}

// incrementalOutcome is a channel's, in the last draw. Its ROI is a multiple of it.
func (d *density) incrementalOutcome(channel int) float64 {
	term, p := &d.model.Terms[channel], &d.params.Terms[channel]
	if term.Solved() && term.Contrast == nil {
		return term.TargetScale * p.Target
	}
	return d.evaluator.EffectUnder(d.model.Weight, channel, p)
}
