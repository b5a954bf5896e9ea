package analysis

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/fault"
	"reachmix/internal/mmm"
)

// Release is the product's version. Any other release may review a model differently.
const Release = "0.2.0"

// keptReview is a fit's review as its saved model holds it. That spares a budget or a forecast the pass over every draw
// and cell, which can take longer than its own work. Only the release that wrote it uses it, so its form may change.
type keptReview struct {
	Release  string         `json:"release"`
	Review   *Review        `json:"review"`
	Warnings fault.Warnings `json:"warnings"`
}

// KeepReview writes the report's review for Record.Kept.
func (r *Report) KeepReview() (jsontext.Value, error) {
	return json.Marshal(keptReview{Release, r.Review, r.reviewWarnings})
}

// readKept has no use for a review of another release, or one that does not suit the model.
func readKept(text jsontext.Value, m *mmm.Model) (kept keptReview, usable bool) {
	if json.Unmarshal(text, &kept) != nil || kept.Release != Release || kept.Review == nil {
		return kept, false
	}
	return kept, slices.EqualFunc(kept.Review.Channels, m.Terms[:m.Treated], func(c ChannelEvidence, t mmm.Term) bool { return c.Name == t.Name }) &&
		!slices.ContainsFunc(kept.Review.Checks.List(), func(c NamedVerdict) bool { return c.Finding == "" }) &&
		!slices.ContainsFunc(kept.Warnings, func(w fault.Warning) bool { return w.Code == "" })
}
