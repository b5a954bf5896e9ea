package dataset

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"reachmix/internal/data/calendar"
)

// market is two years of weeks by column, with a season, a Black Friday and a flighted channel. Nothing in it is amiss.
type market struct {
	geos    []string
	columns map[string][]float64
	roles   Roles
}

const marketWeeks = 104

func newMarket(seed uint64, geos int) *market {
	random := rand.New(rand.NewPCG(seed, 7))
	noise := func(sd float64) float64 { return math.Exp(sd * random.NormFloat64()) }
	m := &market{columns: map[string][]float64{}, roles: Roles{
		KPIType: Revenue, Columns: Columns{KPI: "sales", Controls: []string{"temp"}},
		Channels: []ChannelColumns{
			{Name: "TV", Spend: "tv", Impressions: "views"}, {Name: "Search", Spend: "search", Impressions: "search"},
			{Name: "Video", Spend: "video", Reach: "reach", Frequency: "frequency"},
		},
	}}
	for g := range geos {
		m.geos, m.roles.Population = append(m.geos, fmt.Sprint("G", g)), append(m.roles.Population, float64(1+g*g))
	}
	for week := range marketWeeks {
		m.roles.MediaTimes = append(m.roles.MediaTimes, calendar.Date(19723+7*week))
		season := math.Cos(2 * math.Pi * float64(week-50) / 52)
		for _, size := range m.roles.Population {
			tv, search, video := size*3000*noise(0.4)*float64(week/3%2), size*1000*noise(0.3), size*800*noise(0.5)
			sales, frequency := size*50000*(1+0.2*season)*noise(0.04)+tv+2*search, 3*noise(0.1)
			if week%52 == 47 {
				sales *= 4
			}
			for name, value := range map[string]float64{
				"sales": sales, "tv": tv, "views": 90 * tv * noise(0.2), "search": search, "video": video, "reach": 30 * video / frequency,
				"frequency": frequency, "temp": 10 - 9*season + random.NormFloat64(),
			} {
				m.columns[name] = append(m.columns[name], value)
			}
		}
	}
	return m
}

// set changes a column in some weeks, counted from the end if negative.
func (m *market) set(name string, from, to int, value func(cell int) float64) {
	values := slices.Clone(m.columns[name])
	if values == nil {
		values = make([]float64, len(m.columns["sales"]))
	}
	for cell := (from + marketWeeks) % marketWeeks * len(m.geos); cell < to*len(m.geos); cell++ {
		values[cell] = value(cell)
	}
	m.columns[name] = values
}

func (m *market) scale(name string, from, to int, factor float64) {
	m.set(name, from, to, func(cell int) float64 { return factor * m.columns[name][cell] })
}

func (m *market) addChannel(name string, value func(cell int) float64) {
	m.set(name, 0, marketWeeks, value)
	m.roles.Channels = append(m.roles.Channels, ChannelColumns{Name: name, Spend: name, Impressions: name})
}

// controlOn makes sales of demand and TV, and a control of that demand and some of TV's effect, with an error.
func (m *market) controlOn(ofMedia float64) {
	demand, tv := func(i int) float64 { return 50000 + 14000*math.Sin(float64(i*i)) }, m.columns["tv"]
	m.set("sales", 0, marketWeeks, func(i int) float64 { return demand(i) + 1.5*tv[i] })
	m.set("temp", 0, marketWeeks, func(i int) float64 { return demand(i) + ofMedia*(1.5*tv[i]+3000*math.Cos(float64(i*i*i))) })
}

// totalIn makes the last geo so many times the sum of the others.
func (m *market) totalIn(factor float64) {
	for name, values := range m.columns {
		for period := range slices.Chunk(values, len(m.geos)) {
			if name != "frequency" && name != "temp" {
				period[len(period)-1] = factor * total(period[:len(period)-1])
			}
		}
	}
}

