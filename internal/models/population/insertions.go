package population

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// insertionHabit is a vehicle's: each kind of person has a lasting chance of seeing any one insertion.
type insertionHabit struct {
	weights, chance []float64
	// stickiness is the correlation between two insertions within a kind, which makes contacts Beta-Binomial.
	stickiness []float64
	// regular is the share of each kind that sees evenly spaced insertions. When it is positive, stickiness is 0.
	regular float64
}

func (h *insertionHabit) shares() []float64                { return h.weights }
func (h *insertionHabit) mean(kind int, n float64) float64 { return n * h.chance[kind] }
func (h *insertionHabit) most(n float64) float64           { return n }
func (h *insertionHabit) inventory() float64               { return math.Inf(1) }

func (h *insertionHabit) contacts(dst []float64, kind int, n float64) (reach float64) {
	return mixRegular(dst, betaBinomial(dst, n, h.chance[kind], h.stickiness[kind]), h.regular, n*h.chance[kind])
}

// loyalties are the correlations between two insertions that follow each other, and two that are far apart. The second
// is higher where the duplications ask for more than the vehicle's own loyalty can carry.
func (h *insertionHabit) loyalties() (next, distant float64) {
	var variance, evenness float64
	audience := num.Dot(h.weights, h.chance)
	if audience <= 0 || audience > mostAudience {
		return 0, 0
	}
	for kind, chance := range h.chance {
		variance += h.weights[kind] * ((chance-audience)*(chance-audience) + chance*(1-chance)*h.stickiness[kind])
		evenness += h.weights[kind] * h.regular * (chance*chance - fewestRepeats(chance))
	}
	whole := audience * (1 - audience)
	return clamp((variance-evenness)/whole, 0, 1), min(1, variance/whole)
}

// betaBinomial writes the first levels of n insertions, in a time that does not grow with n, and returns the reach.
func betaBinomial(dst []float64, n, chance, stickiness float64) (reach float64) {
	clear(dst)
	switch {
	case chance == 0 || n == 0:
		dst[0] = 1
		return 0
	case chance == 1:
		if n < float64(len(dst)) {
			dst[int(n)] = 1
		}
		return 1
	case n <= fewInsertions:
		var scratch contactsScratch
		all := scratch[:int(n)+1]
		fewContacts(all, chance, stickiness)
		copy(dst, all)
		return floats.Sum(all[1:])
	}
	stickiness = max(stickiness, negligible*negligible)
	concentration := (1 - stickiness) / stickiness
	alpha, beta := concentration*chance, concentration*(1-chance)
	reach, logMiss := reachAndMiss(alpha, beta, n)
	walk(dst[:int(min(float64(len(dst)), n+1))], logMiss, faded*reach*(1-stickiness), func(x float64) float64 {
		return (n - x) * (alpha + x) / ((x + 1) * (beta + (n - x - 1)))
	})
	return reach
}

// faded is the share of the reach under which a level counts as 0. It keeps products of levels away from the slow subnormals.
const faded = 1e-30

// logFaded is the log of a level so low that it is not worth computing.
const logFaded = -138

// walk fills zeroed levels from the log of the first and the ratio of each to the one before, until they fall to a floor.
func walk(levels []float64, logFirst, floor float64, ratio func(x float64) float64) {
	x := 0
	for ; logFirst < logFaded && x < len(levels); x++ {
		logFirst += math.Log(ratio(float64(x)))
	}
	for level, step := math.Exp(logFirst), 1.0; x < len(levels) && (level > floor || step >= 1); x++ {
		levels[x], step = level, ratio(float64(x))
		level *= step
	}
}

// fewInsertions is the most for which the products in a Beta-Binomial probability stay in range.
const fewInsertions = 32

// contactsScratch holds a distribution for few insertions, so that the usual case allocates nothing.
type contactsScratch [fewInsertions + 1]float64

// fewContacts writes the Beta-Binomial of len(dst) − 1 insertions, as products of the chances of each hit and miss.
func fewContacts(dst []float64, chance, stickiness float64) {
	n := len(dst) - 1
	hit, miss := chance*(1-stickiness), (1-chance)*(1-stickiness)
	ways := &binomials[n]
	hits, misses, total := 1.0, 1.0, 1.0
	for x := range n {
		dst[x] = hits * ways[x]
		hits *= hit + float64(x)*stickiness
		total *= 1 - stickiness + float64(x)*stickiness
	}
	misses /= total
	dst[n] = hits * misses
	for x := range n {
		misses *= miss + float64(x)*stickiness
		dst[n-1-x] *= misses
	}
}

// binomials is Pascal's triangle.
var binomials = func() (rows [fewInsertions + 1]contactsScratch) {
	for n := range rows {
		rows[n][0] = 1
		for x := 1; x <= n; x++ {
			rows[n][x] = rows[n-1][x-1] + rows[n-1][x]
		}
	}
	return rows
}()

// stirlingStart is the argument from which the series in stirlingRise is exact to rounding.
const stirlingStart = 16

// reachAndMiss gives the Beta-Binomial's chance of some contact, and the log of that of none, in n > stirlingStart
// insertions, each to full relative accuracy. Four log-gammas would lose that when the shapes are large or the
// audience is small.
func reachAndMiss(alpha, beta, n float64) (reach, logMiss float64) {
	miss := 1.0
	for range stirlingStart {
		scale := miss / (alpha + beta)
		reach, miss = reach+scale*alpha, scale*beta
		beta, n = beta+1, n-1
	}
	// The rest is Γ(β + α)·Γ(β + n) / (Γ(β)·Γ(β + α + n)), in which α and n may change places.
	short, long := min(alpha, n), max(alpha, n)
	logMiss = stirlingRise(beta, short) - stirlingRise(beta+long, short) - short*math.Log1p(long/(beta+short))
	return reach - miss*math.Expm1(logMiss), math.Log(miss) + logMiss
}

// stirlingRise is ln Γ(x + a) − ln Γ(x) − a·ln(x + a), written so that no terms cancel.
func stirlingRise(x, a float64) float64 {
	z := a / x
	logRatio := math.Log1p(z)
	bend := logRatio - z
	if z < 0.01 {
		bend = -z * z * (1.0/2 - z*(1.0/3-z*(1.0/4-z*(1.0/5-z*(1.0/6-z*(1.0/7-z/8))))))
	}
	rise := x*bend - logRatio/2
	u, v := 1/x, 1/(x+a)
	gap, power := z*v, v // uᵏ − vᵏ and vᵏ, for k = 1, 3, 5…
	for _, coefficient := range [...]float64{1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188} {
		rise -= coefficient * gap
		gap, power = u*u*gap+power*z*v*(u+v), power*v*v
	}
	return rise
}
