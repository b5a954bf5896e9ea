package allocate

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
)

// purchase is what a plan buys of one flight.
type purchase struct {
	flight
	amount float64
	// byGeo divides the amount between the draft's geos. Nil divides it as drafted.
	byGeo []float64
}

// plan has a purchase for each paid channel.
type plan []purchase

func (pl plan) total() float64 {
	amounts := make([]float64, len(pl))
	for i := range pl {
		amounts[i] = pl[i].amount
	}
	return floats.SumCompensated(amounts)
}

// multipliers is, by geo, how many times the drafted media a purchase buys. Media that cost nothing have no price to
// buy them at: a channel with no drafted spend gets none, and a geo with none keeps what was drafted.
func (pu purchase) multipliers() []float64 {
	multipliers := make([]float64, len(pu.spendByGeo))
	for g, drafted := range pu.spendByGeo {
		switch {
		case pu.spend == 0:
		case pu.byGeo == nil:
			multipliers[g] = pu.amount / pu.spend
		case drafted == 0:
			multipliers[g] = 1
		default:
			multipliers[g] = pu.byGeo[g] / drafted
		}
	}
	return multipliers
}

// scored is a plan with its outcomes.
type scored struct {
	spend    float64
	channels []Channel
	// outcomes is the plan's total in each draw.
	outcomes []float64
}

// scoreCost is that of scoring a plan in which that many channels are given by geo.
func (p *planner) scoreCost(byGeo int) (cost budget.Cost) {
	const summaryCells, summaryWork, setUpWork = 40, 2000, 20
	count := p.count
	summaries := float64(3*len(p.flights) + 3 + byGeo*len(p.geos))
	cost = budget.Cost{Cells: summaries * summaryCells, Work: summaries * (summaryWork + analysis.SummaryWork*count)}
	for i := range p.flights {
		cost.Work += count*p.responsesWork(i, 2) + setUpWork*float64(len(p.flights[i].x)+p.model.Cells())
	}
	return cost
}

// scratchCells is what scoring holds at one time.
func (p *planner) scratchCells() float64 { return float64(len(p.geos)+4) * p.count }

// responsesWork estimates one draw's responses from the model's own series, which differs only in its size.
func (p *planner) responsesWork(flight, multipliers int) float64 {
	return p.model.Terms[flight].Media.ResponsesWork(p.grid, multipliers)
}

func (p *planner) score(ctx context.Context, pl plan) (scored, error) {
	result := scored{spend: pl.total(), outcomes: make([]float64, p.draws.Len())}
	for _, pu := range pl {
		channel, outcomes, err := p.scorePurchase(ctx, pu)
		if err != nil {
			return result, err
		}
		channel.PctOfSpend = num.Float(100 * pu.amount / result.spend)
		result.channels = append(result.channels, channel)
		floats.Add(result.outcomes, outcomes)
	}
	return result, nil
}

func (p *planner) scorePurchase(ctx context.Context, pu purchase) (channel Channel, outcomes []float64, err error) {
	count, geos, multipliers := p.draws.Len(), len(p.geos), pu.multipliers()
	if err := checkMultiplier(pu.flight, floats.Max(multipliers)); err != nil {
		return channel, nil, err
	}
	outcomes = make([]float64, count)
	rises, byGeo := make([]float64, count), make([]float64, len(pu.byGeo)*count)
	err = p.respond(ctx, pu.times(multipliers), 1, []float64{1, 1 + mmm.MarginalStep}, func(_, draw int, responses []float64) {
		outcomes[draw] = floats.Sum(responses[:geos])
		rises[draw] = floats.Sum(responses[geos:]) - outcomes[draw]
		for g := range pu.byGeo {
			byGeo[g*count+draw] = responses[g]
		}
	})
	if err != nil {
		return channel, nil, err
	}
	channel = Channel{
		Name: pu.name, Spend: pu.amount, IncrementalOutcome: p.summarizer.Summary(outcomes),
		MROI: p.summarizer.Summary(rises).Over(mmm.MarginalStep * pu.amount),
	}
	channel.ROI = channel.IncrementalOutcome.Over(pu.amount)
	for g, amount := range pu.byGeo {
		if err := p.budget.Check(ctx); err != nil {
			return channel, nil, err
		}
		summary := p.summarizer.Summary(byGeo[g*count:][:count])
		channel.Geos = append(channel.Geos, Geo{Name: p.geoName(g), Spend: amount, IncrementalOutcome: summary})
	}
	return channel, outcomes, nil
}

func (p *planner) advantage(of, over scored) Advantage {
	differences, better := floats.SubTo(make([]float64, len(of.outcomes)), of.outcomes, over.outcomes), 0.0
	for draw, difference := range differences {
		// The same plan, reached by other arithmetic, is not a better one.
		const noise = 1e-10
		if math.Abs(difference) <= noise*math.Abs(over.outcomes[draw]) {
			differences[draw] = 0
		} else if difference > 0 {
			better++
		}
	}
	return Advantage{Difference: p.summarizer.Summary(differences), ProbabilityBetter: better / float64(len(differences))}
}

func (s scored) allocation() Allocation {
	outcome := floats.Sum(s.outcomes) / float64(len(s.outcomes))
	return Allocation{
		Budget: s.spend, TotalIncrementalOutcome: num.Float(outcome), TotalROI: num.Float(outcome / s.spend),
		Profit: num.Float(outcome - s.spend), Channels: s.channels,
	}
}
