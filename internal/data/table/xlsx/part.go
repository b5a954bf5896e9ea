package xlsx

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// maxPieceBytes bounds a tag or a text, which the decoder holds whole at many times its size.
const maxPieceBytes = 1 << 20

// part is one XML file of a workbook, read as it is unpacked. The first failure stays in err and ends every walk.
type part struct {
	book    *Workbook
	name    string
	source  io.LimitedReader
	decoder *xml.Decoder
	depth   int
	err     error
}

// element is an opening tag.
type element xml.StartElement

func (e element) attribute(name string) string {
	for _, attribute := range e.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// readPart calls visit for each element of a part, at any depth, that an earlier visit has not read.
func (w *Workbook) readPart(name string, visit func(*part, element)) error {
	file := w.parts[strings.ToLower(name)]
	if file == nil {
		return DamagedError(name)
	}
	if err := w.charge(file.UncompressedSize64); err != nil { // the zip reader fails on a part that is longer than it declares
		return err
	}
	content, err := file.Open()
	if err != nil {
		return DamagedError(name)
	}
	defer content.Close()
	p := &part{book: w, name: name, source: io.LimitedReader{R: content}}
	p.decoder = xml.NewDecoder(&p.source)
	for p.err == nil {
		if start, opens := p.token().(xml.StartElement); opens {
			visit(p, element(start))
		}
	}
	if errors.Is(p.err, io.EOF) {
		return nil
	}
	return p.err
}

// token is nil once the part has ended or failed. Raw tokens need no stack, so nesting costs no memory.
func (p *part) token() xml.Token {
	p.source.N = maxPieceBytes
	token, err := p.decoder.RawToken()
	switch {
	case p.source.N == 0, err != nil && (p.depth != 0 || !errors.Is(err, io.EOF)):
		p.err = DamagedError(p.name)
	case err != nil:
		p.err = io.EOF
	default:
		p.err = p.book.limits.Step(int(maxPieceBytes - p.source.N))
	}
	if p.err != nil {
		return nil
	}
	switch token.(type) {
	case xml.StartElement:
		p.depth++
	case xml.EndElement:
		if p.depth--; p.depth < 0 {
			p.err = DamagedError(p.name)
		}
	}
	return token
}

// inside yields the elements, at any depth, within the one that has just opened.
func (p *part) inside(yield func(element) bool) {
	for depth := p.depth; p.err == nil && p.depth >= depth; {
		if start, opens := p.token().(xml.StartElement); opens && !yield(element(start)) {
			return
		}
	}
}

// text reads the element that has just opened to its end.
func (p *part) text() string {
	var text strings.Builder
	for depth := p.depth; p.err == nil && p.depth >= depth; {
		if characters, isText := p.token().(xml.CharData); isText {
			text.Write(characters)
		}
	}
	return text.String()
}
