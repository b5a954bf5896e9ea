package population

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

const (
	// notableLoyalty is the factor by which the duplications may raise a vehicle's long-run loyalty without a warning.
	notableLoyalty = 1.02
	// loyaltyRounding is the gap between a given loyalty and the population's that counts as none.
	loyaltyRounding = 1e-9
)

// Warnings tell what the default model assumed or adjusted, as far as it bears on a schedule.
func (f *DefaultFit) Warnings(amounts []float64) fault.Warnings {
	warnings := slices.Clone(f.plan.Warnings)
	f.warnOfAssumptions(&warnings, amounts)
	if !f.counted {
		f.warnOfVehicles(&warnings, amounts)
		f.warnOfCurves(&warnings)
	}
	p := f.plan
	if miss := f.worstPair; miss.gap > 0 {
		warnings.Add("duplications_adjusted", "the duplications could not all be met together with each line's own figures; the furthest is that of %s, given as %s and fitted as %s",
			p.PairLabel(miss.i, miss.j), p.Rounded(f.assumed.duplication(miss.i, miss.j)), p.Rounded(miss.fitted))
	}
	for i, line := range p.Lines {
		if !line.IsChannel || len(warnings) > fault.MaxFields {
			continue
		}
		if delivered := f.Deliverable(i, amounts[i]); delivered < amounts[i] {
			cause := "it has then reached its max_reach"
			if line.Cap > 0 {
				cause = fmt.Sprintf("it finds no more people under its cap of %d", line.Cap)
			}
			warnings.Add("under_delivery", "%s can deliver only %s of the %s planned, as %s; the figures and the cost are for what it delivers",
				p.Label(i), p.AmountInWords(i, delivered), p.AmountInWords(i, amounts[i]), cause)
		}
	}
	if p.Panel != nil && !f.counted {
		warnings.Add("extrapolated", "the plan can buy more than the respondents were observed for, so a model of their figures answers in place of a count")
	}
	return warnings
}

// linesThat lists the positions of the plan's lines that pass a test.
func (f *DefaultFit) linesThat(test func(i int, line *Line) bool) (positions []int) {
	for i := range f.assumed.survey.Lines {
		if test(i, &f.assumed.survey.Lines[i]) {
			positions = append(positions, i)
		}
	}
	return positions
}

func (f *DefaultFit) warnOfAssumptions(warnings *fault.Warnings, amounts []float64) {
	p, a := f.plan, &f.assumed
	var parts []string
	if a.withoutR2 != nil {
		parts = append(parts, "r2 was assumed for "+p.Labels(a.withoutR2))
	}
	if lines := f.linesThat(func(_ int, l *Line) bool { return l.IsChannel && l.Points == nil }); lines != nil {
		parts = append(parts, "a curve was assumed from max_reach alone for "+p.Labels(lines)+", which is often a tenth off")
	}
	if unknown := a.unknownPairs(); unknown > 0 {
		parts = append(parts, fmt.Sprintf("%d of %d duplications were assumed", unknown, p.Size()*(p.Size()-1)/2))
	}
	if lines := f.linesThat(func(i int, l *Line) bool { return l.IsChannel && l.WeeklyPoints == nil && amounts[i] > 0 }); lines != nil && p.Weeks > 1 {
		parts = append(parts, "without a weekly_curve, single weeks follow the campaign's curve for "+p.Labels(lines)+", which puts their reach too high")
	}
	if parts != nil {
		warnings.Add("assumed_inputs", "%s; measured figures would make the answer surer", strings.Join(parts, ", and "))
	}
}

func (f *DefaultFit) warnOfVehicles(warnings *fault.Warnings, amounts []float64) {
	p, a := f.plan, &f.assumed
	var tooHigh, overruled, replaced, raised, rounded []int
	for i, vehicle := range f.parameters.Vehicles {
		given := &a.survey.Lines[i]
		switch {
		case !p.Varies(i):
		case given.Points != nil:
			if math.Abs(vehicle.Loyalty-given.Loyalty) > loyaltyRounding {
				replaced = append(replaced, i)
			}
		case vehicle.Loyalty > given.Loyalty+loyaltyRounding:
			overruled = append(overruled, i)
		case loyaltyOfR2(p, i) < -loyaltyRounding:
			tooHigh = append(tooHigh, i)
		case vehicle.LongRunLoyalty > notableLoyalty*vehicle.Loyalty+loyaltyRounding && amounts[i] > 2:
			raised = append(raised, i)
		}
		if _, matters := a.roundingDoubts(i, amounts[i]); matters {
			rounded = append(rounded, i)
		}
	}
	unfit := slices.DeleteFunc(slices.Clone(a.withoutR2), func(i int) bool { return !a.unfitForSpots(i, amounts[i]) })
	for _, w := range []struct {
		vehicles   []int
		code, text string
	}{
		{tooHigh, "r2_adjusted", "r2 is above what independent insertions reach, and was lowered to that, for %s"},
		{overruled, "r2_adjusted", "no audience has both this duplication and this r2; the duplication was kept and r2 lowered, for %s"},
		{replaced, "r2_adjusted", "no audience has both this curve and this r2; the curve was kept and r2 moved, for %s"},
		{raised, "loyalty_raised", "the duplications imply more loyal audiences than r2 does, so reach builds more slowly after the second insertion, for %s"},
		{rounded, "r2_rounding", "over so many insertions, the rounding of r2 moves reach by several points, for %s; reach_range shows how far, and a curve with the reach of many insertions would settle it"},
		{unfit, "loyalty_doubtful", "the loyalty is several times the rating, which confines the audience to a few people, for %s; for television or radio spots it is about r1 as a proportion, which reach_range allows for, and a curve would settle it"},
	} {
		if len(w.vehicles) > 0 {
			warnings.Add(w.code, w.text, p.Labels(w.vehicles))
		}
	}
}

func (f *DefaultFit) warnOfCurves(warnings *fault.Warnings) {
	p := f.plan
	warn := func(i int, h habit, points []plan.Point) {
		if point, gap := worstPoint(h, points); gap > notableCurveMiss && len(*warnings) <= fault.MaxFields {
			warnings.Add("curve_adjusted", "%s: no curve of the model passes through all its figures; at %s the reach was given as %s and fitted as %s",
				p.Label(i), p.AmountInWords(i, point.Amount), p.Rounded(point.Reach), p.Rounded(reachOf(h, point.Amount)))
		}
	}
	for i, line := range f.assumed.survey.Lines {
		warn(i, f.lines[i].habit, line.Points)
		warn(i, line.weekly, line.WeeklyPoints)
	}
}
