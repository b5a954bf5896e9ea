package population

import (
	"cmp"
	"math"
	"slices"

	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// rateHabit is a channel's: a kind's contacts are Poisson, at its own multiple of the volume.
type rateHabit struct {
	weights, rate []float64 // the rates have the mean 1
	// regular is the share of each kind whose contacts are evenly spaced, for a curve that rises too sharply for chance.
	regular float64
	limit   float64 // the volume at which the channel has reached all whom it can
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
	clear(dst)
	switch {
	case mean == 0:
		dst[0] = 1
		return 0
	case len(dst) == 1:
		reach = -math.Expm1(-mean)
		dst[0] = 1 - reach
	default:
		walk(dst, -mean, faded*min(1, mean), func(x float64) float64 { return mean / (x + 1) })
		if reach = 1 - dst[0]; mean < 0.01 {
			reach = -math.Expm1(-mean)
		}
	}
	return mixRegular(dst, reach, h.regular, mean)
}

// A channel's shape runs from the sharpest curve to the one with the heaviest users. From 0 up it is the log of the
// power in its rates, (z − start)₊^power. Below 0, it is minus the regular share.
const (
	sharpestShape = -1.0
	mostRatePower = 20
	// From one point, the power is usualRatePower or, with max_reach, ratePowerScale·spread^1.5, from 1 to mostUsualPower.
	usualRatePower = 4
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
	power := math.Exp(max(0, shape))
	h.regular = clamp(-shape, 0, 1)
	for g := range h.rate {
		if h.rate[g] = 0; gridPoint(g) > start {
			h.rate[g] = math.Exp(power * math.Log((gridPoint(g)-start)/(gridEnd-start)))
		}
	}
	scale := 1 / num.Dot(h.weights, h.rate)
	for g := range h.rate {
		h.rate[g] *= scale
	}
}

// passThrough gives the curve this shape, and the start at which it meets the point.
func (h *rateHabit) passThrough(point plan.Point, shape float64) {
	reach := clamp(point.Reach, 1e-9, 1-1e-9)
	// Past this start, too few people have any rate to make up the reach.
	latest := min(-num.NormalQuantile(reach)+gridStep, gridEnd-gridStep)
	// What a volume wastes on people who have seen it already tells starts apart even where that is little.
	waste := func(reach float64) float64 { return math.Log(max(1e-12, 1-reach/point.Amount)) }
	gap := func(logLead float64) float64 {
		h.setRates(latest-math.Exp(logLead), shape)
		return settled(waste(reachOf(h, point.Amount))-waste(reach), 1e-9)
	}
	const latestLead, earliestLead = -3, 6
	if solve(gap, latestLead, earliestLead, 1e-9) == earliestLead {
		// Not even equal rates reach so many by chance.
		h.regular = 0
		byChance := reachOf(h, point.Amount)
		h.regular = 1
		h.regular = clamp((reach-byChance)/max(1e-300, reachOf(h, point.Amount)-byChance), 0, 1)
	}
}

// fitChannel meets one point exactly, and the others as nearly as one shape can. Doubt is added to a shape that nothing
// measures.
func fitChannel(points []plan.Point, maxReach, doubt float64) *rateHabit {
	h := &rateHabit{weights: gridWeights[:], rate: make([]float64, gridPoints), limit: math.Inf(1)}
	switch len(points) {
	case 0:
		h.fillUniverse(maxReach, doubt)
		return h
	case 1:
		shape := math.Log(usualRatePower)
		if maxReach > 0 {
			// The more a channel's users differ, the heavier is their tail.
			h.passThrough(points[0], shape)
			shape = math.Log(clamp(ratePowerScale*math.Pow(h.spreadAmong(maxReach), 1.5), 1, mostUsualPower))
		}
		h.passThrough(points[0], max(0, shape+doubt))
	default:
		// A publisher's first point is often too small to tell much.
		exact := points[0]
		if len(points) > 2 {
			exact = slices.SortedFunc(slices.Values(points), func(a, b plan.Point) int { return cmp.Compare(a.Amount, b.Amount) })[len(points)/2]
		}
		solve(func(shape float64) (gap float64) {
			h.passThrough(exact, shape)
			for _, point := range points {
				gap += math.Log(point.Amount/exact.Amount) * math.Log(reachOf(h, point.Amount)/point.Reach)
			}
			return settled(gap, 1e-5)
		}, sharpestShape, math.Log(mostRatePower), 1e-3)
	}
	if maxReach > 0 && reachOf(h, plan.MostVolume) > maxReach {
		h.limit = math.Exp(solve(func(logVolume float64) float64 {
			return settled(reachOf(h, math.Exp(logVolume))/maxReach-1, 1e-9)
		}, math.Log(maxReach), math.Log(plan.MostVolume), 1e-9))
	}
	return h
}

// fillUniverse is for a channel of which only max_reach is known: exactly so many people have a rate.
func (h *rateHabit) fillUniverse(maxReach, doubt float64) {
	users := clamp(maxReach, 0, 1-1e-9)
	start := clamp(-num.NormalQuantile(users), gridStep/2-gridEnd, gridEnd-gridStep/2)
	// On the edge of a cell, every kind's rate is well above 0.
	first := int(math.Round((start+gridEnd)/gridStep + 0.5))
	h.weights = slices.Clone(h.weights)
	for _, side := range []struct {
		weights []float64
		share   float64
	}{{h.weights[:first], 1 - users}, {h.weights[first:], users}} {
		var sum float64
		for _, weight := range side.weights {
			sum += weight
		}
		for g := range side.weights {
			side.weights[g] *= side.share / sum
		}
	}
	h.setRates(gridPoint(first)-gridStep/2, doubt)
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
