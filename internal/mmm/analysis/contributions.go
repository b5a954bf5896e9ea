package analysis

import (
	"context"
	"fmt"
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// Grain is the stretch of time that contributions are summed over.
type Grain string

// The grains.
const (
	ByPeriod  Grain = "period"
	ByMonth   Grain = "month"
	ByQuarter Grain = "quarter"
	ByYear    Grain = "year"
)

// The types of a term, beside the kinds of channel.
const (
	BaselineTerm  = "baseline"
	ControlTerm   = "control"
	TreatmentTerm = "non_media"
)

// Term is one of the things that add up to the expected outcome.
type Term struct {
	// Name is unique among them.
	Name string `json:"name"`
	Type string `json:"type"`
	// Part is the part of the baseline that it is, whatever its name.
	Part string `json:"-"`
}

// IsDemand marks the parts of the baseline that no column or calendar explains. They stand in for each other, so their
// sum is surer than any.
func (t Term) IsDemand() bool {
	return t.Part == "trend" || t.Part == "drift" || t.Part == allowancePart
}

// Contributions splits the expected outcome by term and by stretch of time. Every list has a value for each stretch.
type Contributions struct {
	Grain Grain `json:"grain"`
	// Periods are the first days of the stretches, and NPeriods counts the selected periods that are dated in each.
	Periods  []calendar.Date `json:"periods"`
	Labels   []string        `json:"labels"`
	NPeriods []int           `json:"n_periods"`
	Actual   []float64       `json:"actual"`
	Expected []num.Float     `json:"expected"`
	Terms    []Contribution  `json:"terms"`
}

// Contribution is one term of Contributions.
type Contribution struct {
	Term
	Mean []num.Float `json:"mean"`
	CILo []num.Float `json:"ci_lo"`
	CIHi []num.Float `json:"ci_hi"`
}

func typeOf(m *mmm.Model, term int) string {
	switch {
	case term < m.Channels:
		return m.Data.Channels[term].Kind.String()
	case term < m.Treated:
		return TreatmentTerm
	}
	return ControlTerm
}

func makesAllowance(m *mmm.Model) bool {
	return slices.ContainsFunc(m.Terms, func(term mmm.Term) bool { return term.Allows })
}

// termsOf lists the parts of the baseline, then the model's own terms. Of two with one name, the model's first keeps it.
func termsOf(m *mmm.Model) []Term {
	taken := map[string]bool{}
	unique := func(term Term) Term {
		for taken[term.Name] {
			term.Name += " (" + term.Type + ")"
		}
		taken[term.Name] = true
		return term
	}
	var parts, own []Term
	for i := range m.Terms {
		own = append(own, unique(Term{Name: m.Terms[i].Name, Type: typeOf(m, i)}))
	}
	for _, part := range m.Parts() {
		parts = append(parts, unique(Term{Name: part.Name, Type: BaselineTerm, Part: part.Name}))
	}
	if makesAllowance(m) {
		parts = append(parts, unique(Term{Name: allowancePart, Type: BaselineTerm, Part: allowancePart}))
	}
	return append(parts, own...)
}

// decomposer splits draws into the terms of termsOf, on one goroutine.
type decomposer struct {
	*mmm.Evaluator
	split *mmm.Decomposition
	// byTerm is by period.
	byTerm [][]float64
}

func (s *Scope) newDecomposer() *decomposer {
	d := &decomposer{Evaluator: s.scenario().NewEvaluator(), split: s.Model.NewDecomposition()}
	if d.byTerm = slices.Clone(d.split.Parts); makesAllowance(s.Model) {
		d.byTerm = append(d.byTerm, d.split.Allowance)
	}
	d.byTerm = append(d.byTerm, d.split.Terms...)
	return d
}

// sumTerms fills sums, for the terms from first on, with the outcome of each stretch of periods in each draw. A term
// has a row for each stretch.
func (a *analyst) sumTerms(ctx context.Context, scope *Scope, stretches [][]int, first int, sums [][]float64) error {
	return mmm.EachBlock(ctx, a.budget, a.draws.Len(), scope.newDecomposer, func(d *decomposer, block mmm.Block) error {
		var p mmm.Params
		return block.Each(func(draw int) {
			a.draws.View(draw, &p)
			d.Predict(&p)
			d.Decompose(d.split, &p)
			for i, byPeriod := range d.byTerm[first:][:len(sums)/len(stretches)] {
				for j, periods := range stretches {
					var sum float64
					for _, t := range periods {
						sum += byPeriod[t]
					}
					sums[i*len(stretches)+j][draw] = sum
				}
			}
		})
	})
}

// start is the first day of the stretch that holds a date, with its name.
func (g Grain) start(date calendar.Date) (calendar.Date, string) {
	year, month, _ := date.Time().Date()
	first := func(month int) calendar.Date {
		day, _ := calendar.New(year, month, 1)
		return day
	}
	switch quarter := (int(month) - 1) / 3; g {
	case ByMonth:
		return first(int(month)), date.Time().Format("Jan 2006")
	case ByQuarter:
		return first(3*quarter + 1), fmt.Sprintf("Q%d %d", quarter+1, year)
	case ByYear:
		return first(1), fmt.Sprint(year)
	default:
		return date, date.String()
	}
}

// stretches groups the selected periods by their dates, as a selection of the same days would.
func (s *Scope) stretches(grain Grain) (stretches [][]int) {
	var last calendar.Date
	for _, t := range s.selectedPeriods() {
		if start, _ := grain.start(s.Model.Data.Times[t]); stretches == nil || start != last {
			stretches, last = append(stretches, nil), start
		}
		stretches[len(stretches)-1] = append(stretches[len(stretches)-1], t)
	}
	return stretches
}

// termsPerPass bounds the sums that are held at one time, for long daily data.
func termsPerPass(terms, stretches int, draws float64) int {
	const mostCells = 12e6
	return min(max(int(mostCells/draws/float64(stretches)), 1), terms)
}

func (a *analyst) contribute(ctx context.Context) error {
	grain := a.output.grain(a.scope)
	if grain == "" {
		return nil
	}
	stretches, terms := a.scope.stretches(grain), termsOf(a.model)
	n := len(stretches)
	c := &Contributions{Grain: grain, Expected: make([]num.Float, n)}
	for _, periods := range stretches {
		start, label := grain.start(a.model.Data.Times[periods[0]])
		c.Periods, c.Labels = append(c.Periods, start), append(c.Labels, label)
		c.NPeriods, c.Actual = append(c.NPeriods, len(periods)), append(c.Actual, a.scope.actualOver(periods))
	}
	for _, term := range terms {
		c.Terms = append(c.Terms, Contribution{term, make([]num.Float, n), make([]num.Float, n), make([]num.Float, n)})
	}
	perPass := termsPerPass(len(terms), n, float64(a.draws.Len()))
	room := table(perPass*n, a.draws.Len())
	for first := 0; first < len(terms); first += perPass {
		sums := room[:min(perPass, len(terms)-first)*n]
		if err := a.sumTerms(ctx, a.scope, stretches, first, sums); err != nil {
			return err
		}
		err := a.summarizeEach(ctx, len(sums), func(s *Summarizer, row int) {
			term, j, brief := &c.Terms[first+row/n], row%n, s.Brief(sums[row])
			term.Mean[j], term.CILo[j], term.CIHi[j] = brief.Mean, brief.CILo, brief.CIHi
		})
		if err != nil {
			return err
		}
	}
	for _, term := range c.Terms {
		for j, mean := range term.Mean {
			c.Expected[j] += mean
		}
	}
	a.report.Contributions = c
	return nil
}
