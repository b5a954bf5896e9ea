package baseline

import (
	"context"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num/dist"
)

// KnotValues names the coefficients of the knots.
const KnotValues = "knot_values"

var knotPrior = dist.Normal(0, 5)

// knotDesign is Meridian's time effect before any automatic choice.
type knotDesign struct {
	options Options
	panel   Panel
	// periods is nil if they are to be chosen.
	periods []int
	prior   dist.Distribution
}

func (o Options) resolveKnots(panel Panel, choose Chooser) (_ Design, err error) {
	d := &knotDesign{options: o, panel: panel}
	if d.periods, err = o.knotPeriods(panel); err != nil {
		return nil, err
	}
	if d.prior, err = choose(KnotValues, knotPrior); err != nil {
		return nil, err
	}
	if !o.AllowsNegative && (d.prior.Family != dist.FamilyNormal || d.prior.Loc != 0) {
		return nil, fault.Invalid("/spec/prior/knot_values",
			"the non-negative baseline needs a normal prior with loc 0 on knot_values, not %v; change it, or set allows_negative_aggregate_baseline: true", d.prior)
	}
	return d, nil
}

func (o Options) knotPeriods(panel Panel) ([]int, error) {
	const pointer = "/spec/knots"
	times := len(panel.Times)
	count, most := times, times
	if panel.Geos == 1 {
		count, most = 1, times-1
	}
	switch {
	case o.EnableAKS && (o.Knots.Count != nil || o.Knots.Periods != nil):
		return nil, fault.Invalid(pointer, "spec.knots and spec.enable_aks both choose the knots; leave one out")
	case o.EnableAKS:
		if checkKnots(o.Chosen, times) == nil {
			return o.Chosen, nil
		}
		return nil, nil
	case o.Knots.Periods != nil:
		periods := slices.Sorted(slices.Values(o.Knots.Periods))
		return periods, checkKnots(periods, times)
	case o.Knots.Count != nil:
		count = *o.Knots.Count
	}
	if count < 1 || count > most {
		return nil, fault.Invalid(pointer, "spec.knots is %d; with %d periods this model takes 1 to %d", count, times, most)
	}
	return evenKnots(count, times), nil
}

func checkKnots(periods []int, times int) error {
	const pointer = "/spec/knots"
	if len(periods) == 0 {
		return fault.Invalid(pointer, "spec.knots is an empty list; give at least one period, or a count")
	}
	for i, period := range periods {
		if period < 0 || period >= times {
			return fault.Invalid(pointer, "spec.knots lists period %d; periods run from 0 to %d", period, times-1)
		}
		if i > 0 && period <= periods[i-1] {
			return fault.Invalid(pointer, "spec.knots lists period %d twice; list it once", period)
		}
	}
	return nil
}

// evenKnots spreads count knots from the first period to the last.
func evenKnots(count, times int) []int {
	periods := make([]int, count)
	if count == 1 {
		return periods
	}
	step := float64(times-1) / float64(count-1)
	for i := range periods {
		periods[i] = int(float64(i) * step)
	}
	periods[count-1] = times - 1
	return periods
}

func (d *knotDesign) Blocks() []Block { return knotBlocks(d.periods, d.prior) }

func (*knotDesign) Scales() []Scale { return nil }

func (d *knotDesign) Build(ctx context.Context, b *budget.Budget, kpi KPI) (_ Effect, _ Options, err error) {
	periods, options := d.periods, d.options
	if periods == nil {
		panel := d.panel
		if options.ChoseFromAllCells {
			panel.HeldOut = nil
		}
		if periods, err = selectKnots(ctx, b, panel, kpi.Cells); err != nil {
			return nil, options, err
		}
	}
	if options.Chosen, options.ChoseFromAllCells = nil, false; options.EnableAKS {
		options.Chosen = periods
	} else {
		options.Knots = KnotSpec{Periods: periods}
	}
	prior := d.prior
	if prior == knotPrior {
		prior = dist.Normal(0, max(prior.Scale, kpi.Mean))
	}
	return &knots{interpolation: newInterpolation(periods, len(d.panel.Times)), prior: prior}, options, nil
}
