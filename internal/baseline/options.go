package baseline

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/num/dist"
	"reachmix/internal/wire"
)

// Options are the fields of a spec that choose the time effect.
type Options struct {
	AllowsNegative bool     `json:"allows_negative_aggregate_baseline,omitzero"`
	Knots          KnotSpec `json:"knots,omitzero"`
	EnableAKS      bool     `json:"enable_aks,omitzero"`
	// Holidays is a country.
	Holidays string  `json:"holidays,omitzero"`
	Events   []Event `json:"events,omitzero"`
	// Chosen holds the periods that an earlier build picked from the data, so that they are not picked again: another
	// processor or release may pick others.
	Chosen []int `json:"-"`
	// ChoseFromAllCells stands in for Chosen where that is lost. Meridian and release 0.1.0 let held-out cells pick too.
	ChoseFromAllCells bool `json:"-"`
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
	// Grain says which days each of those stands for.
	Grain calendar.Grain
	Geos  int
	// HeldOut marks the cells left out of the likelihood. It is nil when there are none.
	HeldOut []bool
	// Terms counts the model's channels, treatments and controls.
	Terms int
}

func (p Panel) trains(cell int) bool { return p.HeldOut == nil || !p.HeldOut[cell] }

// trainingStretch returns the first and the last period that has a training cell.
func (p Panel) trainingStretch() (first, last int) {
	for !p.trains(first) {
		first++
	}
	last = len(p.Times)*p.Geos - 1
	for !p.trains(last) {
		last--
	}
	return first / p.Geos, last / p.Geos
}

// KPI is the scaled KPI.
type KPI struct {
	Cells []float64
	// Mean is how far the KPI's mean is from 0, in the same units and to a few digits. A level's prior is widened to it,
	// so that media may explain any share of the KPI. At 0 none is.
	Mean float64
}

// Settable lists the parameters of any time effect whose priors a spec may set.
var Settable = slices.Concat([]string{KnotValues}, structureScales, []string{"geo_drift_ratio", "geo_drift_persistence"})

// Chooser returns the prior in force for a parameter.
type Chooser func(parameter string, fallback dist.Distribution) (dist.Distribution, error)

// Design is a time effect that has been checked against a panel, and has not yet seen the KPI.
type Design interface {
	// Blocks are those of the effect, as far as they are known.
	Blocks() []Block
	// Scales lists those that the effect is given, with their default priors.
	Scales() []Scale
	// Build returns the effect, with the options that would build it again.
	Build(ctx context.Context, b *budget.Budget, kpi KPI) (Effect, Options, error)
}

// Resolve refuses options that do not suit the panel. usualKnots makes Meridian's knots the effect that the options
// need not ask for.
func (o Options) Resolve(panel Panel, usualKnots bool, choose Chooser) (Design, error) {
	knots, events := o.EnableAKS || o.Knots.Count != nil || o.Knots.Periods != nil, o.Holidays != "" || len(o.Events) > 0
	switch {
	case knots && events:
		return nil, fault.Invalid("/spec/knots", "spec.knots and spec.enable_aks replace the whole time effect, of which spec.holidays and spec.events are part; "+
			"leave out the knots, or give the events as controls")
	case knots || usualKnots && !events:
		return o.resolveKnots(panel, choose)
	default:
		return o.resolveStructure(panel)
	}
}
