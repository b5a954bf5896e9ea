package population

import (
	"math"
	"slices"

	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

const (
	// singleLoyalty stands in when nothing tells of loyalty and no vehicle repeats.
	singleLoyalty = 0.1
	// A guessed loyalty is at least this multiple of the vehicle's strongest correlation with another, up to a cap.
	loyaltyOverCorrelation = 1.5
	mostGuessedLoyalty     = 0.95
)

// A reach range multiplies and divides the odds of an assumed loyalty by a factor, and moves the latent correlation of
// an unknown pair by a step.
const (
	loyaltyDoubt       = 2
	singleLoyaltyDoubt = 4
	correlationDoubt   = 0.3
)

// assumptions complete a plan into a survey.
type assumptions struct {
	survey       Survey
	withoutR2    []int // positions
	doubt        float64
	unknownPairs int
}

func (a *assumptions) any() bool { return len(a.withoutR2) > 0 || a.unknownPairs > 0 }

// loyaltyOfR2 is negative where r2 is above what independent insertions reach, and NaN without r2.
func loyaltyOfR2(p *plan.Plan, vehicle int) float64 {
	r1 := p.R1[vehicle]
	return 1 - (p.R2[vehicle]-r1)/(r1*(1-r1))
}

func checkLoyalties(p *plan.Plan) error {
	const advice = "%sloyalty %.10g is outside 0 to 1; it is a correlation, whatever the unit"
	var faults plan.Complaints
	if loyalty := p.Request.Loyalty; loyalty != nil && (*loyalty < 0 || *loyalty > 1) {
		faults.Add("/loyalty", advice, "", *loyalty)
	}
	for i, vehicle := range p.Request.Vehicles {
		if loyalty := vehicle.Loyalty; loyalty != nil && (*loyalty < 0 || *loyalty > 1) && !faults.Enough() {
			faults.Add(plan.VehiclePointer(i, "loyalty"), advice, p.Label(i)+": ", *loyalty)
		}
	}
	return fault.Of(fault.InvalidRequest, faults)
}

// assume gives each vehicle a loyalty: from its r2, else as stated for it or for the plan, else the others' mean.
// The last two are not the vehicle's own figures, so its duplications may raise them.
func assume(p *plan.Plan, repeats bool) (assumptions, error) {
	a := assumptions{
		survey: Survey{Vehicles: make([]Vehicle, p.Size()), Duplications: p.Duplications},
		doubt:  loyaltyDoubt, unknownPairs: p.UnknownPairs(),
	}
	var unknown []int
	var sum, known float64
	for i, given := range p.Request.Vehicles {
		vehicle := &a.survey.Vehicles[i]
		vehicle.Name, vehicle.Audience = given.Name, p.R1[i]
		if !p.Varies(i) {
			continue
		}
		if math.IsNaN(p.R2[i]) {
			a.withoutR2 = append(a.withoutR2, i)
		}
		switch {
		case !math.IsNaN(p.R2[i]):
			vehicle.Loyalty = max(0, loyaltyOfR2(p, i))
		case given.Loyalty != nil:
			vehicle.Loyalty = *given.Loyalty
		case p.Request.Loyalty != nil:
			vehicle.Loyalty = max(*p.Request.Loyalty, leastGuessedLoyalty(p, i))
		default:
			unknown = append(unknown, i)
			continue
		}
		sum, known = sum+vehicle.Loyalty, known+1
	}
	guess := sum / known
	if known == 0 && len(unknown) > 0 {
		if repeats {
			return a, fault.Invalid(plan.VehiclePointer(unknown[0], "r2"),
				"%s: r2 is missing, and repeated insertions cannot be scored without it; give r2, or loyalty for the vehicle or the plan (about 0.02 for television slots, 0.2 to 0.4 for magazines and websites)",
				p.Label(unknown[0]))
		}
		guess, a.doubt = singleLoyalty, singleLoyaltyDoubt
	}
	for _, i := range unknown {
		a.survey.Vehicles[i].Loyalty = max(min(mostGuessedLoyalty, guess), leastGuessedLoyalty(p, i))
	}
	return a, nil
}

// leastGuessedLoyalty follows from the strongest correlation between seeing this vehicle and seeing another.
func leastGuessedLoyalty(p *plan.Plan, i int) float64 {
	strongest := 0.0
	spread := func(vehicle int) float64 { return math.Sqrt(p.R1[vehicle] * (1 - p.R1[vehicle])) }
	for j, r1 := range p.R1 {
		if size := math.Abs(p.Duplication(i, j)-p.R1[i]*r1) / spread(i) / spread(j); p.Varies(j) && size > strongest {
			strongest = size
		}
	}
	return min(mostGuessedLoyalty, loyaltyOverCorrelation*strongest)
}

// moved is the survey with all that was assumed pushed toward more overlap (direction 1) or less (−1).
func (a *assumptions) moved(direction float64) Survey {
	survey := a.survey
	survey.Vehicles, survey.UnknownShift = slices.Clone(survey.Vehicles), direction*correlationDoubt
	factor := math.Pow(a.doubt, direction)
	for _, i := range a.withoutR2 {
		loyalty := survey.Vehicles[i].Loyalty
		survey.Vehicles[i].Loyalty = loyalty * factor / (1 - loyalty + loyalty*factor)
	}
	return survey
}
