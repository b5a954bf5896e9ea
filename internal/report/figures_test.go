package report

import "testing"

func TestAmountsAndChancesInSentences(t *testing.T) {
	for want, got := range map[string]string{
		"1.00M": brief(999_700), "12.3k": brief(12_345), "9,999": brief(9999), "−250B": brief(-2.5e11), "over 99%": chance(1),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
