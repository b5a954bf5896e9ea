package table

import (
	"context"
	"math"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

// The work of reading a byte, for admission.
const (
	workPerTextByte = 10
	workPerXMLByte  = 25
)

// maxPieceBytes bounds a row of CSV and a tag or text of XML. Their libraries hold each whole, at up to 40 times its size.
const maxPieceBytes = 1 << 20

// checkEvery is how many cells, or bytes of XML, are read between looks at the request's context.
const checkEvery = 1 << 16

// reading is one call of Read.
type reading struct {
	Source
	ctx    context.Context
	budget *budget.Budget
	steps  int
}

// step counts a small piece of work, and now and then lets the request be cancelled.
func (r *reading) step(n int) error {
	if r.steps += n; r.steps < checkEvery {
		return nil
	}
	r.steps = 0
	return r.budget.Check(r.ctx)
}

func (r *reading) refuse(code fault.Code, format string, args ...any) error {
	return fault.New(code, r.pointer(), "%s: "+format, append([]any{r.Part}, args...)...)
}

// admit waits for the turn and the memory to read that many bytes. Tables have limits of their own, so the request's
// budgets are left to its engine.
func (r *reading) admit(bytes int, workPerByte float64) error {
	unlimited := r.budget.Child(budget.Limits{MaxTableCells: math.Inf(1), MaxWork: math.Inf(1)})
	return unlimited.Reserve(r.ctx, budget.Cost{Cells: float64(bytes) / 4, Work: workPerByte * float64(bytes)})
}
