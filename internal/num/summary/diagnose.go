// Package summary describes draws: their moments and quantiles, R-hat and effective sample size.
package summary

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"

	"reachmix/internal/num"
)

// minDraws is the fewest draws a chain for which convergence is judged.
const minDraws = 4

// Figures describes the draws of one quantity. What is undefined is NaN: everything if a draw is not finite, the
// convergence figures for a constant or for chains of under four draws, and RHat for one chain.
type Figures struct {
	// Sorted holds the pooled draws in ascending order, until the Diagnoser's next call. It is nil if one is not finite.
	Sorted []float64
	// Mean and SD pool the chains; SD divides by n − 1.
	Mean, SD float64
	// RHat is the variance ratio of Brooks and Gelman (1998), with no splitting, ranking or square root.
	RHat float64
	// RankRHat and ESS are the rank-normalised split R-hat and the bulk effective sample size of Vehtari, Gelman,
	// Simpson, Carpenter and Bürkner (2021).
	RankRHat, ESS float64
}

// Quantile interpolates linearly at position q·(n − 1) of the sorted draws.
func (f Figures) Quantile(q float64) float64 { return num.SortedQuantile(f.Sorted, q) }

// Diagnoser describes one quantity after another without allocating. It serves one goroutine.
type Diagnoser struct {
	chains, draws int
	order, spare  []keyed
	sorted        []float64
	means         []float64
	// slot is each draw's place in split, or -1 for the middle draw of an odd chain.
	slot []int
	// scores holds the normal score of each rank, and split those of the draws, by half chain.
	scores, split []float64
	covariance    autocovariance
}

// NewDiagnoser returns a Diagnoser for that many chains, each of that many draws.
func NewDiagnoser(chains, draws int) *Diagnoser {
	size, half := chains*draws, draws/2
	d := &Diagnoser{
		chains: chains, draws: draws,
		order: make([]keyed, size), spare: make([]keyed, size), sorted: make([]float64, size),
		means: make([]float64, 2*chains), slot: make([]int, size),
		scores: make([]float64, 2*chains*half), split: make([]float64, 2*chains*half),
	}
	d.covariance = autocovariance{series: d.split, length: half}
	next := 0
	for i := range d.slot {
		if draws%2 == 1 && i%draws == half {
			d.slot[i] = -1
			continue
		}
		d.slot[i] = next
		d.scores[next] = d.normalScore(float64(next + 1))
		next++
	}
	return d
}

func (d *Diagnoser) normalScore(rank float64) float64 {
	return mathext.NormalQuantile((rank - 0.375) / (float64(len(d.split)) + 0.25))
}

// Describe is Diagnose without the convergence figures.
func (d *Diagnoser) Describe(values []float64) Figures {
	nan := math.NaN()
	figures := Figures{Mean: nan, SD: nan, RHat: nan, RankRHat: nan, ESS: nan}
	for i, value := range values[:len(d.order)] {
		if !num.Finite(value) {
			return figures
		}
		d.order[i] = keyed{orderKey(value), i}
	}
	sortKeyed(d.order, d.spare)
	for i, item := range d.order {
		d.sorted[i] = values[item.index]
	}
	figures.Sorted = d.sorted
	figures.Mean, figures.SD = meanAndVariance(d.sorted)
	figures.SD = math.Sqrt(figures.SD)
	return figures
}

// Diagnose describes values, which holds the chains end to end and is left as it is.
func (d *Diagnoser) Diagnose(values []float64) Figures {
	figures := d.Describe(values)
	if figures.Sorted == nil || d.draws < minDraws || d.sorted[0] == d.sorted[len(d.sorted)-1] {
		return figures
	}
	if d.chains > 1 {
		figures.RHat = d.varianceRatio(values)
	}
	d.splitAndRank()
	figures.RankRHat, figures.ESS = d.rankFigures()
	return figures
}

// meanAndVariance works on differences from one of the values, so that a constant has a variance of exactly 0.
func meanAndVariance(values []float64) (mean, variance float64) {
	pivot := values[len(values)/2]
	var sum, squares float64
	for _, value := range values {
		sum += value - pivot
		squares += (value - pivot) * (value - pivot)
	}
	n := float64(len(values))
	return pivot + sum/n, max(squares-sum*sum/n, 0) / (n - 1)
}

func (d *Diagnoser) varianceRatio(values []float64) float64 {
	m, n := float64(d.chains), float64(d.draws)
	within := 0.0
	for chain := range d.chains {
		mean, variance := meanAndVariance(values[chain*d.draws:][:d.draws])
		d.means[chain] = mean
		within += variance / m
	}
	_, between := meanAndVariance(d.means[:d.chains])
	return (m+1)/m*((n-1)/n*within+between)/within - (n-1)/(m*n)
}

// splitAndRank fills split with the normal scores of the sorted draws; ties share their mean rank.
func (d *Diagnoser) splitAndRank() {
	ranked := d.spare[:0]
	for _, item := range d.order {
		if slot := d.slot[item.index]; slot >= 0 {
			ranked = append(ranked, keyed{item.key, slot})
		}
	}
	for from := 0; from < len(ranked); {
		to := from + 1
		for to < len(ranked) && ranked[to].key == ranked[from].key {
			to++
		}
		score := d.scores[(from+to-1)/2]
		if (to-from)%2 == 0 {
			score = d.normalScore(float64(from+to+1) / 2)
		}
		for ; from < to; from++ {
			d.split[ranked[from].index] = score
		}
	}
}

// rankFigures sums the autocorrelations by Geyer's (1992) initial monotone sequence.
func (d *Diagnoser) rankFigures() (rHat, ess float64) {
	n := d.draws / 2
	for i := range d.means {
		half := d.split[i*n:][:n]
		d.means[i] = floats.Sum(half) / float64(n)
		floats.AddConst(-d.means[i], half)
	}
	_, between := meanAndVariance(d.means)
	d.covariance.reset()
	variance := d.covariance.at(0)
	within, total := variance*float64(n)/float64(n-1), variance+between
	correlation := func(lag int) float64 {
		if lag == 0 {
			return 1
		}
		return 1 - (within-d.covariance.at(lag))/total
	}
	tau, smallest := -1.0, math.Inf(1)
	for lag := 0; ; lag += 2 {
		even := correlation(lag)
		pair := even + correlation(lag+1)
		if !(pair > 0) || lag+1 >= n-3 {
			if even >= 0 || pair >= 0 {
				tau += even
			}
			break
		}
		smallest = min(smallest, pair)
		tau += 2 * smallest
	}
	size := float64(len(d.split))
	return math.Sqrt(total / within), size / max(tau, 1/math.Log10(size))
}
