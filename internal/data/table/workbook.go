package table

import (
	"archive/zip"
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"reachmix/internal/fault"
)

// maxListed bounds a workbook's sheets, styles and links. Excel allows 65,490 styles.
const maxListed = 1 << 17

// leastBytesPerText is the XML that it takes to list a shared text and use it once.
const leastBytesPerText = 32

// maxSearchedSheets bounds the search for the table.
const maxSearchedSheets = 256

// workbook is an open .xlsx file (ECMA-376). It is not read by excelize, which tells a cell's format only after
// loading the sheet's whole extent, empty cells included, and cannot be cancelled meanwhile.
type workbook struct {
	*reading
	parts    map[string]*zip.File
	limit    int
	unpacked int

	sheets    []sheet
	epoch1904 bool
	stale     bool // the writer asks for every formula to be calculated on opening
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
	w := &workbook{reading: r, parts: map[string]*zip.File{}, limit: cmp.Or(r.MaxUnpacked, maxBytes)}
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
	t := g.tableBelow(row, expected)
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

// links returns the parts that a part refers to, by the link's ID and by the last word of its type.
func (w *workbook) links(from string) (byID, byType map[string]string, err error) {
	folder, name := path.Split(from)
	byID, byType = map[string]string{}, map[string]string{}
	return byID, byType, w.readPart(folder+"_rels/"+name+".rels", func(_ *part, e element) {
		if e.Name.Local == "Relationship" && len(byID) < maxListed {
			target, absolute := strings.CutPrefix(e.attribute("Target"), "/")
			if !absolute {
				target = path.Join(folder, target)
			}
			byID[e.attribute("Id")], byType[path.Base(e.attribute("Type"))] = target, target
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
	err = w.readPart(main, func(_ *part, e element) {
		switch tag := e.Name.Local; {
		case tag == "sheet" && len(w.sheets) < maxListed:
			hidden := cmp.Or(e.attribute("state"), "visible") != "visible"
			w.sheets = append(w.sheets, sheet{name: e.attribute("name"), part: byID[e.attribute("id")], hidden: hidden})
		case tag == "workbookPr" && isTrue(e.attribute("date1904")):
			w.epoch1904 = true
		case tag == "calcPr":
			w.stale = isTrue(e.attribute("fullCalcOnLoad"))
		}
	})
	if name := byType["sharedStrings"]; err == nil && name != "" {
		err = w.readPart(name, func(p *part, e element) {
			if e.Name.Local == "si" && len(w.strings) < w.limit/leastBytesPerText {
				w.strings = append(w.strings, richText(p))
			}
		})
	}
	if name := byType["styles"]; err == nil && name != "" {
		err = w.readStyles(name)
	}
	return err
}

func isTrue(value string) bool { return value == "1" || value == "true" }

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
