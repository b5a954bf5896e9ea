package mmm

import "math"

// Support is the values that a parameter may take.
type Support struct {
	Low, High float64
	// notFixedAt is an end that a prior may not sit on; NaN if there is none.
	notFixedAt float64
	Words      string
}

// The supports of parameters.
var (
	AnyValue    = Support{math.Inf(-1), math.Inf(1), math.NaN(), "a finite number"}
	NonNegative = Support{0, math.Inf(1), math.NaN(), "0 or more"}
	positive    = Support{0, math.Inf(1), 0, "0 or more"}
	decayRate   = Support{0, 1, 1, "from 0 to 1"}
	effectSize  = Support{0, math.Inf(1), math.NaN(), "0 or more while spec.media_effects_dist is log_normal"}
)

// Support is that of the term's parameter in a role.
func (t *Term) Support(role Role) Support {
	switch {
	case role == Alpha:
		return decayRate
	case role == EC || role == Slope:
		return positive
	case role == Allowance && t.Confounding != nil:
		return AnyValue
	case role == Spread || role == Allowance:
		return NonNegative
	case role == Target && (t.LogNormal || t.Pooled):
		return effectSize
	default:
		return AnyValue
	}
}

// ScaleSupport is that of one of the Scales.
func (l *Layout) ScaleSupport(scale int) Support {
	switch {
	case l.Scales[scale].Share:
		return decayRate
	case scale >= l.Pool.From:
		return positive
	default:
		return NonNegative
	}
}
