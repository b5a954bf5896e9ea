package planning

import (
	"cmp"
	"context"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/models/population"
)

const noVehicle = -1

// search changes one schedule, held in its tally, toward a goal. Once err is set, every loop of it ends.
type search struct {
	*market
	ctx    context.Context
	budget *budget.Budget
	tally  *population.Tally
	goal   goal
	spent  float64
	unpaid float64
	err    error
}

// spend pays for the tally's work and some more, and reports whether the search may go on.
func (s *search) spend(more float64) bool {
	work := s.unpaid + s.tally.TakeWork() + more
	s.spent, s.unpaid = s.spent+work, 0
	if s.err == nil {
		s.err = s.budget.Spend(s.ctx, work)
	}
	return s.err == nil
}

func (s *search) cost() float64 { return costOf(s.tally.Insertions(), s.costs) }

func (s *search) snapshot() schedule {
	return schedule{insertions: slices.Clone(s.tally.Insertions()), cost: s.cost(), reach: s.tally.Reach()}
}

// reachWith is the tally's, but pays as it goes, since a pass over many vehicles at many contacts takes long.
func (s *search) reachWith(vehicle, n int) float64 {
	const mostUnpaid = 2e6
	if s.unpaid += s.tally.TakeWork(); s.unpaid > mostUnpaid {
		s.spend(0)
	}
	if s.err != nil {
		return 0
	}
	return s.tally.ReachWith(vehicle, n)
}

// strideShare makes a greedy step at least this part of a vehicle's insertions, so that thousands take few steps.
const strideShare = 16

func stride(n int) int { return 1 + n/strideShare }

// buy keeps taking the insertions that add the most reach for their cost, until the money ends or the target is met.
func (s *search) buy(barred ...int) {
	for s.spend(20 * float64(len(s.costs))) {
		reach, left := s.tally.Reach(), s.goal.money-s.cost()
		if reach >= s.goal.reach {
			return
		}
		chosen, count, best := noVehicle, 0, 0.0
		for i, n := range s.tally.Insertions() {
			if most := s.affordable(i, n, left); most > n && !slices.Contains(barred, i) {
				if to, value := s.bestRun(i, n, most, reach); value > best {
					chosen, count, best = i, to, value
				}
			}
		}
		if chosen == noVehicle {
			return
		}
		s.tally.Set(chosen, count)
	}
}

// bestRun finds how far to raise a vehicle from n for the most reach per cost. Above one contact, a run of insertions
// can be worth more than its first, so it looks on while the rate improves.
func (s *search) bestRun(vehicle, n, most int, reach float64) (count int, value float64) {
	// Before anyone can have enough contacts, the cheapest contacts are the way there.
	const contactsTie = 1e-30
	for run := min(stride(n), most-n); ; run = min(run+1+run/3, most-n) {
		gain := min(s.reachWith(vehicle, n+run), s.goal.reach) - reach
		if reach == 0 {
			gain += contactsTie * s.audiences[vehicle] * float64(run)
		}
		rate := gain / (float64(run) * s.costs[vehicle])
		improving := rate > value && gain > reach*rounding
		if improving {
			count, value = n+run, rate
		}
		if n+run == most || s.contacts == 1 || !improving && n+run >= s.contacts || s.err != nil {
			return count, value
		}
	}
}

// sell keeps giving up the insertions that lose the least reach for their cost: until the money suffices or, with a
// target, while it stays met.
func (s *search) sell(kept ...int) {
	for s.spend(20*float64(len(s.costs))) && (s.goal.hasTarget() || s.cost() > s.goal.money) {
		reach := s.tally.Reach()
		chosen, count, least := noVehicle, 0, math.Inf(1)
		for i, n := range s.tally.Insertions() {
			if n == s.least[i] || slices.Contains(kept, i) {
				continue
			}
			step := max(n-stride(n), s.least[i])
			for s.goal.hasTarget() && step < n-1 && s.reachWith(i, step) < s.goal.reach {
				step = n - (n-step)/2
			}
			for _, to := range [...]int{step, s.least[i]} {
				after := s.reachWith(i, to)
				if rate := (reach - after) / (float64(n-to) * s.costs[i]); rate < least && (!s.goal.hasTarget() || after >= s.goal.reach) {
					chosen, count, least = i, to, rate
				}
			}
		}
		if chosen == noVehicle {
			return
		}
		s.tally.Set(chosen, count)
	}
}

