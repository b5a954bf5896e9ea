package nuts

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/stat"
)

// window is a stretch of the warm-up. After it the chains meet and pool what they have seen.
type window struct {
	steps int
	depth int
	// The step size aims at a rate of acceptance, and follows the miss with some gain.
	acceptance, gain float64
	// What is learnt from the window.
	retune, scales, blocks bool
	// settled says that by its start the chains have found the bulk of the density.
	settled bool
}

// schedule is the warm-up of four chains; other lengths stretch it. Early paths are short because the metric is poor.
var schedule = [...]window{
	{steps: 10, depth: 4, acceptance: 0.7, gain: 1.5, retune: true, scales: true},
	{steps: 10, depth: 4, acceptance: 0.7, gain: 1.5, retune: true, scales: true},
	{steps: 15, depth: 6, acceptance: 0.7, gain: 1.5, retune: true, scales: true, blocks: true},
	{steps: 25, depth: 7, acceptance: 0.7, gain: 1.5, retune: true, scales: true, blocks: true, settled: true},
	{steps: 40, depth: 8, acceptance: 0.7, gain: 1.5, scales: true, blocks: true, settled: true},
	{steps: 20, depth: maxDepth, acceptance: 0.88, gain: 0.9, settled: true},
}

const (
	scheduleSteps  = 120
	scheduleChains = 4

	// maxPooled is about the most draws that a window keeps, however long it is.
	maxPooled = 1024
	// minPooled is the fewest draws that anything is learnt from.
	minPooled = 10
	// minSettled is the fewest steps, of all chains, after which they may have settled.
	minSettled = 100
)

// DefaultWarmup is the number of warm-up steps for each of that many chains. Fewer chains each take more, so that
// they pool as many draws.
func DefaultWarmup(chains int) int {
	return scheduleSteps * scheduleChains / min(chains, scheduleChains)
}

// Warmup takes that many steps in every chain, and tunes the sampler on them. progress hears the steps done in all.
func (s *Sampler[T]) Warmup(ctx context.Context, steps int, progress func(done int)) error {
	var done atomic.Int64
	planned, taken := 0, 0
	for _, w := range schedule {
		planned += w.steps
		w.steps = int(float64(steps)*float64(planned)/scheduleSteps) - taken
		if w.steps == 0 {
			continue
		}
		s.metric.settled = w.settled && len(s.chains)*taken >= minSettled
		draws, err := s.explore(ctx, w, taken == 0, func() { progress(int(done.Add(1))) })
		if taken += w.steps; err == nil && w.scales && len(draws)*len(draws[0]) >= minPooled {
			err = s.learn(ctx, w, draws)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// findStepSize halves the step until one leapfrog roughly keeps the energy in every chain.
func (s *Sampler[T]) findStepSize(ctx context.Context) error {
	const halvings = 60
	sizes := make([]float64, len(s.chains))
	err := s.eachChain(ctx, func(w *worker[T], index int, c *chain) error {
		from := &w.ends[0]
		from.launch(&c.point, c.rng)
		sizes[index] = s.stepSize
		for i := 0; i < halvings && w.leapfrog(&w.next, from, sizes[index], 0) > stepTolerance; i++ {
			sizes[index] /= 2
		}
		return nil
	})
	s.stepSize = stat.GeometricMean(sizes, nil)
	return err
}

// explore runs a window, in which each chain tunes a step size of its own by stochastic approximation, and then
// pools those. It returns draws by chain, of which the last is where the chain stands.
func (s *Sampler[T]) explore(ctx context.Context, window window, first bool, stepped func()) ([][][]float64, error) {
	draws := make([][][]float64, len(s.chains))
	logSizes := make([]float64, len(s.chains))
	thinning := 1 + window.steps*len(s.chains)/maxPooled
	skipped, unsettled := 0, window.steps/3
	if first {
		skipped = window.steps / 2
	}
	err := s.eachChain(ctx, func(w *worker[T], index int, c *chain) error {
		logSize := math.Log(s.stepSize)
		for i := 0; i < window.steps && w.err == nil; i++ {
			met := w.advance(c, s.config.Jumps, stride{size: math.Exp(logSize), duration: max(s.reach, learningGlide), depth: s.depth(window.depth)})
			logSize += window.gain / math.Sqrt(float64(i+1)) * (met.acceptance/float64(met.steps) - window.acceptance)
			if s.metric.settled {
				// A longer step turns no further, so nothing would stop its growth, and its halves would be no shorter.
				logSize = min(logSize, math.Log(widestTurn/usualFrequency))
			}
			if i >= unsettled {
				logSizes[index] += logSize / float64(window.steps-unsettled)
			}
			if i >= skipped && (window.steps-1-i)%thinning == 0 {
				draws[index] = append(draws[index], slices.Clone(c.x))
			}
			stepped()
		}
		return nil
	})
	s.stepSize = math.Exp(stat.Mean(logSizes, nil))
	s.poolTurns(window)
	return draws, err
}

// poolTurns sets the reach, once the metric is good enough for paths to tell of the density and not of it.
func (s *Sampler[T]) poolTurns(after window) {
	var turns, time float64
	for i := range s.chains {
		c := &s.chains[i]
		turns, time = turns+c.turns, time+c.turningTime
		c.turns, c.turningTime = 0, 0
	}
	if turns > 0 && after.settled {
		s.reach = glideShare * time / turns
	}
}

// learn lets the target change its coordinates, and fits the metric to the draws as they are in the new ones.
func (s *Sampler[T]) learn(ctx context.Context, window window, draws [][][]float64) error {
	pooled := slices.Concat(draws...)
	if window.retune && s.config.Retune != nil {
		if err := s.config.Retune(s.worker(ctx, 0).target, pooled); err != nil {
			return err
		}
	}
	gradients := make([][]float64, len(pooled))
	err := s.eachChain(ctx, func(w *worker[T], index int, _ *chain) error {
		for i, x := range draws[index] {
			gradient := make([]float64, len(x))
			if err := w.count(); err != nil {
				return err
			}
			w.target.LogDensity(x, gradient)
			gradients[index*len(draws[0])+i] = gradient
		}
		return nil
	})
	if err != nil {
		return err
	}
	var blocks []Block
	if window.blocks {
		blocks = s.config.Blocks
	}
	if err := s.metric.fit(pooled, gradients, blocks, func() error { return s.budget.Check(ctx) }); err != nil {
		return err
	}
	err = s.eachChain(ctx, func(w *worker[T], index int, c *chain) error {
		copy(c.x, draws[index][len(draws[index])-1])
		if w.evaluate(&c.point); !c.usable() {
			return ErrNoStart
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.findStepSize(ctx)
}
