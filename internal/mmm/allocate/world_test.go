package allocate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// world is a fixture's model written out plainly, from its table and its made-up draws.
type world struct {
	*fixture
	kpiSD   float64
	medians map[string]float64
	maxLag  int
	// values holds the draws, which take long to make up.
	values map[[3]string][]float64
}

func (f *fixture) world() *world {
	scaling := f.analyze(nil).Model.Scaling
	return &world{f, scaling.KPISD, scaling.MediaMedians, valueOr(f.ask(nil).ground.Scope.Model.Spec.MaxLag, 0), map[[3]string][]float64{}}
}

func (w *world) drawsOf(parameter, channel, geo string) []float64 {
	key := [3]string{parameter, channel, geo}
	for len(w.values[key]) < w.count {
		w.values[key] = append(w.values[key], w.value(parameter, channel, geo, len(w.values[key])))
	}
	return w.values[key]
}

// run says which period of the data a period repeats, and at how many times its media.
type run func(t, g int) (period int, times float64)

// outcomes is a channel's outcome in each draw, from period first to before end.
func (w *world) outcomes(c, first, end int, bought run) []float64 {
	data, channel, geos := w.data, w.data.Channels[c], len(w.data.Geos)
	alphas, ecs, slopes := w.drawsOf("alpha", channel.Name, ""), w.drawsOf("ec", channel.Name, ""), w.drawsOf("slope", channel.Name, "")
	hillFirst, outcomes := channel.Frequency != nil || w.spec["hill_before_adstock"] == true, make([]float64, w.count)
	for g, geo := range data.Geos {
		perHead := 1 / data.Population[g] / w.medians[channel.Name]
		for draw, beta := range w.drawsOf("beta", channel.Name, geo) {
			hill := func(x float64) float64 { return 1 / (1 + math.Pow(ecs[draw]/x, slopes[draw])) }
			for t := first; t < end; t++ {
				var h, weights float64
				for lag, weight := 0, 1.0; lag <= w.maxLag; lag, weight = lag+1, weight*alphas[draw] {
					weights += weight
					period, times := bought(t-lag, g)
					if cell := (data.Lag+period)*geos + g; cell >= 0 && times > 0 {
						x := times * channel.Exposure[cell] * perHead
						if channel.Frequency != nil {
							x *= hill(channel.Frequency[cell])
						} else if hillFirst {
							x = hill(x)
						}
						h += weight * x
					}
				}
				if h /= weights; !hillFirst {
					h = hill(h)
				}
				period, _ := bought(t, g)
				outcomes[draw] += w.kpiSD * data.Population[g] * data.RevenuePerKPI[period*geos+g] * beta * h
			}
		}
	}
	return outcomes
}

// added is what some past periods, at so many times their media, add to a history without them.
func (w *world) added(channel int, periods []int, times func(step, g int) float64) []float64 {
	with := func(on float64) []float64 {
		return w.outcomes(channel, periods[0], periods[len(periods)-1]+w.maxLag+1, func(t, g int) (int, float64) {
			if step := slices.Index(periods, t); step >= 0 {
				return t, on * times(step, g)
			}
			if last := len(w.data.Times) - 1; t > last {
				return last, 0
			}
			return t, 1
		})
	}
	return floats.SubTo(make([]float64, w.count), with(1), with(0))
}

// addedAgain is what k times some past periods, bought again after the data, add to a future without them.
func (w *world) addedAgain(channel, first, periods int, k float64) []float64 {
	start := len(w.data.Times)
	with := func(k float64) []float64 {
		return w.outcomes(channel, start, start+periods+w.maxLag, func(t, _ int) (int, float64) {
			switch {
			case t < start:
				return t, 1
			case t < start+periods:
				return first + t - start, k
			}
			return first + periods - 1, 0
		})
	}
	return floats.SubTo(make([]float64, w.count), with(k), with(0))
}

// spent is what a channel cost in a period, in all geos.
func (f *fixture) spent(channel, t int) float64 {
	geos := len(f.data.Geos)
	return floats.Sum(f.data.Channels[channel].Spend[t*geos:][:geos])
}

func mean(values []float64) float64 { return stat.Mean(values, nil) }