// settle brings a disturbed schedule back to the goal, leaving some vehicles alone at first.
func (s *search) settle(fixed ...int) {
	if s.goal.hasTarget() {
		s.buy(fixed...)
		s.sell(fixed...)
		s.sell()
		return
	}
	s.sell(fixed...)
	s.sell()
	s.buy(fixed...)
	s.buy()
}

// move gives one vehicle another number of insertions.
type move struct {
	vehicle, change int
	promise         float64
}

// exchange forces one vehicle up or down and lets the others settle, for as long as that finds better schedules.
func (s *search) exchange(best schedule, allowance float64) schedule {
	end := s.spent + allowance
	for improved := true; improved && s.spent < end; {
		improved = false
		for _, move := range s.moves(best) {
			if s.err != nil || s.spent >= end {
				break
			}
			improved = s.try(&best, move) || improved
		}
	}
	return best
}

// pairedMoves is the number of moves whose pairs are tried.
const pairedMoves = 36

// exchangePairs forces two vehicles at once, which leads out of schedules that no single move improves.
func (s *search) exchangePairs(best schedule, allowance float64) schedule {
	end := s.spent + allowance
	for improved := true; improved && s.spent < end; {
		improved = false
		moves := s.moves(best)
		for second := 1; second < min(len(moves), pairedMoves); second++ {
			for first := 0; first < second && s.err == nil && s.spent < end; first++ {
				if moves[first].vehicle != moves[second].vehicle {
					improved = s.try(&best, moves[first], moves[second]) || improved
				}
			}
		}
		if improved {
			best = s.exchange(best, end-s.spent)
		}
	}
	return best
}

// undercut looks for a cheaper way to a target from the other side, as the most reach for just less money. That search
// may pass through schedules which miss the target, where one that has to keep it is stuck.
func (s *search) undercut(best schedule, allowance float64) schedule {
	want, end := s.goal, s.spent+allowance
	for want.hasTarget() && s.spent < end && best.cost > costOf(s.least, s.costs)*(1+4*rounding) {
		s.goal = goal{money: best.cost * (1 - 2*rounding), reach: math.Inf(1)}
		s.tally.SetAll(best.insertions)
		s.settle()
		found := s.exchange(s.snapshot(), end-s.spent)
		if !want.metBy(found) {
			found = s.exchangePairs(found, end-s.spent)
		}
		if s.goal = want; !want.prefers(found, best) {
			break
		}
		best = s.exchange(found, end-s.spent)
	}
	return best
}

// try makes the moves from the best schedule, lets the other vehicles settle, and keeps the outcome if it is better.
func (s *search) try(best *schedule, moves ...move) bool {
	s.tally.SetAll(best.insertions)
	var fixed []int
	for _, move := range moves {
		n := best.insertions[move.vehicle] + move.change
		if n < s.least[move.vehicle] || n > s.most[move.vehicle] {
			return false
		}
		s.tally.Set(move.vehicle, n)
		fixed = append(fixed, move.vehicle)
	}
	s.settle(fixed...)
	found := s.snapshot()
	better := s.goal.prefers(found, *best)
	if better {
		*best = found
	}
	return better
}

// moves lists the changes to try, first those whose reach is worth the most at the schedule's going rate.
func (s *search) moves(from schedule) (moves []move) {
	s.tally.SetAll(from.insertions)
	rate := math.Inf(1) // the least that the last insertion of any vehicle brings for its cost
	for i, n := range from.insertions {
		if n > s.least[i] {
			rate = min(rate, (from.reach-s.reachWith(i, n-1))/s.costs[i])
		}
	}
	if math.IsInf(rate, 1) {
		rate = 0
	}
	for i, n := range from.insertions {
		down, up := n-s.least[i], min(s.most[i]-n, longestMove)
		changes := []int{-down, -down / 2, -min(2, down), -min(1, down), min(1, up), min(2, up), min(3, up), up / 2, up}
		slices.Sort(changes)
		for _, change := range slices.Compact(changes) {
			if change != 0 {
				gain := s.reachWith(i, n+change) - from.reach
				moves = append(moves, move{i, change, gain - rate*float64(change)*s.costs[i]})
			}
		}
		s.spend(0)
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(b.promise, a.promise) })
	return moves
}

// longestMove bounds the insertions that one move adds.
const longestMove = 16
