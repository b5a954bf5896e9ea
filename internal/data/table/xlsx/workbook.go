// Package xlsx reads the cells of an .xlsx workbook (ECMA-376). It does not use excelize, which tells a cell's format
// only after loading the sheet's whole extent, empty cells included, and cannot be cancelled meanwhile.
package xlsx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"path"
	"strings"
)

// maxListed bounds a workbook's sheets, styles, links and merged ranges. Excel allows 65,490 styles.
const maxListed = 1 << 17

// leastBytesPerText is the XML that it takes to list a shared text and use it once.
const leastBytesPerText = 32

// DamagedError names the piece of a file that is missing or cannot be read.
type DamagedError string

func (e DamagedError) Error() string { return string(e) + " is missing or damaged" }

// ErrTooLarge is a workbook that unpacks past its limit.
var ErrTooLarge = errors.New("the workbook unpacks past its limit")

// Limits bound the reading. An error from either function ends it.
type Limits struct {
	MaxUnpacked int
	// Admit is told how many bytes will have been unpacked once the next part or shared text is, and Step of each few that are read.
	Admit, Step func(bytes int) error
}

// Workbook is an open file.
type Workbook struct {
	Sheets   []Sheet
	Date1904 bool

	limits             Limits
	parts              map[string]*zip.File
	unpacked, admitted int
	stale              bool // the writer asks for every formula to be calculated on opening
	strings            []string
	styles             []Format // of a number in each cell style
}

// Sheet is one of a workbook's sheets.
type Sheet struct {
	Name   string
	Hidden bool

	part string
}

// Open reads the list of sheets, and the texts and styles that they share.
func Open(content []byte, limits Limits) (*Workbook, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, DamagedError("its zip directory")
	}
	w := &Workbook{limits: limits, parts: map[string]*zip.File{}}
	for _, file := range archive.File {
		w.parts[strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))] = file
	}
	return w, w.readShared()
}

// admitStep is how much text may come between admissions, so that not each cell asks for one.
const admitStep = 64 << 10

// charge counts text against the limit on unpacking, and waits for its memory.
func (w *Workbook) charge(size uint64) error {
	if size > uint64(w.limits.MaxUnpacked-w.unpacked) {
		return ErrTooLarge
	}
	if w.unpacked += int(size); w.unpacked <= w.admitted {
		return nil
	}
	w.admitted = w.unpacked + admitStep
	return w.limits.Admit(w.unpacked)
}

// links returns the parts that a part refers to, by the link's ID and by the last word of its type.
func (w *Workbook) links(from string) (byID, byType map[string]string, err error) {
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

func (w *Workbook) readShared() error {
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
		case tag == "sheet" && len(w.Sheets) < maxListed:
			hidden := cmp.Or(e.attribute("state"), "visible") != "visible"
			w.Sheets = append(w.Sheets, Sheet{Name: e.attribute("name"), Hidden: hidden, part: byID[e.attribute("id")]})
		case tag == "workbookPr" && isTrue(e.attribute("date1904")):
			w.Date1904 = true
		case tag == "calcPr":
			w.stale = isTrue(e.attribute("fullCalcOnLoad"))
		}
	})
	if name := byType["sharedStrings"]; err == nil && name != "" {
		err = w.readPart(name, func(p *part, e element) {
			if e.Name.Local == "si" && len(w.strings) < w.limits.MaxUnpacked/leastBytesPerText {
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
