package analysis

import (
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/media"
)

// The units of an outcome.
const (
	Revenue = "revenue"
	KPI     = "kpi"
)

// Selection narrows the summaries to some geos and periods. It never narrows the fit.
type Selection struct {
	Geos          []string        `json:"selected_geos,omitzero"`
	SelectedTimes []calendar.Date `json:"selected_times,omitzero"`
	Start         *calendar.Date  `json:"start,omitzero" validate:"excluded_with=SelectedTimes"`
	End           *calendar.Date  `json:"end,omitzero" validate:"excluded_with=SelectedTimes"`
	UseKPI        bool            `json:"use_kpi,omitzero"`
}

// HasPeriods reports whether periods were chosen.
func (s *Selection) HasPeriods() bool {
	return s.SelectedTimes != nil || s.Start != nil || s.End != nil
}

// Check refuses a selection that is empty, or names what the data lack.
func (s *Selection) Check(data *dataset.Data) error {
	_, _, err := s.mark(data)
	return err
}

func (s *Selection) mark(data *dataset.Data) (geos, periods []bool, err error) {
	geos = slices.Repeat([]bool{true}, len(data.Geos))
	if s.Geos != nil {
		if len(s.Geos) == 0 {
			return nil, nil, fault.Invalid("/selection/selected_geos", "selection.selected_geos is empty; name a geo, or leave it out for all")
		}
		if geos, err = mmm.NewNames("geo", data.Geos).Mark("/selection/selected_geos", s.Geos); err != nil {
			return nil, nil, err
		}
	}
	periods = make([]bool, len(data.Times))
	for t, date := range data.Times {
		periods[t] = s.SelectedTimes == nil && (s.Start == nil || date >= *s.Start) && (s.End == nil || date <= *s.End)
	}
	for i, date := range s.SelectedTimes {
		t, err := mmm.FindPeriod(data, fault.Pointer("selection", "selected_times", i), date)
		if err != nil {
			return nil, nil, err
		}
		periods[t] = true
	}
	if !slices.Contains(periods, true) {
		return nil, nil, fault.Invalid("/selection", "the selection holds no period; periods with a KPI run from %v to %v",
			data.Times[0], data.Times[len(data.Times)-1])
	}
	return geos, periods, nil
}

// Scope is a selection resolved against a model.
type Scope struct {
	Model *mmm.Model
	// Geos and Periods mark what is selected.
	Geos, Periods []bool
	// Dated is set if the request chose the periods.
	Dated bool
	// Outcome is Revenue or KPI.
	Outcome string
	// Weight is the outcome that a unit of scaled KPI is worth in each cell, and 0 outside the selection.
	Weight media.Cells
}

// Resolve applies the selection to a model.
func (s *Selection) Resolve(m *mmm.Model) (*Scope, error) {
	geos, periods, err := s.mark(m.Data)
	if err != nil {
		return nil, err
	}
	scope := &Scope{Model: m, Geos: geos, Periods: periods, Dated: s.HasPeriods()}
	if s.UseKPI && m.Data.KPIType == dataset.NonRevenue {
		return scope.in(KPI), nil
	}
	return scope.in(defaultOutcome(m)), nil
}

// Whole is the scope of all of a model's cells, in revenue if it has any.
func Whole(m *mmm.Model) *Scope {
	all := []bool{true}
	return (&Scope{Model: m, Geos: slices.Repeat(all, m.G), Periods: slices.Repeat(all, m.T)}).in(defaultOutcome(m))
}

func (s *Scope) isWhole() bool {
	return s.Outcome == defaultOutcome(s.Model) && !slices.Contains(s.Geos, false) && !slices.Contains(s.Periods, false)
}

func defaultOutcome(m *mmm.Model) string {
	if m.Data.KPIType == dataset.NonRevenue && !m.Data.HasRevenuePerKPI {
		return KPI
	}
	return Revenue
}

// in is the same cells in another unit.
func (s *Scope) in(outcome string) *Scope {
	if s.Outcome == outcome {
		return s
	}
	other := *s
	other.Outcome = outcome
	return other.weighed()
}

// allPeriods is the same geos and unit, over all the data.
func (s *Scope) allPeriods() *Scope {
	other := *s
	other.Periods, other.Dated = slices.Repeat([]bool{true}, s.Model.T), false
	return other.weighed()
}

func (s *Scope) weighed() *Scope {
	m := s.Model
	s.Weight = m.Grid.NewCells()
	for cell := range s.Weight {
		if s.Has(cell) {
			s.Weight[cell] = m.KPISD * m.Size[cell%m.G] * s.perKPI(cell)
		}
	}
	return s
}

func (s *Scope) selectedPeriods() (periods []int) {
	for t, selected := range s.Periods {
		if selected {
			periods = append(periods, t)
		}
	}
	return periods
}

func (s *Scope) actualOver(periods []int) (total float64) {
	for _, t := range periods {
		total += s.ActualIn(t)
	}
	return total
}

// Has reports whether a cell is selected.
func (s *Scope) Has(cell int) bool { return s.Geos[cell%s.Model.G] && s.Periods[cell/s.Model.G] }

// perKPI is the outcome of one unit of KPI.
func (s *Scope) perKPI(cell int) float64 {
	if s.Outcome == KPI {
		return 1
	}
	return s.Model.Data.RevenuePerKPI[cell]
}

// Spend is a paid channel's spend in the selected cells.
func (s *Scope) Spend(term int) (total float64) {
	for cell, spend := range s.Model.Terms[term].Spend {
		if s.Has(cell) {
			total += spend
		}
	}
	return total
}
