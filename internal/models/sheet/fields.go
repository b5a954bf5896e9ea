package sheet

import (
	"slices"

	"reachmix/internal/models/plan"
)

// rowValues are a row's numbers. Each is taken out as it is put to use, so that those left over are known.
type rowValues map[field]float64

func (v rowValues) take(name string, number int) *float64 {
	f := field{termNamed[name], number}
	value, filled := v[f]
	if !filled {
		return nil
	}
	delete(v, f)
	return &value
}

func (v rowValues) takeCount(name string, number int) *int {
	if value := v.take(name, number); value != nil {
		return new(int(*value))
	}
	return nil
}

// numbersOf lists, in order, the numbers under which any of some listed fields is filled.
func (v rowValues) numbersOf(names ...string) (numbers []int) {
	for f := range v {
		if slices.Contains(names, f.name) {
			numbers = append(numbers, f.number)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func orZero[T any](value *T) (zero T) {
	if value == nil {
		return zero
	}
	return *value
}

// channelFields tell a channel's row from a vehicle's.
var channelFields = []string{"grp", "impressions", "spend", "cpm", "cost_per_grp", "max_reach", "frequency_cap", "curve_grp", "curve_impressions", "curve_spend"}

func (s *lineSheet) takeVehicle(row int, v rowValues) plan.Vehicle {
	vehicle := plan.Vehicle{
		Name: s.text("name", row), R1: v.take("r1", 1), R2: v.take("r2", 1), R3: v.take("r3", 1), Loyalty: v.take("loyalty", 1), Cost: v.take("cost", 1),
		Insertions: v.takeCount("insertions", 1), MinInsertions: v.takeCount("min_insertions", 1), MaxInsertions: v.takeCount("max_insertions", 1),
		Periods: orZero(v.takeCount("periods", 1)), Terms: s.takeTerms(row, v),
	}
	for _, k := range s.listed(row, "curve", v.numbersOf("curve_insertions", "curve_reach")) {
		vehicle.Curve = append(vehicle.Curve, plan.InsertionPoint{Insertions: orZero(v.takeCount("curve_insertions", k)), Reach: orZero(v.take("curve_reach", k))})
	}
	return vehicle
}

func (s *lineSheet) takeChannel(row int, v rowValues) plan.Channel {
	volume := func(prefix string, k int) plan.Volume {
		return plan.Volume{GRP: v.take(prefix+"grp", k), Impressions: v.take(prefix+"impressions", k), Spend: v.take(prefix+"spend", k)}
	}
	curve := func(name string) (points []plan.VolumePoint) {
		for _, k := range s.listed(row, name, v.numbersOf(name+"_grp", name+"_impressions", name+"_spend", name+"_reach")) {
			points = append(points, plan.VolumePoint{Volume: volume(name+"_", k), Reach: orZero(v.take(name+"_reach", k))})
		}
		return points
	}
	channel := plan.Channel{
		Name: s.text("name", row), Volume: volume("", 1), CPM: v.take("cpm", 1), CostPerGRP: v.take("cost_per_grp", 1),
		Curve: curve("curve"), WeeklyCurve: curve("weekly_curve"), MaxReach: v.take("max_reach", 1), FrequencyCap: v.takeCount("frequency_cap", 1),
		Terms: s.takeTerms(row, v),
	}
	// A planner's sheet has the volume beside the money for it, which then gives the price.
	if spend := channel.Spend; spend != nil && channel.CPM == nil && channel.CostPerGRP == nil {
		switch {
		case orZero(channel.GRP) > 0 && channel.Impressions == nil:
			channel.CostPerGRP, channel.Spend = new(*spend / *channel.GRP), nil
		case orZero(channel.Impressions) > 0 && channel.GRP == nil:
			channel.CPM, channel.Spend = new(1000**spend / *channel.Impressions), nil
		}
	}
	return channel
}

func (s *lineSheet) takeTerms(row int, v rowValues) plan.Terms {
	terms := plan.Terms{Medium: s.text("medium", row), Owner: s.text("owner", row), MinSpend: v.take("min_spend", 1), MaxSpend: v.take("max_spend", 1)}
	for _, k := range s.listed(row, "price_tiers", v.numbersOf("tier_from_spend", "tier_discount")) {
		from, discount := v.take("tier_from_spend", k), v.take("tier_discount", k)
		if from == nil || discount == nil {
			s.Fault(s.Pointer(), "row %d: a price tier needs both tier_from_spend and tier_discount", s.RowNumber(row))
		}
		terms.PriceTiers = append(terms.PriceTiers, plan.Tier{FromSpend: orZero(from), Discount: orZero(discount)})
	}
	if v.numbersOf("week") != nil {
		for _, week := range s.weeks {
			terms.Flighting = append(terms.Flighting, orZero(v.take("week", week)))
		}
	}
	return terms
}

// listed remembers which columns the items of a row's list came from.
func (s *lineSheet) listed(row int, list string, numbers []int) []int {
	if numbers != nil {
		s.items[listOf{row, list}] = numbers
	}
	return numbers
}

type listOf struct {
	row  int
	name string
}
