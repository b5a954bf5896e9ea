// Package evaluation scores predicted contact distributions against observed ones.
package evaluation

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// defaultSumTolerance lets through a table that was rounded for print.
const defaultSumTolerance = 0.005

// Request holds both tables, for one schedule or several.
type Request struct {
	Observed          []ObservedRow `json:"observed"`
	Predicted         Prediction    `json:"predicted"`
	ObservedScale     Scale         `json:"observed_scale"`
	PredictedScale    Scale         `json:"predicted_scale,omitzero"`
	SumTolerance      *float64      `json:"sum_tolerance,omitzero"`
	CensoredLastLevel bool          `json:"censored_last_level,omitzero"`
}

// Summary averages the schedules' scores. With a censored last level the true means are unknown.
type Summary struct {
	Schedules               int       `json:"schedules"`
	AER                     float64   `json:"kim_aer"`
	APE                     float64   `json:"kim_ape"`
	MeanTotalVariation      float64   `json:"mean_total_variation"`
	MeanCellMAE             float64   `json:"mean_cell_mae"`
	MeanReachAbsoluteError  float64   `json:"mean_reach_absolute_error"`
	MeanContactBias         num.Float `json:"mean_contact_bias"`
	MeanCensoredContactBias *float64  `json:"mean_censored_contact_bias,omitzero"`
}

// ScheduleScore is one schedule's Score, with both means.
type ScheduleScore struct {
	Schedule string `json:"schedule"`
	Score
	ObservedMeanContacts  num.Float `json:"observed_mean_contacts"`
	PredictedMeanContacts num.Float `json:"predicted_mean_contacts"`
	ObservedCensoredMean  *float64  `json:"observed_censored_mean,omitzero"`
	PredictedCensoredMean *float64  `json:"predicted_censored_mean,omitzero"`
}

// AlignedRow has both probabilities of one level.
type AlignedRow struct {
	Schedule             string  `json:"schedule"`
	Contacts             int     `json:"contacts"`
	ObservedProbability  float64 `json:"observed_probability"`
	PredictedProbability float64 `json:"predicted_probability"`
}

// InputMass is the total of each table as supplied: of its counts, or of its probabilities.
type InputMass struct {
	Schedule  string  `json:"schedule"`
	Observed  float64 `json:"observed_input_mass"`
	Predicted float64 `json:"predicted_input_mass"`
}

// Inputs echo how the tables were read.
type Inputs struct {
	ObservedScale     Scale   `json:"observed_scale"`
	PredictedScale    Scale   `json:"predicted_scale"`
	PredictedSource   string  `json:"predicted_source"`
	SumTolerance      float64 `json:"sum_tolerance"`
	CensoredLastLevel bool    `json:"censored_last_level"`
}

// Result is the answer to a Request.
type Result struct {
	Summary             Summary         `json:"summary"`
	BySchedule          []ScheduleScore `json:"by_schedule"`
	AlignedDistribution []AlignedRow    `json:"aligned_distribution"`
	InputMass           []InputMass     `json:"input_mass"`
	Inputs              Inputs          `json:"inputs"`
	Warnings            fault.Warnings  `json:"warnings"`
}

// Evaluate scores every schedule.
func Evaluate(ctx context.Context, b *budget.Budget, r *Request) (*Result, error) {
	const cellsPerRow, workPerRow = 2, 1500
	rows := float64(len(r.Observed) + len(r.Predicted.Rows))
	if err := b.Reserve(ctx, budget.Cost{Cells: cellsPerRow * rows, Work: workPerRow * (rows + 5)}); err != nil {
		return nil, err
	}
	inputs, observed, predicted, err := r.read()
	if err != nil {
		return nil, err
	}
	result := &Result{Inputs: inputs, AlignedDistribution: make([]AlignedRow, 0, len(r.Observed))}
	for i := range observed {
		if 1-observed[i].probabilities[0] <= LeastReach {
			return nil, fault.NotApplicable("/observed", "schedule %.80q reached nobody, and the relative errors divide by the observed reach; leave it out", observed[i].schedule)
		}
		result.add(observed[i], predicted[i])
	}
	result.summarise()
	if r.CensoredLastLevel {
		result.censor()
	}
	return result, nil
}

