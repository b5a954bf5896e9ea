package chart

import (
	"encoding/xml"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"reachmix/internal/num/numtest"

	"pgregory.net/rapid"
)

type drawing struct {
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
	Texts  []label `xml:"text"`
	Names  []struct {
		Whole string  `xml:"title"`
		Lines []label `xml:"text"`
	} `xml:"g"`
	Dots []struct {
		X float64 `xml:"cx,attr"`
		Y float64 `xml:"cy,attr"`
	} `xml:"circle"`
}

type label struct {
	X      float64 `xml:"x,attr"`
	Y      float64 `xml:"y,attr"`
	Anchor anchor  `xml:"text-anchor,attr"`
	Text   string  `xml:",chardata"`
}

func parse(t rapid.TB, svg string) (d drawing) {
	t.Helper()
	if err := xml.Unmarshal([]byte(svg), &d); err != nil {
		t.Fatalf("%v in %.300s", err, svg)
	}
	if strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
		t.Fatalf("a coordinate is not finite in %.2000s", svg)
	}
	return d
}

func (d drawing) find(t *testing.T, text string) label {
	t.Helper()
	i := slices.IndexFunc(d.Texts, func(l label) bool { return l.Text == text })
	if i < 0 {
		t.Fatalf("no text %q in %v", text, d.Texts)
	}
	return d.Texts[i]
}

func TestADotSitsAtItsTicks(t *testing.T) {
	d := parse(t, Chart{{
		X: Axis{Label: "Spend", Zero: true}, Y: Axis{Label: "Reach", Unit: Share, Zero: true},
		Series: []Series{{Mark: Dots, X: []float64{20000, 95000}, Y: []float64{0.4, 0.57}}},
	}}.Inline("", 820)[0])
	d.find(t, "Spend")
	d.find(t, "Reach")
	if dot, x, y := d.Dots[0], d.find(t, "20k").X, d.find(t, "40%").Y-4; !numtest.Near(dot.X, x, 0.11) || !numtest.Near(dot.Y, y, 0.11) {
		t.Errorf("the dot is at %v, and its ticks at %g, %g", dot, x, y)
	}
}

func TestTicks(t *testing.T) {
	day := func(year int, month time.Month) float64 {
		return dayOf(time.Date(year, month, 3, 0, 0, 0, 0, time.UTC))
	}
	for _, c := range []struct {
		unit      Unit
		low, high float64
		want      string
	}{
		{Number, 0, 0.3, "0 0.1 0.2 0.3"},
		{Number, -1.2e6, 2.1e6, "−1M 0 1M 2M"},
		{Number, 0, 2.2e6, "0 0.5M 1.0M 1.5M 2.0M"},
		{Number, 0, 4e-9, "0 1e-09 2e-09 3e-09 4e-09"},
		{Whole, 1, 3, "1 2 3"},
		{Share, 0, 0.02, "0% 0.5% 1.0% 1.5% 2.0%"},
		{Days, day(2024, 1), day(2025, 12), "Jul 2024 Jan 2025 Jul 2025"},
		{Days, day(2024, 1), day(2024, 2), "3 Jan 10 Jan 17 Jan 24 Jan 31 Jan"},
		{Days, day(2001, 1), day(2024, 1), "2006 2011 2016 2021"},
	} {
		var labels []string
		for _, tick := range (Axis{Unit: c.unit}).scale(span{c.low, c.high, true}, 5, false).ticks {
			labels = append(labels, tick.label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%g to %g has ticks %q, want %q", c.low, c.high, got, c.want)
		}
	}
}

func TestAnyNumbersAndNamesDrawInsideTheChart(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, 1, math.NaN(), math.Inf(1), 5e-324, math.MaxFloat64}))
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 5).Draw(t, "n")
		values := rapid.SliceOfN(number, n, n)
		series := Series{Name: rapid.String().Draw(t, "name"), Y: values.Draw(t, "y"), Mark: Mark(rapid.IntRange(0, int(Dots)).Draw(t, "mark"))}
		panel := Panel{X: Axis{Zero: true}, Y: Axis{Zero: true, Unit: rapid.SampledFrom([]Unit{Number, Whole, Share, Density}).Draw(t, "unit")}}
		if rapid.Bool().Draw(t, "rows") {
			panel.Categories = rapid.SliceOfN(rapid.String(), n, n).Draw(t, "names")
			series.Low, series.High = values.Draw(t, "low"), values.Draw(t, "high")
		}
		for i := range n {
			series.X = append(series.X, float64(i))
		}
		panel.Series = []Series{series}
		d := parse(t, Chart{panel}.Inline("", 350)[0])
		for _, dot := range d.Dots {
			if !(dot.X >= 0 && dot.X <= d.Width && dot.Y >= 0 && dot.Y <= d.Height) {
				t.Fatalf("a dot is at %v in a chart of %g by %g", dot, d.Width, d.Height)
			}
		}
	})
}

