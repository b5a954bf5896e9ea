package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// Change explains why the outcome of some periods differs from that of others.
type Change struct {
	Selection Stretch `json:"selection"`
	Versus    Stretch `json:"versus"`
	// Actual is the means of Terms plus Unexplained.
	Actual      float64      `json:"actual"`
	Terms       []TermChange `json:"terms"`
	Unexplained num.Float    `json:"unexplained"`
	// Demand is the sum of some Terms: see Term.IsDemand.
	Demand Brief `json:"demand"`
}

// Stretch is some periods, with their actual outcome.
type Stretch struct {
	Start   calendar.Date `json:"start"`
	End     calendar.Date `json:"end"`
	Periods int           `json:"periods"`
	Actual  float64       `json:"actual"`
}

// TermChange is one term's part in a Change.
type TermChange struct {
	Term
	Brief
	// Split is set for a paid channel.
	Split *Split `json:"split,omitzero"`
}

// Split divides a paid channel's part between the three factors of outcome = spend × media/spend × outcome/media.
type Split struct {
	Spend      Brief `json:"spend"`
	Price      Brief `json:"price"`
	Efficiency Brief `json:"efficiency"`

	Selection Bought `json:"selection"`
	Versus    Bought `json:"versus"`
}

// Bought is what a channel cost in some periods, and the impressions that it delivered.
type Bought struct {
	Spend float64 `json:"spend"`
	Media float64 `json:"media"`
}

// periodsIn lists the periods that are dated in a range.
func periodsIn(m *mmm.Model, days mmm.DateRange) (periods []int) {
	for t, date := range m.Data.Times {
		if date >= days.Start && date <= days.End {
			periods = append(periods, t)
		}
	}
	return periods
}

func checkVersus(scope *Scope, versus *mmm.DateRange) error {
	times := scope.Model.Data.Times
	switch {
	case versus == nil:
	case !scope.Dated:
		return fault.Invalid("/versus", "versus needs periods to be compared with; give selection.start and selection.end, or selection.selected_times")
	case versus.End < versus.Start:
		return fault.Invalid("/versus/end", "versus ends on %v, before its start on %v; swap them", versus.End, versus.Start)
	case periodsIn(scope.Model, *versus) == nil:
		return fault.Invalid("/versus", "versus, from %v to %v, holds no period; periods with a KPI run from %v to %v", versus.Start, versus.End, times[0], times[len(times)-1])
	}
	return nil
}

// usualComparison is the selected periods, or else the latest, beside the same a year earlier. Where the data do not
// reach back so far, it takes as many periods just before them. Both are nil if there are none.
func (s *Scope) usualComparison() (selected, versus []int) {
	all, year := s.Model.T, calendar.SeasonalLag(s.Model.Data.IntervalDays())
	if selected = s.selectedPeriods(); len(selected) == all {
		latest, quarter := min(year, all-year), max(year/4, 1)
		if latest < quarter {
			latest = min(quarter, all/2)
		}
		selected = selected[all-latest:]
	}
	back := selected[len(selected)-1] + 1 - selected[0]
	if back <= year && year <= selected[0] {
		back = year
	}
	if back > selected[0] {
		return nil, nil
	}
	for _, t := range selected {
		versus = append(versus, t-back)
	}
	return selected, versus
}

