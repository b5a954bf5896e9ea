package xlsx

import (
	"regexp"
	"strconv"
	"strings"
)

// Format says what a cell's text stands for.
type Format uint8

// The formats. All but Text are numbers with a decimal point.
const (
	Text Format = iota
	Number
	Share   // 0.125, shown as 12.5%
	Percent // 12.5, shown with a literal percent sign
	Date    // a count of days
)

// maxFormatLength is above the 255 characters that Excel allows.
const maxFormatLength = 400

// readStyles notes what each cell style makes of a number.
func (w *Workbook) readStyles(name string) error {
	custom := map[string]Format{}
	return w.readPart(name, func(p *part, list element) {
		if list.Name.Local != "numFmts" && list.Name.Local != "cellXfs" {
			return
		}
		for e := range p.inside {
			switch id := e.attribute("numFmtId"); {
			case e.Name.Local == "numFmt" && len(custom) < maxListed:
				custom[id] = customFormat(e.attribute("formatCode"))
			case e.Name.Local == "xf" && len(w.styles) < maxListed:
				format, found := custom[id]
				if !found {
					format = builtInFormat(id)
				}
				w.styles = append(w.styles, format)
			}
		}
	})
}

// builtInFormat follows ECMA-376 part 1, 18.8.30, with the East Asian date formats.
func builtInFormat(formatID string) Format {
	switch id, _ := strconv.Atoi(formatID); {
	case id == 9, id == 10:
		return Share
	case 14 <= id && id <= 22, 27 <= id && id <= 36, 45 <= id && id <= 47, 50 <= id && id <= 58:
		return Date
	}
	return Number
}

// formatLiterals are the parts of a number format that do not act on the value: quoted and escaped text, padding,
// colours and currencies.
var formatLiterals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]`)

func customFormat(code string) Format {
	literalPercent := false
	active := formatLiterals.ReplaceAllStringFunc(code[:min(len(code), maxFormatLength)], func(literal string) string {
		literalPercent = literalPercent || literal[0] != '_' && strings.Contains(literal, "%")
		return ""
	})
	switch active = strings.ToLower(active); {
	case strings.Contains(active, "%"):
		return Share
	case literalPercent:
		return Percent
	case strings.ContainsAny(active, "dmyh") && !strings.ContainsAny(active, "#?"):
		return Date
	}
	return Number
}
