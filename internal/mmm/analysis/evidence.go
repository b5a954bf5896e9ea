package analysis

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// Evidence says what a channel's effect rests on.
type Evidence string

// The kinds of evidence.
const (
	Measured  Evidence = "measured"  // the data pin it down
	Uncertain Evidence = "uncertain" // it depends on assumptions
	FromPrior Evidence = "prior"     // the data said nothing
)

// Grade is a channel's evidence, with the reason for it.
type Grade struct {
	Evidence Evidence `json:"evidence"`
	Reason   string   `json:"evidence_reason"`
}

// ChannelEvidence is a grade with the figures behind it.
type ChannelEvidence struct {
	Name string `json:"name"`
	Grade
	IntervalWidth    num.Float `json:"interval_width"`
	PriorShift       num.Float `json:"prior_shift"`
	PriorSensitivity num.Float `json:"prior_sensitivity"`
}

const (
	// reviewTail is that of the intervals that a review judges, whatever level a reply shows.
	reviewTail = 0.05
	// measuredWidth is the widest interval of a measured effect, as a multiple of it. Knots and Meridian's priors give
	// intervals that hold the truth only about half of the time, so theirs must be narrower.
	measuredWidth, knotsMeasuredWidth = 1.5, 0.4
	measuredSensitivity               = 0.4
	// notableAllowance is the share from which the allowance is named as the reason for a wide interval.
	notableAllowance = 0.25
	// A shift counts from leastShift, and from shiftNoise/√ESS: Kolmogorov's distance passes that by chance once in 1,000 times.
	leastShift, shiftNoise = 0.15, 1.95
	// shiftDraws are enough to measure a shift on, and poolDraws add little noise to theirs.
	shiftDraws, poolDraws = 2000, 6000
	poolStream            = 0x706f6f6c
)

// effect is what the draws say of one channel or treatment, over all the data.
type effect struct {
	name                 string
	mean, low, high, ess float64
	// fixed marks one that its prior leaves no freedom.
	fixed bool
	// tested marks one that has experiments, which are data too.
	tested bool
	// values are the draws of the parameter that has the prior. They are nil if it is fixed, or the draws lack it.
	values []float64
	// shift is the largest gap between that parameter's distribution function and its prior's, or NaN.
	shift       float64
	sensitivity float64
}

func (e effect) width() float64 { return (e.high - e.low) / math.Abs(e.mean) }

func (e effect) moved() bool {
	return e.tested || !e.fixed && !(e.shift <= max(leastShift, shiftNoise*math.Sqrt(1/e.ess+1.0/shiftDraws)))
}

// Tested reports whether experiments inform a term, through the likelihood or through its prior.
func Tested(m *mmm.Model, term int) bool {
	return m.Terms[term].Tested || slices.Contains(m.Spec.Origin.Calibrated, m.Terms[term].Name)
}

// priorRole is that of the parameter whose prior sets the size of a term's effect.
func priorRole(term *mmm.Term) mmm.Role {
	if term.Solved() {
		return mmm.Target
	}
	return mmm.Level
}

func (r *reviewer) measureEffects(ctx context.Context) error {
	m := r.model
	r.effects, r.paid = make([]effect, m.Treated), make([]float64, r.draws.Len())
	for _, incremental := range r.whole.incremental[:m.Paid] {
		floats.Add(r.paid, incremental)
	}
	poolExpects := r.poolExpects()
	err := r.summarizeEach(ctx, m.Treated, func(s *Summarizer, i int) {
		term, figures := &m.Terms[i], s.diagnoser.Diagnose(r.whole.incremental[i])
		role := priorRole(term)
		e := effect{
			name: term.Name, mean: figures.Mean, low: figures.Quantile(reviewTail), high: figures.Quantile(1 - reviewTail),
			ess: figures.ESS, fixed: term.Priors[role].Fixed(), shift: math.NaN(), tested: Tested(m, i),
		}
		if math.IsNaN(e.ess) {
			e.ess = float64(r.draws.Len())
		}
		if !e.fixed && r.draws.Has(term.ParameterName(role)) {
			e.values = make([]float64, r.draws.Len())
			for draw := range e.values {
				values := r.draws.Term(draw, i)
				e.values[draw] = *values.Scalar(role)
			}
			e.shift = shiftOf(term, e.values, poolExpects)
		}
		r.effects[i] = e
	})
	if err != nil {
		return err
	}
	r.scorePriors()
	for i := range m.Paid {
		r.effects[i].sensitivity = r.sensitivityOf(r.whole.incremental[i])
	}
	return nil
}