func (a *analyst) explainChange(ctx context.Context) error {
	var selected, versus []int
	if a.question.Versus != nil {
		selected, versus = a.scope.selectedPeriods(), periodsIn(a.model, *a.question.Versus)
		a.warnOfComparison(selected, versus)
	} else if a.output.Overview {
		selected, versus = a.scope.usualComparison()
	}
	if versus == nil {
		return nil
	}
	scope, terms := a.scope.allPeriods(), termsOf(a.model)
	sums := table(2*len(terms), a.draws.Len())
	if err := a.sumTerms(ctx, scope, [][]int{selected, versus}, 0, sums); err != nil {
		return err
	}
	c := &Change{Selection: scope.stretchOf(selected), Versus: scope.stretchOf(versus), Terms: make([]TermChange, len(terms))}
	err := a.summarizeEach(ctx, len(terms), func(s *Summarizer, i int) {
		now, then := sums[2*i], sums[2*i+1]
		c.Terms[i] = TermChange{Term: terms[i], Brief: s.Brief(floats.SubTo(s.column, now, then))}
		if term := i - (len(terms) - len(a.model.Terms)); term >= 0 && term < a.model.Paid {
			c.Terms[i].Split = s.split(now, then, scope.bought(term, selected), scope.bought(term, versus))
		}
	})
	c.Actual = c.Selection.Actual - c.Versus.Actual
	c.Unexplained = num.Float(c.Actual)
	demand := make([]float64, a.draws.Len())
	for i, term := range c.Terms {
		if c.Unexplained -= term.Mean; term.IsDemand() {
			floats.Add(demand, floats.SubTo(sums[2*i], sums[2*i], sums[2*i+1]))
		}
	}
	c.Demand = a.summarizer(0).Brief(demand)
	a.report.Change = c
	return err
}

func (a *analyst) warnOfComparison(selected, versus []int) {
	if len(selected) != len(versus) {
		a.warnings.Add("uneven_comparison", "the selection has %d periods and versus has %d, so part of the change is only their length, most of it under the baseline's level; "+
			"move an end of versus to compare like with like", len(selected), len(versus))
	}
	if shared := slices.DeleteFunc(slices.Clone(versus), func(t int) bool { return !a.scope.Periods[t] }); len(shared) > 0 {
		a.warnings.Add("overlapping_comparison", "%d of the periods of versus are in the selection too, and cancel out of the change", len(shared))
	}
}

func (s *Scope) stretchOf(periods []int) Stretch {
	times := s.Model.Data.Times
	return Stretch{Start: times[periods[0]], End: times[periods[len(periods)-1]], Periods: len(periods), Actual: s.actualOver(periods)}
}

func (s *Scope) bought(term int, periods []int) (b Bought) {
	m := s.Model
	channel := &m.Data.Channels[term]
	for _, t := range periods {
		for cell := t * m.G; cell < (t+1)*m.G; cell++ {
			if !s.Has(cell) {
				continue
			}
			media := channel.Exposure[m.Data.Lag*m.G+cell]
			if channel.Frequency != nil {
				media *= channel.Frequency[m.Data.Lag*m.G+cell]
			}
			b.Spend, b.Media = b.Spend+channel.Spend[cell], b.Media+media
		}
	}
	return b
}

// split is the logarithmic mean Divisia index (Ang 2005), draw by draw. It leaves no remainder, and only changes sign
// when the two sides swap. A channel that started or stopped has no price to compare, so all is put down to spend.
func (s *Summarizer) split(now, then []float64, selected, versus Bought) *Split {
	parts := table(3, len(now))
	spend, price, efficiency := parts[0], parts[1], floats.SubTo(parts[2], now, then)
	ofSpend, ofMedia := math.Log(selected.Spend/versus.Spend), math.Log(selected.Media/versus.Media)
	switch {
	case num.Finite(ofSpend) && num.Finite(ofMedia):
		for draw := range now {
			weight := logMean(now[draw], then[draw])
			spend[draw], price[draw] = weight*ofSpend, weight*(ofMedia-ofSpend)
			efficiency[draw] -= weight * ofMedia
		}
	case selected.Spend != versus.Spend:
		spend, efficiency = efficiency, spend
	}
	return &Split{Spend: s.Brief(spend), Price: s.Brief(price), Efficiency: s.Brief(efficiency), Selection: selected, Versus: versus}
}

// logMean is (a − b)/ln(a/b), or the plain mean where that is undefined or would lose its digits.
func logMean(a, b float64) float64 {
	if ratio := math.Log(a / b); num.Finite(ratio) && math.Abs(ratio) > 1e-6 {
		return (a - b) / ratio
	}
	return (a + b) / 2
}
