// Package mmm is a Bayesian marketing-mix model in the form of Google Meridian's: its specification, the model built
// on a table, and what it predicts. Packages below it hold, sample and analyse the draws.
//
// A cell is a period and a geo, at index t*G + g. Media cells have the lag periods in front.
package mmm

import (
	"context"
	"math"
	"slices"

	"reachmix/internal/baseline"
	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/mmm/media"
)

// Model is a layout with the data's numbers. Nothing changes it once it is built.
type Model struct {
	// Layout's Spec has every default written out, and its Terms have their series.
	Layout
	Grid *media.Grid
	// Training is 1 in the cells that count in the likelihood and 0 in the others, and nil with HeldOut.
	Training media.Cells

	// Size divides each geo's KPI, and Y is the scaled KPI by cell: (KPI/Size − KPIMean)/KPISD.
	Size           []float64
	Y              media.Cells
	KPIMean, KPISD float64
	// Weight is s·Size·u by cell: the outcome that one unit of Y is worth.
	Weight       media.Cells
	TotalOutcome float64
	// UsualOutcome is TotalOutcome as the cells that may inform the scaling put it. Priors are stated in shares of it.
	UsualOutcome float64

	Time baseline.Effect
	// Constraint is nil when the aggregate baseline may be negative. Its terms are Terms[Channels:].
	Constraint *baseline.Constraint
	// Trials are the spec's experiments.
	Trials []*Trial

	// untested is nil without trials.
	untested []dataset.Channel
	// waves are what a drifting channel's θ multiply, by period.
	waves [][]float64
}

// Build scales the data, and refuses those that are impossible or that the model cannot learn from.
func (l *Layout) Build(ctx context.Context, b *budget.Budget) (*Model, error) {
	m := &Model{Layout: *l}
	m.Terms = slices.Clone(l.Terms)
	buildTime := func() (err error) {
		kpi := baseline.KPI{Cells: m.Y}
		if m.standard() {
			kpi.Mean = rounded(math.Abs(m.KPIMean) / m.KPISD)
		}
		m.Time, m.Spec.Options, err = l.time.Build(ctx, b, kpi)
		return err
	}
	for _, step := range []func() error{m.Data.Check, m.scale, buildTime, m.settlePast, m.fitDelayPriors, m.setTargets, m.checkVariation, m.checkApartFromTime, m.fitPriors, m.layOutWaves, m.layOutTrials} {
		if err := step(); err != nil {
			return nil, err
		}
		if err := b.Check(ctx); err != nil {
			return nil, err
		}
	}
	m.Blocks = m.Time.Blocks()
	if !m.Spec.AllowsNegative {
		m.constrain()
	}
	m.writeOutDefaults()
	return m, nil
}

// constrain sets up the constraint, whose terms are those of the model that are not channels.
func (m *Model) constrain() {
	var terms []baseline.Term
	for _, term := range m.Terms[m.Channels:m.Treated] {
		terms = append(terms, baseline.Term{Level: term.ScaledBaseline})
	}
	for _, term := range m.Terms[m.Treated:] {
		terms = append(terms, baseline.Term{Cells: term.Cells})
	}
	m.Constraint = baseline.NewConstraint(baseline.Inputs{
		Size: m.Size, RevenuePerKPI: m.Data.RevenuePerKPI, KPIMean: m.KPIMean, KPISD: m.KPISD, Time: m.Time, Terms: terms,
	})
}

// AllowanceSlope is the derivative of the constraint's bound by an allowance, which is part of the baseline.
func (m *Model) AllowanceSlope() float64 { return -m.UsualOutcome / m.Constraint.OutcomeScale }

// Wall is the constraint as the rest of a draw places it.
func (m *Model) Wall(p *Params) baseline.Wall {
	if m.Constraint == nil {
		return baseline.Wall{}
	}
	low := m.Constraint.Low(p.Tau, func(term int) []float64 { return p.Terms[m.Channels+term].Coef })
	for i := range m.Channels {
		low += p.Terms[i].Allowance * m.AllowanceSlope()
	}
	return baseline.Wall{Constraint: m.Constraint, Low: low}
}

// writeOutDefaults makes Spec build this same model under a release with other defaults.
func (m *Model) writeOutDefaults() {
	s := &m.Spec
	s.MaxLag, s.BaselineGeo = new(s.Lag(m.Data)), GeoRef{Index: new(m.BaselineGeo)}
	if s.MediaEffectsDist == "" {
		s.MediaEffectsDist = LogNormalEffects
	}
	for _, group := range Groups {
		if field := s.priorTypeField(group); field != nil {
			*field = s.PriorTypeOf(group)
		}
	}
	decay, saturation := map[string]dataset.Decay{}, map[string]string{}
	for _, term := range m.Terms[:m.Channels] {
		decay[term.Name], saturation[term.Name] = term.Media.Spec().Decay, s.Saturation.Or(term.Name, Hill)
	}
	s.Decay.All, s.Decay.Named, s.Saturation.All, s.Saturation.Named = nil, decay, nil, saturation
	s.BaselineValues = BaselineValues{}
	for _, term := range m.Terms[m.Channels:m.Treated] {
		s.BaselineValues.InOrder = append(s.BaselineValues.InOrder, BaselineValue{Number: term.BaselineValue})
	}
	s.DefaultPrior = m.Priors()
}
