package planning

import (
	"math"

	"reachmix/internal/models/population"
)

// pruningHope is how many times more schedules than the allowance can score are still worth starting on, since bounds
// cut most of them off.
const pruningHope = 10

// proof is a branch and bound over the vehicles that leave a choice. Reach never falls as insertions are added, so
// the last and cheapest of them needs no branching.
type proof struct {
	*search
	vehicles []int
	best     schedule
	end      float64
}

// prove searches every schedule that could beat best, if the allowance is likely to cover them, and reports whether it did.
func (s *search) prove(best schedule, allowance float64) (schedule, bool) {
	p := proof{search: s, vehicles: s.dearestFirst(), best: best, end: s.spent + allowance}
	if len(p.vehicles) == 0 {
		return best, true
	}
	floor := costOf(s.least, s.costs)
	branchWork := 2*population.MergeWork(s.contacts) + 4*population.ProbeWork(s.contacts)
	if most := int(pruningHope * allowance / branchWork); p.countBranches(0, p.money()-floor, most) > most {
		return best, false
	}
	s.tally.SetAll(s.least)
	finished := p.branch(0, floor)
	return p.best, finished
}

// money is the most that a better schedule can cost.
func (p *proof) money() float64 {
	if p.goal.hasTarget() {
		return p.best.cost * (1 + rounding)
	}
	return p.goal.money
}

// settled reports whether nothing is left to choose but the last vehicle's insertions.
func (p *proof) settled(depth int, left float64) bool {
	return depth == len(p.vehicles)-1 || left < p.costs[p.vehicles[len(p.vehicles)-1]]
}

// countBranches counts the tree without bounds, and stops once it is past most.
func (p *proof) countBranches(depth int, left float64, most int) int {
	if p.settled(depth, left) {
		return 1
	}
	i, count := p.vehicles[depth], 1
	for extra := range p.affordable(i, p.least[i], left) - p.least[i] + 1 {
		if count += p.countBranches(depth+1, left-float64(extra)*p.costs[i], most-count); count > most {
			break
		}
	}
	return count
}

// branch tries the choices from a depth on, whose vehicles are at their minimums. It is false when the work ran out.
func (p *proof) branch(depth int, cost float64) bool {
	if !p.spend(50) || p.spent > p.end {
		return false
	}
	left := p.money() - cost
	if left < 0 {
		return true
	}
	if p.settled(depth, left) {
		p.finish(cost)
		return true
	}
	if depth+2 < len(p.vehicles) && !p.promising(depth, left) {
		return true
	}
	i := p.vehicles[depth]
	defer p.tally.Set(i, p.least[i])
	for n := p.affordable(i, p.least[i], left); n >= p.least[i]; n-- {
		p.tally.Set(i, n)
		if !p.branch(depth+1, cost+float64(n-p.least[i])*p.costs[i]) {
			return false
		}
	}
	return true
}

// finish gives the last vehicle all that the money buys or, with a target, as little as meets it.
func (p *proof) finish(cost float64) {
	i := p.vehicles[len(p.vehicles)-1]
	for n := p.affordable(i, p.least[i], p.money()-cost); n >= p.least[i]; n-- {
		found := schedule{cost: cost + float64(n-p.least[i])*p.costs[i], reach: p.reachWith(i, n)}
		if p.goal.prefers(found, p.best) {
			p.tally.Set(i, n)
			p.best = p.snapshot()
			p.tally.Set(i, p.least[i])
		}
		if found.reach < p.goal.reach {
			return
		}
	}
}

// promising reports whether the vehicles from a depth on might still bring enough reach for the money left.
func (p *proof) promising(depth int, left float64) bool {
	needed := p.best.reach
	if p.goal.hasTarget() {
		needed = p.goal.reach
	}
	open := p.vehicles[depth:]
	if p.contacts == 1 {
		// With diminishing returns, no money does better than the best next insertion does now.
		reach, rate := p.tally.Reach(), 0.0
		for _, i := range open {
			if p.costs[i] <= left {
				rate = math.Max(rate, (p.reachWith(i, p.least[i]+1)-reach)/p.costs[i])
			}
		}
		return reach+rate*left >= needed*(1-rounding)
	}
	for _, i := range open {
		p.tally.Set(i, p.affordable(i, p.least[i], left))
	}
	bound := p.tally.Reach()
	for _, i := range open {
		p.tally.Set(i, p.least[i])
	}
	return bound >= needed*(1-rounding)
}
