package population

import (
	"cmp"
	"fmt"
	"math"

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

// loyaltyAdvice is the way out for a vehicle that repeats without a loyalty.
const loyaltyAdvice = "give r2, a curve with its reach after many insertions, or a loyalty (for television or radio spots about r1 as a proportion, so %.2g here; 0.2 to 0.4 for magazines and websites)"

// assumptions complete a plan into a survey.
type assumptions struct {
	plan      *plan.Plan
	survey    *Survey
	withoutR2 []int // the vehicles whose loyalty no figure of reach tells
	doubt     float64
}

func newAssumptions(p *plan.Plan) assumptions {
	survey := &Survey{Lines: make([]Line, p.Size()), Duplications: p.Duplications, Correlation: p.Request.Correlation}
	for i, given := range p.Lines {
		survey.Lines[i] = Line{
			Name: given.Name, Medium: given.Medium, Owner: given.Owner, IsChannel: given.IsChannel, Audience: p.R1[i],
			Points: given.Curve, WeeklyPoints: given.WeeklyCurve, MaxReach: given.MaxReach, Cap: given.Cap,
		}
		if line := &survey.Lines[i]; given.IsChannel {
			line.Audience = min(line.Audience, 1-leastChance)
		} else if p.Varies(i) && !math.IsNaN(p.R2[i]) {
			line.Loyalty, line.Measured = clamp(loyaltyOfR2(p, i), 0, 1), true
		}
	}
	return assumptions{plan: p, survey: survey, doubt: loyaltyDoubt}
}

// duplication is the given or observed one, or NaN.
func (a *assumptions) duplication(i, j int) float64 {
	if a.survey.Duplications == nil || i == j {
		return math.NaN()
	}
	return a.survey.Duplications[i*len(a.survey.Lines)+j]
}

func (a *assumptions) isUnknown(i, j int) bool {
	return a.plan.Panel == nil && math.IsNaN(a.duplication(i, j))
}

func (a *assumptions) unknownPairs() int {
	if a.plan.Panel != nil {
		return 0
	}
	return a.plan.UnknownPairs()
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

// loyaltyOfR2 is negative where r2 is above what independent insertions reach, and NaN without r2.
func loyaltyOfR2(p *plan.Plan, vehicle int) float64 {
	r1 := p.R1[vehicle]
	return 1 - (p.R2[vehicle]-r1)/(r1*(1-r1))
}

// guessLoyalties gives each vehicle without r2 a loyalty: from its curve, else as stated for it or for the plan, else the
// others' mean. The last two are not the vehicle's own figures, so its duplications may raise them.
func (a *assumptions) guessLoyalties(most []float64) error {
	p := a.plan
	var unknown, known []int
	for i, given := range p.Request.Vehicles {
		vehicle := &a.survey.Lines[i]
		switch {
		case !p.Varies(i):
			continue
		case vehicle.Measured:
		case vehicle.Points != nil:
			vehicle.fitHabits()
			vehicle.Loyalty, _ = vehicle.habit.(*insertionHabit).loyalties()
		default:
			a.withoutR2 = append(a.withoutR2, i)
			stated := cmp.Or(given.Loyalty, p.Request.Loyalty)
			if stated == nil {
				unknown = append(unknown, i)
				continue
			}
			if vehicle.Loyalty = *stated; given.Loyalty == nil {
				vehicle.Loyalty = max(*stated, a.leastGuessedLoyalty(i))
			}
		}
		known = append(known, i)
	}
	lenders := a.lendersOf(known)
	if known == nil {
		lenders.mean, a.doubt = singleLoyalty, singleLoyaltyDoubt
	}
	for _, i := range unknown {
		if reason := lenders.whyNot(p.R1[i], most[i]); reason != "" {
			detail := fmt.Sprintf("%s: r2 is missing, and %s; "+loyaltyAdvice, p.Label(i), reason, p.R1[i])
			return fault.Of(fault.InvalidRequest, []fault.Field{{Pointer: plan.VehiclePointer(i, "r2"), Detail: detail, Setting: "loyalty"}})
		}
		a.survey.Lines[i].Loyalty = max(min(mostGuessedLoyalty, lenders.mean), a.leastGuessedLoyalty(i))
	}
	return nil
}

// lenders are the vehicles from whose loyalties one is guessed for the others.
type lenders struct {
	count                            int
	mean, least, most, leastAudience float64
}

func (a *assumptions) lendersOf(known []int) lenders {
	l := lenders{count: len(known), least: 1, leastAudience: 1}
	for _, i := range known {
		vehicle := &a.survey.Lines[i]
		l.mean += vehicle.Loyalty / float64(len(known))
		l.least, l.most, l.leastAudience = min(l.least, vehicle.Loyalty), max(l.most, vehicle.Loyalty), min(l.leastAudience, vehicle.Audience)
	}
	return l
}

// whyNot is the reason, if any, why so many insertions of a vehicle with this audience cannot rest on a guess.
func (l lenders) whyNot(audience, insertions float64) string {
	const unlike, manyInsertions, muchSmaller = 10, 12, 5
	switch {
	case insertions < 2:
	case l.count == 0:
		return "repeated insertions cannot be scored without it"
	case l.most > unlike*l.least:
		return fmt.Sprintf("the other vehicles' loyalties run from %.2g to %.2g, too far apart to guess its own from", l.least, l.most)
	case insertions > manyInsertions && muchSmaller*audience < l.leastAudience:
		return "the other vehicles' audiences are too much larger to guess the loyalty of so many insertions from"
	}
	return ""
}

// leastGuessedLoyalty follows from the strongest correlation between seeing this vehicle and seeing another.
func (a *assumptions) leastGuessedLoyalty(i int) float64 {
	p, strongest := a.plan, 0.0
	spread := func(vehicle int) float64 { return math.Sqrt(p.R1[vehicle] * (1 - p.R1[vehicle])) }
	for j := range p.Insertions {
		if size := math.Abs(a.duplication(i, j)-p.R1[i]*p.R1[j]) / spread(i) / spread(j); p.Varies(j) && size > strongest {
			strongest = size
		}
	}
	return min(mostGuessedLoyalty, loyaltyOverCorrelation*strongest)
}
