package planning

import (
	"math"
	"slices"

	"reachmix/internal/models/population"
)

// The shares of the spare work that the stages may use which only improve an answer.
const (
	exchangeShare = 0.15
	proofShare    = 0.3
	frontierShare = 0.05
)

// probesPerLine bounds the exchanges of a plan with channels. Its steps are fine, so they have little left to find, and
// a page that follows a slider waits for them.
const probesPerLine = 1e5

// run finds the best schedule, and the best ones that it can for less money.
func (s *search) run(want goal) (best schedule, proven bool, frontier []schedule) {
	s.goal = want
	if want.hasTarget() {
		s.tally.SetAll(s.most())
		if best = s.snapshot(); !s.spend(0) || !want.metBy(best) {
			return best, false, nil
		}
	}
	s.tally.SetAll(s.least())
	floor := s.snapshot()
	before := s.spent
	s.buy()
	if best = s.snapshot(); !want.metBy(best) {
		return best, false, nil
	}
	s.settle()
	if best = s.snapshot(); want.prefers(floor, best) {
		best = floor
	}
	// Set aside what the frontier needs at least, which is like the way up, and what the answer needs.
	if s.Settle() != nil {
		return best, false, nil
	}
	work := min(s.budget.Left()-2*(s.spent-before)-2*population.ScheduleCost(s.plan, s.amounts(best.options)).WorstWork, mostUsefulWork)
	proofWork := proofShare * work
	if s.plan.HasChannels() {
		work = min(work, probesPerLine*float64(len(s.menus))*s.tally.ProbeWork())
	}
	s.budget.Progress("search", 1, 4)
	end := s.spent + exchangeShare*work + proofWork
	best = s.exchange(best, exchangeShare*work)
	s.budget.Progress("search", 2, 4)
	if best, proven = s.prove(best, proofWork); !proven {
		best = s.undercut(best, min(exchangeShare*work, end-s.spent)/2)
		best = s.exchangePairs(best, min(exchangeShare*work, end-s.spent))
	}
	s.budget.Progress("search", 3, 4)
	frontier = s.frontier(floor, best, frontierShare*work)
	for _, point := range frontier {
		if want.prefers(point, best) {
			best = point
		}
	}
	return best, proven, slices.DeleteFunc(frontier, func(point schedule) bool { return point.cost >= best.cost || point.reach >= best.reach })
}

// mostUsefulWork ends a search whose budget has no limit.
const mostUsefulWork = 1e11

// frontierSteps is the number of equal parts into which the frontier cuts the money above the minimums.
const frontierSteps = 20

// frontier works down from the best schedule, and keeps the points that no cheaper one matches.
func (s *search) frontier(floor, best schedule, allowance float64) []schedule {
	var points []schedule
	point := best
	for step := frontierSteps - 1; step > 0 && s.Err() == nil; step-- {
		s.goal = goal{money: floor.cost + (best.cost-floor.cost)*float64(step)/frontierSteps, reach: math.Inf(1)}
		if point.cost <= s.goal.money {
			continue
		}
		s.tally.SetAll(point.options)
		s.settle()
		point = s.exchange(s.snapshot(), allowance/frontierSteps)
		points = append(points, point)
	}
	var rising []schedule
	reach := 0.0
	for _, point := range slices.Backward(points) {
		if point.reach > reach {
			rising, reach = append(rising, point), point.reach
		}
	}
	return rising
}
