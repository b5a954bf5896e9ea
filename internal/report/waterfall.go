package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// step is one row of a waterfall: an amount that is added to those above it, or a total.
type step struct {
	name  string
	color chart.Color
	analysis.Brief
	total bool
}

func exactly(x float64) analysis.Brief {
	return analysis.Brief{Mean: num.Float(x), CILo: num.Null(), CIHi: num.Null()}
}

// largestSteps keeps those that matter most, largest first, and sums the rest into one.
func largestSteps(steps []step) (largest, rest []step) {
	const mostSteps, sliver = 12, 0.005
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(math.Abs(float64(b.Mean)), math.Abs(float64(a.Mean))) })
	kept := min(len(steps), mostSteps)
	for kept > 1 && math.Abs(float64(steps[kept-1].Mean/steps[0].Mean)) < sliver {
		kept--
	}
	if len(steps) <= kept+1 {
		return steps, nil
	}
	others := doc.Collect(steps[kept:], func(s step) float64 { return float64(s.Mean) })
	return steps[:kept:kept], []step{{name: fmt.Sprint(len(others), " others"), color: chart.Silver, Brief: exactly(floats.Sum(others))}}
}

// unsure reports whether it might go either way.
func (s step) unsure() bool { return s.CILo < 0 && s.CIHi > 0 }

// floorOf is a round level to start the totals from, where the other steps would be slivers beside them, and else 0.
func floorOf(steps []step) float64 {
	var levels []float64
	for _, s := range steps {
		if levels = append(levels, float64(s.Mean)); !s.total {
			levels[len(levels)-1] += levels[len(levels)-2]
		}
	}
	low, span := floats.Min(levels), floats.Max(levels)-floats.Min(levels)
	if !(span > 0 && low > 3*span) {
		return 0
	}
	round := chart.RoundStep(span / 3)
	return round * math.Floor(low/round-0.5)
}

// waterfall draws each step from where the last ended, and totals from the floor. The legend names some of the colors.
func waterfall(label string, floor float64, steps []step, legend map[chart.Color]string, figure func(step) string) chart.Chart {
	panel := chart.Panel{X: chart.Axis{Label: label}, Overlaid: true}
	level := 0.0
	for i, s := range steps {
		at := slices.IndexFunc(panel.Series, func(series chart.Series) bool { return series.Color == s.color })
		if at < 0 {
			none := slices.Repeat([]float64{math.NaN()}, len(steps))
			at, panel.Series = len(panel.Series), append(panel.Series, chart.Series{
				Name: legend[s.color], Mark: chart.Bars, Color: s.color, From: none, Y: slices.Clone(none), Labels: make([]string, len(steps)),
			})
		}
		series := panel.Series[at]
		if series.From[i], series.Y[i], series.Labels[i] = level, level+float64(s.Mean), figure(s); s.total {
			series.From[i], series.Y[i] = floor, float64(s.Mean)
		}
		panel.Categories, level = append(panel.Categories, s.name), series.Y[i]
	}
	return chart.Chart{panel}
}

// layer is one color of a stack, with a value for each bar.
type layer struct {
	name   string
	color  chart.Color
	values []float64
}

// stack piles gains upward and losses downward.
func stack(days []float64, layers []layer) (series []chart.Series) {
	above, below := make([]float64, len(days)), make([]float64, len(days))
	for _, l := range layers {
		s := chart.Series{Name: l.name, Mark: chart.Bars, Color: l.color, X: days}
		for i, value := range l.values {
			edge := &above[i]
			if value < 0 {
				edge = &below[i]
			}
			s.From, s.Y = append(s.From, *edge), append(s.Y, *edge+value)
			*edge += value
		}
		series = append(series, s)
	}
	return series
}

// addTo sums values into the layer of that name, which it starts if need be.
func addTo(layers []layer, name string, color chart.Color, values []float64) []layer {
	if i := slices.IndexFunc(layers, func(l layer) bool { return l.color == color }); i >= 0 {
		floats.Add(layers[i].values, values)
		return layers
	}
	return append(layers, layer{name, color, slices.Clone(values)})
}
