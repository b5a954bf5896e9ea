package sheet

import (
	"strings"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
)

func TestSuggestedMappings(t *testing.T) {
	for text, want := range map[string]string{
		"Programme,Rating %,Spots,Max spots,Cost per spot (EUR),Notes\nNews,2,3,4,500,late": "name=Programme r1=Rating % insertions=Spots max_insertions=Max spots cost=Cost per spot (EUR)",
		"Zeitschrift,Readers (000),r1,Reach 2\nA,800,0.1,0.15":                              "name=Zeitschrift r1=r1 r2=Reach 2",
		"Channel,GRPs,Curve GRP,Curve reach,Curve 2 GRP,Freq. cap,W14\nTV,400,200,58,9,3,1": "name=Channel grp=GRPs curve_grp=Curve GRP curve_reach=Curve reach curve_grp_2=Curve 2 GRP frequency_cap=Freq. cap week_14=W14",
		"Channel,GRPs,Cost (EUR)\nTV,400,9000":                                              "name=Channel grp=GRPs spend=Cost (EUR)",
		"week,sales,spend\n2025-01-06,5,3":                                                  "",
	} {
		sheet, err := table.Read(t.Context(), budget.Unlimited(), table.Source{Part: "vehicles", Inline: table.Inline{CSV: text}})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		choices, _ := Suggest(sheet)
		for _, choice := range choices {
			if got = append(got, choice.Field+"="+choice.Column); !strings.Contains(choice.Reason, choice.Column) {
				t.Errorf("%+v has no reason", choice)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q\nwant %s", got, want)
		}
	}
}
