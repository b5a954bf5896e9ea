package table

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

// workPerUnpackedByte prices the reading of a workbook, for its admission.
const workPerUnpackedByte = 10

// maxListed bounds a workbook's sheets, styles and links. Excel allows 65,490 styles.
const maxListed = 1 << 17

// leastBytesPerText is the XML that it takes to list a shared text and use it once.
const leastBytesPerText = 32

// maxSearchedSheets bounds the search for the table.
const maxSearchedSheets = 256

// workbook is an open .xlsx file (ECMA-376). It is read here, not by excelize, which tells a cell's format only after
// loading the sheet's whole extent, empty cells included.
type workbook struct {
	*reading
	parts    map[string]*zip.File
	limit    int
	unpacked int

	sheets    []sheet
	epoch1904 bool
	strings   []string
	styles    []kind // of a number in each cell style
}

type sheet struct {
	name, part string
	hidden     bool
}

func (r *reading) readWorkbook(expected Names) (*Table, error) {
	archive, err := zip.NewReader(bytes.NewReader(r.Content), int64(len(r.Content)))
	if err != nil {
		return nil, r.damaged("its zip directory")
	}
	w := &workbook{reading: r, parts: map[string]*zip.File{}, limit: cmp.Or(r.MaxUnpacked, MaxBytes)}
	for _, file := range archive.File {
		w.parts[strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))] = file
	}
	if err := w.open(); err != nil {
		return nil, err
	}
	g, header, err := w.chooseSheet(expected)
	if err != nil {
		return nil, err
	}
	row, err := header.check(g)
	if err != nil {
		return nil, err
	}
	t := g.tableBelow(row)
	t.sheets = w.sheetNames()
	return t, nil
}

func (r *reading) damaged(what string) error {
	return r.refuse(fault.MalformedRequest, "the file is not a readable .xlsx workbook: %.80s is missing or damaged; save it again as .xlsx or as CSV", what)
}

// charge counts text against the limit on unpacking.
func (w *workbook) charge(size uint64) error {
	if size > uint64(w.limit-w.unpacked) {
		return w.refuse(fault.RequestTooLarge, "the workbook unpacks to over the limit of %d bytes; name the one sheet to read "+
			"in tables.%s.sheet, or save that sheet as CSV", w.limit, w.Part)
	}
	w.unpacked += int(size)
	return nil
}

// scan unpacks a part. The zip reader fails on one that is longer than it declares.
func (w *workbook) scan(name string) (*xmlScanner, error) {
	file := w.parts[strings.ToLower(name)]
	if file == nil {
		return nil, w.damaged(name)
	}
	if err := w.charge(file.UncompressedSize64); err != nil {
		return nil, err
	}
	// The workbook has a limit of its own, so it waits for its turn and its memory without using the request's budgets.
	unlimited := w.budget.Child(budget.Limits{MaxTableCells: math.Inf(1), MaxWork: math.Inf(1)})
	size := float64(w.unpacked)
	if err := unlimited.Reserve(w.ctx, budget.Cost{Cells: size / 4, Work: workPerUnpackedByte * size}); err != nil {
		return nil, err
	}
	packed, err := file.Open()
	if err != nil {
		return nil, w.damaged(name)
	}
	defer packed.Close()
	var text strings.Builder
	text.Grow(int(file.UncompressedSize64))
	for chunk := make([]byte, min(file.UncompressedSize64+1, checkEvery)); err != io.EOF; { //nolint:errorlint // Read returns it bare
		var n int
		if n, err = packed.Read(chunk); err != nil && err != io.EOF { //nolint:errorlint // as above
			return nil, w.damaged(name)
		}
		text.Write(chunk[:n])
		if err := w.step(n); err != nil {
			return nil, err
		}
	}
	if !utf8.ValidString(text.String()) {
		return nil, w.damaged(name)
	}
	return &xmlScanner{rest: text.String()}, nil
}

// each calls visit at every opening tag of a part.
func (w *workbook) each(part string, visit func(*xmlScanner)) error {
	s, err := w.scan(part)
	for err == nil && s.next() {
		if !s.closing {
			visit(s)
		}
		err = w.step(1)
	}
	if err == nil && s.broken {
		return w.damaged(part)
	}
	return err
}

