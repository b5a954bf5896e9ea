package mmm

import (
	"math"
	"math/rand/v2"

	"reachmix/internal/num/dist"
)

// Prior is what samplers need of one.
type Prior interface {
	LogDensity(x float64) float64
	Quantile(p float64) float64
	Draw(random *rand.Rand) float64
}

// TwoPiece is a Cauchy distribution with its mode at 0 and a scale on either side. It is the prior of a tested channel's
// allowance: data that agree with the test are pooled with it, and the tails let go of data that clash (O'Hagan, 1979).
type TwoPiece struct{ Below, Above float64 }

// LogDensitySlope is the log density and its derivative.
func (d TwoPiece) LogDensitySlope(x float64) (value, slope float64) {
	scale := d.Above
	if x < 0 {
		scale = d.Below
	}
	z := x / scale
	return -math.Log(math.Pi / 2 * (d.Below + d.Above) * (1 + z*z)), -2 * z / scale / (1 + z*z)
}

// LogDensity implements Prior.
func (d TwoPiece) LogDensity(x float64) float64 {
	value, _ := d.LogDensitySlope(x)
	return value
}

// Quantile implements Prior.
func (d TwoPiece) Quantile(p float64) float64 {
	mass, scale := p*(d.Below+d.Above)-d.Below, d.Above
	if mass < 0 {
		scale = d.Below
	}
	return scale * math.Tan(math.Pi/2*mass/scale)
}

// Draw implements Prior.
func (d TwoPiece) Draw(random *rand.Rand) float64 { return d.Quantile(dist.OpenUniform(random)) }
