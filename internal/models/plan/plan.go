package plan

import (
	"fmt"
	"math"
	"slices"

	"reachmix/internal/fault"
)

const (
	// Roundoff is the slack on a bound that holds exactly on paper: far under one person in any population.
	Roundoff = 64 * 0x1p-52
	// r3Rounding lets through a third reach that was published to the nearest percent.
	r3Rounding = 0.005
)

// Use says when a model reads a part of the plan.
type Use int

// The uses. A value that is read must be there, except under Optional.
const (
	Ignored      Use = iota
	Required         // always
	WhenRepeated     // r2 of the vehicles with two or more insertions
	WhenInserted     // duplications between the vehicles with insertions
	Optional         // wherever it is given
)

// Reads is what a model takes from a request besides r1 and insertions. Nothing else is checked.
type Reads struct {
	R2, Duplications Use
	// R3 is optional. Without Lines, it is read from three insertions up.
	R3 bool
	// Lines adds channels, curves, prices, weeks, target groups and respondents.
	Lines bool
	// Arguments checks the model's own arguments, and stores what it needs in the plan.
	Arguments func(*Plan) error
}

// Plan is a checked request, in proportions. A value that is unknown, or was not read, is NaN.
type Plan struct {
	Request    *Request
	Population float64
	Insertions []int // by vehicle
	// R1, R2 and R3 are by line. A channel's R1 is the reach that its duplications concern.
	R1, R2, R3 []float64
	// Duplications is the symmetric m × m matrix, row by row, with NaN on the diagonal; nil if no cell was read.
	Duplications []float64
	// Warnings are those of reading the plan, with which each of its results starts.
	Warnings fault.Warnings
	// Lines, Weeks, Groups and Panel are set under Reads.Lines.
	Lines  []Line
	Weeks  int
	Groups []Group
	Panel  *Panel

	// Tolerance is the multivariate models' slack on what is possible; 0 for the others.
	Tolerance float64
}

