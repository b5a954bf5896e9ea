package models

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/fault"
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

func aggregationReads(defaultTolerance float64) Reads {
	return Reads{R2: WhenRepeated, Duplications: Required, Arguments: func(p *Plan) error {
		p.tolerance = defaultTolerance
		if given := p.Request.Tolerance; given != nil {
			p.tolerance = *given
		}
		if p.tolerance <= 0 {
			return fault.Invalid("/tolerance", "tolerance %g must be above 0; leave it out for %g", p.tolerance, defaultTolerance)
		}
		return p.readOrder()
	}}
}

func positions(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func (p *Plan) readOrder() error {
	given, m := p.Request.AggregationOrder, p.Size()
	p.order.Order = positions(m)
	switch {
	case given == nil || given.Rule == "audience_desc":
		p.order.Rule = "audience_desc"
		slices.SortStableFunc(p.order.Order, func(a, b int) int { return cmp.Compare(p.R1[b], p.R1[a]) })
	case given.Rule == "given":
		p.order.Rule = "given"
	case slices.EqualFunc(slices.Sorted(slices.Values(given.Positions)), p.order.Order, func(a float64, b int) bool { return a == float64(b) }):
		p.order.Rule = "custom"
		for at, position := range given.Positions {
			p.order.Order[at] = int(position)
		}
	default:
		var value any = given.Positions[:min(len(given.Positions), fault.MaxFields)]
		if given.Positions == nil {
			value = given.Rule
		}
		return fault.Invalid("/aggregation_order", "aggregation_order %.40v must be audience_desc, given, or a list with each position from 0 to %d once", value, m-1)
	}
	return nil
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
func (j *joint) checkedResult(levels []float64) (*Result, MeanCheck, error) {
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
func (j *joint) adjustedResult(levels []float64) (result *Result, d AdjustedDiagnostics, err error) {
	for contacts, level := range levels {
		if level < 0 {
			d.NegativeMassAdjusted -= level
			levels[contacts] = 0
		}
		if level < -j.tolerance {
			d.CellsAdjusted++
		}
	}
	if result, d.MeanCheck, err = j.checkedResult(levels); err == nil && d.CellsAdjusted > 0 {
		result.Warnings.Add("negative_mass_adjusted", "%d levels of the distribution were negative, by %.3g in all, and were set to 0", d.CellsAdjusted, d.NegativeMassAdjusted)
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
	if !(share >= -j.tolerance && share <= 1+j.tolerance) {
		return 0, fault.NotApplicable("/duplications", "the canonical expansion gives no contacts a probability of %.6g, outside 0 to 1; %s", share, otherModel)
	}
	return min(max(share, 0), 1), nil
}
