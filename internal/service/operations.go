package service

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/calib"
	"reachmix/internal/data/dataset"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/compare"
	"reachmix/internal/mmm/study"
	"reachmix/internal/models"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/counts"
	"reachmix/internal/models/evaluation"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/planning"
	"reachmix/internal/report"
)

// operations lists all that the service does.
func (s *Service) operations() []row {
	rows := []row{
		Operation[planning.CompareRequest, *planning.Comparison]{
			Path: "/v1/plans/compare", Run: planning.Compare, Describe: report.Comparison,
		},
		Operation[planning.CurveRequest, *planning.BuildUp]{
			Path: "/v1/plans/curve", Run: planning.Curve, Describe: report.BuildUp,
		},
		Operation[planning.OptimizeRequest, *planning.Optimum]{
			Path: "/v1/plans/optimize", Run: planning.Optimize, Describe: report.Schedule, Traits: Search,
		},
		Operation[dataset.Request, *dataset.Examination]{
			Path: "/v1/mmm/check", Run: dataset.Examine, Describe: report.Examination, Traits: mixModel,
		},
		Operation[study.PriorRequest, *study.Result]{
			Path: "/v1/mmm/prior", Run: study.Prior, Describe: report.Prior, Traits: mixModel,
			Expand: func(q *study.PriorRequest) { report.ExpandMixModel(&q.Output) },
		},
		Operation[study.FitRequest, *study.Result]{
			Path: "/v1/mmm/fit", Run: s.fit, Describe: report.Fit, Traits: mixModel | Solitary,
			Expand: func(q *study.FitRequest) { report.ExpandMixModel(&q.Output) },
		},
		Operation[study.AnalyzeRequest, *study.Result]{
			Path: "/v1/mmm/analyze", Run: study.Analyze, Describe: report.Analysis, Traits: mixModel,
			Expand: func(q *study.AnalyzeRequest) { report.ExpandMixModel(&q.Output) },
		},
		Operation[study.CompareRequest, *compare.Comparison]{
			Path: "/v1/mmm/compare", Run: study.Compare, Describe: report.Models, Traits: mixModel,
		},
		Operation[study.ValidateRequest, *study.ValidateResult]{
			Path: "/v1/mmm/validate", Run: study.Validate, Describe: report.Validation, Traits: mixModel | Solitary,
		},
		Operation[study.OptimizeRequest, *study.OptimizeResult]{
			Path: "/v1/mmm/optimize", Run: study.Optimize, Describe: report.Budget, Traits: mixModel,
			Expand: report.ExpandBudget,
		},
		Operation[study.ScenariosRequest, *study.ScenariosResult]{
			Path: "/v1/mmm/scenarios", Run: study.Scenarios, Describe: report.Scenarios, Traits: mixModel,
		},
		Operation[study.ForecastRequest, *study.ForecastResult]{
			Path: "/v1/mmm/forecast", Run: study.Forecast, Describe: report.Forecast, Traits: mixModel,
		},
		Operation[study.TestsRequest, *study.TestsResult]{
			Path: "/v1/experiments/plan", Run: study.PlanTests, Describe: report.TestPlan, Traits: mixModel,
		},
		Operation[calib.Request, *calib.Result]{
			Path: "/v1/calibration/priors", Run: calib.Priors, Describe: report.Calibration, Traits: LargeBody,
		},
		Operation[counts.Request, *counts.Result]{
			Path: "/v1/counts/nbd", Run: counts.NegativeBinomial, Describe: report.Counts,
		},
		Operation[counts.FitRequest, *counts.FitResult]{
			Path: "/v1/fit/nbd", Run: counts.Fit, Describe: report.CountsFit,
		},
		Operation[betabinomial.ReachRequest, *betabinomial.ReachFit]{
			Path: "/v1/fit/reach", Run: betabinomial.FitReach, Describe: report.ReachFit,
		},
		Operation[betabinomial.EffectiveRequest, *betabinomial.EffectiveFit]{
			Path: "/v1/fit/effective-reach", Run: betabinomial.FitEffectiveReach, Describe: report.EffectiveFit,
		},
		Operation[evaluation.Request, *evaluation.Result]{
			Path: "/v1/evaluate", Run: evaluation.Evaluate, Describe: report.Evaluation,
		},
		Operation[table.InspectRequest, *inspection]{
			Path: "/v1/tables/inspect", Run: inspect, Describe: describeInspection, Traits: mixModel,
		},
		Operation[dataset.Request, *dataset.Wide]{
			Path: "/v1/tables/join", Run: dataset.Join, Describe: report.Joined, Traits: mixModel,
		},
		Operation[batchRequest, *batchResult]{
			Path: "/v1/batch", Run: s.batch, Traits: ManyJobs | Solitary,
		},
	}
	for _, method := range models.All() {
		rows = append(rows, Operation[plan.Request, *plan.Result]{Path: method.Path(), Run: method.Estimate, Describe: report.Reach})
	}
	return rows
}

// fit writes no model that this service would refuse to take back.
func (s *Service) fit(ctx context.Context, b *budget.Budget, request *study.FitRequest) (*study.Result, error) {
	request.Output.FitInto(s.limits.MaxDataBodyBytes)
	return study.Fit(ctx, b, request)
}

// WantSavedModel asks a request for its saved model, and reports whether it can give one.
func WantSavedModel(request any) bool {
	fit, ok := request.(interface{ WantSavedModel() })
	if ok {
		fit.WantSavedModel()
	}
	return ok
}

// SavedModel is the file that WantSavedModel asked for, with the fit's warnings.
func SavedModel(result any) ([]byte, fault.Warnings) {
	fit := result.(*study.Result)
	return fit.SavedModelFile(), fit.Warnings
}
