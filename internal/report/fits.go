package report

import (
	"fmt"

	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/counts"
	"reachmix/internal/models/evaluation"
	"reachmix/internal/num"
	doc "reachmix/internal/report/document"
)

func countedContacts(result *counts.Result) contacts {
	return contacts{
		exactly:  doc.Collect(result.Distribution, func(r counts.Row) float64 { return r.Probability }),
		atLeast:  doc.Collect(result.Distribution, func(r counts.Row) float64 { return r.CumulativeProbability }),
		openTail: true,
	}
}

func countHeadlines(result *counts.Result) []doc.Headline {
	size := doc.Headline{Label: "Size", Value: doc.Precise.Show(float64(result.Size)), Note: "the smaller, the more people differ"}
	if !num.Finite(float64(result.Size)) {
		size = doc.Headline{Label: "Size", Value: "Poisson", Note: "people do not differ"}
	}
	return []doc.Headline{
		reachHeadline(1, result.Reach.Probability, 1),
		{Label: "Mean contacts", Value: doc.Ratio.Show(result.MeanContacts), Note: "per person"},
		{Label: "Average frequency", Value: doc.Ratio.Show(result.AverageFrequency), Note: "contacts per person reached"},
		size,
	}
}

// Counts describes a distribution of exposure counts.
func Counts(_ *counts.Request, result *counts.Result) *doc.Document {
	d := &doc.Document{
		Title: "Exposure counts",
		Answer: fmt.Sprintf("A mean of %s contacts reaches %s of the population%s.",
			doc.Amount.Show(result.MeanContacts), doc.Share.Show(result.Reach.Probability), frequency(result.AverageFrequency)),
		Headlines: countHeadlines(result),
		Warnings:  result.Warnings,
		Sections:  countedContacts(result).sections(1),
	}
	d.Add(doc.Section{Table: doc.Figures("Model", result).In(doc.FilesOnly)})
	return d
}

// CountsFit describes a fit to observed counts.
func CountsFit(_ *counts.FitRequest, result *counts.FitResult) *doc.Document {
	fitted := countedContacts(result.FittedDistribution)
	fitted.name = "Fitted"
	last := len(fitted.exactly) - 1
	shares := make([]float64, last+1)
	for _, row := range result.Observed {
		shares[min(row.Contacts, last)] += row.Proportion
	}
	observed := contactsOf("Observed", shares)
	observed.openTail = true

	family := "a Negative Binomial"
	if result.Diagnostics.PoissonBoundary {
		family = "a Poisson"
	}
	d := &doc.Document{
		Title: "Fit of exposure counts",
		Answer: fmt.Sprintf("These %s fit %s distribution with a mean of %s. It reaches %s of people, where %s were observed.",
			doc.Counted(result.Diagnostics.People, "count"), family, doc.Ratio.Show(result.Estimates.MeanContacts),
			doc.Share.Show(result.FittedDistribution.Reach.Probability), doc.Share.Show(observed.from(1))),
		Headlines: countHeadlines(result.FittedDistribution),
		Warnings:  result.Warnings,
	}
	d.Add(pairSection("Observed beside fitted", observed, fitted), doc.Section{Table: &doc.Table{
		Name: "Distribution", Place: doc.FilesOnly, Rows: last + 1,
		Columns: []doc.Column{
			doc.Col("contacts", "Contacts", doc.Count), doc.Col("observed_probability", "Observed", doc.Share), doc.Col("fitted_probability", "Fitted", doc.Share),
			doc.Col("open_tail", "Holds all greater numbers too", doc.Text),
		},
		Row: func(k int) []any { return []any{k, shares[k], fitted.exactly[k], k == last} },
	}},
		doc.Section{Title: "The fit’s own figures", Table: doc.Figures("Model", result.Estimates, result.Diagnostics)},
		doc.Section{Table: doc.Records("Observed counts", result.Observed).In(doc.FilesOnly)})
	return d
}

func fittedContacts(rows []betabinomial.Row) contacts {
	return contacts{
		exactly: doc.Collect(rows, func(r betabinomial.Row) float64 { return r.Probability }),
		atLeast: doc.Collect(rows, func(r betabinomial.Row) float64 { return r.CumulativeProbability }),
	}
}

