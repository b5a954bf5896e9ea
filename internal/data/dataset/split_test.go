package dataset

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
)

// lines is a table whose rows are shuffled when it is written.
type lines struct {
	header string
	rows   []string
}

func (l *lines) add(cells ...any) {
	l.rows = append(l.rows, strings.ReplaceAll(strings.TrimSpace(fmt.Sprintln(cells...)), " ", ","))
}

func (l *lines) shuffled(random *rand.Rand) Source {
	random.Shuffle(len(l.rows), func(i, j int) { l.rows[i], l.rows[j] = l.rows[j], l.rows[i] })
	return Source{CSV: l.header + "\n" + strings.Join(l.rows, "\n")}
}

// quarters cuts an amount into n parts at random, some of them 0. Quarters add up exactly.
func quarters(random *rand.Rand, amount float64, n int) []float64 {
	parts := make([]float64, n)
	for left := int(4 * amount); left > 0; {
		taken := 1 + random.IntN(left)
		parts[random.IntN(n)] += float64(taken) / 4
		left -= taken
	}
	return parts
}

func TestAWideTableSplitIntoLongDailyAndSeparateOnesGivesTheSameData(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		geos, periods, lag := rapid.IntRange(1, 3).Draw(t, "geos"), rapid.IntRange(4, 9).Draw(t, "periods"), rapid.IntRange(0, 2).Draw(t, "lag")
		channels, first := rapid.IntRange(1, 4).Draw(t, "channels"), calendar.Date(rapid.IntRange(19000, 20500).Draw(t, "first day"))
		split := &Input{KPIType: Revenue, Period: "week", WeekStart: first.Weekday().String(), Columns: Columns{Controls: []string{"temp", "event"}}}
		grain := calendar.Weekly
		if rapid.Bool().Draw(t, "by month") {
			grain, first, split.Period, split.WeekStart = calendar.Monthly, calendar.Monthly.Span(first).Start, "month", ""
		}
		whole := &Input{KPIType: Revenue, Columns: split.Columns}
		wide, sales, people := lines{header: "time,geo,population,kpi,temp,event"}, lines{header: "time,geo,kpi"}, lines{header: "geo,population"}
		weather, events := lines{header: "Day,geo,temp"}, lines{header: "Date,event"}
		exports := []lines{{header: "Day,geo,Channel,Campaign,Cost,Views"}, {header: "Day,geo,Channel,Campaign,Cost,Views"}}
		for c := range channels {
			name := fmt.Sprint("C", c)
			wide.header += fmt.Sprintf(",%s_cost,%[1]s_views", name)
			whole.Channels = append(whole.Channels, ChannelColumns{Name: name, Spend: name + "_cost", Impressions: name + "_views"})
			split.Channels = append(split.Channels, ChannelColumns{Name: name})
		}
		for period := range periods {
			span, event := grain.Span(grain.Add(first, period)), []string{"NA", "Sale", "Fair"}[random.IntN(3)]
			if period == periods-1 { // a column with no cell at all is refused
				event = "Sale"
			}
			for g := range geos {
				geo, kpi, temp := fmt.Sprint("G", g), float64(100*period+1+random.IntN(99)), float64(random.IntN(400)-100)/10
				row := []any{span.Start, geo, 100 + g, kpi, temp, event}
				if period < lag {
					row[3] = "NA"
				}
				for day, part := range quarters(random, kpi, span.Days()) {
					if date := span.Start + calendar.Date(day); period >= lag {
						sales.add(date, geo, part)
						weather.add(date, geo, temp)
						if g == 0 && event != "NA" {
							events.add(date, event)
						}
					}
				}
				for c := range channels {
					cost := float64(1+random.IntN(500)) * float64(min(random.IntN(3)+period/(periods-1), 1))
					row = append(row, cost, 90*cost)
					for i, part := range quarters(random, cost, 2*span.Days()) {
						date := span.Start + calendar.Date(i/2)
						if isEdge := date == first || period == periods-1 && date == span.End-1; part > 0 || isEdge {
							exports[i%2].add(date, geo, fmt.Sprint("C", c), random.IntN(9), part, 90*part)
						}
					}
				}
				wide.add(row...)
				if period == 0 {
					people.add(geo, 100+g)
				}
			}
		}
		whole.Source, split.Source = wide.shuffled(random), sales.shuffled(random)
		for _, export := range exports {
			split.Media = append(split.Media, Export{Joined: Joined{Source: export.shuffled(random)}, Columns: ExportColumns{Spend: "Cost", Impressions: "Views"}})
		}
		events.add(first-40, "Sale")
		for _, extra := range []lines{weather, events, people} {
			split.Extra = append(split.Extra, Extra{Joined: Joined{Source: extra.shuffled(random)}})
		}
		want, err := load(whole)
		if err != nil {
			t.Fatal(err)
		}
		got, err := load(split)
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(public(got), public(want)) {
			t.Fatalf("got  %s\nwant %s", summary(got), summary(want))
		}
	})
}

// campaigns is three years of daily sales in 20 geos, and an export of that many rows of campaigns in 8 channels.
func campaigns(rows int) *Input {
	const geos, length = 20, 3 * 364
	random := rand.New(rand.NewPCG(1, 2))
	first, _ := calendar.Parse("2022-01-03")
	sales := []byte("Date,Region,Population,Sales\n")
	export := append(make([]byte, 0, 72*rows), "Day,Region,Channel,Campaign,Cost,Impr.,Clicks\r\n"...)
	for i := range geos * length {
		sales = fmt.Appendf(sales, "%v,Region %d,%d,%d\n", first+calendar.Date(i/geos), i%geos, 1000+i%geos, 5000+random.IntN(5000))
	}
	for i := range rows {
		campaign, cost := random.IntN(5000), float64(random.IntN(90_000))/100
		export = fmt.Appendf(export, "%v,Region %d,Channel %d,Spring campaign %d,%.2f,%d,%d\r\n",
			first+calendar.Date(i*length/rows), random.IntN(geos), campaign%8, campaign, cost, int(130*cost), int(cost))
	}
	in := &Input{
		KPIType: Revenue, Period: "week", Columns: Columns{Time: "Date", Geo: "Region", KPI: "Sales"},
		Media: []Export{{Columns: ExportColumns{Time: "Day", Channel: "Channel", Spend: "Cost", Impressions: "Impr."}}},
	}
	in.AttachParts(table.Uploads{"data": {Content: sales}, "media": {Content: export}})
	return in
}

// BenchmarkJoin also reports the file's size plus all that the join allocates, which bounds its memory from above.
func BenchmarkJoin(b *testing.B) {
	for _, rows := range []int{20_000, 200_000, 2_000_000} {
		b.Run(fmt.Sprint(rows, "-rows"), func(b *testing.B) {
			in := campaigns(rows)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for b.Loop() {
				if _, err := load(in); err != nil {
					b.Fatal(err)
				}
			}
			runtime.ReadMemStats(&after)
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
			b.ReportMetric((float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N)+float64(len(in.mediaParts.Content)))/(1<<20), "MiB")
		})
	}
}
