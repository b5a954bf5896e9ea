package analysis

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
)

// PaidEffects is each paid channel's incremental outcome in a scope, by draw.
func PaidEffects(ctx context.Context, b *budget.Budget, store *draws.Store, scope *Scope) ([][]float64, error) {
	responses, err := newAnalyst(b, Supplied, store, scope, &Output{}).respond(ctx, []float64{1})
	if err != nil {
		return nil, err
	}
	effects := make([][]float64, len(responses))
	for i := range effects {
		effects[i] = responses[i][0]
	}
	return effects, nil
}

// PaidEffectsCost is that of PaidEffects on count draws.
func PaidEffectsCost(m *mmm.Model, count float64) budget.Cost {
	return budget.Cost{Cells: float64(m.Paid) * (count + 3*float64(m.Cells())), Work: count * m.ForwardWork()}
}
