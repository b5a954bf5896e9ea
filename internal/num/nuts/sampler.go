package nuts

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"reachmix/internal/budget"
)

const (
	// startAttempts is how many starting points a chain tries.
	startAttempts = 100
	// spendEvery is the work, about a millisecond's, between two calls to the budget.
	spendEvery = 1e6
)

// ErrNoStart says that a chain found no point with a finite density and gradient.
var ErrNoStart = errors.New("nuts: no starting point has a finite density")

// Config describes a run. The draws depend on it alone, not on the number of cores.
type Config[T Target] struct {
	Chains int
	Seed   int64
	// NewTarget is called once for each core that the run uses.
	NewTarget func() T
	// GradientWork is the work that one evaluation counts against the budget.
	GradientWork float64
	// Scales holds a first guess of each coordinate's standard deviation.
	Scales []float64
	// Blocks lists disjoint runs of coordinates that get a dense metric.
	Blocks []Block
	// Depth, unless 0, holds every path to 2^Depth steps. The draws are then as right, but may mix more slowly.
	Depth int
	// Jumps are tried in turn before each path.
	Jumps []Jump
	// Start proposes a starting point. attempt counts the proposals that had no finite density.
	Start func(target T, x []float64, attempt int, rng *rand.Rand)
	// Retune, if set, is called between the early windows of the warm-up with that window's draws. It may change the
	// coordinates of all targets, and must then rewrite every draw in the new ones.
	Retune func(target T, draws [][]float64) error
}

// Sampler runs chains that share a metric and a step size.
type Sampler[T Target] struct {
	config   Config[T]
	budget   *budget.Budget
	metric   metric
	stepSize float64
	// reach is the duration of a glide that would go as far as the last window's No-U-Turn paths.
	reach     float64
	chains    []chain
	workers   []*worker[T]
	gradients atomic.Int64
}

type chain struct {
	point
	rng         *rand.Rand
	divergences int
	moves       int
	// turns counts the No-U-Turn paths since the last window, and turningTime adds up their durations.
	turns, turningTime float64
}

// worker is what one core needs to advance any chain.
type worker[T Target] struct {
	*tree
	target T
	ctx    context.Context
	unpaid int64 // gradients that the budget has not yet heard of
}

// New places each chain at a starting point.
func New[T Target](ctx context.Context, b *budget.Budget, config Config[T]) (*Sampler[T], error) {
	s := &Sampler[T]{
		config: config, budget: b, stepSize: 1, metric: metric{scales: slices.Clone(config.Scales)},
		chains: make([]chain, config.Chains), workers: make([]*worker[T], b.Workers()),
	}
	err := s.eachChain(ctx, func(w *worker[T], index int, c *chain) error {
		var seed [32]byte
		binary.LittleEndian.PutUint64(seed[:], uint64(config.Seed))
		binary.LittleEndian.PutUint64(seed[8:], uint64(index))
		streams := rand.NewChaCha8(seed)
		*c = chain{point: newPoint(len(config.Scales)), rng: rand.New(rand.NewPCG(streams.Uint64(), streams.Uint64()))}
		for attempt := 0; attempt < startAttempts && w.err == nil; attempt++ {
			config.Start(w.target, c.x, attempt, c.rng)
			if w.evaluate(&c.point); c.usable() {
				return nil
			}
		}
		return ErrNoStart
	})
	if err != nil {
		return nil, err
	}
	return s, s.findStepSize(ctx)
}

// worker returns the worker of that number, ready for work under ctx.
func (s *Sampler[T]) worker(ctx context.Context, number int) *worker[T] {
	if s.workers[number] == nil {
		w := &worker[T]{target: s.config.NewTarget()}
		w.tree = newTree(w.target, &s.metric, func() error {
			if w.unpaid++; float64(w.unpaid)*s.config.GradientWork < spendEvery {
				return nil
			}
			return s.pay(w)
		})
		s.workers[number] = w
	}
	s.workers[number].ctx = ctx
	return s.workers[number]
}

// pay spends whole units, whose sum does not depend on the order in which workers report.
func (s *Sampler[T]) pay(w *worker[T]) error {
	gradients := w.unpaid
	w.unpaid = 0
	s.gradients.Add(gradients)
	return s.budget.Spend(w.ctx, float64(gradients)*math.Ceil(s.config.GradientWork))
}

// eachChain runs task for every chain. An error of the worker's own comes before the task's.
func (s *Sampler[T]) eachChain(ctx context.Context, task func(w *worker[T], index int, c *chain) error) error {
	return s.budget.Parallel(ctx, len(s.chains), func(number, index int) error {
		w := s.worker(ctx, number)
		err := task(w, index, &s.chains[index])
		return cmp.Or(w.err, err, s.pay(w))
	})
}

// Sample advances every chain by that many draws and hands each to keep, with the chain's own random stream.
// Different chains call keep at the same time.
func (s *Sampler[T]) Sample(ctx context.Context, draws int, keep func(target T, chain int, x []float64, rng *rand.Rand)) error {
	how := stride{size: s.stepSize, duration: max(s.reach, keptGlide), depth: s.depth(maxDepth), splits: maxSplits}
	return s.eachChain(ctx, func(w *worker[T], index int, c *chain) error {
		for range draws {
			met := w.advance(c, s.config.Jumps, how)
			if w.err != nil {
				return w.err
			}
			if met.diverged {
				c.divergences++
			}
			keep(w.target, index, c.x, c.rng)
		}
		return nil
	})
}

// depth is that of a path which could go so deep.
func (s *Sampler[T]) depth(most int) int { return min(most, cmp.Or(s.config.Depth, most)) }

// Divergences counts the draws since the warm-up whose paths diverged.
func (s *Sampler[T]) Divergences() int {
	total := 0
	for i := range s.chains {
		total += s.chains[i].divergences
	}
	return total
}

// Gradients counts the sampler's evaluations of the density, the warm-up's included.
func (s *Sampler[T]) Gradients() int { return int(s.gradients.Load()) }
