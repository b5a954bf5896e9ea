package suggest

import (
	"regexp"
	"slices"
	"strconv"

	"reachmix/internal/data/table"
)

// Experiments is a table with a row for each test.
type Experiments struct {
	// ConfidenceLevel is that of the lift's interval, if a header says it.
	ConfidenceLevel float64 `json:"confidence_level,omitzero"`
}

var (
	liftWords     = words("lift, uplift, incremental, increment")
	returnWords   = words("i?roi, i?roas, point estimate")
	lowerWords    = words("low, lower, lo, lb")
	upperWords    = words("high, upper, hi, ub")
	errorWords    = words("(?:standard|std) (?:error|err), se, stderr")
	levelWords    = words("confidence, conf")
	changeWords   = words("change, incremental, extra, added, additional, withheld, delta")
	startWords    = words("start, starts, first, from, begin")
	lastWords     = words("end, ends, last, to, until")
	testWords     = words("name, test, experiment, study")
	relativeWords = words("pct, percent, relative, per")
	statedLevel   = regexp.MustCompile(`(?:^|\D)(80|90|95|99)(?:\D|$)`)
)

// ForExperiments gives the roles in a table of tests, or nil for any other table.
func ForExperiments(shown *table.Inspection) *Roles {
	c := newChooser(shown.Table)
	find := func(kind string, all ...*regexp.Regexp) []*column {
		return slices.DeleteFunc(c.free(kind, nil), func(k *column) bool {
			return slices.ContainsFunc(all, func(words *regexp.Regexp) bool { return !words.MatchString(k.text) })
		})
	}
	take := func(role, meaning string, found []*column) *column {
		if len(found) == 0 {
			return nil
		}
		return found[0].choose(role, "its header names %s", meaning)
	}
	leave := func(reason string, found []*column) {
		for _, column := range found {
			column.choose(Unused, "%s", reason)
		}
	}
	const number = table.NumberType
	lifts, returns := find(number, liftWords), find(number, returnWords)
	bounds := slices.Concat(find(number, lowerWords), find(number, upperWords))
	take("confidence_level", "the interval's confidence", slices.DeleteFunc(find(number, levelWords), func(k *column) bool { return slices.Contains(bounds, k) }))
	leave("it is a share, and a test is weighed by its lift in money or in counts", slices.DeleteFunc(slices.Concat(lifts, bounds), func(k *column) bool {
		return !relativeWords.MatchString(k.text) && !isPercent(shown, k)
	}))
	leave("it bounds the return, whose doubt is given as a standard error", slices.Concat(find(number, returnWords, lowerWords), find(number, returnWords, upperWords)))
	leave("it is the lift's error, and a lift's doubt is given as an interval", slices.DeleteFunc(find(number, liftWords, errorWords), func(k *column) bool {
		return slices.Contains(returns, k)
	}))
	take("incremental_spend", "the spend that the test cut or added", find(number, spendWords, changeWords))
	take("spend", "the usual spend", slices.DeleteFunc(find(number, spendWords), func(k *column) bool { return ratioWords.MatchString(k.text) }))
	errors := find(number, errorWords)
	isDoubt := func(k *column) bool { return slices.Contains(bounds, k) || slices.Contains(errors, k) }
	if take("point_estimate", "the measured return", slices.DeleteFunc(find(number, returnWords), isDoubt)) != nil {
		take("standard_error", "the return's standard error", find(number, errorWords))
	}
	found := &Experiments{}
	if take("lift", "what the spend brought in", slices.DeleteFunc(find(number, liftWords), isDoubt)) != nil {
		take("upper", "the high end of the lift", find(number, upperWords))
		if level := statedLevel.FindStringSubmatch(take("lower", "the low end of the lift", find(number, lowerWords)).header()); level != nil {
			percent, _ := strconv.Atoi(level[1])
			found.ConfidenceLevel = float64(percent) / 100
		}
	}
	start := take("start", "the first day", find(table.DateType, startWords))
	last := take("last_day", "the last day", find(table.DateType, lastWords))
	take("channel", "the channel", find(table.TextType, channelWords))
	take("name", "the test", find(table.TextType, testWords))

	// A platform's export has a return and two dates too, but neither a lift nor a doubt.
	hasDoubt := len(bounds) > 1 || len(errors) > 0
	if isTests := len(lifts) > 0 && start != nil && last != nil || len(lifts)+len(returns) > 0 && hasDoubt; !isTests {
		return nil
	}
	return &Roles{Experiments: found, Choices: c.choices("its header names nothing that a test needs")}
}

func isPercent(shown *table.Inspection, of *column) bool {
	return shown.Columns[slices.Index(shown.Table.Columns, of.Column)].Percent || percentSign.MatchString(of.Name)
}

// percentSign matches "Lift %", but not "Lower 95%".
var percentSign = regexp.MustCompile(`(?:^|[^\d ]) ?%`)
