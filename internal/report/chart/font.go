package chart

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

type font struct {
	size   float64
	weight int
	color  Color
}

const muted Color = "#566270"

var (
	headingFont = font{18, 700, Ink}
	titleFont   = font{13, 700, Ink}
	labelFont   = font{13, 400, Ink}
	noteFont    = font{12, 400, muted}
)

func (f font) leading() float64 { return f.size * 1.25 }

// advance estimates a letter's width, a little on the wide side: the reader's fonts are not known.
func (f font) advance(r rune) float64 {
	em := 0.56
	switch kind := width.LookupRune(r).Kind(); {
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth || strings.ContainsRune("W%@…", r):
		em = 1
	case unicode.Is(unicode.Mn, r):
		em = 0
	case strings.ContainsRune(" .,:;'()-fijlrtI", r):
		em = 0.3
	case strings.ContainsRune("mwM", r):
		em = 0.84
	case unicode.IsUpper(r):
		em = 0.72
	case r > unicode.MaxLatin1:
		em = 0.62
	}
	if f.weight > 400 {
		em *= 1.08
	}
	return em * f.size
}

func (f font) width(text string) float64 {
	total := 0.0
	for _, r := range text {
		total += f.advance(r)
	}
	return total
}

// head is the longest start of text that fits.
func (f font) head(text string, room float64) string {
	for i, r := range text {
		if room -= f.advance(r); room < -1e-9 {
			return text[:i]
		}
	}
	return text
}

// elide shortens text in its middle, since long names often differ only at their ends.
func (f font) elide(text string, room float64) string {
	if f.head(text, room) == text {
		return text
	}
	half := (room - f.advance('…')) / 2
	rest := text[len(f.head(text, f.width(text)-half)):]
	return f.head(text, half) + "…" + rest
}

// wrap breaks text at spaces where it has them, and elides the last of at most maxLines.
func (f font) wrap(text string, room float64, maxLines int) []string {
	var lines []string
	for text != "" {
		line := f.head(text, room)
		if line == text || line == "" || len(lines) == maxLines-1 {
			return append(lines, f.elide(text, room))
		}
		if space := strings.LastIndexByte(line, ' '); space > len(line)/2 {
			line = line[:space]
		}
		lines = append(lines, line)
		text = strings.TrimLeft(text[len(line):], " ")
	}
	return lines
}
