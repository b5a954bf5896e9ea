package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
	"golang.org/x/text/width"

	"reachmix/internal/num"
)

// mark is a decimal mark. The other one separates thousands.
type mark byte

const (
	point mark = '.'
	comma mark = ','
)

func (m mark) other() mark { return point + comma - m }

func (m mark) String() string {
	if m == comma {
		return "comma"
	}
	return "point"
}

// evidence is what a number's spelling says about the decimal mark that it was read with.
type evidence uint8

const (
	silent   evidence = iota // 1234: the same under either mark
	confirms                 // 12.5 or 1,234,567: no number under the other
	twoWays                  // 1,234: another number under the other
)

// maxValueLength is far above any number or number format, and bounds the work on other text.
const maxValueLength = 400

type number struct {
	value    float64
	evidence evidence
	percent  bool
	currency string
	// nameLike is a currency's capitals joined to bare digits: R1 is a station more often than one rand.
	nameLike bool
}

// isUnknown reports whether text is one of the ways to write an empty cell.
func isUnknown(text string) bool {
	if len(text) > 4 {
		return false
	}
	switch strings.ToLower(text) {
	case "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "--":
		return true
	}
	return false
}

func parseEitherWay(text string) (number, bool) {
	if n, ok := parseNumber(text, point); ok {
		return n, true
	}
	return parseNumber(text, comma)
}

