package models

import (
	"errors"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/fault"
	"reachmix/internal/models/classical"
	"reachmix/internal/models/plan"
)

func TestRefusalsNameTheFirstBrokenRule(t *testing.T) {
	const two = `"vehicles":[{"r1":0.3,"r2":0.4,"insertions":2},{"r1":0.2}]`
	for _, c := range []struct {
		model   *plan.Method
		plan    string
		code    fault.Code
		pointer string
	}{
		{sainsbury, `{"vehicles":[]}`, fault.InvalidRequest, "/vehicles"},
		{sainsbury, `{"vehicles":[{"r1":0.1,"insertions":-1}]}`, fault.InvalidRequest, "/vehicles/0/insertions"},
		{sainsbury, `{"vehicles":[{"r1":0.1,"r2":7,"r3":-1}],"duplications":[[1],[2,3]],"k":-1,"tolerance":0,"aggregation_order":"x"}`, "", ""},
		{canex, `{"vehicles":[{"r1":0.1,"r2":7}],"duplications":[],"tolerance":-1}`, "", ""},
		{canex, `{` + two + `,"duplications":[[-5,0.1],[null,9]]}`, "", ""},
		{canex, `{` + two + `,"duplications":[[null,0.1],[0.1]]}`, fault.InvalidRequest, "/duplications/1"},
		{canex, `{` + two + `,"duplications":[[null,null],[null,null]]}`, fault.InvalidRequest, "/duplications/0/1"},
		{canex, `{` + two + `,"duplications":[[null,0.1],[0.11,null]]}`, fault.InvalidRequest, "/duplications/1/0"},
		{canex, `{` + two + `,"duplications":[[null,null],[-0.1,null]]}`, fault.InvalidRequest, "/duplications/1/0"},
		{canex, `{` + two + `,"duplications":[[null,null],[0.25,null]]}`, fault.ImpossibleData, "/duplications/1/0"},
		{canex, `{` + two + `,"duplications":[[0,0],[0,0]],"impute_duplications":"hong"}`, fault.InvalidRequest, "/impute_duplications"},
		{msad, `{"vehicles":[{"r1":0.3},{"r1":0.2}],"duplications":[[0,0.201],[0.201,0]],"tolerance":0.01}`, "", ""},
		{mbd, `{` + two + `,"duplications":[[0,0.25],[0.25,0]],"tolerance":0}`, fault.InvalidRequest, "/tolerance"},
		{csd, `{` + two + `,"duplications":[[0,0.1],[0.1,0]],"aggregation_order":[0.5,1]}`, fault.InvalidRequest, "/aggregation_order"},
		{csd, `{` + two + `,"duplications":[[0,0.1],[0.1,0]],"aggregation_order":""}`, fault.InvalidRequest, "/aggregation_order"},
		{agostini, `{` + two + `,"duplications":[[0,0.25],[0.25,0]]}`, fault.ImpossibleData, "/duplications/0/1"},
		{agostini, `{"vehicles":[{"r1":0.3,"insertions":4000000000000},{"r1":0.2}],"duplications":[[0,0.1],[0.1,0]]}`, fault.ModelNotApplicable, "/vehicles/0/insertions"},
		{betaBinomial, `{"vehicles":[{"r1":0.3}]}`, fault.InvalidRequest, "/vehicles/0/r2"},
		{hofmansAccumulation, `{"vehicles":[{"r1":0.3,"r2":0.4,"r3":9,"insertions":2}]}`, "", ""},
		{hofmansAccumulation, `{"vehicles":[{"r1":0.15,"r2":0.299,"r3":0.45,"insertions":3}]}`, fault.ModelNotApplicable, "/vehicles/0/r3"},
		{metheringham, `{"vehicles":[{"r1":0.3,"r2":0.4,"insertions":2},{"r1":0.2,"insertions":0}]}`, "", ""},
		{msad, `{"vehicles":[{"r1":0.4},{"r1":0.4},{"r1":0.4}],"duplications":[[0,0,0],[0,0,0],[0,0,0]]}`, fault.ImpossibleData, "/duplications/1/2"},
	} {
		_, err := estimate(c.model, parse(t, c.plan))
		refusal, refused := errors.AsType[*fault.Error](err)
		if fault.CodeOf(err) != c.code || refused && (refusal.Fields[0].Pointer != c.pointer || strings.Contains(refusal.Detail, "%!")) {
			t.Errorf("%s on %s: got %+v, want %s at %s", c.model.Name, c.plan, refusal, c.code, c.pointer)
		}
	}
}

