package analysis

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/num"
	"reachmix/internal/wire"
)

// analyst builds one report.
type analyst struct {
	budget      *budget.Budget
	model       *mmm.Model
	draws       *draws.Store
	scope       *Scope
	output      *Output
	question    Question
	record      Record
	summarizers []*Summarizer // by worker

	report   *Report
	outcomes *outcomes
	// worst is the parameter with the largest R-hat, μ included.
	worst    extreme
	warnings fault.Warnings
}

func newAnalyst(b *budget.Budget, source Source, draws *draws.Store, scope *Scope, output *Output) *analyst {
	return &analyst{
		budget: b, model: scope.Model, draws: draws, scope: scope, output: output, summarizers: make([]*Summarizer, b.Workers()),
		report: &Report{
			Distribution: source, Outcome: scope.Outcome, ConfidenceLevel: cmp.Or(output.ConfidenceLevel, DefaultConfidenceLevel),
			Model: factsOf(scope.Model),
		},
	}
}

// Analyze reports on draws. The caller has checked the output and the question, and reserved Cost.
func Analyze(ctx context.Context, b *budget.Budget, source Source, draws *draws.Store, scope *Scope, output *Output, question Question, record Record) (*Report, fault.Warnings, error) {
	a := newAnalyst(b, source, draws, scope, output)
	a.record, a.question, a.report.Economics = record, question, question.Margin.In(scope)
	steps := []func(context.Context) error{
		a.runModel, a.summarizeChannels, a.summarizeTotals, a.summarizePeriods, a.summarizeParameters, a.review,
		a.contribute, a.explainChange, a.traceStrengths, a.traceResponses, a.findFrequencies, a.comparePriors, a.evaluateDensity, a.export,
	}
	for done, step := range steps {
		b.Progress("analysis", done, len(steps))
		if err := step(ctx); err != nil {
			return nil, nil, err
		}
	}
	return a.report, a.warnings, nil
}

func (a *analyst) runModel(ctx context.Context) (err error) {
	a.outcomes, err = a.simulate(ctx, a.scope)
	return err
}

// percentOfContribution divides by the mean expected outcome, not by each draw's own.
func (a *analyst) percentOfContribution(outcome Summary) Summary {
	return outcome.Over(floats.Sum(a.outcomes.expected) / float64(a.draws.Len()) / 100)
}

func (a *analyst) summarizeChannels(ctx context.Context) error {
	m, o := a.model, a.outcomes
	spends := make([]float64, m.Paid)
	for i := range spends {
		spends[i] = a.scope.Spend(i)
	}
	a.report.TotalPaid.Spend = floats.Sum(spends)
	a.report.Channels = make([]Channel, m.Treated)
	return a.summarizeEach(ctx, m.Treated, func(s *Summarizer, i int) {
		channel := &a.report.Channels[i]
		channel.Name, channel.Type = m.Terms[i].Name, typeOf(m, i)
		channel.IncrementalOutcome = s.Summary(o.incremental[i])
		channel.PctOfContribution = a.percentOfContribution(channel.IncrementalOutcome)
		if i >= m.Paid {
			return
		}
		spend := spends[i]
		channel.Spend, channel.PctOfSpend = &spend, new(num.Float(100*spend/a.report.TotalPaid.Spend))
		channel.ROI, channel.Profit = new(channel.IncrementalOutcome.Over(spend)), a.report.ProfitOf(channel.IncrementalOutcome, spend)
		if m.Terms[i].Allows {
			channel.ROIBeforeAllowance = new(s.Summary(floats.AddTo(s.column, o.incremental[i], o.allowances[i])).Over(spend))
		}
		channel.MROI = new(s.Summary(floats.SubTo(s.column, o.stepped[i], o.incremental[i])).Over(mmm.MarginalStep * spend))
		for draw, gained := range o.inKPI[i] {
			s.column[draw] = spend / gained
		}
		channel.CPIK = new(s.Summary(s.column))
	})
}

