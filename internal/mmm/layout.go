package mmm

import (
	"cmp"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/baseline"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/num/dist"
)

// Layout is a spec checked against a table's names and periods, but not its numbers. It is cheap, and enough to price
// a model and to check the rest of a request. Nothing changes it once it is resolved.
type Layout struct {
	Data *dataset.Data
	Spec Spec

	// G counts geos, T periods with a KPI, and Lag the media periods before them: any that the model assumes, then
	// the data's.
	G, T, Lag int
	// Window is the number of periods that adstock averages over.
	Window      int
	BaselineGeo int
	// Sigmas is 1, or G when each geo has its own noise.
	Sigmas int
	// HeldOut marks the cells left out of the likelihood, by a holdout or as excluded. It is nil when there are none.
	HeldOut []bool

	// Terms holds the groups in order: the first Paid are paid channels, the first Channels are channels, the first
	// Treated are channels or treatments, and the rest are controls.
	Terms                   []Term
	Paid, Channels, Treated int
	// Drifting lists the terms that drift, and Changes has the prior of each θ of one.
	Drifting []int
	Changes  []ChangePrior
	// Blocks are the parameters of the time effect.
	Blocks []baseline.Block
	// Scales are the parameters of other parameters' priors: first the time effect's, then those of any drift of each
	// geo's own, then those of any pool of ROIs.
	Scales                  []baseline.Scale
	TimeScales, Local, Pool Range

	TauPrior, SigmaPrior dist.Distribution
	Warnings             fault.Warnings

	time  baseline.Design
	grain calendar.Grain
}

// Range is a run of places.
type Range struct{ From, To int }

// Empty reports whether it has none.
func (r Range) Empty() bool { return r.From == r.To }

// Of is that part of values.
func (r Range) Of(values []float64) []float64 { return values[r.From:r.To] }

