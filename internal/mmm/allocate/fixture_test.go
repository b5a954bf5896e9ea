package allocate

import (
	"context"
	"hash/fnv"
	"maps"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num/numtest"
	"reachmix/internal/wire"
)

type object = map[string]any

// fixture is simulated data with made-up draws. A draw depends on names alone, never on positions.
type fixture struct {
	testing.TB
	block simulate.Block
	data  *dataset.Data
	spec  object
	count int
	// slopes are the typical Hill slopes of the channels of impressions that do not have 1.
	slopes map[string]float64
	draws  *draws.Set
}

func newFixture(t testing.TB, options simulate.Options, spec object) *fixture {
	f := &fixture{TB: t, spec: object{"knots": 1}, count: 12}
	maps.Copy(f.spec, spec)
	return f.withData(simulate.New(options).Data)
}

func (f fixture) withData(block simulate.Block) *fixture {
	data, err := dataset.Load(f.Context(), budget.Unlimited(), decode[dataset.Input](f, block))
	if err != nil {
		f.Fatal(err)
	}
	f.block, f.data, f.draws = block, data, nil
	return &f
}

// sShaped gives the channels these slopes, in order.
func (f *fixture) sShaped(slopes ...float64) *fixture {
	f.slopes = map[string]float64{}
	for i, slope := range slopes {
		f.slopes[f.name(i)] = slope
	}
	f.spec["prior"] = object{"slope_m": object{"family": "lognormal", "loc": 0.5, "scale": 0.5}}
	return f
}

func (f *fixture) name(channel int) string { return f.data.Channels[channel].Name }

// value is a parameter's draw. What follows a # in a geo's name is its identity, so that geos can be renamed.
func (f *fixture) value(parameter, channel, geo string, draw int) float64 {
	hash := fnv.New64a()
	hash.Write([]byte(parameter + channel + geo[strings.Index(geo, "#")+1:]))
	typical := 0.6 + 0.8*rand.New(rand.NewPCG(hash.Sum64(), 0)).Float64()
	jitter := 0.85 + 0.3*rand.New(rand.NewPCG(hash.Sum64(), uint64(draw)+1)).Float64()
	switch parameter {
	case "alpha":
		return 0.5 * typical * jitter
	case "slope":
		if slope, given := f.slopes[channel]; given {
			return slope * jitter
		}
		return 1
	}
	return typical * jitter
}

func (f *fixture) drawSet() *draws.Set {
	if f.draws != nil {
		return f.draws
	}
	geos := f.data.Geos
	tensors := map[string]wire.Tensor{"knot_values": wire.NewTensor(1, f.count, 1), "tau_g": wire.NewTensor(1, f.count, len(geos))}
	for _, kind := range []dataset.Kind{dataset.Media, dataset.RF} {
		var names []string
		for _, channel := range f.data.Channels {
			if channel.Kind == kind {
				names = append(names, channel.Name)
			}
		}
		if names == nil {
			continue
		}
		for _, parameter := range []string{"alpha", "ec", "slope"} {
			tensor := wire.NewTensor(1, f.count, len(names))
			for i := range tensor.Values {
				tensor.Values[i] = f.value(parameter, names[i%len(names)], "", i/len(names))
			}
			tensors[parameter+"_"+kind.Suffix()] = tensor
		}
		tensor := wire.NewTensor(1, f.count, len(geos), len(names))
		for i := range tensor.Values {
			tensor.Values[i] = f.value("beta", names[i%len(names)], geos[i/len(names)%len(geos)], i/len(names)/len(geos))
		}
		tensors["beta_g"+kind.Suffix()] = tensor
	}
	f.draws = &draws.Set{Tensors: tensors}
	return f.draws
}

func decode[T any](t testing.TB, value any) *T {
	t.Helper()
	text, err := json.Marshal(value)
	decoded := new(T)
	if err == nil {
		err = json.Unmarshal(text, decoded, json.RejectUnknownMembers(true))
	}
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

// question is what a test asks, under the names of a request's fields.
type question struct {
	Spec         mmm.Spec           `json:"spec"`
	Selection    analysis.Selection `json:"selection"`
	Output       analysis.Output    `json:"output"`
	Future       *Future            `json:"future"`
	Optimization Optimization       `json:"optimization"`
	Margin       analysis.Margin    `json:"margin"`
	Frontier     Frontier           `json:"frontier"`
	Scenarios    []Scenario         `json:"scenarios"`

	ground Ground
	store  *draws.Store
}

func (f *fixture) ask(fields object) *question {
	all := object{"spec": f.spec}
	maps.Copy(all, fields)
	q := decode[question](f, all)
	layout, err := mmm.Resolve(f.data, q.Spec.ForDraws(""))
	f.check(err)
	model, err := layout.Build(f.Context(), budget.Unlimited())
	f.check(err)
	scope, err := q.Selection.Resolve(model)
	f.check(err)
	supplied, err := draws.PlanImport(model, f.drawSet())
	f.check(err)
	q.store, err = supplied.Run(f.Context(), budget.Unlimited())
	f.check(err)
	q.ground = Ground{Scope: scope, Future: q.Future, Draws: float64(f.count), Margin: q.Margin}
	return q
}

func (q *question) optimize(ctx context.Context, b *budget.Budget) (*Optimum, error) {
	job, err := Optimize(ctx, b, q.ground, &q.Optimization, q.Frontier)
	if err != nil {
		return nil, err
	}
	return reserveAndRun(ctx, b, job, q.store)
}

func (q *question) compare(ctx context.Context, b *budget.Budget) (*Comparison, error) {
	job, err := Scenarios(ctx, b, q.ground, q.Scenarios)
	if err != nil {
		return nil, err
	}
	return reserveAndRun(ctx, b, job, q.store)
}

func reserveAndRun[R any](ctx context.Context, b *budget.Budget, job *Job[R], store *draws.Store) (*R, error) {
	if err := b.Reserve(ctx, job.Cost); err != nil {
		return nil, err
	}
	return job.Run(ctx, store)
}

func (f *fixture) tryOptimize(fields object) (*Optimum, error) {
	return f.ask(fields).optimize(f.Context(), budget.Unlimited())
}

func (f *fixture) tryScenarios(fields object) (*Comparison, error) {
	return f.ask(fields).compare(f.Context(), budget.Unlimited())
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) optimize(fields object) *Optimum {
	f.Helper()
	result, err := f.tryOptimize(fields)
	f.check(err)
	return result
}

func (f *fixture) scenarios(fields object) *Comparison {
	f.Helper()
	result, err := f.tryScenarios(fields)
	f.check(err)
	return result
}

func (f *fixture) analyze(fields object) *analysis.Report {
	f.Helper()
	q := f.ask(fields)
	report, _, err := analysis.Analyze(f.Context(), budget.Unlimited(), analysis.Supplied, q.store, q.ground.Scope, &q.Output, analysis.Question{}, analysis.Record{})
	f.check(err)
	return report
}

// periods selects a run of them.
func (f *fixture) periods(first, count int) object {
	return object{"start": f.data.Times[first], "end": f.data.Times[first+count-1]}
}

func near[A, B ~float64](t testing.TB, what string, got A, want B, tolerance float64) {
	t.Helper()
	if !numtest.Near(float64(got), float64(want), tolerance*math.Abs(float64(want))) {
		t.Errorf("%s = %.13g, want %.13g", what, float64(got), float64(want))
	}
}
