package dataset

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// 2025-01-06 is a Monday.
const (
	weeklySales = "week,sales\n2025-01-06,10\n2025-01-13,20\n2025-01-20,30\n"
	withTV      = "week,sales,tv\n2025-01-06,10,1\n2025-01-13,20,2\n2025-01-20,30,3\n"
	geoSales    = "week,geo,population,sales\n2025-01-06,New York,5,1\n2025-01-13,New York,5,2\n2025-01-06,Texas,7,3\n2025-01-13,Texas,7,4\n"
	dailyAds    = "day,channel,spend,impressions\n2025-01-06,TV,1,10\n2025-01-12,tv,2,20\n2025-01-07,Search,4,40\n2025-01-26,TV,8,80\n"
	tvChannel   = `"channels": [{"name": "TV", "spend": "tv"}]`
)

// days writes a row for each of n days from a date on.
func days(header, from string, n int, row func(i int) string) string {
	first, _ := calendar.Parse(from)
	for i := range n {
		header += fmt.Sprintf("\n%v,%s", first+calendar.Date(i), row(i))
	}
	return header
}

// joinCase is a data block, whose columns of time and KPI are week and sales, with its files.
type joinCase struct {
	name, data, block string
	media, extra      []string
	// want is in the summary of the data, or else in the refusal.
	want string
}

func (c joinCase) load(t testing.TB) (*Data, error) {
	in := &Input{KPIType: Revenue, Columns: Columns{Time: "week", KPI: "sales"}}
	if err := json.Unmarshal([]byte("{"+c.block+"}"), in, json.RejectUnknownMembers(true)); err != nil {
		t.Fatal(err)
	}
	uploads := table.Uploads{}
	for part, texts := range map[string][]string{"data": {cmp.Or(c.data, weeklySales)}, "media": c.media, "extra": c.extra} {
		var files []table.Upload
		for i, text := range texts {
			files = append(files, table.Upload{Content: []byte(text), FileName: fmt.Sprintf("File%d.csv", i)})
		}
		if files != nil {
			files[0].More = files[1:]
			uploads[part] = files[0]
		}
	}
	in.AttachParts(uploads)
	return load(in)
}

func summary(d *Data) string {
	text := fmt.Sprintf("%v lag %d kpi %v", d.MediaTimes, d.Lag, d.KPI)
	for _, c := range d.Channels {
		text += fmt.Sprintf(" %s %v", c.Name, c.Exposure)
		if c.Frequency != nil {
			text += fmt.Sprint("x", c.Frequency)
		}
		text += fmt.Sprint(" for ", c.Spend)
	}
	for _, s := range append(d.Controls[:len(d.Controls):len(d.Controls)], d.Treatments...) {
		text += fmt.Sprintf(" %s %.3g", s.Name, s.Values)
	}
	if d.HasRevenuePerKPI {
		text += fmt.Sprint(" at ", d.RevenuePerKPI)
	}
	if d.Excluded != nil {
		text += fmt.Sprint(" without ", d.Excluded)
	}
	for _, warning := range d.Warnings {
		text += " !" + warning.Code
	}
	return text + "."
}

