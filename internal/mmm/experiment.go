package mmm

import (
	"math"
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// Experiment is a test's result, as the likelihood takes it: what a change in spend returned.
type Experiment struct {
	Name     string   `json:"name,omitzero"`
	Channels []string `json:"channels"`
	// Geos is nil for all.
	Geos []string `json:"geos,omitzero"`
	// The change ran from Start up to End, and the outcome was counted up to MeasuredUntil, if that is known.
	Start         calendar.Date  `json:"start"`
	End           calendar.Date  `json:"end"`
	MeasuredUntil *calendar.Date `json:"measured_until,omitzero"`
	// It set Spend against Spend + Change.
	Spend  float64 `json:"spend"`
	Change float64 `json:"change"`
	// Coverage is the share of those geos that took part. At 0 it follows from Spend, which is then their usual one.
	Coverage float64 `json:"coverage"`
	// Estimate is the difference in outcome over that in spend.
	Estimate      float64 `json:"estimate"`
	StandardError float64 `json:"standard_error"`
	// RevenuePerKPI, unless 0, is what a test that counted the KPI valued it at.
	RevenuePerKPI float64 `json:"revenue_per_kpi,omitzero"`
}

const (
	mostExperiments = 200
	longestTestDays = 5 * 366
)

func experimentPointer(index int, steps ...any) string {
	return fault.Pointer("calibration", "experiments", index) + fault.Pointer(steps...)
}

// checkExperiments also repeats the rules of a request, which a saved model has not been through.
func (l *Layout) checkExperiments() error {
	if count := len(l.Spec.Experiments); count > mostExperiments {
		return fault.Invalid("/calibration/experiments", "a fit takes up to %d experiments, and there are %d; leave out the oldest or the least precise", mostExperiments, count)
	}
	channels, geos, cells := TermNames("paid channel", l.Terms[:l.Paid]), NewNames("geo", l.Data.Geos), 0
	for i, e := range l.Spec.Experiments {
		tested, err := channels.Mark(experimentPointer(i, "channels"), e.Channels)
		if err != nil {
			return err
		}
		if e.Geos != nil && l.National() && !slices.Equal(e.Geos, l.Data.Geos) {
			return fault.Invalid(experimentPointer(i, "geos"), "experiment %d names geos, but the model is national; give the share of the market that they make as coverage", i)
		}
		if _, err := geos.Mark(experimentPointer(i, "geos"), e.Geos); err != nil {
			return err
		}
		if days := e.End - e.Start; days > longestTestDays {
			return fault.Invalid(experimentPointer(i, "end"), "experiment %d runs from %v to %v, over five years; check the dates", i, e.Start, e.End)
		}
		if !e.holdsTogether() {
			return fault.Invalid(experimentPointer(i), "experiment %d has figures too large or too small to compute with; check the units of its result and its spend", i)
		}
		for term, is := range tested {
			l.Terms[term].Tested = l.Terms[term].Tested || is
		}
		width := l.G
		if e.Geos != nil {
			width = min(len(e.Geos), l.G)
		}
		cells += len(e.Channels) * width * (int(e.End-e.Start)/l.Data.IntervalDays() + 2*l.Window)
	}
	// Each gradient goes over these cells as it does over the data's.
	if most := 100_000 + 4*l.Paid*l.Cells(); cells > most {
		return fault.Invalid("/calibration/experiments", "the experiments cover %d channels, geos and periods, and this model takes up to %d; name their geos, or leave some out", cells, most)
	}
	return nil
}

func (e *Experiment) holdsTogether() bool {
	const largest = 1e50
	sized := func(value float64) bool { return value > 1/largest && value < largest }
	return len(e.Channels) > 0 && (e.Geos == nil || len(e.Geos) > 0) && e.Start < e.End &&
		e.Spend >= 0 && e.Spend < largest && e.Spend+e.Change >= 0 && sized(math.Abs(e.Change)) &&
		(e.Coverage == 0 || sized(e.Coverage)) && math.Abs(e.Estimate) < largest && sized(e.StandardError) &&
		num.Finite(e.RevenuePerKPI) && e.RevenuePerKPI >= 0
}

// layOutTrials also widens the allowance of each tested channel, unless the spec sets that itself.
func (m *Model) layOutTrials() error {
	// Data and a model of them are seldom closer than this to the true effect, however precise they seem.
	const usualMiss = 0.05
	rois := make([]float64, m.Paid)
	for i, e := range m.Spec.Experiments {
		trial, err := m.NewTrial(e)
		if err != nil {
			return fault.Under(experimentPointer(i), err)
		}
		m.Trials = append(m.Trials, trial)
		for _, term := range trial.Terms {
			rois[term] = max(rois[term], e.Estimate)
		}
	}
	m.undoTrials()
	for i := range m.Terms[:m.Paid] {
		term := &m.Terms[i]
		if _, given := m.Spec.Prior[term.ParameterName(Allowance)].Lookup(term.Name); term.Tested && term.Allows && !given {
			roi := max(rois[i], m.poolMeanPrior().Quantile(0.5)/2)
			below := rounded(usualMiss * min(roi*term.TotalSpend/m.UsualOutcome, 1))
			term.Confounding = &TwoPiece{Below: below, Above: below + term.Priors[Allowance].Quantile(0.5)}
		}
	}
	return nil
}
