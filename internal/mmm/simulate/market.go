package simulate

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"
)

// MarketOptions describe a market. All that they leave open is drawn from the seed.
type MarketOptions struct {
	Seed uint64
	// Geos is 1 by default, Days, the length of a period, 7, and Periods two to three years' worth.
	Geos, Days, Periods int
	// Future is the number of periods that follow the data.
	Future int
	// Adjust, unless nil, may change the drawn traits.
	Adjust func(*Traits)
}

// Traits are what sets a market apart. Sizes are shares of the baseline.
type Traits struct {
	// Growth is by the year, and Shift a change of level on some day.
	Growth, Shift float64
	Season, Peaks float64
	// Demand is the size of the swings that no column shows, and DemandDays how long they last.
	Demand, DemandDays float64
	// Noise is that of a week.
	Noise float64
	// Promotions is the lift of a promotion, which a control shows. At 0 there are none.
	Promotions float64
	// MediaShare is what all channels add, and MediaFollow the power of the baseline that their effect grows with.
	MediaShare, MediaFollow float64
	Channels                []ChannelTraits
}

// Market is a simulated brand whose every part breaks the mix model's assumptions: its baseline multiplies, it runs by
// the day, its lags and curves are of other families, and some of its spend follows demand.
type Market struct {
	Traits
	Set
	// FutureCSV has the periods after the data, with their KPI.
	FutureCSV string

	options MarketOptions
	random  *rand.Rand
	// first is the date of day 0. The data start after runInDays.
	first    time.Time
	days     int
	sizes    []float64
	baseline grid
	// seen is the season with its peaks, and unseen the swings of demand, both as logarithms.
	seen       []float64
	unseen     grid
	promotions []float64
	channels   []*marketChannel
}

const runInDays = 182

// NewMarket simulates a market. Equal options give equal markets.
func NewMarket(options MarketOptions) *Market {
	m := &Market{options: options, random: rand.New(rand.NewPCG(options.Seed, 0x6d61726b6574))}
	o := &m.options
	o.Geos, o.Days = cmp.Or(o.Geos, 1), cmp.Or(o.Days, 7)
	o.Periods = cmp.Or(o.Periods, int(m.between(1.5, 3.5)*364)/o.Days)
	m.days = runInDays + (o.Periods+o.Future)*o.Days
	m.first = time.Date(2021, time.January, 4+7*m.random.IntN(52), 0, 0, 0, 0, time.UTC)
	if m.Traits = m.drawTraits(); o.Adjust != nil {
		o.Adjust(&m.Traits)
	}
	m.layBaseline()
	m.runChannels()
	m.writeTables()
	return m
}

func (m *Market) between(low, high float64) float64 { return low + (high-low)*m.random.Float64() }

// sometimes is a value with that chance, and otherwise 0.
func (m *Market) sometimes(chance, value float64) float64 {
	if m.random.Float64() < chance {
		return value
	}
	return 0
}

func (m *Market) drawTraits() Traits {
	return Traits{
		Growth: m.between(-0.08, 0.25), Shift: m.sometimes(0.3, m.between(-0.2, 0.2)),
		Season: m.between(0.02, 0.25), Peaks: m.sometimes(0.35, m.between(0.2, 0.9)),
		Demand: 0.015 * math.Pow(7, m.random.Float64()), DemandDays: m.between(10, 90), Noise: m.between(0.012, 0.05),
		Promotions: m.sometimes(0.6, m.between(0.05, 0.25)),
		MediaShare: 0.06 * math.Pow(14, m.random.Float64()), MediaFollow: m.sometimes(0.4, 1),
		Channels: m.drawChannels(),
	}
}

// wander is a standard normal process by day that forgets in about that many days. Two speeds keep it from being the
// model's own autoregression.
func (m *Market) wander(days float64) []float64 {
	values := make([]float64, m.days)
	for _, memory := range []float64{days / 2, days * 2} {
		value, kept := m.random.NormFloat64(), math.Exp(-1/memory)
		for day := range values {
			value = kept*value + math.Sqrt(1-kept*kept)*m.random.NormFloat64()
			values[day] += value / math.Sqrt2
		}
	}
	return values
}

