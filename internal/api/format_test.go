package api

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"reachmix/internal/mmm/simulate"
	"reachmix/internal/report/document"
)

func formatted(t testing.TB, s http.Handler, path, format string, body any) string {
	t.Helper()
	reply := call(t, s, http.MethodPost, path+"?format="+format, body)
	if reply.Code != http.StatusOK {
		t.Fatalf("%s as %s: status %d: %.600s", path, format, reply.Code, reply.Body)
	}
	return reply.Body.String()
}

func csvTable(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(rows) == 0 {
		t.Fatalf("%v in %.300s", err, text)
	}
	return rows
}

// slip matches what a careless format leaves in a page.
var slip = regexp.MustCompile(`NaN|[+-]Inf\b|%!|&lt;nil|ZgotmplZ`)

// checkFormats asks for one result in each format, and reads each back. It returns the report.
func checkFormats(t *testing.T, s http.Handler, path string, request any) string {
	t.Helper()
	rows := csvTable(t, formatted(t, s, path, "csv", request))
	book, err := excelize.OpenReader(strings.NewReader(formatted(t, s, path, "xlsx", request)))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	// Without a population, only the CSV has columns of people.
	unpeopled := slices.DeleteFunc(slices.Clone(rows[0]), func(key string) bool { return strings.HasSuffix(key, "people") })
	if first, _ := book.GetRows(book.GetSheetName(0)); len(first) != len(rows) || len(first[0]) != len(rows[0]) && len(first[0]) != len(unpeopled) {
		t.Errorf("the first sheet is %d by %d, and the CSV %d by %d", len(first), len(first[0]), len(rows), len(rows[0]))
	}
	drawing, page := formatted(t, s, path, "svg", request), formatted(t, s, path, "html", request)
	charts := regexp.MustCompile(`(?s)<svg.*?</svg>`).FindAllString(drawing+page, -1)
	if len(charts) < 3 {
		t.Errorf("the report has no chart")
	}
	for _, chart := range charts {
		var texts struct {
			All []string `xml:"text"`
		}
		if err := xml.Unmarshal([]byte(chart), &texts); err != nil || len(texts.All) < 2 {
			t.Errorf("a chart has the labels %q: %v", texts.All, err)
		}
	}
	if at := slip.FindStringIndex(drawing + page); at != nil {
		t.Errorf("a slip in %q", (drawing + page)[max(0, at[0]-150):at[1]])
	}
	return page
}

func TestEveryExampleInEveryFormat(t *testing.T) {
	s := newServer(t)
	for _, e := range examples(t, s) {
		if e.path == batchPath {
			continue
		}
		t.Run(e.path[1:]+"/"+e.name, func(t *testing.T) {
			t.Parallel()
			page := checkFormats(t, s, e.path, e.request)
			if warnings := answer(t, s, e.path, e.request)["warnings"].([]any); strings.Count(page, "<li>") < len(warnings) {
				t.Errorf("the report lacks some of %v", warnings)
			}
		})
	}
}

func TestCSVHasTheNumbersOfTheJSON(t *testing.T) {
	s := newServer(t)
	mainList := map[string]string{
		"/v1/reach": "distribution", "/v1/reach/canex": "distribution", "/v1/counts/nbd": "distribution", "/v1/evaluate": "by_schedule",
		"/v1/plans/curve": "points", "/v1/plans/optimize": "vehicles", "/v1/plans/compare": "results",
		"/v1/calibration/priors": "channels", "/v1/mmm/fit": "channels", "/v1/mmm/scenarios": "scenarios",
	}
	for _, e := range examples(t, s) {
		if mainList[e.path] == "" {
			continue
		}
		reply := answer(t, s, e.path, e.request)
		items := reply[mainList[e.path]].([]any)
		if channels, found := reply["channels"].([]any); found && mainList[e.path] == "vehicles" {
			items = append(items, channels...)
		}
		rows := csvTable(t, formatted(t, s, e.path, "csv", e.request))
		if len(rows) != len(items)+1 {
			t.Fatalf("%s has %d rows for %d items", e.path, len(rows)-1, len(items))
		}
		compared := 0
		for i, item := range items {
			for key, want := range flattened("", item) {
				if j := slices.Index(rows[0], key); j >= 0 {
					compared++
					if got, err := strconv.ParseFloat(rows[i+1][j], 64); err != nil || got != want {
						t.Errorf("%s: %s of row %d is %q, want %v", e.path, key, i, rows[i+1][j], want)
					}
				}
			}
		}
		if compared < 2 {
			t.Errorf("%s: the columns %q are not fields of the reply", e.path, rows[0])
		}
	}
}