func (m *market) data(t testing.TB) *Data {
	var columns []Column
	for name, values := range m.columns {
		columns = append(columns, Column{Name: name, Values: values})
	}
	m.roles.Geos = m.geos
	d, err := FromColumns(columns, m.roles)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestSoundDataRaiseNoAlarmWhereverTheyEnd(t *testing.T) {
	for seed := range uint64(6) {
		whole := newMarket(seed, 1+int(seed%2)*3).data(t)
		for periods := 30; periods <= marketWeeks; periods++ {
			d, _ := whole.Head(periods)
			if screened, found := d.Screen(); screened != d || found.Has(Refused) || len(found.Warnings()) > 0 {
				t.Fatalf("seed %d, %d periods: %v", seed, periods, found)
			}
		}
	}
}

// burstsWith runs at 400 to 1,600 in four weeks of ten, but for one week.
func burstsWith(week int, value float64) func(int) float64 {
	return func(cell int) float64 {
		if cell == week {
			return value
		}
		return 400 * max(4-float64((cell+3)%10), 0)
	}
}

func TestSlipsAreFound(t *testing.T) {
	const all = marketWeeks
	for _, c := range []struct {
		geos   int
		change func(m *market)
		want   string // the worst severity, and the code and some words of such a finding
	}{
		{1, func(m *market) { m.scale("search", 40, 41, 1000) }, `warning outlier column "search" (2024-10-07)`},
		{1, func(m *market) { m.columns["search"][40] = 6 * slices.Max(m.columns["search"]) }, `warning outlier column "search" (2024-10-07)`},
		{1, func(m *market) { m.addChannel("bursts", burstsWith(40, 4500)) }, `warning outlier column "bursts" (2024-10-07)`},
		{1, func(m *market) { m.addChannel("bursts", burstsWith(40, 12000)); m.columns["bursts"][41] = 8000 }, `info outlier "bursts"`},
		{4, func(m *market) { m.columns["search"][161] *= 10 }, `warning outlier "G1" on 2024-10-07`},
		{4, func(m *market) { m.columns["sales"][161] *= 20 }, `warning outlier "G1" on 2024-10-07`},
		{4, func(m *market) {
			m.addChannel("podcast", func(i int) float64 { return math.Round(m.roles.Population[i%4] * m.columns["search"][i/4*4]) })
		}, `info national_media "podcast"`},
		{4, func(m *market) { m.columns["search"][161] *= 1000 }, `warning outlier "G1" on 2024-10-07`},
		{1, func(m *market) { m.scale("tv", 40, 41, 30) }, "warning implausible_scale 2024-10-07"},
		{1, func(m *market) { m.scale("sales", 40, 41, 100) }, "warning outlier sales"},
		{1, func(m *market) { m.set("temp", 40, 41, func(int) float64 { return -999 }) }, "warning outlier -999"},
		{1, func(m *market) { m.scale("sales", 40, 43, 0) }, "warning kpi_gap 3 cells"},
		{1, func(m *market) { m.scale("views", 40, 60, 0) }, "warning spend_without_exposure views"},
		{1, func(m *market) { m.scale("tv", 40, 60, 0) }, "warning exposure_without_spend TV"},
		{1, func(m *market) { m.scale("tv", 0, all, 1e6) }, "warning implausible_scale micros"},
		{1, func(m *market) { m.scale("sales", 0, all, 1000) }, "warning implausible_scale thousands"},
		{1, func(m *market) { m.scale("sales", -1, all, 3.0/7) }, "info trailing_zero_kpi 2025-12-22"},
		{4, func(m *market) { m.scale("sales", -3, all, 0); m.scale("sales", -4, all, 0.3) }, "info trailing_zero_kpi 2025-12-01 to 2025-12-22"},
		{1, func(m *market) {
			m.set("sales", 0, all, func(i int) float64 { return 50000 + 1000*math.Sin(float64(i*i)) })
			m.scale("sales", -1, all, 0.75)
		}, "warning low_last_period 2025-12-22"},
		{4, func(m *market) { m.columns["sales"][4*all-3] *= 0.3 }, `warning low_last_period for "G1"`},
		{1, func(m *market) { m.scale("search", 80, all, 1000) }, "warning implausible_scale from 2025-07-14 to 2025-12-22"},
		{4, func(m *market) { m.scale("sales", 0, 52, 100) }, "warning implausible_scale from 2024-01-01 to 2024-12-23"},
		{1, func(m *market) { m.scale("sales", 0, 30, 0) }, "warning kpi_gap 30 cells"},
		{1, func(m *market) { m.controlOn(1) }, "warning control_restates_kpi temp"},
		{1, func(m *market) { m.controlOn(0) }, "info control_restates_kpi temp"},
		{1, func(m *market) { m.scale("sales", 0, 1, 0.3) }, "info low_first_period 2024-01-01"},
		{1, func(m *market) { m.columns["frequency"][9] = 999; m.columns["reach"][9] /= 333 }, "warning suspect_data 999"},
		{1, func(m *market) {
			m.columns["reach"], m.columns["frequency"] = m.columns["frequency"], m.columns["reach"]
		}, "error reach_frequency_swapped swap"},
		{1, func(m *market) { m.roles.Channels[2].Spend = "tv" }, `error shared_spend "TV" and "Video"`},
		{1, func(m *market) { m.roles.Columns.Controls = []string{"sales"} }, "error control_restates_kpi itself"},
		{4, func(m *market) {
			m.set("temp", 0, all, func(i int) float64 { return math.Round(m.columns["sales"][i] / 60) })
		}, "warning control_restates_kpi temp"},
		{1, func(m *market) { m.addChannel("goods", func(i int) float64 { return 0.4 * m.columns["sales"][i] }) }, "warning channel_restates_kpi goods"},
		{4, func(m *market) { m.addChannel("again", func(i int) float64 { return 2 * m.columns["search"][i] }) }, `warning collinear_channels "Search" and "again"`},
		{1, func(m *market) {
			m.addChannel("all", func(i int) float64 { return m.columns["search"][i] + m.columns["reach"][i]/10 })
		}, `warning collinear_channels "all" is almost a weighted sum of "Search", "Video"`},
		{1, func(m *market) { m.set("search", 0, all, func(i int) float64 { return float64(1000 + i%3) }) }, "info little_variation Search"},
		{1, func(m *market) { m.roles.Excluded = m.roles.MediaTimes[8:] }, "warning too_little_data 8 periods"},
		{4, func(m *market) { m.set("sales", 0, all, func(i int) float64 { return m.columns["sales"][i/4*4] }) }, "error kpi_repeated_across_geos 4 times"},
		{4, func(m *market) { m.set("search", 0, all, func(i int) float64 { return m.columns["search"][i/4*4] }) }, "warning spend_repeated_across_geos search"},
		{4, func(m *market) { m.totalIn(1) }, `error total_geo "G3"`},
		{4, func(m *market) { m.totalIn(1.03) }, `warning total_geo "G3"`},
	} {
		m := newMarket(1, c.geos)
		c.change(m)
		want, found := strings.SplitN(c.want, " ", 3), m.data(t).Findings()
		if !slices.ContainsFunc(found, func(f Finding) bool {
			return f.Severity == found[0].Severity && string(f.Severity) == want[0] && f.Code == want[1] && strings.Contains(f.Detail, want[2])
		}) {
			t.Errorf("want %s, got %v", c.want, found)
		}
	}
}

func TestAGeoThatIsHalfOfTheMarketIsNoTotal(t *testing.T) {
	m := newMarket(1, 4)
	own := m.columns["sales"]
	m.columns["sales"] = slices.Clone(own)
	m.totalIn(1)
	for cell := 3; cell < len(own); cell += 4 {
		m.columns["sales"][cell] = 0.8 * own[cell] // the four have 1, 2, 5 and 10 parts
	}
	if found := m.data(t).Findings(); found.Has(Serious) {
		t.Errorf("got %v", found)
	}
}

func TestOnlyAnUnexplainedLastFallLeavesTheFit(t *testing.T) {
	m := newMarket(1, 1)
	m.scale("sales", -1, marketWeeks, 0.3)
	if d, _ := m.data(t).Screen(); slices.Index(d.Excluded, true) != marketWeeks-1 {
		t.Errorf("excluded are %v", d.Excluded)
	}
	kept := m.data(t)
	if kept.keepsAll = true; kept.WithoutUnfinished() != kept {
		t.Error("the request could not keep the week")
	}
	m.scale("sales", 51, 52, 0.3)
	if d := m.data(t); d.WithoutUnfinished() != d {
		t.Error("a shutdown at the end of each year is taken for an unfinished week")
	}
}

func BenchmarkScreen(b *testing.B) {
	for _, geos := range []int{1, 40, 400} {
		b.Run(fmt.Sprint(geos, "-geos"), func(b *testing.B) {
			d := newMarket(1, geos).data(b)
			for b.Loop() {
				d.Screen()
			}
		})
	}
}
