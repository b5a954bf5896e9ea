package mmm

import (
	"context"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/baseline"
	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
)

// Outline refuses a faulty spec without judging the data's numbers. Until Complete, the model has only its names,
// sizes and priors, and no automatic knots.
func Outline(data *dataset.Data, spec Spec) (*Model, error) {
	if err := spec.checkRanges(); err != nil {
		return nil, err
	}
	m := &Model{Data: data, Spec: spec, G: len(data.Geos), T: len(data.Times), Lag: data.Lag, Sigmas: 1}
	m.Window = min(spec.Lag(), m.T+m.Lag-1) + 1
	if spec.UniqueSigma {
		m.Sigmas = m.G
	}
	m.Warnings = slices.Clone(data.Warnings)
	m.listTerms()
	for _, step := range []func() error{
		m.placeKnots, m.findBaselineGeo, m.markHoldout, m.checkChannelNames, m.checkCalibrationPeriods, m.readRegressorOptions, m.setPriors,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// Complete scales the data, and refuses those that are impossible or that the model cannot learn from.
func (m *Model) Complete(ctx context.Context, b *budget.Budget) error {
	for _, step := range []func() error{m.Data.Check, m.scale, m.setTargets, m.checkVariation} {
		if err := step(); err != nil {
			return err
		}
		if err := b.Check(ctx); err != nil {
			return err
		}
	}
	if m.Knots.Periods == nil {
		periods, err := m.selectKnots(ctx, b)
		if err != nil {
			return err
		}
		m.Knots = NewKnots(periods, m.T)
	}
	if !m.Spec.AllowsNegativeAggregateBaseline {
		m.constrain()
	}
	m.writeOutDefaults()
	return nil
}

func (m *Model) listTerms() {
	add := func(name string, group Group) {
		m.Terms = append(m.Terms, Term{
			Name: name, Group: group, PriorType: m.Spec.PriorTypeOf(group),
			LogNormal: group.Channel() && !m.National() && m.Spec.MediaEffectsDist != NormalEffects,
			Saturates: group.Channel() && m.Spec.Saturation.Or(name, Hill) != NoSaturation,
		})
	}
	for i, channel := range m.Data.Channels {
		add(channel.Name, Group(channel.Kind.Suffix()))
		if channel.Kind.Paid() {
			m.Terms[i].Spend, m.Terms[i].TotalSpend = channel.Spend, channel.TotalSpend()
			m.Paid++
		}
	}
	m.Channels = len(m.Terms)
	for _, treatment := range m.Data.Treatments {
		add(treatment.Name, Treatment)
	}
	m.Treated = len(m.Terms)
	for _, control := range m.Data.Controls {
		add(control.Name, Control)
	}
}

func (m *Model) placeKnots() error {
	const pointer = "/spec/knots"
	given := m.Spec.Knots
	count, most := m.T, m.T
	if m.National() {
		count, most = 1, m.T-1
	}
	switch {
	case m.Spec.EnableAKS && (given.Count != nil || given.Periods != nil):
		return fault.Invalid(pointer, "spec.knots and spec.enable_aks both choose the knots; leave one out")
	case m.Spec.EnableAKS:
		return nil
	case given.Periods != nil:
		periods := slices.Sorted(slices.Values(given.Periods))
		if len(periods) == 0 {
			return fault.Invalid(pointer, "spec.knots is an empty list; give at least one period, or a count")
		}
		for i, period := range periods {
			if period < 0 || period >= m.T {
				return fault.Invalid(pointer, "spec.knots lists period %d; periods run from 0 to %d", period, m.T-1)
			}
			if i > 0 && period == periods[i-1] {
				return fault.Invalid(pointer, "spec.knots lists period %d twice; list it once", period)
			}
		}
		m.Knots = NewKnots(periods, m.T)
		return nil
	case given.Count != nil:
		count = *given.Count
	}
	if count < 1 || count > most {
		return fault.Invalid(pointer, "spec.knots is %d; with %d periods this model takes 1 to %d", count, m.T, most)
	}
	m.Knots = NewKnots(evenKnots(count, m.T), m.T)
	return nil
}

func (m *Model) findBaselineGeo() (err error) {
	const pointer = "/spec/baseline_geo"
	switch given := m.Spec.BaselineGeo; {
	case given.Name != nil:
		m.BaselineGeo, err = NewNames("geo", m.Data.Geos).Find(pointer, *given.Name)
	case given.Index == nil:
		m.BaselineGeo = floats.MaxIdx(m.Data.Population)
	case *given.Index < 0 || *given.Index >= m.G:
		err = fault.Invalid(pointer, "spec.baseline_geo is %d; give a geo's name, or an index from 0 to %d", *given.Index, m.G-1)
	default:
		m.BaselineGeo = *given.Index
	}
	return err
}

func (m *Model) markHoldout() error {
	heldOut := make([]bool, m.Cells())
	for i, date := range m.Spec.Holdout.Times {
		t, err := FindPeriod(m.Data, fault.Pointer("spec", "holdout", "times", i), date)
		if err != nil {
			return err
		}
		for g := range m.G {
			heldOut[t*m.G+g] = true
		}
	}
	geos := NewNames("geo", m.Data.Geos)
	for i, cell := range m.Spec.Holdout.Cells {
		pointer := fault.Pointer("spec", "holdout", "cells", i)
		g, err := geos.Find(pointer+"/geo", cell.Geo)
		if err != nil {
			return err
		}
		t, err := FindPeriod(m.Data, pointer+"/time", cell.Time)
		if err != nil {
			return err
		}
		heldOut[t*m.G+g] = true
	}
	if !slices.Contains(heldOut, false) {
		return fault.Invalid("/spec/holdout", "spec.holdout holds out all %d cells; leave some to fit", m.Cells())
	}
	if slices.Contains(heldOut, true) {
		m.HeldOut = heldOut
	}
	return nil
}

func (m *Model) checkChannelNames() error {
	channels := TermNames("channel", m.Terms[:m.Channels])
	if err := channels.CheckKeys("/spec/adstock_decay_spec", m.Spec.Decay.Names()); err != nil {
		return err
	}
	return channels.CheckKeys("/spec/saturation_spec", m.Spec.Saturation.Names())
}

// calibrationPeriods returns a paid group's calibration periods by channel, and where the request has them.
func (s *Spec) calibrationPeriods(group Group) (pointer string, periods map[string][]DateRange) {
	if group == PaidRF {
		return "/spec/rf_roi_calibration_period", s.RFROICalibrationPeriod
	}
	return "/spec/roi_calibration_period", s.ROICalibrationPeriod
}

func (m *Model) checkCalibrationPeriods() error {
	for _, group := range []Group{PaidMedia, PaidRF} {
		pointer, periods := m.Spec.calibrationPeriods(group)
		if priorType := m.Spec.PriorTypeOf(group); len(periods) > 0 && priorType != ROI {
			return fault.Invalid(pointer, "%s needs the prior type roi, not %s; change the type or drop the period", pointer, priorType)
		}
		names := slices.Sorted(maps.Keys(periods))
		if err := m.groupNames(group).CheckKeys(pointer, names); err != nil {
			return err
		}
		for _, name := range names {
			for i, period := range periods[name] {
				if period.Start > period.End {
					return fault.Invalid(pointer+fault.Pointer(name, i),
						"%s: the calibration period starts on %v, after its end on %v; swap them", name, period.Start, period.End)
				}
			}
		}
	}
	return nil
}

func (m *Model) readRegressorOptions() error {
	controls, err := m.groupNames(Control).Mark("/spec/control_population_scaling", m.Spec.ControlPopulationScaling)
	if err != nil {
		return err
	}
	names := m.groupNames(Treatment)
	treatments, err := names.Mark("/spec/non_media_population_scaling", m.Spec.TreatmentPopulationScaling)
	if err != nil {
		return err
	}
	for i, perHead := range slices.Concat(treatments, controls) {
		m.Terms[m.Channels+i].PerHead = perHead
	}
	const pointer = "/spec/non_media_baseline_values"
	if values := m.Spec.BaselineValues.InOrder; values != nil && len(values) != len(treatments) {
		return fault.Invalid(pointer, "spec.non_media_baseline_values lists %d values for %d treatments; give one each, or name them",
			len(values), len(treatments))
	}
	return names.CheckKeys(pointer, m.Spec.BaselineValues.ByName.Names())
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
	m.Constraint = baseline.New(baseline.Model{
		Population: m.Data.Population, RevenuePerKPI: m.Data.RevenuePerKPI, KPIMean: m.KPIMean, KPISD: m.KPISD,
		Knots: len(m.Knots.Periods), KnotScale: m.KnotPrior.Scale, CollectKnots: m.Knots.Collect, Terms: terms,
	})
}

// writeOutDefaults makes Spec build this same model under a release with other defaults.
func (m *Model) writeOutDefaults() {
	s := &m.Spec
	s.Origin.AutomaticKnots = s.Origin.AutomaticKnots || s.EnableAKS
	s.Knots, s.EnableAKS = KnotSpec{Periods: m.Knots.Periods}, false
	s.MaxLag, s.BaselineGeo = new(s.Lag()), GeoRef{Index: new(m.BaselineGeo)}
	if s.MediaEffectsDist == "" {
		s.MediaEffectsDist = LogNormalEffects
	}
	for _, group := range groups {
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