func flattened(key string, node any) map[string]float64 {
	numbers := map[string]float64{}
	switch node := node.(type) {
	case float64:
		numbers[key[1:]] = node
	case map[string]any:
		for name, value := range node {
			maps.Copy(numbers, flattened(key+"_"+name, value))
		}
	}
	return numbers
}

func TestReportsOfPlansAtTheEdges(t *testing.T) {
	s := newServer(t)
	const nobody = `"vehicles": [{"r1": 0.2, "r2": 0.3, "cost": 5, "insertions": 0}]`
	for _, c := range []struct{ path, request, want string }{
		{"/v1/reach/sainsbury", `{` + nobody + `}`, "reaches 0.0% of the population."},
		{"/v1/reach/sainsbury", `{"vehicles": [{"r1": 1e-15}]}`, "&lt;0.01%"},
		{"/v1/reach/sainsbury", `{"population": 1e300, "vehicles": [{"r1": 1, "insertions": 4}]}`, "100.0%"},
		{"/v1/reach/binomial", `{"max_contacts": 2, "vehicles": [{"r1": 0.5, "insertions": 3}]}`, "everyone with 2&#43; contacts"},
		{"/v1/reach/sainsbury", `{"vehicles": [{"r1": 0.5, "insertions": 12}]}`, "reaches &gt;99.9%"},
		{"/v1/reach/sainsbury", `{"min_contacts": 4, "vehicles": [{"r1": 0.5, "insertions": 5}]}`, "18.8% at least 4 times"},
		{"/v1/plans/compare", `{"models": ["sainsbury", "canex"], "vehicles": [{"r1": 0.5, "insertions": 2}]}`, "Only the sainsbury model"},
		{"/v1/plans/curve", `{` + nobody + `}`, "no insertions"},
		{"/v1/plans/optimize", `{"budget": 1, ` + nobody + `}`, "reaches 0.0%"},
		{"/v1/plans/compare", `{"models": ["agostini"], ` + nobody + `}`, "No model could answer"},
		{"/v1/counts/nbd", `{"mean_contacts": 50, "size": 0.5}`, "In ranges of"},
	} {
		if page := checkFormats(t, s, c.path, c.request); !strings.Contains(page, c.want) {
			t.Errorf("%s of %s does not say %q", c.path, c.request, c.want)
		}
	}
}

func longPlan(insertions int) string {
	return fmt.Sprintf(`{"population": 1e7, "vehicles": [{"r1": 0.3, "r2": 0.42, "insertions": %d}]}`, insertions)
}

func TestTheBudgetThatAnEngineAsksForServesEveryFormat(t *testing.T) {
	s := newServer(t)
	for _, format := range document.Formats() {
		for _, name := range []string{"max_table_cells", "max_work"} {
			request := parsed[map[string]any](t, []byte(longPlan(2000)))
			request["options"] = map[string]any{name: 1}
			refusal := call(t, s, http.MethodPost, "/v1/reach/beta-binomial?format="+format.Name, request)
			request["options"] = map[string]any{name: parsed[map[string]any](t, refusal.Body.Bytes())["required"]}
			formatted(t, s, "/v1/reach/beta-binomial", format.Name, request)
		}
	}
}

func TestAFilePastTheCeilingIsRefusedWithTheWayOut(t *testing.T) {
	s := newServer(t, func(c *Config) { c.Budgets.Default.MaxWork, c.Budgets.Ceiling.MaxWork = 5e6, 5e6 })
	reply := call(t, s, http.MethodPost, "/v1/reach/beta-binomial?format=xlsx", longPlan(2000))
	if reply.Code != http.StatusNotAcceptable || !strings.Contains(reply.Body.String(), "ceiling is 5e+06; ask for json") {
		t.Errorf("more work than the ceiling: %d %.300s", reply.Code, reply.Body)
	}
	formatted(t, s, "/v1/reach/beta-binomial", "json", longPlan(2000))
}

func TestTheReportOfALongDistributionIsShort(t *testing.T) {
	if page := formatted(t, newServer(t), "/v1/reach/beta-binomial", "html", longPlan(200_000)); len(page) > 60_000 {
		t.Errorf("the report takes %d bytes", len(page))
	}
}

