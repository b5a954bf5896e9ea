package reachmix

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// allowed lists what each package may import. It may also import whatever those may.
var allowed = map[string][]string{
	"reachmix":            {},
	"reachmix/cmd/server": {"api"},
	"reachmix/cmd/bench":  {"mmm/simulate"},

	"api":              {"service", "api/web"},
	"api/web":          {},
	"service":          {"service/contract", "report", "budget/scheduler"},
	"service/contract": {"reachmix", "wire"},
	"report":           {"data/suggest", "report/document", "models/planning", "models/counts", "mmm/study"},
	"report/document":  {"report/chart"},
	"report/chart":     {"num"},

	"models":              {"models/classical", "models/multivariate", "models/population", "models/sheet"},
	"models/plan":         {"models/betabinomial"},
	"models/sheet":        {"models/plan"},
	"models/classical":    {"models/plan"},
	"models/multivariate": {"models/plan"},
	"models/population":   {"models/plan"},
	"models/planning":     {"models", "models/evaluation"},
	"models/betabinomial": {},
	"models/counts":       {},
	"models/evaluation":   {},

	"calib":    {},
	"baseline": {},

	"mmm":                        {"baseline", "mmm/media"},
	"mmm/media":                  {},
	"mmm/draws":                  {"mmm"},
	"mmm/posterior":              {"mmm/draws"},
	"mmm/analysis":               {"mmm/draws"},
	"mmm/forecast":               {"mmm/analysis"},
	"mmm/compare":                {"mmm/forecast"},
	"mmm/experiments":            {"mmm/forecast"},
	"mmm/saved":                  {"mmm/draws"},
	"mmm/validate":               {"mmm/forecast", "mmm/posterior"},
	"mmm/study":                  {"mmm/validate", "mmm/experiments", "mmm/compare", "mmm/posterior", "mmm/allocate", "mmm/saved", "calib"},
	"mmm/allocate":               {"mmm/forecast", "mmm/allocate/solver"},
	"mmm/allocate/solver":        {},
	"mmm/simulate":               {},
	"mmm/simulate/writeexamples": {"mmm/simulate"},

	"data/suggest":     {"data/dataset"},
	"data/dataset":     {"data/table"},
	"data/table":       {"data/table/xlsx", "data/calendar", "budget", "num"},
	"data/table/xlsx":  {"data/calendar", "budget"},
	"data/calendar":    {},
	"num":              {},
	"num/dist":         {"num", "fault"},
	"num/nuts":         {"num", "budget"},
	"num/summary":      {"num"},
	"num/numtest":      {},
	"wire":             {"num", "fault"},
	"budget":           {"fault"},
	"budget/scheduler": {"budget"},
	"fault":            {},
}

// groundwork is open to the engines and to everything above them.
var groundwork = []string{"data/dataset", "num/dist", "num/nuts", "num/summary", "wire"}

// withoutGroundwork holds the prefixes of the groundwork itself, and of the simulator, which must share no code with
// the model that it tests.
var withoutGroundwork = []string{"data", "num", "wire", "budget", "fault", "mmm/simulate"}

// confined gives the libraries that only some packages may know of: engines know nothing of HTTP.
var confined = map[string][]string{
	"net/http":                    {"api", "reachmix/cmd/"},
	"github.com/go-chi/":          {"api"},
	"github.com/prometheus/":      {"api"},
	"github.com/go-playground/":   {"service"},
	"github.com/santhosh-tekuri/": {"service/contract"},
}

func startsWithAny(name string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func mayImport(name, imported string) bool {
	direct := allowed[name]
	if !startsWithAny(name, withoutGroundwork) {
		direct = slices.Concat(direct, groundwork)
	}
	return slices.ContainsFunc(direct, func(next string) bool { return next == imported || mayImport(next, imported) })
}

func TestPackagesImportOnlyWhatTheirLayerAllows(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		name := strings.TrimPrefix(paths[0], "reachmix/internal/")
		if _, listed := allowed[name]; !listed {
			t.Errorf("%s is in no layer", name)
		}
		for _, path := range paths[1:] {
			if strings.HasPrefix(path, "reachmix") && !mayImport(name, strings.TrimPrefix(path, "reachmix/internal/")) {
				t.Errorf("%s may not import %s", name, path)
			}
			for library, users := range confined {
				if strings.HasPrefix(path, library) && !startsWithAny(name, users) {
					t.Errorf("%s imports %s, which is for %v alone", name, path, users)
				}
			}
		}
	}
}

func TestTheEnginesShowAmongFewFolders(t *testing.T) {
	const mostFolders = 13
	if folders, err := os.ReadDir("internal"); err != nil || len(folders) > mostFolders {
		t.Errorf("internal/ has %d folders (%v); a new package goes inside the engine or layer that owns it", len(folders), err)
	}
}
