package validate

import (
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
)

// Package study has the tests that fit.

func TestAPlaceboIsUnlikeEvenASymmetricPlan(t *testing.T) {
	var summers, cells, small []float64
	for week := range 104 {
		summers = append(summers, 1-math.Cos(2*math.Pi*(float64(week)+0.5)/52))
		cells = append(cells, summers[week], 10*summers[week])
	}
	for period := range slices.Chunk(backwards(cells, 2), 2) {
		if small = append(small, period[0]); period[1] != 10*period[0] {
			t.Fatalf("the geos are mixed up: %v", period)
		}
	}
	if likeness := stat.Correlation(summers, small, nil); !(math.Abs(likeness) < 0.55) {
		t.Errorf("its correlation with the plan is %v", likeness)
	}
	if slices.Sort(small); !slices.Equal(small, slices.Sorted(slices.Values(summers))) {
		t.Error("it has other amounts than the plan")
	}
}

func TestAYearBeforeIsTheSameMonthOrWeekday(t *testing.T) {
	for name, c := range map[string]struct{ months, days, perYear int }{"monthly": {1, 0, 12}, "weekly": {0, 7, 52}, "daily": {0, 1, 364}} {
		data := new(dataset.Data)
		for i := range 3 * c.perYear {
			date, _ := calendar.Parse(time.Date(2023, 1, 1, 0, 0, 0, 0, time.UTC).AddDate(0, i*c.months, i*c.days).Format(time.DateOnly))
			data.Times = append(data.Times, date)
		}
		for period := range data.Times {
			if before, found := yearBefore(data, period); found != (period >= c.perYear) || found && before != period-c.perYear {
				t.Errorf("%s: a year before period %d is %d, %v", name, period, before, found)
			}
		}
	}
}
