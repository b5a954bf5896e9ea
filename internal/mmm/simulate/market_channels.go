package simulate

import (
	"math"
)

// ChannelTraits are what sets a market's channel apart.
type ChannelTraits struct {
	Name string
	ROI  float64
	// Weight is its share of the spend, against the others'.
	Weight float64
	// OnAir is the share of weeks in which it runs, and Swing the size of its planned changes.
	OnAir, Swing float64
	// FollowsSeason and FollowsDemand are the powers of those that its spend grows with.
	FollowsSeason, FollowsDemand float64
	// LagDays is the scale of its Weibull lag, and LagShape the shape.
	LagDays, LagShape float64
	// Curve takes media in units of their usual level.
	Curve func(media float64) float64
	// Fade is the share of its strength that it has lost by the last day.
	Fade float64
}

// marketChannel holds series by geo and day.
type marketChannel struct {
	ChannelTraits
	spend, impressions, effect grid
	lag                        []float64
	// usual is the media per unit of a geo's size while it runs, and strength turns a response into revenue.
	usual, strength float64
	byGeo           []float64
}

func (m *Market) drawChannels() []ChannelTraits {
	all := []ChannelTraits{
		{Name: "TV", OnAir: m.between(0.25, 0.6), Swing: 0.3, FollowsSeason: m.sometimes(0.6, m.between(0.5, 2)), LagDays: m.between(6, 28)},
		{Name: "Search", OnAir: 1, Swing: m.between(0.05, 0.3), FollowsSeason: m.between(0.3, 1.3), FollowsDemand: m.sometimes(0.75, m.between(0.4, 1.6)), LagDays: m.between(1, 4)},
		{Name: "Social", OnAir: 1, Swing: m.between(0.15, 0.5), FollowsSeason: m.sometimes(0.5, m.between(0.3, 1.2)), FollowsDemand: m.sometimes(0.25, 0.5), LagDays: m.between(2, 10)},
		{Name: "Video", OnAir: m.between(0.4, 0.9), Swing: 0.4, FollowsSeason: m.sometimes(0.4, 1), LagDays: m.between(4, 18)},
		{Name: "Radio", OnAir: m.between(0.15, 0.4), Swing: 0.3, LagDays: m.between(3, 14)},
		{Name: "Affiliate", OnAir: 1, Swing: m.between(0.1, 0.3), FollowsSeason: 1, FollowsDemand: m.sometimes(0.7, 1), LagDays: m.between(1, 3)},
	}
	others := all[2:]
	m.random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	channels, level := all[:3+m.random.IntN(4)], 1.8*math.Exp(0.9*m.random.NormFloat64())
	for i := range channels {
		c := &channels[i]
		c.ROI, c.Weight = m.sometimes(0.94, level*math.Exp(0.6*m.random.NormFloat64())), math.Exp(0.6*m.random.NormFloat64())
		c.LagShape, c.Curve = m.between(0.7, 1.8), m.drawCurve()
	}
	channels[0].ROI = max(channels[0].ROI, level/10) // so that media do something
	return channels
}

func (m *Market) drawCurve() func(float64) float64 {
	bend := m.between(0.3, 1.5)
	switch m.random.IntN(4) {
	case 0:
		return func(x float64) float64 { return math.Pow(x, 1-bend/2.5) }
	case 1:
		return func(x float64) float64 { return math.Log1p(2 * bend * x) }
	case 2:
		return func(x float64) float64 { return math.Tanh(bend * x / 1.3) }
	default:
		return func(x float64) float64 { return 1 - math.Exp(-math.Pow(bend*x, 1.5)) }
	}
}

