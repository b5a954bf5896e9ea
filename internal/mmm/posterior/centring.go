package posterior

import (
	"math"

	"reachmix/internal/num"

	"gonum.org/v1/gonum/floats"
)

// centring maps a term's geo coordinates x to its deviations, so that x is about standard normal whatever the spread
// η. It takes the likelihood of δ = η·dev to be exp(pull·δ − δᵀMδ/2), M = diag(q) − slack·qqᵀ/Σq, and whitens the
// normal that this and dev's prior give. With k_g = 1/√(1 + η²q_g), v = q·k² and R² = 1 − slack + slack·Σv/Σq:
//
//	dev = k·x + η·k²·pull + v·t,   t = (slack·η²/Σq)·(Σ q·k·x/(R + R²) + η·Σ v·pull/R²)
//
// It is the non-centred form where the data say little, and the centred one where they say much.
type centring struct {
	precision, pull []float64 // q and pull, by geo
	total           float64   // Σq
	// slack is the share of a shift common to all geos that the term's level takes up.
	slack float64
}

func newCentring(precision, pull []float64, slack float64) centring {
	return centring{precision: precision, pull: pull, total: floats.Sum(precision), slack: slack}
}

// centred is a centring at one spread.
type centred struct {
	*centring
	spread     float64
	x, k       []float64
	r          float64
	along, off float64 // Σ q·k·x and Σ v·pull
}

func (c *centred) prepare(of *centring, spread float64) {
	c.centring, c.spread = of, spread
	var sum, off float64
	k, pull := c.k[:len(of.precision)], of.pull[:len(of.precision)]
	for g, q := range of.precision {
		squared := 1 / (1 + spread*spread*q)
		k[g] = math.Sqrt(squared)
		sum += q * squared
		off += q * squared * pull[g]
	}
	c.r, c.off = math.Sqrt(1-c.slack+c.slack*sum/c.total), off
}

// common returns t, and its derivative by Σ q·k·x.
func (c *centred) common() (t, dAlong float64) {
	scale := c.slack * c.spread * c.spread / c.total
	dAlong = scale / (c.r + c.r*c.r)
	return dAlong*c.along + scale*c.spread*c.off/(c.r*c.r), dAlong
}

// apply sets dev from c.x, and adds its log prior and the log Jacobian to logDensity.
func (c *centred) apply(dev []float64, of *centring, spread float64, logDensity *num.LogSum) {
	c.prepare(of, spread)
	x, k, pull := c.x[:len(dev)], c.k[:len(dev)], c.pull[:len(dev)]
	along, jacobian := 0.0, *logDensity
	for g, q := range c.precision[:len(dev)] {
		along += q * k[g] * x[g]
		jacobian.Times(k[g])
	}
	c.along = along
	t, _ := c.common()
	squares := 0.0
	for g, q := range c.precision[:len(dev)] {
		dev[g] = k[g] * (x[g] + k[g]*(spread*pull[g]+q*t))
		squares += dev[g] * dev[g]
	}
	jacobian.Times(1 / c.r)
	jacobian.Add(-squares / 2)
	*logDensity = jacobian
}

// back turns dDev, which leaves out dev's prior, into the gradient by x, and returns the gradient by the spread.
func (c *centred) back(dX, dDev, dev []float64) float64 {
	eta, r := c.spread, c.r
	_, tByAlong := c.common()
	x, k, pull := c.x[:len(dev)], c.k[:len(dev)], c.pull[:len(dev)]
	// As dk/dη = −η·v·k and dv/dη = −2η·v², each sum below is a derivative by η, less such a factor.
	var dT, direct, throughK, sumV, sumSlope, alongSlope, offSlope float64
	for g, q := range c.precision[:len(dev)] {
		total, squared := dDev[g]-dev[g], k[g]*k[g]
		v, own := q*squared, k[g]*x[g]
		dX[g] = total * k[g]
		dT += total * v
		direct += total * squared * pull[g]
		throughK += total * v * (2*dev[g] - own)
		sumV += v
		sumSlope += v * v
		alongSlope += v * q * own
		offSlope += v * v * pull[g]
	}
	for g, q := range c.precision[:len(dev)] {
		dX[g] += dT * tByAlong * q * k[g]
	}
	share := c.slack / c.total
	rSlope := -share * eta * sumSlope / r
	tSlope := share * eta * ((2*c.along-eta*eta*alongSlope-eta*c.along*(1+2*r)*rSlope/(r+r*r))/(r+r*r) +
		eta*(3*c.off-2*eta*eta*offSlope-2*eta*c.off*rSlope/r)/(r*r))
	return direct - eta*throughK + dT*tSlope - eta*sumV - rSlope/r
}

// invert sets c.x to the coordinates of dev.
func (c *centred) invert(dev []float64, of *centring, spread float64) {
	c.prepare(of, spread)
	c.along = 0
	t, tByAlong := c.common()
	for g, q := range c.precision {
		c.x[g] = dev[g]/c.k[g] - c.k[g]*(spread*c.pull[g]+q*t)
		c.along += q * c.k[g] * c.x[g]
	}
	for g, q := range c.precision {
		c.x[g] -= tByAlong * c.r * c.along * q * c.k[g]
	}
}
