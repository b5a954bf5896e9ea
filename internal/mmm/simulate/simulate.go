// Package simulate makes seeded mix-model data whose true ROIs are known. It shares no code with the model, so tests
// can use it as independent truth.
package simulate

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"time"
)

//go:generate go run ./writeexamples ../../../examples

// Options describe a data set. The zero value is a national model of 104 weeks and 3 channels.
type Options struct {
	Seed    uint64
	Geos    int
	Periods int
	// Lag is the number of leading periods that have media and no KPI.
	Lag int

	// Media and RF count the paid channels of impressions and of reach and frequency. With neither, Media is 3.
	Media, RF int
	// Organic and OrganicRF count the unpaid ones.
	Organic, OrganicRF int
	Controls           int
	Treatments         int

	// NonRevenue makes the KPI conversions, with a column of revenue per conversion.
	NonRevenue bool
	// Noise is the KPI's standard deviation as a share of its baseline; 0 stands for 0.02.
	Noise float64

	// Daily makes the periods days, with a pattern over the week.
	Daily bool
	// Correlation, from 0 to under 1, is the share of the variance in log media that all channels have in common.
	Correlation float64
	// Flighted runs every second channel in short bursts, so that about four cells in five are 0.
	Flighted bool
	// UnequalGeos spreads populations over a factor of 300 in place of 4.
	UnequalGeos bool
	// UnequalNoise spreads the geos' noise over a factor of 30.
	UnequalNoise bool
	// Confounded makes the second channel, Search, follow a demand that also lifts the KPI and has no column.
	Confounded bool
}

// Truth is what a perfect model would find. Outcomes are revenue, summed over all geos and KPI periods.
type Truth struct {
	BaselineOutcome float64        `json:"baseline_outcome"`
	Channels        []ChannelTruth `json:"channels"`
}

// ChannelTruth is one channel's true effect. An organic channel has no spend and no ROI.
type ChannelTruth struct {
	Name               string  `json:"name"`
	ROI                float64 `json:"roi,omitzero"`
	Spend              float64 `json:"spend,omitzero"`
	IncrementalOutcome float64 `json:"incremental_outcome"`
	// Alpha is the geometric decay over MaxLag lags, and EC the half-saturation point in the model's scaled units.
	Alpha float64 `json:"alpha"`
	EC    float64 `json:"ec"`
}

// Set is one simulated data set. Its channels are ordered as Media, RF, Organic, OrganicRF.
type Set struct {
	// Data is the data block of a request; Data.CSV is the table.
	Data  Block
	Truth Truth
	// Times are the dates of the KPI periods.
	Times []string
}

// MaxLag is the longest carry-over, which is the model's default.
const MaxLag = 8

const (
	revenuePerHead = 0.5  // the baseline in one period
	paidShare      = 0.3  // what all paid channels add, as a share of the baseline
	organicShare   = 0.02 // and each organic one
)

// grid holds a value by geo, then by period; lag periods come first.
type grid [][]float64

// world is a simulation in progress.
type world struct {
	Options
	random     *rand.Rand
	dates      []time.Time
	population []float64
	demand     grid // unobserved; 0 unless Confounded
	commonPlan grid // the swings in media that channels share
	price      grid // revenue per KPI
	kpi        grid
	columns    []column
	set        Set
}

// New simulates a data set. Equal options give equal sets.
func New(options Options) *Set {
	w := &world{Options: options, random: rand.New(rand.NewPCG(options.Seed, 0x6d6978))}
	w.Geos, w.Periods, w.Noise = cmp.Or(w.Geos, 1), cmp.Or(w.Periods, 104), cmp.Or(w.Noise, 0.02)
	if w.Media+w.RF == 0 {
		w.Media = 3
	}
	w.layOut()
	w.addBaseline()
	for _, c := range w.channels() {
		w.addChannel(c)
	}
	for i := range w.Controls {
		w.addControl(nameAt(i, "control_", "competitor_index", "temperature_index", "confidence_index"), i)
	}
	for i := range w.Treatments {
		w.addTreatment(nameAt(i, "treatment_", "discount", "coupon"))
	}
	w.addNoise()
	w.writeTable()
	return &w.set
}

func (w *world) layOut() {
	step, spread := 7, 4.0
	if w.Daily {
		step = 1
	}
	if w.UnequalGeos {
		spread = 300
	}
	for t := range w.Lag + w.Periods {
		w.dates = append(w.dates, time.Date(2024, time.January, 1+(t-w.Lag)*step, 0, 0, 0, 0, time.UTC))
	}
	for g := range w.Geos {
		w.population = append(w.population, 1000*math.Round(2400*math.Pow(spread, -w.rank(g))))
	}
	w.commonPlan = w.swings(0.5)
	w.demand = w.fill(func(int, int) float64 { return 0 })
	if w.Confounded {
		w.demand = w.swings(0.6)
	}
	w.price = w.fill(func(int, int) float64 {
		if !w.NonRevenue {
			return 1
		}
		return round(20+0.5*w.random.NormFloat64(), 2)
	})
}

