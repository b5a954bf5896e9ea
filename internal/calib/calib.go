// Package calib turns the results of incrementality experiments into ROI priors for the mix model, as Google
// Meridian's CalibrationBuilder does: adjust each experiment, pool a channel's experiments, multiply by the earlier
// belief, and fit a standard family to the result. It also checks them for a model that fits them itself.
package calib

import (
	"cmp"
	"context"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

const (
	defaultMaxLag          = 8
	defaultAlpha           = 0.5
	defaultIntervalDays    = 7
	defaultConfidenceLevel = 0.9

	// poorFit is the divergence above which no family resembles the posterior.
	poorFit = 0.15
	// disagreement is the number of standard errors by which two experiments may differ.
	disagreement = 3
)

// defaultPrior is the mix model's own prior on an ROI.
var defaultPrior = dist.LogNormal(0.2, 0.9)

// calibration is one request on its way to a reply.
type calibration struct {
	*Settings
	subject *subject
	decay   dist.ByName[dataset.Decay]
	maxLag  float64

	budget   *budget.Budget
	warnings fault.Warnings
	// seen holds the index of each experiment so far.
	seen map[sameTest]int
}

// Priors answers a calibration request.
func Priors(ctx context.Context, b *budget.Budget, request *Request) (*Result, error) {
	c := calibration{Settings: &request.Settings, decay: request.AdstockDecaySpec, maxLag: defaultMaxLag, budget: b}
	if request.MaxLag != nil {
		c.maxLag = *request.MaxLag
	}
	if request.Data != nil {
		data, err := dataset.Load(ctx, b, request.Data)
		if err != nil {
			return nil, err
		}
		c.subject, c.warnings = subjectOfData(data), slices.Clone(data.Warnings)
	} else {
		var err error
		if c.subject, err = subjectOfTotals(request.Totals); err != nil {
			return nil, err
		}
	}
	if err := c.subject.checkNames("/adstock_decay_spec", c.decay.Names()); err != nil {
		return nil, err
	}
	if err := b.Reserve(ctx, c.cost()); err != nil {
		return nil, err
	}
	return c.run(ctx)
}

// ForData calibrates a mix model whose data, decay and lag are already checked. Refusals point into the settings.
func ForData(ctx context.Context, b *budget.Budget, data *dataset.Data, settings *Settings,
	decay dist.ByName[dataset.Decay], maxLag int,
) (*Result, error) {
	// A usual calibration is nothing beside its model. Reserving it would make a refusal ask for too little.
	const negligibleCells, negligibleWork = 1e5, 1e7
	c := calibration{Settings: settings, subject: subjectOfData(data), decay: decay, maxLag: float64(maxLag), budget: b}
	if cost := c.cost(); cost.Cells > negligibleCells || cost.Work > negligibleWork {
		if err := b.Reserve(ctx, cost); err != nil {
			return nil, err
		}
	}
	return c.run(ctx)
}

// cost counts the reply's cells, and the time to work them out and write them.
func (c *calibration) cost() budget.Cost {
	const (
		channelCells, experimentCells      = 40, 16
		cellWork, posteriorWork, decayWork = 120, 20000, 50
	)
	tests := make(map[string]float64)
	for i := range c.Experiments {
		tests[c.Experiments[i].tested()[0]]++
	}
	var cost budget.Cost
	for _, channel := range c.subject.channels {
		cost.Cells += channelCells
		if n := tests[channel.Name]; n > 0 {
			cost.Cells += n*experimentCells + (n+4)*float64(c.Output.Curves)
			cost.Work += posteriorWork + n*n
			if c.decay.Or(channel.Name, dataset.Geometric) == dataset.Binomial {
				cost.Work += n * decayWork * min(c.maxLag, summedLags)
			}
		}
	}
	cost.Work += cellWork * cost.Cells
	return cost
}

func (c *calibration) run(ctx context.Context) (*Result, error) {
	if err := c.checkSettings(); err != nil {
		return nil, err
	}
	channels := slices.Clone(c.subject.channels)
	if err := c.adjustAll(ctx, channels); err != nil {
		return nil, err
	}
	result := &Result{Model: c.subject.Span, ConfidenceLevel: cmp.Or(c.Output.ConfidenceLevel, defaultConfidenceLevel)}
	for i := range channels {
		channel := &channels[i]
		if err := c.choosePrior(ctx, channel); err != nil {
			return nil, err
		}
		result.add(*channel)
	}
	result.Warnings = c.warnings
	return result, nil
}

// add takes in a channel that has its prior.
func (r *Result) add(channel Channel) {
	channel.Summary = summarise(channel.Prior, r.ConfidenceLevel)
	group := &r.Prior.Media
	if channel.Type == dataset.RF.String() {
		group = &r.Prior.RF
	}
	if *group == nil {
		*group = make(map[string]dist.Distribution)
	}
	r.Channels, (*group)[channel.Name] = append(r.Channels, channel), channel.Prior
}

func (c *calibration) checkSettings() error {
	return cmp.Or(
		c.subject.checkNames("/baseline_prior", c.BaselinePrior.Names()),
		c.subject.checkNames("/custom_prior", c.CustomPrior.Names()),
		c.subject.checkNames("/alpha", c.Alpha.Names()),
		c.CustomPrior.Each("/custom_prior", dist.Distribution.Check),
		c.BaselinePrior.Each("/baseline_prior", func(prior dist.Distribution, pointer string) error {
			if prior.Fixed() {
				return fault.Invalid(pointer, "%s is deterministic, so no experiment could move it; give a distribution "+
					"with some spread, or fix the ROI with custom_prior", pointer[1:])
			}
			return prior.Check(pointer)
		}),
	)
}

// choosePrior sets the prior of a channel whose experiments, if any, are adjusted.
func (c *calibration) choosePrior(ctx context.Context, channel *Channel) error {
	if err := c.budget.Check(ctx); err != nil {
		return err
	}
	if len(channel.Experiments) > 0 {
		if err := c.calibrate(ctx, channel); err != nil {
			return err
		}
		if _, named := c.CustomPrior.Named[channel.Name]; named {
			c.warnings.Add("custom_prior_overridden", "%.60s has experiments, so its custom_prior is not used; "+
				"send it as baseline_prior to merge it with them", channel.Name)
		}
	} else {
		channel.Source, channel.Prior = Default, defaultPrior
		if custom, ok := c.CustomPrior.Lookup(channel.Name); ok {
			channel.Source, channel.Prior = Custom, custom
		}
		if _, named := c.BaselinePrior.Named[channel.Name]; named {
			c.warnings.Add("baseline_prior_unused", "%.60s has no experiment, so its baseline_prior is not used; "+
				"send it as custom_prior to make it the channel's prior", channel.Name)
		}
	}
	if low, _ := channel.Prior.Support(); low < 0 {
		c.warnings.Add("negative_support", "the prior of %.60s, %s, allows a negative ROI; a model with several geos "+
			"then needs media_effects_dist \"normal\"", channel.Name, channel.Prior)
	}
	return nil
}

func (c *calibration) calibrate(ctx context.Context, channel *Channel) error {
	pooled := pool(channel.Experiments)
	baseline, _ := c.BaselinePrior.Lookup(channel.Name)
	belief, ok := newBelief(baseline, pooled)
	if ok {
		channel.Candidates = belief.candidates(c.FitMethod)
	}
	if len(channel.Candidates) == 0 {
		return fault.NotApplicable(fault.Pointer("experiments", channel.Experiments[0].Index),
			"%.60s: an ROI of %g ± %g gives a posterior too extreme to compute; check the units of the experiments "+
				"and of any baseline_prior", channel.Name, pooled.PointEstimate, pooled.StandardError)
	}
	winner := best(channel.Candidates)
	channel.Source, channel.Prior = Calibrated, winner.Distribution
	channel.Pooled, channel.Posterior, channel.belief = &pooled, &belief.Posterior, belief
	if c.Output.Curves > 0 {
		channel.Curves = channel.Densities(int(c.Output.Curves))
	}
	if winner.KL > poorFit {
		c.warnings.Add("poor_fit", "the prior of %.60s, %s, is far from its posterior (divergence %.2f); look at "+
			"output.curves, and at whether the baseline_prior conflicts with the experiments", channel.Name, channel.Prior, winner.KL)
	}
	return c.warnOfDisagreement(ctx, channel)
}

// pool weights experiments by their precision, and records each weight.
func pool(experiments []Adjustment) (pooled Estimate) {
	least := math.Inf(1) // precisions are taken against the best, so that none overflows
	for i := range experiments {
		least = min(least, experiments[i].Adjusted.StandardError)
	}
	var total float64
	for i := range experiments {
		ratio := least / experiments[i].Adjusted.StandardError
		experiments[i].Weight = ratio * ratio
		total += ratio * ratio
	}
	for i := range experiments {
		experiments[i].Weight /= total
		pooled.PointEstimate += experiments[i].Weight * experiments[i].Adjusted.PointEstimate
	}
	pooled.StandardError = least / math.Sqrt(total)
	return pooled
}

// warnOfDisagreement names the channel's first two experiments that cannot both be right.
func (c *calibration) warnOfDisagreement(ctx context.Context, channel *Channel) error {
	for i := 1; i < len(channel.Experiments); i++ {
		if err := c.budget.Check(ctx); err != nil {
			return err
		}
		b := channel.Experiments[i].Adjusted
		for j := range i {
			a := channel.Experiments[j].Adjusted
			if math.Abs(a.PointEstimate-b.PointEstimate) > disagreement*math.Hypot(a.StandardError, b.StandardError) {
				c.warnings.Add("experiments_disagree", "experiments %d and %d of %.60s give ROIs of %.3g ± %.2g and "+
					"%.3g ± %.2g after adjustment, so the pooled prior may be too narrow; drop one, or raise its "+
					"standard_error_adjustment", channel.Experiments[j].Index, channel.Experiments[i].Index, channel.Name,
					a.PointEstimate, a.StandardError, b.PointEstimate, b.StandardError)
				return nil
			}
		}
	}
	return nil
}

func summarise(prior dist.Distribution, level float64) Summary {
	mean, sd := prior.Moments()
	return Summary{
		Mean: num.Float(mean), SD: num.Float(sd), Median: num.Float(prior.Quantile(0.5)),
		CILo: num.Float(prior.Quantile((1 - level) / 2)), CIHi: num.Float(prior.Quantile((1 + level) / 2)),
	}
}
