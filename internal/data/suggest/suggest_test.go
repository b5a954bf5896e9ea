package suggest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/data/table"
)

// weeks writes 20 weeks of random numbers under a header, once for each label. A last column may be worked out from the others.
func weeks(header string, labels []string, last func(row []int) int) string {
	random := rand.New(rand.NewPCG(1, 2))
	text := header
	for week := range 20 {
		repeated := 1000 + random.IntN(9000)
		for _, label := range labels {
			row := []int{repeated}
			for len(row) < strings.Count(header, ",")-strings.Count(label, ",") {
				row = append(row, 1000+random.IntN(9000))
			}
			if last != nil {
				row[len(row)-1] = last(row)
			}
			text += fmt.Sprintf("\n%v,%s%s", calendar.Date(20094+7*week), label, strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), " ", ","))
		}
	}
	return text
}

// coded writes a year of sales beside columns that are each a multiple of one of three flights of spend.
func coded(header string, columns ...[2]float64) string {
	random := rand.New(rand.NewPCG(3, 4))
	text := "Week,Sales," + header
	for week := range 52 {
		flights := []float64{random.Float64(), random.Float64(), random.Float64()}
		text += fmt.Sprintf("\n%v,%d", calendar.Date(20094+7*week), 500_000+random.IntN(100_000))
		for _, column := range columns {
			text += fmt.Sprintf(",%.0f", flights[int(column[0])]*column[1]*(0.9+0.2*random.Float64()))
		}
	}
	return text
}

func TestRolesAreSuggested(t *testing.T) {
	one := []string{""}
	const tv, search = `{"name":"TV","spend":"TV spend"}`, `{"name":"Search","spend":"Search spend"}`
	for text, want := range map[string]string{
		weeks("Week,Sales (CAD),TV spend,Search spend,Total spend", one, nil):      `"kpi":"Sales (CAD)"},"channels":[` + tv + "," + search + `],"currency":"CAD"`,
		weeks("Week,Units sold,TV spend,Cost of goods,Cost per click", one, nil):   `"non_revenue","columns":{"time":"Week","kpi":"Units sold"},"channels":[` + tv + `]`,
		weeks("Week,Orders,Net revenue,TV spend,Competitor sales,Price", one, nil): `"kpi":"Net revenue","controls":["Competitor sales"],"non_media_treatments":["Price"]`,
		weeks("Week,Sales,TV,Search", one, nil):                                    `[{"name":"TV","spend":"TV"},{"name":"Search","spend":"Search"}]`,

		weeks("Week,Sales,TV spend,Search spend,Agency cost", one, func(row []int) int { return row[1] + row[2] }): `[` + tv + "," + search + `]`,
		weeks("Week,Sales,TV spend,Partner cost", one, func(row []int) int { return row[0] / 3 }):                  `[` + tv + `]`,

		weeks("time,geo,conversions,revenue_per_conversion,population,A_spend,A_clicks,A_impression,BReach,BFrequency,BSpend,Email opens", []string{"N,", "S,"}, nil): `"geo":"geo",` +
			`"population":"population","kpi":"conversions","revenue_per_kpi":"revenue_per_conversion"},"channels":[{"name":"A","spend":"A_spend","impressions":"A_impression"},` +
			`{"name":"B","spend":"BSpend","reach":"BReach","frequency":"BFrequency"},{"name":"Email","impressions":"Email opens","organic":true}]`,

		weeks("Week,Channel,Sales,Spend", []string{"TV,", "Web,"}, nil):                   `{"data":{"kpi_type":"revenue","columns":{"time":"Week","kpi":"Sales","channel":"Channel","spend":"Spend"}}`,
		weeks("Day,Campaign,Impr.,Cost,Conversions", []string{"Brand,", "Generic,"}, nil): `{"media":{"columns":{"time":"Day","channel":"Campaign","spend":"Cost","impressions":"Impr."}}`,
		"From,To,Promotion,Note\n2025-01-06,2025-01-09,Sale,big":                          `{"extra":{"columns":{"time":"From","end":"To","controls":["Note"],"non_media_treatments":["Promotion"]}}`,

		coded("xq_aa,xq_bb,xq_cc,zz_aa,zz_bb", [][2]float64{{0, 4e6}, {1, 9e5}, {2, 1e5}, {0, 3e4}, {1, 1e4}}...): `[{"name":"aa","spend":"zz_aa","impressions":"xq_aa"},` +
			`{"name":"bb","spend":"zz_bb","impressions":"xq_bb"},{"name":"cc","impressions":"xq_cc","organic":true}]`,
		coded("tv_C,tv_R,radio_C,radio_R", [][2]float64{{0, 4e4}, {0, 90}, {1, 1e4}, {1, 60}}...): `[{"name":"tv","spend":"tv_C","impressions":"tv_R"},{"name":"radio","spend":"radio_C","impressions":"radio_R"}]`,
		coded("tv_E,search_E,search_clicks_X,Newsletter", [][2]float64{{0, 4e4}, {1, 1e4}, {1, 2e4}, {2, 1e4}}...): `[{"name":"tv","spend":"tv_E"},` +
			`{"name":"search","spend":"search_E","impressions":"search_clicks_X"},{"name":"Newsletter","impressions":"Newsletter","organic":true}]`,
		coded("Search B,Search G,TV B", [][2]float64{{0, 1e4}, {1, 1e4}, {2, 1e4}}...):          `{"name":"Search G","spend":"Search G"},{"name":"TV B","spend":"TV B"}]`,
		coded("UK TV,US TV", [][2]float64{{0, 1e4}, {0, 5e4}}...):                               `[{"name":"UK TV","spend":"UK TV"},{"name":"US TV","spend":"US TV"}]`,
		coded("TV,Facebook,Fair,Radio on", [][2]float64{{0, 1e4}, {1, 5e7}, {2, 1}, {2, 1}}...): `"controls":["Fair"]},"channels":[{"name":"TV","spend":"TV"}]`,
		"Year,Sales,Advertising\n1990,50,5\n1991,60,7\n1992,55,4":                               `"time":"Year"`,
		"Title,Auto Month\nAngler,5":                                                            "null",
		"Title,Readers\nAngler,5":                                                               "null",
	} {
		read, err := table.Read(t.Context(), budget.Unlimited(), table.Source{Part: "data", Inline: table.Inline{CSV: text}})
		if err != nil {
			t.Fatal(err)
		}
		roles := For(read)
		if got, _ := json.Marshal(roles); !strings.Contains(string(got), want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if roles == nil || roles.Data == nil {
			continue
		}
		for _, choice := range roles.Choices {
			if choice.Reason == "" {
				t.Errorf("%+v has no reason", choice)
			}
		}
		roles.Data.CSV = text
		if _, err := dataset.Load(t.Context(), budget.Unlimited(), roles.Data); err != nil {
			t.Errorf("%.60s: the suggested block is not ready: %v", text, err)
		}
	}
}

func TestOnlyNumbersThatNothingExplainsAreUndecided(t *testing.T) {
	const text = "Year,Month,Week,qtr_nbr,Sales,TV spend,Total spend,st_ct,Note\n2024,12,52,4,90,5,5,7,a\n2025,1,1,1,80,6,6,8,b"
	read, err := table.Read(t.Context(), budget.Unlimited(), table.Source{Part: "data", Inline: table.Inline{CSV: text}})
	if err != nil {
		t.Fatal(err)
	}
	for _, choice := range For(read).Choices {
		if choice.Undecided != (choice.Column == "st_ct") || (choice.Role == "time") != (choice.Column == "Week") {
			t.Errorf("%+v", choice)
		}
	}
}
