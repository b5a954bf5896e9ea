package baseline

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/calendar"
	"reachmix/internal/num/numtest"
)

func date(t *testing.T, text string) calendar.Date {
	t.Helper()
	day, err := calendar.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return day
}

func structureOn(t *testing.T, options Options, first string, days, times, geos int) (*structure, []Scale) {
	t.Helper()
	panel := Panel{Geos: geos, Grain: calendar.Grain{Days: days}}
	for i := range times {
		panel.Times = append(panel.Times, date(t, first)+calendar.Date(i*days))
	}
	design, err := options.Resolve(panel, false, nil)
	if err != nil {
		t.Fatal(err)
	}
	effect, _, _ := design.Build(t.Context(), nil, KPI{Mean: 2})
	return effect.(*structure), design.Scales()
}

// Prior draws weighted by the likelihood are posterior draws, so this needs none of the integral's algebra.
func TestTheStructuresDrawsAgainstImportanceSampling(t *testing.T) {
	const times, draws = 5, 60000
	for _, geos := range []int{1, 2} {
		s, scales := structureOn(t, Options{}, "2024-11-18", 7, times, geos)
		values, random := slices.Repeat([]float64{0.6}, len(scales)), rand.New(rand.NewPCG(1, 2))
		cut := NewConstraint(Inputs{Size: []float64{1}, RevenuePerKPI: []float64{1, 2, 1, 3, 1}, KPIMean: 1, KPISD: 1, Time: s})
		cells, seen := []float64{1, 1, 0, 1, 1}, []float64{0.3, -0.8, 0, 1.1, 0.2}
		given := &Evidence{Precisions: []float64{0.5}, Sums: floats.ScaleTo(make([]float64, times), 0.5, seen), Scales: values, Low: 0.3}
		integral, mu, b := s.NewIntegral([][]float64{cells}, cut), make([]float64, times), make([]float64, Size(s.blocks))
		integral.Evaluate(mu, given)
		mean := slices.Clone(mu)
		var drawn, weighted [times][]float64
		var weights []float64
		for range draws {
			integral.Draw(b, random)
			s.Apply(mu, b)
			for period, value := range mu {
				drawn[period] = append(drawn[period], value)
			}
			s.DrawPrior(b, values, Wall{cut, given.Low}, random)
			s.Apply(mu, b)
			energy := 0.0
			for period, value := range mu {
				weighted[period], energy = append(weighted[period], value), energy+0.5*cells[period]*(value-seen[period])*(value-seen[period])
			}
			weights = append(weights, math.Exp(-energy/2))
		}
		for period := range times {
			got, sd := stat.PopMeanStdDev(drawn[period], nil)
			want, wantSD := stat.PopMeanStdDev(weighted[period], weights)
			if !numtest.Near(got, want, 0.04*sd) || !numtest.Near(mean[period], want, 0.04*sd) || !numtest.Near(sd, wantSD, 0.03*sd) {
				t.Errorf("%d geos, period %d: mean %.3f, draws %.3f ± %.3f; want %.3f ± %.3f", geos, period, mean[period], got, sd, want, wantSD)
			}
		}
	}
}

// A stored model's coefficients mean what these columns make them, so a new calendar library must not move them.
func TestEventsFallOnTheirDays(t *testing.T) {
	sale := Event{Name: "Sale", Dates: []calendar.Date{date(t, "2025-03-03"), date(t, "2025-03-01")}, Days: 3}
	s, _ := structureOn(t, Options{Holidays: "gb", Events: []Event{sale}}, "2025-01-01", 1, 365, 1)
	want := map[string][2]string{
		"Black Friday": {"2025-11-28", "2025-12-01"}, "before Black Friday": {"2025-11-21", "2025-11-27"},
		"mid December": {"2025-12-11", "2025-12-17"}, "week before Christmas": {"2025-12-18", "2025-12-24"},
		"Christmas": {"2025-12-25", "2025-12-31"}, "week before Easter": {"2025-04-14", "2025-04-20"},
		"Good Friday": {"2025-04-18", "2025-04-18"}, "Boxing Day": {"2025-12-26", "2025-12-26"}, "Sale": {"2025-03-01", "2025-03-05"},
	}
	first := 0
	for _, block := range s.blocks {
		for j, label := range block.Labels {
			if days, listed := want[label]; listed {
				delete(want, label)
				for i, value := range s.rows[(first+j)*365:][:365] {
					if day := s.periods[i].from; (value == 1) != (date(t, days[0]) <= day && day <= date(t, days[1])) || value != 0 && value != 1 {
						t.Errorf("%s is %v on %v", label, value, day)
					}
				}
			}
		}
		first += block.Size
	}
	if len(want) > 0 {
		t.Errorf("no column for %v", want)
	}
}
