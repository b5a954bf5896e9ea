package population

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// rateHabit is a channel's: a kind's contacts are Poisson, at its own multiple of the volume.
type rateHabit struct {
	weights, rate []float64 // the rates have the mean 1
	// regular is the share of each kind whose contacts are evenly spaced, for a curve that rises too sharply for chance.
	regular      float64
	limit        float64 // the volume at which the channel has reached all whom it can
	start, shape float64
}

func (h *rateHabit) shares() []float64                     { return h.weights }
func (h *rateHabit) mean(kind int, volume float64) float64 { return volume * h.rate[kind] }
func (h *rateHabit) inventory() float64                    { return h.limit }

func (h *rateHabit) most(volume float64) float64 {
	if volume == 0 {
		return 0
	}
	return math.Inf(1)
}

func (h *rateHabit) contacts(dst []float64, kind int, volume float64) (reach float64) {
	mean := volume * h.rate[kind]
	none := expOfMinus(mean)
	if reach = 1 - none; mean < 0.01 { // the series of 1 − e⁻ˣ, which does not cancel
		reach = mean * (1 - mean*(1.0/2-mean*(1.0/6-mean*(1.0/24-mean*(1.0/120-mean*(1.0/720-mean/5040))))))
	}
	dst[0] = none
	switch {
	case len(dst) == 1:
	case mean > -logFaded:
		clear(dst)
		walk(dst, -mean, faded, func(x float64) float64 { return mean / (x + 1) })
	default: // walk, without its calls
		x := 1
		for level, floor := none*mean, faded*reach; x < len(dst) && (level > floor || float64(x) < mean); x++ {
			dst[x] = level
			level *= mean / float64(x+1)
		}
		clear(dst[x:])
	}
	if h.regular > 0 {
		return mixRegular(dst, reach, h.regular, mean)
	}
	return reach
}

// expOfMinus spares the call for the many kinds whose mean is 0, tiny or huge.
func expOfMinus(x float64) float64 {
	switch {
	case x < 1e-4:
		return 1 - x*(1-x*(1.0/2-x/6))
	case x > -logFaded:
		return 0
	}
	return math.Exp(-x)
}

// A channel's shape runs from the sharpest curve to the one with the heaviest users. From 0 up it is the log of the
// power in its rates, (z − start)₊^power. Below 0, it is minus the regular share.
const (
	sharpestShape = -1.0
	mostRatePower = 20
	// From one point, the power is 4 or, with max_reach, ratePowerScale·spread^1.5, from 1 to mostUsualPower.
	usualRateShape = 2 * math.Ln2
	ratePowerScale = 1.5
	mostUsualPower = 10
	// shapeDoubt moves the shape of a curve of one point for a reach range.
	shapeDoubt = 1.0
)

// spreadAmong is the mean square of the rates among so many users, with their mean at 1.
func (h *rateHabit) spreadAmong(users float64) (spread float64) {
	for g, rate := range h.rate {
		spread += users * h.weights[g] * rate * rate
	}
	return spread
}

// setRates starts them at this point of the latent normal.
func (h *rateHabit) setRates(start, shape float64) {
	power, unit := math.Exp(max(0, shape)), 1/(gridEnd-start)
	h.start, h.shape, h.regular = start, shape, clamp(-shape, 0, 1)
	for g := range h.rate {
		switch x := max(0, gridPoint(g)-start) * unit; {
		case x == 0 || shape <= 0:
			h.rate[g] = x
		case shape == usualRateShape:
			h.rate[g] = x * x * x * x
		default:
			h.rate[g] = math.Exp(power * math.Log(x))
		}
	}
	floats.Scale(1/num.Dot(h.weights, h.rate), h.rate)
}

// curveFit is a channel's habit while it is fitted. Each search for the rates' start begins where the last one ended.
type curveFit struct {
	*rateHabit
	point plan.Point
	// lead is the log of how far the start lies before the latest possible, less the shape.
	lead, slope float64
}

// latestStart is that past which too few people have any rate to make up the point's reach.
func (c *curveFit) latestStart() float64 {
	return min(gridStep-num.NormalQuantile(clamp(c.point.Reach, 1e-9, 1-1e-9)), gridEnd-gridStep)
}

// passThrough gives the curve this shape, and the start at which it meets the point to within a relative tolerance.
func (c *curveFit) passThrough(shape, tolerance float64) {
	const latestLead, earliestLead = -3, 6
	reach, volume := clamp(c.point.Reach, 1e-9, 1-1e-9), c.point.Amount
	latest := c.latestStart()
	// What a volume wastes on people who have seen it already tells starts apart even where that is little.
	waste := func(reach float64) float64 { return math.Log(max(1e-12, 1-reach/volume) / reach) }
	logLead := solveNear(func(logLead float64) float64 {
		c.setRates(latest-math.Exp(logLead), shape)
		return settled(waste(reachOf(c.rateHabit, volume))-waste(reach), tolerance)
	}, c.lead+max(0, shape), &c.slope, latestLead, earliestLead)
	if c.lead = logLead - max(0, shape); logLead == earliestLead {
		// Not even equal rates reach so many by chance.
		c.regular = 0
		byChance := reachOf(c.rateHabit, volume)
		c.regular = 1
		c.regular = clamp((reach-byChance)/max(1e-300, reachOf(c.rateHabit, volume)-byChance), 0, 1)
	}
}