func TestEitherTriangleGivesTheSameMatrix(t *testing.T) {
	p, err := parse(t, `{"unit":"percent","vehicles":[{"r1":30},{"r1":20},{"r1":10}],
		"duplications":[[null,8,null],[null,null,3],[4,3,null]]}`).Plan(plan.Reads{Duplications: plan.Required})
	if err != nil {
		t.Fatal(err)
	}
	got := []float64{p.Duplication(0, 1), p.Duplication(1, 0), p.Duplication(0, 2), p.Duplication(2, 0), p.Duplication(1, 2)}
	assertClose(t, "duplications", got, []float64{0.08, 0.08, 0.04, 0.04, 0.03}, 0)
}

func TestHongImputesZeroAndUnknownPairs(t *testing.T) {
	// The known pairs overlap 0.09/0.06 = 1.5 times as much as chance gives.
	p, err := parse(t, `{"impute_duplications":"hong","vehicles":[{"name":"A","r1":0.3},{"name":"B","r1":0.2},{"name":"C","r1":0.9}],
		"duplications":[[null,0.09,0],[null,null,null],[null,null,null]]}`).Plan(plan.Reads{Duplications: plan.Required})
	if err != nil {
		t.Fatal(err)
	}
	assertClose(t, "held to the bounds", []float64{p.Duplication(0, 1), p.Duplication(2, 0), p.Duplication(1, 2)}, []float64{0.09, 0.3, 0.2}, 1e-15)
	if len(p.Warnings) != 1 || !p.Warnings.Has("duplications_imputed") || !strings.HasSuffix(p.Warnings[0].Detail, "A and C; B and C") {
		t.Errorf("warnings: %v", p.Warnings)
	}
	*p.Request.Vehicles[2].R1 = 0.1
	result := mustEstimate(t, agostini, p.Request)
	assertClose(t, "total", []float64{result.Parameters.(classical.AgostiniParameters).TotalDuplication}, []float64{0.09 + 0.045 + 0.03}, 1e-15)
	if !result.Warnings.Has("duplications_imputed") {
		t.Error("the result has lost the warning")
	}
}

func TestMaxContactsFoldsTheTailAndNothingElse(t *testing.T) {
	request := parse(t, `{"population":1600,"max_contacts":2,"vehicles":[{"r1":0.5,"insertions":4}]}`)
	result := mustEstimate(t, binomial, request)
	text, _ := json.Marshal(result.Distribution)
	var rows []map[string]any
	if err := json.Unmarshal(text, &rows); err != nil || len(rows) != 3 || rows[1]["open_tail"] != false || rows[2]["open_tail"] != true {
		t.Fatalf("%s, %v", text, err)
	}
	got := []float64{result.GRP, rows[1]["people"].(float64), rows[1]["cumulative_people"].(float64), rows[2]["percent"].(float64), rows[2]["cumulative_percent"].(float64)}
	assertClose(t, "figures", got, []float64{200, 400, 1500, 68.75, 68.75}, 1e-10)

	*request.MaxContacts = 5
	if whole := mustEstimate(t, binomial, request).Distribution; len(whole.Probability) != 5 || whole.OpenTail {
		t.Errorf("beyond the insertions: %+v", whole)
	}
}

func TestFormulasWarnThatTheyIgnoreMinContacts(t *testing.T) {
	for model, request := range map[*plan.Method]*plan.Request{
		agostini: uniformPlan(2, 1, 0.1, 0.3, 0.1), hofmansDuplication: uniformPlan(2, 1, 0.1, 0.3, 0.1), hofmansAccumulation: uniformPlan(1, 4, 0.1, 0.3, 0),
	} {
		for _, request.MinContacts = range []int{0, 3} {
			if warnings := mustEstimate(t, model, request).Warnings; warnings.Has("ignored_input") != (request.MinContacts > 0) {
				t.Errorf("%s at %d contacts: %v", model.Name, request.MinContacts, warnings)
			}
		}
	}
}
