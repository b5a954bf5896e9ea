package population

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// leastChance keeps a chance inside (0, 1), where a change of odds can still move it.
const leastChance = 1e-9

// classes counts those of the users and the one of the non-users.
const classes = 256

var users = newDesign()

// design is the fixed set of points in factor space at which the users' classes sit.
type design struct {
	weights []float64
	points  []loading
}

// newDesign spreads the first factor over shifted and stretched normal quantiles, so that the few heavy users get many
// classes, and the others over Halton's sequence. The factors are then made exactly centred and orthonormal.
func newDesign() design {
	n := classes - 1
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

// placeClasses reads each class's chance and stickiness off the curves. The last class is the non-users.
func (f *fitter) placeClasses(check checker) error {
	f.weights = make([]float64, classes)
	floats.ScaleTo(f.weights[:classes-1], 1-f.nonUsers, users.weights)
	f.weights[classes-1] = f.nonUsers
	f.habits = make([]habit, f.m)
	for i := range f.habits {
		h := habit{chance: make([]float64, classes), stickiness: make([]float64, classes)}
		own := &f.loadings[i]
		// Linear interpolation blurs too, by a sixth of the squared step.
		mean, square := f.curves[i].blur(max(1e-6, 1-own.dot(own)-gridStep*gridStep/6))
		var stickiness curve
		for g := range mean {
			mean[g] = clamp(mean[g], leastChance*min(1, 1e3*f.audience[i]), 1-leastChance)
			stickiness[g] = clamp((square[g]-mean[g]*mean[g])/(mean[g]*(1-mean[g])), 0, 1)
		}
		for q := range users.points {
			position := clamp((own.dot(&users.points[q])+gridEnd)/gridStep, 0, gridPoints-1-1e-9)
			g := int(position)
			part := position - float64(g)
			h.chance[q] = mean[g] + part*(mean[g+1]-mean[g])
			h.stickiness[q] = stickiness[g] + part*(stickiness[g+1]-stickiness[g])
		}
		matchAudience(h.chance, f.weights, f.audience[i])
		f.habits[i] = h
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}
