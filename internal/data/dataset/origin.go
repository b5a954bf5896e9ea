package dataset

import (
	"cmp"
	"fmt"

	"reachmix/internal/fault"
)

// origin is where a column was read, for messages. It is empty for one that came from no table.
type origin struct {
	// pointer is the table's, and header is the column's name as the table spells it.
	pointer, header string
	// rows has the row number of each cell over all periods, or 0. It is nil where rows were summed.
	rows []int32
	// inJSON says that a pointer can go on to the row and the key.
	inJSON bool
}

func (c *Column) header() string  { return cmp.Or(c.origin.header, c.Name) }
func (c *Column) pointer() string { return cmp.Or(c.origin.pointer, "/data") }

// describe words a cell, counted over MediaTimes.
func (d *Data) describe(cell int) string { return describeCell(d.Geos, d.MediaTimes, cell) }

// locate words the place of a column's ith value, and points at it.
func (d *Data) locate(c *Column, i int) (place, pointer string) {
	cell := len(d.MediaTimes)*len(d.Geos) - len(c.Values) + i
	if c.origin.rows == nil || c.origin.rows[cell] == 0 {
		return fmt.Sprintf("column %.60q (%s)", c.header(), d.describe(cell)), c.pointer()
	}
	row, pointer := int(c.origin.rows[cell]), c.pointer()
	if c.origin.inJSON {
		pointer += fault.Pointer(row-1, c.header())
	}
	return fmt.Sprintf("column %.60q, row %d (%s)", c.header(), row, d.describe(cell)), pointer
}