func (a *analyst) summarizeTotals(context.Context) error {
	r, o, s := a.report, a.outcomes, a.summarizer(0)
	clear(s.column)
	for _, incremental := range o.incremental[:a.model.Paid] {
		floats.Add(s.column, incremental)
	}
	paid := s.Summary(s.column)
	r.TotalPaid.IncrementalOutcome, r.TotalPaid.PctOfContribution, r.TotalPaid.ROI = paid, a.percentOfContribution(paid), paid.Over(r.TotalPaid.Spend)
	r.TotalPaid.Profit = r.ProfitOf(paid, r.TotalPaid.Spend)
	r.ExpectedOutcome = s.Summary(o.expected)
	r.Baseline.Outcome = s.Summary(o.baseline)
	r.Baseline.PctOfContribution = a.percentOfContribution(r.Baseline.Outcome)
	r.Baseline.MinOutcome = num.Float(slices.Min(o.baseline))
	r.NegativeBaselineProbability = num.Float(o.negativeBaseline())
	r.Fit = o.fit()
	return nil
}

func (o *outcomes) negativeBaseline() float64 {
	return share(o.baseline, func(outcome float64) bool { return outcome < 0 })
}

func (a *analyst) summarizePeriods(ctx context.Context) error {
	r, o, periods := a.report, a.outcomes, a.scope.selectedPeriods()
	r.Baseline.OverTime, r.Fit.OverTime = make([]BaselinePeriod, len(periods)), make([]FitPeriod, len(periods))
	err := a.summarizeEach(ctx, len(periods), func(s *Summarizer, i int) {
		t := periods[i]
		r.Baseline.OverTime[i] = BaselinePeriod{Time: r.Model.Times[t], Brief: s.Brief(o.baselineByPeriod[t])}
		r.Fit.OverTime[i] = FitPeriod{
			Time: r.Model.Times[t], Actual: a.scope.ActualIn(t), Expected: s.Brief(o.expectedByPeriod[t]),
			Explained: num.Float(floats.Sum(o.explained[t*a.model.G:][:a.model.G])),
		}
	})
	r.Baseline.Parts = a.baselineParts(periods, r.Baseline.OverTime)
	return err
}

func (a *analyst) traceResponses(ctx context.Context) error {
	if !a.output.ResponseCurves.Wanted() {
		return nil
	}
	multipliers := a.output.multipliers()
	responses, err := a.respond(ctx, multipliers)
	if err != nil {
		return err
	}
	curves := make([]ResponseCurve, a.model.Paid)
	for i := range curves {
		curves[i] = ResponseCurve{Name: a.model.Terms[i].Name, Points: make([]ResponsePoint, len(multipliers))}
	}
	a.report.ResponseCurves = curves
	return a.summarizeEach(ctx, len(curves)*len(multipliers), func(s *Summarizer, index int) {
		i, j := index/len(multipliers), index%len(multipliers)
		curves[i].Points[j] = ResponsePoint{
			Multiplier: multipliers[j], Spend: num.Float(multipliers[j] * *a.report.Channels[i].Spend),
			IncrementalOutcome: s.Brief(responses[i][j]),
		}
	})
}

func (a *analyst) findFrequencies(ctx context.Context) (err error) {
	if a.output.OptimalFrequency {
		a.report.OptimalFrequency, err = optimalFrequencies(ctx, a.budget, a.draws, a.scope, LargestFrequency(a.model), a.summarizer(0))
	}
	return err
}

func (a *analyst) evaluateDensity(ctx context.Context) error {
	if !a.output.LogDensity {
		return nil
	}
	density := &LogDensity{LogLikelihood: wire.NewTensor(a.draws.Chains(), a.draws.PerChain())}
	if a.draws.HasLogPrior() {
		density.LogPrior = new(wire.NewTensor(a.draws.Chains(), a.draws.PerChain()))
	}
	a.report.LogDensity = density
	logPrior := a.draws.LogPrior()
	return mmm.EachBlock(ctx, a.budget, a.draws.Len(), a.model.NewLikelihood, func(likelihood *mmm.Likelihood, block mmm.Block) error {
		var p mmm.Params
		return block.Each(func(draw int) {
			a.draws.View(draw, &p)
			density.LogLikelihood.Values[draw] = likelihood.Log(&p)
			if density.LogPrior != nil {
				density.LogPrior.Values[draw] = logPrior(&p)
			}
		})
	})
}

func (a *analyst) export(context.Context) error {
	if a.output.ScaledData {
		a.report.ScaledData = scaledDataOf(a.model)
	}
	if a.output.Draws.Wanted() {
		a.report.Draws = a.draws.Export(held(a.draws, a.output.exported(a.model), a.output.Draws, &a.warnings))
	}
	return nil
}
