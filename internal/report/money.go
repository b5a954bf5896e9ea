package report

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
)

// money writes amounts with the sign of the data's currency. It is empty if the data name none.
type money string

// moneyOf takes a sign as it is, and finds that of an ISO 4217 code.
func moneyOf(name string) money {
	if unit, err := currency.ParseISO(name); err == nil {
		return money(fmt.Sprint(currency.NarrowSymbol(unit)))
	}
	return money(strings.TrimSpace(name))
}

// brief writes −€1.23M.
func (m money) brief(x float64) string {
	sign := string(m)
	if last, _ := utf8.DecodeLastRuneInString(sign); unicode.IsLetter(last) {
		sign += "\u00a0"
	}
	if x < 0 {
		sign = "−" + sign
	}
	return sign + brief(math.Abs(x))
}

// change puts a plus before a gain.
func (m money) change(x float64) string {
	if x > 0 {
		return "+" + m.brief(x)
	}
	return m.brief(x)
}

// heading names the currency once, for a column or an axis.
func (m money) heading(title string) string {
	if m == "" {
		return title
	}
	return title + " (" + string(m) + ")"
}
