// Package population is the default reach model. It fits weighted classes of people to the figures of a plan's
// vehicles and channels, without looking at what is bought, and reads any schedule's contacts from those classes.
// Each line has a habit, fitted to its own figures alone, and the classes only say who is what kind of user of each.
// Within a class the lines are independent, so every distribution is valid and buying more never lowers reach.
// docs/default-model.md has the formulas.
package population

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// Line is what is known of one vehicle or channel.
type Line struct {
	// Name only settles the order of lines that are otherwise alike.
	Name, Medium, Owner string
	IsChannel           bool
	// Audience is the share that the duplications concern: of a vehicle, those whom one insertion reaches.
	Audience float64
	// Loyalty is the correlation between seeing one of a vehicle's insertions and seeing the next, in [0, 1].
	Loyalty float64
	// Measured tells a loyalty that comes from r2.
	Measured             bool
	Points, WeeklyPoints []plan.Point
	MaxReach             float64
	Cap                  int

	habit, weekly habit // once fitted
}

// Survey is what a population is fitted to.
type Survey struct {
	Lines []Line
	// Duplications is symmetric and row-major, inside the Fréchet bounds, with NaN for an unknown pair. Its diagonal
	// is not read, and it is nil when no pair is known.
	Duplications []float64
	// Correlation, if set, is assumed between the latent normals of each unknown pair.
	Correlation *float64
	// UnknownShift is added to the correlation that is assumed.
	UnknownShift float64
}

// Population is a set of weighted classes of people. It is not safe for concurrent use.
type Population struct {
	weights []float64
	lines   []line // by the survey's position
	// positions are by line and class, on the latent normal; nil for a line that is the same for everyone.
	positions [][]float64
}

// fitHabits fits those that are not yet.
func (l *Line) fitHabits() {
	switch {
	case l.habit != nil:
	case !l.IsChannel:
		l.habit = fitVehicle(l)
	case l.Audience == 0:
		l.habit = unseen()
	default:
		l.habit = fitChannel(l.Points, l.MaxReach)
	}
	if l.WeeklyPoints != nil && l.weekly == nil {
		l.weekly = fitChannel(l.WeeklyPoints, l.MaxReach)
	}
}

// unseen is the habit of a line that reaches nobody.
func unseen() habit { return &rateHabit{weights: []float64{1}, rate: []float64{0}} }

// Fit finds a population that has the survey's own figures for each line, and its duplications as nearly as it can.
// It keeps the lines' habits in the survey. The caller reserves FitCost.
func Fit(ctx context.Context, b *budget.Budget, survey *Survey) (*Population, error) {
	meter := b.Meter(ctx)
	for i := range survey.Lines {
		if survey.Lines[i].fitHabits(); !meter.Did(habitWork(survey.Lines[i].IsChannel, len(survey.Lines[i].Points))) {
			return nil, meter.Err()
		}
	}
	order := fittingOrder(survey)
	p := &Population{weights: []float64{1}, lines: make([]line, len(survey.Lines)), positions: make([][]float64, len(survey.Lines))}
	if len(order) > 0 {
		f := newFitter(meter, survey, order)
		for _, step := range []func(){f.steepen, f.fitCorrelations, f.fitFactors, f.placeClasses, f.matchDuplications} {
			if step(); f.Err() != nil {
				return nil, f.Err()
			}
		}
		p.weights = f.weights
		for rank, i := range order {
			p.lines[i], p.positions[i] = survey.Lines[i].seated(f.habits[rank], f.seats[rank]), f.positions[rank]
		}
	}
	for i := range p.lines {
		if p.positions[i] == nil {
			p.lines[i] = survey.Lines[i].seated(survey.Lines[i].habit, seatingOfKinds(make([]int32, len(p.weights)), []float64{1}))
		}
	}
	return p, nil
}

func (l *Line) seated(h habit, seats *seating) line {
	return line{habit: h, seats: seats, present: h.shares(), weekly: l.weekly, whole: !l.IsChannel, cap: l.Cap, scale: 1, boost: 1}
}

