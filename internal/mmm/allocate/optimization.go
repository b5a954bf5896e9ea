package allocate

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/allocate/solver"
	"reachmix/internal/num/dist"
)

// Method is a way to search for the best allocation.
type Method string

// The methods.
const (
	// Grid is Meridian's greedy search over rounded amounts, in Meridian's accounts.
	Grid Method = "grid"
	// Exact spends a fixed budget in full, and ends where no allowed shift of money gains.
	Exact Method = "exact"
)

const (
	defaultGtol = 1e-4
	// How far a channel may move from its initial spend, as a share of it, under a fixed and a flexible budget.
	fixedLeeway, flexibleLeeway = 0.3, 1
	// shareSlack is how far from 1 shares may sum.
	shareSlack = 1e-3
)

// Optimization says what to optimise for, and within which limits.
type Optimization struct {
	Method      Method   `json:"method,omitzero"`
	FixedBudget *bool    `json:"fixed_budget,omitzero"`
	Budget      *float64 `json:"budget,omitzero" validate:"excluded_if=FixedBudget false"`
	TargetROI   *float64 `json:"target_roi,omitzero" validate:"excluded_unless=FixedBudget false"`
	TargetMROI  *float64 `json:"target_mroi,omitzero" validate:"excluded_unless=FixedBudget false,excluded_with=TargetROI"`
	Gtol        float64  `json:"gtol,omitzero"`

	Shares    map[string]float64   `json:"share_of_spend,omitzero"`
	Lower     dist.ByName[float64] `json:"spend_constraint_lower,omitzero"`
	Upper     dist.ByName[float64] `json:"spend_constraint_upper,omitzero"`
	Bounds    map[string]Bounds    `json:"bounds,omitzero"`
	ByGeo     bool                 `json:"by_geo,omitzero"`
	GeoBounds map[string]Bounds    `json:"geo_bounds,omitzero" validate:"excluded_unless=ByGeo true"`

	ByPeriod     bool           `json:"by_period,omitzero"`
	PeriodBounds []PeriodBounds `json:"period_bounds,omitzero" validate:"excluded_unless=ByPeriod true"`
	// MediaContinue, the default, times a plan by period as if its channels went on after the window.
	MediaContinue *bool `json:"media_continue,omitzero" validate:"excluded_unless=ByPeriod true"`
	// Caution is the weight on the worst fifth of the draws, from 0 to 1.
	Caution float64 `json:"caution,omitzero"`

	UseOptimalFrequency *bool    `json:"use_optimal_frequency,omitzero"`
	MaxFrequency        *float64 `json:"max_frequency,omitzero"`
}

// Bounds is a range of money. An end that is left out is open.
type Bounds struct {
	Lower float64  `json:"lower,omitzero"`
	Upper *float64 `json:"upper,omitzero"`
}

func (b Bounds) limits() solver.Limits {
	return solver.Limits{Lower: b.Lower, Upper: valueOr(b.Upper, math.Inf(1))}
}

func valueOr[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}

func (o *Optimization) fixed() bool { return valueOr(o.FixedBudget, true) }

// Check refuses what the grid method cannot do.
func (o *Optimization) Check(future bool, frontier Frontier) error {
	if o.Method == Grid && (future || frontier.Wanted() || o.Bounds != nil || o.ByGeo || o.scheduled()) {
		return fault.Invalid("/optimization/method", "the grid method cannot take future, bounds, by_geo, by_period, caution or output.frontier; set method to exact, or leave it out")
	}
	return nil
}

// seeksProfit reports whether neither a budget nor a target says how much to spend.
func (o *Optimization) seeksProfit() bool {
	return !o.fixed() && o.TargetROI == nil && o.TargetMROI == nil
}

// scheduled reports whether the goal needs a scheduleSearch.
func (o *Optimization) scheduled() bool { return o.ByPeriod || o.Caution > 0 }

// CheckNames refuses what does not fit the model's channels and geos.
func (o *Optimization) CheckNames(m *mmm.Layout) error {
	channels := paidNames(m)
	for i, bounds := range o.PeriodBounds {
		if _, err := channels.Find(fault.Pointer("optimization", "period_bounds", i, "channel"), bounds.Channel); err != nil && bounds.Channel != "" {
			return err
		}
	}
	if err := cmp.Or(
		channels.CheckKeys("/optimization/share_of_spend", sortedKeys(o.Shares)),
		channels.CheckKeys("/optimization/spend_constraint_lower", o.Lower.Names()),
		channels.CheckKeys("/optimization/spend_constraint_upper", o.Upper.Names()),
		checkBounds("bounds", o.Bounds, channels),
		checkBounds("geo_bounds", o.GeoBounds, mmm.NewNames("geo", m.Data.Geos)),
	); err != nil || o.Shares == nil {
		return err
	}
	var sum float64
	for _, term := range m.Terms[:m.Paid] {
		share, given := o.Shares[term.Name]
		if !given {
			return fault.Invalid("/optimization/share_of_spend", "share_of_spend leaves out %s; give every paid channel a share, 0 if need be", term.Name)
		}
		sum += share
	}
	if math.Abs(sum-1) > shareSlack*(1+1e-9) {
		return fault.Invalid("/optimization/share_of_spend", "share_of_spend sums to %.6g; the shares must sum to 1, within %g", sum, shareSlack)
	}
	return nil
}

func checkBounds(field string, bounds map[string]Bounds, names mmm.Names) error {
	for _, name := range sortedKeys(bounds) {
		pointer := fault.Pointer("optimization", field, name)
		if _, err := names.Find(pointer, name); err != nil {
			return err
		}
		if within := bounds[name].limits(); within.Lower > within.Upper {
			return fault.Invalid(pointer, "%s of %s: lower %s is above upper %s; swap them, or make them equal to hold the spend still",
				field, name, money(within.Lower), money(within.Upper))
		}
	}
	return nil
}

func sortedKeys[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

// initialAmounts divides the budget by the given shares, or as drafted.
func (o *Optimization) initialAmounts(d *draft) []float64 {
	amounts := make([]float64, len(d.flights))
	for i, f := range d.flights {
		if o.Shares == nil {
			amounts[i] = f.spend * (o.amount(d) / d.window.Spend)
		} else {
			amounts[i] = o.amount(d) * o.Shares[f.name]
		}
	}
	return amounts
}

func (o *Optimization) amount(d *draft) float64 { return valueOr(o.Budget, d.window.Spend) }

// relativeLimits is the range that the spend constraints leave a channel around its initial amount.
func (o *Optimization) relativeLimits(channel string, initial float64) solver.Limits {
	leeway := float64(flexibleLeeway)
	if o.fixed() {
		leeway = fixedLeeway
	}
	upper := min((1+o.Upper.Or(channel, leeway))*initial, math.MaxFloat64/2)
	return solver.Limits{Lower: (1 - o.Lower.Or(channel, leeway)) * initial, Upper: upper}
}