// mixRequest is a quick fit of simulated data, whose channels are named by name.
func mixRequest(t testing.TB, options simulate.Options, name func(int) string) map[string]any {
	t.Helper()
	data := parsed[map[string]any](t, bodyBytes(t, simulate.New(options).Data.JSON()))
	for i, channel := range data["channels"].([]any) {
		channel.(map[string]any)["name"] = name(i)
	}
	return map[string]any{"data": data, "sampling": map[string]any{"chains": 2, "draws": 20, "warmup": 20}}
}

func TestMixModelReportsWithFewAndManyChannels(t *testing.T) {
	s := newServer(t)
	for _, options := range []simulate.Options{
		{Geos: 1, Periods: 30, Media: 1, NonRevenue: true},
		{Geos: 2, Periods: 30, Media: 22, RF: 1, Organic: 1, OrganicRF: 1, Treatments: 1},
	} {
		request := mixRequest(t, options, func(i int) string { return fmt.Sprintf("=<b>テレビ %s</b> %d", strings.Repeat("long ", i), i) })
		request["output"] = map[string]any{"saved_model": true}
		saved := map[string]any{"saved_model": answer(t, s, "/v1/mmm/fit", request)["saved_model"]}
		for _, path := range []string{"/v1/mmm/analyze", "/v1/mmm/optimize"} {
			if page := checkFormats(t, s, path, saved); strings.Contains(page, "<b>") || !strings.Contains(page, "=&lt;b&gt;テレビ") {
				t.Errorf("%s: the names are not text", path)
			}
			if rows := csvTable(t, formatted(t, s, path, "csv", saved)); rows[1][0] != "'=<b>テレビ </b> 0" {
				t.Errorf("%s: the first name is %q", path, rows[1][0])
			}
		}
	}
}

func TestAnUnconvergedFitNeverLooksPassed(t *testing.T) {
	s := newServer(t)
	request := mixRequest(t, simulate.Options{Geos: 2, Periods: 30, Media: 2}, strconv.Itoa)
	request["sampling"] = map[string]any{"chains": 1, "draws": 20, "warmup": 20}
	page := formatted(t, s, "/v1/mmm/fit", "html", request)
	if passed := regexp.MustCompile(`/ 100</dd><dd>✓|Convergence</bdi></td><td class="text"><bdi>✓`).FindString(page); passed != "" {
		t.Errorf("the report says %s", passed)
	}
	header := call(t, s, http.MethodPost, "/v1/mmm/fit?format=model", request).Header()
	if !slices.Contains(header[warningHeader], "not_converged") {
		t.Errorf("the saved model comes with the headers %v", header)
	}
}

func TestAReportInKPIUnitsSaysSo(t *testing.T) {
	s := newServer(t)
	request := mixRequest(t, simulate.Options{Geos: 1, Periods: 30, Media: 2}, strconv.Itoa)
	request["data"].(map[string]any)["kpi_type"] = "non_revenue"
	page := formatted(t, s, "/v1/mmm/fit", "html", request)
	if !strings.Contains(page, "ROI in KPI units") || !strings.Contains(page, "Cost per unit of KPI") || strings.Contains(page, "Revenue equals spend") {
		t.Error("the report reads as if it were in money")
	}
}

func TestAChangedBudgetIsReportedNetOfSpend(t *testing.T) {
	s := newServer(t)
	changed := 0
	for _, e := range examples(t, s) {
		if e.path != "/v1/mmm/optimize" {
			continue
		}
		reply := answer(t, s, e.path, e.request)
		if reply["fixed_budget"] == true {
			continue
		}
		changed++
		net := reply["gain"].(map[string]any)["mean"].(float64) - dig(reply, "optimized", "budget").(float64) + dig(reply, "initial", "budget").(float64)
		want := fmt.Sprintf("less spend changes by &#43;%d,%03d.", int(net+0.5)/1000, int(net+0.5)%1000)
		if !strings.Contains(formatted(t, s, e.path, "html", e.request), want) {
			t.Errorf("the report of %s does not say %q", e.name, want)
		}
	}
	if changed == 0 {
		t.Error("no example has a flexible budget")
	}
}

