package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"reachmix/internal/fault"
)

func isVisibleASCII(b byte) bool { return ' ' < b && b < 0x7f }

func isInvisible(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200b' || r == '\ufeff'
}

// Clean is a name as it looks: no stray or unusual spaces, and accents in one form.
func Clean(name string) string {
	for i := range len(name) {
		if !isVisibleASCII(name[i]) {
			return norm.NFC.String(strings.Join(strings.FieldsFunc(name, isInvisible), " "))
		}
	}
	return name
}

// Key is equal for names that differ only in letter case or width, in a space for an underscore, or in the punctuation
// that word processors replace.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case ' ':
			return '_'
		case '’', '‘':
			return '\''
		case '–', '—':
			return '-'
		}
		if r >= utf8.RuneSelf {
			r = cmp.Or(width.LookupRune(r).Folded(), r)
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, Clean(name))
}

// Names finds a name in a list: as spelt or, failing that, loosely.
type Names struct{ exact, loose map[string][]int }

// NewNames indexes the names that are not empty.
func NewNames(names []string) Names {
	index := Names{exact: make(map[string][]int, len(names)), loose: make(map[string][]int, len(names))}
	for i, name := range names {
		if name = Clean(name); name != "" {
			key := Key(name)
			index.exact[name] = append(index.exact[name], i)
			index.loose[key] = append(index.loose[key], i)
		}
	}
	return index
}

// Find returns every position that the name could stand for.
func (n Names) Find(name string) []int {
	if len(n.exact) == 0 {
		return nil
	}
	if found := n.exact[Clean(name)]; found != nil {
		return found
	}
	return n.loose[Key(name)]
}

// List words names for a message, leaving out the end of a long list.
func List(names []string) string {
	const most = 30
	return fault.List(names, most, quote)
}

func quote(text string) string { return fmt.Sprintf("%.60q", text) }

// Nearest lists up to three of some names by their likeness to one that is not among them, for a message.
func Nearest(name string, among []string) string {
	const most, longest = 3, 60
	key := func(text string) []rune { return []rune(fmt.Sprintf("%.*s", longest, Key(text))) }
	target, distances := key(name), make(map[string]float64, len(among))
	for _, other := range among {
		// Letters that only the longer name has count little, so that "NY" finds "New York".
		letters := key(other)
		gap := float64(max(len(letters), len(target)) - min(len(letters), len(target)))
		distances[other] = float64(editDistance(target, letters)) - 0.9*gap
	}
	sorted := slices.SortedStableFunc(slices.Values(among), func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return List(sorted[:min(len(sorted), most)])
}

// editDistance is Levenshtein's.
func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
