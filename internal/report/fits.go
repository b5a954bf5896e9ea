package report

import (
	"fmt"

	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/counts"
	"reachmix/internal/models/evaluation"
	"reachmix/internal/num"
)

func countedContacts(result *counts.Result) contacts {
	return contacts{
		exactly:  collect(result.Distribution, func(r counts.Row) float64 { return r.Probability }),
		atLeast:  collect(result.Distribution, func(r counts.Row) float64 { return r.CumulativeProbability }),
		openTail: true,
	}
}

func countHeadlines(result *counts.Result) []Headline {
	size := Headline{"Size", Precise.show(float64(result.Size)), "the smaller, the more people differ"}
	if !num.Finite(float64(result.Size)) {
		size = Headline{"Size", "Poisson", "people do not differ"}
	}
	return []Headline{
		reachHeadline(1, result.Reach.Probability, 1),
		{"Mean contacts", Ratio.show(result.MeanContacts), "per person"},
		{"Average frequency", Ratio.show(result.AverageFrequency), "contacts per person reached"},
		size,
	}
}

func describeCounts(result *counts.Result) *Document {
	d := &Document{
		Title: "Exposure counts",
		Answer: fmt.Sprintf("A mean of %s contacts reaches %s of the population%s.",
			Amount.show(result.MeanContacts), Share.show(result.Reach.Probability), frequency(result.AverageFrequency)),
		Headlines: countHeadlines(result),
		Warnings:  result.Warnings,
		Sections:  countedContacts(result).sections(1),
	}
	d.add(Section{Table: figures("Model", result).in(FilesOnly)})
	return d
}

func describeCountsFit(result *counts.FitResult) *Document {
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
	d := &Document{
		Title: "Fit of exposure counts",
		Answer: fmt.Sprintf("These %s fit %s distribution with a mean of %s. It reaches %s of people, where %s were observed.",
			counted(result.Diagnostics.People, "count"), family, Ratio.show(result.Estimates.MeanContacts),
			Share.show(result.FittedDistribution.Reach.Probability), Share.show(observed.from(1))),
		Headlines: countHeadlines(result.FittedDistribution),
		Warnings:  result.Warnings,
	}
	d.add(pairSection("Observed beside fitted", observed, fitted), Section{Table: &Table{
		Name: "Distribution", Place: FilesOnly, Rows: last + 1,
		Columns: []Column{
			{"contacts", "Contacts", Count}, {"observed_probability", "Observed", Share}, {"fitted_probability", "Fitted", Share},
			{"open_tail", "Holds all greater numbers too", Text},
		},
		Row: func(k int) []any { return []any{k, shares[k], fitted.exactly[k], k == last} },
	}},
		Section{Title: "The fit’s own figures", Table: figures("Model", result.Estimates, result.Diagnostics)},
		Section{Table: records("Observed counts", result.Observed).in(FilesOnly)})
	return d
}

func fittedContacts(rows []betabinomial.Row) contacts {
	return contacts{
		exactly: collect(rows, func(r betabinomial.Row) float64 { return r.Probability }),
		atLeast: collect(rows, func(r betabinomial.Row) float64 { return r.CumulativeProbability }),
	}
}

func describeReachFit(result *betabinomial.ReachFit) *Document {
	p := result.Parameters
	d := &Document{
		Title: "Contact distribution for a known reach",
		Answer: fmt.Sprintf("A Beta-Binomial over %s reaches %s people, where %s were given.",
			counted(p.Insertions, "insertion"), Amount.show(result.Reach.Fitted), Amount.show(result.Reach.External)),
		Headlines: []Headline{
			reachHeadline(1, result.Reach.Fitted/p.Population, p.Population),
			{"Average frequency", Ratio.show(p.Mean * float64(p.Insertions) * p.Population / result.Reach.Fitted), "contacts per person reached"},
		},
		Warnings: result.Warnings,
		Sections: fittedContacts(result.Distribution).sections(p.Population),
	}
	d.add(Section{Title: "The fit’s own figures", Table: figures("Model", p, result.Reach)},
		Section{Table: records("Iterations", result.History).in(FilesOnly)})
	return d
}

func describeEffectiveFit(result *betabinomial.EffectiveFit) *Document {
	level := "at least " + counted(result.Frequency, "contact")
	if result.Type == "exact" {
		level = "exactly " + counted(result.Frequency, "contact")
	}
	d := &Document{
		Title: "Insertions for an effective reach",
		Answer: fmt.Sprintf("With %s, %s of people have %s; the target is %s.",
			counted(result.Insertions, "insertion"), Share.show(result.PredictedReach), level, Share.show(result.TargetReach)),
		Headlines: []Headline{
			{"Insertions", Count.show(float64(result.Insertions)), "each seen by " + Share.show(result.R1)},
			{"Effective reach", Share.show(result.PredictedReach), level},
		},
		Warnings: result.Warnings,
		Sections: fittedContacts(result.Distribution).sections(1),
	}
	d.add(Section{Title: "The fit’s own figures", Table: figures("Model", result)},
		Section{Table: records("Candidates", result.Candidates).in(FilesOnly)})
	return d
}

func describeEvaluation(result *evaluation.Result) *Document {
	summary := result.Summary
	d := &Document{
		Title: "Predicted against observed contacts",
		Answer: fmt.Sprintf("Over %s, the prediction is off by %s of the observed reach, and by %s in the distribution among those reached.",
			counted(summary.Schedules, "schedule"), Share.show(summary.AER), Share.show(summary.APE)),
		Headlines: []Headline{
			{"Error in reach", Share.show(summary.AER), "AER, relative to the observed reach"},
			{"Error in distribution", Share.show(summary.APE), "APE, relative to the observed reach"},
			{"Total variation", Share.show(summary.MeanTotalVariation), "of people are in the wrong cell"},
		},
		Warnings: result.Warnings,
	}
	var drawn Section
	for _, rows := range runs(result.AlignedDistribution, func(r evaluation.AlignedRow) string { return r.Schedule }) {
		observed := contactsOf("Observed", collect(rows, func(r evaluation.AlignedRow) float64 { return r.ObservedProbability }))
		predicted := contactsOf("Predicted", collect(rows, func(r evaluation.AlignedRow) float64 { return r.PredictedProbability }))
		observed.openTail, predicted.openTail = result.Inputs.CensoredLastLevel, result.Inputs.CensoredLastLevel
		one := pairSection("Observed beside predicted", observed, predicted)
		if summary.Schedules > 1 {
			one.Chart[0].Title = rows[0].Schedule
			one = Section{Title: one.Title, Note: zeroNotDrawn, Chart: append(drawn.Chart, one.Chart[0])}
		}
		drawn = one
	}
	d.add(drawn, Section{Title: "Errors by schedule", Table: records("Schedules", result.BySchedule,
		Column{"schedule", "Schedule", Text}, Column{"observed_reach", "Observed reach", Share}, Column{"predicted_reach", "Predicted reach", Share},
		Column{"kim_relative_reach_error", "Error in reach", Share}, Column{"kim_distribution_error", "Error in distribution", Share},
		Column{"total_variation", "Total variation", Share})},
		Section{Table: records("Distributions", result.AlignedDistribution).in(FilesOnly)},
		Section{Table: records("Input totals", result.InputMass).in(FilesOnly)},
		Section{Table: figures("Totals", summary, result.Inputs).in(FilesOnly)})
	return d
}
