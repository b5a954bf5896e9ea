package plan

import (
	"cmp"
	"math"
	"slices"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// Terms are what a vehicle and a channel state alike.
type Terms struct {
	// Medium and Owner are free text. Lines that share one are taken to overlap more.
	Medium     string    `json:"medium,omitzero"`
	Owner      string    `json:"owner,omitzero"`
	Flighting  []float64 `json:"flighting,omitzero"`
	MinSpend   *float64  `json:"min_spend,omitzero"`
	MaxSpend   *float64  `json:"max_spend,omitzero"`
	PriceTiers []Tier    `json:"price_tiers,omitzero"`
}

// Line is a checked vehicle or channel. Its amounts are insertions for the one, and contacts per person of the
// population for the other.
type Line struct {
	Name, Medium, Owner string
	IsChannel           bool
	// Amount is what the plan buys. Where it was not Stated, that is one insertion, or nothing of a channel.
	Amount float64
	Stated bool
	// Curve is in the request's order. A channel's duplications concern the people reached at its first point.
	Curve, WeeklyCurve []Point
	MaxReach           float64 // 0 if unknown
	Cap                int     // 0 for none
	Price              Price
	// Flight is each week's share of the amount, in a plan with weeks.
	Flight []float64
}

// Point is the reach of an amount of one line, as a proportion.
type Point struct{ Amount, Reach float64 }

// HasChannels reports whether any line is one.
func (p *Plan) HasChannels() bool { return len(p.Insertions) < p.Size() }

// Amounts is what the plan buys of each line, all of which must say so.
func (p *Plan) Amounts() ([]float64, error) {
	var faults Complaints
	amounts := make([]float64, len(p.Lines))
	for i, line := range p.Lines {
		if amounts[i] = line.Amount; line.IsChannel && !line.Stated && !faults.Enough() {
			faults.Add(p.Pointer(i), "%s: nothing says how much is bought; give one of grp, impressions and spend", p.Label(i))
		}
	}
	return amounts, fault.Of(fault.InvalidRequest, faults)
}

// NameOf is a line's whole name, or its position in words if it has none.
func (p *Plan) NameOf(line int) string { return cmp.Or(p.Lines[line].Name, p.Label(line)) }

// Pointer points at a line, or at a field of it.
func (p *Plan) Pointer(line int, steps ...any) string {
	if vehicles := len(p.Request.Vehicles); line >= vehicles {
		return fault.Pointer("channels", line-vehicles) + fault.Pointer(steps...)
	}
	return fault.Pointer("vehicles", line) + fault.Pointer(steps...)
}

// lineReader gathers the faults of a plan's lines.
type lineReader struct {
	*Plan
	invalid, impossible Complaints
	evenFlight          []float64
}

func (r *lineReader) refuse(faults *Complaints, line int, field []any, format string, args ...any) {
	if !faults.Enough() {
		faults.Add(r.Pointer(line, field...), "%s: "+format, append([]any{r.Label(line)}, args...)...)
	}
}

func at(steps ...any) []any { return steps }

// readLines follows readVehicles, and adds the channels to R1.
func (p *Plan) readLines() error {
	r, request := &lineReader{Plan: p}, p.Request
	p.Lines = make([]Line, len(request.Vehicles)+len(request.Channels))
	if err := p.readWeeks(); err != nil {
		return err
	}
	r.evenFlight = slices.Repeat([]float64{1 / float64(p.Weeks)}, p.Weeks)
	for i := range request.Vehicles {
		r.readVehicle(i, &request.Vehicles[i])
	}
	for k := range request.Channels {
		r.readChannel(len(request.Vehicles)+k, &request.Channels[k])
	}
	r.checkNames()
	if c := request.Correlation; c != nil && !(*c >= 0 && *c <= 1) {
		r.invalid.Add("/correlation", "correlation %.10g is outside 0 to 1; it is a correlation, whatever the unit", *c)
	}
	return cmp.Or(fault.Of(fault.InvalidRequest, r.invalid), fault.Of(fault.ImpossibleData, r.impossible))
}

func (r *lineReader) readTerms(i int, name string, terms *Terms) *Line {
	line := &r.Lines[i]
	line.Name, line.Medium, line.Owner = name, table.Key(terms.Medium), table.Key(terms.Owner)
	line.Price = r.readPrice(i, terms)
	line.Flight = r.readFlight(i, terms.Flighting)
	return line
}

func (r *lineReader) readVehicle(i int, vehicle *Vehicle) {
	line := r.readTerms(i, vehicle.Name, &vehicle.Terms)
	if vehicle.Cost != nil {
		line.Price.Unit = r.money(i, at("cost"), *vehicle.Cost)
	}
	r.countFlighted(i, vehicle)
	line.Amount, line.Stated = float64(r.Insertions[i]), vehicle.Insertions != nil || vehicle.Flighting != nil
	if r.Request.Panel != nil {
		return
	}
	known := []Point{{1, r.R1[i]}}
	for n, reach := range []float64{r.R2[i], r.R3[i]} {
		if !math.IsNaN(reach) && !slices.ContainsFunc(vehicle.Curve, func(p InsertionPoint) bool { return p.Insertions == n+2 && p.Reach/r.Request.Whole() == reach }) {
			known = append(known, Point{float64(n + 2), reach})
		}
	}
	for k, point := range vehicle.Curve {
		if point.Insertions < 2 {
			r.refuse(&r.invalid, i, at("curve", k, "insertions"), "a curve's point needs 2 insertions or more, not %d; the reach of one is r1", point.Insertions)
		}
		line.Curve = append(line.Curve, Point{float64(point.Insertions), r.share(i, at("curve", k, "reach"), point.Reach)})
	}
	r.checkCurve(i, "curve", line.Curve, known)
	if last := known[len(known)-1]; last.Amount == 3 {
		line.Curve = append(line.Curve, last)
	}
}

// share reads a reach that must be above 0.
func (r *lineReader) share(i int, field []any, value float64) float64 {
	switch whole := r.Request.Whole(); {
	case value == 0:
		r.refuse(&r.invalid, i, field, "%s is 0; give a reach above 0", field[len(field)-1])
	case !(value > 0 && value <= whole):
		r.refuse(&r.invalid, i, field, "%s %s", field[len(field)-1], r.Request.outsideWhole(value))
		r.invalid.SettledBy("unit")
	}
	return value / r.Request.Whole()
}

// curveRounding is how far, relative to its reach, a published point may lie below the line between its neighbours.
const curveRounding = 0.01

// checkCurve refuses points that do not rise ever more slowly, from the origin and through the points that are known.
func (r *lineReader) checkCurve(i int, field string, curve, known []Point) {
	if len(curve) == 0 || len(r.invalid) > 0 {
		return
	}
	if len(curve) > mostPoints {
		r.refuse(&r.invalid, i, at(field), "%s has %d points; give at most %d", field, len(curve), mostPoints)
		return
	}
	points := slices.Concat([]Point{{}}, known, curve)
	slices.SortStableFunc(points, func(a, b Point) int { return cmp.Compare(a.Amount, b.Amount) })
	words := func(p Point) string { return r.Stated(p.Reach) + " at " + r.AmountInWords(i, p.Amount) }
	for k := 1; k < len(points); k++ {
		before, point := points[k-1], points[k]
		blamed := at(field, max(0, slices.Index(curve, point), slices.Index(curve, before)))
		if point.Reach < before.Reach || point.Amount == before.Amount || point.Reach == before.Reach && r.Lines[i].IsChannel {
			r.refuse(&r.impossible, i, blamed, "the %s must rise, but it has a reach of %s and %s; correct one of them", field, words(before), words(point))
			return
		}
		if k == 1 {
			continue
		}
		first := points[k-2]
		if chord := first.Reach + (point.Reach-first.Reach)*(before.Amount-first.Amount)/(point.Amount-first.Amount); before.Reach < chord*(1-curveRounding) {
			r.refuse(&r.impossible, i, blamed, "the %s must rise ever more slowly, but from %s to %s it rises faster than before; correct one of them", field, words(before), words(point))
			return
		}
	}
}

// mostPoints is more than any publisher's curve has.
const mostPoints = 200

// checkNames refuses a line that is listed twice, whose audience would count as other people. Where anything refers to
// lines by name, no two may have the same.
func (r *lineReader) checkNames() {
	byName := r.Request.Channels != nil || r.Request.TargetGroups != nil || r.Request.Panel != nil
	type identity struct {
		name     string
		audience float64
	}
	seen, named := make(map[identity]int, len(r.Lines)), make(map[string]bool, len(r.Lines))
	var namesakes []int
	for i, line := range r.Lines {
		key := identity{name: table.Key(line.Name)}
		if !byName {
			key.audience = r.R1[i]
		}
		first, repeated := seen[key]
		if repeated && line.Name != "" && (byName || !r.Request.givesPair(first, i)) {
			r.refuse(&r.invalid, i, at("name"), "it is listed twice, and would count as two audiences; add up what is bought in one line, or tell the two apart by name")
		}
		if seen[key] = i; !repeated && line.Name != "" && named[key.name] {
			namesakes = append(namesakes, i)
		}
		named[key.name] = true
	}
	if namesakes != nil {
		r.Warnings.Add("repeated_name", "%s: the name stands more than once, and each line counts as an audience of its own; if they are one title, add up its insertions in one line", r.Labels(namesakes))
	}
}
