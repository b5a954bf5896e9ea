// Package report describes each engine's result once, as an answer in words with its warnings, tables and charts, and
// writes that description as CSV, a workbook, a chart or a page.
package report

import (
	"fmt"

	"reachmix/internal/calib"
	"reachmix/internal/data/table"
	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/study"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/counts"
	"reachmix/internal/models/evaluation"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/planning"
	doc "reachmix/internal/report/document"
)

// Prepare turns on the outputs of a request that a format shows, before the engine runs.
func Prepare(request any, format doc.Format) {
	_, output := mixModelParts(request)
	if output == nil || !format.Whole {
		return
	}
	output.OptimalFrequency = true
	output.ResponseCurves.Usual = output.ResponseCurves.List == nil
	output.PriorPosterior.Usual = output.PriorPosterior.List == nil
}

// Describe gives the document of an engine's result.
func Describe(request, result any) *doc.Document {
	switch result := result.(type) {
	case *plan.Result:
		return describeReach(result, request.(*plan.Request).MinContacts)
	case *counts.Result:
		return describeCounts(result)
	case *counts.FitResult:
		return describeCountsFit(result)
	case *betabinomial.ReachFit:
		return describeReachFit(result)
	case *betabinomial.EffectiveFit:
		return describeEffectiveFit(result)
	case *evaluation.Result:
		return describeEvaluation(result)
	case *planning.Comparison:
		return describeComparison(result)
	case *planning.BuildUp:
		return describeBuildUp(result)
	case *planning.Optimum:
		return describeSchedule(result)
	case *allocate.Optimum:
		return describeBudget(result)
	case *allocate.Comparison:
		return describeScenarios(result)
	case *calib.Result:
		return describeCalibration(result)
	case *study.Result:
		design, output := mixModelParts(request)
		return describeMixModel(result, design, output)
	case *table.Inspection:
		return describeInspection(result)
	}
	panic(fmt.Sprintf("report: %T has no description", result))
}

// mixModelParts are what the three requests for an analysis share. They are nil for any other request.
func mixModelParts(request any) (*study.Design, *study.Output) {
	switch request := request.(type) {
	case *study.PriorRequest:
		return &request.Design, &request.Output
	case *study.FitRequest:
		return &request.Design, &request.Output
	case *study.AnalyzeRequest:
		return &request.Design, &request.Output
	}
	return nil, nil
}