// Resolve refuses a faulty spec without judging the data's numbers.
func Resolve(data *dataset.Data, spec Spec) (*Layout, error) {
	if err := spec.checkRanges(); err != nil {
		return nil, err
	}
	spec.Preset = cmp.Or(spec.Preset, Standard)
	l := &Layout{Data: data, Spec: spec, G: len(data.Geos), T: len(data.Times), Lag: data.Lag, Sigmas: 1, grain: data.Grain()}
	l.Window = min(spec.Lag(data), l.T+l.Lag-1) + 1
	if l.standard() || spec.MediaBefore == UsualBefore {
		l.Lag = max(l.Lag, l.Window-1)
	}
	if spec.UniqueSigma {
		l.Sigmas = l.G
	}
	l.Warnings = slices.Clone(data.Warnings)
	l.listTerms()
	for _, step := range []func() error{
		l.findBaselineGeo, l.markHoldout, l.checkChannelNames, l.checkCalibrationPeriods, l.readRegressorOptions,
		l.markDrifting, l.checkExperiments, l.checkPriorNames, l.resolveTime, l.setPriors,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// National reports whether there is one geo, so that τ, η and ξ are 0.
func (l *Layout) National() bool { return l.G == 1 }

// Cells is the number of cells with a KPI.
func (l *Layout) Cells() int { return l.G * l.T }

// Trains reports whether a cell counts in the likelihood.
func (l *Layout) Trains(cell int) bool { return l.HeldOut == nil || !l.HeldOut[cell] }

// Excluded reports whether the data leave a cell out, so that it tests the fit no more than it trains it.
func (l *Layout) Excluded(cell int) bool { return l.Data.Excluded != nil && l.Data.Excluded[cell/l.G] }

// Panel is the shape of the data, for the baseline.
func (l *Layout) Panel() baseline.Panel {
	return baseline.Panel{Times: l.Data.Times, Grain: l.grain, Geos: l.G, HeldOut: l.HeldOut, Terms: len(l.Terms)}
}

// Group returns a group's terms and the index of the first.
func (l *Layout) Group(group Group) (first int, terms []Term) {
	for first < len(l.Terms) && l.Terms[first].Group != group {
		first++
	}
	end := first
	for end < len(l.Terms) && l.Terms[end].Group == group {
		end++
	}
	return first, l.Terms[first:end]
}

func (l *Layout) groupNames(group Group) Names {
	_, terms := l.Group(group)
	return TermNames(group.noun(), terms)
}

func (l *Layout) listTerms() {
	add := func(name string, group Group) {
		optional := func(role Role) bool {
			parameter := parameterName(group, "", role)
			return group.Channel() && (l.standard() || !l.Spec.Prior[parameter].IsZero())
		}
		l.Terms = append(l.Terms, Term{
			Name: name, Group: group, PriorType: l.Spec.PriorTypeOf(group),
			LogNormal: group.Channel() && !l.National() && l.Spec.MediaEffectsDist != NormalEffects,
			Allows:    optional(Allowance), Delays: optional(Delay),
			Saturates: group.Channel() && l.Spec.Saturation.Or(name, Hill) != NoSaturation,
		})
	}
	for i, channel := range l.Data.Channels {
		add(channel.Name, Group(channel.Kind.Suffix()))
		if channel.Kind.Paid() {
			l.Terms[i].Spend, l.Terms[i].TotalSpend = channel.Spend, channel.TotalSpend()
			l.Paid++
		}
	}
	l.Channels = len(l.Terms)
	for _, treatment := range l.Data.Treatments {
		add(treatment.Name, Treatment)
	}
	l.Treated = len(l.Terms)
	for _, control := range l.Data.Controls {
		add(control.Name, Control)
	}
}

func (l *Layout) resolveTime() (err error) {
	l.time, err = l.Spec.Resolve(l.Panel(), !l.standard(), func(parameter string, fallback dist.Distribution) (dist.Distribution, error) {
		return l.choosePrior(parameter, "", fallback, AnyValue)
	})
	if err != nil {
		return err
	}
	l.Blocks = l.time.Blocks()
	if unseen := l.Spec.UnseenEvents(l.Blocks); unseen != nil {
		l.Warnings.Add("ignored_input", "no date of %s in spec.events falls in the data's periods, %v to %v, so the model learns no effect and "+
			"forecasts have none; add the dates on which it happened before", table.List(unseen), l.Data.Times[0], l.Data.Times[l.T-1])
	}
	return nil
}

func (l *Layout) findBaselineGeo() (err error) {
	const pointer = "/spec/baseline_geo"
	switch given := l.Spec.BaselineGeo; {
	case given.Name != nil:
		l.BaselineGeo, err = NewNames("geo", l.Data.Geos).Find(pointer, *given.Name)
	case given.Index == nil:
		l.BaselineGeo = floats.MaxIdx(l.Data.Population)
	case *given.Index < 0 || *given.Index >= l.G:
		err = fault.Invalid(pointer, "spec.baseline_geo is %d; give a geo's name, or an index from 0 to %d", *given.Index, l.G-1)
	default:
		l.BaselineGeo = *given.Index
	}
	return err
}

func (l *Layout) markHoldout() error {
	heldOut := make([]bool, l.Cells())
	for cell := range heldOut {
		heldOut[cell] = l.Excluded(cell)
	}
	for i, date := range l.Spec.Holdout.Times {
		t, err := FindPeriod(l.Data, fault.Pointer("spec", "holdout", "times", i), date)
		if err != nil {
			return err
		}
		for g := range l.G {
			heldOut[t*l.G+g] = true
		}
	}
	geos := NewNames("geo", l.Data.Geos)
	for i, cell := range l.Spec.Holdout.Cells {
		pointer := fault.Pointer("spec", "holdout", "cells", i)
		g, err := geos.Find(pointer+"/geo", cell.Geo)
		if err != nil {
			return err
		}
		t, err := FindPeriod(l.Data, pointer+"/time", cell.Time)
		if err != nil {
			return err
		}
		heldOut[t*l.G+g] = true
	}
	if !slices.Contains(heldOut, false) {
		return fault.Invalid("/spec/holdout", "spec.holdout holds out all %d cells; leave some to fit", l.Cells())
	}
	if slices.Contains(heldOut, true) {
		l.HeldOut = heldOut
	}
	return nil
}

func (l *Layout) checkChannelNames() error {
	channels := TermNames("channel", l.Terms[:l.Channels])
	if err := channels.CheckKeys("/spec/adstock_decay_spec", l.Spec.Decay.Names()); err != nil {
		return err
	}
	return channels.CheckKeys("/spec/saturation_spec", l.Spec.Saturation.Names())
}

// calibrationPeriods returns a paid group's calibration periods by channel, and where the request has them.
func (s *Spec) calibrationPeriods(group Group) (pointer string, periods map[string][]DateRange) {
	if group == PaidRF {
		return "/spec/rf_roi_calibration_period", s.RFROICalibrationPeriod
	}
	return "/spec/roi_calibration_period", s.ROICalibrationPeriod
}

func (l *Layout) checkCalibrationPeriods() error {
	for _, group := range []Group{PaidMedia, PaidRF} {
		pointer, periods := l.Spec.calibrationPeriods(group)
		if priorType := l.Spec.PriorTypeOf(group); len(periods) > 0 && priorType != ROI {
			return fault.Invalid(pointer, "%s needs the prior type roi, not %s; change the type or drop the period", pointer, priorType)
		}
		names := slices.Sorted(maps.Keys(periods))
		if err := l.groupNames(group).CheckKeys(pointer, names); err != nil {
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

func (l *Layout) readRegressorOptions() error {
	controls, err := l.groupNames(Control).Mark("/spec/control_population_scaling", l.Spec.ControlPopulationScaling)
	if err != nil {
		return err
	}
	names := l.groupNames(Treatment)
	treatments, err := names.Mark("/spec/non_media_population_scaling", l.Spec.TreatmentPopulationScaling)
	if err != nil {
		return err
	}
	for i, perHead := range slices.Concat(treatments, controls) {
		l.Terms[l.Channels+i].PerHead = perHead
	}
	const pointer = "/spec/non_media_baseline_values"
	if values := l.Spec.BaselineValues.InOrder; values != nil && len(values) != len(treatments) {
		return fault.Invalid(pointer, "spec.non_media_baseline_values lists %d values for %d treatments; give one each, or name them",
			len(values), len(treatments))
	}
	return names.CheckKeys(pointer, l.Spec.BaselineValues.ByName.Names())
}
