package main

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num/numtest"
)

func TestTheAnalystsRecipesFindTheTrueROIs(t *testing.T) {
	if testing.Short() {
		t.Skip("the recipes fit whole models")
	}
	url, stop := start(t)
	defer func() { _ = stop() }()
	for _, language := range []struct{ name, program, option, imports, show string }{
		{"python", "/usr/bin/python3", "-c", "import pandas, requests", `print(roi[["mean", "median", "ci_lo", "ci_hi"]].to_csv(sep=" "))`},
		{"r", "Rscript", "-e", "library(httr); library(jsonlite)", `write.table(roi[c("mean", "median", "ci_lo", "ci_hi")], quote = FALSE)`},
	} {
		t.Run(language.name, func(t *testing.T) {
			if exec.CommandContext(t.Context(), language.program, language.option, language.imports).Run() != nil {
				t.Skipf("%s cannot %s", language.program, language.imports)
			}
			recipe := regexp.MustCompile("(?s)```" + language.name + "\n(.*?)```").FindStringSubmatch(read(t, root+"/docs/python-and-r.md"))[1]
			script := exec.CommandContext(t.Context(), language.program, "-")
			script.Stdin = strings.NewReader(strings.ReplaceAll(recipe, "http://localhost:8080", url) + language.show + "\n")
			script.Dir, script.Env = root, append(os.Environ(), "no_proxy=*")
			output, err := script.CombinedOutput()
			if err != nil {
				t.Fatalf("%v:\n%s", err, output)
			}
			for _, truth := range simulate.Weekly().Truth.Channels {
				_, row, _ := strings.Cut(string(output), "\n"+strings.ToLower(truth.Name)+" ")
				first, _, _ := strings.Cut(row, " ")
				if mean, _ := strconv.ParseFloat(first, 64); !numtest.Near(mean/truth.ROI, 1, 0.2) {
					t.Errorf("the ROI of %s is %g, and the recipe gives:\n%s", truth.Name, truth.ROI, output)
				}
			}
		})
	}
}
