package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

var verdicts = map[analysis.Status]string{analysis.Pass: "✓ Passed", analysis.NeedsReview: "! Look closer", analysis.Fail: "✕ Failed"}

// healthHeadline counts the checks that do not pass.
func healthHeadline(status analysis.Status, score num.Float, checks []analysis.NamedVerdict) doc.Headline {
	note := verdicts[status]
	if doubts := len(slices.DeleteFunc(slices.Clone(checks), func(c analysis.NamedVerdict) bool { return c.Status == analysis.Pass })); doubts > 0 {
		note += fmt.Sprintf(": %d of %s", doubts, doc.Counted(len(checks), "check"))
	}
	return doc.Headline{Label: "Model health", Value: doc.Count.Show(float64(score)) + " / 100", Note: note}
}

// reviewed puts a model's verdict into a document that rests on it: in full before the answer if it failed, and else
// in short after it.
func reviewed(d *doc.Document, review *analysis.Review) *doc.Document {
	if review == nil {
		return d
	}
	if review.Status == analysis.Fail {
		d.Answer = review.Summary + " " + d.Answer
		// CSV shows no answer, so its reader has only the header of warnings to go by.
		d.Warnings = slices.Clone(d.Warnings)
		for _, check := range review.Checks.List() {
			if check.Status == analysis.Fail {
				d.Warnings.Add("health_check_failed", "%s. %s", check.Title, strings.TrimSuffix(check.Finding, "."))
			}
		}
	} else {
		d.Answer += " " + shortVerdict(review)
	}
	d.Headlines = append(d.Headlines, healthHeadline(review.Status, review.HealthScore, review.Checks.List()))
	return d
}

func shortVerdict(review *analysis.Review) string {
	measured := 0
	for _, channel := range review.Channels {
		if channel.Evidence == analysis.Measured {
			measured++
		}
	}
	doubtsInput := func(check analysis.NamedVerdict) bool { return check.OfInput && check.Status != analysis.Pass }
	switch {
	case measured == 0 && slices.ContainsFunc(review.Checks.List(), doubtsInput):
		return "Something in the data looks wrong, so do not act on this yet."
	case review.Status == analysis.NeedsReview:
		return "The model’s checks raise doubts, so take this as a rough guide."
	case measured == len(review.Channels):
		return "The model passes its checks."
	case measured == 0:
		return "The model passes its checks, but pins down no single channel’s effect."
	}
	return "The model passes its checks, but pins down only some channels’ effects."
}

// healthSections give the verdict and each channel's evidence with its reason, and then the checks.
func healthSections(review *analysis.Review) []doc.Section {
	if review == nil {
		return nil
	}
	var kinds []analysis.Grade
	names := map[analysis.Grade][]string{}
	for _, channel := range review.Channels {
		if names[channel.Grade] = append(names[channel.Grade], channel.Name); len(names[channel.Grade]) == 1 {
			kinds = append(kinds, channel.Grade)
		}
	}
	nameColumn := doc.Col("name", "Channel", doc.Text)
	checks := checksSection("Health checks", review.Checks.List())
	checks.Note = review.Summary
	return []doc.Section{{
		Title: "What each effect rests on", Note: evidenceNote,
		Table: doc.Tabulate("", kinds, []doc.Column{nameColumn, evidenceColumn, reasonColumn}, func(g analysis.Grade) []any {
			return []any{strings.Join(names[g], ", "), grades[g.Evidence].name, g.Reason}
		}).In(doc.Digest),
	}, {Table: doc.Records("Evidence", review.Channels, nameColumn, evidenceColumn, reasonColumn).In(doc.FilesOnly)}, checks}
}

const evidenceNote = "Measured: the data pin it down. Uncertain: it depends on assumptions. Assumed: the data said next to nothing."

// The columns of a channel's grade.
var (
	evidenceColumn = doc.Col("evidence", "Evidence", doc.Text)
	reasonColumn   = doc.Col("evidence_reason", "Why", doc.Text)
)

func checksSection(title string, checks []analysis.NamedVerdict) doc.Section {
	return doc.Section{Title: title, Table: doc.Tabulate(title, checks,
		[]doc.Column{doc.Col("check", "Check", doc.Text), doc.Col("status", "Result", doc.Text), doc.Col("finding", "Finding", doc.Text)},
		func(c analysis.NamedVerdict) []any {
			return []any{c.Title, verdicts[c.Status], strings.TrimSpace(c.Finding + " " + c.Advice)}
		})}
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
			names, largest.Y = append(names, parameterName(name)), append(largest.Y, slices.Max(rHats))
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
