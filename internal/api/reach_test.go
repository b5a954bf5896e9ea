package api

import (
	"net/http"
	"os"
	"testing"
)

func TestReachExampleFilesRunWithoutWarnings(t *testing.T) {
	s := newServer(t)
	for file, paths := range map[string][]string{
		"plan":                       {"reach/sainsbury", "reach/metheringham", "reach/csd", "reach/msad", "reach/cbd"},
		"reach/ratings":              {"reach/sainsbury", "reach/binomial"},
		"reach/beta-binomial":        {"reach/beta-binomial"},
		"reach/hofmans-accumulation": {"reach/hofmans-accumulation"},
		"reach/duplication":          {"reach/agostini", "reach/hofmans-duplication", "reach/hbbd"},
		"reach/two-titles":           {"reach/canex", "reach/msad", "reach/mbd"},
		"reach/three-titles":         {"reach/metheringham", "reach/csd", "reach/cbd"},
		"reach/fit-reach":            {"fit/reach"},
	} {
		request, err := os.ReadFile("../../examples/" + file + ".json")
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range paths {
			warnings := answer(t, s, "/v1/"+path, request)["warnings"].([]any)
			if path == "reach/cbd" && len(warnings) == 1 && warnings[0].(map[string]any)["code"] == "grp_differs" {
				continue // it does not keep the GRP, and says so
			}
			if len(warnings) > 0 {
				t.Errorf("%s on %s: %v", path, file, warnings)
			}
		}
	}
}

func TestPlansBeyondMediaPlanRFitTheDefaultBudgets(t *testing.T) {
	s := newServer(t)
	for _, job := range largePlans() {
		if reply := call(t, s, http.MethodPost, job.path, job.request); reply.Code != http.StatusOK {
			t.Errorf("%s: status %d: %.300s", job.name, reply.Code, reply.Body)
		}
	}
}
