package reachmix

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers are those of docs/architecture.md, lowest first. A package imports only from the layers below its own.
var layers = [][]string{
	{"reachmix", "fault", "calendar", "simulate", "web", "num/numtest"},
	{"num", "budget", "simulate/writeexamples"},
	{"dist", "nuts", "table", "report/chart", "models/betabinomial", "models/counts", "models/evaluation"},
	{"dataset", "baseline", "population"},
	{"media", "calib", "models"},
	{"mmm", "planning"},
	{"mmm/posterior", "mmm/analysis", "mmm/saved"},
	{"mmm/study"},
	{"mmm/allocate"},
	{"report"},
	{"api"},
	{"reachmix/cmd/server", "reachmix/cmd/bench"},
}

var serviceOnly = []string{"net/http", "github.com/go-chi/", "github.com/go-playground/", "github.com/santhosh-tekuri/", "github.com/prometheus/"}

func layerOf(path string) int {
	name := strings.TrimPrefix(path, "reachmix/internal/")
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
}

func TestPackagesImportOnlyFromLowerLayers(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Fields(line)
		path, layer := fields[0], layerOf(fields[0])
		if layer < 0 {
			t.Errorf("%s is in no layer", path)
		}
		for _, imported := range fields[1:] {
			if strings.HasPrefix(imported, "reachmix") && layerOf(imported) >= layer {
				t.Errorf("%s imports %s, which is not below it", path, imported)
			}
			if layer < layerOf("api") && slices.ContainsFunc(serviceOnly, func(prefix string) bool { return strings.HasPrefix(imported, prefix) }) {
				t.Errorf("%s imports %s; engines know nothing of HTTP", path, imported)
			}
		}
	}
}
