package table

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"

	"reachmix/internal/data/calendar"
)

// The orders in which 01/02/25 can be read.
const (
	dayFirst = iota
	monthFirst
	yearFirst
)

var orderNames = [...]string{dayFirst: "dmy", monthFirst: "mdy", yearFirst: "ymd"}

// The years that a date may have. Within them a year is never mistaken for a workbook's count of days.
const (
	firstYear = 1900
	lastYear  = 2199
)

// maxDateLength leaves room for a weekday, a time and a zone.
const maxDateLength = 80

// dateReadings is a text's date under each order. Most spellings give the same under all.
type dateReadings struct {
	date [len(orderNames)]calendar.Date
	ok   [len(orderNames)]bool
	// A year and a number, as in 2024-07 or 202407, may be a week too. Only the column can tell.
	week           calendar.Date
	isWeek, joined bool
}

func (r dateReadings) valid() bool { return r.ok[dayFirst] || r.ok[monthFirst] || r.ok[yearFirst] }

func oneReading(date calendar.Date, ok bool) dateReadings {
	return dateReadings{date: [...]calendar.Date{date, date, date}, ok: [...]bool{ok, ok, ok}}
}

func newDate(year, month, day int) (calendar.Date, bool) {
	date, ok := calendar.New(year, month, day)
	return date, ok && firstYear <= year && year <= lastYear
}

// timeOfDay matches a time, with any zone, at the end of a date. The date is taken as written, in its own zone.
var timeOfDay = regexp.MustCompile(`(?:t|,?\s+(?:at\s+)?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?` +
	`\s*(?:[a-z]{1,4})?\s*(?:[+-]\d\d?(?::?\d\d)?)?\s*(?:\[?[a-z]+/[a-z_/-]+\]?|\([\pL ]+\))?$`)

// weekLabel matches the words before a date that names a week.
var weekLabel = regexp.MustCompile(`^(?:w/[ce]|week (?:of|commencing|beginning|starting|ending)):? `)

