package num

import "math"

// LogSum adds up logarithms, most of them by multiplying their arguments.
type LogSum struct{ sum, product float64 }

// NewLogSum returns a sum of nothing.
func NewLogSum() LogSum { return LogSum{product: 1} }

// Add adds a logarithm.
func (s *LogSum) Add(log float64) { s.sum += log }

// Times adds the logarithm of a factor.
func (s *LogSum) Times(factor float64) {
	if next := s.product * factor; next > 1e-200 && next < 1e200 {
		s.product = next
	} else {
		s.sum, s.product = s.Total()+math.Log(factor), 1
	}
}

// Total is the sum.
func (s *LogSum) Total() float64 { return s.sum + math.Log(s.product) }

// Finite reports whether the sum is, without taking a logarithm.
func (s *LogSum) Finite() bool { return Finite(s.sum) }
