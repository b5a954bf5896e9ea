package table

import (
	"regexp"
	"strings"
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
	const currency = `(?:\p{Sc}|usd|eur|gbp|chf|cad|aud|sek|nok|dkk|jpy|inr)?`
	return regexp.MustCompile(`(?i)\s*[(\[](?:in )?` + currency + `[ ,]*(?:` + inBrackets + `) ?` + currency + `[)\]]|[ _,]+(?:in[ _])?(?:` + atEnd + `)$`)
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
