package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reachmix/internal/fault"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

var verdicts = map[analysis.Status]string{analysis.Pass: "✓ Passed", analysis.NeedsReview: "! Look closer", analysis.Fail: "✕ Failed"}

// check is one health check, in words.
type check struct {
	name    string
	status  analysis.Status
	finding string
}

func (m mixReport) checks() []check {
	if m.Review == nil {
		return nil
	}
	of := m.Review.Checks
	all := []check{m.convergenceCheck()}
	if c := of.Baseline; c != nil {
		all = append(all, check{"Baseline", c.Status, "The baseline is negative in " + doc.Share.Show(float64(c.NegativeBaselineProbability)) + " of the draws."})
	}
	if c := of.BayesianPPP; c != nil {
		all = append(all, check{"Total outcome", c.Status, "The actual total has a predictive p-value of " + doc.Ratio.Show(float64(c.PValue)) + "; it should be 0.05 or more."})
	}
	if c := of.GoodnessOfFit; c != nil {
		finding := "R² is " + doc.Precise.Show(float64(c.RSquared)) + ", and the weighted error " + doc.Share.Show(float64(c.WMAPE)) + "."
		if c.Status != analysis.Pass {
			finding += " R² should be above 0, on any training and held-out data too."
		}
		all = append(all, check{"Fit", c.Status, finding})
	}
	if c := of.PriorPosteriorShift; c != nil {
		all = append(all, check{"Learning from data", c.Status, channelFinding(c.Channels,
			func(s analysis.ChannelShift) (string, analysis.Status) { return s.Name, s.Status },
			"The data moved every ROI from its prior.", "The data did not move these ROIs from their priors: ")})
	}
	if c := of.ROIConsistency; c != nil {
		all = append(all, check{"Agreement with priors", c.Status, channelFinding(c.Channels,
			func(s analysis.ChannelConsistency) (string, analysis.Status) { return s.Name, s.Status },
			"Every ROI lies where its prior allows.", "These ROIs lie far out in their priors: ")})
	}
	return all
}

// convergenceCheck never says "passed" under a warning that the chains have not converged, or without an R-hat.
func (m mixReport) convergenceCheck() check {
	of := m.Review.Checks.Convergence
	c := check{"Convergence", of.Status, "There are too few chains or draws for R-hat to judge it."}
	if of.Parameter != nil {
		c.finding = fmt.Sprintf("The largest R-hat is %s, for %s; it should be under %g.", doc.Precise.Show(float64(of.MaxRHat)), *of.Parameter, maxRHat)
	}
	if c.status == analysis.Pass && (m.unconverged || of.Parameter == nil) {
		c.status = analysis.NeedsReview
		if m.unconverged {
			c.finding += " A stricter test fails: see the warning."
		}
	}
	return c
}

// healthHeadline tells of the doubts that a review can pass with.
func (m mixReport) healthHeadline() doc.Headline {
	verdict := verdicts[m.Review.Status]
	doubts := len(slices.DeleteFunc(m.checks(), func(c check) bool { return c.status != analysis.NeedsReview }))
	switch {
	case m.Review.Status == analysis.Fail:
	case m.unconverged:
		verdict = "! Not converged"
	case doubts > 0:
		verdict += ", with " + doc.Counted(doubts, "check") + " to look at"
	}
	return doc.Headline{Label: "Model health", Value: doc.Count.Show(float64(m.Review.HealthScore)) + " / 100", Note: verdict}
}

// channelFinding names the channels that did not pass a check, if there are any.
func channelFinding[T any](channels []T, verdict func(T) (string, analysis.Status), passed, flagged string) string {
	var names []string
	for _, channel := range channels {
		if name, status := verdict(channel); status != analysis.Pass {
			names = append(names, name)
		}
	}
	if names == nil {
		return passed
	}
	return flagged + strings.Join(names, ", ") + "."
}

// failedChecks belong with the warnings, where nobody can miss them.
func (m mixReport) failedChecks() (warnings fault.Warnings) {
	for _, c := range m.checks() {
		if c.status == analysis.Fail {
			warnings.Add("health_check_failed", "%s. %s", c.name, strings.TrimSuffix(c.finding, "."))
		}
	}
	return warnings
}

func (m mixReport) healthSection() doc.Section {
	return doc.Section{Title: "Health checks", Table: doc.Tabulate("Health checks", m.checks(),
		[]doc.Column{doc.Col("check", "Check", doc.Text), doc.Col("status", "Result", doc.Text), doc.Col("finding", "Finding", doc.Text)},
		func(c check) []any { return []any{c.name, verdicts[c.status], c.finding} })}
}

// maxRHat is where the convergence check fails.
const maxRHat = 1.2

// convergenceSection draws the largest R-hat of each parameter, and holds all their summaries for files.
func (m mixReport) convergenceSection() doc.Section {
	type element struct {
		Parameter string `json:"parameter"`
		analysis.ParameterSummary
	}
	var elements []element
	var names []string
	largest := chart.Series{Mark: chart.Dots, Color: chart.Blue}
	for _, name := range slices.Sorted(maps.Keys(m.Parameters)) {
		var rHats []float64
		for _, summary := range m.Parameters[name] {
			elements = append(elements, element{name, summary})
			if num.Finite(float64(summary.RHat)) {
				rHats = append(rHats, float64(summary.RHat))
			}
		}
		if rHats != nil {
			names, largest.Y = append(names, name), append(largest.Y, slices.Max(rHats))
		}
	}
	section := doc.Section{Title: "Convergence", Table: doc.Records("Parameters", elements).In(doc.FilesOnly)}
	if names == nil {
		return section
	}
	run := m.Diagnostics
	section.Note = fmt.Sprintf("R-hat near 1 means that the chains agree. %s of %s each; the smallest effective sample size is %s.",
		doc.Counted(run.Chains, "chain"), doc.Counted(run.Draws, "draw"), doc.Count.Show(float64(run.MinESS)))
	section.Chart = chart.Chart{{
		X: chart.Axis{Label: "Largest R-hat"}, Rule: &chart.Rule{Name: "The check fails from here", At: maxRHat},
		Categories: names, Series: []chart.Series{labeled(largest, func(x float64) string { return doc.Fixed(x, 3) })},
	}}
	return section
}
