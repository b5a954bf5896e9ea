package population

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// The latent normal is tabulated on gridPoints even steps from −gridEnd to gridEnd.
const (
	gridEnd    = 6.0
	gridPoints = 61
	gridStep   = 2 * gridEnd / (gridPoints - 1)
)

// A curve is fitted inside these ranges, which the grid resolves; the kinds are then moved to the exact figures.
const (
	leastCurveAudience = 1e-6
	leastCurveLoyalty  = 0.001
	mostCurveLoyalty   = 0.95
	leastPower         = 0.1
	mostPower          = 20
)

// curveTolerance is the relative miss in audience, and in the odds of loyalty, at which a curve is near enough.
const curveTolerance = 4e-3

// curve is a person's chance of seeing an insertion, at each grid point of the vehicle's latent normal.
type curve [gridPoints]float64

func gridPoint(g int) float64 { return float64(g)*gridStep - gridEnd }

// gridWeights is the standard normal on the grid.
var gridWeights = func() (weights curve) {
	for g := range weights {
		weights[g] = num.NormalPDF(gridPoint(g))
	}
	floats.Scale(1/floats.Sum(weights[:]), weights[:])
	return weights
}()

// fit makes c the curve 1 − exp(−scale·(z − start)₊^power) that has this mean and loyalty.
func (c *curve) fit(audience, loyalty, power float64) {
	held := clamp(loyalty, leastCurveLoyalty*min(1, 10*audience), mostCurveLoyalty)
	// Past this start, too few people have any chance to make up the audience.
	latest := -num.NormalQuantile(audience) - 0.05
	var reached float64
	lift := 1.0
	miss := func(logLead float64) float64 {
		reached = clamp(c.fitScale(audience, latest-math.Exp(logLead), power, &lift), 1e-15, 1-1e-12)
		gap := num.Logit(reached) - num.Logit(held)
		if math.Abs(gap) < curveTolerance {
			return 0
		}
		return gap
	}
	if logLead, found := num.Root(miss, -1.5, 5, 1e-4); !found {
		miss(logLead)
	}
	if loyalty < reached {
		keep := math.Sqrt(loyalty / reached)
		floats.Scale(keep, c[:])
		floats.AddConst((1-keep)*audience, c[:])
	}
}

// fitScale sets the curve from a start and a power, with the scale that gives the audience, and returns its loyalty.
// Lift is that scale over the one that would do if chances did not level off; it carries from one call to the next.
func (c *curve) fitScale(audience, start, power float64, lift *float64) (loyalty float64) {
	var rate curve
	first := int(clamp(math.Floor((start+gridEnd)/gridStep+1e-9)+1, 0, gridPoints-1))
	for g := first; g < gridPoints; g++ {
		rate[g] = math.Exp(power * math.Log(gridPoint(g)-start))
	}
	clear(c[:first])
	wanted := -math.Log1p(-audience)
	least := wanted / num.Dot(gridWeights[:], rate[:])
	for range 40 {
		scale := *lift * least
		var mean, square, slope float64
		for g := first; g < gridPoints; g++ {
			missed := math.Exp(-scale * rate[g])
			c[g] = 1 - missed
			mean += gridWeights[g] * c[g]
			square += gridWeights[g] * c[g] * c[g]
			slope += gridWeights[g] * rate[g] * missed
		}
		mean = min(mean, mostAudience)
		loyalty = (square - mean*mean) / (mean * (1 - mean))
		// Newton's step on log(−log(1 − mean)), which is nearly straight in log scale.
		have := -math.Log1p(-mean)
		gap := math.Log(wanted / have)
		if math.Abs(gap) < curveTolerance {
			break
		}
		*lift = max(1, *lift*math.Exp(clamp(gap*have*(1-mean)/(scale*slope), -10, 10)))
	}
	return loyalty
}
