package baseline

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/num/dist"
	"reachmix/internal/wire"
)

// Options are the fields of a spec that choose the time effect.
type Options struct {
	AllowsNegative bool     `json:"allows_negative_aggregate_baseline,omitzero"`
	Knots          KnotSpec `json:"knots,omitzero"`
	EnableAKS      bool     `json:"enable_aks,omitzero"`
	// Chosen holds the periods that an earlier build picked from the data, so that they are not picked again: another
	// processor or release may pick others.
	Chosen []int `json:"-"`
}

// KnotSpec is a number of knots or a list of their periods.
type KnotSpec struct {
	Count   *int
	Periods []int
}

// MarshalJSONTo writes the form that was given.
func (k KnotSpec) MarshalJSONTo(enc *jsontext.Encoder) error {
	return wire.MarshalEither(enc, k.Count != nil, k.Count, k.Periods)
}

// UnmarshalJSONFrom reads either form.
func (k *KnotSpec) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return wire.UnmarshalEither(dec, '0', &k.Count, &k.Periods)
}

// Panel is the shape of the data that a time effect is for.
type Panel struct {
	Times []calendar.Date
	Geos  int
	// HeldOut marks the cells left out of the likelihood. It is nil when there are none.
	HeldOut []bool
	// Terms counts the model's channels, treatments and controls.
	Terms int
}

func (p Panel) trains(cell int) bool { return p.HeldOut == nil || !p.HeldOut[cell] }

// Settable lists the parameters of any time effect whose priors a spec may set.
var Settable = []string{KnotValues}

// Chooser returns the prior in force for a parameter.
type Chooser func(parameter string, fallback dist.Distribution) (dist.Distribution, error)

// Design is a time effect that has been checked against a panel, and has not yet seen the KPI.
type Design interface {
	// Blocks are those of the effect, as far as they are known.
	Blocks() []Block
	// Build returns the effect for a scaled KPI, by cell, with the options that would build it again.
	Build(ctx context.Context, b *budget.Budget, y []float64) (Effect, Options, error)
}

// Resolve refuses options that do not suit the panel.
func (o Options) Resolve(panel Panel, choose Chooser) (Design, error) {
	return o.resolveKnots(panel, choose)
}
