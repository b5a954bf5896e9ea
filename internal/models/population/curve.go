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

// A curve is fitted inside these ranges, which the grid resolves; the classes are then moved to the exact figures.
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

func (f *fitter) fitCurves(check checker) error {
	f.curves = make([]curve, f.m)
	loyalty, surplus := f.curveLoyalties()
	for i := range f.curves {
		audience := clamp(f.userAudience(i), leastCurveAudience, 1-leastCurveAudience)
		f.curves[i].fit(audience, loyalty[i]+surplus[i], curvePower(audience, loyalty[i], surplus[i]))
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// curvePower sets the weight of the heavy users, which is highest for small, loyal audiences. A surplus works the other
// way: it comes from many people's single sittings, as over an evening's television, and not from a devoted few.
func curvePower(audience, loyalty, surplus float64) float64 {
	slope := powerSlope / math.Sqrt(audience)
	return max(leastPower, min(basePower+slope*min(loyalty, mostCurveLoyalty), mostPower)/(1+slope*surplus))
}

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

// blur averages the curve and its square over normal noise of this variance in the latent.
func (c *curve) blur(variance float64) (mean, square curve) {
	var kernel curve
	reach := min(gridPoints-1, int(5*math.Sqrt(variance)/gridStep)+1)
	for distance := range reach + 1 {
		kernel[distance] = math.Exp(-float64(distance*distance) * gridStep * gridStep / (2 * variance))
	}
	for g := range c {
		var total, first, second float64
		for h := max(0, g-reach); h <= min(gridPoints-1, g+reach); h++ {
			weight := kernel[max(g-h, h-g)]
			total += weight
			first += weight * c[h]
			second += weight * c[h] * c[h]
		}
		mean[g], square[g] = first/total, second/total
	}
	return mean, square
}
