package saved

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
)

const (
	blockV1 = `{"kpi_type": "non_revenue", "columns": {"time": "time", "geo": "geo", "population": "people", "kpi": "kpi",
		"revenue_per_kpi": "price", "controls": ["people", " views"]}, "channels": [
		{"name": "Video", "spend": "cost", "reach": "reach", "frequency": "freq"}, {"name": "TV", "spend": "cost", "impressions": "views"}]}`
	textV1 = `"time","geo","kpi","price","views","cost","reach","freq","people"
2025-01-06,"G""2",,,101,,41,1.1,
2025-01-06,"Total",,,102,,40,1,
2025-01-13,"G""2",11,2,110,21,0,0,100
2025-01-13,"Total",12,2,120,22,42,1.2340,200
2025-01-20,"G""2",-3,3,130,23,43,4300,100
2025-01-20,"Total",14,2.5,140,24,44,4e-09,300
`
)

func readV1(t *testing.T, text string) (*dataset.Data, error) {
	t.Helper()
	var block dataV1
	if err := json.Unmarshal([]byte(blockV1), &block, json.RejectUnknownMembers(true)); err != nil {
		t.Fatal(err)
	}
	return block.read(t.Context(), budget.Unlimited(), text)
}

func TestVersion1TableIsReadAsWritten(t *testing.T) {
	d, err := readV1(t, textV1)
	if err != nil {
		t.Fatal(err)
	}
	const want = `[G"2 Total] [2025-01-06 2025-01-13 2025-01-20] 1 [100 250] [11 12 -3 14] [2 2 3 2.5] ` +
		`[{TV media 1 [101 102 110 120 130 140] [] [21 22 23 24]} {Video rf 0 [41 40 0 42 43 44] [1.1 1 0 1.234 4300 4e-09] [21 22 23 24]}] ` +
		"[{people [100 200 100 300]} { views [110 120 130 140]}]\n"
	if got := fmt.Sprintln(d.Geos, d.MediaTimes, d.Lag, d.Population, d.KPI, d.RevenuePerKPI, d.Channels, d.Controls); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if len(d.Warnings) != 2 || !strings.Contains(d.Warnings[1].Detail, `"freq" has a frequency of 4300 for "G\"2" on 2025-01-20`) {
		t.Errorf("got %v", d.Warnings)
	}
}

func TestAChangedVersion1TableIsDamaged(t *testing.T) {
	for _, edit := range [][2]string{
		{textV1, ""}, {"130", ""}, {"130", "NaN"}, {"130", "1,3"}, {`"kpi"`, `"sales"`}, {`"people"`, `"x"`}, {"2025-01-13", "13.01.2025"},
		{`20,"Total"`, `20,"Other"`}, {"01-20", "01-06"}, {"2025-01-20,\"Total\",14,2.5,140,24,44,4e-09,300\n", ""},
	} {
		if _, err := readV1(t, strings.ReplaceAll(textV1, edit[0], edit[1])); fault.CodeOf(err) != fault.InvalidRequest || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("with %q for %.20q: %v", edit[1], edit[0], err)
		}
	}
}
