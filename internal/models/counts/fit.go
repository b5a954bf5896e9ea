package counts

import (
	"cmp"
	"context"
	"math"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num"
	"reachmix/internal/wire"
)

const defaultConfidence = 0.95

// FitRequest holds one count for each person of a sample, those with no contacts included.
type FitRequest struct {
	Counts          wire.Tensor `json:"counts"`
	ReportMax       *int        `json:"report_max,omitzero"`
	ConfidenceLevel float64     `json:"confidence_level,omitzero"`
}

// Interval is a Wald interval on the log scale; its ends are undefined at the Poisson boundary.
type Interval struct {
	Lower num.Float `json:"lower"`
	Upper num.Float `json:"upper"`
}

// Estimates are of maximum likelihood.
type Estimates struct {
	MeanContacts float64   `json:"mean_contacts"`
	Size         num.Float `json:"size"`
	SizeInterval Interval  `json:"size_interval"`
	Variance     float64   `json:"variance"`
}

// FitDiagnostics describe the sample and the fit.
type FitDiagnostics struct {
	People           int     `json:"n"`
	ObservedVariance float64 `json:"observed_variance"`
	DispersionIndex  float64 `json:"dispersion_index"`
	PoissonBoundary  bool    `json:"poisson_boundary"`
	Converged        bool    `json:"converged"`
	LogLikelihood    float64 `json:"log_likelihood"`
	AIC              float64 `json:"aic"`
}

// FitResult is the answer to a FitRequest.
type FitResult struct {
	Estimates          Estimates      `json:"estimates"`
	Diagnostics        FitDiagnostics `json:"diagnostics"`
	Observed           Histogram      `json:"observed"`
	FittedDistribution *Result        `json:"fitted_distribution"`
	Warnings           fault.Warnings `json:"warnings"`
}

// Fit estimates the Negative-Binomial of a sample.
func Fit(ctx context.Context, b *budget.Budget, r *FitRequest) (*FitResult, error) {
	t, err := r.tally()
	if err != nil {
		return nil, err
	}
	people := float64(len(r.Counts.Values))
	cost := budget.Cost{Cells: max(people, 3*(t.largest+1)), Work: 10_000 + 8*people + 150*(t.largest+1)}
	if err := b.Reserve(ctx, r.withTableIfRefused(cost, b.Limits(), t.total/people)); err != nil {
		return nil, err
	}
	histogram := t.histogram()
	s := newSample(histogram)
	size, gain, err := s.bestSize(func() error { return b.Check(ctx) })
	if err != nil {
		return nil, err
	}
	fit, fitted := r.describe(histogram, s, size, gain), &Request{MeanContacts: s.mean(), ReportMax: r.ReportMax}
	if !fit.Diagnostics.PoissonBoundary {
		fitted.Size = &size
	}
	fit.FittedDistribution, err = fitted.tabulate(ctx, b, cost)
	return fit, err
}

// withTableIfRefused makes a refusal ask for enough. The fitted table's length is known only after the fit, but by
// Markov's inequality its default is at most 1,000 times the mean.
func (r *FitRequest) withTableIfRefused(cost budget.Cost, limits budget.Limits, mean float64) budget.Cost {
	if cost.Cells <= limits.MaxTableCells && cost.Work <= limits.MaxWork {
		return cost
	}
	rows := 1 + max(mean/(1-reportQuantile), leastReportMax)
	if r.ReportMax != nil {
		rows = 1 + float64(*r.ReportMax)
	}
	if cost.Cells > limits.MaxTableCells {
		cost.Cells = max(cost.Cells, rowCells*rows)
	}
	cost.WorstWork = cost.Work + workPerResult + (rowWork+workPerStep*(1+mostTailSteps))*rows
	return cost
}

func (r *FitRequest) describe(histogram []int, s sample, size, gain float64) *FitResult {
	mean, poisson := s.mean(), math.IsInf(size, 1)
	fit := &FitResult{
		Estimates: Estimates{MeanContacts: mean, Size: num.Float(size), SizeInterval: Interval{num.Null(), num.Null()}, Variance: law{mean, size}.variance()},
		Observed:  make(Histogram, len(histogram)),
	}
	squares := 0.0
	for count, people := range histogram {
		fit.Observed[count] = Observed{Contacts: count, Count: people, Proportion: float64(people) / s.people}
		squares += float64(people) * (float64(count) - mean) * (float64(count) - mean)
	}
	variance, logLikelihood, parameters := squares/(s.people-1), s.poissonLogLikelihood()+gain, 1.0
	if !poisson {
		parameters = 2
		if information := s.information(size); information > 0 {
			z := -num.NormalQuantile((1 - cmp.Or(r.ConfidenceLevel, defaultConfidence)) / 2)
			factor := math.Exp(z / math.Sqrt(information))
			fit.Estimates.SizeInterval = Interval{num.Float(size / factor), num.Float(size * factor)}
		}
	}
	fit.Diagnostics = FitDiagnostics{
		People: int(s.people), ObservedVariance: variance, DispersionIndex: variance / mean, PoissonBoundary: poisson,
		Converged: math.Log(size) > leastLogSize+atEndOfRange, LogLikelihood: logLikelihood, AIC: 2*parameters - 2*logLikelihood,
	}
	if !fit.Diagnostics.Converged {
		fit.Warnings.Add("not_converged", "the size, %.3g, is at the end of the range searched; almost all contacts belong to a very few people", size)
	}
	return fit
}
