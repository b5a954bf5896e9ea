package allocate

import (
	"math/rand/v2"
	"testing"

	"reachmix/internal/mmm/allocate/solver"
	"reachmix/internal/num/numtest"
)

// Limits of every kind are drawn around a random plan, so some plan meets them, and the best is no worse than it.
func TestPlansByPeriodMeetLimitsThatCross(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	const channels, steps, geos, first = 3, 4, 4, 12
	f := newFixture(t, threeChannels, object{"max_lag": 2})
	f.count = 200
	w, r := f.withPrices(flat).world(), rand.New(rand.NewPCG(7, 7))
	for trial := range 12 {
		drafted := func(c, step, g int) float64 { return f.data.Channels[c].Spend[(first+step)*geos+g] }
		// sums has each channel, geo and period, each channel's periods, and the total.
		sums := func(spend func(c, step, g int) float64) map[[3]int]float64 {
			sums := map[[3]int]float64{}
			for cell := range channels * steps * geos {
				c, step, g := cell/geos/steps, cell/geos%steps, cell%geos
				for _, key := range [][3]int{{c, -1, -1}, {-1, -1, g}, {-1, step, -1}, {c, step, -1}, {-1, -1, -1}} {
					sums[key] += spend(c, step, g)
				}
			}
			return sums
		}
		var times [channels][steps][geos]float64
		for cell := range channels * steps * geos {
			times[cell/geos/steps][cell/geos%steps][cell%geos] = max(3*r.Float64()-0.5, 0)
		}
		known := sums(func(c, step, g int) float64 { return times[c][step][g] * drafted(c, step, g) })
		limits := map[[3]int]solver.Limits{}
		around := func(key [3]int, more object) object {
			slack := []float64{0, 0.05, 0.5}
			limits[key] = solver.Limits{Lower: known[key] * (1 - slack[r.IntN(3)]), Upper: known[key] * (1 + slack[r.IntN(3)])}
			more["lower"], more["upper"] = limits[key].Lower, limits[key].Upper
			return more
		}
		byChannel, byGeo, byPeriod, levelled := object{}, object{}, []object{}, trial%2 == 0
		if !levelled {
			byPeriod = unlevelled(f)
		}
		for c := range channels {
			byChannel[f.name(c)] = around([3]int{c, -1, -1}, object{})
		}
		for range 3 {
			c, step, g := r.IntN(channels), r.IntN(steps), r.IntN(geos)
			date := f.data.Times[first+step]
			byGeo[f.data.Geos[g]] = around([3]int{-1, -1, g}, object{})
			byPeriod = append(byPeriod, around([3]int{-1, step, -1}, object{"start": date, "end": date}),
				around([3]int{c, step, -1}, object{"channel": f.name(c), "start": date, "end": date}))
		}
		total := known[[3]int{-1, -1, -1}]
		limits[[3]int{-1, -1, -1}] = solver.Limits{Lower: total, Upper: total}
		best := f.optimize(object{"selection": f.periods(first, steps), "optimization": object{
			"budget": total, "by_geo": true, "by_period": true, "media_continue": trial%4 == 0, "bounds": byChannel, "geo_bounds": byGeo, "period_bounds": byPeriod,
		}}).Optimized
		got := sums(func(c, step, g int) float64 { return best.Channels[c].Geos[g].Periods[step].Spend })
		for key, within := range limits {
			if !numtest.Near(got[key], within.Clamp(got[key]), 1e-9*total) {
				t.Errorf("trial %d: %v spends %g, outside %v", trial, key, got[key], within)
			}
		}
		var rival, truth float64
		for c, channel := range best.Channels {
			rival += mean(w.added(c, span(first, steps, 1), func(step, g int) float64 { return times[c][step][g] }))
			truth += mean(w.added(c, span(first, steps, 1), func(step, g int) float64 { return channel.Geos[g].Periods[step].Spend / drafted(c, step, g) }))
		}
		if near(t, "the outcome", best.TotalIncrementalOutcome, truth, 1e-8); !levelled && !(truth > rival) {
			t.Errorf("trial %d: got %g, and a random plan %g", trial, truth, rival)
		}
	}
}
