package sheet

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

// readAs gives the request as JSON, with its warnings' codes, or the first refusal of the sheet or of the plan.
func readAs(t *testing.T, body string, parts ...string) (string, error) {
	t.Helper()
	var given struct {
		plan.Request
		Tables map[string]table.Options `json:"tables"`
	}
	if err := json.Unmarshal([]byte(body), &given); err != nil {
		t.Fatal(err)
	}
	request, uploads := &given.Request, table.Uploads{}
	for part := range slices.Chunk(parts, 2) {
		uploads[part[0]] = table.Upload{Content: []byte(part[1]), Options: given.Tables[part[0]]}
	}
	if err := Read(t.Context(), budget.Unlimited(), request, uploads); err != nil {
		return "", err
	}
	if _, err := request.Plan(plan.Reads{R2: plan.Optional, Duplications: plan.Optional, Lines: true}); err != nil {
		return "", request.Restated(err)
	}
	text, err := json.Marshal(request, json.Deterministic(true))
	for _, warning := range request.SheetWarnings {
		text = append(text, " "+warning.Code...)
	}
	return string(text), err
}

func mapping(r1 string) string { return fmt.Sprintf(`"tables":{"vehicles":{"columns":{"r1":%q}}}`, r1) }

func TestHeadersGiveUnits(t *testing.T) {
	for _, c := range []struct{ body, sheet, want string }{
		{mapping("Reach %"), "name,Reach %,r2,B\nA,0.8,1.5,0.1\nB,12,,", `"r1":0.008,"r2":0.015},{"name":"B","r1":0.12}],"duplications":[[null,0.001]`},
		{`"unit":"percent",` + mapping("Cover (percent)"), "name,Cover (percent)\nA,0.8\nB,7%", `"r1":0.8},{"name":"B","r1":7}`},
		{mapping("TVR"), "name,TVR\nA,0.8\nB,2.5", `"r1":0.008}`},
		{`"population":2e6,` + mapping("Readers (000)"), "name,Readers (000),r2,Cost (k€)\nA,820,1100,1.5", `"r1":0.41,"r2":0.55,"cost":1500}`},
		{`"unit":"people","population":2e6,` + mapping("AIR '000s"), "name,AIR '000s\nA,820", `"r1":820000}`},
		{`"unit":"people","population":2e6,"tables":{"vehicles":{"decimal":"comma"}}`, "name,r1\nA,820.000", `"r1":820000}`},
		{``, "Title,r1,Spots,Min. spots,Max spots\nA,2%,3,1,5", `"insertions":3,"r1":0.02,"min_insertions":1,"max_insertions":5}]}`},
		{``, "name,r1,Medium\nMedium,2%,\nB,3%,0.1%", `"duplications":[[null,null],[0.001,null]]}`},
		{``, "name,r1,insertions\nA,2%,1\nB,3%,1\nAll About Dogs,4%,2\nD,9%,1", `"All About Dogs"`},
		{``, "name,r1,insertions,frequency_cap,min_spend,grp\nVideo,0.05,40,3,20000,200", `"min_spend":20000}]} ignored_input`},
	} {
		if got, err := readAs(t, "{"+c.body+"}", "vehicles", c.sheet); err != nil || !strings.Contains(got, c.want) {
			t.Errorf("%q: got %s, %v\nwant %s", c.sheet, got, err, c.want)
		}
	}
}

func TestSlipsAreRefusedInTheSheetsWords(t *testing.T) {
	const people = `"unit":"people","population":9e6`
	for _, c := range []struct{ body, sheet, want string }{
		{``, "name,r1\nA,12%\nB,0.9", `row 3 (B): 0.9 has no percent sign`},
		{``, "name,r1,B,C\nA,12%,3%,0.02\nB,9%\nC,8%", `0.02 has no percent sign`},
		{mapping("Rating"), "name,Rating\nA,0.8", "set unit"},
		{people, "name,r1\nA,820.000\nB,145.500", "may be 820 or 820000"},
		{people, "name,r1\nA,0.12", "less than one person"},
		{``, "name,r1,cost\nA,0.12,14.400", "may be 14.4 or 14400"},
		{mapping("Readers (000)"), "name,Readers (000)\nA,820", "population"},
		{``, "name,r1,insertions\nA,12%,1\nB,9%,2\nAll magazines,19%,3", `"All magazines", looks like the sum`},
		{``, "name,r1,insertions\nPrint,28%,4\nA,12%,1\nB,9%,2\nC,7%,1", `"Print", looks like the sum`},
		{``, "name,r1\nA,12%\nB,9%\na,12%", "in row 2 too"},
		{``, "name,r1,Spots,No. of spots\nA,12%,1,2", "could both be"},
		{mapping("Reach %"), "Plan\nname,Reach %,r2\nA,12,14\nB,9,30", `column "r2", row 4 holds "30": B: r2 30% must lie between "Reach %" (9%)`},
		{``, "name,r1,B\nA,12%,10%\nB,9%", `column "B", row 2 holds "10%": A and B: the duplication 10% must lie between 0% and 9%`},
		{``, "name,GRPs,Curve GRP,Curve reach\nTV,400,20,58%", `column "Curve reach", row 2 holds "58%"`},
	} {
		if _, err := readAs(t, "{"+c.body+"}", "vehicles", c.sheet); fault.CodeOf(err) == "" || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v\nwant %s", c.sheet, err, c.want)
		}
	}
}

func TestASheetHoldsAWholeCrossMediaPlan(t *testing.T) {
	const start = `{"population":5e7,"unit":"percent"`
	want, err := readAs(t, start+`,"vehicles":[{"name":"Weekly","r1":8,"insertions":3,"curve":[{"insertions":8,"reach":19}],"flighting":[2,1]}],
		"channels":[{"name":"TV","grp":400,"cost_per_grp":4000,"medium":"tv","curve":[{"grp":200,"reach":58},{"grp":600,"reach":79}],"flighting":[0.75,0.25],
				"price_tiers":[{"from_spend":1e6,"discount":0.1}]},
			{"name":"Video","spend":600000,"cpm":12,"frequency_cap":3,"max_reach":70,"min_spend":5e4,"curve":[{"impressions":2e7,"reach":22}]}],
		"duplications":[[null,null,null],[5.1,null,null],[2,null,null]],"target_groups":[{"name":"Young","index":{"TV":65,"Video":150}}]}`)
	if err != nil {
		t.Fatal(err)
	}
	const header = "Channel,Medium,r1,Spots,GRPs,Spend,CPM,Freq cap,Max reach,Min spend,Curve GRP,Curve impressions (m),Curve insertions,Curve reach," +
		"Curve 2 GRP,Curve 2 reach,Tier from spend,Tier discount,W52,W1,Index Young,Weekly\n"
	const tv, weekly, video = "TV,tv,,,400,\"1,600,000\",,,,,200,,,58%,600,79%,1000000,10%,75%,25%,65,5.1%\n", "Weekly,,8%,3,,,,,,,,,8,19%,,,,,2,1,,\n",
		"Video,,,,,600000,12,3,70%,50000,,20,,22%,,,,,,,150,2%\n"
	for _, parts := range [][]string{
		{"vehicles", header + tv + weekly + video}, {"channels", header + weekly + tv + video}, {"vehicles", header + weekly, "channels", header + tv + video},
	} {
		if got, err := readAs(t, start+"}", parts...); err != nil || got != want {
			t.Errorf("%s: %v\ngot  %s\nwant %s", parts[0], err, got, want)
		}
	}
}
