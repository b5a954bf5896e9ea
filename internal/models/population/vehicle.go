package population

import (
	"cmp"
	"math"
	"slices"

	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// The two tuned constants of a vehicle's curve. docs/default-model.md tells how they were chosen.
const (
	basePower  = 1.7
	powerSlope = 2.0
)

// Audiences outside this range are independent of the other lines: no duplication of theirs can move a result.
const (
	leastAudience = 1e-30
	mostAudience  = 1 - 1e-12
)

// leastChance keeps a chance inside (0, 1), where a change of odds can still move it.
const leastChance = 1e-9

// curvePower sets the weight of the heavy users, which is highest for small, loyal audiences. A surplus works the other
// way: it comes from many people's single sittings, as over an evening's television, and not from a devoted few.
func curvePower(audience, loyalty, surplus float64) float64 {
	slope := powerSlope / math.Sqrt(audience)
	return max(leastPower, min(basePower+slope*min(loyalty, mostCurveLoyalty), mostPower)/(1+slope*surplus))
}

// A vehicle's shape is the log of its curve's power. Past that of the heaviest tail, it goes on for one more unit, in
// which ever more of the audience comes from a chance that everyone has.
var (
	lightestTail = math.Log(leastPower)
	heaviestTail = math.Log(60)
)

// usualShape is taken where no longer reach than r2 is known.
func usualShape(audience, loyalty, surplus float64) float64 {
	return math.Log(curvePower(clamp(audience, leastCurveAudience, 1), loyalty, surplus))
}

// newInsertionHabit has this audience and loyalty exactly. A surplus steepens its curve as more loyalty would.
func newInsertionHabit(audience, loyalty, surplus, shape float64) *insertionHabit {
	if audience < leastAudience || audience > mostAudience {
		return &insertionHabit{weights: []float64{1}, chance: []float64{audience}, stickiness: []float64{min(loyalty, mostStickiness)}}
	}
	// The rest of the loyalty is the spread within the kinds, which keeps a long plan's distribution smooth.
	const betweenKinds = 0.985
	held, steepness := clamp(audience, leastCurveAudience, 1-leastCurveAudience), betweenKinds*loyalty+surplus
	floor := max(0, shape-heaviestTail) * held * max(0, 1-steepness/mostCurveLoyalty)
	c, stickiness := new(curve), new(curve)
	c.fit((held-floor)/(1-floor), steepness*held/(held-floor), math.Exp(min(shape, heaviestTail)))
	for g := range c {
		c[g] = clamp(floor+(1-floor)*c[g], leastChance*min(1, 1e3*audience), 1-leastChance)
	}
	for g, chance := range c {
		rise := (c[min(g+1, gridPoints-1)] - c[max(g-1, 0)]) / 2
		stickiness[g] = min(0.5, rise*rise/(chance*(1-chance)+rise*rise))
	}
	h := &insertionHabit{weights: gridWeights[:], chance: c[:], stickiness: stickiness[:]}
	h.matchFigures(audience, loyalty)
	return h
}

// notableCurveMiss is the relative gap in reach from which a curve's point counts as missed.
const notableCurveMiss = 0.01

// fitVehicle meets the vehicle's points by the shape of its curve. Where that cannot be done, or no r2 was measured,
// they decide its loyalty.
func fitVehicle(v *Line) *insertionHabit {
	h := newInsertionHabit(v.Audience, v.Loyalty, 0, usualShape(v.Audience, v.Loyalty, 0))
	if len(v.Points) == 0 || len(h.chance) == 1 {
		return h
	}
	points := slices.SortedFunc(slices.Values(v.Points), func(a, b plan.Point) int { return cmp.Compare(a.Amount, b.Amount) })
	miss := func(points []plan.Point, loyalty, shape float64) (gap float64) {
		h = newInsertionHabit(v.Audience, loyalty, 0, shape)
		for _, point := range points {
			gap += math.Log(reachOf(h, point.Amount) / point.Reach)
		}
		return settled(gap, 2e-4)
	}
	solveShape := func(gap func(shape float64) float64) { solve(gap, lightestTail, heaviestTail+0.999, 1e-3) }
	solveLoyalty := func(points []plan.Point, shape func(loyalty float64) float64) {
		solve(func(logOdds float64) float64 {
			loyalty := num.Logistic(logOdds)
			return miss(points, loyalty, shape(loyalty))
		}, math.Log(v.Audience)-8, 8, 1e-4)
	}
	if v.Measured {
		solveShape(func(shape float64) float64 { return miss(points, v.Loyalty, shape) })
		// A third insertion is no surer a figure than the second.
		if _, gap := worstPoint(h, points); gap <= notableCurveMiss || points[len(points)-1].Amount <= 3 {
			return h
		}
	}
	if len(points) == 1 {
		solveLoyalty(points, func(loyalty float64) float64 { return usualShape(v.Audience, loyalty, 0) })
		return h
	}
	early, late := points[:len(points)/2], points[len(points)/2:]
	solveShape(func(shape float64) float64 {
		solveLoyalty(early, func(float64) float64 { return shape })
		loyalty, _ := h.loyalties()
		return miss(late, loyalty, shape)
	})
	return h
}

// worstPoint is the one whose reach the habit misses most, relative to that reach.
func worstPoint(h habit, points []plan.Point) (worst plan.Point, gap float64) {
	for _, point := range points {
		if miss := math.Abs(reachOf(h, point.Amount)/point.Reach - 1); miss > gap {
			worst, gap = point, miss
		}
	}
	return worst, gap
}
