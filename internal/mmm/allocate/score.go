package allocate

import (
	"context"
	"math"
	"slices"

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
	// byPeriod, if the reply is to show it, is the amount by period and then by any geos of byGeo.
	byPeriod []float64
	// flighted is set if x is what byPeriod buys, and not the draft that the amount scales.
	flighted bool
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
		case pu.flighted:
			multipliers[g] = 1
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

// scoreTolerance is the error allowed in the shapes behind a reported outcome, and witnessTolerance that in the
// outcome itself. Both are far below what the draws can tell.
const scoreTolerance, witnessTolerance = 1e-9, 1e-8

// scoreCost is that of scoring a plan in which that many channels are given by geo.
func (p *planner) scoreCost(byGeo int) budget.Cost {
	const summaryCells, summaryWork, setUpWork = 40, 2000, 20
	summaries := float64(4*len(p.flights) + 5 + byGeo*len(p.geos))
	cost := budget.Cost{Cells: summaries * summaryCells, Work: summaries * (summaryWork + analysis.SummaryWork*p.count)}
	cost.WorstWork = cost.Work
	for _, f := range p.flights {
		setUp, work := setUpWork*float64(len(f.x)+p.model.Cells()), p.responsesWork(f, 2)
		cost.Work += setUp + min(p.count*work, usualRank*(work+p.count*mixingWork*float64(2*len(p.geos))))
		cost.WorstWork += setUp + (p.count+largestRank)*work + p.skeletonWork()
	}
	return cost
}

// skeletonWork bounds that of finding one.
func (p *planner) skeletonWork() float64 {
	rank := p.affordableRank(math.Inf(1))
	return p.count * eliminationWork * float64(probesFor(rank)*(rank+p.lags()+usualRank))
}

// scratchCells is what scoring holds at one time.
func (p *planner) scratchCells() float64 { return float64(len(p.geos)+len(p.flights)+4) * p.count }

// scoredPurchase is a purchase with its outcome in each draw.
type scoredPurchase struct {
	channel  Channel
	outcomes []float64
}

// score gives a plan's outcomes. Its detail is those of its geos, and its periods.
func (p *planner) score(ctx context.Context, pl plan, detail bool) (scored, error) {
	result := scored{spend: pl.total(), outcomes: make([]float64, p.draws.Len())}
	for _, pu := range pl {
		one, known := p.scaled[scaling{pu.term, pu.amount}]
		if !known || !pu.onlyScales() {
			all, err := p.scorePurchases(ctx, pu, []float64{pu.amount}, detail)
			if err != nil {
				return result, err
			}
			one = all[0]
		}
		one.channel.PctOfSpend = num.Float(100 * pu.amount / result.spend)
		result.channels = append(result.channels, one.channel)
		floats.Add(result.outcomes, one.outcomes)
	}
	return result, nil
}

// scaling names a purchase that only scales its flight.
type scaling struct {
	term   int
	amount float64
}

func (pu purchase) onlyScales() bool {
	return pu.byGeo == nil && pu.byPeriod == nil && pu.frequency == nil
}

// scoreScalings scores ahead the purchases of some plans that only scale a flight, as those share one adstock.
func (p *planner) scoreScalings(ctx context.Context, plans []plan) error {
	clear(p.scaled)
	for i, f := range p.flights {
		var amounts []float64
		for _, pl := range plans {
			if pl[i].onlyScales() && !slices.Contains(amounts, pl[i].amount) {
				amounts = append(amounts, pl[i].amount)
			}
		}
		if amounts == nil {
			continue
		}
		scores, err := p.scorePurchases(ctx, purchase{flight: f, amount: f.spend}, amounts, false)
		if err != nil {
			return err
		}
		for j, amount := range amounts {
			p.scaled[scaling{f.term, amount}] = scores[j]
		}
	}
	return nil
}

// scorePurchases scores a purchase at each of some amounts. Only one that just scales its flight may take others than its own.
func (p *planner) scorePurchases(ctx context.Context, pu purchase, amounts []float64, detail bool) ([]scoredPurchase, error) {
	count, geos, multipliers := p.draws.Len(), len(p.geos), pu.multipliers()
	var times []float64
	for _, amount := range amounts {
		k := 1.0
		if pu.amount > 0 {
			k = amount / pu.amount
		}
		if err := checkMultiplier(pu.flight, k*floats.Max(multipliers)); err != nil {
			return nil, err
		}
		times = append(times, k, k*(1+mmm.MarginalStep))
	}
	if !detail {
		pu.byGeo, pu.byPeriod = nil, nil
	}
	skeleton, err := p.skeletonOf(ctx, pu.flight, scoreTolerance, p.plans*p.responsesWork(pu.flight, 2))
	if err != nil {
		return nil, err
	}
	totals, byGeo := slices.Collect(slices.Chunk(make([]float64, len(times)*count), count)), make([]float64, len(pu.byGeo)*count)
	err = p.respond(ctx, pu.times(multipliers), skeleton, witnessTolerance, times, func(draw int, coefficients, responses []float64) {
		for i, total := range totals {
			total[draw] = floats.Dot(coefficients, responses[i*geos:][:geos])
		}
		for g := range pu.byGeo {
			byGeo[g*count+draw] = coefficients[g] * responses[g]
		}
	})
	scores := make([]scoredPurchase, len(amounts))
	for i := 0; i < len(amounts) && err == nil; i++ {
		pu.amount = amounts[i]
		floats.Sub(totals[2*i+1], totals[2*i])
		scores[i].outcomes = totals[2*i]
		scores[i].channel, err = p.summarize(ctx, pu, totals[2*i], totals[2*i+1], byGeo)
	}
	return scores, err
}

// summarize takes, by draw, a purchase's outcome, its rise with a little more spend, and the outcome of each geo.
func (p *planner) summarize(ctx context.Context, pu purchase, outcomes, rises, byGeo []float64) (Channel, error) {
	outcome := p.summarizer.Summary(outcomes)
	channel := Channel{
		Name: pu.name, Spend: pu.amount, IncrementalOutcome: outcome, ROI: outcome.Over(pu.amount),
		MROI: p.summarizer.Summary(rises).Over(mmm.MarginalStep * pu.amount), Profit: p.setting.ProfitOf(outcome, pu.amount),
		Periods: p.periodsOf(pu, 0, max(len(pu.byGeo), 1)),
	}
	for g, amount := range pu.byGeo {
		if err := p.budget.Check(ctx); err != nil {
			return channel, err
		}
		summary := p.summarizer.Summary(byGeo[g*len(outcomes):][:len(outcomes)])
		channel.Geos = append(channel.Geos, Geo{Name: p.geoName(g), Spend: amount, IncrementalOutcome: summary, Periods: p.periodsOf(pu, g, g+1)})
	}
	return channel, p.budget.Check(ctx)
}

// periodsOf is what a purchase by period spends in a run of its lanes, and else nil.
func (d *draft) periodsOf(pu purchase, first, end int) (periods []Period) {
	lanes := len(pu.byPeriod) / len(d.times)
	for step := 0; lanes > 0 && step < len(d.times); step++ {
		periods = append(periods, Period{Time: d.times[step], Spend: floats.Sum(pu.byPeriod[step*lanes:][first:end])})
	}
	return periods
}

// advantages are one plan's over another in outcome and, if that is money, in profit.
func (p *planner) advantages(of, over scored) (outcome Advantage, profit *Advantage) {
	// The same plan, reached by other arithmetic, is not a better one.
	const noise = 1e-9
	apart := func(a, b float64) float64 {
		if math.Abs(a-b) <= noise*math.Abs(b) {
			return 0
		}
		return a - b
	}
	differences, extra := make([]float64, len(of.outcomes)), apart(of.spend, over.spend)
	var more, richer float64
	for draw := range differences {
		if differences[draw] = apart(of.outcomes[draw], over.outcomes[draw]); differences[draw] > 0 {
			more++
		}
		if p.setting.Profit(num.Float(differences[draw]), extra) > 0 {
			richer++
		}
	}
	n := float64(len(differences))
	outcome = Advantage{Difference: p.summarizer.Summary(differences), ProbabilityBetter: more / n}
	if difference := p.setting.ProfitOf(outcome.Difference, extra); difference != nil {
		profit = &Advantage{Difference: *difference, ProbabilityBetter: richer / n}
	}
	return outcome, profit
}

func (p *planner) allocation(s scored) Allocation {
	outcome := p.summarizer.Summary(s.outcomes)
	return Allocation{
		Budget: s.spend, TotalIncrementalOutcome: outcome.Mean, TotalROI: outcome.Mean / num.Float(s.spend),
		Profit: p.setting.Profit(outcome.Mean, s.spend), CostPerConversion: p.costPerConversion(outcome, s.spend),
		IncrementalOutcome: outcome, WorstFifth: num.Float(worstMean(s.outcomes)), Channels: s.channels,
	}
}

// costPerConversion is null if the outcome is money, or is not above 0.
func (p *planner) costPerConversion(outcome analysis.Summary, spend float64) num.Float {
	if p.setting.HasProfit() || outcome.Mean <= 0 {
		return num.Null()
	}
	return num.Float(spend) / outcome.Mean
}
