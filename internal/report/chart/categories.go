package chart

// stackedBelow is the width under which a category's name goes above its marks instead of beside them.
const stackedBelow = 480

// drawCategories draws a row of bars or dots for each category, and returns where it ended.
func (p Panel) drawCategories(page *canvas, frame box) float64 {
	const markPitch, rowGap = 17, 14
	// A name that outgrows its room loses its first letter, and DejaVu Sans runs this much wider than the estimate.
	const widestFont = 1.1
	names := p.Categories[:min(len(p.Categories), maxCategories)]
	var values span
	var nameWidth, labelWidth float64
	for i, name := range names {
		nameWidth = max(nameWidth, widestFont*labelFont.width(name))
		for _, series := range p.Series {
			values.include(series.Y[i])
			if series.From != nil {
				values.include(series.From[i])
			}
			if series.Low != nil {
				values.include(series.Low[i], series.High[i])
			}
			if series.Labels != nil {
				labelWidth = max(labelWidth, noteFont.width(series.Labels[i]))
			}
		}
	}
	if p.Rule != nil {
		values.include(p.Rule.At)
	}

	plot := box{left: frame.left + 5, top: frame.top, right: frame.right - labelWidth - 12}
	lines := len(p.Series)
	if p.Overlaid {
		lines = 1
	}
	marksHeight := float64(lines) * markPitch
	rowHeight, marksTop := marksHeight+rowGap, rowGap/2.0
	stacked := frame.width() < stackedBelow && nameWidth > 0.3*frame.width()
	if stacked {
		rowHeight, marksTop = rowHeight+labelFont.size, marksTop+labelFont.leading()
	} else {
		if nameWidth > 0.3*frame.width() {
			nameWidth, rowHeight = 0.3*frame.width(), max(rowHeight, 2*labelFont.leading()+8)
			marksTop = (rowHeight - marksHeight) / 2
		}
		plot.left += nameWidth + 8
	}
	plot.bottom = plot.top + float64(len(names))*rowHeight
	x := p.X.scale(values, min(max(3, plot.width()/tickSpacing), 10), true)
	x.from, x.to = plot.left, plot.right
	for _, t := range x.ticks {
		page.line(x.at(t.at), plot.top, x.at(t.at), plot.bottom, gridPen)
	}
	bottom := p.X.drawBelow(page, x, plot, frame)

	for i, name := range names {
		top := plot.top + float64(i)*rowHeight
		if i > 0 && lines > 1 {
			page.line(frame.left, top, frame.right, top, gridPen)
		}
		if stacked {
			page.name(frame.left, top+marksTop-4, start, labelFont, name, labelFont.wrap(name, frame.width(), 1))
		} else {
			wrapped := labelFont.wrap(name, nameWidth, 2)
			baseline := top + rowHeight/2 + 4.5 - float64(len(wrapped)-1)*labelFont.leading()/2
			page.name(plot.left-12, baseline, end, labelFont, name, wrapped)
		}
		for j, series := range p.Series {
			y := top + marksTop + (float64(j%lines)+0.5)*markPitch
			series.drawValue(page, x, i, y)
			if series.Labels != nil {
				page.text(frame.right, y+4, end, font{noteFont.size, 400, Ink}, series.Labels[i])
			}
		}
		if p.Rule != nil {
			from := top
			if stacked {
				from += marksTop
			}
			page.line(x.at(p.Rule.At), from, x.at(p.Rule.At), top+rowHeight, rulePen)
		}
	}
	return omitted(page, frame.left, bottom, len(names), len(p.Categories))
}

// drawValue draws the series' value for one category, with its interval.
func (s Series) drawValue(page *canvas, x scale, i int, y float64) {
	if !drawable(s.Y[i]) {
		return
	}
	whisker := pen{color: s.Color, width: 2.5}
	if s.Mark == Bars {
		page.rect(box{x.at(s.from(i)), y - 7, x.at(s.Y[i]), y + 7}, s.Color)
		whisker = pen{color: Ink, width: 1.5}
	}
	if s.Low != nil && drawable(s.Low[i]) && drawable(s.High[i]) {
		page.line(x.at(s.Low[i]), y, x.at(s.High[i]), y, whisker)
	}
	if s.Mark == Dots {
		page.dot(x.at(s.Y[i]), y, s.Color)
	}
}
