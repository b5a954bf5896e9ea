package suggest

import (
	"fmt"
	"strings"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
)

func TestATableOfTestsIsReadByItsHeaders(t *testing.T) {
	const dates = "2025-02-03,2025-03-30"
	for text, want := range map[string]string{
		"Test name,Platform,Start date,End date,Spend,Incremental revenue,95% CI lower,95% CI upper\nQ1,Meta," + dates + ",80,150,60,240": "0.95 name channel start last_day spend lift lower upper",
		"Channel,First day,Last day,Usual spend,Change in spend,Lift,Low end,High end,Confidence\nTV," + dates + ",9,8,7,6,8,90%":         "0 channel start last_day spend incremental_spend lift lower upper confidence_level",
		"channel,incremental_spend,incremental_roas,roas_se,notes\nTV,100,2.1,0.4,fine":                                                   "0 channel incremental_spend point_estimate standard_error none",
		"Channel,Lift,Lower,Upper\nTV,12%,4%,20%":                                           "0 channel none none none",
		"Channel,Lift (%),Incremental sales,iROAS,iROAS low,iROAS high\nTV,12,900,2,1,3":    "0 channel none lift point_estimate none none",
		"Channel,ROI,Lower,Upper\nTV,2,1,3":                                                 "0 channel point_estimate none none",
		"Channel,Lift,SE\nTV,200,30":                                                        "0 channel lift none",
		"Campaign,Reporting starts,Reporting ends,Amount spent,ROAS\nA," + dates + ",100,3": "",
		"Week,Sales,TV spend,Temp low,Temp high\n2025-02-03,9,1,2,8":                        "",
	} {
		shown, err := table.Inspect(t.Context(), budget.Unlimited(), &table.InspectRequest{Data: table.Inline{CSV: text}})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		if roles := ForExperiments(shown); roles != nil {
			got = append(got, fmt.Sprint(roles.Experiments.ConfidenceLevel))
			for _, choice := range roles.Choices {
				got = append(got, choice.Role)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\ngot  %v\nwant %s", text, got, want)
		}
	}
}
