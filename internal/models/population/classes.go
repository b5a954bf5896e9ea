package population

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// classes is the most that a fitted population has, but for the four of forcePair.
const classes = 256

var manyFactors, oneFactor = newDesign(), newLineDesign()

// design is the fixed set of points in factor space at which the classes sit.
type design struct {
	weights []float64
	points  []loading
}

// newDesign spreads the first factor over shifted and stretched normal quantiles, so that the few heavy users get many
// classes, and the others over Halton's sequence. The factors are then made exactly centred and orthonormal.
func newDesign() design {
	n := classes
	d := design{weights: make([]float64, n), points: make([]loading, n)}
	for q := range n {
		x := num.NormalQuantile((float64(q) + 0.5) / float64(n))
		first := 0.4 + 1.4*x
		d.weights[q], d.points[q][0] = math.Exp((x*x-first*first)/2), first
		for k, base := range [mostFactors - 1]int{2, 3, 5, 7, 11, 13, 17} {
			d.points[q][k+1] = num.NormalQuantile(radicalInverse(q+1, base))
		}
	}
	floats.Scale(1/floats.Sum(d.weights), d.weights)
	for k := range mostFactors {
		var mean float64
		var overlap loading
		for q := range d.points {
			mean += d.weights[q] * d.points[q][k]
			overlap.addScaled(d.weights[q]*d.points[q][k], &d.points[q])
		}
		clear(overlap[k:])
		var variance float64
		for q := range d.points {
			d.points[q][k] -= mean + overlap.dot(&d.points[q])
			variance += d.weights[q] * d.points[q][k] * d.points[q][k]
		}
		for q := range d.points {
			d.points[q][k] /= math.Sqrt(variance)
		}
	}
	return d
}

// radicalInverse mirrors n's digits about the point.
func radicalInverse(n, base int) (x float64) {
	for unit := 1 / float64(base); n > 0; n, unit = n/base, unit/float64(base) {
		x += float64(n%base) * unit
	}
	return x
}

// newLineDesign is enough where the lines are tied by one factor, and a quarter of the work.
func newLineDesign() (d design) {
	const points, from, to = 64, -5.0, 6.0
	for q := range points {
		z := from + (to-from)*float64(q)/(points-1)
		d.weights, d.points = append(d.weights, num.NormalPDF(z)), append(d.points, loading{z})
	}
	floats.Scale(1/floats.Sum(d.weights), d.weights)
	return d
}

// placeClasses seats each class at its point's value of each line's latent normal.
func (f *fitter) placeClasses() {
	d := manyFactors
	if f.factors == 1 {
		d = oneFactor
	}
	f.weights = d.weights
	f.positions, f.seats = make([][]float64, f.m), make([]*seating, f.m)
	for i := 0; i < f.m && f.Did(workPerLine); i++ {
		own, edge := &f.loadings[i], f.nonUserEdge(i)
		f.positions[i] = make([]float64, len(d.points))
		for q := range d.points {
			f.positions[i][q] = own.dot(&d.points[q]) - own[0]*fall(edge-d.points[q][0])
		}
		// Sitting between two nodes blurs too, by a sixth of the squared step, and so does the deal.
		f.seats[i] = newSeating(len(d.points), 1-own.dot(own)-gridStep*gridStep/3)
		f.seat(i)
	}
}

// fall is how far a class drops that lies so far below the edge of the non-users: a steep ramp with a rounded foot.
func fall(below float64) float64 {
	const steepness, foot = 6, 0.5
	switch {
	case below < -foot:
		return 0
	case below < foot:
		return steepness * (below + foot) * (below + foot) / (4 * foot)
	}
	return steepness * below
}

// nonUserScale is a tuned constant. docs/default-model.md tells how it was chosen.
const nonUserScale = 0.7

// nonUserEdge is the value of the first factor below which classes fall away to the bottom of a vehicle's latent normal.
// People who use no media miss all vehicles together, more often than a Gaussian copula has it. Their share grows with
// the vehicle's loyalty, and with the part of its repeats that is beyond chance.
func (f *fitter) nonUserEdge(i int) float64 {
	// The fall adds to the overlaps, which takes a few steps of matching to undo.
	const fewestSteps = 4
	l := f.lines[i]
	if l.IsChannel || f.known > 0 && matchingSteps(f.m) < fewestSteps {
		return math.Inf(-1)
	}
	beyondChance := 1 - l.Audience*l.Audience/repeatOf(l.Audience, l.Loyalty)
	return num.NormalQuantile(clamp(nonUserScale*math.Pow(beyondChance, 4)*math.Sqrt(l.Loyalty), 0, (1-l.Audience)/2))
}

// seat brings a line's seating up to date with its positions.
func (f *fitter) seat(i int) {
	s := f.seats[i]
	s.place(f.positions[i], 0)
	s.weigh(s.mass, f.weights)
	s.deal(f.habits[i].shares())
}