// seatingOfKinds is for classes that are each of one kind.
func seatingOfKinds(kinds []int32, shares []float64) *seating {
	s := seatingOver(len(kinds), len(shares), []float64{1})
	s.node, s.end = kinds, len(shares)+1
	copy(s.mass, shares)
	for kind := range int32(len(shares)) {
		s.deals = append(s.deals, deal{kind, kind, 1})
	}
	return s
}

// fittingOrder lists the lines that enter the fit, largest first, in an order that the survey's own does not affect.
func fittingOrder(survey *Survey) []int {
	m := len(survey.Lines)
	var order []int
	for i, line := range survey.Lines {
		if len(line.habit.shares()) > 1 {
			order = append(order, i)
		}
	}
	// A sum of bit patterns, unlike one of floats, does not depend on the order of its terms.
	fingerprint := func(i int) (sum uint64) {
		if survey.Duplications == nil {
			return 0
		}
		for j, duplication := range survey.Duplications[i*m : (i+1)*m] {
			if j != i && !math.IsNaN(duplication) {
				sum += uint64(math.Float32bits(float32(duplication * (1 + survey.Lines[j].Audience))))
			}
		}
		return sum
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := &survey.Lines[i], &survey.Lines[j]
		if c := cmp.Or(cmp.Compare(b.Audience, a.Audience), cmp.Compare(b.Loyalty, a.Loyalty)); c != 0 {
			return c
		}
		return cmp.Or(cmp.Compare(fingerprint(j), fingerprint(i)), cmp.Compare(a.Name, b.Name))
	})
	return order
}

// The work of fitting, apart from the habits and the steps of matching.
const workPerLine, workPerPair = 10_000, 200

func habitWork(isChannel bool, points int) float64 {
	fits, unit := []float64{1, 12, 100}[min(points, 2)], 20_000.0
	if isChannel {
		fits, unit = []float64{1, 3, 8}[min(points, 2)], 5000
	}
	return fits * (unit + 2000*float64(points))
}

// stepWork prices one step of matching m lines.
func stepWork(m float64) float64 { return 3000*m + 30*m*m }

// seen is each class's chance of being among those whom a line's duplications concern, for all lines end to end.
func (p *Population) seen(survey *Survey) []float64 {
	size := len(p.weights)
	seen := make([]float64, len(p.lines)*size)
	for i, l := range p.lines {
		l.seats.spread(seen[i*size:], seenOf(l.habit, &survey.Lines[i]))
	}
	return seen
}

// overlaps yields each line, with the share in both it and each line before it, from the chances of all lines' classes.
func (p *Population) overlaps(chances []float64) iter.Seq2[int, []float64] {
	return func(yield func(int, []float64) bool) {
		size := len(p.weights)
		weighted, shares := make([]float64, size), make([]float64, len(p.lines))
		for j := range p.lines {
			floats.MulTo(weighted, p.weights, chances[j*size:][:size])
			for i := range j {
				shares[i] = num.Dot(weighted, chances[i*size:])
			}
			if !yield(j, shares[:j]) {
				return
			}
		}
	}
}

// MeanContacts is the contacts per person that an amount of a line delivers.
func (p *Population) MeanContacts(line int, amount float64) float64 {
	l := &p.lines[line]
	delivered := l.delivered(l.volume(amount))
	if wanted := amount * l.scale; math.Abs(delivered-wanted) <= 1e-8*wanted { // but for the rounding of a search
		return wanted
	}
	return delivered
}

// Reach is the share of people with any contact from a schedule.
func (p *Population) Reach(amounts []float64) float64 {
	return p.reachByLine(make([]float64, len(p.weights)), amounts)
}

// reachByLine is Reach, and leaves in chances each class's reach by each line, end to end. With room for only one line,
// it uses that for all.
func (p *Population) reachByLine(chances, amounts []float64) float64 {
	size := len(p.weights)
	reached := make([]float64, size)
	for i, amount := range amounts {
		own := chances[i*size%len(chances):][:size]
		clear(own)
		p.lines[i].tails(own, 0, 1, amount)
		for q, chance := range own {
			reached[q] += (1 - reached[q]) * chance
		}
	}
	return min(1, num.Dot(p.weights, reached))
}