// read returns the two sides with the same schedules and levels.
func (r *Request) read() (inputs Inputs, observed, predicted []distribution, err error) {
	observedTable, predictedTable := r.tables()
	inputs = Inputs{r.ObservedScale, predictedTable.scale, "table", defaultSumTolerance, r.CensoredLastLevel}
	if r.Predicted.FromModel {
		inputs.PredictedSource = "model"
	}
	if r.SumTolerance != nil {
		inputs.SumTolerance = *r.SumTolerance
	}
	if inputs.PredictedScale == "" {
		return inputs, nil, nil, fault.Invalid("/predicted_scale", "predicted_scale is required with a list of rows; give count, probability or percent")
	}
	if observed, err = observedTable.distributions(inputs.SumTolerance); err != nil {
		return inputs, nil, nil, err
	}
	if predicted, err = predictedTable.distributions(inputs.SumTolerance); err != nil {
		return inputs, nil, nil, err
	}
	return inputs, observed, predicted, checkSupports(observed, predicted)
}

func checkSupports(observed, predicted []distribution) error {
	const oneSided = "schedule %.80q is not in %s; give both tables the same schedules"
	for i := range max(len(observed), len(predicted)) {
		switch {
		case i == len(observed) || i < len(predicted) && predicted[i].schedule < observed[i].schedule:
			return fault.Invalid("/observed", oneSided, predicted[i].schedule, "observed")
		case i == len(predicted) || observed[i].schedule < predicted[i].schedule:
			return fault.Invalid("/predicted", oneSided, observed[i].schedule, "predicted")
		case len(observed[i].probabilities) != len(predicted[i].probabilities):
			return fault.Invalid("/predicted", "schedule %.80q runs to %d contacts in observed and to %d in predicted; give both the same levels, with 0 in empty ones",
				observed[i].schedule, len(observed[i].probabilities)-1, len(predicted[i].probabilities)-1)
		}
	}
	return nil
}

func (r *Result) add(observed, predicted distribution) {
	name := observed.schedule
	r.BySchedule = append(r.BySchedule, ScheduleScore{
		Schedule:              name,
		Score:                 Compare(observed.probabilities, predicted.probabilities),
		ObservedMeanContacts:  num.Float(num.MeanLevel(observed.probabilities)),
		PredictedMeanContacts: num.Float(num.MeanLevel(predicted.probabilities)),
	})
	r.InputMass = append(r.InputMass, InputMass{name, observed.mass, predicted.mass})
	for contacts, probability := range observed.probabilities {
		r.AlignedDistribution = append(r.AlignedDistribution, AlignedRow{name, contacts, probability, predicted.probabilities[contacts]})
	}
}

func (r *Result) summarise() {
	s, count := &r.Summary, float64(len(r.BySchedule))
	s.Schedules = len(r.BySchedule)
	for _, score := range r.BySchedule {
		s.AER += score.RelativeReachError / count
		s.APE += float64(score.DistributionError) / count
		s.MeanTotalVariation += float64(score.TotalVariation) / count
		s.MeanCellMAE += float64(score.CellMAE) / count
		s.MeanReachAbsoluteError += score.ReachAbsoluteError / count
		s.MeanContactBias += (score.PredictedMeanContacts - score.ObservedMeanContacts) / num.Float(count)
	}
}

// censor renames the means: with the last level standing for all greater ones, they understate the true means.
func (r *Result) censor() {
	r.Summary.MeanCensoredContactBias, r.Summary.MeanContactBias = new(float64(r.Summary.MeanContactBias)), num.Null()
	for i := range r.BySchedule {
		s := &r.BySchedule[i]
		s.ObservedCensoredMean, s.ObservedMeanContacts = new(float64(s.ObservedMeanContacts)), num.Null()
		s.PredictedCensoredMean, s.PredictedMeanContacts = new(float64(s.PredictedMeanContacts)), num.Null()
	}
}
