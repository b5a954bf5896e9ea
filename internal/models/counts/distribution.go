// Package counts models contacts that no number of insertions limits, such as page views, by the Negative-Binomial
// distribution (Ehrenberg, 1959; Danaher, 2007), and fits it to a sample.
package counts

import (
	"context"
	"math"
	"strconv"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num"
)

const (
	// Without report_max, the table runs to this quantile, and to leastReportMax at least.
	reportQuantile = 0.999
	leastReportMax = 10

	defaultTailTolerance = 1e-6
	rowCells, rowWork    = 5, 200
	workPerResult        = 5000
	stepsPerCheck        = 1 << 20
)

// Request describes a count process. Without Size it is Poisson.
type Request struct {
	MeanContacts  float64  `json:"mean_contacts"`
	Size          *float64 `json:"size,omitzero"`
	ReportMax     *int     `json:"report_max,omitzero"`
	Opportunities *int     `json:"opportunities,omitzero"`
	TailTolerance *float64 `json:"tail_tolerance,omitzero"`
}

// Reach is the share with at least one contact.
type Reach struct {
	Probability float64 `json:"probability"`
	Percent     float64 `json:"percent"`
}

// Diagnostics say whether the unbounded model suits a plan with a finite number of opportunities.
type Diagnostics struct {
	ReportMax                     int       `json:"report_max"`
	Opportunities                 *int      `json:"opportunities"`
	ProbabilityAboveOpportunities num.Float `json:"probability_above_opportunities"`
	FiniteOpportunityCompatible   bool      `json:"finite_opportunity_compatible"`
	TailTolerance                 float64   `json:"tail_tolerance"`
}

// Result is the distribution of a count process.
type Result struct {
	Reach            Reach          `json:"reach"`
	MeanContacts     float64        `json:"mean_contacts"`
	AverageFrequency float64        `json:"average_frequency"`
	Size             num.Float      `json:"size"`
	Variance         float64        `json:"variance"`
	FitType          string         `json:"fit_type"`
	Distribution     Rows           `json:"distribution"`
	Diagnostics      Diagnostics    `json:"diagnostics"`
	Warnings         fault.Warnings `json:"warnings"`
}

// NegativeBinomial tabulates the process.
func NegativeBinomial(ctx context.Context, b *budget.Budget, r *Request) (*Result, error) {
	return r.tabulate(ctx, b, budget.Cost{})
}

// tabulate reserves its own cost on top of what the request has cost so far.
func (r *Request) tabulate(ctx context.Context, b *budget.Budget, cost budget.Cost) (*Result, error) {
	l, fitType := law{mean: r.MeanContacts, size: math.Inf(1)}, "poisson_limit"
	if r.Size != nil {
		l.size, fitType = *r.Size, "negative_binomial"
	}
	if !num.Finite(l.variance()) {
		return nil, fault.Invalid("/size", "mean_contacts %g with size %g has a variance beyond 64-bit numbers; lower the mean or raise the size", l.mean, l.size)
	}
	last, err := r.lastRow(ctx, b, l)
	if err != nil {
		return nil, err
	}
	if err := b.Reserve(ctx, r.cost(l, last, cost)); err != nil {
		return nil, err
	}
	rows, err := l.rows(int(last), func() error { return b.Check(ctx) })
	if err != nil {
		return nil, err
	}
	reach := l.reach()
	result := &Result{
		Reach: Reach{Probability: reach, Percent: 100 * reach}, MeanContacts: l.mean, AverageFrequency: l.mean / reach,
		Size: num.Float(l.size), Variance: l.variance(), FitType: fitType, Distribution: rows,
	}
	result.Diagnostics, err = r.diagnose(ctx, b, l)
	result.Diagnostics.ReportMax = int(last)
	return result, err
}

// lastRow finds the default without allocating. Where the budget could not hold the table, it gives an upper bound.
func (r *Request) lastRow(ctx context.Context, b *budget.Budget, l law) (float64, error) {
	if r.ReportMax != nil {
		return float64(*r.ReportMax), nil
	}
	const tieSlack = 1e-14
	w, reach := l.walker(), l.reach()
	for w.step(); reach-w.reachedSoFar > 1-reportQuantile+tieSlack; w.step() {
		if int(w.contacts)%stepsPerCheck != 0 {
			continue
		}
		if rowCells*w.contacts > b.Limits().MaxTableCells || rowWork*w.contacts > b.Limits().MaxWork {
			return l.beyond(-math.Log(1 - reportQuantile)), nil
		}
		if err := b.Check(ctx); err != nil {
			return 0, err
		}
	}
	return max(w.contacts-1, leastReportMax), nil
}

func (r *Request) cost(l law, last float64, cost budget.Cost) budget.Cost {
	steps := l.stepsToTail(last)
	if r.Opportunities != nil {
		steps += l.stepsToTail(float64(*r.Opportunities) + 1)
	}
	cost.Cells = max(cost.Cells, rowCells*(last+1))
	cost.Work += workPerResult + rowWork*(last+1) + workPerStep*steps
	return cost
}

// stepsToTail bounds the walk to that count and on through its tail.
func (l law) stepsToTail(count float64) float64 {
	return min(count+min(mostTailSteps*count, l.beyond(40)), l.beyond(-math.Log(vanishing)))
}

func (l law) rows(last int, check func() error) (rows Rows, err error) {
	probabilities, w := make([]float64, last+1), l.walker()
	for contacts := range last {
		probabilities[contacts] = w.probability()
		w.step()
	}
	if probabilities[last], err = w.tail(l.reach(), check); err != nil {
		return nil, err
	}
	rows = make(Rows, last+1)
	for contacts, tail := range num.TailSums(probabilities) {
		rows[contacts] = Row{Contacts: contacts, Label: strconv.Itoa(contacts), Probability: probabilities[contacts], CumulativeProbability: tail}
	}
	rows[last].Label, rows[last].OpenTail = rows[last].Label+"+", true
	return rows, nil
}

func (r *Request) diagnose(ctx context.Context, b *budget.Budget, l law) (Diagnostics, error) {
	d := Diagnostics{Opportunities: r.Opportunities, ProbabilityAboveOpportunities: num.Null(), FiniteOpportunityCompatible: true, TailTolerance: defaultTailTolerance}
	if r.TailTolerance != nil {
		d.TailTolerance = *r.TailTolerance
	}
	if r.Opportunities == nil {
		return d, nil
	}
	w := l.walker()
	for w.contacts <= float64(*r.Opportunities) && w.fraction > 0 {
		if w.step(); int(w.contacts)%stepsPerCheck == 0 {
			if err := b.Check(ctx); err != nil {
				return d, err
			}
		}
	}
	above, err := w.tail(l.reach(), func() error { return b.Check(ctx) })
	d.ProbabilityAboveOpportunities, d.FiniteOpportunityCompatible = num.Float(above), above <= d.TailTolerance
	return d, err
}
