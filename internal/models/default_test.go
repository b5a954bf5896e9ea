package models

import (
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
	"reachmix/internal/num/numtest"
)

func askDefault(t *testing.T, body string) (*plan.Result, error) {
	t.Helper()
	var request plan.Request
	if err := json.Unmarshal([]byte(body), &request); err != nil {
		t.Fatal(err)
	}
	return population.Default.Estimate(t.Context(), budget.Unlimited(), &request)
}

func TestDefaultSaysWhatItAssumedOrAdjusted(t *testing.T) {
	for name, c := range map[string]struct {
		body     string
		reach    float64 // 0 where no figure follows from the inputs alone
		warnings []string
	}{
		"all given": {`{"vehicles":[{"r1":0.3,"r2":0.42},{"r1":0.2,"r2":0.29}],"duplications":[[null,0.08],[null,null]]}`, 0.42, nil},
		"no r2":     {`{"vehicles":[{"r1":0.3},{"r1":0.2}],"duplications":[[null,0.19],[null,null]]}`, 0.31, []string{"assumed_inputs"}},
		"own loyalty before the plan's": {
			`{"loyalty":0.9,"vehicles":[{"r1":0.1,"insertions":2,"loyalty":0.2}]}`, 0.172, []string{"assumed_inputs"},
		},
		"the plan's loyalty gives way to a correlation of 0.2": {
			`{"loyalty":0.02,"vehicles":[{"r1":0.1,"insertions":2},{"r1":0.1,"insertions":0}],"duplications":[[null,0.028],[null,null]]}`,
			0.163, []string{"assumed_inputs"},
		},
		"the others' loyalty": {
			`{"vehicles":[{"r1":0.1,"insertions":2},{"r1":0.5,"r2":0.7,"insertions":0}]}`, 0.172, []string{"assumed_inputs"},
		},
		"constants need nothing": {
			`{"vehicles":[{"r1":1,"insertions":2},{"r1":0,"insertions":2}],"duplications":[[null,0],[0,null]]}`, 1, nil,
		},
		"r2 above independence": {`{"vehicles":[{"r1":0.3,"r2":0.6,"insertions":2}]}`, 0.51, []string{"r2_adjusted"}},
		"duplication against r2": {
			`{"vehicles":[{"r1":0.3,"r2":0.51},{"r1":0.2,"r2":0.36}],"duplications":[[null,0.2],[null,null]]}`, 0.3, []string{"r2_adjusted"},
		},
		"duplication beyond steady chances": {
			`{"vehicles":[{"r1":0.1,"r2":0.188,"insertions":3},{"r1":0.1,"r2":0.188}],"duplications":[[null,0.025],[null,null]]}`, 0, []string{"loyalty_raised"},
		},
		"duplications that clash": {
			`{"vehicles":[{"r1":0.3,"r2":0.4},{"r1":0.3,"r2":0.4},{"r1":0.3,"r2":0.4}],"duplications":[[null,0.29,0.29],[null,null,0],[null,null,null]]}`,
			0, []string{"duplications_adjusted"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := askDefault(t, c.body)
			if err != nil {
				t.Fatal(err)
			}
			var codes []string
			for _, warning := range result.Warnings {
				codes = append(codes, warning.Code)
			}
			reach := result.Reach.Probability
			if !slices.Equal(codes, c.warnings) || c.reach > 0 && !numtest.Near(reach, c.reach, 1e-4) {
				t.Errorf("reach %v with %v", reach, result.Warnings)
			}
			if span := result.ReachRange; (span != nil) != result.Warnings.Has("assumed_inputs") || span != nil && !(span.Lower.Probability <= reach && reach <= span.Upper.Probability) {
				t.Errorf("reach %v in the range %+v", reach, span)
			}
		})
	}
}

func TestDefaultListsTheDuplicationThatItUsed(t *testing.T) {
	result, err := askDefault(t, `{"unit":"percent","vehicles":[{"r1":30,"r2":42},{"r1":20,"r2":29}]}`)
	if err != nil {
		t.Fatal(err)
	}
	assumed, span := result.Parameters.(population.DefaultParameters).AssumedDuplications, result.ReachRange
	if len(assumed) != 1 || !numtest.Near(50-assumed[0].Duplication, result.Reach.Percent, 1e-9) || span.Upper.Percent-span.Lower.Percent < 1 {
		t.Errorf("assumed %v for a reach of %v in %v", assumed, result.Reach.Percent, span)
	}
}

func TestDefaultRefusals(t *testing.T) {
	for body, code := range map[string]fault.Code{
		`{"vehicles":[{"r1":0.1,"insertions":2}]}`:                                      fault.InvalidRequest,
		`{"loyalty":20,"vehicles":[{"r1":0.1}]}`:                                        fault.InvalidRequest,
		`{"vehicles":[{"r1":0.1,"loyalty":-0.1}]}`:                                      fault.InvalidRequest,
		`{"vehicles":[{"r1":0.1,"r2":0.3}]}`:                                            fault.ImpossibleData,
		`{"vehicles":[{"r1":0.1},{"r1":0.2}],"duplications":[[null,0.11],[null,null]]}`: fault.ImpossibleData,
	} {
		if _, err := askDefault(t, body); fault.CodeOf(err) != code {
			t.Errorf("%s: got %v, want %s", body, err, code)
		}
	}
}
