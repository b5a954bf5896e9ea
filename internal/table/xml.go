package table

import (
	"html"
	"strings"
)

// xmlScanner walks the tags of a workbook's part without allocating. encoding/xml takes ten times as long, which
// would be more than a national fit.
type xmlScanner struct {
	rest string

	name       string // without its namespace prefix
	attributes string
	closing    bool // </name>
	empty      bool // <name/>
	broken     bool // the text ended inside a tag
}

// next moves to the following tag, and reports whether there is one.
func (s *xmlScanner) next() bool {
	for {
		open := strings.IndexByte(s.rest, '<')
		if open < 0 {
			return false
		}
		s.rest = s.rest[open+1:]
		switch {
		case strings.HasPrefix(s.rest, "!--"):
			_, s.rest, _ = strings.Cut(s.rest, "-->")
		case strings.HasPrefix(s.rest, "![CDATA["):
			_, s.rest, _ = strings.Cut(s.rest, "]]>")
		default:
			return s.readTag()
		}
	}
}

func (s *xmlScanner) readTag() bool {
	text, at := s.rest, 0
	if s.closing = strings.HasPrefix(text, "/"); s.closing {
		at++
	}
	start := at
	for ; at < len(text) && text[at] > ' ' && text[at] != '>' && text[at] != '/'; at++ {
		if text[at] == ':' {
			start = at + 1
		}
	}
	s.name, start = text[start:at], at
	for quote := byte(0); at < len(text); at++ {
		switch b := text[at]; {
		case quote != 0:
			if b == quote {
				quote = 0
			}
		case b == '"' || b == '\'':
			quote = b
		case b == '>':
			s.attributes, s.rest, s.empty = text[start:at], text[at+1:], at > 0 && text[at-1] == '/'
			return true
		}
	}
	s.rest, s.broken = "", true
	return false
}

// opens reports whether the current tag starts an element of that name.
func (s *xmlScanner) opens(name string) bool { return !s.closing && s.name == name }

// nextIn moves to the following tag inside the open element of that name, and reports whether there is one.
func (s *xmlScanner) nextIn(name string) bool {
	if s.empty && s.name == name {
		return false
	}
	if !s.next() {
		s.broken = true
		return false
	}
	return !s.closing || s.name != name
}

// cutAttribute takes the first attribute from a tag's list. Its name loses any prefix; its value stays escaped.
func cutAttribute(attributes string) (name, value, rest string, found bool) {
	start, open := 0, -1
	for at := range len(attributes) {
		switch b := attributes[at]; {
		case open >= 0:
			if b == attributes[open] {
				return name, attributes[open+1 : at], attributes[at+1:], true
			}
		case b == '"' || b == '\'':
			open = at
		case b == ':' || b <= ' ' && at == start:
			start = at + 1
		case name == "" && (b == '=' || b <= ' '):
			name = attributes[start:at]
		}
	}
	return "", "", "", false
}

func (s *xmlScanner) attribute(wanted string) string {
	for name, value, rest, found := cutAttribute(s.attributes); found; name, value, rest, found = cutAttribute(rest) {
		if name == wanted {
			return html.UnescapeString(value)
		}
	}
	return ""
}

// text is what stands between the current tag and the next.
func (s *xmlScanner) text() string {
	if s.empty {
		return ""
	}
	if literal, found := strings.CutPrefix(s.rest, "<![CDATA["); found {
		literal, _, _ = strings.Cut(literal, "]]>")
		return literal
	}
	text, _, _ := strings.Cut(s.rest, "<")
	return html.UnescapeString(text)
}
