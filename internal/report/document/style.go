package document

import (
	"math"
	"strconv"
	"strings"

	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// Style is how a column's values are shown to people. Files keep every digit whatever the style.
type Style int

// The styles.
const (
	// Text is for names and other words.
	Text Style = iota
	// Date is an ISO 8601 date, which a workbook holds as a date.
	Date
	// Count is a whole number.
	Count
	// Amount is money, people or an outcome: whole from 100 up.
	Amount
	// Ratio has two decimals.
	Ratio
	// Precise has four significant digits, for parameters and diagnostics.
	Precise
	// Share runs from 0 to 1 and is shown as a percentage.
	Share
	// Percent runs from 0 to 100.
	Percent
)

// unknown stands for a value that is not defined.
const unknown = "–"

// Show writes a number for a reader. A value that is not zero never reads as zero, nor a part as the whole.
func (s Style) Show(x float64) string {
	if !num.Finite(x) {
		return unknown
	}
	switch size := math.Abs(x); {
	case s == Share:
		return Percent.Show(100 * x)
	case s == Percent && size > 0 && size < 0.005:
		return strings.Replace(Fixed(math.Copysign(0.01, x), 2), "0", "<0", 1) + "%"
	case s == Percent && x >= 99.95 && x < 100-1e-7:
		return ">99.9%"
	case s == Percent && size > 0 && size < 1:
		return Fixed(x, 2) + "%"
	case s == Percent:
		return Fixed(x, 1) + "%"
	case size >= 1e15 || size > 0 && size < 1e-4:
		return strconv.FormatFloat(x, 'g', 3, 64)
	case s == Count || s != Ratio && math.Abs(x-math.Round(x)) <= 1e-9*size || s == Amount && size >= 100 || size >= 1000:
		return Fixed(x, 0)
	case s == Precise:
		return Significant(x, 4)
	case size > 0 && size < 0.1:
		return Significant(x, 2)
	}
	return Fixed(x, 2)
}

func (s Style) showCell(cell any) string {
	switch value := plain(cell).(type) {
	case float64:
		return s.Show(value)
	case string:
		return value
	case bool:
		if value {
			return "yes"
		}
		return "no"
	}
	return unknown
}

// topicOf heads a warning with its code, in words.
func topicOf(warning fault.Warning) string {
	topic := fault.Topic(warning.Code)
	return strings.ToUpper(topic[:1]) + topic[1:]
}

// Counted writes "1 vehicle" or "1,200 vehicles".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Fixed(float64(n), 0) + " " + noun
}

// Significant writes x to that many digits.
func Significant(x float64, digits int) string {
	return Fixed(x, max(0, digits-1-int(math.Floor(math.Log10(math.Abs(x)*1.0005)))))
}

// Fixed writes x with thousands separators and a true minus sign.
func Fixed(x float64, decimals int) string {
	whole, fraction, hasFraction := strings.Cut(strconv.FormatFloat(math.Abs(x), 'f', decimals, 64), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	if x < 0 {
		whole = "−" + whole
	}
	if hasFraction {
		return whole + "." + fraction
	}
	return whole
}
