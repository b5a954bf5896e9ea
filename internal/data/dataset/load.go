package dataset

import (
	"context"
	"slices"
	"time"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// Load reads the data block and applies every rule that needs no model.
func Load(ctx context.Context, b *budget.Budget, input *Input) (*Data, error) {
	d, err := Read(ctx, b, input)
	if err == nil {
		err = d.Check()
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

// Read is Load without Check, for a caller whose own invalid fields are reported before impossible data. Tables have
// limits of their own, so the request's budgets are not charged.
func Read(ctx context.Context, b *budget.Budget, input *Input) (*Data, error) {
	r := &reader{ctx: ctx, budget: b, input: input, positions: map[string]int{}, origins: map[*source]origin{}}
	for _, step := range []func() error{r.openMain, r.openExtras, r.findRoles, r.openExports, r.placeTables, r.readSeries} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	d, err := FromColumns(r.columns, r.roles)
	if err != nil {
		return nil, err
	}
	d.Warnings, d.keepsAll = r.warnings, input.Exclude != nil && len(input.Exclude) == 0
	return d, nil
}

// reader joins the tables of a data block into the columns and roles for FromColumns.
type reader struct {
	ctx    context.Context
	budget *budget.Budget
	input  *Input

	held      float64 // the size of the tables
	mainTable *table.Table
	main      *source // the KPI's
	extras    []*extra
	exports   []*export
	found     roleColumns
	axis      *axis

	roles     Roles
	columns   []Column
	positions map[string]int
	origins   map[*source]origin
	warnings  fault.Warnings
}

func (r *reader) openMain() (err error) {
	in, names := r.input, r.input.Columns.withDefaults()
	from := in.asPart("data")
	from.Expected, from.Required = in.columnNames(), []string{names.Time, names.KPI}
	if len(in.Extra) == 0 && in.extraParts.Content == nil {
		for _, channel := range in.Channels {
			from.Required = append(from.Required, channel.columnNames()...)
		}
	}
	r.mainTable, err = r.read(from)
	return err
}

// read holds the tables together to the limit of one, as a single small workbook could stand for hundreds.
func (r *reader) read(from table.Source) (*table.Table, error) {
	t, err := table.Read(r.ctx, r.budget, from)
	if err != nil {
		return nil, err
	}
	const mostHeld = 3 * table.MaxCells
	if r.held += t.Size(); r.held > mostHeld {
		return nil, fault.New(fault.RequestTooLarge, t.Pointer(), "%s: with it the tables pass the limit of %d MiB in memory; leave out what is not used",
			t.Name(), 8*mostHeld>>20)
	}
	return t, t.Admit(budget.Cost{Cells: r.held})
}

// placeTables settles the geos and periods by the KPI's table, and brings every table to them.
func (r *reader) placeTables() (err error) {
	if r.main, err = newSource(r.mainTable, r.found.time, r.found.geo, r.found.kpi.Column, nil); err != nil {
		return err
	}
	s := r.main
	if err := s.checkPanel(r.repeatsInMain()); err != nil {
		return err
	}
	first, err := s.firstKPI(r.found.kpi.Column)
	if err != nil {
		return err
	}
	if r.axis, err = r.axisOf(s, first); err != nil {
		return err
	}
	if err := r.placeExports(); err != nil {
		return err
	}
	if r.axis.grain == s.grain {
		s.placeOnOwn(r.axis)
	} else {
		s.placeByDate(r.axis)
	}
	for _, e := range r.extras {
		if err := e.placeOn(r.axis); err != nil {
			return err
		}
	}
	r.warnOfAssumedWeeks()
	return r.admitCells(r.found.count())
}

func (r *reader) repeatsInMain() repeats {
	s := r.main
	if slices.ContainsFunc(r.exports, func(e *export) bool { return e.couldBe(s.Table) }) {
		return sameValues
	}
	if (r.input.Period != "" || r.input.WeekStart != "") && s.holdsParts(r.found.kpi.Column) {
		r.warnings.Add("rows_summed", "%s has %d rows for %d dates, and those of one date and geo are summed; "+
			"if they are regions to be modelled apart, name their column in columns.geo", s.Name(), s.Rows, len(s.dates))
		return partsOfPeriod
	}
	return noRepeats
}

// warnOfAssumedWeeks speaks up where a Sunday could as well end the week that days are summed into.
func (r *reader) warnOfAssumedWeeks() {
	a := r.axis
	if a.grain != calendar.Weekly || a.times[0].Weekday() == time.Monday || r.input.WeekStart != "" {
		return
	}
	if slices.ContainsFunc(r.sources(), func(s *source) bool { return s.grain == calendar.Daily }) {
		day := a.times[0].Weekday()
		r.warnings.Add("assumed_week_start", "the KPI's dates are taken to start their weeks, so days are joined from %v on; "+
			"if the dates end their weeks, set data.week_start to %q", day, (day+1)%7)
	}
}

// admitCells waits for the memory of so many series over the axis, which a few sparse rows could make large.
func (r *reader) admitCells(series int) error {
	cells := float64(series) * float64(len(r.axis.times)) * float64(len(r.axis.geos))
	if cells > table.MaxCells {
		return fault.New(fault.RequestTooLarge, "/data", "the joined table would have %.0f cells, past the limit of %d; "+
			"group the channels, or set data.period to week", cells, table.MaxCells)
	}
	return r.main.Admit(budget.Cost{Cells: r.held + 2*cells})
}

func (r *reader) sources() []*source {
	all := []*source{r.main}
	for _, e := range r.extras {
		all = append(all, e.source)
	}
	for _, e := range r.exports {
		all = append(all, e.source)
	}
	return all
}

func (r *reader) readSeries() (err error) {
	in, a := r.input, r.axis
	r.roles = Roles{
		KPIType: in.KPIType, Currency: in.Currency, Geos: a.geos, MediaTimes: a.times, Lag: a.lag, DatesEnd: a.grain.Ends,
		Columns: in.Columns.withDefaults(), Channels: slices.Clone(in.Channels),
	}
	names := &r.roles.Columns
	names.Channel, names.Spend, names.Impressions, names.Controls, names.Treatments = "", "", "", nil, nil
	if r.roles.Excluded, err = a.excluded(in.Exclude); err != nil {
		return err
	}
	if err := r.checkCurrencies(); err != nil {
		return err
	}
	r.settleUnits()
	r.readOutcome()
	r.readPopulation()
	r.readChannels()
	if names.Controls, err = r.readCovariates(r.found.controls); err != nil {
		return err
	}
	if names.Treatments, err = r.readCovariates(r.found.treatments); err != nil {
		return err
	}
	if err := r.sumExports(); err != nil {
		return err
	}
	for _, s := range r.sources() {
		if err := s.refusal(); err != nil {
			return err
		}
	}
	return nil
}