// IsAmount reports whether a text that need not be a number is one. A name such as TOP40 is not.
func IsAmount(text string) bool {
	n, ok := parseEitherWay(text)
	return ok && !n.nameLike
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// parseShort reads most cells: a sign, up to 15 digits and a decimal mark. Both operands of its one division are
// exact, so the result is correctly rounded (Clinger, 1990).
func parseShort(text string, decimal mark) (float64, evidence, bool) {
	sign := 1.0
	if text[0] == '-' {
		sign, text = -1, text[1:]
	}
	if text == "" || len(text) >= len(powersOfTen) {
		return 0, silent, false
	}
	digits, markAt := int64(0), -1
	for i := range len(text) {
		switch b := text[i]; {
		case b-'0' <= 9:
			digits = 10*digits + int64(b-'0')
		case b == byte(decimal) && markAt < 0 && len(text) > 1:
			markAt = i
		default:
			return 0, silent, false
		}
	}
	if markAt < 0 {
		return sign * float64(digits), silent, true
	}
	value := sign * float64(digits) / powersOfTen[len(text)-1-markAt]
	if readsTwoWays(text, markAt) {
		return value, twoWays, true
	}
	return value, confirms, true
}

// readsTwoWays reports whether the only mark among digits could be a thousands separator as well as a decimal mark.
func readsTwoWays(digits string, markAt int) bool {
	return len(digits)-markAt == 4 && 1 <= markAt && markAt <= 3 && digits[0] != '0'
}

// parseNumber reads a number as people write it, with that decimal mark.
func parseNumber(text string, decimal mark) (number, bool) {
	if len(text) > maxValueLength {
		return number{}, false
	}
	if strings.Contains(text, "\xef") { // starts every full-width digit and sign
		text = width.Fold.String(text)
	}
	first, last := 0, len(text)
	for first < last && !isDigit(text[first]) {
		first++
	}
	for first < last && !isDigit(text[last-1]) {
		last--
	}
	if first == last {
		return parseAccountingZero(text)
	}
	if first > 0 && text[first-1] == byte(decimal) && (first == 1 || !isLetter(text[first-2])) { // .5, but not Fr.5
		first--
	}
	if text[last:] == string(rune(decimal)) { // 5.
		last++
	}
	var signs affixes
	if !signs.read(text[:first], false) || !signs.read(text[last:], true) || signs.opened != signs.closed {
		return number{}, false
	}
	value, evidence, ok := parseDigits(text[first:last], decimal, signs.percent)
	if signs.negative {
		value = -value
	}
	nameLike := signs.currency != "" && len(signs.currency)+last-first == len(text) && allDigits(text[first:last]) &&
		strings.Trim(signs.currency, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" && !slices.Contains(majorCurrencies, signs.currency)
	return number{value: value, evidence: evidence, percent: signs.percent, currency: signs.currency, nameLike: nameLike}, ok
}

var majorCurrencies = []string{"USD", "EUR", "GBP", "JPY", "CHF", "AUD", "CNY", "INR"}

// parseAccountingZero reads the dash beside a currency that the accounting format shows for 0.
func parseAccountingZero(text string) (number, bool) {
	var signs affixes
	ok := signs.read(text, true) && signs.negative && !signs.closed && signs.currency != ""
	return number{currency: signs.currency}, ok
}

// groupsWithCommas reports whether those who use a currency write 1,200 for twelve hundred, or it has no fractions.
func groupsWithCommas(currency string) bool {
	switch currency {
	case "$", "US$", "USD", "£", "GBP", "¥", "JP¥", "CN¥", "円", "元", "JPY", "CNY", "₩", "원", "KRW", "₹", "INR", "₱", "฿", "₪",
		"A$", "AU$", "AUD", "NZ$", "NZD", "HK$", "HKD", "S$", "SGD", "NT$", "MX$":
		return true
	}
	return false
}

func isDigit(b byte) bool  { return b-'0' <= 9 }
func isLetter(b byte) bool { return b|0x20-'a' < 26 }

// parseDigits reads digits with thousands separators, a decimal mark and an exponent.
func parseDigits(text string, decimal mark, percent bool) (float64, evidence, bool) {
	exponent, scientific := 0, false
	if at := max(strings.IndexByte(text, 'e'), strings.IndexByte(text, 'E')); at > 0 {
		parsed, err := strconv.ParseInt(text[at+1:], 10, 16)
		if err != nil {
			return 0, silent, false
		}
		text, exponent, scientific = text[:at], int(parsed), true
	}
	whole, fraction, hasMark := strings.Cut(text, string(rune(decimal)))
	plain, separator, ok := appendUngrouped(make([]byte, 0, 48), whole, decimal.other())
	if !ok || scientific && separator != 0 || !allDigits(fraction) {
		return 0, silent, false
	}
	if percent { // moving the exponent gives 12.3% the very value of 0.123
		exponent -= 2
	}
	plain = append(append(plain, '.'), fraction...)
	if exponent != 0 {
		plain = strconv.AppendInt(append(plain, 'e'), int64(exponent), 10)
	}
	value, err := strconv.ParseFloat(string(plain), 64)
	found := silent
	switch grouped := separator == rune(decimal.other()); {
	case hasMark && separator == 0 && !scientific && readsTwoWays(text, len(whole)),
		!hasMark && grouped && strings.Count(text, string(separator)) == 1:
		found = twoWays
	case hasMark, grouped:
		found = confirms
	}
	return value, found, err == nil && num.Finite(value)
}

func allDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return true
}

// appendUngrouped appends the digits of a whole number, which one separator may group in threes or, as in India, in
// twos before a last three.
func appendUngrouped(digits []byte, whole string, thousands mark) (_ []byte, separator rune, ok bool) {
	run, middle := 0, 0
	for _, r := range whole {
		if '0' <= r && r <= '9' {
			digits, run = append(digits, byte(r)), run+1
			continue
		}
		if unicode.Is(unicode.Zs, r) {
			r = ' '
		}
		switch {
		case r != rune(thousands) && r != ' ' && r != '\'' && r != '’':
			return nil, 0, false
		case separator == 0 && 1 <= run && run <= 3 && whole[0] != '0':
			separator = r
		case separator == r && (run == 2 || run == 3) && (middle == 0 || middle == run):
			middle = run
		default:
			return nil, 0, false
		}
		run = 0
	}
	return digits, separator, separator == 0 || run == 3
}

// affixes are what stands before and after a number's digits.
type affixes struct {
	signed, negative, opened, closed, percent bool
	currency                                  string
}

func (a *affixes) read(text string, after bool) bool {
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		unit := a.percent || a.currency != ""
		switch {
		case unicode.IsSpace(r):
		case !a.signed && (r == '-' || r == '−' || r == '–' || r == '(' && !after):
			a.signed, a.negative, a.opened = true, true, r == '('
		case !a.signed && r == '+' && !after:
			a.signed = true
		case r == ')' && after && !a.closed:
			a.closed = true
		case r == '%' && !unit:
			a.percent = true
		default:
			if size = currencyLength(text); size == 0 || unit {
				return false
			}
			a.currency = text[:size]
		}
		text = text[size:]
	}
	return true
}

// currencyLength is the length of the currency that text starts with, such as €, R$, CHF or kr., or else 0.
func currencyLength(text string) int {
	letters := len(text) - len(strings.TrimLeftFunc(text, unicode.IsLetter))
	word := text[:letters]
	if r, size := utf8.DecodeRuneInString(text[letters:]); unicode.Is(unicode.Sc, r) {
		// In 5k€ and 5M$ the letter is a multiplier.
		switch word {
		case "", "US", "R", "A", "AU", "C", "CA", "NZ", "HK", "S", "MX", "NT", "CN", "JP":
			return letters + size
		}
		return 0
	}
	switch word {
	case "kr", "Fr", "Rs", "Rp", "R", "zł", "Kč", "Ft", "lei", "円", "元", "원":
		if strings.HasPrefix(text[letters:], ".") {
			letters++
		}
		return letters
	}
	if len(word) == 3 && word == strings.ToUpper(word) {
		if _, err := currency.ParseISO(word); err == nil {
			return letters
		}
	}
	return 0
}
