package report

import "testing"

func TestMoneyHasItsSign(t *testing.T) {
	for name, want := range map[string]string{"": "−1.23M", "EUR": "−€1.23M", "usd": "−$1.23M", "£": "−£1.23M", "CHF": "−CHF\u00a01.23M", "kr": "−kr\u00a01.23M"} {
		if got := moneyOf(name).change(-1234567); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