// Plan checks what reads names: first that it is well formed, then that each line and each pair is possible.
// It takes time and memory in proportion to the request's size, so it needs no budget.
func (r *Request) Plan(reads Reads) (*Plan, error) {
	p := &Plan{Request: r, Population: r.population(), Warnings: slices.Clone(r.SheetWarnings)}
	steps := []func() error{
		func() error { return p.checkParts(reads) },
		func() error { return p.readVehicles(reads) },
	}
	if reads.Lines {
		steps = append(steps, p.checkAccumulation, p.readLines)
	}
	if r.Panel != nil {
		steps = append(steps, p.readPanel)
	} else {
		steps = append(steps, func() error { return p.readDuplications(reads.Duplications) })
	}
	if reads.Arguments != nil {
		steps = append(steps, func() error { return reads.Arguments(p) })
	}
	if reads.Lines {
		steps = append(steps, func() error { return p.readGroups(reads) })
	} else {
		steps = append(steps, p.checkAccumulation)
	}
	for _, step := range append(steps, p.checkPairs) {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return p, p.imputeDuplications(reads.Duplications)
}

// checkParts keeps what only the default model reads from being dropped unseen.
func (p *Plan) checkParts(reads Reads) error {
	switch r := p.Request; {
	case r.Size() == 0:
		return fault.Invalid("/vehicles", "the plan has no vehicles and no channels; give at least one")
	case reads.Lines:
	case len(r.Channels) > 0:
		return fault.NotApplicable("/channels", "this model knows only vehicles and insertions, and the plan has channels; %s", OtherModel)
	case r.Panel != nil:
		return fault.NotApplicable("/respondents", "this model cannot read respondents; %s", OtherModel)
	case r.Weeks > 0 || len(r.TargetGroups) > 0:
		p.Warnings.Add("ignored_input", "weeks and target_groups are read only by the default model, POST /v1/reach")
	}
	return nil
}

// Size is the number of lines.
func (p *Plan) Size() int { return len(p.R1) }

// Label names a vehicle in messages.
func (p *Plan) Label(vehicle int) string { return p.Request.Label(vehicle) }

// TotalInsertions is a float64 because it may be too large to run: convert it only once the budget has accepted it.
func (p *Plan) TotalInsertions() (total float64) {
	for _, n := range p.Insertions {
		total += float64(n)
	}
	return total
}

// MeanContacts is Σ nᵢ·r1ᵢ, the contacts per person of the population.
func (p *Plan) MeanContacts() (mean float64) {
	for i, n := range p.Insertions {
		mean += float64(n) * p.R1[i]
	}
	return mean
}

// LargestAudience is the greatest r1 among the vehicles with insertions.
func (p *Plan) LargestAudience() (largest float64) {
	for i, n := range p.Insertions {
		if n > 0 {
			largest = max(largest, p.R1[i])
		}
	}
	return largest
}

// Stated writes a proportion in the request's unit, for messages.
func (p *Plan) Stated(share float64) string { return p.Request.stated(share, 10) }

func (r *Request) stated(share float64, digits int) string {
	value, sign := share*r.Whole(), ""
	if r.InPercent {
		value, sign = 100*share, "%"
	}
	if value >= math.Pow10(digits) && value < 1e15 {
		return fmt.Sprintf("%.0f%s", value, sign)
	}
	return fmt.Sprintf("%.*g%s", digits, value, sign)
}

// Rounded is Stated for a figure that was computed.
func (p *Plan) Rounded(share float64) string { return p.Request.stated(share, 4) }

// Complaints gathers the faulty fields of one refusal.
type Complaints []fault.Field

// Add complains of the field at a pointer.
func (c *Complaints) Add(pointer, format string, args ...any) {
	*c = append(*c, fault.Field{Pointer: pointer, Detail: fmt.Sprintf(format, args...)})
}

// SettledBy names the setting that would settle the last complaint.
func (c Complaints) SettledBy(setting string) { c[len(c)-1].Setting = setting }

// Enough reports that a refusal would list no more.
func (c Complaints) Enough() bool { return len(c) > fault.MaxFields }

// VehiclePointer points at a field of the vehicle at a position.
func VehiclePointer(vehicle int, field string) string {
	return fault.Pointer("vehicles", vehicle, field)
}

// outsideWhole words the complaint about a share that is negative or above the population.
func (r *Request) outsideWhole(value float64) string {
	return fmt.Sprintf("%s is outside 0 to %s, the whole population; check it, and set unit to proportion, percent or people",
		r.stated(value/r.Whole(), 10), r.stated(1, 10))
}

func (p *Plan) readVehicles(reads Reads) error {
	r, m := p.Request, p.Request.Size()
	shares := slices.Repeat([]float64{math.NaN()}, 3*m)
	p.Insertions, p.R1, p.R2, p.R3 = make([]int, len(r.Vehicles)), shares[:m:m], shares[m:2*m:2*m], shares[2*m:]
	var faults Complaints
	whole := r.Whole()
	share := func(i int, field string, value *float64, required, optional bool) float64 {
		switch {
		case value == nil && required:
			faults.Add(VehiclePointer(i, field), "%s: %s is missing, and this model needs it", p.Label(i), field)
		case value == nil || !required && !optional:
		case !(*value >= 0 && *value <= whole):
			faults.Add(VehiclePointer(i, field), "%s: %s %s", p.Label(i), field, r.outsideWhole(*value))
			faults.SettledBy("unit")
		default:
			return *value / whole
		}
		return math.NaN()
	}
	for i := 0; i < len(r.Vehicles) && !faults.Enough(); i++ {
		vehicle, n := &r.Vehicles[i], 1
		if vehicle.Insertions != nil {
			n = *vehicle.Insertions
		}
		if n < 0 {
			faults.Add(VehiclePointer(i, "insertions"), "%s: insertions %d must be 0 or more", p.Label(i), n)
		}
		if p.Insertions[i] = n; r.Panel != nil {
			continue
		}
		p.R1[i] = share(i, "r1", vehicle.R1, true, false)
		p.R2[i] = share(i, "r2", vehicle.R2, reads.R2 == Required || reads.R2 == WhenRepeated && n >= 2, reads.R2 == Optional)
		p.R3[i] = share(i, "r3", vehicle.R3, false, reads.R3 && (n >= 3 || reads.Lines))
	}
	return fault.Of(fault.InvalidRequest, faults)
}

// checkAccumulation refuses a second or third reach that no audience can have. NaN passes every test.
func (p *Plan) checkAccumulation() error {
	var faults Complaints
	for i := 0; i < p.Size() && !faults.Enough(); i++ {
		r1, r2, r3 := p.R1[i], p.R2[i], p.R3[i]
		// By inclusion and exclusion, the share that sees all three insertions lies between 0 and the share that sees two.
		least, most := 3*(r2-r1), 2*r2-r1
		switch {
		case r2 < r1 || r2 > 2*r1:
			faults.Add(VehiclePointer(i, "r2"), "%s: r2 %s must lie between r1 (%s) and twice r1; r2 counts everyone reached by either of two insertions",
				p.Label(i), p.Stated(r2), p.Stated(r1))
		case math.IsNaN(r2) && (r3 < r1 || r3 > 3*r1*(1+Roundoff)):
			faults.Add(VehiclePointer(i, "r3"), "%s: r3 %s must lie between r1 (%s) and three times r1; correct it or leave it out", p.Label(i), p.Stated(r3), p.Stated(r1))
		case r3 < r2 || r3 > 3*r1*(1+Roundoff) || r3 < least-r3Rounding-Roundoff || r3 > most+r3Rounding+Roundoff:
			faults.Add(VehiclePointer(i, "r3"), "%s: r3 %s must lie between %s and %s, given r1 and r2; correct it or leave it out",
				p.Label(i), p.Stated(r3), p.Stated(max(r2, least)), p.Stated(most))
		}
	}
	return fault.Of(fault.ImpossibleData, faults)
}

// Labels names the first few vehicles of a list.
func (p *Plan) Labels(vehicles []int) string {
	const mostNamed = 5
	return fault.List(vehicles, mostNamed, p.Label)
}

// Varies reports whether a vehicle reaches some people and not others; loyalty and correlation mean nothing otherwise.
func (p *Plan) Varies(vehicle int) bool { return p.R1[vehicle] > 0 && p.R1[vehicle] < 1 }