func TestShapesAreJoined(t *testing.T) {
	count := func(i int) string { return fmt.Sprint(i) }
	for _, c := range []joinCase{
		{name: "spend alone", data: withTV, block: tvChannel, want: "TV [1 2 3] for [1 2 3]."},
		{name: "empty before and after a flight", data: "week,sales,tv,views\n2025-01-06,1,,\n2025-01-13,2,5,50\n2025-01-20,3,,",
			block: `"channels": [{"name": "TV", "spend": "tv", "impressions": "views"}]`, want: "TV [0 50 0] for [0 5 0]."},
		{name: "a daily export", media: []string{dailyAds}, want: "kpi [10 20 30] Search [40 0 0] for [4 0 0] TV [30 0 80] for [3 0 8]."},
		{name: "listed first", media: []string{dailyAds}, block: `"channels": [{"name": "tv"}]`, want: "30] tv [30 0 80] for [3 0 8] Search"},
		{name: "grouped", media: []string{dailyAds}, block: `"media": [{"columns": {"spend": "spend"}, "group": {"t*": "All", "SEARCH": "All", "Radio": ""}}]`,
			want: "30] All [7 0 8] for [7 0 8] !ignored_input."},
		{name: "left out", media: []string{dailyAds}, block: `"media": [{"group": {"*": "", "*V": "Video"}}]`, want: "30] Video [30 0 80] for [3 0 8]."},
		{name: "one channel by name and one by file", media: []string{"day,spend\n2025-01-06,1\n2025-01-20,2", dailyAds},
			block: `"media": [{}, {"name": "Ads"}]`, want: "File0 [1 0 2] for [1 0 2] Ads [70 0 80] for [7 0 8]."},
		{name: "a channel without impressions", media: []string{strings.Replace(dailyAds, "4,40", "4,", 1)}, want: "Search [4 0 0] for [4 0 0] TV [30 0 80] for [3 0 8] !measured_by_spend."},
		{name: "empty cells", media: []string{dailyAds + "2025-01-14,TV,,\n2025-01-15,TV,1,\n2025-01-20,Search,,"}, want: "TV [30 0 80] for [3 1 8] !empty_cells."},
		{name: "a name in wide letters", media: []string{dailyAds + "2025-01-14,ＴＶ,1,10"}, want: "TV [30 10 80] for [3 1 8]."},
		{name: "a name with a stray mark", media: []string{dailyAds + "2025-01-14,TV.,1,10"}, want: "TV. [0 10 0] for [0 1 0] !similar_names."},
		{name: "an ad of average quality", media: []string{"day,rank,spend\n2025-01-06,Average,1\n2025-01-26,Low,2"}, want: "File0 [1 0 2]"},
		{name: "earlier media carry over", media: []string{dailyAds + "2024-12-30,TV,5,50\n2024-12-29,TV,6,60\n2025-02-03,TV,7,70"},
			want: "[2024-12-30 2025-01-06 2025-01-13 2025-01-20] lag 1 kpi [10 20 30] Search [0 40 0 0] for [4 0 0] TV [50 30 0 80] for [3 0 8]."},
		{name: "a late start", media: []string{"day,channel,spend\n2025-01-15,TV,1\n2025-01-26,TV,2"}, want: "TV [0 1 2] for [0 1 2] !late_export."},
		{name: "an export in two parts", media: []string{"day,channel,spend\n2025-01-06,TV,1\n2025-01-14,TV,2", "day,channel,spend\n2025-01-15,TV,4\n2025-01-26,TV,8"},
			want: "TV [1 6 8] for [1 6 8]."},
		{name: "micros", media: []string{"day,channel,cost_micros\n2025-01-06,TV,1000000\n2025-01-26,TV,2000000"},
			block: `"media": [{"columns": {"spend": "cost_micros"}}]`, want: "for [1 0 2]."},
		{name: "spend in thousands", data: strings.Replace(withTV, "tv", "TV (000)", 1), block: `"channels": [{"name": "TV", "spend": "TV (000)"}]`,
			want: "kpi [10 20 30] TV [1000 2000 3000] for [1000 2000 3000] !unit_in_header."},
		{name: "all in thousands", data: strings.Replace(withTV, "sales,tv", "Sales ($k),TV (000)", 1),
			block: `"columns": {"kpi": "Sales ($k)"}, "channels": [{"name": "TV", "spend": "TV (000)"}]`, want: "kpi [10 20 30] TV [1 2 3] for [1 2 3]."},
		{name: "weeks by their ends", data: "Week ending,sales\n2025-01-12,10\n2025-01-19,20\n2025-01-26,30", block: `"columns": {"time": "Week ending"}`,
			media: []string{dailyAds}, want: "[2025-01-12 2025-01-19 2025-01-26] lag 0 kpi [10 20 30] Search [40 0 0] for [4 0 0] TV [30 0 80] for [3 0 8]."},
		{name: "the same by week_start", data: "week,sales\n2025-01-12,10\n2025-01-19,20\n2025-01-26,30", block: `"week_start": "Monday"`,
			media: []string{dailyAds}, want: "TV [30 0 80] for [3 0 8]."},
		{name: "weeks from Sunday", data: "week,sales\n2025-01-05,10\n2025-01-12,20", media: []string{dailyAds}, want: "TV [10 20] for [1 2] !assumed_week_start."},
		{name: "geos", data: geoSales, block: `"media": [{"geos": {"NY": "New York", "Unknown": ""}}]`,
			media: []string{"week,geo,channel,spend\n2025-01-06,NY,TV,1\n2025-01-13,TEXAS,TV,2\n2025-01-13,Unknown,TV,4"}, want: "TV [1 0 0 2] for [1 0 0 2]."},
		{name: "regional media for national sales", media: []string{"week,geo,channel,spend\n2025-01-06,A,TV,1\n2025-01-06,B,TV,2\n2025-01-20,A,TV,4"}, want: "for [3 0 4]."},
		{name: "reach by period", media: []string{"week,spend,r,f\n2025-01-06,1,10,2\n2025-01-20,2,20,3"},
			block: `"media": [{"name": "Video", "columns": {"reach": "r", "frequency": "f"}}]`, want: "Video [10 0 20]x[2 0 3] for [1 0 2]."},
		{name: "organic", data: withTV, media: []string{"day,opens\n2025-01-07,5\n2025-01-26,6"},
			block: tvChannel + `, "media": [{"name": "Email", "organic": true, "columns": {"impressions": "opens"}}]`, want: "Email [5 0 6] for []."},

		{name: "one long table", data: "week,channel,cost,sales,event\n2025-01-06,TV,1,10,Sale\n2025-01-06,Web,2,10,\n2025-01-13,Web,4,,\n2025-01-13,Web,8,20,",
			block: `"columns": {"channel": "channel", "spend": "cost", "controls": ["event"]}`, want: "kpi [10 20] TV [1 0] for [1 0] Web [2 12] for [2 12] event: Sale [1 0]."},
		{name: "the same by an entry", data: "week,channel,spend,sales\n2025-01-06,TV,1,10\n2025-01-06,Web,2,10\n2025-01-13,Web,4,20",
			block: `"media": [{}]`, want: "kpi [10 20] TV [1 0] for [1 0] Web [2 4] for [2 4]."},
		{name: "the same sent twice", data: "week,channel,spend,sales\n2025-01-06,TV,1,10\n2025-01-06,Web,2,10\n2025-01-13,Web,4,20",
			media: []string{"week,channel,spend,sales\n2025-01-06,TV,1,10\n2025-01-06,Web,2,10\n2025-01-13,Web,4,20"}, want: "kpi [10 20] TV"},

		{name: "days into weeks", data: days("week,sales,tv,temp", "2025-01-04", 18, func(i int) string { return fmt.Sprintf("%d,1,%[1]d", i) }),
			block: tvChannel + `, "period": "week", "columns": {"controls": ["temp"]}`,
			want:  "[2025-01-06 2025-01-13] lag 0 kpi [35 84] TV [7 7] for [7 7] temp [5 12] !unfinished_period !unfinished_period."},
		{name: "from Saturday", data: days("week,sales,tv", "2025-01-04", 14, func(i int) string { return count(i) + ",1" }),
			block: tvChannel + `, "period": "week", "week_start": "saturday"`, want: "[2025-01-04 2025-01-11] lag 0 kpi [21 70] TV [7 7] for [7 7]."},
		{name: "days into months", data: days("week,sales,tv", "2025-01-01", 60, func(int) string { return "2,1" }),
			block: tvChannel + `, "period": "month"`, want: "[2025-01-01 2025-02-01] lag 0 kpi [62 56] TV [31 28] for [31 28] !unfinished_period."},
		{name: "months by their last days", data: "week,sales\n2024-12-31,1\n2025-01-31,2", media: []string{"d,channel,spend\n2024-12-01,TV,1\n2025-01-01,TV,2"},
			want: "TV [1 2] for [1 2]."},
		{name: "orders", data: days("week,sales,tv", "2025-01-06", 14, func(i int) string { return count(i) + ",1" }) + days("", "2025-01-06", 14, func(int) string { return "100,0" }),
			block: tvChannel + `, "period": "week"`, want: "kpi [721 770] TV [7 7] for [7 7] !rows_summed."},
		{name: "a price is weighed by units", data: days("week,sales,tv,price", "2025-01-06", 14, func(i int) string { return []string{"4,1,1", "1,1,6", "1,1,0.1"}[min(i, 1)+i/7] }),
			block: tvChannel + `, "period": "week", "kpi_type": "non_revenue", "columns": {"revenue_per_kpi": "price"}`, want: "kpi [10 7] TV [7 7] for [7 7] at [4 0.1]."},
		{name: "a constant price", data: withTV, block: tvChannel + `, "kpi_type": "non_revenue", "revenue_per_kpi": 2.5`, want: "at [2.5 2.5 2.5]."},
		{name: "excluded", data: withTV, block: tvChannel + `, "exclude": [{"start": "2025-01-15", "end": "2025-01-19"}]`, want: "without [false true false]."},

		{name: "events", data: "week,sales,tv,e\n2025-01-06,1,1,Sale\n2025-01-13,2,1,\n2025-01-20,3,1,Easter\n2025-01-27,3,1,sale",
			block: tvChannel + `, "columns": {"controls": ["e"]}`, want: "e: Easter [0 0 1 0] e: Sale [1 0 0 1]."},
		{name: "events that start with a number", data: "week,sales,tv,e\n2025-01-06,1,1,20% off\n2025-01-13,2,1,\n2025-01-20,3,1,4th of July",
			block: tvChannel + `, "columns": {"controls": ["e"]}`, want: "e: 4th of July [0 0 1] e: 20% off [1 0 0]."},
		{name: "categories", data: "week,sales,tv,e\n2025-01-06,1,1,wet\n2025-01-13,2,1,dry\n2025-01-20,3,1,wet",
			block: tvChannel + `, "columns": {"controls": ["e"]}`, want: "for [1 1 1] e: dry [0 1 0]."},
		{name: "yes and no", data: "week,sales,tv,e\n2025-01-06,1,1,Yes\n2025-01-13,2,1,No\n2025-01-20,3,1,Yes",
			block: tvChannel + `, "columns": {"non_media_treatments": ["e"]}`, want: "e: Yes [1 0 1]."},
		{name: "daily weather", data: withTV, block: tvChannel + `, "columns": {"controls": ["temp"]}`, extra: []string{days("day,temp", "2025-01-01", 40, count)}, want: "temp [8 15 22]."},
		{name: "unnamed controls", data: withTV, block: tvChannel, extra: []string{days("day,temp", "2025-01-01", 40, count)}, want: "temp [8 15 22] !assumed_controls."},
		{name: "monthly prices", data: withTV + "2025-01-27,5,5", block: tvChannel + `, "extra": [{"columns": {"non_media_treatments": ["price"]}}]`,
			extra: []string{"month,price\n2024-12,1\n2025-01,7\n2025-02,14"}, want: "price [7 7 7 9]."},
		{name: "holidays", data: withTV, block: tvChannel + `, "columns": {"controls": ["name", "flag"]}`,
			extra: []string{"day,name,flag\n2024-12-25,Christmas,1\n2025-01-14,Founding,1"}, want: "name: Founding [0 0.143 0] flag [0 0.143 0]."},
		{name: "promotions by week", data: withTV, block: tvChannel + `, "columns": {"controls": ["p"]}`, extra: []string{"week,p\n2025-01-13,Sale"}, want: "p: Sale [0 1 0]."},
		{name: "promotions by range", data: withTV, block: tvChannel + `, "extra": [{"columns": {"time": "from", "end": "to", "controls": ["p", "off"]}}]`,
			extra: []string{"from,to,p,off\n2025-01-12,2025-01-19,Sale,70%"}, want: "p: Sale [0.143 1 0] off [0.1 0.7 0]."},
		{name: "national controls and a table of populations", data: strings.ReplaceAll(geoSales, "population", "tv"), block: tvChannel + `, "columns": {"controls": ["cpi"]}`,
			extra: []string{"geo,population\nTexas,30\nNew York,20", "week,cpi\n2025-01-06,1\n2025-01-13,2"}, want: "cpi [1 1 2 2]."},
		{name: "wide media in a table of their own", block: tvChannel, extra: []string{days("day,tv", "2025-01-06", 21, count)}, want: "TV [21 70 119] for [21 70 119]."},
	} {
		t.Run(c.name, func(t *testing.T) {
			d, err := c.load(t)
			if err != nil {
				t.Fatal(err)
			}
			if got := summary(d); !strings.Contains(got, c.want) {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			checkStored(t, d)
		})
	}
}

func TestJoinsThatWouldMisleadAreRefused(t *testing.T) {
	rf := `"channels": [{"name": "V", "spend": "tv", "reach": "r", "frequency": "f"}]`
	temp := tvChannel + `, "columns": {"controls": ["temp"]}`
	for _, c := range []joinCase{
		{media: []string{strings.Replace(dailyAds, "01-26", "01-25", 1)}, want: "media[0] (File0.csv): its rows end on 2025-01-25, but the KPI runs until 2025-01-26"},
		{media: []string{dailyAds, "day,channel,spend\n2025-01-06,TV,1\n2025-01-14,TV,1"}, want: "(File1.csv): its rows end on 2025-01-14"},
		{media: []string{dailyAds, dailyAds}, want: "would count twice"},
		{media: []string{dailyAds, "a", "b"}, block: `"media": [{}, {}]`, want: "2 entries without a table, but there are 3 parts"},
		{block: `"media": [{}]`, want: "upload a part named media"},
		{media: []string{dailyAds + "2025-01-06,Total,1,10"}, want: "sum of the channels"},
		{media: []string{"day,campaign,spend\n2025-01-06,A,1\n2025-01-06,Total,1\n2025-01-26,A,1"}, want: `"Total" looks like a subtotal`},
		{media: []string{dailyAds + "2025-01-07,TV,n/a,10"}, want: `row 6: the cell is empty while "TV" was running`},
		{media: []string{dailyAds + "2025-01-07,,1,10"}, want: "the channel is empty"},
		{media: []string{dailyAds + "2025-01-07,TV,lots,10"}, want: `row 6: "lots"`},
		{media: []string{dailyAds}, block: `"channels": [{"name": "Serch"}]`, want: `nearest there are "Search"`},
		{media: []string{dailyAds}, data: withTV, block: tvChannel, want: `"TV" is used twice`},
		{media: []string{"week,channel,spend\n2025-01-05,TV,1\n2025-01-12,TV,1\n2025-01-26,TV,1"}, want: `"Week ending"`},
		{media: []string{"month,channel,spend\n2025-01,TV,1\n2025-02,TV,1"}, want: "stands for 2025-01-01 to 2025-01-31, and cannot be split"},
		{media: []string{"day,spend,r,f\n2025-01-06,1,10,2\n2025-01-07,1,10,2\n2025-01-26,2,20,3"},
			block: `"media": [{"name": "V", "columns": {"reach": "r", "frequency": "f"}}]`, want: "cannot be summed"},
		{data: days("week,sales,tv,r,f", "2025-01-06", 14, func(i int) string { return fmt.Sprint(i, ",1,1,1") }), block: rf + `, "period": "week"`, want: "cannot be summed"},
		{data: "week,geo,sales\n2025-01-06,US,1\n2025-01-13,US,2", media: []string{"week,geo,spend\n2025-01-06,US,1\n2025-01-13,CA,1"}, want: `"CA" in column "geo" is not`},
		{data: strings.Replace(weeklySales, "sales", "Sales (CAD)", 1), media: []string{strings.Replace(dailyAds, "spend", "Cost (USD)", 1)},
			block: `"columns": {"kpi": "Sales (CAD)"}, "media": [{"columns": {"spend": "Cost (USD)"}}]`, want: "one currency"},
		{data: geoSales, media: []string{dailyAds}, want: "has no column of them"},
		{data: geoSales, media: []string{"week,geo,channel,spend\n2025-01-13,Texsa,TV,1"}, want: `"Texsa" in column "geo" is not among the KPI's, of which the nearest are "Texas"`},
		{data: "week,channel,spend,sales\n2025-01-06,TV,1,10\n2025-01-06,Web,2,11\n2025-01-13,Web,4,20", block: `"media": [{}]`, want: `"11" differs from row 2`},
		{data: "week,sales,tv\n2025-01-06,1,1\n2025-01-13,2,\n2025-01-20,3,1", block: tvChannel, want: "row 3 (2025-01-13): the cell is empty"},
		{data: withTV + "2025-01-20,30,3", block: tvChannel + `, "period": "week"`, want: "already in row 4"},
		{data: withTV, block: tvChannel + `, "period": "month"`, want: "cannot be summed into a month"},
		{data: withTV, block: tvChannel + `, "week_start": "Thursday"`, want: "neither starts nor ends"},
		{data: withTV, block: tvChannel + `, "week_start": "soon"`, want: "a day of the week"},
		{data: days("week,sales,tv", "2025-01-07", 14, func(i int) string { return fmt.Sprint(i, ",1") }), block: tvChannel + `, "period": "week"`, want: "fewer than 2 whole"},
		{data: withTV, block: tvChannel + `, "exclude": [{"start": "2020-03-01", "end": "2020-05-01"}]`, want: "correct the dates"},
		{data: withTV, block: tvChannel + `, "exclude": [{"start": "2025-01-13", "end": "2025-01-06"}]`, want: "before it starts"},
		{data: withTV, block: tvChannel + `, "exclude": [{"start": "2025-01-12", "end": "2025-01-13"}]`, want: "leaves 1 of the 3"},
		{data: withTV, block: temp, extra: []string{"week,temp\n2025-01-06,5\n2025-01-20,6"}, want: "0 of the 7 days of 2025-01-13"},
		{data: withTV, block: temp, extra: []string{"week,temp\n2025-01-06,5\n2025-01-13,5\n2025-01-13,7\n2025-01-20,6"}, want: "several values"},
		{data: withTV, block: temp, extra: []string{days("day,temp", "2025-01-06", 10, func(i int) string { return []string{"", "Hot"}[i%2] })}, want: "runs from 2025-01-06 to 2025-01-15"},
		{data: withTV, block: temp, extra: []string{"week,tmp\n2025-01-06,5"}, want: `no column "temp" among "week", "tmp"`},
		{data: "week,sales,tv,temp\n2025-01-06,1,1,5 °C\n2025-01-13,2,1,7 °C", block: temp, want: `"5 °C" is not a number`},
		{data: "week,sales,tv,temp\n2025-01-06,1,1,12%\n2025-01-13,2,1,0.9", block: temp, want: "0.9 has no percent sign"},
	} {
		_, err := c.load(t)
		wantRefusal(t, err, fault.InvalidRequest, c.want)
	}
}

func TestADraftTakesTheShapesOfTheData(t *testing.T) {
	d, err := joinCase{
		data:  "week,sales,tv,posts,temp\n2025-01-06,1,1,1,5\n2025-01-13,2,2,2,6",
		block: `"channels": [{"name": "TV", "spend": "tv"}, {"name": "Blog", "impressions": "posts", "organic": true}], "columns": {"controls": ["temp", "event"]}`,
		extra: []string{"day,event\n2025-01-08,Sale\n2025-01-09,Sale\n2025-01-19,Fair"},
	}.load(t)
	if err != nil {
		t.Fatal(err)
	}
	for draft, want := range map[string]string{
		"week,TV (000)\n2025-01-20,3":                                                                             "[2025-01-20] [3000] [3000] [] [{temp []} {event: Fair []} {event: Sale []}] 0 0",
		"week,tv,posts,temp,event\n2025-01-20,3,4,5,SALE\n2025-01-27,,4,6,Gala":                                   "[2025-01-20 2025-01-27] [3 0] [3 0] [4 4] [{temp [5 6]} {event: Fair [0 0]} {event: Sale [0.286 0]}] 0 1",
		"week,tv,posts,temp\n2025-01-20,3,,5\n2025-01-27,3,,TBC":                                                  "[2025-01-20 2025-01-27] [3 3] [3 3] [] [{temp []} {event: Fair []} {event: Sale []}] 0 1",
		days("week,tv,event", "2025-01-20", 9, func(i int) string { return []string{"1,Fair", "2,"}[min(i, 1)] }): "[2025-01-20] [13] [13] [] [{temp []} {event: Fair [0.143]} {event: Sale [0]}] 1 0",
	} {
		f, err := d.LoadFuture(t.Context(), budget.Unlimited(), &Source{CSV: draft})
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(f.Times, f.Channels[0].Exposure, f.Channels[0].Spend, f.Channels[1].Exposure, f.Controls, len(f.Warnings), len(f.Unread))
		if got = strings.NewReplacer("0.2857142857142857", "0.286", "0.14285714285714285", "0.143").Replace(got); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAnEmptySpendColumnDoesNotJoinUnannounced(t *testing.T) {
	for cell, warned := range map[string]bool{"": true, "NA": true, "0": false} {
		in := &Input{KPIType: "revenue", Columns: Columns{Time: "week", KPI: "sales"}, Channels: []ChannelColumns{{Name: "TV", Spend: "tv"}}}
		in.CSV = "week,sales,tv\n2025-01-06,1,\n2025-01-13,2," + cell + "\n2025-01-20,3,"
		joined, err := Join(t.Context(), budget.Unlimited(), &Request{Data: in})
		if err != nil || joined.Warnings.Has("empty_cells") != warned {
			t.Errorf("with %q: %v, %v", cell, joined, err)
		}
	}
}

func FuzzJoin(f *testing.F) {
	f.Add(weeklySales, dailyAds, "day,temp\n2025-01-08,Sale", "week")
	f.Add(geoSales, "week,geo,channel,spend\n2025-01-13,Texas,TV,2", "geo,temp\nTexas,1\nNew York,2", "")
	f.Add(days("week,sales", "2024-12-01", 62, func(i int) string { return fmt.Sprint(i) }), dailyAds+"2025-01-31,TV,1,1", "m,temp\n2024-11,1\n2024-12,2\n2025-01,3", "month")
	f.Fuzz(func(t *testing.T, data, media, extra, period string) {
		if period != "week" && period != "month" {
			period = ""
		}
		d, err := joinCase{data: data, media: []string{media}, extra: []string{extra}, block: `"period": "` + period + `"`}.load(t)
		if err == nil {
			checkStored(t, d)
			d.Findings()
		} else if fault.CodeOf(err) == "" {
			t.Fatal(err)
		}
	})
}

func TestTheJoinedTableReadsBackToTheSameData(t *testing.T) {
	for _, c := range []joinCase{
		{media: []string{dailyAds + "2024-12-30,TV,5,50"}, extra: []string{"day,event\n2025-01-14,Fair"}, block: `"exclude": [{"start": "2025-01-20"}]`},
		{data: geoSales, media: []string{"week,geo,channel,spend\n2025-01-06,Texas,TV,1\n2025-01-13,New York,TV,2"}, block: `"kpi_type": "non_revenue", "revenue_per_kpi": 3`},
	} {
		d, err := c.load(t)
		if err != nil {
			t.Fatal(err)
		}
		wide := d.wide()
		rows := make([]map[string]any, len(wide.Rows))
		for i, row := range wide.Rows {
			rows[i] = map[string]any{}
			for j, cell := range row {
				rows[i][wide.Columns[j]] = cell
			}
		}
		wide.Data.Rows, _ = json.Marshal(rows)
		if again := mustLoad(t, wide.Data); !reflect.DeepEqual(public(again), public(d)) {
			t.Errorf("got  %s\nwant %s", summary(again), summary(d))
		}
	}
}
