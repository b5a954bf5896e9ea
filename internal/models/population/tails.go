package population

import "math"

// tails holds, level by level from 1 to a tally's depth, each class's chance of that many contacts or more. Reach is
// then a sum of positive terms, so tiny audiences keep their accuracy. Nil stands for no contacts.
type tails []float64

// mostSummed is the most insertions whose tails are summed from their whole distribution.
func mostSummed(depth int) int { return max(fewInsertions, 2*depth) }

// CountWork prices a tally's first use of n insertions of a vehicle.
func CountWork(n float64, depth int) float64 {
	return contactsWork(min(n, float64(mostSummed(depth)))) + 2*float64(depth)*classes
}

// tails are those of n ≥ 1 insertions.
func (h *habit) tails(n, depth int) tails {
	size := len(h.chance)
	result, levels := make(tails, depth*size), make([]float64, depth)
	var scratch contactsScratch
	for q := range size {
		if n <= mostSummed(depth) {
			h.sumTails(levels, &scratch, q, n)
		} else {
			h.peelTails(levels, q, float64(n))
		}
		for level, share := range levels {
			result[level*size+q] = share
		}
	}
	return result
}

// sumTails adds up a class's distribution from the top.
func (h *habit) sumTails(levels []float64, scratch *contactsScratch, q, n int) {
	first, chances := h.contacts(scratch, q, n)
	clear(levels)
	sum := 0.0
	for x := first + len(chances) - 1; x >= 1; x-- {
		if x >= first {
			sum += chances[x-first]
		}
		if x <= len(levels) {
			levels[x-1] = sum
		}
	}
}

// peelTails starts from a class's reach and takes off one level after another, in a time that does not grow with n.
func (h *habit) peelTails(levels []float64, q int, n float64) {
	const noise = 1e-14 // what the subtractions leave of the reach
	chance, stickiness := h.chance[q], max(h.stickiness[q], negligible*negligible)
	concentration := (1 - stickiness) / stickiness
	alpha, beta := concentration*chance, concentration*(1-chance)
	reach, exactly := reachAndMiss(alpha, beta, n)
	tail := reach
	for level := range levels {
		x := float64(level)
		levels[level] = (1-h.regular)*tail + h.regular*clamp(n*chance-x, 0, 1)
		exactly *= (n - x) * (alpha + x) / ((x + 1) * (beta + n - x - 1))
		if tail -= exactly; tail < noise*reach {
			tail = 0
		}
	}
}

// stirlingStart is the argument from which the series in stirlingRise is exact to rounding.
const stirlingStart = 16

// reachAndMiss gives the Beta-Binomial's chances of some contact and of none in n > stirlingStart insertions, each to
// full relative accuracy. Four log-gammas would lose that when the shapes are large or the audience is small.
func reachAndMiss(alpha, beta, n float64) (reach, miss float64) {
	miss = 1
	for range stirlingStart {
		scale := miss / (alpha + beta)
		reach, miss = reach+scale*alpha, scale*beta
		beta, n = beta+1, n-1
	}
	// The rest is Γ(β + α)·Γ(β + n) / (Γ(β)·Γ(β + α + n)), in which α and n may change places.
	short, long := min(alpha, n), max(alpha, n)
	logMiss := stirlingRise(beta, short) - stirlingRise(beta+long, short) - short*math.Log1p(long/(beta+short))
	return reach - miss*math.Expm1(logMiss), miss * math.Exp(logMiss)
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
