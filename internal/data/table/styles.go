package table

import (
	"regexp"
	"strconv"
	"strings"
)

// readStyles notes what each cell style makes of a number.
func (w *workbook) readStyles(name string) error {
	custom := map[string]kind{}
	return w.readPart(name, func(p *part, list element) {
		if list.Name.Local != "numFmts" && list.Name.Local != "cellXfs" {
			return
		}
		for e := range p.inside {
			switch id := e.attribute("numFmtId"); {
			case e.Name.Local == "numFmt" && len(custom) < maxListed:
				custom[id] = formatKind(e.attribute("formatCode"))
			case e.Name.Local == "xf" && len(w.styles) < maxListed:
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
