package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"reachmix/internal/data/table"
)

// term is a field of a line, with the headers that planners give it.
type term struct {
	name, meaning string
	measure       measure
	// synonyms are read without asking. hints have other meanings too, so they are only suggested.
	synonyms, hints string
	// listed marks a field of which a line has several, told apart by a number in the header.
	listed bool
}

var vocabulary = []term{
	{name: "name", meaning: "the line's name", synonyms: "vehicle, title", hints: "channel, publication, magazine, programme, program, station, site, placement, line"},
	{name: "r1", measure: share, meaning: "the audience of one insertion", hints: "reach, audience, rating, tvr, readers, readership, average issue readership, air, viewers, listeners, coverage, cover, reach 1"},
	{name: "r2", measure: share, meaning: "the reach of two insertions", hints: "reach 2, cume 2, two issue reach, 2 issue reach, reach after 2, reach after two"},
	{name: "r3", measure: share, meaning: "the reach of three insertions", hints: "reach 3, cume 3, reach after 3, reach after three"},
	{name: "loyalty", measure: fraction, meaning: "the correlation between two insertions"},
	{name: "insertions", measure: count, meaning: "the insertions bought", synonyms: "spots, number of spots, no of spots, number of insertions, no of insertions, ins, airings", hints: "issues, ads, pages, units"},
	{name: "min_insertions", measure: count, meaning: "the fewest insertions allowed", synonyms: "minimum insertions, min spots, minimum spots, spots min, insertions min", hints: "min, minimum"},
	{name: "max_insertions", measure: count, meaning: "the most insertions allowed", synonyms: "maximum insertions, max spots, maximum spots, spots max, insertions max", hints: "max, maximum, avails"},
	{name: "cost", measure: money, meaning: "the price of one insertion", synonyms: "cost per insertion, cost per spot, price per insertion, price per spot, unit cost, spot cost", hints: "price, rate, page rate, rate card"},
	{name: "periods", measure: count, meaning: "the insertions that the respondents' counts are out of"},
	{name: "grp", measure: volume, meaning: "the rating points bought", synonyms: "trp, gross rating points"},
	{name: "impressions", measure: volume, meaning: "the impressions bought", synonyms: "imps, impr", hints: "impacts, contacts"},
	{name: "spend", measure: money, meaning: "the money spent", synonyms: "net spend", hints: "budget, investment"},
	{name: "cpm", measure: money, meaning: "the price of a thousand impressions", synonyms: "cpt, cost per thousand"},
	{name: "cost_per_grp", measure: money, meaning: "the price of one rating point", synonyms: "cpp, cost per point"},
	{name: "max_reach", measure: share, meaning: "all whom the channel can reach", synonyms: "maximum reach", hints: "universe, potential reach, penetration"},
	{name: "frequency_cap", measure: count, meaning: "the most contacts for one person", synonyms: "freq cap, fcap", hints: "cap"},
	{name: "medium", meaning: "the kind of medium", synonyms: "media type"},
	{name: "owner", meaning: "who owns the line", synonyms: "media owner, publisher"},
	{name: "min_spend", measure: money, meaning: "the least spend, if any", synonyms: "minimum spend, min budget, minimum budget"},
	{name: "max_spend", measure: money, meaning: "the most spend", synonyms: "maximum spend, max budget, maximum budget"},
	{name: "curve_reach", measure: share, meaning: "the reach of a curve's point", listed: true},
	{name: "curve_insertions", measure: count, meaning: "the insertions of a curve's point", synonyms: "curve spots", listed: true},
	{name: "curve_grp", measure: volume, meaning: "the rating points of a curve's point", listed: true},
	{name: "curve_impressions", measure: volume, meaning: "the impressions of a curve's point", listed: true},
	{name: "curve_spend", measure: money, meaning: "the spend of a curve's point", listed: true},
	{name: "weekly_curve_reach", measure: share, meaning: "the reach of a point of one week's curve", listed: true},
	{name: "weekly_curve_grp", measure: volume, meaning: "the rating points of a point of one week's curve", listed: true},
	{name: "weekly_curve_impressions", measure: volume, meaning: "the impressions of a point of one week's curve", listed: true},
	{name: "weekly_curve_spend", measure: money, meaning: "the spend of a point of one week's curve", listed: true},
	{name: "tier_from_spend", measure: money, meaning: "the spend at which a discount starts", synonyms: "tier from, discount from, from spend", listed: true},
	{name: "tier_discount", measure: fraction, meaning: "a price tier's discount", listed: true},
	{name: "week", measure: weight, meaning: "one week's part of the line", synonyms: "w, wk, cw, kw", listed: true},
}

