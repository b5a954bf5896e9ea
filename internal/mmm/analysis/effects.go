package analysis

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
)

// PaidEffects is each paid channel's incremental outcome in a scope, by draw.
func PaidEffects(ctx context.Context, b *budget.Budget, store *draws.Store, scope *Scope) ([][]float64, error) {
	effects := table(scope.Model.Paid, store.Len())
	return effects, store.PredictEach(ctx, b, scope.scenario(), func(draw int, prediction *mmm.Prediction) {
		for i := range effects {
			effects[i][draw] = prediction.Effects[i]
		}
	})
}

// PaidEffectsCost is that of PaidEffects on count draws.
func PaidEffectsCost(m *mmm.Model, count float64) budget.Cost {
	return budget.Cost{Cells: float64(m.Paid) * (count + 3*float64(m.Cells())), Work: count * m.ForwardWork()}
}
