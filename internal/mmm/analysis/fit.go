package analysis

import (
	"math"

	"reachmix/internal/num"
)

func (s *Scope) actual(cell int) float64 { return s.Model.Data.KPI[cell] * s.perKPI(cell) }

// ActualIn is the outcome of a period over the selected cells.
func (s *Scope) ActualIn(period int) (total float64) {
	for cell := period * s.Model.G; cell < (period+1)*s.Model.G; cell++ {
		if s.Has(cell) {
			total += s.actual(cell)
		}
	}
	return total
}

// fit measures the accuracy; it leaves OverTime empty.
func (o *outcomes) fit() Fit {
	m := o.scope.Model
	fit := Fit{Accuracies: o.accuracies(func(int) bool { return true })}
	if len(m.Spec.Holdout.Times)+len(m.Spec.Holdout.Cells) > 0 {
		fit.Train = new(o.accuracies(m.Trains))
		fit.Test = new(o.accuracies(func(cell int) bool { return !m.Trains(cell) }))
	}
	return fit
}

type pair struct{ actual, expected float64 }

func (o *outcomes) accuracies(keeps func(cell int) bool) Accuracies {
	m := o.scope.Model
	var cells, periods []pair
	last := -1
	for cell, expected := range o.explained {
		if !o.scope.Has(cell) || !keeps(cell) || m.Excluded(cell) {
			continue
		}
		actual := o.scope.actual(cell)
		cells = append(cells, pair{actual, expected})
		if t := cell / m.G; t != last {
			periods, last = append(periods, pair{}), t
		}
		periods[len(periods)-1].actual += actual
		periods[len(periods)-1].expected += expected
	}
	accuracies := Accuracies{National: accuracyOf(periods)}
	if !m.National() {
		accuracies.Geo = new(accuracyOf(cells))
	}
	return accuracies
}

func accuracyOf(pairs []pair) Accuracy {
	n := float64(len(pairs))
	var total, squares, absolute, relative, spread float64
	for _, p := range pairs {
		miss := math.Abs(p.actual - p.expected)
		total += p.actual
		squares += miss * miss
		absolute += miss
		relative += miss / math.Abs(p.actual)
	}
	for _, p := range pairs {
		spread += (p.actual - total/n) * (p.actual - total/n)
	}
	return Accuracy{RSquared: num.Float(1 - squares/spread), MAPE: num.Float(relative / n), WMAPE: num.Float(absolute / total)}
}