var termNamed = func() map[string]*term {
	named := map[string]*term{}
	for i := range vocabulary {
		named[vocabulary[i].name] = &vocabulary[i]
	}
	return named
}()

// field is a term, and which of its several if it is listed.
type field struct {
	*term
	number int
}

func (f field) String() string {
	if f.listed && (f.number != 1 || f.name == "week") {
		return fmt.Sprintf("%s_%d", f.name, f.number)
	}
	return f.name
}

// certainty says how well a header tells its field.
type certainty int

const (
	unknown certainty = iota
	hinted
	synonym
	exact
)

type reading struct {
	term *term
	certainty
}

var readings = func() map[string]reading {
	all := map[string]reading{}
	for i := range vocabulary {
		t := &vocabulary[i]
		for sure, headers := range map[certainty]string{hinted: t.hints, synonym: t.synonyms, exact: t.name} {
			for header := range strings.SplitSeq(headers, ",") {
				all[stem(header)] = reading{t, sure}
			}
		}
	}
	delete(all, "")
	return all
}()

var (
	units  = regexp.MustCompile(`(?i)\(.*\)|\[.*\]|(\bin )?(%|\bper ?cent\b)|['’ ]000s?\b|[ _](pct|usd|eur|gbp|chf)$`)
	digits = regexp.MustCompile(`\d{1,3}`)
)

// stem is a header without its unit, its gaps and its plural.
func stem(header string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.TrimSuffix(strings.ToLower(strings.Join(strings.FieldsFunc(units.ReplaceAllString(header, ""), isGap), "")), "s")
}

// fieldOf reads a header such as "Max spots", "Cost (EUR)" or "Curve 2 GRP".
func fieldOf(header string) (field, certainty) {
	_, header = table.Multiplier(header)
	key := stem(header)
	if r, found := readings[key]; found && r.term.name != "week" {
		return field{r.term, 1}, r.certainty
	}
	if at := digits.FindStringIndex(key); at != nil {
		number, _ := strconv.Atoi(key[at[0]:at[1]])
		if r, found := readings[strings.TrimSuffix(key[:at[0]]+key[at[1]:], "s")]; found && r.term.listed {
			return field{r.term, number}, r.certainty
		}
	}
	return field{}, unknown
}

// Choice is the column that is suggested for one field of a plan's lines.
type Choice struct {
	Field  string `json:"field"`
	Column string `json:"column"`
	Reason string `json:"reason"`
}

// Suggest proposes the mapping of tables.vehicles.columns for a table, from left to right. It is nil for a table that
// is no plan: one without audiences, reach or media bought. Without the first two, it could be an export as well.
func Suggest(t *table.Table) (choices []Choice, hasReach bool) {
	best, sureness := map[field]*table.Column{}, map[field]certainty{}
	for _, column := range t.Columns {
		f, sure := fieldOf(column.Name)
		if sure > sureness[f] && (f.measure == text || column.HoldsValues()) {
			best[f], sureness[f] = column, sure
		}
	}
	for _, column := range t.Columns {
		f, sure := fieldOf(column.Name)
		if best[f] != column {
			continue
		}
		verb := map[certainty]string{exact: "is the name for", synonym: "is a usual name for", hinted: "often means"}[sure]
		choices = append(choices, Choice{f.String(), column.Name, fmt.Sprintf("%.60q %s %s", column.Name, verb, f.meaning)})
	}
	chosen := func(fields ...string) bool {
		return slices.ContainsFunc(choices, func(c Choice) bool { return slices.Contains(fields, c.Field) })
	}
	if hasReach = chosen("r1", "curve_reach", "max_reach"); !hasReach && !chosen("grp", "impressions", "cpm") {
		return nil, false
	}
	// Where nothing is bought in insertions, "Cost" is that of the whole line.
	at := slices.IndexFunc(choices, func(c Choice) bool { return stem(c.Column) == "cost" })
	if at >= 0 && !chosen("r1", "insertions", "spend") && chosen("grp", "impressions") != chosen("cpm", "cost_per_grp") {
		choices[at].Field, choices[at].Reason = "spend", fmt.Sprintf("%.60q is the money spent, as no line has insertions", choices[at].Column)
	}
	if first := t.Columns[0]; !chosen("name") && first.Name != "" && !first.HoldsValues() {
		choices = slices.Insert(choices, 0, Choice{"name", first.Name, fmt.Sprintf("%.60q is the first column, and holds text", first.Name)})
	}
	return choices, hasReach
}
