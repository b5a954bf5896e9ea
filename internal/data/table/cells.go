package table

import (
	"context"
	"strconv"

	"reachmix/internal/budget"
	"reachmix/internal/num"
)

// shownDigits hides the binary rounding of a workbook's numbers, as a spreadsheet does.
const shownDigits = 12

// asTyped gives every row as a spreadsheet would show it, for a client that lets people edit the table.
func (t *Table) asTyped(ctx context.Context, b *budget.Budget) ([][]string, error) {
	extent := float64(t.Rows) * float64(len(t.Columns))
	if err := b.Reserve(ctx, budget.Cost{Cells: cellsPerValue * extent, Work: workPerCell * extent}); err != nil {
		return nil, err
	}
	rows := make([][]string, t.Rows)
	for row := range rows {
		rows[row] = make([]string, len(t.Columns))
	}
	for i, column := range t.Columns {
		if err := b.Check(ctx); err != nil {
			return nil, err
		}
		for _, at := range column.cells {
			rows[column.rowOf(at)][i] = t.grid.shown(at)
		}
	}
	return rows, nil
}

func (g *grid) shown(at cell) string {
	text := g.text(at)
	value, err := strconv.ParseFloat(text, 64)
	if at.kind == typed || err != nil {
		return Clean(text)
	}
	rounded := func(value float64) string {
		return strconv.FormatFloat(num.Significant(value, shownDigits), 'f', -1, 64)
	}
	switch at.kind {
	case shareNumber:
		return rounded(100*value) + "%"
	case percentNumber:
		return rounded(value) + "%"
	case dateNumber:
		if reading := g.readDate(at); reading.ok[0] {
			return reading.date[0].String()
		}
	}
	return rounded(value)
}