func (m *Market) layBaseline() {
	m.laySeason()
	m.promotions = make([]float64, m.days)
	for day := 0; m.Promotions > 0 && day < m.days; day += 7 {
		for on, i := m.sometimes(0.12, 1), day; i < min(day+7, m.days); i++ {
			m.promotions[i] = on
		}
	}
	shared, shiftDay := m.wander(m.DemandDays), m.random.IntN(m.days)
	for range m.options.Geos {
		size, unseen, baseline := 1e5*math.Exp(0.7*m.random.NormFloat64()), m.wander(m.DemandDays), make([]float64, m.days)
		for day := range baseline {
			unseen[day] = m.Demand * (0.8*shared[day] + 0.6*unseen[day])
			weekday := 0.1 * math.Cos(2*math.Pi*float64(day%7)/7+1)
			baseline[day] = size * math.Exp(m.Growth*float64(day)/365+m.seen[day]+unseen[day]+weekday) * (1 + m.Promotions*m.promotions[day])
			if day > shiftDay {
				baseline[day] *= 1 + m.Shift
			}
		}
		m.sizes, m.unseen, m.baseline = append(m.sizes, size), append(m.unseen, unseen), append(m.baseline, baseline)
	}
}

// laySeason makes the year of a few humps, and adds the peaks: those of late November and December, or the brand's own.
func (m *Market) laySeason() {
	type hump struct{ day, width, height float64 }
	var humps []hump
	for range 3 {
		humps = append(humps, hump{m.between(0, 365), m.between(20, 70), 1.5 * m.Season * m.random.NormFloat64()})
	}
	if m.random.Float64() < 0.7 {
		humps = append(humps, hump{331, 2.5, m.Peaks * m.between(0.5, 1.2)}, hump{351, 6, m.Peaks * m.between(0.2, 0.8)})
	} else {
		humps = append(humps, hump{m.between(0, 365), 4, m.Peaks * m.between(0.4, 1)})
	}
	m.seen = make([]float64, m.days)
	for day := range m.seen {
		for _, h := range humps {
			apart := math.Remainder(float64(m.date(day).YearDay())-h.day, 365) / h.width
			m.seen[day] += h.height * math.Exp(-apart*apart/2)
		}
	}
}

func (m *Market) date(day int) time.Time { return m.first.AddDate(0, 0, day) }

// sum adds up a series by day over the periods from one up to another.
func (m *Market) sum(byDay []float64, from, to int) (total float64) {
	for _, value := range byDay[runInDays+from*m.options.Days : runInDays+to*m.options.Days] {
		total += value
	}
	return total
}

func (m *Market) writeTables() {
	o := m.options
	m.Data = Block{KPIType: "revenue", Columns: Columns{Time: "date", KPI: "revenue"}}
	header := "date,revenue"
	if o.Geos > 1 {
		m.Data.Columns.Geo, m.Data.Columns.Population = "region", "population"
		header += ",region,population"
	}
	if m.Promotions > 0 {
		m.Data.Columns.Controls = []string{"promotion"}
		header += ",promotion"
	}
	for _, c := range m.channels {
		name := strings.ToLower(c.Name)
		m.Data.Channels = append(m.Data.Channels, ChannelColumns{Name: c.Name, Spend: name + "_spend", Impressions: name + "_impressions"})
		header += fmt.Sprintf(",%s_spend,%[1]s_impressions", name)
	}
	rows := func(from, to int) string {
		text := []byte(header)
		for t := from; t < to; t++ {
			for g := range o.Geos {
				text = m.appendRow(text, t, g)
			}
		}
		return string(text) + "\n"
	}
	m.Data.CSV, m.FutureCSV = rows(0, o.Periods), rows(o.Periods, o.Periods+o.Future)
	for t := range o.Periods {
		m.Times = append(m.Times, m.date(runInDays+t*o.Days).Format(time.DateOnly))
		for g := range o.Geos {
			m.Truth.BaselineOutcome += m.sum(m.baseline[g], t, t+1)
		}
	}
}

func (m *Market) appendRow(text []byte, t, g int) []byte {
	o := m.options
	kpi := m.sum(m.baseline[g], t, t+1)
	for _, c := range m.channels {
		kpi += m.sum(c.effect[g], t, t+1)
	}
	// A normal of uncertain size has heavy tails. Small geos and short periods are noisier.
	noise := m.Noise * math.Sqrt(7/float64(o.Days)) * math.Exp(0.3*m.random.NormFloat64())
	if o.Geos > 1 {
		noise *= 1.5 * math.Pow(m.sizes[g]/1e5, -0.3)
	}
	text = fmt.Appendf(text, "\n%s,%.0f", m.date(runInDays+t*o.Days).Format(time.DateOnly), kpi*math.Exp(noise*m.random.NormFloat64()))
	if o.Geos > 1 {
		text = fmt.Appendf(text, ",Geo%d,%.0f", g+1, 20*m.sizes[g])
	}
	if m.Promotions > 0 {
		text = fmt.Appendf(text, ",%.2f", m.sum(m.promotions, t, t+1)/float64(o.Days))
	}
	for _, c := range m.channels {
		text = fmt.Appendf(text, ",%.2f,%.0f", m.sum(c.spend[g], t, t+1), m.sum(c.impressions[g], t, t+1))
	}
	return text
}
