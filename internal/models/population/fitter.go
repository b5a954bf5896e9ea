package population

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// The model's three tuned constants. docs/default-model.md tells how they were chosen.
const (
	nonUserScale = 0.35
	basePower    = 1.7
	powerSlope   = 2.0
)

// fitter holds one fit. Its vehicles are in fitting order, and its matrices are m × m and row-major.
type fitter struct {
	m            int
	audience     []float64
	repeat       []float64 // the share that sees two insertions running: 2·r1 − r2
	duplication  []float64 // NaN where unknown and on the diagonal
	unknownShift float64

	nonUsers    float64
	curves      []curve
	correlation []float64 // between the vehicles' latent normals
	factors     int
	loadings    []loading

	weights []float64
	habits  []habit
}

func newFitter(survey Survey, order []int) *fitter {
	m := len(order)
	f := &fitter{
		m: m, audience: make([]float64, m), repeat: make([]float64, m), duplication: make([]float64, m*m),
		unknownShift: survey.UnknownShift,
	}
	for i, position := range order {
		r := survey.Vehicles[position].Audience
		f.audience[i], f.repeat[i] = r, r*r+survey.Vehicles[position].Loyalty*r*(1-r)
		for j, other := range order {
			f.duplication[i*m+j] = math.NaN()
			if j != i && survey.Duplications != nil {
				f.duplication[i*m+j] = survey.Duplications[position*len(survey.Vehicles)+other]
			}
		}
	}
	f.nonUsers = f.nonUserShare()
	return f
}

// nonUserShare grows with the vehicles' pooled loyalty, and with the part of their overlap that is beyond chance.
func (f *fitter) nonUserShare() float64 {
	var repeats, randomRepeats, overlap, randomOverlap float64
	for i, r := range f.audience {
		repeats += f.repeat[i]
		randomRepeats += r * r
		for j, duplication := range f.row(f.duplication, i)[:i] {
			if !math.IsNaN(duplication) {
				overlap += duplication
				randomOverlap += r * f.audience[j]
			}
		}
	}
	if randomOverlap == 0 {
		overlap, randomOverlap = repeats, randomRepeats
	}
	beyondChance := max(0, 1-randomOverlap/overlap)
	loyalty := max(0, repeats-randomRepeats) / (floats.Sum(f.audience) - randomRepeats)
	return min(nonUserScale*beyondChance*beyondChance*math.Sqrt(loyalty), (1-f.audience[0])/2)
}

// userAudience is a vehicle's audience among the users.
func (f *fitter) userAudience(i int) float64 { return f.audience[i] / (1 - f.nonUsers) }

// userCovariance is the covariance among the users of seeing i and seeing j, when a share both sees the two.
func (f *fitter) userCovariance(i, j int, both float64) float64 {
	return both/(1-f.nonUsers) - f.userAudience(i)*f.userAudience(j)
}

// curveLoyalties gives each vehicle its loyalty among users, and the surplus over it that its curve needs. Steady chances
// cannot correlate two vehicles by more than √(ρᵢρⱼ), so where a pair asks for more, both curves are steepened alike;
// matchLoyalties later takes the surplus back out of the vehicle's own repeats.
func (f *fitter) curveLoyalties() (loyalty, surplus []float64) {
	loyalty, surplus = make([]float64, f.m), make([]float64, f.m)
	spread := make([]float64, f.m)
	for i := range f.m {
		r := f.userAudience(i)
		spread[i] = math.Sqrt(r * (1 - r))
		loyalty[i] = max(0, f.userCovariance(i, i, f.repeat[i])/(r*(1-r)))
	}
	for i, own := range loyalty {
		for j, duplication := range f.row(f.duplication, i) {
			phi := f.userCovariance(i, j, duplication) / (spread[i] * spread[j])
			if other := loyalty[j]; phi*phi > own*other {
				surplus[i] = max(surplus[i], (math.Hypot(own-other, 2*phi)-own-other)/2)
			}
		}
	}
	return loyalty, surplus
}

func (f *fitter) row(matrix []float64, i int) []float64 { return matrix[i*f.m : (i+1)*f.m] }

func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
