package table

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

func (w *workbook) readSheet(sheet sheet) (*grid, error) {
	s, err := w.scan(sheet.part)
	if err != nil {
		return nil, err
	}
	g := &grid{reading: w.reading, sheet: cmp.Or(sheet.name, "?"), epoch1904: w.epoch1904}
	g.added.Grow(len(s.rest) / 4)
	for number := 0; s.next(); {
		if s.opens("row") {
			if stated, err := strconv.ParseInt(s.attribute("r"), 10, 32); err == nil {
				number = int(stated)
			} else {
				number++
			}
			err = w.readRow(g, s, number)
		} else {
			err = w.step(1)
		}
		if err != nil {
			return nil, err
		}
	}
	if s.broken {
		return nil, w.damaged("the sheet " + quote(sheet.name))
	}
	return g, nil
}

func (w *workbook) readRow(g *grid, s *xmlScanner, number int) error {
	for column := -1; s.nextIn("row"); {
		if err := w.step(1); err != nil {
			return err
		}
		if !s.opens("c") {
			continue
		}
		column++
		var stored, style string
		for name, value, rest, found := cutAttribute(s.attributes); found; name, value, rest, found = cutAttribute(rest) {
			switch name {
			case "r":
				column = columnOf(value)
			case "t":
				stored = value
			case "s":
				style = value
			}
		}
		text, kind, ok := w.readCell(s, stored, style)
		if !ok || column < 0 || g.has(column) {
			return w.damaged("row " + strconv.Itoa(number) + " of the sheet " + quote(g.sheet))
		}
		if stored == "s" { // each use counts, or a small file could hold endless text
			if err := w.charge(uint64(len(text))); err != nil {
				return err
			}
		}
		g.put(column, g.keep(text), text, kind)
	}
	return g.endRow(number, 0)
}

// columnOf reads the letters of a reference such as AB12, counting from 0. It is -1 without letters.
func columnOf(reference string) int {
	column := 0
	for i := 0; i < len(reference) && isLetter(reference[i]) && column <= MaxColumns; i++ {
		column = 26*column + int(reference[i]|0x20-'a') + 1
	}
	return column - 1
}

// readCell reads the open c element, whose type and style attributes are given.
func (w *workbook) readCell(s *xmlScanner, stored, style string) (_ string, _ kind, ok bool) {
	var text, formula string
	for s.nextIn("c") {
		switch {
		case s.opens("v"):
			text = s.text()
		case s.opens("is"):
			text = richText(s)
		case s.opens("f"):
			formula = "=" + s.text()
		}
	}
	switch {
	case text == "" && stored != "str":
		return formula, typed, true // a formula that was never calculated is not an empty cell
	case stored == "s":
		index, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || index < 0 || index >= len(w.strings) {
			return "", typed, false
		}
		return w.strings[index], typed, true
	case stored == "b":
		return strconv.FormatBool(text == "1"), typed, true
	case stored != "" && stored != "n":
		return text, typed, true
	}
	if index, err := strconv.Atoi(cmp.Or(style, "0")); err == nil && 0 <= index && index < len(w.styles) {
		return text, w.styles[index], true
	}
	return text, plainNumber, true
}

// escapedCharacter is how a workbook writes what XML cannot hold, such as _x000D_ for a carriage return.
var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// richText joins the runs of the open si or is element, without their phonetic guides.
func richText(s *xmlScanner) string {
	var text strings.Builder
	for element, phonetic := s.name, false; s.nextIn(element); {
		if s.name == "rPh" {
			phonetic = !s.closing && !s.empty
		} else if s.opens("t") && !phonetic {
			text.WriteString(s.text())
		}
	}
	if !strings.Contains(text.String(), "_x") {
		return text.String()
	}
	return escapedCharacter.ReplaceAllStringFunc(text.String(), func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}

func (w *workbook) readStyles(part string) error {
	custom := map[string]kind{}
	return w.each(part, func(s *xmlScanner) {
		for list := s.name; (list == "numFmts" || list == "cellXfs") && s.nextIn(list); {
			switch id := s.attribute("numFmtId"); {
			case s.opens("numFmt") && len(custom) < maxListed:
				custom[id] = formatKind(s.attribute("formatCode"))
			case s.opens("xf") && len(w.styles) < maxListed:
				kind, found := custom[id]
				if !found {
					kind = builtInKind(id)
				}
				w.styles = append(w.styles, kind)
			}
		}
	})
}

// builtInKind follows ECMA-376 part 1, 18.8.30, with the East Asian date formats.
func builtInKind(formatID string) kind {
	switch id, _ := strconv.Atoi(formatID); {
	case id == 9, id == 10:
		return shareNumber
	case 14 <= id && id <= 22, 27 <= id && id <= 36, 45 <= id && id <= 47, 50 <= id && id <= 58:
		return dateNumber
	}
	return plainNumber
}

// formatLiterals are the parts of a number format that do not act on the value: quoted and escaped text, padding,
// colours and currencies.
var formatLiterals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]`)

func formatKind(code string) kind {
	literalPercent := false
	active := formatLiterals.ReplaceAllStringFunc(code[:min(len(code), maxValueLength)], func(literal string) string {
		literalPercent = literalPercent || literal[0] != '_' && strings.Contains(literal, "%")
		return ""
	})
	switch active = strings.ToLower(active); {
	case strings.Contains(active, "%"):
		return shareNumber
	case literalPercent:
		return percentNumber
	case strings.ContainsAny(active, "dmyh") && !strings.ContainsAny(active, "#?"):
		return dateNumber
	}
	return plainNumber
}
