package analysis

// OfSpend is what the spend of the selected periods earned, whenever that arrived: without the carry-over of earlier
// media, and with its own. It is set when dates are selected.
type OfSpend struct {
	OutcomeOfSpend *Summary `json:"outcome_of_spend,omitzero"`
	ROIOfSpend     *Summary `json:"roi_of_spend,omitzero"`
	// MROIOfSpend is for single channels, and ProfitOfSpend for an outcome in money.
	MROIOfSpend   *Summary `json:"mroi_of_spend,omitzero"`
	ProfitOfSpend *Summary `json:"profit_of_spend,omitzero"`
}
