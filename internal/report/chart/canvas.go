package chart

import (
	"encoding/xml"
	"fmt"
	"math"
	"strings"
)

// canvas collects SVG elements. It uses attributes and no styles, so it needs nothing of a content security policy.
type canvas struct{ strings.Builder }

type pen struct {
	color  Color
	width  float64
	dashed bool
}

var (
	gridPen = pen{color: "#e3e7eb", width: 1}
	axisPen = pen{color: Gray, width: 1}
	rulePen = pen{color: Vermillion, width: 1.5, dashed: true}
)

func (p pen) attributes() string {
	attributes := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="%g"`, p.color, p.width)
	if p.dashed {
		attributes += ` stroke-dasharray="5 3"`
	}
	return attributes
}

// anchor is the end of a text that sits at its position.
type anchor string

const (
	start  anchor = "start"
	middle anchor = "middle"
	end    anchor = "end"
)

type point struct{ x, y float64 }

// px rounds a coordinate to a tenth of a pixel, which keeps files small.
func px(x float64) float64 { return math.Round(x*10) / 10 }

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format, args...) }

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // A Builder never fails.
	return escaped.String()
}

func (c *canvas) svg(title string, width, height float64) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" viewBox="0 0 %[1]g %[2]g" `+
		`role="img" aria-label="%s" font-family="Helvetica, Arial, sans-serif">%s</svg>`,
		width, math.Ceil(height), escape(title), c.String())
}

func (c *canvas) line(x1, y1, x2, y2 float64, p pen) {
	c.printf(`<path d="M%g %gL%g %g" %s/>`, px(x1), px(y1), px(x2), px(y2), p.attributes())
}

func (c *canvas) rect(b box, color Color) {
	c.printf(`<path d="M%g %gH%gV%gH%[1]gZ" fill="%[5]s"/>`, px(b.left), px(b.top), px(b.right), px(b.bottom), color)
}

func (c *canvas) dot(x, y float64, color Color) {
	c.printf(`<circle cx="%g" cy="%g" r="4.5" fill="%s" stroke="#fff"/>`, px(x), px(y), color)
}

func (c *canvas) polyline(points []point, p pen) {
	c.points("polyline", points, p.attributes()+` stroke-linejoin="round"`)
}

// shade fills a polygon lightly enough for what lies under it to show.
func (c *canvas) shade(points []point, color Color) {
	c.points("polygon", points, fmt.Sprintf(`fill="%s" fill-opacity=".2"`, color))
}

func (c *canvas) points(element string, points []point, attributes string) {
	c.printf(`<%s points="`, element)
	for _, p := range points {
		c.printf("%g,%g ", px(p.x), px(p.y))
	}
	c.printf(`" %s/>`, attributes)
}

func (c *canvas) text(x, baseline float64, at anchor, f font, text string) {
	c.printf(`<text x="%g" y="%g" text-anchor="%s" font-size="%g" font-weight="%d" fill="%s">%s</text>`,
		px(x), px(baseline), at, f.size, f.weight, f.color, escape(text))
}

// name writes the lines that a name was fitted into, with the whole of it as a tooltip.
func (c *canvas) name(x, baseline float64, at anchor, f font, whole string, lines []string) {
	if len(lines) == 0 {
		return
	}
	c.printf(`<g><title>%s</title>`, escape(whole))
	for i, line := range lines {
		c.text(x, baseline+float64(i)*f.leading(), at, f, line)
	}
	c.printf(`</g>`)
}

// paragraph writes wrapped text from top down, and returns where it ended.
func (c *canvas) paragraph(x, top, width float64, f font, text string) float64 {
	for _, line := range f.wrap(text, width, 4) {
		c.text(x, top+f.size, start, f, line)
		top += f.leading()
	}
	return top
}
