package dataset

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

// sampleCSV is out of order, and has one lag period whose other cells are to be ignored.
const sampleCSV = `time,geo,population,kpi,revenue_per_kpi,views,cost,reach,freq,posts,temp,promo
2025-01-20,G10,300,14,2.5,140,24,44,1.4,4,-4,1
2025-01-06,G2,,NA,,101,junk,41,1.1,1,,
2025-01-13,G2,100,11,2,110,21,0,0,0,-1,0
2025-01-13,G10,200,12,2,120,22,42,1.2,2,-2,0
2025-01-20,G2,100,-3,3,130,23,43,1.3,3,-3,1
2025-01-06,G10,,,,102,-5,40,1,1,,
`

func sample(edits ...string) *Input {
	return &Input{
		Source:  Source{CSV: strings.NewReplacer(edits...).Replace(sampleCSV)},
		KPIType: NonRevenue,
		Columns: Columns{Controls: []string{"Temp"}, Treatments: []string{"promo"}},
		Channels: []ChannelColumns{
			{Name: "Blog", Impressions: "posts", Organic: true},
			{Name: "Video", Spend: "cost", Reach: "reach", Frequency: "freq"},
			{Name: "TV", Spend: "cost", Impressions: "views"},
		},
	}
}

func changed(change func(*Input)) *Input {
	input := sample()
	change(input)
	return input
}

func simple(csv string) *Input {
	return &Input{Source: Source{CSV: csv}, KPIType: Revenue, Channels: []ChannelColumns{{Name: "TV", Spend: "cost", Impressions: "views"}}}
}

func load(input *Input) (*Data, error) { return Load(context.Background(), budget.Unlimited(), input) }

func mustLoad(t *testing.T, input *Input) *Data {
	t.Helper()
	d, err := load(input)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func wantRefusal(t *testing.T, err error, code fault.Code, phrase string) {
	t.Helper()
	if fault.CodeOf(err) != code || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got %q: %v\nwant %s with: %s", fault.CodeOf(err), err, code, phrase)
	}
}

func TestLoadLaysOutSeries(t *testing.T) {
	for _, input := range []*Input{sample(), sample("40,1,1,,\n", "40,1,1,,\n,Total,,34,,703,90\n")} {
		d := mustLoad(t, input)
		got := fmt.Sprintln(d.Geos, d.MediaTimes, d.Lag, d.Times, d.Population, d.KPI, d.RevenuePerKPI, d.TotalOutcome(), d.IntervalDays(),
			d.Channels, d.Controls, d.Treatments, d.Warnings)
		const want = "[G2 G10] [2025-01-06 2025-01-13 2025-01-20] 1 [2025-01-13 2025-01-20] [100 250] [11 12 -3 14] [2 2 3 2.5] 72 7 " +
			"[{TV media 2 [101 102 110 120 130 140] [] [21 22 23 24]} {Video rf 1 [41 40 0 42 43 44] [1.1 1 0 1.2 1.3 1.4] [21 22 23 24]} " +
			"{Blog organic_media 0 [1 1 0 2 3 4] [] []}] [{Temp [-1 -2 -3 -4]}] [{promo [0 0 1 1]}] []\n"
		if got != want {
			t.Errorf("got  %swant %s", got, want)
		}
	}
}

func TestNationalModelIgnoresPopulationAndRevenue(t *testing.T) {
	d := mustLoad(t, simple("time,geo,population,revenue_per_kpi,kpi,views,cost\n2025-01-31,NA,-1,x,1,1,1\n2025-02-28,NA,,,2,1,1"))
	if got := fmt.Sprint(d.Geos, d.Population, d.RevenuePerKPI, d.HasRevenuePerKPI, len(d.Warnings)); got != "[national_geo] [1] [1 1] false 2" {
		t.Error(got)
	}
}

func TestLikelySlipsAreWarnedOf(t *testing.T) {
	for phrase, input := range map[string]*Input{
		`"Total" is modelled as a geo`:                           sample("G10", "Total"),
		`"freq" has a frequency of 43000 for "G2" on 2025-01-20`: sample("43,1.3", "1.3,43000"),
	} {
		if got := fmt.Sprint(mustLoad(t, input).Findings()); !strings.Contains(got, phrase) {
			t.Errorf("got %s, want %s", got, phrase)
		}
	}
}

