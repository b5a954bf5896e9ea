package table

import (
	"cmp"
	"errors"
	"slices"

	"reachmix/internal/data/table/xlsx"
	"reachmix/internal/fault"
)

// maxSearchedSheets bounds the search for the table.
const maxSearchedSheets = 256

// workbook is a reading of an .xlsx file.
type workbook struct {
	*reading
	*xlsx.Workbook
}

func (r *reading) readWorkbook(expected Names) (t *Table, err error) {
	err = r.inWorkbook(func(w workbook) (err error) {
		t, err = w.table(expected)
		return err
	})
	return t, err
}

// OtherSheets lists the visible sheets beside the table's own whose tables pass a test. Expected finds their headers.
func (t *Table) OtherSheets(expected []string, passes func(*Table) bool) (found []string, err error) {
	if len(t.sheets) < 2 {
		return nil, nil
	}
	r, names := *t.grid.reading, NewNames(expected)
	r.Expected, r.Options.Sheet, r.input = expected, "", r.budget.Input()
	err = r.inWorkbook(func(w workbook) error {
		sheets, err := w.candidates()
		for _, sheet := range sheets {
			if sheet.Name == t.Sheet() {
				continue
			}
			g, err := w.readSheet(sheet)
			if err != nil {
				return err
			}
			if len(g.rows) > 0 && passes(g.tableBelow(len(g.findHeader(names).above), names)) {
				found = append(found, sheet.Name)
			}
		}
		return err
	})
	return found, err
}

// inWorkbook opens the file for some work, and words the faults that only a workbook can have.
func (r *reading) inWorkbook(work func(workbook) error) error {
	limit := cmp.Or(r.MaxUnpacked, maxBytes)
	book, err := xlsx.Open(r.Content, xlsx.Limits{MaxUnpacked: limit, Step: r.step, Admit: func(size int) error { return r.admit(xmlCost(size)) }})
	if err == nil {
		err = work(workbook{r, book})
	}
	if damage, damaged := errors.AsType[xlsx.DamagedError](err); damaged {
		return r.refuse(fault.MalformedRequest,
			"the file is not a readable .xlsx workbook: %.100s is missing or damaged; save it again as .xlsx or as CSV", string(damage))
	}
	if errors.Is(err, xlsx.ErrTooLarge) {
		return r.refuse(fault.RequestTooLarge, "the workbook unpacks to over the limit of %d bytes; name the one sheet to read "+
			"in %s, or save that sheet as CSV", limit, r.optionField("sheet"))
	}
	return err
}

func (w workbook) table(expected Names) (*Table, error) {
	chosen, rivals, err := w.chooseSheet(expected)
	if err != nil {
		return nil, err
	}
	// With no names to look for, the caller only shows the table, and offers the choice itself.
	if len(rivals) > 0 && len(w.Expected) > 0 {
		return nil, w.refuseSheet("the sheets %s could each be the table; name one in %s", List(rivals), w.optionField("sheet"))
	}
	row, err := chosen.header.check(chosen.grid)
	if err != nil {
		return nil, err
	}
	t := chosen.grid.tableBelow(row, expected)
	t.sheets, t.rivals = w.sheetNames(), rivals
	if w.Log != nil {
		w.Log[w.name()] = SheetRead{Sheet: chosen.grid.sheet}
	}
	return t, nil
}

func (w workbook) refuseSheet(format string, args ...any) error {
	pointer, _ := w.option("sheet")
	return fault.Invalid(pointer, "%s: "+format, append([]any{w.name()}, args...)...)
}

func (w workbook) sheetNames() []string {
	names := make([]string, len(w.Sheets))
	for i, sheet := range w.Sheets {
		names[i] = sheet.Name
	}
	return names
}

// candidates are the sheet that the request names, or else all that are visible.
func (w workbook) candidates() ([]xlsx.Sheet, error) {
	if name := w.Options.Sheet; name != "" {
		found := NewNames(w.sheetNames()).Find(name)
		if len(found) != 1 {
			return nil, w.refuseSheet("the workbook has no sheet %s; choose one of %s", quote(name), List(w.sheetNames()))
		}
		return w.Sheets[found[0]:][:1], nil
	}
	visible := slices.DeleteFunc(slices.Clone(w.Sheets), func(s xlsx.Sheet) bool { return s.Hidden })
	if len(visible) == 0 {
		return nil, xlsx.DamagedError("a visible sheet")
	}
	if len(visible) > maxSearchedSheets {
		return nil, w.refuseSheet("the workbook has over %d sheets; name one in %s", maxSearchedSheets, w.optionField("sheet"))
	}
	return visible, nil
}

// candidate is a sheet that may be the table.
type candidate struct {
	grid   *grid
	header header
	// fit is 0 for a sheet that shows no sign of being it. Sheets of equal fit are rivals.
	fit int
}

// chooseSheet takes the first sheet of the best fit, or the one of them that is named like the part. Size never counts:
// a rate card is larger than the plan. The rivals include the chosen sheet, and are nil if the choice is clear.
func (w workbook) chooseSheet(expected Names) (best candidate, rivals []string, err error) {
	sheets, err := w.candidates()
	if err != nil {
		return best, nil, err
	}
	for _, sheet := range sheets {
		g, err := w.readSheet(sheet)
		if err != nil {
			return best, nil, err
		}
		switch c := w.judge(g, expected); {
		case best.grid == nil, c.fit > best.fit, len(best.grid.rows) == 0:
			best, rivals = c, []string{sheet.Name}
		case c.fit == best.fit && c.fit > 0:
			if rivals = append(rivals, sheet.Name); Key(sheet.Name) == w.Part {
				best = c
			}
		}
	}
	if len(rivals) == 1 || Key(best.grid.sheet) == w.Part {
		rivals = nil
	}
	return best, rivals, nil
}

// judge counts the expected names that a sheet shows, but all sheets with the required ones fit alike. With no names to
// look for, so do all that have numbers below a header.
func (w workbook) judge(g *grid, expected Names) candidate {
	c := candidate{grid: g, header: g.findHeader(expected)}
	if c.fit = c.header.matches; len(g.rows) == 0 {
		return c
	}
	t := g.tableBelow(len(c.header.above), expected)
	switch {
	case len(w.Expected) == 0 && c.header.words > 1 && slices.ContainsFunc(t.Columns, (*Column).HoldsValues):
		c.fit = 1
	case len(w.Required) > 0 && t.Rows > 0 && !slices.ContainsFunc(w.Required, func(name string) bool { return t.names.Find(name) == nil }):
		c.fit = MaxColumns
	}
	return c
}