func (r *reviewer) hasPool() bool {
	return !r.model.Pool.Empty() && r.draws.Has(mmm.PoolMean) && r.draws.Has(mmm.PoolSpread)
}

// poolExpects is a sorted sample of the ROI that the fitted pool gives a channel without data, or nil.
func (r *reviewer) poolExpects() []float64 {
	term := slices.IndexFunc(r.model.Terms, func(term mmm.Term) bool { return term.Pooled })
	if !r.hasPool() {
		return nil
	}
	var p mmm.Params
	rois, random := make([]float64, poolDraws), rand.New(rand.NewPCG(poolStream, 0))
	for i := range rois {
		r.draws.View(i*r.draws.Len()/len(rois), &p)
		rois[i] = r.model.PriorOf(term, mmm.Target, &p).Draw(random)
	}
	slices.Sort(rois)
	return rois
}

// shiftOf is Kolmogorov's distance between a term's draws and its prior. That of a pooled ROI is what the fitted pool
// expects, so that what the others taught it does not pass for evidence on this one.
func shiftOf(term *mmm.Term, values, poolExpects []float64) (distance float64) {
	kept := make([]float64, min(len(values), shiftDraws))
	for i := range kept {
		kept[i] = values[i*len(values)/len(kept)]
	}
	slices.Sort(kept)
	if term.Pooled && poolExpects != nil {
		if !num.Finite(floats.Sum(poolExpects) + floats.Sum(kept)) {
			return math.NaN()
		}
		return stat.KolmogorovSmirnov(kept, nil, poolExpects, nil)
	}
	prior, step := term.Priors[priorRole(term)], 1/float64(len(kept))
	for i, value := range kept {
		place := prior.CDF(value)
		distance = max(distance, place-float64(i)*step, float64(i+1)*step-place)
	}
	return distance
}

// scorePriors sets each draw's score: the slope of its log prior as the priors of all paid effects are stretched alike.
func (r *reviewer) scorePriors() {
	m := r.model
	r.scores = make([]float64, r.draws.Len())
	add := func(prior dist.Distribution, draw int, value float64) {
		_, slope := prior.LogDensitySlope(value)
		r.scores[draw] -= value * slope
	}
	for i := range m.Paid {
		if term := &m.Terms[i]; term.Solved() && !r.effects[i].tested && (!term.Pooled || !r.hasPool()) {
			for draw, value := range r.effects[i].values {
				add(term.Priors[mmm.Target], draw, value)
			}
		}
	}
	if !r.hasPool() || m.Scales[m.Pool.From].Prior.Fixed() {
		return
	}
	var p mmm.Params
	for draw := range r.scores {
		r.draws.View(draw, &p)
		add(m.Scales[m.Pool.From].Prior, draw, p.Scales[m.Pool.From])
	}
}

// sensitivityOf is the share of a stretch of the priors that an effect's mean follows: 1 without data, and 0 if the data
// decide. The derivative of a posterior mean is its covariance with the score (Gustafson, 1996), so it takes no refit.
func (r *reviewer) sensitivityOf(effect []float64) float64 {
	return stat.Covariance(effect, r.scores, nil) / stat.Mean(effect, nil)
}

func (r *reviewer) weighEvidence() (channels []ChannelEvidence) {
	for i, e := range r.effects {
		channel := ChannelEvidence{e.name, r.grade(i), num.Float(e.width()), num.Float(e.shift), num.Null()}
		if i < r.model.Paid {
			channel.PriorSensitivity = num.Float(e.sensitivity)
		}
		channels = append(channels, channel)
	}
	return channels
}

