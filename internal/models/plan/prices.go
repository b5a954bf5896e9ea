package plan

import (
	"cmp"
	"math"
	"slices"

	"reachmix/internal/num"
)

// MostMoney is far above any price in any currency, and keeps every sum of prices finite.
const MostMoney = 1e18

// MoneyRounding is the relative gap within which a spend meets a threshold.
const MoneyRounding = 1e-12

// mostTiers is more than any rate card has.
const mostTiers = 20

// Tier discounts all of a line's units once its net spend gets to FromSpend.
type Tier struct {
	FromSpend float64 `json:"from_spend"`
	Discount  float64 `json:"discount"`
}

// Price is a line's rate card.
type Price struct {
	// Unit is the list price of an amount of 1, or NaN.
	Unit float64
	// A line takes nothing, or from MinSpend to MaxSpend.
	MinSpend, MaxSpend float64
	// Tiers rise in spend and in discount.
	Tiers []Tier
}

// Known reports whether the line has a price.
func (p *Price) Known() bool { return !math.IsNaN(p.Unit) }

// DiscountFor is that of the best tier that an amount gets to.
func (p *Price) DiscountFor(amount float64) float64 {
	for _, tier := range slices.Backward(p.Tiers) {
		if amount*p.Unit*(1-tier.Discount) >= tier.FromSpend*(1-MoneyRounding) {
			return tier.Discount
		}
	}
	return 0
}

// Cost is the net spend for an amount.
func (p *Price) Cost(amount float64) float64 { return amount * (p.Unit * (1 - p.DiscountFor(amount))) }

// Buys is the amount for a net spend.
func (p *Price) Buys(spend float64) float64 {
	for _, tier := range slices.Backward(p.Tiers) {
		if spend >= tier.FromSpend*(1-MoneyRounding) {
			return spend / (p.Unit * (1 - tier.Discount))
		}
	}
	return spend / p.Unit
}

func (r *lineReader) money(i int, field []any, value float64) float64 {
	if !(value >= 0 && value <= MostMoney) {
		r.refuse(&r.invalid, i, field, "%s %.10g is outside 0 to %g", field[len(field)-1], value, MostMoney)
	}
	return value
}

func (r *lineReader) readPrice(i int, terms *Terms) Price {
	price := Price{Unit: math.NaN(), MaxSpend: math.Inf(1)}
	if terms.MinSpend != nil {
		price.MinSpend = r.money(i, at("min_spend"), *terms.MinSpend)
	}
	if terms.MaxSpend != nil {
		if price.MaxSpend = r.money(i, at("max_spend"), *terms.MaxSpend); price.MaxSpend < price.MinSpend {
			r.refuse(&r.invalid, i, at("max_spend"), "max_spend %.10g is below min_spend %.10g; raise one or lower the other", price.MaxSpend, price.MinSpend)
		}
	}
	if len(terms.PriceTiers) > mostTiers {
		r.refuse(&r.invalid, i, at("price_tiers"), "it has %d price tiers; give at most %d", len(terms.PriceTiers), mostTiers)
		return price
	}
	price.Tiers = slices.SortedStableFunc(slices.Values(terms.PriceTiers), func(a, b Tier) int { return cmp.Compare(a.FromSpend, b.FromSpend) })
	for rank, tier := range price.Tiers {
		k := slices.Index(terms.PriceTiers, tier)
		r.money(i, at("price_tiers", k, "from_spend"), tier.FromSpend)
		switch field := at("price_tiers", k, "discount"); {
		case !(tier.Discount >= 0 && tier.Discount < 1):
			r.refuse(&r.invalid, i, field, "discount %.10g must be from 0 to below 1, whatever the unit; write 13%% as 0.13", tier.Discount)
		case rank > 0 && (tier.Discount < price.Tiers[rank-1].Discount || tier.FromSpend == price.Tiers[rank-1].FromSpend):
			r.refuse(&r.invalid, i, field, "the discount is %.10g from a spend of %.10g, and %.10g from %.10g; each tier needs a higher spend, and no less discount",
				price.Tiers[rank-1].Discount, price.Tiers[rank-1].FromSpend, tier.Discount, tier.FromSpend)
		}
	}
	return price
}

// Tidy rounds to 15 digits, which undoes the last bit that a change of unit leaves: 7% is then exactly 7.
func Tidy(x float64) float64 { return num.Significant(x, 15) }
