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
		"Title,Readers\nAngler,5": "null",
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
