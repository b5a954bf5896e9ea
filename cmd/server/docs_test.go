package main

import (
	"cmp"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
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

var (
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.+)`)
	punctuation = regexp.MustCompile(`[^\pL\d _-]`)
)

func hasAnchor(page, anchor string) bool {
	return slices.ContainsFunc(heading.FindAllStringSubmatch(page, -1), func(title []string) bool {
		return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == anchor
	})
}

func TestTheLinksInTheDocsLeadSomewhere(t *testing.T) {
	for _, page := range append(manual(), root+"/CHANGELOG.md") {
		for _, link := range localLink.FindAllStringSubmatch(read(t, page), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !hasAnchor(read(t, target), link[2]) {
				t.Errorf("%s: %s has no heading #%s", page, target, link[2])
			}
		}
	}
}

func TestTheManualListsEveryRoute(t *testing.T) {
	page := regexp.MustCompile(`(/v1/\w+/)\{([\w,-]+)\}`).ReplaceAllStringFunc(read(t, root+"/docs/api.md"), func(set string) string {
		prefix, names, _ := strings.Cut(strings.TrimSuffix(set, "}"), "{")
		return prefix + strings.ReplaceAll(names, ",", " "+prefix)
	})
	for _, path := range regexp.MustCompile(`(?m)^  (/v1/.+):$`).FindAllStringSubmatch(read(t, root+"/openapi.yaml"), -1) {
		if !strings.Contains(page, path[1]) && !strings.HasPrefix(path[1], "/v1/reach/") {
			t.Errorf("docs/api.md lacks %s", path[1])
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
