package planning

import (
	"math"
	"slices"
)

// pruningHope is how many times more schedules than the allowance can score are still worth starting on, since bounds
// cut most of them off.
const pruningHope = 10

// proof is a branch and bound over the lines that leave a choice. Reach never falls as more is bought, so the last
// and cheapest of them needs no branching.
type proof struct {
	*search
	lines []int
	// cheapest is, by depth, the least that another option of any line from there on costs.
	cheapest []float64
	// diminishing is set where what one line adds never grows as more is bought of any.
	diminishing bool
	best        schedule
	end         float64
}

// prove searches every schedule that could beat best, if the allowance is likely to cover them, and reports whether it did.
func (s *search) prove(best schedule, allowance float64) (schedule, bool) {
	p := proof{search: s, lines: s.dearestFirst(), best: best, end: s.spent + allowance}
	if len(p.lines) == 0 {
		return best, true
	}
	p.cheapest = make([]float64, len(p.lines))
	cheapest := math.Inf(1)
	for depth, i := range slices.Backward(p.lines) {
		cheapest = min(cheapest, p.extra(i, 1))
		p.cheapest[depth] = cheapest
	}
	// A cap sends later contacts to people whom the others missed, and a flighted insertion may fall in a better week.
	p.diminishing = s.contacts == 1 && !s.weekly && !slices.ContainsFunc(s.menus, func(m menu) bool { return m.capped })
	floor := s.floor()
	branchWork := 2*s.tally.MergeWork() + 4*s.tally.ProbeWork()
	if most := int(pruningHope * allowance / branchWork); p.fewestBranches(p.money()-floor) > float64(most) || p.countBranches(0, p.money()-floor, most) > most {
		return best, false
	}
	s.tally.SetAll(s.least())
	finished := p.branch(0, floor)
	return p.best, finished
}

// extra is what an option costs above the line's least.
func (p *proof) extra(line, option int) float64 {
	return p.menus[line].cost(option) - p.menus[line].cost(0)
}

// money is the most that a better schedule can cost.
func (p *proof) money() float64 {
	if p.goal.hasTarget() {
		return p.best.cost * (1 + rounding)
	}
	return p.goal.money
}

// settled reports whether nothing is left to choose but the last line's option.
func (p *proof) settled(depth int, left float64) bool {
	return depth == len(p.lines)-1 || left < p.cheapest[depth]
}

// fewestBranches counts only the schedules in which each line keeps to an equal part of the money.
func (p *proof) fewestBranches(left float64) float64 {
	branching, count := p.lines[:len(p.lines)-1], 1.0
	for _, i := range branching {
		count *= float64(p.menus[i].affordable(0, left/float64(len(branching))) + 1)
	}
	return count
}

// countBranches counts the tree without bounds, and stops once it is past most.
func (p *proof) countBranches(depth int, left float64, most int) int {
	if p.settled(depth, left) {
		return 1
	}
	i, count := p.lines[depth], 1
	options := p.menus[i].affordable(0, left) + 1
	if depth+2 == len(p.lines) {
		return count + options
	}
	for n := range options {
		if count += p.countBranches(depth+1, left-p.extra(i, n), most-count); count > most {
			break
		}
	}
	return count
}

// branch tries the choices from a depth on, whose lines are at their least. It is false when the work ran out.
func (p *proof) branch(depth int, cost float64) bool {
	if !p.spend(80) || p.spent > p.end {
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
	if depth+2 < len(p.lines) && !p.promising(depth, left) {
		return true
	}
	i := p.lines[depth]
	defer p.tally.Set(i, 0)
	for n := p.menus[i].affordable(0, left); n >= 0; n-- {
		p.tally.Set(i, n)
		if !p.branch(depth+1, cost+p.extra(i, n)) {
			return false
		}
	}
	return true
}

// finish gives the last line all that the money buys or, with a target, as little as meets it.
func (p *proof) finish(cost float64) {
	i := p.lines[len(p.lines)-1]
	for n := p.menus[i].affordable(0, p.money()-cost); n >= 0; n-- {
		found := schedule{cost: cost + p.extra(i, n), reach: p.reachWith(i, n)}
		if p.goal.prefers(found, p.best) {
			p.tally.Set(i, n)
			p.best = p.snapshot()
			p.tally.Set(i, 0)
		}
		if found.reach < p.goal.reach {
			return
		}
	}
}

// promising reports whether the lines from a depth on might still bring enough reach for the money left.
func (p *proof) promising(depth int, left float64) bool {
	needed := p.best.reach
	if p.goal.hasTarget() {
		needed = p.goal.reach
	}
	open := p.lines[depth:]
	if p.diminishing {
		// No money does better than the best first option, or first at a discount, does now.
		reach, rate := p.tally.Reach(), 0.0
		for _, i := range open {
			if most := p.menus[i].affordable(0, left); most > 0 {
				rate = max(rate, (p.reachWith(i, 1)-reach)/p.extra(i, 1))
				for to := range p.menus[i].jumps(1, most) {
					rate = max(rate, (p.reachWith(i, to)-reach)/p.extra(i, to))
				}
			}
		}
		return reach+rate*left >= needed*(1-rounding)
	}
	for _, i := range open {
		p.tally.Set(i, p.menus[i].affordable(0, left))
	}
	bound := p.tally.Reach()
	for _, i := range open {
		p.tally.Set(i, 0)
	}
	return bound >= needed*(1-rounding)
}