// links returns the parts that a part refers to, by the link's ID and by the last word of its type.
func (w *workbook) links(from string) (byID, byType map[string]string, err error) {
	folder, name := path.Split(from)
	byID, byType = map[string]string{}, map[string]string{}
	return byID, byType, w.each(folder+"_rels/"+name+".rels", func(s *xmlScanner) {
		if s.name == "Relationship" && len(byID) < maxListed {
			target, absolute := strings.CutPrefix(s.attribute("Target"), "/")
			if !absolute {
				target = path.Join(folder, target)
			}
			byID[s.attribute("Id")], byType[path.Base(s.attribute("Type"))] = target, target
		}
	})
}

// open reads the list of sheets, and the texts and styles that they share.
func (w *workbook) open() error {
	_, root, err := w.links("")
	if err != nil {
		return err
	}
	main := cmp.Or(root["officeDocument"], "xl/workbook.xml")
	byID, byType, err := w.links(main)
	if err != nil {
		return err
	}
	err = w.each(main, func(s *xmlScanner) {
		if s.name == "sheet" && len(w.sheets) < maxListed {
			state := s.attribute("state")
			w.sheets = append(w.sheets, sheet{name: s.attribute("name"), part: byID[s.attribute("id")], hidden: state != "" && state != "visible"})
		} else if s.name == "workbookPr" {
			if system := s.attribute("date1904"); system == "1" || system == "true" {
				w.epoch1904 = true
			}
		}
	})
	if part := byType["sharedStrings"]; err == nil && part != "" {
		err = w.each(part, func(s *xmlScanner) {
			if s.name == "si" && len(w.strings) < w.limit/leastBytesPerText {
				w.strings = append(w.strings, richText(s))
			}
		})
	}
	if part := byType["styles"]; err == nil && part != "" {
		err = w.readStyles(part)
	}
	return err
}

func (w *workbook) sheetNames() []string {
	names := make([]string, len(w.sheets))
	for i, sheet := range w.sheets {
		names[i] = sheet.name
	}
	return names
}

// candidates are the sheet that the request names, or else all that are visible.
func (w *workbook) candidates() ([]sheet, error) {
	if name := w.Options.Sheet; name != "" {
		found := NewNames(w.sheetNames()).Find(name)
		if len(found) != 1 {
			return nil, fault.Invalid(fault.Pointer("tables", w.Part, "sheet"),
				"%s: the workbook has no sheet %s; choose one of %s", w.Part, quote(name), List(w.sheetNames()))
		}
		return w.sheets[found[0]:][:1], nil
	}
	visible := slices.DeleteFunc(slices.Clone(w.sheets), func(s sheet) bool { return s.hidden })
	if len(visible) == 0 {
		return nil, w.damaged("a visible sheet")
	}
	if len(visible) > maxSearchedSheets {
		return nil, fault.Invalid(fault.Pointer("tables", w.Part, "sheet"),
			"%s: the workbook has over %d sheets; name one in tables.%[1]s.sheet", w.Part, maxSearchedSheets)
	}
	return visible, nil
}

// chooseSheet takes the sheet with the most expected names. Several with as many are refused, unless one is named
// like the part. Where no name shows, it takes the fullest.
func (w *workbook) chooseSheet(expected Names) (*grid, header, error) {
	sheets, err := w.candidates()
	if err != nil {
		return nil, header{}, err
	}
	var (
		best       *grid
		bestHeader header
		tied       []string
	)
	for _, sheet := range sheets {
		g, err := w.readSheet(sheet)
		if err != nil {
			return nil, header{}, err
		}
		switch found := g.findHeader(expected); {
		case best == nil, found.matches > bestHeader.matches, bestHeader.matches == 0 && g.cells > best.cells:
			best, bestHeader, tied = g, found, []string{sheet.name}
		case found.matches == bestHeader.matches && found.matches > 0:
			if tied = append(tied, sheet.name); looseKey(sheet.name) == w.Part {
				best, bestHeader = g, found
			}
		}
	}
	if len(tied) > 1 && looseKey(best.sheet) != w.Part {
		return nil, header{}, fault.Invalid(fault.Pointer("tables", w.Part, "sheet"),
			"%s: the sheets %s could each be the table; name one in tables.%[1]s.sheet", w.Part, List(tied))
	}
	return best, bestHeader, nil
}
