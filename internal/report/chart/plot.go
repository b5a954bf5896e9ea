package chart

import (
	"math"
	"slices"
)

// drawPlot draws series against two numeric axes, and returns where it ended.
func (p Panel) drawPlot(page *canvas, frame box, small bool) float64 {
	height := min(240, 0.55*frame.width())
	if small || p.Y.Unit == Density {
		height = min(170, 0.45*frame.width())
	}
	var xs, ys span
	var bars []Series
	for _, series := range p.Series {
		xs.include(series.X...)
		ys.include(series.Y...)
		ys.include(series.From...)
		ys.include(series.Low...)
		ys.include(series.High...)
		if series.Mark == Bars && len(series.X) > 0 {
			bars = append(bars, series)
			xs.include(series.X[0]-series.pitch()/2, series.X[len(series.X)-1]+series.pitch()/2)
		}
	}
	if p.Rule != nil {
		xs.include(p.Rule.At)
	}

	plot := box{left: frame.left, top: frame.top + 8, right: frame.right - 6}
	if p.Y.Unit != Density {
		page.text(frame.left, frame.top+noteFont.size, start, noteFont, noteFont.elide(p.Y.Label, frame.width()))
		plot.top += 18
	}
	plot.bottom = plot.top + height
	y := p.Y.scale(ys, max(3, height/40), true)
	y.from, y.to = plot.bottom, plot.top
	for _, t := range y.ticks {
		plot.left = max(plot.left, frame.left+noteFont.width(t.label)+8)
	}
	for _, t := range y.ticks {
		page.line(plot.left, y.at(t.at), plot.right, y.at(t.at), gridPen)
		page.text(plot.left-6, y.at(t.at)+4, end, noteFont, t.label)
	}
	if p.Y.Unit == Density {
		page.printf(`<g transform="translate(%g %g) rotate(-90)">`, px(frame.left+noteFont.size), px(plot.top+height/2))
		page.text(0, 0, middle, noteFont, p.Y.Label)
		page.printf(`</g>`)
		plot.left += 20
	}
	spacing := float64(tickSpacing)
	if p.X.Unit == Days {
		spacing *= 1.4
	} else if p.X.Unit == Whole && xs.high < 100 {
		spacing /= 2
	}
	x := p.X.scale(xs, plot.width()/spacing, false)
	x.from, x.to = plot.left, plot.right
	bottom := p.X.drawBelow(page, x, plot, frame)

	for i, series := range bars {
		series.drawBars(page, x, y, i, len(bars))
	}
	for _, series := range p.Series {
		if series.Mark != Bars {
			series.drawCurve(page, x, y)
		}
	}
	if p.Rule != nil {
		page.line(x.at(p.Rule.At), plot.top, x.at(p.Rule.At), plot.bottom, rulePen)
	}
	return bottom
}

// pitch is the distance between evenly spaced bars.
func (s Series) pitch() float64 {
	if len(s.X) < 2 {
		return 1
	}
	return s.X[1] - s.X[0]
}

// drawBars draws this series in its place among count that stand side by side.
func (s Series) drawBars(page *canvas, x, y scale, place, count int) {
	if s.From != nil {
		place, count = 0, 1
	}
	width := min(0.8*(x.at(s.X[0]+s.pitch())-x.at(s.X[0])), 72) / float64(count)
	for i, value := range s.Y {
		if drawable(value) {
			left := x.at(s.X[i]) + width*(float64(place)-float64(count)/2)
			page.rect(box{left, y.at(value), left + width, y.at(s.from(i))}, s.Color)
		}
	}
}

func (s Series) drawCurve(page *canvas, x, y scale) {
	trace := func(values []float64) []point {
		points := make([]point, 0, len(values))
		for i, value := range values {
			if drawable(value) && drawable(s.X[i]) {
				points = append(points, point{x.at(s.X[i]), y.at(value)})
			}
		}
		return thin(points)
	}
	points := trace(s.Y)
	if len(points) == 0 {
		return
	}
	if s.Low != nil {
		back := trace(s.Low)
		slices.Reverse(back)
		page.shade(append(trace(s.High), back...), s.Color)
	}
	if s.Mark == Dots || len(points) == 1 {
		for _, p := range points {
			page.dot(p.x, p.y, s.Color)
		}
		return
	}
	if s.Mark == Area || s.Mark == Shade {
		page.shade(slices.Concat(points, []point{{points[len(points)-1].x, y.from}, {points[0].x, y.from}}), s.Color)
	}
	page.polyline(points, s.pen())
}

// thin keeps the highest and lowest point of every two pixels, so a curve's size follows the chart's, not the data's.
func thin(points []point) []point {
	kept := points[:0]
	for first := 0; first < len(points); {
		high, low, next := first, first, first
		for ; next < len(points) && math.Abs(points[next].x-points[first].x) < 2; next++ {
			if points[next].y < points[high].y {
				high = next
			}
			if points[next].y > points[low].y {
				low = next
			}
		}
		if high == low {
			kept = append(kept, points[high])
		} else {
			kept = append(kept, points[min(high, low)], points[max(high, low)])
		}
		first = next
	}
	return kept
}
