package multivariate

import (
	"slices"

	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/plan"
)

// peeler turns MBD's patterns of first insertions into contacts. It goes depth first, so it holds two lists of
// levels for each vehicle instead of one for each pattern.
type peeler struct {
	*plan.Convolver
	patterns []float64
	peels    []peel // in the aggregation order; the last is peeled first
}

type peel struct {
	bit int
	// A level's mass is split in two by the Beta parameters; one part then has the contacts light, the other heavy.
	alpha, beta  float64
	light, heavy []float64
	alike        bool // the binomial limit, where all the mass is light
	single       bool // one insertion, where the parts are those who missed it and those who saw it
	space        [2][]float64
}

func (j *joint) newPeeler(patterns []float64) (*peeler, MBDParameters) {
	p := &peeler{Convolver: &j.Convolver, patterns: patterns, peels: make([]peel, j.Size())}
	parameters, levels := MBDParameters{Aggregation: j.order}, 1
	for depth, vehicle := range slices.Backward(j.order.Order) {
		shape, n := j.marginals[vehicle].shape, j.Insertions[vehicle]
		levels += n
		step := peel{bit: 1 << vehicle, space: [2][]float64{make([]float64, levels), make([]float64, levels)}}
		switch {
		case n == 1:
			step.single, step.light, step.heavy = true, []float64{1, 0}, []float64{0, 1}
		case shape.Kind == betabinomial.BinomialLimit:
			step.alike, step.light = true, j.marginals[vehicle].probabilities
		default:
			step.alpha, step.beta = float64(shape.Alpha), float64(shape.Beta)
			step.light, step.heavy = shape.Given(false).Probabilities(n), shape.Given(true).Probabilities(n)
		}
		p.peels[depth] = step
		parameters.Steps = append(parameters.Steps, PeelStep{vehicle, j.mechanism(vehicle), depth})
	}
	return p, parameters
}

// contacts returns the mass of a pattern of the first depth vehicles, by contacts with all the others.
// The list is overwritten by the next call with the same depth and slot.
func (p *peeler) contacts(depth, pattern, slot int) []float64 {
	if depth == len(p.peels) {
		return p.patterns[pattern : pattern+1]
	}
	step := &p.peels[depth]
	if p.Err() != nil {
		return step.space[slot]
	}
	missed, seen := p.contacts(depth+1, pattern, 0), p.contacts(depth+1, pattern|step.bit, 1)
	if !step.single {
		for level, saw := range seen[:len(missed)] {
			// Cheong (2007, pp. 65-66) bounds the heavy part to what the vehicle's own Beta law allows.
			mass := missed[level] + saw
			heavy := saw*(step.alpha+step.beta+1) - step.alpha*mass
			if step.alike || heavy < 0 || mass <= 0 {
				heavy = 0
			} else if heavy > mass {
				heavy = mass
			}
			missed[level], seen[level] = mass-heavy, heavy
		}
	}
	levels := p.Product(step.space[slot], missed, step.light)
	p.Convolve(levels, seen, step.heavy)
	return levels
}
