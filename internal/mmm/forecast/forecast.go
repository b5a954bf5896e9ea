// Package forecast predicts the outcome of the periods that follow a mix model's data.
//
// A future's media count as the model fitted them, allowance included: they are taken as what will happen, along with
// the demand that such spend has gone with. What a change of plan would cause is for package allocate to say.
package forecast

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/baseline"
	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/media"
)

// Forecast has predictive intervals: they hold the noise of single periods, as well as the doubt about the model.
type Forecast struct {
	// Outcome is the unit: revenue or kpi.
	Outcome         string         `json:"outcome"`
	ConfidenceLevel float64        `json:"confidence_level"`
	Currency        string         `json:"currency,omitzero"`
	OverTime        []Period       `json:"over_time"`
	Total           analysis.Brief `json:"total"`
	TotalBaseline   analysis.Brief `json:"total_baseline"`
	// History is the actual outcome of the periods that lead up to it.
	History []Actual `json:"history"`
}

// Period is one period's forecast, over the selected geos.
type Period struct {
	Time     calendar.Date  `json:"time"`
	Outcome  analysis.Brief `json:"outcome"`
	Baseline analysis.Brief `json:"baseline"`
}

// Actual is one past period's outcome.
type Actual struct {
	Time   calendar.Date `json:"time"`
	Actual float64       `json:"actual"`
}

// Forecaster is a future laid out for a model.
type Forecaster struct {
	Warnings fault.Warnings

	scope    *analysis.Scope
	times    []calendar.Date
	scenario *mmm.Scenario
	time     baseline.Continuation
}

// New takes the geos and the unit of a scope, whose periods it does not read.
func New(scope *analysis.Scope, future *dataset.Future) (*Forecaster, error) {
	m := scope.Model
	f := &Forecaster{scope: scope, times: future.Times, time: m.Time.Continue(m.Data.NextTimes(len(future.Times) + 1))}
	return f, f.layOut(scope, future)
}

// Cost is that of a forecast from count draws.
func (f *Forecaster) Cost(count float64) budget.Cost {
	const perNormal, perCoefficient, cellsPerPeriod = 10, 0.5, 40
	m, periods := f.scope.Model, float64(len(f.times))
	cells := periods * float64(m.G)
	perDraw := m.ForwardWork()*(1+cells/float64(m.Cells())) + 3*perNormal*cells +
		periods*(perCoefficient*float64(baseline.Size(m.Blocks))+2*analysis.SummaryWork)
	return budget.Cost{Cells: (2*count+cellsPerPeriod)*periods + 8*float64(len(m.Terms))*(cells+float64(m.Cells())), Work: count * perDraw}
}

// Paths holds a drawn future for each draw of the model: by period, then by draw.
type Paths struct{ Outcome, Baseline [][]float64 }

// Total sums a table of Paths over its periods.
func Total(byPeriod [][]float64) []float64 {
	total := make([]float64, len(byPeriod[0]))
	for _, values := range byPeriod {
		floats.Add(total, values)
	}
	return total
}

// stream makes a model's forecast the same each time.
const stream = 0x6675747572

// Draw simulates the future once under each draw.
func (f *Forecaster) Draw(ctx context.Context, b *budget.Budget, store *draws.Store) (Paths, error) {
	var paths Paths
	for range f.times {
		paths.Outcome, paths.Baseline = append(paths.Outcome, make([]float64, store.Len())), append(paths.Baseline, make([]float64, store.Len()))
	}
	return paths, mmm.EachBlock(ctx, b, store.Len(), f.newSimulator, func(s *simulator, block mmm.Block) error {
		var p mmm.Params
		random := rand.New(rand.NewPCG(stream, uint64(block.Index)))
		return block.Each(func(draw int) {
			store.View(draw, &p)
			s.drawNoise(&p, random)
			f.time(s.mu, p.Time, s.Model.TimeScales.Of(p.Scales), random)
			p.Mu = s.mu
			prediction := s.Predict(&p)
			s.record(paths.Outcome, draw, prediction.Expected)
			s.record(paths.Baseline, draw, prediction.Baseline)
		})
	})
}

// simulator is one goroutine's scratch space.
type simulator struct {
	*mmm.Evaluator
	// past is nil unless geos have a drift of their own to carry on.
	past                       *mmm.Likelihood
	noiseByCell                media.Cells
	mu, noise, sums, geoSigmas []float64
}

func (f *Forecaster) newSimulator() *simulator {
	m, periods := f.scope.Model, len(f.times)
	s := &simulator{
		Evaluator: f.scenario.NewEvaluator(), noiseByCell: f.scenario.Grid.NewCells(),
		mu: make([]float64, periods), noise: make([]float64, periods), sums: make([]float64, periods), geoSigmas: make([]float64, m.G),
	}
	if !m.Local.Empty() {
		s.past = m.NewLikelihood()
	}
	return s
}

// drawNoise sets each period's noise, as an outcome.
func (s *simulator) drawNoise(p *mmm.Params, random *rand.Rand) {
	for g := range s.geoSigmas {
		s.geoSigmas[g] = p.SigmaOf(g)
	}
	for cell := range s.noiseByCell {
		s.noiseByCell[cell] = s.geoSigmas[cell%len(s.geoSigmas)] * random.NormFloat64()
	}
	if s.past != nil && floats.Min(s.geoSigmas) > 0 && !math.IsNaN(s.past.Log(p)) {
		s.past.Local.Continue(s.noiseByCell, s.geoSigmas, random)
	}
	floats.Mul(s.noiseByCell, s.Weight)
	s.Workspace.PeriodSums(s.noise, nil, s.noiseByCell)
}

func (s *simulator) record(byPeriod [][]float64, draw int, cells media.Cells) {
	s.Workspace.PeriodSums(s.sums, nil, cells)
	for t, sum := range s.sums {
		byPeriod[t][draw] = sum + s.noise[t]
	}
}

// Run returns the forecast, with intervals of that level or of the default for 0.
func (f *Forecaster) Run(ctx context.Context, b *budget.Budget, store *draws.Store, level float64) (*Forecast, error) {
	paths, err := f.Draw(ctx, b, store)
	if err != nil {
		return nil, err
	}
	s := analysis.NewSummarizer(store, level)
	forecast := &Forecast{
		Outcome: f.scope.Outcome, Currency: f.scope.Model.Data.Currency, ConfidenceLevel: cmp.Or(level, analysis.DefaultConfidenceLevel),
		Total: s.Brief(Total(paths.Outcome)), TotalBaseline: s.Brief(Total(paths.Baseline)),
	}
	for t, date := range f.times {
		if err := b.Check(ctx); err != nil {
			return nil, err
		}
		forecast.OverTime = append(forecast.OverTime, Period{Time: date, Outcome: s.Brief(paths.Outcome[t]), Baseline: s.Brief(paths.Baseline[t])})
	}
	for t, date := range f.scope.Model.Data.Times {
		forecast.History = append(forecast.History, Actual{Time: date, Actual: f.scope.ActualIn(t)})
	}
	return forecast, nil
}
