package simulate

import (
	"math"
	"slices"
	"strings"
)

// channel is the plan for one channel. Its ROI is 0 if it is organic.
type channel struct {
	ChannelTruth
	size         float64 // its outcome, against that of an average paid channel
	hasFrequency bool
	flighted     bool
	confounded   bool
}

// frequencySlope is the Hill slope on frequency. On impressions it is 1.
const frequencySlope = 2

func (w *world) channels() (channels []channel) {
	rois := []float64{1.3, 2.6, 1.8, 0.8, 1.1, 2.1, 1.5}
	sizes := []float64{1.4, 1.25, 0.9, 0.45, 0.7, 1.3, 1}
	alphas := []float64{0.6, 0.2, 0.4, 0.5, 0.3}
	halfSaturations := []float64{1.2, 0.9, 1, 1.4}
	for _, group := range []struct {
		count              int
		paid, hasFrequency bool
		prefix             string
		names              []string
	}{
		{w.Media, true, false, "Channel", []string{"TV", "Search", "Social", "Radio", "Display", "Outdoor", "Print", "Podcasts"}},
		{w.RF, true, true, "Video", []string{"Video", "Streaming"}},
		{w.Organic, false, false, "Organic", []string{"Newsletter", "Blog"}},
		{w.OrganicRF, false, true, "Posts", []string{"Posts"}},
	} {
		for member := range group.count {
			i := len(channels)
			c := channel{hasFrequency: group.hasFrequency, flighted: w.Flighted && i%2 == 0, confounded: w.Confounded && i == 1}
			c.Name = nameAt(member, group.prefix, group.names...)
			c.Alpha, c.EC = alphas[i%len(alphas)], halfSaturations[i%len(halfSaturations)]
			if group.hasFrequency {
				c.EC += 1.1
			}
			if group.paid {
				c.ROI, c.size = rois[i%len(rois)], sizes[i%len(sizes)]
			}
			if c.confounded {
				c.ROI, c.size = 1.2, 0.7
			}
			channels = append(channels, c)
		}
	}
	return channels
}

func (w *world) addChannel(c channel) {
	stem := strings.ToLower(c.Name)
	roles := ChannelColumns{Name: c.Name, Organic: c.ROI == 0}
	exposure := w.exposure(c)
	var frequency grid
	bought := exposure
	if c.hasFrequency {
		frequency = w.fill(func(int, int) float64 { return round(1+1.3*math.Exp(0.5*w.random.NormFloat64()), 2) })
		bought = w.fill(func(g, t int) float64 { return exposure[g][t] * frequency[g][t] })
		roles.Reach, roles.Frequency = stem+"_reach", stem+"_frequency"
		w.columns = append(w.columns, column{roles.Reach, exposure, true}, column{roles.Frequency, frequency, true})
	} else {
		roles.Impressions = stem + "_impressions"
		w.columns = append(w.columns, column{roles.Impressions, exposure, true})
	}

	// The effect's size follows from the outcome that the channel is to have.
	baseline := w.total(w.fill(func(g, _ int) float64 { return revenuePerHead * w.population[g] }))
	outcome := organicShare * baseline
	if !roles.Organic {
		unitCost := paidShare * baseline / float64(w.Media+w.RF) * c.size / c.ROI / w.total(bought)
		spend := w.fill(func(g, t int) float64 { return math.Round(bought[g][t] * unitCost * (0.95 + 0.1*w.random.Float64())) })
		roles.Spend = stem + "_spend"
		w.columns = append(w.columns, column{name: roles.Spend, values: spend})
		c.Spend = w.total(spend)
		outcome = c.ROI * c.Spend
	}
	response, strength := w.response(c, exposure, frequency), w.byGeo(0.15)
	shape := w.fill(func(g, t int) float64 { return strength[g] * w.population[g] * response[g][t] })
	size := outcome / w.revenue(shape)
	c.IncrementalOutcome = math.Round(w.add(w.fill(func(g, t int) float64 { return size * shape[g][t] })))

	w.set.Truth.Channels = append(w.set.Truth.Channels, c.ChannelTruth)
	w.set.Data.Channels = append(w.set.Data.Channels, roles)
}

// exposure plans impressions or reach. Each geo has its own swings and dark spells, which is what identifies an ROI.
func (w *world) exposure(c channel) grid {
	perHead, spell, darkShare := 1.5, 4, 0.2
	if c.hasFrequency {
		perHead = 0.1
	}
	if c.flighted {
		darkShare = 0.8
	}
	if c.confounded {
		darkShare = 0
	}
	own, weight := w.swings(0.5), w.byGeo(0.15)
	var dark bool
	return w.fill(func(g, t int) float64 {
		// Correlated channels go dark together, and the second spell always runs so that no geo is all 0.
		if t%spell == 0 {
			dark = w.random.Float64() < darkShare
			if w.random.Float64() < w.Correlation {
				dark = math.Erfc(-w.commonPlan[g][t]/math.Sqrt2)/2 < darkShare
			}
		}
		if dark && (t-w.Lag)/spell != min(1, (w.Periods-1)/spell) {
			return 0
		}
		swing := math.Sqrt(w.Correlation)*w.commonPlan[g][t] + math.Sqrt(1-w.Correlation)*own[g][t]
		if c.confounded {
			swing = 0.6*swing + 0.8*w.demand[g][t]
		}
		return math.Round(perHead * weight[g] * w.population[g] * math.Exp(0.55*swing))
	})
}

// response is the carried-over, saturated exposure per head, in units of its median when running.
func (w *world) response(c channel, exposure, frequency grid) grid {
	var running []float64
	for g := range exposure {
		for _, value := range exposure[g] {
			if value > 0 {
				running = append(running, value/w.population[g])
			}
		}
	}
	slices.Sort(running)
	median := (running[(len(running)-1)/2] + running[len(running)/2]) / 2

	input := w.fill(func(g, t int) float64 {
		scaled := exposure[g][t] / w.population[g] / median
		if c.hasFrequency {
			return scaled / (1 + math.Pow(c.EC/frequency[g][t], frequencySlope))
		}
		return scaled
	})
	return w.fill(func(g, t int) float64 {
		carried, weights, weight := 0.0, 0.0, 1.0
		for lag := range min(MaxLag+1, len(w.dates)) {
			if lag <= t {
				carried += weight * input[g][t-lag]
			}
			weights += weight
			weight *= c.Alpha
		}
		carried /= weights
		if c.hasFrequency {
			return carried
		}
		return carried / (carried + c.EC)
	})
}