func TestDataRules(t *testing.T) {
	const invalid, impossible, notApplicable = fault.InvalidRequest, fault.ImpossibleData, fault.ModelNotApplicable
	const header = "time,kpi,views,cost\n"
	for _, c := range []struct {
		input  *Input
		code   fault.Code
		phrase string
	}{
		{sample("-3,1\n", "-3,1,9\n"), fault.MalformedRequest, "row 6"},
		{sample("views", "seen"), invalid, `no column "views"`},
		{changed(func(in *Input) { in.Columns.Geo = "region" }), invalid, `no column "region"`},
		{changed(func(in *Input) { in.Columns.Controls = []string{"time"} }), invalid, "cannot be a number too"},
		{sample("130", "many"), invalid, `column "views", row 6 ("G2" on 2025-01-20): "many"`},
		{sample("-3,1\n", "-3,Yes\n"), invalid, "write a flag as 1 and 0"},
		{sample(",14,", ",,", ",-3,3", ",,3"), invalid, `empty in every row from 2025-01-20 on; delete the rows`},
		{sample(",14,", ",,"), invalid, `"kpi", row 2 ("G10" on 2025-01-20): the cell is empty`},
		{sample("130", "1e300"), invalid, "past the limit"},
		{sample("-3,1\n", "5%,1\n"), invalid, "-4 has no percent sign"},
		{sample("110", ""), invalid, `column "views", row 4 ("G2" on 2025-01-13): the cell is empty`},
		{sample(",,NA", ",,7"), invalid, `column "kpi", row 7 ("G10" on 2025-01-06): the cell is empty`},
		{sample("2025-01-20,G2", "2025-01-13,G2"), invalid, `"G2" on 2025-01-13 is already in row 4`},
		{sample("2025-01-20,G2,100,-3,3,130,23,43,1.3,3,-3,1\n", ""), invalid, `no row for "G2" on 2025-01-20`},
		{sample("20,G2", "20,g2"), invalid, `row 6: "g2" appears with only 1 of the 3 periods`},
		{sample("20,G2", "20,"), invalid, "geo is empty"},
		{sample("geo", "region"), invalid, "columns.geo"},
		{sample("01-20", "01-27"), invalid, "2025-01-27 comes 14 days after 2025-01-13"},
		{sample("population", "people"), invalid, "columns.population"},
		{sample("G2,100", "G2,"), invalid, `empty for the geo "G2"`},
		{simple(header), invalid, "no rows"},
		{simple(header + "2025-01-06,,1,1\n2025-01-13,1,1,1"), invalid, "at least 2"},
		{simple(header + "2025-01-06,,1,1\n2025-01-13,,1,1"), invalid, "0 of 2"},
		{changed(func(in *Input) { in.Channels = in.Channels[:1] }), invalid, "no paid channel"},
		{changed(func(in *Input) { in.Channels[0].Name = "promo" }), invalid, `"promo" is used twice`},
		{changed(func(in *Input) { in.Channels[1].Frequency = "" }), invalid, "both reach and frequency"},
		{changed(func(in *Input) { in.Channels[1].Impressions = "views" }), invalid, "either impressions"},
		{changed(func(in *Input) { in.Channels[1].Spend = "" }), invalid, "has no spend"},
		{changed(func(in *Input) { in.Channels[0].Spend = "cost" }), invalid, "organic but has spend"},
		{sample("-3,3,", "-37,3,"), impossible, "totals 0"},
		{sample("-3,3,", "-3,-3,"), impossible, `"revenue_per_kpi", row 6`},
		{sample(",23,", ",-23,"), impossible, `"cost", row 6 ("G2" on 2025-01-20): -23`},
		{sample("101", "-1"), impossible, `"views", row 3`},
		{sample("1.3", "-1.3"), impossible, `"freq", row 6`},
		{sample("G2,100", "G2,0"), impossible, `"G2" a population of 0`},
		{sample(",2.5,", ",0,", "11,2,", "11,0,", "12,2,", "12,0,", "-3,3,", "-3,0,"), notApplicable, "0 everywhere"},
		{sample(",14,", ",25,", ",12,", ",25,", ",11,", ",10,", ",-3,3", ",10,3"), notApplicable, "nothing to explain"},
		{simple(header + "2025-01-06,1,0,1\n2025-01-13,2,0,1"), notApplicable, "never ran"},
		{simple(header + "2025-01-06,1,1,0\n2025-01-13,2,1,0"), notApplicable, "organic"},
		// The first kind of fault hides the later ones.
		{simple(header + "2025-01-06,1,0,-1\n2025-01-13,2,1,"), invalid, "empty"},
		{simple(header + "2025-01-06,1,0,-1\n2025-01-13,2,0,1"), impossible, "negative"},
	} {
		_, err := load(c.input)
		wantRefusal(t, err, c.code, c.phrase)
	}
}

