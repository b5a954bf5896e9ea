package api

import (
	"net/http"
	"strings"
	"testing"

	"reachmix/internal/mmm/analysis"
)

func TestFieldsThatContradictEachOtherAreRefusedBeforeAnyWork(t *testing.T) {
	s := newServer(t)
	for members, says := range map[string]string{
		`"optimization": {"target_roi": 1}`:                                          "/optimization/target_roi: target_roi can be given only when fixed_budget is false",
		`"optimization": {"target_mroi": 1, "fixed_budget": true}`:                   "/optimization/target_mroi: target_mroi can be given only when fixed_budget is false",
		`"optimization": {"fixed_budget": false, "target_roi": 1, "target_mroi": 1}`: "target_mroi cannot be given with target_roi",
		`"optimization": {"fixed_budget": false, "budget": 5}`:                       "/optimization/budget: budget cannot be given when fixed_budget is false",
		`"optimization": {"geo_bounds": {}}`:                                         "/optimization/geo_bounds: geo_bounds can be given only when by_geo is true",
		`"optimization": {"period_bounds": [{"upper": 1}]}`:                          "period_bounds can be given only when by_period is true",
		`"optimization": {"media_continue": false}`:                                  "media_continue can be given only when by_period is true",
		`"spec": {}`: "/saved_model: saved_model cannot be given with data or spec",
		`"optimization": {"fixed_budget": false, "target_roi": 1, "by_period": true, "media_continue": false}`: "not a saved model",
	} {
		reply := call(t, s, http.MethodPost, "/v1/mmm/optimize", `{"saved_model": "AAAA", `+members+"}")
		if reply.Code/100 != 4 || !strings.Contains(reply.Body.String(), says) {
			t.Errorf("%s: %d %s", members, reply.Code, reply.Body)
		}
	}
}

func TestAKeptReviewNamesTheContractsVersion(t *testing.T) {
	if version := dig(newServer(t).service.Contract.Object("#"), "info", "version"); version != analysis.Release {
		t.Errorf("the contract is of %v, and saved reviews are marked %s", version, analysis.Release)
	}
}
