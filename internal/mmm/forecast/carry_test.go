package forecast

import (
	"slices"
	"testing"

	"reachmix/internal/data/calendar"
)

var monday, _ = calendar.New(2022, 1, 3)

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
		if got, how := carryForward(flag, monday, 2, 7, coming); how != c.how || !slices.Equal(got, want) {
			t.Errorf("%s: %s, %v", name, how, got)
		}
	}
}

func TestAnEventInPartOfTheLastWeekDoesNotGoOn(t *testing.T) {
	if got, _ := carryForward([]float64{0, 0, 0, 0, 3.0 / 7}, monday, 1, 7, 2); !slices.Equal(got, []float64{0, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestAFlagOfEasterMovesWithIt(t *testing.T) {
	easters := []string{"2022-04-17", "2023-04-09", "2024-03-31", "2025-04-20", "2026-04-05"}
	for _, days := range []int{1, 7} {
		for holiday, offset := range map[string]int{"Easter": 0, "Shrove Tuesday": -47, "Whit Monday": 50} {
			flag, known := make([]float64, 5*364/days), 2*364/days
			for _, text := range easters {
				easter, _ := calendar.Parse(text)
				flag[(int(easter-monday)+offset)/days] = 1
			}
			if got, how := carryForward(flag[:known], monday, 1, days, len(flag)-known); !slices.Equal(got, flag[known:]) {
				t.Errorf("%s in periods of %d days goes on %s", holiday, days, how)
			}
		}
	}
}
