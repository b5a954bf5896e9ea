package analysis

import (
	"context"
	"math"

	"reachmix/internal/mmm/draws"
	"reachmix/internal/num"
	"reachmix/internal/num/summary"
)

// DefaultConfidenceLevel is the mass of a credible interval.
const DefaultConfidenceLevel = 0.9

// SummaryWork is the nanoseconds that a Summary takes for each draw.
const SummaryWork = 15

// Summarizer summarises quantities that have a value in each draw. It serves one goroutine.
type Summarizer struct {
	diagnoser *summary.Diagnoser
	tail      float64
	column    []float64
}

// NewSummarizer returns a summarizer whose intervals hold that level, or the default for 0.
func NewSummarizer(draws *draws.Store, level float64) *Summarizer {
	if level == 0 {
		level = DefaultConfidenceLevel
	}
	return &Summarizer{
		diagnoser: summary.NewDiagnoser(draws.Chains(), draws.PerChain()), tail: (1 - level) / 2, column: make([]float64, draws.Len()),
	}
}

// Summary describes values, which are in the order of the draws.
func (s *Summarizer) Summary(values []float64) Summary {
	return s.summary(s.diagnoser.Diagnose(values))
}

func (s *Summarizer) summary(f summary.Figures) Summary {
	return Summary{
		Mean: num.Float(f.Mean), SD: num.Float(f.SD), Median: num.Float(f.Quantile(0.5)),
		CILo: num.Float(f.Quantile(s.tail)), CIHi: num.Float(f.Quantile(1 - s.tail)),
		ESS: num.Float(f.ESS), RHat: num.Float(f.RHat),
	}
}

// Brief is the cheaper part of Summary.
func (s *Summarizer) Brief(values []float64) Brief {
	whole := s.summary(s.diagnoser.Describe(values))
	return Brief{Mean: whole.Mean, CILo: whole.CILo, CIHi: whole.CIHi}
}

// Over is the summary of the same draws divided by a constant. Dividing by 0 leaves every field null.
func (s Summary) Over(divisor float64) Summary {
	if divisor == 0 || !num.Finite(divisor) {
		null := num.Null()
		return Summary{null, null, null, null, null, null, null}
	}
	d := num.Float(divisor)
	if d < 0 {
		s.CILo, s.CIHi = s.CIHi, s.CILo
	}
	s.Mean, s.Median, s.CILo, s.CIHi = s.Mean/d, s.Median/d, s.CILo/d, s.CIHi/d
	s.SD /= num.Float(math.Abs(divisor))
	return s
}

// summarizeEach runs visit for 0 to n−1 in parallel, each with a summarizer to itself.
func (a *analyst) summarizeEach(ctx context.Context, n int, visit func(s *Summarizer, i int)) error {
	// A run of neighbours shares the cache lines of the draws, and stays within a few milliseconds.
	run := max(1, 64_000/a.draws.Len())
	return a.budget.Parallel(ctx, (n+run-1)/run, func(worker, index int) error {
		s := a.summarizer(worker)
		for i := index * run; i < min(n, (index+1)*run); i++ {
			visit(s, i)
		}
		return nil
	})
}

func (a *analyst) summarizer(worker int) *Summarizer {
	if a.summarizers[worker] == nil {
		a.summarizers[worker] = NewSummarizer(a.draws, a.output.ConfidenceLevel)
	}
	return a.summarizers[worker]
}

// share is the part of values for which holds is true.
func share(values []float64, holds func(value float64) bool) float64 {
	var count float64
	for _, value := range values {
		if holds(value) {
			count++
		}
	}
	return count / float64(len(values))
}

// table is rows of a value per draw, in one allocation.
func table(rows, draws int) [][]float64 {
	values, all := make([]float64, rows*draws), make([][]float64, rows)
	for i := range all {
		all[i] = values[i*draws:][:draws]
	}
	return all
}