// ReachFit describes a fit to a known reach.
func ReachFit(_ *betabinomial.ReachRequest, result *betabinomial.ReachFit) *doc.Document {
	p := result.Parameters
	d := &doc.Document{
		Title: "Contact distribution for a known reach",
		Answer: fmt.Sprintf("A Beta-Binomial over %s reaches %s people, where %s were given.",
			doc.Counted(p.Insertions, "insertion"), doc.Amount.Show(result.Reach.Fitted), doc.Amount.Show(result.Reach.External)),
		Headlines: []doc.Headline{
			reachHeadline(1, result.Reach.Fitted/p.Population, p.Population),
			{Label: "Average frequency", Value: doc.Ratio.Show(p.Mean * float64(p.Insertions) * p.Population / result.Reach.Fitted), Note: "contacts per person reached"},
		},
		Warnings: result.Warnings,
		Sections: fittedContacts(result.Distribution).sections(p.Population),
	}
	d.Add(doc.Section{Title: "The fit’s own figures", Table: doc.Figures("Model", p, result.Reach)},
		doc.Section{Table: doc.Records("Iterations", result.History).In(doc.FilesOnly)})
	return d
}

// EffectiveFit describes a fit to a known effective reach.
func EffectiveFit(_ *betabinomial.EffectiveRequest, result *betabinomial.EffectiveFit) *doc.Document {
	level := "at least " + doc.Counted(result.Frequency, "contact")
	if result.Type == "exact" {
		level = "exactly " + doc.Counted(result.Frequency, "contact")
	}
	d := &doc.Document{
		Title: "Insertions for an effective reach",
		Answer: fmt.Sprintf("With %s, %s of people have %s; the target is %s.",
			doc.Counted(result.Insertions, "insertion"), doc.Share.Show(result.PredictedReach), level, doc.Share.Show(result.TargetReach)),
		Headlines: []doc.Headline{
			{Label: "Insertions", Value: doc.Count.Show(float64(result.Insertions)), Note: "each seen by " + doc.Share.Show(result.R1)},
			{Label: "Effective reach", Value: doc.Share.Show(result.PredictedReach), Note: level},
		},
		Warnings: result.Warnings,
		Sections: fittedContacts(result.Distribution).sections(1),
	}
	d.Add(doc.Section{Title: "The fit’s own figures", Table: doc.Figures("Model", result)},
		doc.Section{Table: doc.Records("Candidates", result.Candidates).In(doc.FilesOnly)})
	return d
}

// Evaluation describes the scores against observed data.
func Evaluation(_ *evaluation.Request, result *evaluation.Result) *doc.Document {
	summary := result.Summary
	d := &doc.Document{
		Title: "Predicted against observed contacts",
		Answer: fmt.Sprintf("Over %s, the prediction is off by %s of the observed reach, and by %s in the distribution among those reached.",
			doc.Counted(summary.Schedules, "schedule"), doc.Share.Show(summary.AER), doc.Share.Show(summary.APE)),
		Headlines: []doc.Headline{
			{Label: "Error in reach", Value: doc.Share.Show(summary.AER), Note: "AER, relative to the observed reach"},
			{Label: "Error in distribution", Value: doc.Share.Show(summary.APE), Note: "APE, relative to the observed reach"},
			{Label: "Total variation", Value: doc.Share.Show(summary.MeanTotalVariation), Note: "of people are in the wrong cell"},
		},
		Warnings: result.Warnings,
	}
	var drawn doc.Section
	for _, rows := range runs(result.AlignedDistribution, func(r evaluation.AlignedRow) string { return r.Schedule }) {
		observed := contactsOf("Observed", doc.Collect(rows, func(r evaluation.AlignedRow) float64 { return r.ObservedProbability }))
		predicted := contactsOf("Predicted", doc.Collect(rows, func(r evaluation.AlignedRow) float64 { return r.PredictedProbability }))
		observed.openTail, predicted.openTail = result.Inputs.CensoredLastLevel, result.Inputs.CensoredLastLevel
		one := pairSection("Observed beside predicted", observed, predicted)
		if summary.Schedules > 1 {
			one.Chart[0].Title = rows[0].Schedule
			one = doc.Section{Title: one.Title, Note: zeroNotDrawn, Chart: append(drawn.Chart, one.Chart[0])}
		}
		drawn = one
	}
	d.Add(drawn, doc.Section{Title: "Errors by schedule", Table: doc.Records("Schedules", result.BySchedule,
		doc.Col("schedule", "Schedule", doc.Text), doc.Col("observed_reach", "Observed reach", doc.Share), doc.Col("predicted_reach", "Predicted reach", doc.Share),
		doc.Col("kim_relative_reach_error", "Error in reach", doc.Share), doc.Col("kim_distribution_error", "Error in distribution", doc.Share),
		doc.Col("total_variation", "Total variation", doc.Share))},
		doc.Section{Table: doc.Records("Distributions", result.AlignedDistribution).In(doc.FilesOnly)},
		doc.Section{Table: doc.Records("Input totals", result.InputMass).In(doc.FilesOnly)},
		doc.Section{Table: doc.Figures("Totals", summary, result.Inputs).In(doc.FilesOnly)})
	return d
}
