package table

import (
	"bytes"
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

// The work of reading a byte, for admission.
const (
	workPerTextByte = 10
	workPerXMLByte  = 25
)

// maxPieceBytes bounds a row of CSV, which its library holds whole, at up to 40 times its size.
const maxPieceBytes = 1 << 20

// checkEvery is how many cells, or bytes of XML, are read between looks at the request's context.
const checkEvery = 1 << 16

// reading is one call of Read.
type reading struct {
	Source
	ctx    context.Context
	budget *budget.Budget
	input  *budget.Budget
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
	return fault.New(code, r.pointer(), "%s: "+format, append([]any{r.name()}, args...)...)
}

// admit waits for the request's turn and memory.
func (r *reading) admit(cost budget.Cost) error { return r.input.Reserve(r.ctx, cost) }

// textCost counts the copies of a file's text, and a cell for each separator.
func textCost(content []byte) budget.Cost {
	size, cells := float64(len(content)), 0
	for _, end := range []byte(separators + "\n") {
		cells += bytes.Count(content, []byte{end})
	}
	return budget.Cost{Cells: size/6 + float64(cells), Work: workPerTextByte * size}
}

func xmlCost(size int) budget.Cost {
	return budget.Cost{Cells: float64(size) / 4, Work: workPerXMLByte * float64(size)}
}

// Admit waits for the turn and the memory to build something from the table, as for reading it.
func (t *Table) Admit(cost budget.Cost) error { return t.grid.admit(cost) }

// Check lets the request that read the table be cancelled, and others have their turn.
func (t *Table) Check() error { return t.grid.budget.Check(t.grid.ctx) }

// Size is the memory that the table holds beside its file, in a budget's cells.
func (t *Table) Size() float64 { return 1.5*float64(t.grid.cells) + float64(t.grid.texts.Len())/8 }
