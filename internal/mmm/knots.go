package mmm

// Knots interpolates the time effect: μ_t = (1 − Share_t)·b[Left_t] + Share_t·b[Left_t + 1].
type Knots struct {
	// Periods holds each knot's period, rising.
	Periods []int
	// Left is the last knot at or before each period, or the first knot.
	Left []int
	// Share is the weight of the knot after Left. It is 0 where there is none.
	Share []float64
}

// NewKnots interpolates linearly between knots at rising periods, and flat outside the first and last.
func NewKnots(periods []int, times int) Knots {
	knots := Knots{Periods: periods, Left: make([]int, times), Share: make([]float64, times)}
	left := 0
	for t := range times {
		if left+1 < len(periods) && t >= periods[left+1] {
			left++
		}
		knots.Left[t] = left
		if left+1 < len(periods) && t > periods[left] {
			knots.Share[t] = float64(t-periods[left]) / float64(periods[left+1]-periods[left])
		}
	}
	return knots
}

// Interpolate sets mu, by period, to W·values.
func (k Knots) Interpolate(mu, values []float64) {
	for t, left := range k.Left {
		mu[t] = values[left]
		if share := k.Share[t]; share > 0 {
			mu[t] += share * (values[left+1] - values[left])
		}
	}
}

// Collect sets byKnot to Wᵀ·byPeriod.
func (k Knots) Collect(byKnot, byPeriod []float64) {
	clear(byKnot)
	for t, left := range k.Left {
		share := k.Share[t]
		byKnot[left] += (1 - share) * byPeriod[t]
		if share > 0 {
			byKnot[left+1] += share * byPeriod[t]
		}
	}
}

// evenKnots spreads count knots from the first period to the last.
func evenKnots(count, times int) []int {
	periods := make([]int, count)
	if count == 1 {
		return periods
	}
	step := float64(times-1) / float64(count-1)
	for i := range periods {
		periods[i] = int(float64(i) * step)
	}
	periods[count-1] = times - 1
	return periods
}