func TestLongNamesFitAndStayApart(t *testing.T) {
	for _, stem := range []string{strings.Repeat("Connected television ", 9), strings.Repeat("全国テレビ広告", 12), strings.Repeat("W", 90)} {
		for _, width := range []float64{350, 820} {
			names := []string{stem + "A", stem + "B"}
			d := parse(t, Chart{{Categories: names, Series: []Series{{Mark: Bars, Y: []float64{1, 2}}}}}.Inline("", width)[0])
			for i, name := range d.Names {
				if last := name.Lines[len(name.Lines)-1].Text; name.Whole != names[i] || !strings.HasSuffix(last, names[i][len(stem):]) {
					t.Errorf("%q ends as %q, with the tooltip %q", names[i], last, name.Whole)
				}
				for _, line := range name.Lines {
					room := map[anchor]float64{start: width - line.X, end: line.X}[line.Anchor]
					if !(labelFont.width(line.Text) <= room) {
						t.Errorf("%q does not fit in %g", line.Text, room)
					}
				}
			}
		}
	}
}

func TestSizeFollowsTheChartAndNotTheData(t *testing.T) {
	var line Series
	var names []string
	for i := range 200_000 {
		line.X, line.Y, names = append(line.X, float64(i)), append(line.Y, math.Sin(float64(i))), append(names, fmt.Sprint(i))
	}
	for _, panel := range []Panel{{Series: []Series{line}}, {Series: []Series{{Mark: Bars, Y: line.Y}}, Categories: names}} {
		if svg := (Chart{panel}).Inline("", 820)[0]; len(svg) > 20_000 {
			t.Errorf("the chart takes %d bytes", len(svg))
		} else if panel.Categories != nil {
			parse(t, svg).find(t, "The first 40 of 200000 are shown.")
		}
	}
}

func TestThinningKeepsASpike(t *testing.T) {
	points := make([]point, 1000)
	for i := range points {
		points[i].x = float64(i) / 100
	}
	points[333].y = 7
	if kept := thin(points); len(kept) > 10 || !slices.Contains(kept, point{3.33, 7}) {
		t.Errorf("kept %v", kept)
	}
}

func TestABarRunsFromItsStart(t *testing.T) {
	lower := Series{Mark: Bars, Color: Blue, X: []float64{0}, From: []float64{0}, Y: []float64{4}}
	upper := Series{Mark: Bars, Color: Green, X: []float64{0}, From: []float64{4}, Y: []float64{10}}
	for _, categories := range [][]string{nil, {"a"}} {
		svg := Chart{{Categories: categories, Overlaid: true, Series: []Series{lower, upper}}}.Inline("", 800)[0]
		// Each box is its left, top, right and bottom.
		boxes := regexp.MustCompile(`M(\S+) (\S+)H(\S+)V(\S+?)H\S+Z`).FindAllStringSubmatch(svg, -1)
		a, b := boxes[0][1:], boxes[1][1:]
		if stacked, inLine := a[0] == b[0] && a[1] == b[3], a[2] == b[0] && a[1] == b[1]; stacked == inLine || inLine != (categories != nil) {
			t.Errorf("with the categories %v the bars are %v and %v", categories, a, b)
		}
	}
}
