package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reachmix/internal/fault"
	"reachmix/internal/models/planning"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// Comparison describes the models side by side.
func Comparison(_ *planning.CompareRequest, result *planning.Comparison) *doc.Document {
	answered := slices.DeleteFunc(slices.Clone(result.Results), func(a planning.ModelAnswer) bool { return a.Error != nil })
	refused := slices.DeleteFunc(slices.Clone(result.Results), func(a planning.ModelAnswer) bool { return a.Error == nil })
	d := &doc.Document{
		Title: "Reach models side by side", Answer: "No model could answer for this plan.",
		Warnings: slices.Concat(result.Warnings, modelWarnings(answered)),
	}
	slices.SortStableFunc(answered, func(a, b planning.ModelAnswer) int { return cmp.Compare(b.Reach.Probability, a.Reach.Probability) })
	if spread := result.Spread; spread != nil {
		d.Answer = fmt.Sprintf("Depending on the model, this plan reaches %s of the population%s. %d of %s answered.",
			reachSpan(*spread), oftenEnough(result.MinContacts), len(answered), doc.Counted(len(result.Results), "model"))
		if len(answered) == 1 {
			d.Answer = fmt.Sprintf("Only the %s model answered. By it, this plan reaches %s of the population%s.",
				answered[0].Model, doc.Share.Show(spread.Lower.Probability), oftenEnough(result.MinContacts))
		}
		d.Headlines = []doc.Headline{
			{Label: "Lowest", Value: doc.Share.Show(spread.Lower.Probability), Note: answered[len(answered)-1].Model},
			{Label: "Highest", Value: doc.Share.Show(spread.Upper.Probability), Note: answered[0].Model},
		}
	}
	reach := doc.Collect(answered, func(a planning.ModelAnswer) float64 { return a.Reach.Probability })
	panel := chart.Panel{
		X: reachAxis(result.MinContacts), Series: []chart.Series{bars("", chart.Sky, reach, doc.Share.Show)},
		Categories: doc.Collect(answered, func(a planning.ModelAnswer) string { return a.Model }),
	}
	columns := []doc.Column{doc.Col("model", "Model", doc.Text), doc.Col("reach_probability", reachName(result.MinContacts), doc.Share), doc.Col("average_frequency", "Average frequency", doc.Ratio)}
	if result.Observed != nil {
		observed := contactsOf("", result.Observed).from(result.MinContacts)
		panel.Rule = &chart.Rule{Name: "Observed", At: observed}
		d.Headlines = append(d.Headlines, doc.Headline{Label: "Observed", Value: doc.Share.Show(observed), Note: "of the population"})
		reachError := "Error in reach"
		if result.MinContacts > 1 {
			reachError = "Error in 1+ reach"
		}
		columns = append(columns,
			doc.Col("evaluation_kim_relative_reach_error", reachError, doc.Share), doc.Col("evaluation_kim_distribution_error", "Error in distribution", doc.Share))
	}
	d.Add(doc.Section{Title: reachName(result.MinContacts) + " by model", Chart: chart.Chart{panel}, Table: doc.Records("", answered, columns...).In(doc.Digest)},
		doc.Section{Table: doc.Records("Models", result.Results, columns...).In(doc.FilesOnly)},
		doc.Section{Title: "Models without an answer", Table: doc.Tabulate("No answer", refused, []doc.Column{doc.Col("model", "Model", doc.Text), doc.Col("detail", "Reason", doc.Text)},
			func(a planning.ModelAnswer) []any { return []any{a.Model, a.Error.Detail} })},
		doc.Section{Table: distributionsTable(answered)})
	return d
}

// modelWarnings gives each warning once, with the models that raise it.
func modelWarnings(answers []planning.ModelAnswer) (warnings fault.Warnings) {
	raisedBy := map[fault.Warning][]string{}
	for _, answer := range answers {
		for _, warning := range answer.Warnings {
			if raisedBy[warning] == nil {
				warnings = append(warnings, warning)
			}
			raisedBy[warning] = append(raisedBy[warning], answer.Model)
		}
	}
	for i, warning := range warnings {
		warnings[i].Detail = warning.Detail + " (" + strings.Join(raisedBy[warning], ", ") + ")"
	}
	return warnings
}

// distributionsTable has a column for each model that gives a distribution.
func distributionsTable(answers []planning.ModelAnswer) *doc.Table {
	table := &doc.Table{Name: "Distributions", Place: doc.FilesOnly, Columns: []doc.Column{doc.Col("contacts", "Contacts", doc.Count)}}
	var all []contacts
	for _, answer := range answers {
		if rows := answer.Distribution; !rows.IsZero() {
			all = append(all, contacts{exactly: rows.Probability})
			table.Columns = append(table.Columns, doc.Col(answer.Model, answer.Model, doc.Share))
			table.Rows = max(table.Rows, len(rows.Probability))
		}
	}
	table.Row = func(k int) []any {
		return append([]any{k}, doc.Collect(all, func(c contacts) any { return c.between(k, k) })...)
	}
	return table
}
