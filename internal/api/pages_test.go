package api

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestPagesNeedNoKeyAndNothingFromOutside(t *testing.T) {
	s := newServer(t, func(c *Config) { c.APIKeys = []string{testKey} })
	for _, path := range []string{"/", "/docs"} {
		page := call(t, s, http.MethodGet, path, nil)
		policy := page.Header().Get("Content-Security-Policy")
		if page.Code != http.StatusOK || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: status %d with the policy %q", path, page.Code, policy)
		}
		for _, link := range regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(page.Body.String(), -1) {
			if !strings.HasPrefix(link[1], "/") || call(t, s, http.MethodGet, link[1], nil).Code != http.StatusOK {
				t.Errorf("%s links to %s, which the service does not have", path, link[1])
			}
		}
	}
}

const testKey = "a-key-for-the-page-test"

// tab is a page of headless Chromium, whose test fails on any error in its console.
type tab struct {
	*testing.T
	ctx context.Context
}

// openTab visits a path of the handler. Console errors that hold one of the expected texts pass.
func openTab(t *testing.T, handler http.Handler, path string, expected ...string) tab {
	t.Helper()
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("skipped: there is no chromium on PATH")
	}
	if testing.Short() {
		t.Skip("skipped: a browser is too slow for -short")
	}
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, expire := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	ctx, _ = chromedp.NewContext(ctx)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil {
				return
			}
			isExpected := slices.ContainsFunc(expected, func(text string) bool { return strings.Contains(message.Text, text) })
			if (message.Type == chromedp.ConsoleError || message.IsException()) && !isExpected {
				t.Errorf("console: %s", message)
			}
		}
	}()
	t.Cleanup(func() {
		quit()
		expire()
		<-done
	})
	page := tab{t, ctx}
	page.do(chromedp.Navigate(server.URL + path))
	return page
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

// eval runs statements of JavaScript, in which $ finds an element, and gives what they return.
func (p tab) eval(format string, args ...any) string {
	p.Helper()
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String(("+script(format, args...)+")())"))
	if err != nil {
		p.Fatal(err)
	}
	return text
}

func script(format string, args ...any) string {
	return "() => { const $ = (selector) => document.querySelector(selector); " + fmt.Sprintf(format, args...) + " }"
}

func (p tab) await(format string, args ...any) {
	p.Helper()
	p.do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Run(ctx, chromedp.PollFunction[bool](script("return Boolean("+format+")", args...),
			chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(time.Minute)))
		if err != nil {
			return fmt.Errorf("%s: %w; the page says %q", fmt.Sprintf(format, args...), err, p.eval("return $('#problem')?.textContent"))
		}
		return nil
	}))
}

func (p tab) set(selector, value string) {
	p.Helper()
	p.eval("$(%[1]q).value = %[2]q; $(%[1]q).dispatchEvent(new Event('change', {bubbles: true}))", selector, value)
}

func (p tab) click(selector string) {
	p.Helper()
	p.await("$(%[1]q)?.checkVisibility() && !$(%[1]q).disabled", selector)
	p.eval("$(%q).click()", selector)
}

func (p tab) upload(path string) {
	p.Helper()
	path, _ = filepath.Abs(path)
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
}

func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// awaitReport waits for a report that says the text, with a styled chart in view and the frame grown around it.
func (p tab) awaitReport(text string) {
	p.Helper()
	p.await(`((report) => !$('#result').hidden && report.body?.textContent.includes(%q) && $('#report').height > 400 &&
		[...report.querySelectorAll('section:first-of-type svg')].filter((chart) => chart.checkVisibility()).length === 1
	)($('#report').contentDocument)`, text)
}

func TestFirstPageRunsAPlanAndAFit(t *testing.T) {
	s := newServer(t)
	var fits atomic.Int32
	page := openTab(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/mmm/fit" {
			fits.Add(1)
		}
		s.ServeHTTP(w, r)
	}), "/")
	// Downloads are noted, not saved, and so is each phase of progress.
	page.eval(`window.seen = []; const url = URL.createObjectURL;
		URL.createObjectURL = (blob) => (seen.push(blob.type), url(blob)); HTMLAnchorElement.prototype.click = () => {};
		new MutationObserver(() => seen.push($('#phase').textContent)).observe($('#phase'), {childList: true})`)

	page.upload("../../examples/titles.xlsx")
	page.click("#run")
	page.awaitReport("This plan reaches")
	page.set("#task", "/v1/plans/optimize")
	page.set("[name=budget]", "200000")
	page.click("#run")
	page.awaitReport("What to buy")

	page.upload("../../examples/mmm-weekly.csv")
	page.click("#run")
	page.awaitReport("Response curves")
	page.await("seen.some((phase) => phase.startsWith('Fitting'))")
	if command := page.eval("return $('#curl').textContent"); !strings.Contains(command, `/v1/mmm/fit?format=html`) || !strings.Contains(command, `data=@"mmm-weekly.csv"`) {
		t.Errorf("the command is %s", command)
	}
	page.click("[data-format=xlsx]")
	page.await("seen.some((type) => type.includes('spreadsheetml'))")
	page.click("#next")
	page.awaitReport("The best use of the budget")
	if fits.Load() != 1 {
		t.Errorf("the page fitted %d times", fits.Load())
	}
}