func (r *reviewer) grade(i int) Grade {
	term, e := &r.model.Terms[i], r.effects[i]
	uncertain := func(format string, args ...any) Grade { return Grade{Uncertain, fmt.Sprintf(format, args...)} }
	switch doubt, mayFollow := r.doubtOf(i), r.mayFollowDemand(i); {
	case e.fixed:
		return Grade{FromPrior, "Its prior fixes it."}
	case !e.moved() && term.CustomPrior:
		return Grade{FromPrior, "The data add little to your prior, so it is as good as that is."}
	case !e.moved() && term.Pooled && r.model.Paid > 1:
		return Grade{FromPrior, "The data say little about it, so it is taken to be much like the other channels."}
	case !e.moved():
		return Grade{FromPrior, "The data say little about it, so it is what the default prior expects."}
	case doubt != "":
		return Grade{Uncertain, doubt}
	case e.width() <= measuredWidth && e.width() > knotsMeasuredWidth && !e.tested && (r.model.Spec.Preset == mmm.Meridian || r.model.Time.Knots() != nil):
		return uncertain("Its range of about %.0f%% either way takes this baseline as given, and only a much narrower one would survive another.", 50*e.width())
	case e.width() <= measuredWidth && mayFollow && r.noiseOver(i) > mostNoiseOver:
		return uncertain("It has never paused, and sales swing by enough for reasons unknown that a demand which its spend follows could pass for its effect.")
	case r.testedOnlyAtTheMargin(i):
		return uncertain("Its tests measure a change in its spend. The return on all of it also rests on a curve that demand may have bent, which only switching it off would settle.")
	case e.width() <= measuredWidth && !(e.sensitivity > measuredSensitivity):
		source, proviso := "The data", ""
		if e.tested {
			source = "Its experiments and the data"
		} else if mayFollow {
			proviso = ", unless its spend follows a demand that they do not show"
		}
		return Grade{Measured, fmt.Sprintf("%s hold it to within about %.0f%% either way%s.", source, max(50*e.width(), 1), proviso)}
	case e.sensitivity > measuredSensitivity:
		return uncertain("It follows the priors: had they expected 10%% more, it would be %.0f%% higher.", 10*e.sensitivity)
	case r.allowanceShare(i) > notableAllowance:
		return uncertain("Its spend may follow demand: %.0f%% of the outcome that goes with it is put down to that, by assumption.", 100*r.allowanceShare(i))
	case !num.Finite(e.width()):
		return uncertain("The draws give it no interval.")
	default:
		return uncertain("Its likely range is %.1f times as wide as the estimate.", e.width())
	}
}

// allowanceShare is the part of what goes with a channel that is put down to demand.
func (r *reviewer) allowanceShare(i int) float64 {
	if i >= r.model.Paid {
		return 0
	}
	allowance := stat.Mean(r.whole.allowances[i], nil)
	return allowance / (allowance + r.effects[i].mean)
}

// doubtOf gives the reason, if the checks hold one, why a narrow interval would not make a term's effect known.
func (r *reviewer) doubtOf(i int) string {
	c, name := &r.checks, r.effects[i].name
	for _, g := range []*Gauge{c.RestatedKPI, c.SecondMode, c.Separation, c.Steadiness} {
		if g != nil && slices.Contains(g.Channels, name) {
			return g.Finding
		}
	}
	for _, check := range c.List() {
		if check.Status == Fail {
			return "The model fails its review: " + check.clause() + "."
		}
	}
	for _, finding := range r.record.Findings {
		if r.concerns(finding.Pointer, i) {
			return "Its data have a warning: " + fault.Topic(finding.Code) + "."
		}
	}
	// A near copy of the outcome also soaks up what the other channels did.
	doubts := []Verdict{c.RestatedKPI.Verdict, c.Convergence.Verdict, c.Baseline.Verdict, c.GoodnessOfFit.Verdict}
	for _, g := range []*Gauge{c.SecondMode, c.Draws, c.BaselineConstraint, c.Residuals, c.MediaShare} {
		if g != nil {
			doubts = append(doubts, g.Verdict)
		}
	}
	for _, doubt := range doubts {
		if doubt.Status != Pass {
			return doubt.Finding
		}
	}
	return ""
}

// concerns reports whether a finding at that place in the request bears on a term: all do but another channel's.
func (r *reviewer) concerns(pointer string, term int) bool {
	if !strings.HasPrefix(pointer, "/data/channels/") {
		return true
	}
	return term < r.model.Channels && strings.HasPrefix(pointer+"/", fault.Pointer("data", "channels", r.model.Data.Channels[term].Position)+"/")
}
