// Package chart draws line, bar and interval charts as SVG. Labels stay text, in the reader's own fonts, so that a
// name in any script is shown and can be edited in a slide.
package chart

import (
	"fmt"
	"slices"
)

// Color is a CSS color.
type Color string

// The palette of Okabe and Ito, which readers with any common color blindness can tell apart, and three neutrals.
const (
	Blue       Color = "#0072b2"
	Orange     Color = "#e69f00"
	Green      Color = "#009e73"
	Vermillion Color = "#d55e00"
	Purple     Color = "#cc79a7"
	Sky        Color = "#56b4e9"
	Gray       Color = "#8b95a1"
	Silver     Color = "#c9d0d8"
	Ink        Color = "#1c2733"
)

// Mark is how a series is drawn.
type Mark int

// The marks. A panel of categories takes Bars and Dots only.
const (
	Line Mark = iota
	Dashed
	// Broad is a line that still shows under another.
	Broad
	// Area is a line with a shade below it, and Shade is that without the line.
	Area
	Shade
	Bars
	Dots
)

// Series is one set of values. Those that are not finite are left out.
type Series struct {
	// Name is the legend's entry; an empty one has none.
	Name  string
	Mark  Mark
	Color Color
	// X rises, and is not used in a panel of categories.
	X, Y []float64
	// From is where each bar starts, if not at 0. Such bars are stacked, and not set side by side.
	From []float64
	// Low and High are an interval around Y: a band for a line, whiskers for a category.
	Low, High []float64
	// Labels are printed beside a category's values.
	Labels []string
}

func (s Series) from(i int) float64 {
	if s.From == nil || !drawable(s.From[i]) {
		return 0
	}
	return s.From[i]
}

func (s Series) pen() pen {
	switch s.Mark {
	case Broad:
		return pen{color: s.Color, width: 4.5}
	case Shade:
		return pen{color: s.Color}
	}
	return pen{s.Color, 1.75, s.Mark == Dashed}
}

// Rule is a reference line at one value of the horizontal axis.
type Rule struct {
	Name string
	At   float64
}

// Panel is one pair of axes. With Categories it has a row for each, and its values run along X.
type Panel struct {
	Title      string
	X, Y       Axis
	Categories []string
	Series     []Series
	Rule       *Rule
	// Overlaid puts the series of a category on one line.
	Overlaid bool
}

// Chart is one panel, or a grid of small ones under one legend.
type Chart []Panel

// More than these cannot be read on a page, so the rest are left to the tables and the chart says so.
const (
	maxPanels     = 30
	maxCategories = 40
)

const (
	minPanelWidth = 250
	panelGap      = 24
)

// Inline draws the chart for a page that shows its title itself. Each row of panels is a drawing of its own, so that a
// printed page can end between them.
func (c Chart) Inline(title string, width float64) (drawings []string) {
	rows := c.rowsOf(width)
	for row := range rows {
		var page canvas
		drawings = append(drawings, page.svg(title, width, c.drawRow(&page, box{right: width}, rows, row)))
	}
	return drawings
}

// Standalone draws the chart as a file, with its title and notes, on white.
func (c Chart) Standalone(title string, notes []string) string {
	const width, margin = 880, 24
	var page canvas
	page.printf(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	y := page.paragraph(margin, margin, width-2*margin, headingFont, title) + 4
	for _, note := range notes {
		y = page.paragraph(margin, y, width-2*margin, noteFont, note) + 2
	}
	rows := c.rowsOf(width - 2*margin)
	for row := range rows {
		y = c.drawRow(&page, box{left: margin, right: width - margin, top: y + panelGap/2}, rows, row)
	}
	return page.svg(title, width, y+margin)
}

// box is a rectangle of the canvas.
type box struct{ left, top, right, bottom float64 }

func (b box) width() float64 { return b.right - b.left }

// rowsOf splits the panels that are shown into the rows of a grid of that width.
func (c Chart) rowsOf(width float64) []Chart {
	panels := c[:min(len(c), maxPanels)]
	columns := max(1, int((width+panelGap)/(minPanelWidth+panelGap)))
	if len(panels) <= 4 {
		columns = min(columns, 2)
	}
	return slices.Collect(slices.Chunk(panels, columns))
}

// drawRow draws one row of the grid from the area's top down, and returns where it ended. The first row has the legend.
func (c Chart) drawRow(page *canvas, area box, rows []Chart, row int) float64 {
	if row == 0 {
		area.top = slices.Concat(rows...).legend(page, area)
	}
	width := (area.width()+panelGap)/float64(len(rows[0])) - panelGap
	titles, titleLines := make([][]string, len(rows[row])), 0
	for i, panel := range rows[row] {
		titles[i] = titleFont.wrap(panel.Title, width, 2)
		titleLines = max(titleLines, len(titles[i]))
	}
	bottom := area.top
	for i, panel := range rows[row] {
		left := area.left + float64(i)*(width+panelGap)
		frame := box{left: left, right: left + width, top: area.top + float64(titleLines)*titleFont.leading()}
		page.name(left, frame.top-float64(len(titles[i]))*titleFont.leading()+titleFont.size, start, titleFont, panel.Title, titles[i])
		if panel.Categories != nil {
			bottom = max(bottom, panel.drawCategories(page, frame))
		} else {
			bottom = max(bottom, panel.drawPlot(page, frame, len(c) > 1))
		}
	}
	if row < len(rows)-1 {
		return bottom
	}
	return omitted(page, area.left, bottom, min(len(c), maxPanels), len(c))
}

// omitted says under a chart that it shows only the first of its items.
func omitted(page *canvas, x, y float64, shown, all int) float64 {
	if shown == all {
		return y
	}
	page.text(x, y+noteFont.size, start, noteFont, fmt.Sprintf("The first %d of %d are shown.", shown, all))
	return y + noteFont.leading()
}

// legend names each series and rule once, and returns where it ended.
func (c Chart) legend(page *canvas, area box) float64 {
	const swatch, gap, lineHeight = 24, 18, 20
	var entries []Series
	add := func(entry Series) {
		if entry.Name != "" && !slices.ContainsFunc(entries, func(s Series) bool { return s.Name == entry.Name }) {
			entries = append(entries, entry)
		}
	}
	for _, panel := range c {
		for _, series := range panel.Series {
			add(series)
		}
		if panel.Rule != nil {
			add(Series{Name: panel.Rule.Name, Mark: Dashed, Color: Vermillion})
		}
	}
	if len(entries) == 0 {
		return area.top
	}
	x, y := area.left, area.top+lineHeight/2
	for _, entry := range entries {
		name := labelFont.elide(entry.Name, area.width()-swatch)
		width := swatch + labelFont.width(name)
		if x > area.left && x+width > area.right {
			x, y = area.left, y+lineHeight
		}
		switch entry.Mark {
		case Dots:
			page.dot(x+10, y, entry.Color)
		case Bars:
			page.rect(box{x + 2, y - 5, x + 18, y + 5}, entry.Color)
		case Area, Shade:
			page.shade([]point{{x, y - 5}, {x + 18, y - 5}, {x + 18, y + 5}, {x, y + 5}}, entry.Color)
			page.line(x, y-5, x+18, y-5, entry.pen())
		case Line, Dashed, Broad:
			page.line(x, y, x+18, y, entry.pen())
		}
		page.text(x+swatch, y+4, start, labelFont, name)
		x += width + gap
	}
	return y + lineHeight
}