func (w *world) addBaseline() {
	levels := w.byGeo(0.1)
	w.kpi = w.fill(func(g, t int) float64 {
		years := w.dates[t].Sub(w.dates[0]).Hours() / 24 / 365.25
		share := levels[g] + 0.03*years + 0.08*math.Cos(2*math.Pi*(years+0.05)) + 0.035*w.demand[g][t]
		if w.Daily {
			share += 0.05 * math.Sin(2*math.Pi*float64(t)/7)
		}
		return share * w.usualKPI(g)
	})
	w.set.Truth.BaselineOutcome = w.revenue(w.kpi)
}

func (w *world) addControl(name string, index int) {
	swings, strength := w.swings(0.7), w.byGeo(0.2)
	values := w.fill(func(g, t int) float64 { return round(100+10*swings[g][t], 1) })
	perPoint := 0.002 * float64(index%2*2-1)
	w.set.Truth.BaselineOutcome += w.add(w.fill(func(g, t int) float64 {
		return perPoint * strength[g] * (values[g][t] - 100) * w.usualKPI(g)
	}))
	w.columns = append(w.columns, column{name: name, values: values})
	w.set.Data.Columns.Controls = append(w.set.Data.Columns.Controls, name)
}

// addTreatment adds a price cut, in percent, that runs in about one period in five.
func (w *world) addTreatment(name string) {
	strength := w.byGeo(0.1)
	values := w.fill(func(g, t int) float64 {
		if w.random.Float64() < 0.2 || t == w.Lag+g%w.Periods {
			return float64(5 * (1 + w.random.IntN(4)))
		}
		return 0
	})
	w.add(w.fill(func(g, t int) float64 { return 0.006 * strength[g] * values[g][t] * w.usualKPI(g) }))
	w.columns = append(w.columns, column{name: name, values: values})
	w.set.Data.Columns.Treatments = append(w.set.Data.Columns.Treatments, name)
}

func (w *world) addNoise() {
	w.add(w.fill(func(g, _ int) float64 {
		sd := w.Noise
		if w.UnequalNoise {
			sd *= math.Pow(30, w.rank(g)-0.5)
		}
		return sd * w.usualKPI(g) * w.random.NormFloat64()
	}))
}

// usualKPI is the size of a geo's baseline in one period.
func (w *world) usualKPI(geo int) float64 {
	if w.NonRevenue {
		return revenuePerHead * w.population[geo] / 20
	}
	return revenuePerHead * w.population[geo]
}

// add puts an effect into the KPI and returns its revenue.
func (w *world) add(effect grid) float64 {
	for g := range effect {
		for t := range effect[g] {
			w.kpi[g][t] += effect[g][t]
		}
	}
	return w.revenue(effect)
}

func (w *world) revenue(kpi grid) float64 {
	return w.total(w.fill(func(g, t int) float64 { return kpi[g][t] * w.price[g][t] }))
}

// total sums over the KPI periods.
func (w *world) total(values grid) (sum float64) {
	for _, row := range values {
		for _, value := range row[w.Lag:] {
			sum += value
		}
	}
	return sum
}

func (w *world) fill(value func(geo, period int) float64) grid {
	values := make(grid, w.Geos)
	for g := range values {
		values[g] = make([]float64, len(w.dates))
		for t := range values[g] {
			values[g][t] = value(g, t)
		}
	}
	return values
}

// swings is a standard normal series for each geo, with that correlation between neighbouring periods.
func (w *world) swings(memory float64) grid {
	var last float64
	return w.fill(func(_, t int) float64 {
		if t == 0 {
			last = w.random.NormFloat64()
		} else {
			last = memory*last + math.Sqrt(1-memory*memory)*w.random.NormFloat64()
		}
		return last
	})
}

// byGeo is a lognormal factor for each geo.
func (w *world) byGeo(spread float64) []float64 {
	factors := make([]float64, w.Geos)
	for g := range factors {
		factors[g] = math.Exp(spread * w.random.NormFloat64())
	}
	return factors
}

// rank runs from 0 in the first geo to 1 in the last.
func (w *world) rank(geo int) float64 { return float64(geo) / float64(max(w.Geos-1, 1)) }

// nameAt is the name at index, or past their end a numbered one.
func nameAt(index int, prefix string, names ...string) string {
	if index < len(names) {
		return names[index]
	}
	return fmt.Sprint(prefix, index+1)
}

func round(x float64, decimals int) float64 {
	return math.Round(x*math.Pow10(decimals)) / math.Pow10(decimals)
}
