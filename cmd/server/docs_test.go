package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const root = "../.."

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func manual() []string {
	pages, _ := filepath.Glob(root + "/docs/*.md")
	figures, _ := filepath.Glob(root + "/docs/*/*.md")
	return append(append(pages, figures...), root+"/README.md")
}

var shellBlock = regexp.MustCompile("(?ms)^```sh\n((?:#[^\n]*\n)*(?:curl|jq) .*?)^```")

// Each page's commands run in order, in a folder that holds only the examples.
func TestTheCommandsInTheDocsRun(t *testing.T) {
	for _, tool := range []string{"bash", "curl", "jq"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("%s is not installed", tool)
		}
	}
	if testing.Short() {
		t.Skip("the guides fit whole models")
	}
	url, stop := start(t)
	defer func() { _ = stop() }()
	for _, page := range manual() {
		script := "set -euo pipefail\ncurl() { command curl --noproxy '*' --fail-with-body \"$@\"; }\n"
		blocks := shellBlock.FindAllStringSubmatch(read(t, page), -1)
		for _, block := range blocks {
			script += strings.ReplaceAll(block[1], "localhost:8080", url[len("http://"):])
		}
		if len(blocks) == 0 {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			shell := exec.CommandContext(t.Context(), "bash", "-xc", script)
			shell.Dir = t.TempDir()
			if err := os.CopyFS(filepath.Join(shell.Dir, "examples"), os.DirFS(root+"/examples")); err != nil {
				t.Fatal(err)
			}
			if output, err := shell.CombinedOutput(); err != nil {
				t.Errorf("%v:\n%s", err, output[max(0, len(output)-2000):])
			}
		})
	}
}

func TestTheLinksInTheDocsLeadSomewhere(t *testing.T) {
	for _, page := range manual() {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[#)]`).FindAllStringSubmatch(read(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	var usage strings.Builder
	if _, err := parseSettings([]string{"-help"}, &usage); !errors.Is(err, flag.ErrHelp) {
		t.Fatal(err)
	}
	page := read(t, root+"/docs/operations.md")
	for _, name := range regexp.MustCompile(`(?m)^  (-[a-z-]+)`).FindAllStringSubmatch(usage.String(), -1) {
		if !strings.Contains(page, "`"+name[1]+"`") {
			t.Errorf("docs/operations.md lacks %s", name[1])
		}
	}
}

func TestTheDashboardAndAlertsNameMetricsThatExist(t *testing.T) {
	url, stop := start(t)
	defer func() { _ = stop() }()
	_, metrics := get(t, url+"/metrics")
	for _, file := range []string{"alerts.yaml", "grafana/dashboard.json"} {
		for _, name := range regexp.MustCompile(`\b(reachmix|go|process)_[a-z_]+`).FindAllString(read(t, root+"/deploy/compose/"+file), -1) {
			if !regexp.MustCompile(`(?m)^` + name + `[ {]`).MatchString(metrics) {
				t.Errorf("%s names %s, which the service does not export", file, name)
			}
		}
	}
}

func TestTheArchitectureNamesEveryPackage(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, root+"/internal/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	page := read(t, root+"/docs/architecture.md")
	for path := range strings.FieldsSeq(string(listing)) {
		if name := strings.TrimPrefix(path, "reachmix/internal/"); !strings.Contains(page, "`"+name+"`") {
			t.Errorf("docs/architecture.md lacks %s", name)
		}
	}
}
