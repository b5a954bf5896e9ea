package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"reachmix/internal/calib"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// Calibration describes the priors from experiments.
func Calibration(_ *calib.Request, result *calib.Result) *doc.Document {
	span := intervalOf(result.ConfidenceLevel)
	calibrated := slices.DeleteFunc(slices.Clone(result.Channels), func(c calib.Channel) bool { return c.Source != calib.Calibrated })
	d := &doc.Document{Title: "ROI priors from experiments", Warnings: result.Warnings}
	switch len(calibrated) {
	case 0:
		d.Answer = "No channel has an experiment, so each keeps its default or custom ROI prior."
	case 1:
		prior := calibrated[0].Summary
		d.Answer = fmt.Sprintf("The evidence for %s gives an ROI prior with a mean of %s (%s).",
			calibrated[0].Name, doc.Ratio.Show(float64(prior.Mean)), span.between(prior.CILo, prior.CIHi, doc.Ratio.Show))
	default:
		d.Answer = fmt.Sprintf("Experiments set the ROI priors of %d of the %d paid channels.", len(calibrated), len(result.Channels))
	}
	for _, channel := range calibrated[:min(len(calibrated), 4)] {
		prior := channel.Summary
		d.Headlines = append(d.Headlines, doc.Headline{Label: "ROI of " + channel.Name, Value: doc.Ratio.Show(float64(prior.Mean)), Note: span.between(prior.CILo, prior.CIHi, doc.Ratio.Show)})
	}
	d.Add(priorSections(result)...)
	return d
}

// calibrationSections are part of a mix-model report whose experiments became priors.
func calibrationSections(result *calib.Result) []doc.Section {
	if result == nil || !slices.ContainsFunc(result.Channels, func(c calib.Channel) bool { return c.Experiments != nil }) {
		return nil
	}
	return priorSections(result)
}

func priorSections(result *calib.Result) []doc.Section {
	span := intervalOf(result.ConfidenceLevel)
	type experiment struct {
		Channel string `json:"channel"`
		calib.Adjustment
	}
	type candidate struct {
		Channel string `json:"channel"`
		calib.Candidate
	}
	var experiments []experiment
	var candidates []candidate
	for _, channel := range result.Channels {
		for _, e := range channel.Experiments {
			e.Name = cmp.Or(e.Name, fmt.Sprintf("Experiment %d", e.Index+1))
			experiments = append(experiments, experiment{channel.Name, e})
		}
		for _, c := range channel.Candidates {
			candidates = append(candidates, candidate{channel.Name, c})
		}
	}
	return []doc.Section{{
		Title: "From experiments to priors",
		Note:  "Each experiment is adjusted to the model, the results are merged, and the prior is the curve that fits them best.",
		Chart: calibrationChart(result.Channels),
		Table: doc.Records("ROI priors", result.Channels,
			doc.Col("name", "Channel", doc.Text), doc.Col("source", "Source", doc.Text), doc.Col("prior", "Prior", doc.Text),
			doc.Col("summary_mean", "Mean ROI", doc.Ratio), doc.Col("summary_ci_lo", span.low(), doc.Ratio), doc.Col("summary_ci_hi", span.high(), doc.Ratio)),
	}, {
		Title: "Experiments",
		Note:  "The error widens for a test that is short, old or at another level of spend. Weight is its part in the channel’s result.",
		Table: doc.Records("Experiments", experiments,
			doc.Col("channel", "Channel", doc.Text), doc.Col("name", "Experiment", doc.Text), doc.Col("days", "Days", doc.Count),
			doc.Col("raw_point_estimate", "Measured ROI", doc.Ratio), doc.Col("raw_standard_error", "Standard error", doc.Ratio),
			doc.Col("adjusted_point_estimate", "Adjusted ROI", doc.Ratio), doc.Col("adjusted_standard_error", "Adjusted error", doc.Ratio),
			doc.Col("weight", "Weight", doc.Share)),
	}, {
		Table: doc.Records("Candidate priors", candidates).In(doc.FilesOnly),
	}}
}

const (
	densityPoints       = 101
	maxDrawnExperiments = 12
)

var densityAxis = chart.Axis{Label: "Density", Unit: chart.Density, Zero: true}

// calibrationChart has a panel for each channel, the calibrated ones first.
func calibrationChart(channels []calib.Channel) chart.Chart {
	var calibrated, others chart.Chart
	for _, channel := range channels {
		panel := chart.Panel{Title: channel.Name, X: chart.Axis{Label: "ROI"}, Y: densityAxis}
		if len(channel.Experiments) > maxDrawnExperiments {
			panel.Title += fmt.Sprintf(" (first %d experiments)", maxDrawnExperiments)
			channel.Experiments = channel.Experiments[:maxDrawnExperiments]
		}
		curves := channel.Densities(densityPoints)
		if curves == nil {
			panel.Series = []chart.Series{priorCurve(channel)}
			others = append(others, panel)
			continue
		}
		curve := func(name string, mark chart.Mark, color chart.Color, density calib.Curve) {
			panel.Series = append(panel.Series, chart.Series{Name: name, Mark: mark, Color: color, X: curves.ROI, Y: density})
		}
		curve("Merged evidence", chart.Shade, chart.Blue, curves.Posterior)
		if curves.Baseline != nil {
			curve("Belief before", chart.Dashed, chart.Gray, curves.Baseline)
		}
		for _, density := range curves.Experiments {
			curve("Adjusted experiment", chart.Dashed, chart.Orange, density)
		}
		curve("Fitted prior", chart.Line, chart.Ink, curves.Prior)
		calibrated = append(calibrated, panel)
	}
	return append(calibrated, others...)
}

// priorCurve is the density of a prior that no experiment has touched. A fixed one is a dot.
func priorCurve(channel calib.Channel) chart.Series {
	prior := channel.Prior
	series := chart.Series{Name: "Prior without an experiment", Mark: chart.Area, Color: chart.Gray}
	if prior.Fixed() {
		series.X, series.Y = []float64{prior.Mean()}, []float64{1}
		return series
	}
	low, high := prior.Quantile(0.001), prior.Quantile(0.98)
	for i := range densityPoints {
		roi := low + (high-low)*float64(i)/(densityPoints-1)
		series.X, series.Y = append(series.X, roi), append(series.Y, math.Exp(prior.LogDensity(roi)))
	}
	return series
}