func TestEveryParameterHasItsPriorBesideItsPosterior(t *testing.T) {
	s := newServer(t)
	request := mixRequest(t, simulate.Options{Geos: 3, Periods: 20, Media: 2, RF: 1, Controls: 1, Treatments: 1}, strconv.Itoa)
	names := append(slices.Sorted(maps.Keys(answer(t, s, "/v1/mmm/fit", request)["parameters"].(map[string]any))), "mu_t")
	request["output"] = map[string]any{"prior_posterior": names}
	for path, title := range map[string]string{"/v1/mmm/fit": "Prior and posterior", "/v1/mmm/prior": "Prior"} {
		page := formatted(t, s, path, "html", request)
		for _, name := range names {
			if !regexp.MustCompile(`<h2>` + title + `: \w[^(]+\(` + name + `\)</h2>`).MatchString(page) {
				t.Errorf("%s has no chart of %s", path, name)
			}
		}
		if found := slip.FindString(page); found != "" {
			t.Errorf("%s shows %s", path, found)
		}
	}
	request["output"] = map[string]any{"prior_posterior": []string{"alpha_m"}}
	if drawing := formatted(t, s, "/v1/mmm/fit", "svg", request); !strings.Contains(drawing, "(alpha_m)") {
		t.Errorf("the main chart is not that of the parameter named: %.300s", drawing)
	}
	if rows := csvTable(t, formatted(t, s, "/v1/mmm/fit", "csv", request)); !slices.Contains(rows[0], "roi_mean") {
		t.Errorf("the main table is no longer that of the channels: %q", rows[0])
	}
}

func TestFormatsAreChosenAndLabeled(t *testing.T) {
	s := newServer(t)
	const warned = `{"vehicles": [{"r1": 0.9}, {"r1": 0.01, "insertions": 3}]}`
	for _, format := range document.Formats() {
		mediaType, _, _ := strings.Cut(format.MediaType, ";")
		header := call(t, s, http.MethodPost, "/v1/reach/binomial", warned, "Accept", mediaType).Header()
		if header.Get("Content-Type") != format.MediaType || !strings.HasSuffix(header.Get("Content-Disposition"), "."+format.Name+`"`) ||
			!strings.HasPrefix(header.Get("Content-Security-Policy"), "default-src 'none'") || header.Get(warningHeader) != "reach_out_of_range" {
			t.Errorf("%s has the headers %v", format.Name, header)
		}
		reply := call(t, s, http.MethodPost, batchPath+"?format="+format.Name, `{"requests": [{"path": "/v1/reach", "body": {}}]}`)
		if reply.Code != http.StatusNotAcceptable || !bytes.Contains(reply.Body.Bytes(), []byte("by itself")) {
			t.Errorf("a batch as %s: %d %s", format.Name, reply.Code, reply.Body)
		}
	}
}

func BenchmarkFormats(b *testing.B) {
	s := newServer(b)
	saved := func(options simulate.Options) []byte {
		request := mixRequest(b, options, func(i int) string { return fmt.Sprint("Channel ", i) })
		request["sampling"], request["output"] = map[string]any{"draws": 250, "warmup": 50}, map[string]any{"saved_model": true}
		return bodyBytes(b, map[string]any{"saved_model": answer(b, s, "/v1/mmm/fit", request)["saved_model"]})
	}
	for _, c := range []struct {
		name, path string
		request    any
	}{
		{"20-rows", "/v1/reach/beta-binomial", longPlan(20)},
		{"20k-rows", "/v1/reach/beta-binomial", longPlan(20_000)},
		{"200k-rows", "/v1/reach/beta-binomial", longPlan(200_000)},
		{"4-channels", "/v1/mmm/analyze", saved(simulate.Options{Geos: 5, Periods: 104, Media: 4})},
		{"25-channels", "/v1/mmm/analyze", saved(simulate.Options{Geos: 10, Periods: 156, Media: 25})},
	} {
		for _, format := range []string{"json", "csv", "xlsx", "svg", "html"} {
			b.Run(c.name+"/"+format, func(b *testing.B) {
				size := 0
				for b.Loop() {
					size = len(formatted(b, s, c.path, format, c.request))
				}
				b.ReportMetric(float64(size)/1e3, "kB")
			})
		}
	}
}

func TestAGeoSelectedTwiceCountsOnce(t *testing.T) {
	s := newServer(t)
	request := mixRequest(t, simulate.Options{Geos: 3, Periods: 30, Media: 1}, func(int) string { return "TV" })
	geos := dig(answer(t, s, "/v1/mmm/prior", request), "model", "geos").([]any)
	for want, selected := range map[string][]any{"in 1 of 3 geos": {geos[0], geos[0]}, "in 2 of 3 geos": {geos[0], geos[1], geos[0]}} {
		request["selection"] = map[string]any{"selected_geos": selected}
		if !strings.Contains(formatted(t, s, "/v1/mmm/prior", "html", request), want) {
			t.Errorf("the report of %v does not say %q", selected, want)
		}
	}
}