func TestFirstPageAsksForAKeyAndKeepsNamesAsText(t *testing.T) {
	page := openTab(t, newServer(t, func(c *Config) { c.APIKeys = []string{testKey} }), "/", "status of 401")
	page.upload(tempFile(t, "plan.csv", "Title;<b>x</b>;Price;Spots\n<b>one</b>;12,5 %;100;1\n=1+1;20 %;150;1\n"))
	page.await("$('#key').checkVisibility()")
	page.set("#key", testKey)
	page.await("$('#columns').textContent.includes('<b>x</b>')")
	page.set(".column:nth-child(2) select", "r1")
	page.set("#task", "/v1/plans/curve")
	page.click("#run")
	page.awaitReport("<b>one</b>")
	if got := page.eval("return [$('b'), $('#report').contentDocument.querySelector('b'), $('#curl').textContent.includes(%q)]", testKey); got != ",,false" {
		t.Errorf("a name became markup, or the key is in the command: %s", got)
	}
}

func TestFirstPageRunsEveryExample(t *testing.T) {
	page := openTab(t, newServer(t), "/")
	offered := newServer(t).pageExamples()
	page.await("$('#example').length === %d", len(offered)+1)
	for i := range offered {
		page.eval("$('#report').contentDocument.body.replaceChildren()")
		page.set("#example", fmt.Sprint(i))
		page.awaitReport("Made with reachmix")
	}
}

func TestFirstPageRunsItsSamples(t *testing.T) {
	page := openTab(t, newServer(t), "/")
	page.click(".sample[href$=xlsx]")
	page.awaitReport("What to buy")
	page.await("$('#main-columns').children.length === 6 && $('#matrix .columns').children.length === 25")
	page.click(".sample[href$=csv]")
	page.awaitReport("Response curves")
	page.await("$('#channels').textContent === 'Paid channels: tv, search, social, radio'")
}

func TestFirstPageSuggestsWhatColumnsHold(t *testing.T) {
	page := openTab(t, newServer(t), "/")
	for i, c := range []struct{ header, row, want string }{
		{
			"date,sales,tv_impression,tv_spend,tv_reach,tv_frequency", "2025-01-06,1,1,1,1,1",
			`[{"name":"tv","spend":"tv_spend","reach":"tv_reach","frequency":"tv_frequency"}]`,
		},
		{
			"date,sales,tv_impression,tv_spend,tv_reach", "2025-01-06,1,1,1,1",
			`[{"name":"tv","impressions":"tv_impression","spend":"tv_spend"}]`,
		},
		{
			"Week,Total sales,TV Spend ($),tv GRPs,RadioSpend,Cost per click", "2025-01-06,1,1,1,1,1",
			`[{"name":"TV","spend":"TV Spend ($)","impressions":"tv GRPs"},{"name":"Radio","spend":"RadioSpend","impressions":"RadioSpend"}]`,
		},
		{
			"Publication,Issue,Readership %,Cost per insertion,No. of insertions", "A,2025-01-06,1,1,1",
			`{"name":"Publication","r1":"Readership %","cost":"Cost per insertion","insertions":"No. of insertions"}`,
		},
	} {
		page.upload(tempFile(t, fmt.Sprint(i, ".csv"), c.header+"\n"+c.row+"\n"))
		page.await("$('#file-name').textContent === '%d.csv' && $('#request').value", i)
		if got := page.eval("const r = JSON.parse($('#request').value); return JSON.stringify(r.data?.channels ?? r.tables.vehicles.columns)"); got != c.want {
			t.Errorf("%s gives %s", c.header, got)
		}
	}
}

func TestFirstPageNamesTheFieldThatMendsARefusal(t *testing.T) {
	page := openTab(t, newServer(t), "/", "status of 400", "status of 422")
	page.upload(tempFile(t, "plan.csv", "name;r1;insertions\nCaf\xe9;25;2\n"))
	for _, step := range []struct{ label, field, value string }{
		{"Encoding", "encoding", "windows-1252"}, {"Audiences are given as", "unit", "percent"}, {"Loyalty, if no r2", "loyalty", "0.3"},
	} {
		page.await("$('#problem').textContent.includes('the field “%s”')", step.label)
		page.set("[name="+step.field+"]", step.value)
		page.click("#run")
	}
	page.awaitReport("Café")
}

func TestExplorerRunsEveryExample(t *testing.T) {
	s := newServer(t)
	sent := make(chan string, 1)
	page := openTab(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			body, _ := io.ReadAll(r.Body)
			r.Body = io.NopCloser(bytes.NewReader(body))
			sent <- r.URL.Path + " " + string(body)
		}
		s.ServeHTTP(w, r)
	}), "/docs")
	open := ""
	for _, e := range examples(t, s) {
		if e.path != open {
			page.eval("$('.opblock.is-open .opblock-summary-path')?.click()")
			page.await("!$('.execute')")
			page.click(fmt.Sprintf(`.opblock-summary-path[data-path=%q]`, e.path))
			page.await("$('.examples-select-element')")
			open = e.path
		}
		page.set(".examples-select-element", e.name)
		page.click(".execute")
		page.await("$('.live-responses-table tbody .response-col_status')?.textContent === '200'")
		path, body, _ := strings.Cut(<-sent, " ")
		if path != e.path || !reflect.DeepEqual(parsed[map[string]any](t, []byte(body)), e.request) {
			t.Errorf("%s of %s sent %.300s to %s", e.name, e.path, body, path)
		}
		page.click(".btn-clear")
		page.await("!$('.live-responses-table')")
	}
}