func TestNaturalOrder(t *testing.T) {
	want := []string{"", "007", "7", "10", "99999999999999999999999", "Geo", "Geo02", "Geo2", "Geo2a", "Geo10", "Zed", "geo1", "É"}
	for i, a := range want {
		for j, b := range want {
			if order := compareNaturally(a, b); (order < 0) != (i < j) || (order == 0) != (i == j) {
				t.Errorf("%q against %q is %d", a, b, order)
			}
		}
	}
}

func TestMostlyMissingGridIsNotAllocated(t *testing.T) {
	var csv strings.Builder
	csv.WriteString("time,geo,kpi,views,cost\n")
	first := mustLoad(t, sample()).Times[0]
	for day := first; day < first+20_000; day++ {
		fmt.Fprintf(&csv, "%v,G%d,1,1,1\n", day, day)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := load(simple(csv.String()))
	runtime.ReadMemStats(&after)
	wantRefusal(t, err, fault.InvalidRequest, "only 1 of the 20000 periods")
	if used := after.TotalAlloc - before.TotalAlloc; used > 40<<20 {
		t.Errorf("a grid of 400 million cells, 20,000 of them given, took %d bytes", used)
	}
}

func TestFuture(t *testing.T) {
	d := mustLoad(t, sample())
	const draft = "time,geo,views,cost,reach,freq\n27/01/2025,G10,2,4,6,8\n27/01/2025,G2,1,3,5,7\n"
	loadDraft := func(edits ...string) (*Future, error) {
		return d.LoadFuture(context.Background(), budget.Unlimited(), &Source{CSV: strings.NewReplacer(edits...).Replace(draft)})
	}
	future, err := loadDraft()
	if got := fmt.Sprint(future); err != nil || got != "&{[2025-01-27] [3 2.5] [{TV media 2 [1 2] [] [3 4]} {Video rf 1 [5 6] [7 8] [3 4]} {Blog organic_media 0 [] [] []}] [{Temp []}] [{promo []}] [] []}" {
		t.Errorf("got %s, %v", got, err)
	}
	if future, err := loadDraft("freq", "freq,revenue_per_kpi", "8", "8,9", ",7", ",7,4"); err != nil || !slices.Equal(future.RevenuePerKPI, []float64{4, 9}) {
		t.Errorf("got %v, %v", future, err)
	}
	_, err = loadDraft("27/", "28/")
	wantRefusal(t, err, fault.InvalidRequest, "must be 2025-01-27, 2025-02-03")
	_, err = loadDraft("G10", "G11")
	wantRefusal(t, err, fault.InvalidRequest, `"G11" is not in the data`)
	_, err = loadDraft("geo", "area")
	wantRefusal(t, err, fault.InvalidRequest, `future: there is no column "geo"`)
	_, err = loadDraft(",3,", ",-3,")
	wantRefusal(t, err, fault.ImpossibleData, "-3 is negative")
}

func FuzzLoad(f *testing.F) {
	f.Add(sampleCSV)
	f.Add(strings.NewReplacer(",", ";", ".", ",").Replace(sampleCSV))
	f.Fuzz(func(t *testing.T, csv string) {
		if d, err := load(changed(func(in *Input) { in.CSV = csv })); err == nil {
			checkStored(t, d)
		} else if fault.CodeOf(err) == "" {
			t.Fatal(err)
		}
	})
}

func FuzzFuture(f *testing.F) {
	f.Add("time,geo,views,cost,reach,freq\n27/01/2025,G10,2,4,6,8\n27/01/2025,G2,1,3,5,7\n")
	f.Fuzz(func(t *testing.T, csv string) {
		if _, err := mustLoad(t, sample()).LoadFuture(t.Context(), budget.Unlimited(), &Source{CSV: csv}); err != nil && fault.CodeOf(err) == "" {
			t.Fatal(err)
		}
	})
}