func (m *Market) runChannels() {
	periods := m.options.Periods
	var baseline, returns float64
	for g := range m.sizes {
		baseline += m.sum(m.baseline[g], 0, periods)
	}
	for _, traits := range m.Channels {
		returns += traits.Weight * traits.ROI
	}
	for i, traits := range m.Channels {
		c, spend := m.buy(traits), traits.Weight*m.MediaShare*baseline/returns
		m.channels = append(m.channels, c)
		var bought, response float64
		for g := range m.sizes {
			c.effect = append(c.effect, m.respond(c, g, nil))
			bought, response = bought+m.sum(c.spend[g], 0, periods), response+m.sum(c.effect[g], 0, periods)
		}
		c.strength = traits.ROI * spend / response
		for g := range m.sizes {
			for day := range m.days {
				c.spend[g][day] *= spend / bought
				c.effect[g][day] *= c.strength
			}
		}
		m.Truth.Channels = append(m.Truth.Channels, ChannelTruth{Name: c.Name, ROI: traits.ROI, Spend: spend, IncrementalOutcome: m.Effect(i, 0, periods, nil)})
	}
}

// buy lays out a channel's media, at a spend and a strength that have yet to be scaled.
func (m *Market) buy(traits ChannelTraits) *marketChannel {
	const flightWeeks, longestLag = 4, 140
	c := &marketChannel{ChannelTraits: traits, strength: 1}
	for day := 0.0; day < longestLag; day++ {
		c.lag = append(c.lag, math.Exp(-math.Pow(day/c.LagDays, c.LagShape))-math.Exp(-math.Pow((day+1)/c.LagDays, c.LagShape)))
	}
	running, on := make([]bool, m.days), true
	for day := range running {
		if day%7 == 0 && m.random.Float64() < 2.0/flightWeeks {
			on = m.random.Float64() < c.OnAir
		}
		running[day] = on || day/7 == runInDays/7+2 // so that it runs at least once
	}
	plan, price, days := m.wander(m.between(7, 40)), m.wander(30), 0.0
	for g, size := range m.sizes {
		local, spend, impressions := m.wander(20), make([]float64, m.days), make([]float64, m.days)
		for day := range spend {
			if running[day] {
				level := c.Swing*(0.85*plan[day]+0.5*local[day]) + c.FollowsSeason*(m.seen[day]+m.Growth*float64(day)/730) + c.FollowsDemand*m.unseen[g][day]
				impressions[day] = 10 * size * math.Exp(level)
				spend[day] = impressions[day] * math.Exp(0.08*price[day])
				c.usual, days = c.usual+impressions[day]/size, days+1
			}
		}
		c.spend, c.impressions, c.byGeo = append(c.spend, spend), append(c.impressions, impressions), append(c.byGeo, math.Exp(0.25*m.random.NormFloat64()))
	}
	c.usual /= days
	return c
}

// Change multiplies a channel's spend and media in a geo and period. Periods before the data are negative.
type Change func(geo, period int) float64

// respond is a channel's effect in a geo, by day.
func (m *Market) respond(c *marketChannel, geo int, change Change) []float64 {
	stock := make([]float64, m.days+len(c.lag))
	for day, impressions := range c.impressions[geo] {
		if change != nil {
			impressions *= change(geo, int(math.Floor(float64(day-runInDays)/float64(m.options.Days))))
		}
		for lag := 0; impressions > 0 && lag < len(c.lag); lag++ {
			stock[day+lag] += impressions * c.lag[lag]
		}
	}
	size, effect := m.sizes[geo], stock[:m.days]
	for day := range effect {
		strength := c.strength * c.byGeo[geo] * size * math.Pow(m.baseline[geo][day]/size, m.MediaFollow)
		faded := c.Fade * max(float64(day-runInDays), 0) / float64(m.options.Periods*m.options.Days)
		effect[day] = strength * max(1-faded, 0) * c.Curve(stock[day]/size/c.usual)
	}
	return effect
}

// Effect is the true revenue that a channel adds in the periods from one up to another, under a change or none.
func (m *Market) Effect(channel, from, to int, change Change) (total float64) {
	for g := range m.sizes {
		total += m.sum(m.respond(m.channels[channel], g, change), from, to)
	}
	return total
}

// Spend is what the channel then costs in those periods.
func (m *Market) Spend(channel, from, to int, change Change) (total float64) {
	for g, byDay := range m.channels[channel].spend {
		for t := from; t < to; t++ {
			if change == nil {
				total += m.sum(byDay, t, t+1)
			} else {
				total += m.sum(byDay, t, t+1) * change(g, t)
			}
		}
	}
	return total
}
