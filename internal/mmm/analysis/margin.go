package analysis

import (
	"cmp"

	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// Margin is the share of revenue that is left, after every cost but media. The zero value stands for all of it.
type Margin float64

// Check refuses a margin on an outcome that is not money.
func (m Margin) Check(scope *Scope) error {
	if m == 0 || scope.Outcome == Revenue {
		return nil
	}
	return fault.Invalid("/margin", "margin %g is a share of revenue, but the outcome is in units of the KPI; %s, or leave margin out", float64(m), scope.WayToMoney())
}

// WayToMoney tells how a request whose outcome is the KPI can have revenue.
func (s *Scope) WayToMoney() string {
	if s.Model.Data.HasRevenuePerKPI {
		return "leave out selection.use_kpi"
	}
	return "fit with data.revenue_per_kpi"
}

// Economics turns outcomes into profit. Its figures are null unless the outcome is money.
type Economics struct {
	Margin num.Float `json:"margin"`
	// BreakEvenROI is the ROI at which profit is 0.
	BreakEvenROI num.Float `json:"break_even_roi"`
	Currency     string    `json:"currency,omitzero"`
}

// In applies the margin to a scope's outcome.
func (m Margin) In(scope *Scope) Economics {
	share := num.Float(cmp.Or(m, 1))
	if scope.Outcome != Revenue {
		share = num.Null()
	}
	return Economics{Margin: share, BreakEvenROI: 1 / share, Currency: scope.Model.Data.Currency}
}

// HasProfit reports whether the outcome is money.
func (e Economics) HasProfit() bool { return e.Margin > 0 }

// Profit is margin × outcome − spend.
func (e Economics) Profit(outcome num.Float, spend float64) num.Float {
	return e.Margin*outcome - num.Float(spend)
}

// ProfitOf is Profit for an outcome in every draw, or nil.
func (e Economics) ProfitOf(outcome Summary, spend float64) *Summary {
	if !e.HasProfit() {
		return nil
	}
	for _, figure := range []*num.Float{&outcome.Mean, &outcome.Median, &outcome.CILo, &outcome.CIHi} {
		*figure = e.Profit(*figure, spend)
	}
	outcome.SD *= e.Margin
	return &outcome
}
