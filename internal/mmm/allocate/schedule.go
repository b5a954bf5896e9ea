package allocate

import "slices"

// schedule is the spends that a search sets one by one. It has a cell for each flight, step and lane, in that order.
// A step is a period of the window, or the whole window. A lane is a geo, or all geos as one.
type schedule struct {
	*draft
	flights         []flight
	byPeriod, byGeo bool
	steps, lanes    int
	// billed is each cell's spend in the draft, and drafted what its media cost at the schedule's prices.
	billed, drafted []float64
	// yields is, by flight and cell of the draft's grid, the media that a unit of money buys.
	yields [][]float64
}

func newSchedule(d *draft, flights []flight, o *Optimization) *schedule {
	s := &schedule{draft: d, flights: slices.Clone(flights), byPeriod: o.ByPeriod, byGeo: o.ByGeo}
	s.steps, s.lanes = d.stepsAndLanes(o)
	s.drafted = make([]float64, len(flights)*s.size())
	for i, f := range flights {
		drafted := s.of(s.drafted, i)
		s.eachCell(func(cell, at int) { drafted[at] += f.spendByCell[cell] })
		s.billed = append(s.billed, drafted...)
		s.price(i)
	}
	return s
}

func (d *draft) stepsAndLanes(o *Optimization) (steps, lanes int) {
	steps, lanes = 1, 1
	if o.ByPeriod {
		steps = len(d.periods)
	}
	if o.ByGeo {
		lanes = len(d.geos)
	}
	return steps, lanes
}

// size is the cells of one flight.
func (s *schedule) size() int { return s.steps * s.lanes }

// of is one flight's part of values by cell.
func (s *schedule) of(values []float64, flight int) []float64 {
	return values[flight*s.size():][:s.size()]
}

// laneOf numbers the lanes of all flights.
func (s *schedule) laneOf(cell int) int { return cell/s.size()*s.lanes + cell%s.lanes }

// byLane sums values by cell over the steps.
func (s *schedule) byLane(values []float64) []float64 {
	sums := make([]float64, len(s.flights)*s.lanes)
	for cell, value := range values {
		sums[s.laneOf(cell)] += value
	}
	return sums
}

// eachCell visits the window's cells of the draft's grid, each with its place among a flight's cells of the schedule.
func (s *schedule) eachCell(visit func(cell, at int)) {
	for step, t := range s.periods {
		for g := range s.geos {
			visit(t*len(s.geos)+g, min(step, s.steps-1)*s.lanes+min(g, s.lanes-1))
		}
	}
}

// price sets a flight's yields. A cell has its rebilled price, and the mix of geos and the frequency that it was drafted at, and
// a dark one has the mix and frequency of its lane over the window.
func (s *schedule) price(flight int) {
	f, geos := &s.flights[flight], len(s.geos)
	x, drafted := s.inGrid(f.x), s.of(s.drafted, flight)
	bought, inGeo := make([]float64, s.size()), make([]float64, geos)
	s.eachCell(func(cell, at int) { bought[at], inGeo[cell%geos] = bought[at]+x[cell], inGeo[cell%geos]+x[cell] })
	wholes := s.rebill(*f, drafted, bought)
	yields := make([]float64, len(x))
	s.eachCell(func(cell, at int) {
		switch spend := wholes[at]; {
		case spend == 0:
		case drafted[at] == 0:
			yields[cell] = inGeo[cell%geos] / spend
		default:
			yields[cell] = x[cell] / drafted[at]
		}
	})
	s.yields = append(s.yields, yields)
	if f.frequency == nil {
		return
	}
	f.frequency = slices.Clone(f.frequency)
	frequency, seen := s.inGrid(f.frequency), make([]float64, geos)
	s.eachCell(func(cell, _ int) { seen[cell%geos] += x[cell] * frequency[cell] })
	s.eachCell(func(cell, at int) {
		if drafted[at] == 0 && yields[cell] > 0 {
			frequency[cell] = seen[cell%geos] / inGeo[cell%geos]
		}
	})
}

// priced reports whether money can go to a flight's lane. A channel with no spend at all takes it, for nothing.
func (s *schedule) priced(flight, lane int) bool {
	f := s.flights[flight]
	return !s.byGeo || f.spend == 0 || f.spendByGeo[lane] > 0
}

// buy is a flight with the media of these spends, and at least that much wherever money could buy some.
func (s *schedule) buy(flight int, spends []float64, least float64) flight {
	f := s.flights[flight]
	f.x = slices.Clone(f.x)
	x, yields := s.inGrid(f.x), s.yields[flight]
	s.eachCell(func(cell, at int) {
		if yields[cell] > 0 {
			x[cell] = yields[cell]*spends[at] + least
		} else if f.spend == 0 || s.priced(flight, at%s.lanes) {
			x[cell] = 0
		}
	})
	return f
}

// spread is a plan's spends by cell, each purchase over the periods as the draft's spends are.
func (s *schedule) spread(pl plan, drafted []float64) []float64 {
	spends := slices.Clone(drafted)
	for i, pu := range pl {
		multipliers, own := pu.multipliers(), s.of(spends, i)
		for at := range own {
			if own[at] *= multipliers[at%s.lanes]; pu.spend == 0 {
				own[at] = pu.amount / float64(s.size())
			}
		}
	}
	return spends
}

// purchase is what a flight's spends buy.
func (s *schedule) purchase(flight int, spends []float64, amount float64) purchase {
	pu := purchase{flight: s.flights[flight], amount: amount}
	if s.byGeo {
		pu.byGeo = make([]float64, s.lanes)
		for at, spend := range spends {
			pu.byGeo[at%s.lanes] += spend
		}
	}
	if s.byPeriod {
		pu.x, pu.byPeriod, pu.flighted = s.buy(flight, spends, 0).x, spends, true
	}
	return pu
}
