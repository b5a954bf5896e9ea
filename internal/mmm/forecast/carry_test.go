package forecast

import (
	"slices"
	"testing"
)

func TestOnlyAYearlyFlagComesBack(t *testing.T) {
	const weeks, coming = 130, 30
	step := make([]int, 70)
	for i := range step {
		step[i] = weeks - len(step) + i
	}
	for name, c := range map[string]struct {
		on   []int
		how  string
		want []int
	}{
		"a holiday that slips a week": {[]int{46, 99}, "as a year before", []int{21}},
		"a season":                    {[]int{30, 31, 32, 82, 83, 84}, "as a year before", []int{4, 5, 6}},
		"one event":                   {[]int{90}, "at 0", nil},
		"scattered promotions":        {[]int{5, 30, 57, 70, 95, 118}, "at 0", nil},
		"a step":                      {step, "at the last value", nil},
	} {
		flag, want := make([]float64, 2*weeks), make([]float64, 2*coming)
		for _, week := range c.on {
			flag[2*week+1] = 1
		}
		for week := range coming {
			if slices.Contains(c.want, week) || name == "a step" {
				want[2*week+1] = 1
			}
		}
		if got, how := carryForward(flag, 2, 7, coming); how != c.how || !slices.Equal(got, want) {
			t.Errorf("%s: %s, %v", name, how, got)
		}
	}
}

func TestAnEventInPartOfTheLastWeekDoesNotGoOn(t *testing.T) {
	if got, _ := carryForward([]float64{0, 0, 0, 0, 3.0 / 7}, 1, 7, 2); !slices.Equal(got, []float64{0, 0}) {
		t.Errorf("got %v", got)
	}
}
