package report

import (
	"fmt"
	"slices"
	"strings"

	"reachmix/internal/baseline"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// percentiles are the 1st to the 99th of a parameter's draws.
type percentiles []num.Float

func (p percentiles) at(percent int) num.Float { return p[percent-1] }

// middle is the median, with the range of the middle 90%.
func (p percentiles) middle() analysis.Brief {
	return analysis.Brief{Mean: p.at(50), CILo: p.at(5), CIHi: p.at(95)}
}

func (p percentiles) varies() bool { return p.at(45) < p.at(55) }

// density fills a series with the shape of the density up to a value, with a peak of 1. One percent lies between
// neighbors, so it is the inverse of their gaps, here smoothed. Unlike a kernel estimate this never spills past the
// ends of a bounded parameter.
func (p percentiles) density(series chart.Series, upTo num.Float) chart.Series {
	const widest, narrowest = 24, 2
	gaps := len(p) - 1
	series.X, series.Y = []float64{float64(p[0])}, []float64{0}
	for i := 0; i < gaps && p[i] <= upTo; i++ {
		reach := min(widest, max(narrowest, min(i, gaps-1-i)*2/3)) // The wide gaps of a tail would drag the flanks down.
		var weights, width float64
		for j := max(0, i-reach); j <= min(gaps-1, i+reach); j++ {
			weight := float64(reach + 1 - max(i-j, j-i))
			weights += weight
			width += weight * float64(p[j+1]-p[j])
		}
		series.X, series.Y = append(series.X, float64(p[i]+p[i+1])/2), append(series.Y, weights/width)
	}
	if p[gaps] <= upTo {
		series.X, series.Y = append(series.X, float64(p[gaps])), append(series.Y, 0)
	}
	peak := slices.Max(series.Y)
	series.Y = doc.Collect(series.Y, func(y float64) float64 { return y / peak })
	return series
}

// meanings are those of parameters, by the first word of their names.
var meanings = map[string]string{
	"roi": "ROI", "mroi": "marginal ROI", "contribution": "share of the outcome", "alpha": "carry-over",
	"ec": "half-saturation point", "slope": "saturation slope", "delay": "delay of the effect", "beta": "media effect", "gamma": "non-media effect",
	"eta": "spread over geos", "xi": "spread over geos", "tau": "geo level", "sigma": "noise", "knot": "level over time",
	"mu": "level over time", "allowance": "share put down to demand", "baseline": "part of the baseline",
	"drift": "drift in demand", "geo": "each geo’s own drift", "shock": "noise that geos share", "season": "size of the season",
	"events": "size of events",
}

// parameterName is in words, with the name that requests and replies use.
func parameterName(parameter string) string {
	word, _, _ := strings.Cut(parameter, "_")
	return strings.TrimSpace(meanings[word] + " (" + parameter + ")")
}

// side is the prior or the posterior of a comparison.
type side struct {
	name  string
	color chart.Color
	of    func(analysis.Comparison) percentiles
}

var bothSides = []side{
	{"Prior", chart.Orange, func(c analysis.Comparison) percentiles { return c.Prior }},
	{"Posterior", chart.Blue, func(c analysis.Comparison) percentiles { return c.Posterior }},
}

func (s side) middles(mark chart.Mark, elements []analysis.Comparison) chart.Series {
	return estimates(chart.Series{Name: s.name, Mark: mark, Color: s.color}, elements,
		func(c analysis.Comparison) analysis.Brief { return s.of(c).middle() })
}

// parameterSections draw each parameter's prior beside its posterior. The table holds them all, for files.
func (m mixReport) parameterSections() (sections []doc.Section, table *doc.Table) {
	if len(m.PriorPosterior) == 0 {
		return nil, nil
	}
	sides, title := bothSides, "Prior and posterior"
	if m.PriorPosterior[0].Posterior == nil {
		sides, title = sides[:1], "Prior"
	}
	all := doc.Collect(m.PriorPosterior, func(c analysis.Comparison) analysis.Comparison {
		if c.Knot != nil {
			c.Time = m.Model.Times[m.Model.Knots[*c.Knot]]
		}
		return c
	})
	// What people decide on comes before the knots, which the model lists first.
	if i := slices.IndexFunc(all, func(c analysis.Comparison) bool { return c.Knot == nil }); i > 0 {
		all = slices.Concat(all[i:], all[:i])
	}
	for _, elements := range runs(all, func(c analysis.Comparison) string { return c.Parameter }) {
		section := m.parameterSection(elements, sides)
		section.Title = title + ": " + parameterName(elements[0].Parameter)
		sections = append(sections, section)
	}
	columns := []doc.Column{doc.Col("parameter", "Parameter", doc.Text), doc.Col("element", "Element", doc.Text)}
	for _, s := range sides {
		key := strings.ToLower(s.name)
		columns = append(columns, doc.Col(key+"_median", s.name+" median", doc.Precise),
			doc.Col(key+"_5", s.name+" 5%", doc.Precise), doc.Col(key+"_95", s.name+" 95%", doc.Precise))
	}
	return sections, doc.Tabulate(title, all, columns, func(c analysis.Comparison) []any {
		row := []any{c.Parameter, elementName(c)}
		for _, s := range sides {
			middle := s.of(c).middle()
			row = append(row, middle.Mean, middle.CILo, middle.CIHi)
		}
		return row
	}).In(doc.FilesOnly)
}

// parameterSection draws a path for a parameter that runs through time, densities for a few elements, and else ranges.
func (m mixReport) parameterSection(elements []analysis.Comparison, sides []side) doc.Section {
	const maxDatedDensities, maxDensities = 6, 25
	name := elements[0].Parameter
	densities := len(elements) <= maxDensities && !slices.ContainsFunc(elements, func(c analysis.Comparison) bool {
		return slices.ContainsFunc(sides, func(s side) bool { return !s.of(c).varies() })
	})
	var section doc.Section
	switch {
	case elements[0].Time != "" && len(elements) > maxDatedDensities:
		section.Note = "Lines are medians, and bands hold the middle 90%."
		for _, s := range sides {
			path := s.middles(chart.Line, elements)
			path.Name, path.X = "", doc.Collect(elements, func(c analysis.Comparison) float64 { return float64(dateOf(c.Time)) })
			section.Chart = append(section.Chart, chart.Panel{
				Title: s.name, X: chart.Axis{Label: "Period", Unit: chart.Days}, Y: chart.Axis{Label: name}, Series: []chart.Series{path},
			})
		}
		if len(sides) > 1 {
			section.Note += " Each panel has its own scale."
		}
	case densities:
		if len(sides) > 1 {
			section.Note = "Both are drawn to the same height. Where they are alike, the data said little and the answer rests on the prior."
		}
		section.Chart = doc.Collect(elements, func(c analysis.Comparison) chart.Panel {
			// A prior's long tail would squeeze the posterior into a line.
			prior := percentiles(c.Prior)
			upTo := prior.at(75) + 2.5*(prior.at(75)-prior.at(25))
			if c.Posterior != nil {
				upTo = max(upTo, percentiles(c.Posterior).at(99))
			}
			return chart.Panel{Title: elementName(c), X: chart.Axis{Label: name}, Y: densityAxis, Series: doc.Collect(sides, func(s side) chart.Series {
				return s.of(c).density(chart.Series{Name: s.name, Mark: chart.Area, Color: s.color}, upTo)
			})}
		})
	default:
		section.Note = "Dots are medians, and lines hold the middle 90%."
		section.Chart = chart.Chart{{
			X: chart.Axis{Label: name}, Categories: doc.Collect(elements, elementName),
			Series: doc.Collect(sides, func(s side) chart.Series { return labeled(s.middles(chart.Dots, elements), doc.Ratio.Show) }),
		}}
	}
	if name == baseline.KnotValues {
		section.Note += " Knots are the level of the scaled KPI over time."
		if m.Model.Constraint != nil {
			section.Note += " Their prior is cut off where the total baseline would be negative."
		}
	}
	return section
}

func elementName(c analysis.Comparison) string {
	labels := []string{c.Channel, c.Name, c.Geo, c.Time}
	if c.Knot != nil {
		labels = append([]string{fmt.Sprintf("Knot %d", *c.Knot)}, labels...)
	}
	return strings.Join(slices.DeleteFunc(labels, func(label string) bool { return label == "" }), ", ")
}
