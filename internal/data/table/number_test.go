package table

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNumberSpellings(t *testing.T) {
	for _, c := range []struct {
		decimal   mark
		want      float64
		spellings string
	}{
		{point, 1730, "1730|1730.|+1730.0|1.73e3|1.73E+03|1,730.00|$1,730.00|$ 1,730|US$1730|1730 USD|CHF 1'730|Fr. 1’730|１７３０|1,730円|1 730"},
		{comma, 1234.56, "1234,56|1.234,56|1 234,56|1\u00a0234,56\u00a0€|1\u202f234,56|R$ 1.234,56|1234,56 zł|kr. 1.234,56|1,23456E3"},
		{point, -12.5, "-12.5|−12.5|(12.5)|12.5-|-$12.50|$-12.50|($12.50)|$ (12.50)"},
		{point, 0.123, ".123|12.3%|12.3 %|%12.3|1.23e1%|１２．３％"},
		{comma, 0.125, ",125|12,5 %"},
		{point, 12345678, "12,345,678|1,23,45,678|₹1,23,45,678"},
	} {
		for text := range strings.SplitSeq(c.spellings, "|") {
			if got, ok := parseNumber(text, c.decimal); !ok || got.value != c.want {
				t.Errorf("%q with a decimal %v is %v, %v; want %v", text, c.decimal, got.value, ok, c.want)
			}
		}
	}
}

func TestNotNumbers(t *testing.T) {
	for text := range strings.SplitSeq("|-|.|$|inf|Infinity|NaN|1e999|1e|0x10|1_000|1,23,4|1.2.3|31.01.2024|2024-01-31|1/2|12:30|10²|5k|5k€|$5M|"+
		"ca. 12|12 kg|<5|(5|5)|--5|-5-|(-5)|5+|$5%|$5€|1 23|0,123,456|1,234 567.8|#DIV/0!|=1+1|ABC 5", "|") {
		if _, ok := parseEitherWay(text); ok {
			t.Errorf("%q was read as a number", text)
		}
	}
}

// checkNumber holds the fast path to the full one, and the evidence to what both marks really give.
func checkNumber(t interface{ Fatalf(string, ...any) }, text string) {
	for _, decimal := range []mark{point, comma} {
		n, ok := parseNumber(text, decimal)
		if text != "" {
			if value, evidence, short := parseShort(text, decimal); short && (!ok || value != n.value || evidence != n.evidence) {
				t.Fatalf("%q with a %v: the fast path gives %v, %v and the full one %+v, %v", text, decimal, value, evidence, n, ok)
			}
		}
		other, otherOK := parseNumber(text, decimal.other())
		if ok && otherOK && n.value != other.value && n.evidence != twoWays {
			t.Fatalf("%q is %v and %v, but not seen to be ambiguous", text, n.value, other.value)
		}
		if ok && (math.IsInf(n.value, 0) || math.IsNaN(n.value) || n.evidence == twoWays && !otherOK) {
			t.Fatalf("%q with a %v is %+v", text, decimal, n)
		}
	}
}

func TestNumbersAreExactAndAmbiguityIsSeen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkNumber(t, rapid.StringMatching(`-?[0-9]{0,4}([., ][0-9]{2,4}){0,2}%?`).Draw(t, "text"))
		value := rapid.Float64().Draw(t, "value")
		text := strconv.FormatFloat(value, 'g', rapid.IntRange(-1, 17).Draw(t, "digits"), 64)
		if want, err := strconv.ParseFloat(text, 64); err == nil {
			if got, ok := parseStored(text, plainNumber); !ok || got.value != want {
				t.Fatalf("%s was read as %v", text, got.value)
			}
		}
	})
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"1.234,56", "($1,730.00)", "12,5 %", "1e-3", "1,23,456", "kr.5", "1.234.", "1,234."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkNumber(t, text) })
}
