package planning

import (
	"cmp"
	"context"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
)

const noLine = -1

// search changes one schedule, held in its tally, toward a goal. Once its meter has an error, every loop of it ends.
type search struct {
	*market
	budget.Meter
	plan   *plan.Plan
	budget *budget.Budget
	tally  *population.Tally
	goal   goal
	spent  float64
}

func newSearch(ctx context.Context, b *budget.Budget, p *plan.Plan, m *market, people *population.Population) *search {
	s := &search{market: m, Meter: b.Meter(ctx), plan: p, budget: b}
	if m.weekly {
		s.tally = people.NewWeeklyTally(m.contacts, m.amount, p.Lines)
	} else {
		s.tally = people.NewTally(m.contacts, m.amount)
	}
	return s
}

// spend pays for the tally's work and some more, and reports whether the search may go on.
func (s *search) spend(more float64) bool {
	work := s.tally.TakeWork() + more
	s.spent += work
	return s.Spent(work)
}

func (s *search) cost() float64 { return s.costOf(s.tally.Counts()) }

func (s *search) snapshot() schedule {
	return schedule{options: slices.Clone(s.tally.Counts()), cost: s.cost(), reach: s.tally.Reach()}
}

// reachWith is the tally's, but pays as it goes, since a pass over many lines at many contacts takes long.
func (s *search) reachWith(line, n int) float64 {
	if !s.spend(0) {
		return 0
	}
	return s.tally.ReachWith(line, n)
}

// strideShare makes a greedy step at least this part of a line's options, so that thousands take few steps.
const strideShare = 16

func stride(n int) int { return 1 + n/strideShare }

// buy keeps taking the options that add the most reach for their cost, until the money ends or the target is met.
func (s *search) buy(barred ...int) {
	for s.spend(40 * float64(len(s.menus))) {
		reach, left := s.tally.Reach(), s.goal.money-s.cost()
		if reach >= s.goal.reach {
			return
		}
		chosen, count, best := noLine, 0, 0.0
		for i, n := range s.tally.Counts() {
			if most := s.menus[i].affordable(n, left); most > n && !slices.Contains(barred, i) {
				if to, value := s.bestRun(i, n, most, reach); value > best {
					chosen, count, best = i, to, value
				}
			}
		}
		if chosen == noLine {
			return
		}
		s.tally.Set(chosen, count)
	}
}

// bestRun finds how far to raise a line from n for the most reach per cost. Above one contact, a run of options can be
// worth more than its first, so it looks on while the rate improves. So can a jump to a discount.
func (s *search) bestRun(line, n, most int, reach float64) (count int, value float64) {
	// Before anyone can have enough contacts, the cheapest contacts are the way there.
	const contactsTie = 1e-30
	menu := &s.menus[line]
	improves := func(to int) bool {
		gain := min(s.reachWith(line, to), s.goal.reach) - reach
		if reach == 0 {
			gain += contactsTie * menu.contacts * (menu.amount(to) - menu.amount(n))
		}
		rate := gain / (menu.cost(to) - menu.cost(n))
		if rate > value && gain > reach*rounding {
			count, value = to, rate
		}
		return count == to
	}
	for run := min(stride(n), most-n); ; run = min(run+1+run/3, most-n) {
		if improving := improves(n + run); n+run == most || s.contacts == 1 || !improving && n+run >= s.contacts || s.Err() != nil {
			break
		}
	}
	for to := range menu.jumps(n+1, most) {
		improves(to)
	}
	return count, value
}