// The tolerances of a fit that is the answer, and of one that only leads to it or bounds it.
const exactly, roughly = 1e-8, 1e-3

// fitChannel meets one point by the start of its rates, and the others by their shape.
func fitChannel(points []plan.Point, maxReach float64) *rateHabit {
	h := &rateHabit{weights: gridWeights[:], rate: make([]float64, gridPoints), limit: math.Inf(1)}
	if len(points) == 0 {
		h.fillUniverse(maxReach)
		return h
	}
	c, shape := curveFit{rateHabit: h, point: points[0], slope: -1}, usualRateShape
	switch {
	case len(points) > 1:
		// A publisher's first point is often too small to tell much.
		if len(points) > 2 {
			c.point = slices.SortedFunc(slices.Values(points), func(a, b plan.Point) int { return cmp.Compare(a.Amount, b.Amount) })[len(points)/2]
		}
		shape = solveNear(func(shape float64) (gap float64) {
			c.passThrough(shape, 1e-5)
			for _, point := range points {
				if point != c.point {
					gap += math.Log(point.Amount/c.point.Amount) * math.Log(reachOf(h, point.Amount)/point.Reach)
				}
			}
			return settled(gap, 2e-5)
		}, shape, new(0.02), sharpestShape, math.Log(mostRatePower))
	case maxReach > 0:
		// The more a channel's users differ, the heavier is their tail.
		c.passThrough(shape, roughly)
		shape = math.Log(clamp(ratePowerScale*math.Pow(h.spreadAmong(maxReach), 1.5), 1, mostUsualPower))
	}
	c.passThrough(shape, exactly)
	if _, gap := worstPoint(h, points); len(points) > 1 && gap > 2*roughly && h.regular == 0 {
		h.polish(points)
	}
	c.endAt(maxReach, exactly)
	return h
}

// endAt ends the inventory where the curve meets maxReach, if it does.
func (c *curveFit) endAt(maxReach, tolerance float64) {
	if c.limit = math.Inf(1); maxReach == 0 || reachOf(c.rateHabit, plan.MostVolume) <= maxReach {
		return
	}
	least, odds := math.Log(c.point.Amount), num.Logit(min(maxReach, 1-1e-9))
	c.limit = math.Exp(solveNear(func(logVolume float64) float64 {
		return settled(num.Logit(reachOf(c.rateHabit, math.Exp(logVolume)))-odds, tolerance)
	}, least+1.5*(odds-num.Logit(c.point.Reach)), new(0.6), math.Log(maxReach), math.Log(plan.MostVolume)))
}

// bent is the habit of a channel with one point at most, under another shape that is as plausible.
func (h *rateHabit) bent(points []plan.Point, maxReach, change float64) *rateHabit {
	other := *h
	other.rate = make([]float64, gridPoints)
	if len(points) == 0 {
		other.setRates(h.start, change)
		return &other
	}
	c := curveFit{rateHabit: &other, point: points[0], slope: -1}
	c.lead = math.Log(c.latestStart()-h.start) - max(0, h.shape)
	c.passThrough(max(0, h.shape+change), roughly)
	c.endAt(maxReach, roughly)
	return &other
}

// fillUniverse is for a channel of which only max_reach is known: exactly so many people have a rate.
func (h *rateHabit) fillUniverse(maxReach float64) {
	users := clamp(maxReach, leastAudience, 1-1e-9)
	start := clamp(-num.NormalQuantile(users), gridStep/2-gridEnd, gridEnd-gridStep/2)
	// On the edge of a cell, every kind's rate is well above 0.
	first := int(math.Round((start+gridEnd)/gridStep + 0.5))
	h.weights = slices.Clone(h.weights)
	for _, side := range []struct {
		weights []float64
		share   float64
	}{{h.weights[:first], 1 - users}, {h.weights[first:], users}} {
		floats.Scale(side.share/floats.Sum(side.weights), side.weights)
	}
	h.setRates(gridPoint(first)-gridStep/2, 0)
}

// seenAt is each kind's chance of being among those whom a channel's duplications concern.
func (h *rateHabit) seenAt(points []plan.Point) []float64 {
	volume := math.MaxFloat32
	if len(points) > 0 {
		volume = points[0].Amount
	}
	seen, none := make([]float64, len(h.rate)), make([]float64, 1)
	for kind := range seen {
		seen[kind] = h.contacts(none, kind, volume)
	}
	return seen
}
