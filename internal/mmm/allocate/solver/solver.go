// Package solver finds the best division of money between plain curves. It knows nothing of the model behind them.
package solver

// SmallestAmount is the least money that sums and products keep their digits at.
const SmallestAmount = 1e-100

// Curve is the expected outcome of an amount of money.
type Curve interface {
	Value(spend float64) float64
	Slope(spend float64) float64
}

// Line is the curve of a channel whose outcome is proportional to its spend.
type Line float64

// Value implements Curve.
func (l Line) Value(spend float64) float64 { return float64(l) * spend }

// Slope implements Curve.
func (l Line) Slope(float64) float64 { return float64(l) }

// Limits is a range of money. The upper end may be +Inf.
type Limits struct{ Lower, Upper float64 }

// Clamp is the nearest amount within the limits.
func (l Limits) Clamp(amount float64) float64 { return min(max(amount, l.Lower), l.Upper) }

// SumOf is the range of the total.
func SumOf(parts []Limits) (sum Limits) {
	for _, part := range parts {
		sum.Lower, sum.Upper = sum.Lower+part.Lower, sum.Upper+part.Upper
	}
	return sum
}
