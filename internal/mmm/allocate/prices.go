package allocate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A period's spend over its media is a noisy reading of the price: invoices and delivery seldom share their dates, and
// a cheap week does not come back a year later. A search by period would chase that noise, and count it as a gain.

// steadyPrices is, by period, the price that a buyer could count on: a moving average of log prices. Prices that hardly
// scatter from one period to the next stand, as does one far outside the scatter. It is nil if too few are known.
func steadyPrices(spend, media []float64, periodDays int) []float64 {
	const (
		fewest = 8 // prices to tell a scatter by
		// These are the medians of |a| and of |a − 2b + c| for standard normals.
		medianMiss, medianKink = 0.674, 1.652
		// A scatter under slight times the average's misses is none, and a price stands beyond far times those.
		slight, far = 1.0 / 3, 4
		// A period that spends less than this share of the usual must be further off to stand.
		token = 0.25
	)
	logs, weights := make([]float64, len(spend)), make([]float64, len(spend))
	var priced []int
	var spends, kinks, misses []float64
	for t := range spend {
		if spend[t] > 0 && media[t] > 0 {
			logs[t], priced, spends = math.Log(spend[t])-math.Log(media[t]), append(priced, t), append(spends, spend[t])
		}
	}
	if len(priced) < fewest {
		return nil
	}
	usual := median(spends)
	for _, t := range priced {
		weights[t] = min(spend[t]/usual, 1)
	}
	average := movingAverage(logs, weights, periodDays)
	for i, t := range priced {
		if misses = append(misses, math.Abs(average[t]-logs[t])); i >= 2 {
			kinks = append(kinks, math.Abs(logs[t]-2*logs[priced[i-1]]+logs[priced[i-2]]))
		}
	}
	miss := median(misses) / medianMiss
	scattered := median(kinks)/medianKink > slight*miss
	for i, t := range priced {
		if !scattered || misses[i]*min(weights[t]/token, 1) >= far*miss {
			average[t] = logs[t]
		}
	}
	for t := range average {
		average[t] = math.Exp(average[t])
	}
	return average
}

// movingAverage spans weeks or years, whichever best predicts each value from the others.
func movingAverage(values, weights []float64, periodDays int) []float64 {
	average, sums, totals := slices.Clone(values), make([]float64, len(values)), make([]float64, len(values))
	least := math.Inf(1)
	for _, days := range []float64{math.Inf(1), 320, 160, 80, 40} {
		neighbours(sums, totals, values, weights, math.Exp(-float64(periodDays)/days))
		var loss float64
		for t, weight := range weights {
			loss += weight * math.Abs(values[t]-sums[t]/totals[t])
		}
		if loss < least {
			least = loss
			for t, weight := range weights {
				average[t] = (sums[t] + weight*values[t]) / (totals[t] + weight)
			}
		}
	}
	return average
}

// neighbours sets each period's weighted sum of the other periods' values, and the total of those weights, which fade
// by memory with every period between.
func neighbours(sums, totals, values, weights []float64, memory float64) {
	var sum, total float64
	for t, weight := range weights {
		sums[t], totals[t] = sum, total
		sum, total = memory*(sum+weight*values[t]), memory*(total+weight)
	}
	sum, total = 0, 0
	for t, weight := range slices.Backward(weights) {
		sums[t], totals[t] = sums[t]+sum, totals[t]+total
		sum, total = memory*(sum+weight*values[t]), memory*(total+weight)
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// history is a flight's spend and impressions per head, by period of the data and geo of the draft.
type history struct {
	geos                       int
	spends, shown, populations []float64
}

func (d *draft) historyOf(f flight) history {
	m := d.model
	channel := m.Data.Channels[f.term]
	if d.future {
		channel = m.UntestedChannels()[f.term]
	}
	shown := impressions(m.ScaleMedia(f.term, channel.Exposure), channel.Frequency)
	return history{
		geos: len(d.geos), spends: d.cut(channel.Spend, 0, m.T), shown: d.cut(shown, m.Data.Lag, m.Data.Lag+m.T),
		populations: d.cut(m.Data.Population, 0, 1),
	}
}

// in gives the sums by period over a run of geos.
func (h history) in(first, end int) (spend, media []float64) {
	for at := 0; at < len(h.spends); at += h.geos {
		spend = append(spend, floats.Sum(h.spends[at:][first:end]))
		media = append(media, floats.Dot(h.shown[at:][first:end], h.populations[first:end]))
	}
	return spend, media
}

// rebill moves a flight's spends to what their media cost at prices that can be planned on, and keeps each lane's
// total. It returns, by cell, what the lane's media would cost at that cell's price, which is all that a dark cell has.
func (s *schedule) rebill(f flight, spends, bought []float64) []float64 {
	var past history
	if s.byPeriod && s.source != noSource {
		past = s.historyOf(f)
	}
	wholes, costs, levels := make([]float64, len(spends)), make([]float64, s.steps), make([]float64, s.steps)
	for lane := range s.lanes {
		apart := false
		for step := range costs {
			at := step*s.lanes + lane
			costs[step], levels[step], apart = spends[at], 1, apart || (spends[at] > 0) != (bought[at] > 0)
		}
		total := floats.Sum(costs)
		if apart {
			// It was billed in other periods than it ran in, whose media would else seem free.
			for step := range costs {
				costs[step] = bought[step*s.lanes+lane]
			}
		} else if past.geos > 0 && total > 0 {
			s.steady(costs, levels, past, lane)
		}
		sum := floats.Sum(costs)
		for step, cost := range costs {
			at := step*s.lanes + lane
			if wholes[at] = total * levels[step]; sum > 0 {
				spends[at] = cost * (total / sum)
			}
		}
	}
	return wholes
}

// steady sets, by step, a lane's costs at steady prices, and those prices as shares of the window's.
func (s *schedule) steady(costs, levels []float64, past history, lane int) {
	width := len(s.geos) / s.lanes
	spend, media := past.in(lane*width, (lane+1)*width)
	prices, shown := steadyPrices(spend, media, s.model.Data.IntervalDays()), 0.0
	if prices == nil {
		return
	}
	for step, t := range s.periods {
		t += s.source
		costs[step], levels[step], shown = prices[t]*media[t], prices[t], shown+media[t]
	}
	floats.Scale(shown/floats.Sum(costs), levels)
}
