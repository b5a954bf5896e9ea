package multivariate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// What CSD, MSAD, CBD and MBD share: their two arguments, and their diagnostics.

// The default tolerances of mediaPlanR.
const (
	sequentialTolerance  = 1e-10
	conditionalTolerance = 1e-8
)

var aggregationArguments = []string{"aggregation_order", "tolerance"}

// Aggregation is the order in which a model combines the vehicles.
type Aggregation struct {
	Order []int  `json:"aggregation_order"`
	Rule  string `json:"aggregation_rule"`
}

func aggregationReads(defaultTolerance float64) plan.Reads {
	return plan.Reads{R2: plan.WhenRepeated, Duplications: plan.Required, Arguments: func(p *plan.Plan) error {
		p.Tolerance = defaultTolerance
		if given := p.Request.Tolerance; given != nil {
			p.Tolerance = *given
		}
		if p.Tolerance <= 0 {
			return fault.Invalid("/tolerance", "tolerance %g must be above 0; leave it out for %g", p.Tolerance, defaultTolerance)
		}
		return checkOrder(p)
	}}
}

func positions(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func checkOrder(p *plan.Plan) error {
	given := p.Request.AggregationOrder
	if given == nil || given.Rule == "audience_desc" || given.Rule == "given" ||
		slices.EqualFunc(slices.Sorted(slices.Values(given.Positions)), positions(p.Size()), func(a float64, b int) bool { return a == float64(b) }) {
		return nil
	}
	var value any = given.Positions[:min(len(given.Positions), fault.MaxFields)]
	if given.Positions == nil {
		value = given.Rule
	}
	return fault.Invalid("/aggregation_order", "aggregation_order %.40v must be audience_desc, given, or a list with each position from 0 to %d once", value, p.Size()-1)
}

// orderOf is the order of a plan that has passed checkOrder.
func orderOf(p *plan.Plan) Aggregation {
	order := positions(p.Size())
	switch given := p.Request.AggregationOrder; {
	case given == nil || given.Rule == "audience_desc":
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.R1[b], p.R1[a]) })
		return Aggregation{order, "audience_desc"}
	case given.Rule == "given":
		return Aggregation{order, "given"}
	default:
		for at, position := range given.Positions {
			order[at] = int(position)
		}
		return Aggregation{order, "custom"}
	}
}

// MeanCheck sets the returned distribution beside the contacts that the plan buys.
type MeanCheck struct {
	ProbabilitySum           float64 `json:"probability_sum"`
	MinimumProbability       float64 `json:"minimum_probability"`
	GrossMeanContacts        float64 `json:"gross_mean_contacts"`
	DistributionMeanContacts float64 `json:"distribution_mean_contacts"`
	MeanError                float64 `json:"mean_error"`
}

// checkedResult normalises the levels, and gives their MeanCheck with the Result.
func (j *joint) checkedResult(levels []float64) (*plan.Result, MeanCheck, error) {
	floats.Scale(1/floats.Sum(levels), levels)
	check := MeanCheck{
		ProbabilitySum: floats.Sum(levels), MinimumProbability: slices.Min(levels),
		GrossMeanContacts: j.MeanContacts(), DistributionMeanContacts: num.MeanLevel(levels),
	}
	check.MeanError = check.DistributionMeanContacts - check.GrossMeanContacts
	result, err := j.result(levels)
	return result, check, err
}

// AdjustedDiagnostics are those of a model whose levels can come out negative.
type AdjustedDiagnostics struct {
	MeanCheck
	NegativeMassAdjusted float64 `json:"negative_mass_adjusted"`
	CellsAdjusted        int     `json:"cells_adjusted"`
}

// adjustedResult sets negative levels to 0 first.
func (j *joint) adjustedResult(levels []float64) (result *plan.Result, d AdjustedDiagnostics, err error) {
	for contacts, level := range levels {
		if level < 0 {
			d.NegativeMassAdjusted -= level
			levels[contacts] = 0
		}
		if level < -j.Tolerance {
			d.CellsAdjusted++
		}
	}
	if result, d.MeanCheck, err = j.checkedResult(levels); err == nil && d.CellsAdjusted > 0 {
		result.Warnings.Add("negative_mass_adjusted", "%d levels of the distribution were negative, by %.3g in all, and were set to 0", d.CellsAdjusted, d.NegativeMassAdjusted)
	}
	// These models do not keep the plan's contacts, and mediaPlanR's numbers are kept all the same.
	const notableDrift = 0.005
	if drift := d.MeanError / d.GrossMeanContacts; err == nil && math.Abs(drift) > notableDrift {
		result.Warnings.Add("grp_differs", "this model's distribution has %.4g GRP, and the plan buys %.4g (%+.1f%%), so its frequency is off by as much; the default model keeps the plan's GRP",
			result.GRP, 100*d.GrossMeanContacts, 100*drift)
	}
	return result, d, err
}

// mechanism names how a vehicle's insertions are spread.
func (j *joint) mechanism(vehicle int) string {
	if j.Insertions[vehicle] == 1 {
		return "single_insertion"
	}
	return string(j.marginals[vehicle].shape.Kind)
}

// canonicalZero refuses a share with no contacts that the expansion puts outside 0 to 1, and clamps the others.
func (j *joint) canonicalZero(share float64) (float64, error) {
	if !(share >= -j.Tolerance && share <= 1+j.Tolerance) {
		return 0, fault.NotApplicable("/duplications", "the canonical expansion gives no contacts a probability of %.6g, outside 0 to 1; %s", share, plan.OtherModel)
	}
	return min(max(share, 0), 1), nil
}

// newOrderedJoint is newJoint for the models that combine vehicles in an order.
func newOrderedJoint(ctx context.Context, b *budget.Budget, p *plan.Plan, leastEigenvalue float64) (*joint, error) {
	j, err := newJoint(ctx, b, p, severalPartialAudiences, leastEigenvalue)
	if err == nil {
		j.order = orderOf(p)
	}
	return j, err
}
