package calib

import (
	"math"
	"slices"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

const (
	// trim is the probability cut from each end of the posterior.
	trim = 0.001
	// leastSD keeps the quadrature's weights above the range in which float64 loses digits.
	leastSD = 1e-290
)

// An axis is a coordinate v along which the posterior is smooth. ROIs on it are offsets from an origin, so that a
// posterior far narrower than its distance from 0 keeps its digits.
type axis interface {
	// logKernel is the log density of v, up to a constant.
	logKernel(v float64) float64
	at(v float64) point
	// coordinate is the v of an offset.
	coordinate(offset float64) float64
}

type point struct {
	offset float64
	// logROI is not finite unless the ROI is positive. It stays exact where the ROI underflows.
	logROI float64
	// logStretch is ln(dROI/dv).
	logStretch float64
}

// belief is the trimmed posterior of one channel's ROI.
type belief struct {
	Posterior
	// baseline has no family when the belief before the experiments is flat.
	baseline dist.Distribution

	axis   axis
	origin float64
	// edges cut the trimmed range of v into panels over which the density is smooth.
	edges []float64

	logMass float64
	// entropy is −E ln f.
	entropy float64
	// positive says that Low is above 0, and so that the two figures below are set.
	positive bool
	// logGap is ln E θ − E ln θ, and logSD the standard deviation of ln θ.
	logGap, logSD float64
}

// newBelief multiplies the baseline by the pooled experiments. It fails only where float64 does.
func newBelief(baseline dist.Distribution, pooled Estimate) (*belief, bool) {
	b := &belief{baseline: baseline}
	product := num.TruncatedNormal{Loc: pooled.PointEstimate, Scale: pooled.StandardError, High: math.Inf(1)}
	if baseline.Family != "" {
		product.Low, product.High = baseline.Support()
	}
	switch baseline.Family {
	case dist.FamilyLogNormal, dist.FamilyGamma, dist.FamilyBeta:
		curved := newCurvedAxis(baseline, pooled)
		if curved.width > normalWidth {
			b.axis, b.origin, b.edges = curved, curved.origin, curved.trimmedEdges()
			return b, b.integrate()
		}
		peak := curved.at(0)
		product.Loc, product.Scale = curved.origin+peak.offset, curved.width*math.Exp(peak.logStretch)
	case dist.FamilyNormal, dist.FamilyHalfNormal, dist.FamilyTruncatedNormal:
		both := math.Hypot(product.Scale, baseline.Scale)
		mine, theirs := baseline.Scale/both, product.Scale/both
		product.Loc = product.Loc*mine*mine + baseline.Loc*theirs*theirs
		product.Scale = min(product.Scale, baseline.Scale) * max(mine, theirs)
	}
	straight := newStraightAxis(product)
	low, high := straight.shape.Quantile(trim), straight.shape.Quantile(1-trim)
	b.axis, b.origin, b.edges = straight, straight.origin, []float64{low, low/2 + high/2, high}
	return b, b.integrate()
}

// straightAxis carries a truncated normal, with its mode as the origin.
type straightAxis struct {
	origin float64
	shape  num.TruncatedNormal
}

func newStraightAxis(n num.TruncatedNormal) *straightAxis {
	mode := n.Mode()
	return &straightAxis{mode, num.TruncatedNormal{Loc: n.Loc - mode, Scale: n.Scale, Low: n.Low - mode, High: n.High - mode}}
}

func (a *straightAxis) logKernel(v float64) float64 { return a.shape.LogKernel(v) }

func (a *straightAxis) at(v float64) point { return point{offset: v, logROI: math.Log(a.origin + v)} }

func (a *straightAxis) coordinate(offset float64) float64 { return offset }

// ends returns the coordinates of Low and High.
func (b *belief) ends() (low, high float64) { return b.edges[0], b.edges[len(b.edges)-1] }

// node is a quadrature point and its probability.
type node struct {
	point
	weight float64
}

// integrate works out the moments and the entropy, and reports whether they are numbers.
func (b *belief) integrate() bool {
	if len(b.edges) == 0 {
		return false
	}
	from, to := b.ends()
	low, high := b.axis.at(from), b.axis.at(to)
	b.Low, b.High, b.positive = b.origin+low.offset, b.origin+high.offset, num.Finite(low.logROI)
	if b.positive {
		b.gradeTowardZero()
	}
	nodes := b.nodes()

	var centre, variance float64
	for _, n := range nodes {
		centre += n.weight * n.offset
	}
	span := high.offset - low.offset // squares are taken in this unit, so that they stay in range
	for _, n := range nodes {
		variance += n.weight * square((n.offset-centre)/span)
	}
	b.Mean, b.SD = b.origin+centre, span*math.Sqrt(variance)
	if b.positive {
		b.integrateLogs(nodes, centre)
	}
	return num.Finite(b.Low) && num.Finite(b.High) && num.Finite(b.SD) && num.Finite(b.entropy) && b.SD > leastSD
}

// gradeTowardZero adds ever narrower panels where ln θ bends ever more sharply.
func (b *belief) gradeTowardZero() {
	const ratio, most = 5, 14 // a panel of this ratio integrates ln θ to 1e-10; what lies under the last counts for less
	from, to := b.ends()
	for roi, added := b.High/ratio, 0; roi > b.Low && added < most; roi, added = roi/ratio, added+1 {
		if v := b.axis.coordinate(roi - b.origin); v > from && v < to {
			b.edges = append(b.edges, v)
		}
	}
	slices.Sort(b.edges)
}

// nodes lays out the quadrature, and sets the mass and the entropy on the way.
func (b *belief) nodes() []node {
	nodes := make([]node, 0, num.PanelPoints*(len(b.edges)-1))
	var mass, logDensities float64
	for i := 1; i < len(b.edges); i++ {
		for v, weight := range num.Panels(b.edges[i-1], b.edges[i], 1) {
			logKernel := b.axis.logKernel(v)
			if weight *= math.Exp(logKernel); weight > 0 {
				n := node{b.axis.at(v), weight}
				nodes = append(nodes, n)
				mass += weight
				logDensities += weight * (logKernel - n.logStretch)
			}
		}
	}
	for i := range nodes {
		nodes[i].weight /= mass
	}
	b.logMass = math.Log(mass)
	b.entropy = b.logMass - logDensities/mass
	return nodes
}

// integrateLogs works with u = θ/mean − 1, because ln θ itself has no digits left for a narrow posterior.
func (b *belief) integrateLogs(nodes []node, centre float64) {
	logMean, unit := math.Log(b.Mean), b.SD/b.Mean
	var squares float64
	for _, n := range nodes {
		u := (n.offset - centre) / b.Mean
		var gap float64 // u − ln(1 + u)
		switch size := math.Abs(u); {
		case size < 1e-4:
			gap = u * u * (1.0/2 - u*(1.0/3-u/4))
		case size < 0.5:
			gap = u - math.Log1p(u)
		default:
			gap = u - (n.logROI - logMean)
		}
		b.logGap += n.weight * gap
		squares += n.weight * square((u-gap)/unit)
	}
	b.logSD = unit * math.Sqrt(squares-square(b.logGap/unit))
}

// Densities returns a calibrated channel's curves at two or more points, and nil for any other channel.
func (c *Channel) Densities(points int) *Curves {
	b := c.belief
	if b == nil {
		return nil
	}
	curves := &Curves{ROI: make(Curve, points), Posterior: make(Curve, points)}
	from, to := b.ends()
	low, high := b.axis.at(from).offset, b.axis.at(to).offset
	for i := range points {
		share := float64(i) / float64(points-1)
		offset := (1-share)*low + share*high
		v := min(max(b.axis.coordinate(offset), from), to)
		curves.ROI[i] = b.origin + offset
		curves.Posterior[i] = math.Exp(b.axis.logKernel(v) - b.axis.at(v).logStretch - b.logMass)
	}
	densities := func(d dist.Distribution) Curve {
		values := make(Curve, points)
		for i, roi := range curves.ROI {
			values[i] = math.Exp(d.LogDensity(roi))
		}
		return values
	}
	curves.Prior = densities(c.Prior)
	if b.baseline.Family != "" {
		curves.Baseline = densities(b.baseline)
	}
	for _, experiment := range c.Experiments {
		curves.Experiments = append(curves.Experiments,
			densities(dist.Normal(experiment.Adjusted.PointEstimate, experiment.Adjusted.StandardError)))
	}
	return curves
}

func square(x float64) float64 { return x * x }
