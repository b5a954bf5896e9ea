package dataset

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"reachmix/internal/data/table"
)

// patterns matches names to the keys of a map, in any letter case. In a key, * stands for any text.
type patterns struct {
	keys  []string
	exact table.Names
	wild  []pattern // the longest first, as it says most
}

type pattern struct {
	key    string
	pieces []string
}

func newPatterns(group map[string]string) patterns {
	p := patterns{keys: slices.Sorted(maps.Keys(group))}
	p.exact = table.NewNames(p.keys)
	for _, key := range p.keys {
		if strings.Contains(key, "*") {
			p.wild = append(p.wild, pattern{key: key, pieces: strings.Split(table.Key(key), "*")})
		}
	}
	slices.SortStableFunc(p.wild, func(a, b pattern) int { return cmp.Compare(len(b.key)-len(b.pieces), len(a.key)-len(a.pieces)) })
	return p
}

func (p patterns) match(name string) (key string, matched bool) {
	if found := p.exact.Find(name); found != nil {
		return p.keys[found[0]], true
	}
	if p.wild != nil {
		name = table.Key(name)
	}
	for _, wild := range p.wild {
		if wild.matches(name) {
			return wild.key, true
		}
	}
	return "", false
}

func (p pattern) matches(name string) bool {
	last := len(p.pieces) - 1
	rest, ok := strings.CutPrefix(name, p.pieces[0])
	for _, piece := range p.pieces[1:last] {
		if ok {
			_, rest, ok = strings.Cut(rest, piece)
		}
	}
	return ok && strings.HasSuffix(rest, p.pieces[last])
}
