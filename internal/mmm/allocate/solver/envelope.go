package solver

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// envelope is the least concave curve above another, over a range of spend. Where an S-shaped curve sags, a straight
// bridge replaces it.
type envelope struct {
	under   Curve
	bridges []bridge
}

type bridge struct{ start, end, height, slope float64 }

const (
	// A range may reach far past a curve's bend, so it is sampled both evenly and in steps that shrink, by a constant
	// ratio, towards its lower end: down to 1e-8 of its length.
	evenSamples, shrinkingSamples, shrinkRatio = 32, 100, 1.2
	// refinements is how often the samples around each end of a bridge are made twice as close.
	refinements = 14
	// sagNoise is the relative depth below which a sag is rounding or interpolation error.
	sagNoise = 1e-8

	envelopeWork = 5e4
)

// samples is points of a curve, in order of spend.
type samples struct {
	of             Curve
	spends, values []float64
}

func (s *samples) add(spend float64) {
	if at, present := slices.BinarySearch(s.spends, spend); !present {
		s.spends, s.values = slices.Insert(s.spends, at, spend), slices.Insert(s.values, at, s.of.Value(spend))
	}
}

func newEnvelope(under Curve, lower, upper float64) *envelope {
	s, e := samples{of: under}, &envelope{under: under}
	for i := range evenSamples + 1 {
		s.add(lower + (upper-lower)*float64(i)/evenSamples)
	}
	for i, length := 0, upper-lower; i < shrinkingSamples; i++ {
		length /= shrinkRatio
		s.add(lower + length)
	}
	e.bridges = s.bridges()
	for round := 0; round < refinements && e.bridges != nil; round++ {
		for _, b := range e.bridges {
			for _, end := range []float64{b.start, b.end} {
				at, _ := slices.BinarySearch(s.spends, end)
				before, after := s.spends[max(at-1, 0)], s.spends[min(at+1, len(s.spends)-1)]
				s.add((before + end) / 2)
				s.add((end + after) / 2)
			}
		}
		e.bridges = s.bridges()
	}
	return e
}

// bridges are the edges of the samples' upper hull that pass over a sag.
func (s *samples) bridges() (bridges []bridge) {
	spends, values := s.spends, s.values
	noise := sagNoise * floats.Norm(values, math.Inf(1))
	next := hullSuccessors(values, func(i int) float64 { return spends[i] })
	for i := 0; i < len(next); i = next[i] {
		j := next[i]
		edge := bridge{spends[i], spends[j], values[i], (values[j] - values[i]) / (spends[j] - spends[i])}
		for between := i + 1; between < j; between++ {
			if edge.value(spends[between])-values[between] > noise {
				bridges = append(bridges, edge)
				break
			}
		}
	}
	return bridges
}

// hullSuccessors gives, for each point but the last, the later point that it climbs to most steeply.
func hullSuccessors(values []float64, position func(i int) float64) []int {
	last := len(values) - 1
	next := make([]int, last)
	rise := func(i, j int) float64 { return (values[j] - values[i]) / (position(j) - position(i)) }
	for i := last - 1; i >= 0; i-- {
		j := i + 1
		for j < last && !(rise(i, j) >= rise(j, next[j])) {
			j = next[j]
		}
		next[i] = j
	}
	return next
}

func (b bridge) value(spend float64) float64 { return b.height + b.slope*(spend-b.start) }

func (e *envelope) bridgeAt(spend float64) (bridge, bool) {
	for _, b := range e.bridges {
		if b.start <= spend && spend <= b.end {
			return b, true
		}
	}
	return bridge{}, false
}

func (e *envelope) Value(spend float64) float64 {
	if b, ok := e.bridgeAt(spend); ok {
		return b.value(spend)
	}
	return e.under.Value(spend)
}

func (e *envelope) Slope(spend float64) float64 {
	if b, ok := e.bridgeAt(spend); ok {
		return b.slope
	}
	return e.under.Slope(spend)
}
