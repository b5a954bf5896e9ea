package study

import (
	"context"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/experiments"
)

// This file judges a model that is about to be drawn from. One that comes with its draws is never refused by it.

// openToDraw is open, with the findings that depend on the spec.
func (d *Design) openToDraw(ctx context.Context, b *budget.Budget) (*Study, error) {
	s, err := d.open(ctx, b)
	if err != nil {
		return nil, err
	}
	s.Findings = append(s.Findings, priorFindings(s.Model)...)
	s.noteFindings(s.Findings)
	warnings := s.Findings.Warnings()
	s.Warnings, s.notes.Warnings = append(s.Warnings, warnings...), slices.Concat(s.notes.Warnings, warnings)
	return s, refuseNationalMedia(s.Model)
}

// noteFindings keeps those that hold the review back.
func (s *Study) noteFindings(findings dataset.Findings) {
	s.notes.Findings = slices.DeleteFunc(slices.Clone(findings), func(f dataset.Finding) bool { return f.Severity == dataset.Minor })
}

// record is what the review is told of the fit, once its experiments have been compared.
func (s *Study) record() analysis.Record {
	return analysis.Record{Findings: s.notes.Findings, Divergences: s.notes.Divergences, Experiments: experiments.Doubt(s.experiments), Kept: s.notes.Review}
}

// resolveScreened refuses the request's own faults first, and then the data's.
func (d *Design) resolveScreened(ctx context.Context, b *budget.Budget, data *dataset.Data) (*Study, *mmm.Layout, error) {
	data, findings := data.Screen()
	s, layout, err := d.resolve(ctx, b, data, d.spec(), nil)
	if err != nil {
		return nil, nil, err
	}
	s.Findings = findings
	return s, layout, findings.Refusal()
}

// priorFindings finds an ROI prior under which one channel would earn far more than there is, as when the ROI itself is
// given as a lognormal's loc.
func priorFindings(m *mmm.Model) (findings dataset.Findings) {
	const mostPerOutcome = 3
	for _, term := range m.Terms[:m.Paid] {
		if !term.CustomPrior || term.PriorType != mmm.ROI && term.PriorType != mmm.MarginalROI {
			continue
		}
		median := min(term.Priors[mmm.Target].Quantile(0.5), math.MaxFloat64)
		if times := median * term.TotalSpend / m.Data.TotalOutcome(); times > mostPerOutcome {
			parameter := term.ParameterName(mmm.Target)
			findings = append(findings, dataset.Warn("implausible_scale", fault.Pointer("spec", "prior", parameter),
				"the prior on %s of %.60q has a median of %.3g, at which the channel alone would earn %.3g times the whole outcome; "+
					`check its unit, or state it as a range, such as {"low": 1, "high": 4}: a lognormal's loc is the logarithm of the ROI`,
				parameter, term.Name, median, times))
		}
	}
	return findings
}

// refuseNationalMedia finds a channel that was shared out by population. With a knot in every period only the geos'
// differences inform it, and those are then nothing but rounding.
func refuseNationalMedia(m *mmm.Model) error {
	if len(m.Time.Knots()) < m.T {
		return nil
	}
	for _, channel := range m.Data.Channels {
		if m.Data.SharedByPopulation(channel) {
			return fault.NotApplicable(fault.Pointer("data", "channels", channel.Position),
				"%.60q is the same per head in every geo, as national media are when they are shared out by population, so with a knot in each of "+
					"the %d periods its effect cannot be told from time; set spec.knots to fewer knots", channel.Name, m.T)
		}
	}
	return nil
}
