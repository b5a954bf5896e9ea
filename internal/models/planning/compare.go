package planning

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models"
	"reachmix/internal/models/evaluation"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
	"reachmix/internal/num"
	"reachmix/internal/wire"
)

// observedRounding is how far from 1 a published distribution may sum.
const observedRounding = 0.005

// CompareRequest asks several models about one plan.
type CompareRequest struct {
	plan.Request
	// Models are all of them when empty.
	Models []string `json:"models,omitzero"`
	// Observed are the measured probabilities from zero contacts up.
	Observed []float64 `json:"observed,omitzero"`
}

// Compare runs each model under a budget of its own. A model's refusal is a row of the answer.
func Compare(ctx context.Context, b *budget.Budget, request *CompareRequest) (*Comparison, error) {
	chosen, err := request.chosenModels()
	if err != nil {
		return nil, err
	}
	if err := request.checkObserved(); err != nil {
		return nil, err
	}
	comparison := &Comparison{MinContacts: contactsOf(&request.Request), Observed: request.Observed}
	for done, model := range chosen {
		b.Progress("models", done, len(chosen))
		answer, err := request.ask(ctx, b.Child(b.Limits()), model)
		if refusal, ok := errors.AsType[*fault.Error](err); ok && slices.Contains(modelRefusals, refusal.Code) {
			answer = ModelAnswer{Model: model.Name, Error: &Refusal{Code: refusal.Code, Detail: refusal.Detail, Overrun: refusal.Overrun}}
			if len(refusal.Fields) > 0 {
				answer.Error.Cell = refusal.Fields[0].Cell
			}
		} else if err != nil {
			return nil, err
		}
		comparison.add(answer)
	}
	if comparison.Spread == nil {
		comparison.Warnings.Add("no_model_answered", "every model refused this plan; the first said: %s", comparison.Results[0].Error.Detail)
	}
	return comparison, nil
}

// modelRefusals are the refusals that belong to one model. Any other, such as a deadline, ends the request.
var modelRefusals = []fault.Code{fault.InvalidRequest, fault.ImpossibleData, fault.ModelNotApplicable, fault.BudgetExceeded}

func (c *Comparison) add(answer ModelAnswer) {
	c.Results = append(c.Results, answer)
	switch reach := answer.Reach; {
	case reach == nil:
	case c.Spread == nil:
		c.Spread = &plan.ReachRange{Lower: *reach, Upper: *reach}
	case reach.Probability < c.Spread.Lower.Probability:
		c.Spread.Lower = *reach
	case reach.Probability > c.Spread.Upper.Probability:
		c.Spread.Upper = *reach
	}
}

func (r *CompareRequest) chosenModels() ([]*plan.Method, error) {
	if len(r.Models) == 0 {
		return models.All(), nil
	}
	var chosen []*plan.Method
	for i, name := range r.Models {
		model := models.Named(name)
		if model == nil {
			var names []string
			for _, known := range models.All() {
				names = append(names, known.Name)
			}
			return nil, fault.Invalid(fault.Pointer("models", i), "there is no model %.80q; choose from %s", name, strings.Join(names, ", "))
		}
		if !slices.Contains(chosen, model) {
			chosen = append(chosen, model)
		}
	}
	return chosen, nil
}

func (r *CompareRequest) checkObserved() error {
	if r.Observed == nil {
		return nil
	}
	if sum := floats.Sum(r.Observed); math.Abs(sum-1) > observedRounding+num.Epsilon {
		return fault.Invalid("/observed", "observed sums to %.6g; give proportions that sum to 1, starting with the people who had no contact", sum)
	}
	if 1-r.Observed[0] <= evaluation.LeastReach {
		return fault.Invalid("/observed/0", "observed has nobody with a contact, so errors relative to its reach mean nothing; leave it out")
	}
	return nil
}

func (r *CompareRequest) ask(ctx context.Context, b *budget.Budget, model *plan.Method) (ModelAnswer, error) {
	if model.About.ReachOnly && r.MinContacts > 1 {
		return ModelAnswer{}, fault.NotApplicable("/min_contacts", "%s gives only the reach of one contact or more; choose a model with a distribution", model.Name)
	}
	// Errors are taken from the whole distribution, which is cut afterwards.
	whole := r.Request
	whole.MaxContacts = nil
	if model != population.Default {
		whole = withoutUnbought(whole)
	}
	result, err := model.Estimate(ctx, b, &whole)
	if err != nil {
		return ModelAnswer{}, err
	}
	answer := ModelAnswer{
		Model: model.Name, Reach: new(reachOf(&result.Figures)), AverageFrequency: &result.AverageFrequency,
		Warnings: append(fault.Warnings{}, result.Warnings...),
	}
	if r.Observed != nil {
		answer.Evaluation = score(r.Observed, result)
	}
	answer.Distribution = result.Distribution
	if r.MaxContacts != nil {
		answer.Distribution.EndAt(*r.MaxContacts)
	}
	return answer, nil
}

// withoutUnbought leaves out a rate card's vehicles with no insertions, which reach nobody but which most classical models
// refuse. A request that refers to its vehicles' positions in any other way than by its duplications stays whole.
func withoutUnbought(r plan.Request) plan.Request {
	var kept []int
	for i, vehicle := range r.Vehicles {
		if vehicle.Insertions == nil || *vehicle.Insertions != 0 {
			kept = append(kept, i)
		}
	}
	m, ordered := r.Size(), r.AggregationOrder != nil && r.AggregationOrder.Positions != nil
	if len(kept) == 0 || len(kept) == m || r.Channels != nil || r.TargetGroups != nil || r.Panel != nil || ordered ||
		!r.Duplications.IsZero() && !r.Duplications.HasShape(m, m) {
		return r
	}
	bought := r
	bought.Vehicles, bought.Restate = make([]plan.Vehicle, len(kept)), nil // a sheet's rows no longer match
	if !r.Duplications.IsZero() {
		bought.Duplications = wire.NewTensor(len(kept), len(kept))
	}
	for row, i := range kept {
		bought.Vehicles[row] = r.Vehicles[i]
		bought.Vehicles[row].Name = r.Label(i)
		for column := 0; column < len(kept) && !r.Duplications.IsZero(); column++ {
			bought.Duplications.Values[row*len(kept)+column] = r.Duplications.Values[i*m+kept[column]]
		}
	}
	return bought
}

// score reads the shorter of the two distributions as ending in zeros.
func score(observed []float64, result *plan.Result) *evaluation.Score {
	predicted := result.Distribution.Probability
	if predicted == nil {
		reach := result.Reach.Probability
		s := evaluation.Compare([]float64{observed[0], 1 - observed[0]}, []float64{1 - reach, reach})
		s.DistributionError, s.TotalVariation, s.CellMAE = num.Null(), num.Null(), num.Null()
		return &s
	}
	padded := func(values []float64) []float64 {
		return slices.Concat(values, make([]float64, max(len(observed), len(predicted))-len(values)))
	}
	s := evaluation.Compare(padded(observed), padded(predicted))
	return &s
}