// sell keeps giving up the options that lose the least reach for their cost: until the money suffices or, with a
// target, while it stays met.
func (s *search) sell(kept ...int) {
	for s.spend(40*float64(len(s.menus))) && (s.goal.hasTarget() || s.cost() > s.goal.money) {
		reach := s.tally.Reach()
		chosen, count, least := noLine, 0, math.Inf(1)
		for i, n := range s.tally.Counts() {
			if n == 0 || slices.Contains(kept, i) {
				continue
			}
			// A stride stops at the start of a discount, rather than lose it.
			menu := &s.menus[i]
			step := max(n-stride(n), min(n-1, menu.bandOf(n).first))
			for s.goal.hasTarget() && step < n-1 && s.reachWith(i, step) < s.goal.reach {
				step = n - (n-step)/2
			}
			for _, to := range [...]int{step, 0} {
				after := s.reachWith(i, to)
				if rate := (reach - after) / (menu.cost(n) - menu.cost(to)); rate < least && (!s.goal.hasTarget() || after >= s.goal.reach) {
					chosen, count, least = i, to, rate
				}
			}
		}
		if chosen == noLine {
			return
		}
		s.tally.Set(chosen, count)
	}
}

// settle brings a disturbed schedule back to the goal, leaving some lines alone at first.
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

// move gives one line another option.
type move struct {
	line, change int
	promise      float64
}

// exchange forces one line up or down and lets the others settle, for as long as that finds better schedules.
func (s *search) exchange(best schedule, allowance float64) schedule {
	end := s.spent + allowance
	for improved := true; improved && s.spent < end; {
		improved = false
		for _, move := range s.moves(best) {
			if s.Err() != nil || s.spent >= end {
				break
			}
			improved = s.try(&best, move) || improved
		}
	}
	return best
}

// pairedMoves is the number of moves whose pairs are tried.
const pairedMoves = 36

// exchangePairs forces two lines at once, which leads out of schedules that no single move improves.
func (s *search) exchangePairs(best schedule, allowance float64) schedule {
	end := s.spent + allowance
	for improved := true; improved && s.spent < end; {
		improved = false
		moves := s.moves(best)
		for second := 1; second < min(len(moves), pairedMoves); second++ {
			for first := 0; first < second && s.Err() == nil && s.spent < end; first++ {
				if moves[first].line != moves[second].line {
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
	for want.hasTarget() && s.spent < end && best.cost > s.floor()*(1+4*rounding) {
		s.goal = goal{money: best.cost * (1 - 2*rounding), reach: math.Inf(1)}
		s.tally.SetAll(best.options)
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

// try makes the moves from the best schedule, lets the other lines settle, and keeps the outcome if it is better.
func (s *search) try(best *schedule, moves ...move) bool {
	s.tally.SetAll(best.options)
	var fixed []int
	for _, move := range moves {
		n := best.options[move.line] + move.change
		if n < 0 || n > s.menus[move.line].last {
			return false
		}
		s.tally.Set(move.line, n)
		fixed = append(fixed, move.line)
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
	s.tally.SetAll(from.options)
	rate := math.Inf(1) // the least that the last option of any line brings for its cost
	for i, n := range from.options {
		if menu := &s.menus[i]; n > 0 {
			rate = min(rate, (from.reach-s.reachWith(i, n-1))/(menu.cost(n)-menu.cost(n-1)))
		}
	}
	if math.IsInf(rate, 1) {
		rate = 0
	}
	for i, n := range from.options {
		menu := &s.menus[i]
		up := min(menu.last-n, longestMove)
		changes := []int{-n, -n / 2, -min(2, n), -min(1, n), min(1, up), min(2, up), min(3, up), up / 2, up}
		for to := range menu.jumps(0, menu.last) {
			changes = append(changes, to-n, to-n-1)
		}
		// Above one contact, or under a cap, all of the money can be best in one line.
		if s.plan.Lines[i].IsChannel {
			changes = append(changes, (menu.last-n)/2, menu.last-n)
		}
		slices.Sort(changes)
		for _, change := range slices.Compact(changes) {
			if change != 0 {
				gain := s.reachWith(i, n+change) - from.reach
				moves = append(moves, move{i, change, gain - rate*(menu.cost(n+change)-menu.cost(n))})
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(b.promise, a.promise) })
	return moves
}

// longestMove bounds the options that an ordinary move adds.
const longestMove = 16
