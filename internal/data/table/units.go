package table

import (
	"regexp"
	"strings"

	"golang.org/x/text/currency"
)

// multipliers match the ways in which a header gives the unit of its numbers: "Spend (000)", "Sales ($m)", "cost_micros".
var multipliers = []struct {
	pattern *regexp.Regexp
	factor  float64
}{
	{unitPattern(`['’]?000s?|1[,.]?000s?|k|thousands?|tsd\.?|teur`, `['’]000s?|000s|thousands|tsd\.?|teur|k[$€£]|[$€£]k|[$€£]000s?|keur|kusd`), 1e3},
	{unitPattern(`m|mm|mn|mio\.?|millions?|000[,.]?000s?`, `millions|mio\.?|m[$€£]|[$€£]m[mn]?|meur|musd`), 1e6},
	{unitPattern(`micros`, `micros`), 1e-6},
}

// unitPattern matches one of the first words in brackets, with any currency, or one of the last at the end.
func unitPattern(inBrackets, atEnd string) *regexp.Regexp {
	const money = `(?:\p{Sc}|usd|eur|gbp|chf|cad|aud|sek|nok|dkk|jpy|inr)?`
	return regexp.MustCompile(`(?i)\s*[(\[](?:in )?` + money + `[ ,]*(?:` + inBrackets + `) ?` + money + `[)\]]|[ _,]+(?:in[ _])?(?:` + atEnd + `)$`)
}

// Multiplier is the factor that a header says its numbers are to be multiplied by, or 1, and the header without that.
func Multiplier(header string) (factor float64, name string) {
	for _, m := range multipliers {
		if at := m.pattern.FindStringIndex(header); at != nil && at[0] > 0 {
			return m.factor, strings.TrimSpace(header[:at[0]] + header[at[1]:])
		}
	}
	return 1, header
}

var currencyCode = regexp.MustCompile(` ?[(\[]([A-Z]{3})[)\]]`)

// Currency is the code that a header such as "Amount spent (EUR)" gives, if any, and the header without it.
func Currency(header string) (code, name string) {
	if at := currencyCode.FindStringSubmatchIndex(header); at != nil {
		if code = header[at[2]:at[3]]; code != "ALL" && code != "TOP" { // words more often than money
			if _, err := currency.ParseISO(code); err == nil {
				return code, header[:at[0]] + header[at[1]:]
			}
		}
	}
	return "", header
}
