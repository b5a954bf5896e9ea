package suggest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/table"
)

// Warehouses tag a measure with a short code of their own: tv_S beside tv_I, or x1_tv beside x2_tv. No list of words
// knows these, but the numbers show which is money. Tags are put into words before any role is chosen by words.

const (
	longestTag = 4
	// A channel's exposure moves with its spend, and is many times it: a thousand impressions cost well under 100.
	leastCorrelation, leastExposurePerSpend = 0.5, 10
	// leastShareOfSales tells spend from rating points, which are also far smaller than what they move with.
	leastShareOfSales = 0.001
)

// family is the columns whose headers start, or end, with one word.
type family struct {
	tag     string
	suffix  bool
	members []member
}

type member struct {
	*column
	stem   string
	values []float64
}

func (c *chooser) families() (all []*family) {
	for _, column := range c.free(table.NumberType, nil) {
		parts := strings.Fields(column.text)
		if len(parts) < 2 || c.isFlag(column) {
			continue
		}
		values := c.filled(column)
		join := func(tag string, stem []string, suffix bool) {
			at := slices.IndexFunc(all, func(f *family) bool { return f.suffix == suffix && strings.EqualFold(f.tag, tag) })
			if at < 0 {
				at, all = len(all), append(all, &family{tag: tag, suffix: suffix})
			}
			all[at].members = append(all[at].members, member{column, strings.Join(stem, " "), values})
		}
		join(parts[0], parts[1:], false)
		join(parts[len(parts)-1], parts[:len(parts)-1], true)
	}
	return all
}

// isCode reports whether the tag is short, and no word that has a meaning here.
func (f *family) isCode() bool {
	known := []*regexp.Regexp{spendWords, mediumWords, organicWords, controlWords, treatmentWords, timeWords, totalWords, notOursWords, otherCostWords}
	return utf8.RuneCountInString(f.tag) <= longestTag && !namesAMeasure(f.tag) &&
		!slices.ContainsFunc(known, func(words *regexp.Regexp) bool { return words.MatchString(f.tag) })
}

func (f *family) isExposure() bool {
	return slices.ContainsFunc(exposureWords, func(words *regexp.Regexp) bool { return words.MatchString(f.tag) })
}

func (f *family) find(stem string) int {
	return slices.IndexFunc(f.members, func(m member) bool { return strings.EqualFold(m.stem, stem) })
}

func (f *family) total() (sum float64) {
	for _, m := range f.members {
		sum += floats.Sum(m.values)
	}
	return sum
}

// media counts the members that are named after a medium and no measure.
func (f *family) media() (count int) {
	for _, m := range f.members {
		if mediumWords.MatchString(m.stem) && !namesAMeasure(m.stem) && !spendWords.MatchString(m.stem) {
			count++
		}
	}
	return count
}

// against is how many times as large another family's columns are, in the middle, or 0 if the two do not move together.
func (f *family) against(other *family) float64 {
	var ratios []float64
	shared := 0
	for _, m := range f.members {
		if at := other.find(m.stem); at >= 0 {
			theirs := other.members[at].values
			if shared++; stat.Correlation(m.values, theirs, nil) > leastCorrelation {
				ratios = append(ratios, floats.Sum(theirs)/floats.Sum(m.values))
			}
		}
	}
	// One pair could be anything, unless a medium is named.
	if 2*len(ratios) <= shared || len(ratios) < 2 && f.media() == 0 {
		return 0
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2]
}

// spell replaces a coded tag by the word for its measure.
func (f *family) spell(word, why string) {
	for _, m := range f.members {
		if f.isCode() && m.decoded == "" && !spendWords.MatchString(m.stem) && !namesAMeasure(m.stem) {
			m.text, m.decoded = m.stem+" "+word, fmt.Sprintf("%.10q seems to mark %s, as %s", f.tag, word, why)
		}
	}
}

func (c *chooser) decodeTags(kpiType string) {
	const mostCells = 4 << 20 // which are all held at once; a table of channels side by side has far fewer
	if c.table.Rows*len(c.columns) > mostCells {
		return
	}
	all := slices.DeleteFunc(c.families(), func(f *family) bool { return !f.isCode() && !f.isExposure() && !spendWords.MatchString(f.tag) })
	slices.SortStableFunc(all, func(a, b *family) int { return cmp.Compare(len(b.members), len(a.members)) })
	const mostFamilies = 12 // bounds the pairs
	all = all[:min(len(all), mostFamilies)]
	var sales float64
	if c.kpi != nil {
		sales = floats.Sum(c.filled(c.kpi))
	}
	isMoney := func(f *family) bool {
		total := f.total()
		return spendWords.MatchString(f.tag) || f.isCode() && total >= leastShareOfSales*sales && !c.exceedsSales(total, kpiType)
	}
	for _, spend := range slices.DeleteFunc(slices.Clone(all), func(f *family) bool { return !isMoney(f) }) {
		for _, exposure := range all {
			if exposure == spend || exposure.suffix != spend.suffix || spendWords.MatchString(exposure.tag) {
				continue
			}
			if ratio := spend.against(exposure); ratio >= leastExposurePerSpend || ratio > 0 && (exposure.isExposure() || !isMoney(exposure)) {
				spend.spell("spend", fmt.Sprintf("its columns move with those under %.20q and are the size of money", exposure.tag))
				exposure.spell("impressions", fmt.Sprintf("its columns move with the spend under %.20q", spend.tag))
			}
		}
	}
	// With nothing beside it, a lone letter after several media is still no part of their names. Several letters tell channels apart.
	letters := slices.DeleteFunc(all, func(f *family) bool { return !f.suffix || len(f.tag) > 1 || f.media() == 0 })
	if len(letters) == 1 && isMoney(letters[0]) && letters[0].media() == len(letters[0].members) && len(letters[0].members) > 1 {
		letters[0].spell("spend", "it follows the names of media")
	}
	if slices.ContainsFunc(c.columns, func(k *column) bool { return k.decoded != "" }) {
		for _, column := range c.free(table.NumberType, nil) {
			column.text = letterAfterMeasure.ReplaceAllString(column.text, "$1")
		}
	}
}

// letterAfterMeasure matches a tag that says nothing more, as in search_clicks_P.
var letterAfterMeasure = regexp.MustCompile(`(?i)( (?:clicks|views|impressions|grps?)) \pL$`)
