package baseline

import (
	"math"
	"math/rand/v2"

	"reachmix/internal/num"
)

// leastScale stands in for a scale that is fixed at 0, which a precision would divide by.
const leastScale = 1e-9

// autoregression is a stationary AR(1): u_t = ρ·u_t−1 + a normal step. Its precision is Q/step, where Q is
// tridiagonal, with −ρ beside a diagonal of 1, 1 + ρ², …, 1 + ρ², 1.
type autoregression struct {
	sd, rho float64
	// step is the variance of a step.
	step float64
}

func newAutoregression(sd, rho float64) autoregression {
	const mostPersistent = 1 - 1e-12
	sd, rho = max(sd, leastScale), min(rho, mostPersistent)
	return autoregression{sd: sd, rho: rho, step: sd * sd * (1 - rho) * (1 + rho)}
}

// draw fills u. It starts from the value before, or from the stationary normal if that is NaN.
func (a autoregression) draw(u []float64, before float64, random *rand.Rand) {
	if math.IsNaN(before) {
		before = a.sd * random.NormFloat64()
	}
	for t, step := 0, math.Sqrt(a.step); t < len(u); t++ {
		before = a.rho*before + step*random.NormFloat64()
		u[t] = before
	}
}

// moments are the sums that uᵀQu is made of: Σ u_t², Σ u_t·u_t+1, and the squares of both ends.
type moments struct{ squares, cross, ends float64 }

// add takes in the columns of a table whose rows are width long, times a weight.
func (m *moments) add(weight float64, table []float64, width int) {
	last := len(table) - width
	m.squares += weight * num.Dot(table, table)
	m.cross += weight * num.Dot(table[:last], table[width:])
	m.ends += weight * (num.Dot(table[:width], table) + num.Dot(table[last:], table[last:]))
}

// energy is uᵀQu/step.
func (a autoregression) energy(m moments) float64 {
	return (m.squares + a.rho*(a.rho*(m.squares-m.ends)-2*m.cross)) / a.step
}

// gradient is that of the log density of count series, given their expected moments.
func (a autoregression) gradient(m moments, count float64, periods int) (dSD, dRho float64) {
	excess, room := a.energy(m)-count*float64(periods), (1-a.rho)*(1+a.rho)
	return excess / a.sd, (m.cross-a.rho*(m.squares-m.ends))/a.step - (excess+count)*a.rho/room
}

// chain is an autoregression seen through white noise. Given that, its precision is Q/step + diag(weights), which is
// L·D·Lᵀ/step with a unit bidiagonal L.
type chain struct {
	autoregression
	// gains is step/D. down and up are −L's band, beside the row that it carries into, going each way.
	gains, down, up, ones []float64
	// variances is the covariance's diagonal, after spread.
	variances []float64
}

func newChain(periods int) chain {
	band := make([]float64, periods+1)
	c := chain{gains: make([]float64, periods), down: band[:periods], up: band[1:], ones: make([]float64, periods), variances: make([]float64, periods)}
	for t := range c.ones {
		c.ones[t] = 1
	}
	return c
}

// factor takes the noise's precision by period, and returns ln det of the prior's precision over the posterior's.
func (c *chain) factor(a autoregression, weights []float64) float64 {
	c.autoregression = a
	determinant, inner := num.NewLogSum(), 1+a.rho*a.rho
	gains, up, last := c.gains[:len(weights)], c.up[:len(weights)], len(weights)-1
	// Each step waits on a division, but under even weights the pivots soon settle, and then need none.
	diagonal, removed, pivot, inverse, repeats := 1.0, 0.0, 0.0, 0.0, 0.0
	for t, weight := range weights {
		if t == last {
			diagonal = 1
		}
		if next := diagonal + a.step*weight - removed; next != pivot || t == last {
			if repeats > 0 {
				determinant.Add(repeats * math.Log(pivot))
			}
			pivot, inverse, repeats = next, 1/next, 0
			removed = a.rho * a.rho * inverse
			determinant.Times(pivot)
		} else {
			repeats++
		}
		gains[t], up[t], diagonal = a.step*inverse, a.rho*inverse, inner
	}
	up[last] = 0
	return math.Log((1-a.rho)*(1+a.rho)) - determinant.Total()
}

// smooth sets some columns of dst to the covariance times weights·src, and so to the posterior mean if src is what
// was seen. Nil weights are 1.
func (c *chain) smooth(dst, src, weights []float64, width, step int) {
	if weights == nil {
		weights = c.ones
	}
	num.Recur(dst, src, weights, c.down, width, step)
	num.Recur(dst, dst, c.gains, c.up, width, -step)
}

// spread fills variances, by Takahashi's recursion, and returns the covariance's moments.
func (c *chain) spread() (m moments) {
	variance, up, variances := 0.0, c.up[:len(c.gains)], c.variances[:len(c.gains)]
	for t := len(c.gains) - 1; t >= 0; t-- {
		m.cross += up[t] * variance
		variance = c.gains[t] + up[t]*up[t]*variance
		variances[t] = variance
		m.squares += variance
	}
	m.ends = variances[0] + variances[len(variances)-1]
	return m
}

// addNoise adds to u a draw of the posterior about its mean.
func (c *chain) addNoise(u []float64, random *rand.Rand) {
	noise := 0.0
	for t := len(u) - 1; t >= 0; t-- {
		noise = math.Sqrt(c.gains[t])*random.NormFloat64() + c.up[t]*noise
		u[t] += noise
	}
}
