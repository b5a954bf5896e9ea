package population

import (
	"fmt"
	"slices"
	"strings"

	"reachmix/internal/fault"
)

const (
	// notableLoyalty is how far the duplications may raise a vehicle's long-run loyalty without a warning.
	notableLoyalty = 0.05
	// loyaltyRounding is the gap between a given loyalty and the population's that counts as none.
	loyaltyRounding = 1e-9
)

// Warnings tell what the default model assumed or adjusted, as far as it bears on a schedule.
func (f *DefaultFit) Warnings(insertions []int) fault.Warnings {
	p, warnings := f.plan, slices.Clone(f.plan.Warnings)
	if f.assumed.any() {
		var parts []string
		if len(f.assumed.withoutR2) > 0 {
			parts = append(parts, "r2 was assumed for "+p.Labels(f.assumed.withoutR2))
		}
		if unknown := f.assumed.unknownPairs; unknown > 0 {
			parts = append(parts, fmt.Sprintf("%d of %d duplications were assumed", unknown, p.Size()*(p.Size()-1)/2))
		}
		warnings.Add("assumed_inputs", "%s; measured figures would make the answer surer", strings.Join(parts, ", and "))
	}
	var tooHigh, overruled, raised []int
	for i, vehicle := range f.parameters.Vehicles {
		switch {
		case !p.Varies(i):
		case vehicle.Loyalty > f.assumed.survey.Vehicles[i].Loyalty+loyaltyRounding:
			overruled = append(overruled, i)
		case loyaltyOfR2(p, i) < -loyaltyRounding:
			tooHigh = append(tooHigh, i)
		case vehicle.LongRunLoyalty > vehicle.Loyalty+notableLoyalty && insertions[i] > 2:
			raised = append(raised, i)
		}
	}
	if len(tooHigh) > 0 {
		warnings.Add("r2_adjusted", "r2 is above what independent insertions reach, and was lowered to that, for %s", p.Labels(tooHigh))
	}
	if len(overruled) > 0 {
		warnings.Add("r2_adjusted", "no audience has both this duplication and this r2; the duplication was kept and r2 lowered, for %s", p.Labels(overruled))
	}
	if len(raised) > 0 {
		warnings.Add("loyalty_raised", "the duplications imply more loyal audiences than r2 does, so reach builds more slowly after the second insertion, for %s", p.Labels(raised))
	}
	if miss := f.worstPair; miss.gap > 0 {
		warnings.Add("duplications_adjusted", "the duplications could not all be met together with r2; the furthest is that of %s, given as %s and fitted as %.4g",
			p.PairLabel(miss.i, miss.j), p.Stated(p.Duplication(miss.i, miss.j)), miss.fitted*p.Request.Whole())
	}
	return warnings
}