// isoInterval matches a period's first and last day, as pandas writes a week.
var isoInterval = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)/\d{4}-\d\d-\d\d$`)

// rangeMark matches what may stand between a period's first and last day.
var rangeMark = regexp.MustCompile(` (?:to|bis|au|al|-) |[–—~-]`)

// months has English, German, French, Spanish, Italian, Dutch and Portuguese names, which never contradict each other.
var months = indexWords(
	"jan january januar jän jänner janv janvier ene enero gen gennaio januari janeiro",
	"feb february februar févr fév février febrero febbraio februari fev fevereiro",
	"mar march mär märz mrz mars marzo mrt maart março",
	"apr april avr avril abr abril aprile",
	"may mai mayo mag maggio mei maio",
	"jun june juni juin junio giu giugno junho",
	"jul july juli juil juillet julio lug luglio julho",
	"aug august août ago agosto augustus",
	"sep sept september septembre septiembre set settembre setembro",
	"oct october okt oktober octobre octubre ott ottobre out outubro",
	"nov november novembre noviembre novembro",
	"dec december dez dezember déc décembre dic diciembre dicembre dezembro",
)

// fillers are the words of a date that add nothing to it.
var fillers = indexWords("mon monday tue tues tuesday wed wednesday thu thur thurs thursday fri friday sat saturday sun sunday " +
	"st nd rd th er of de 年 月 日 년 월 일")

// indexWords maps each word to its line's number, from 1.
func indexWords(lines ...string) map[string]int {
	index := map[string]int{}
	for i, line := range lines {
		for word := range strings.FieldsSeq(line) {
			index[word] = i + 1
		}
	}
	return index
}

// parseDate reads a date as people write it. A week, month, quarter or year stands for its first day.
func parseDate(text string) dateReadings {
	if len(text) > maxDateLength {
		return dateReadings{}
	}
	text = strings.ToLower(width.Fold.String(Clean(text)))
	if strings.Contains(text, ":") {
		text = timeOfDay.ReplaceAllString(text, "")
	}
	if strings.Contains(text, "/") || strings.HasPrefix(text, "w") {
		text = isoInterval.ReplaceAllString(weekLabel.ReplaceAllString(text, ""), "$1")
	}
	if r := parseDay(text); r.valid() || r.isWeek {
		return r
	}
	for _, mark := range rangeMark.FindAllStringIndex(text, -1) {
		if r := parseRange(text[:mark[0]], text[mark[1]:]); r.valid() {
			return r
		}
	}
	return dateReadings{}
}

// parseRange reads the first of a period's first and last day. It may leave its year and month to the last, as in
// "30 Dec - 5 Jan 2025", and the last its month to the first, as in "Jan 1 - 7, 2024".
func parseRange(from, to string) (r dateReadings) {
	const longestPeriod = 92
	shape, parts := splitDate(from)
	if last, _ := splitDate(to); shape == "Mn" && last == "nY" {
		to = time.Month(parts[0]).String() + " " + to
	}
	first, last := parseDay(from), parseDay(strings.ToLower(to))
	if lastShape, _ := splitDate(strings.ToLower(to)); len(lastShape) < len(parts) && lastShape != "8" {
		return r
	}
	for order, end := range last.date {
		year, month, _ := end.Time().Date()
		start, ok := first.date[order], first.ok[order]
		day, inMonth := parts[0], parts[1]
		switch {
		case shape == "n":
			start, ok = newDate(year, int(month), day)
		case shape == "Mn", shape == "nn" && order == monthFirst:
			day, inMonth = inMonth, day
			fallthrough
		case shape == "nM", shape == "nn":
			if inMonth > int(month) {
				year--
			}
			start, ok = newDate(year, inMonth, day)
		}
		r.date[order], r.ok[order] = start, ok && last.ok[order] && start <= end && end-start < longestPeriod
	}
	return r
}

func parseDay(text string) dateReadings {
	shape, parts := splitDate(text)
	a, b, c := parts[0], parts[1], parts[2]
	switch shape {
	case "Ynn", "YMn":
		return oneReading(newDate(a, b, c))
	case "nnY", "nnn":
		var r dateReadings
		r.date[dayFirst], r.ok[dayFirst] = newDate(fullYear(c), b, a)
		r.date[monthFirst], r.ok[monthFirst] = newDate(fullYear(c), a, b)
		if shape == "nnn" && !strings.Contains(text, ".") { // with points, a short year comes last
			r.date[yearFirst], r.ok[yearFirst] = newDate(fullYear(a), b, c)
		}
		return r
	case "nMY", "nMn":
		return oneReading(newDate(fullYear(c), b, a))
	case "MnY", "Mnn":
		return oneReading(newDate(fullYear(c), a, b))
	case "8":
		return oneReading(newDate(a/10000, a/100%100, a%100))
	case "6":
		r := yearAndNumber(a/100, a%100)
		r.joined = true
		return r
	case "Yn":
		return yearAndNumber(a, b)
	case "YM":
		return oneReading(newDate(a, b, 1))
	case "nY", "MY":
		return oneReading(newDate(b, a, 1))
	case "Mn": // Jan-25 is Excel's spelling of a month; Jan 25 lacks its year
		date, ok := newDate(fullYear(b), a, 1)
		return oneReading(date, ok && strings.Contains(text, "-"))
	case "Y":
		return oneReading(newDate(a, 1, 1))
	case "Yqn":
		return oneReading(newDate(a, 3*c-2, 1))
	case "qnY":
		return oneReading(newDate(c, 3*b-2, 1))
	case "Ywn":
		return oneReading(mondayOfISOWeek(a, c))
	case "wnY":
		return oneReading(mondayOfISOWeek(c, b))
	}
	return dateReadings{}
}

func yearAndNumber(year, number int) dateReadings {
	r := oneReading(newDate(year, number, 1))
	r.week, r.isWeek = mondayOfISOWeek(year, number)
	return r
}

// splitDate returns up to three parts and a letter for each: Y for four digits, n for one or two, 6 and 8 for so many,
// M for a month's name, and q or w for a quarter or a week.
func splitDate(text string) (shape string, parts [3]int) {
	for {
		if text = strings.TrimLeft(text, " -/.,_|"); text == "" {
			return shape, parts
		}
		rest, letter, value := strings.TrimLeft(text, "0123456789"), "", 0
		if digits := len(text) - len(rest); digits > 0 {
			value, _ = strconv.Atoi(text[:digits])
			letter = "?nn?Y?6?8?"[min(digits, 9):][:1]
		} else {
			rest = strings.TrimLeftFunc(text, unicode.IsLetter)
			switch word := text[:len(text)-len(rest)]; {
			case months[word] > 0:
				letter, value = "M", months[word]
			case word == "q":
				letter = word
			case word == "w", word == "wk", word == "week", word == "cw", word == "kw":
				letter = "w"
			case fillers[word] == 0:
				return "", parts
			}
		}
		if text = rest; letter != "" {
			if len(shape) == len(parts) {
				return "", parts
			}
			parts[len(shape)] = value
			shape += letter
		}
	}
}

// fullYear reads two digits as POSIX does: 69 is 1969, and 68 is 2068.
func fullYear(year int) int {
	switch {
	case year < 69:
		return 2000 + year
	case year < 100:
		return 1900 + year
	}
	return year
}

func mondayOfISOWeek(year, week int) (calendar.Date, bool) {
	inFirstWeek, ok := newDate(year, 1, 4)
	sinceMonday := (inFirstWeek.Time().Weekday() + 7 - time.Monday) % 7
	monday := inFirstWeek + calendar.Date(7*(week-1)-int(sinceMonday))
	_, found := monday.Time().ISOWeek()
	return monday, ok && found == week
}
