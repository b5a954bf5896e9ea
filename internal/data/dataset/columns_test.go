package dataset

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
)

// public is all that a model can see of a Data.
func public(d *Data) Data {
	seen := *d
	seen.Warnings, seen.roles, seen.columns, seen.positions = nil, Roles{}, nil, nil
	return seen
}

// checkStored wants the same data back from their numbers and the JSON of their roles.
func checkStored(t interface{ Fatalf(string, ...any) }, d *Data) {
	columns, roles := d.Columns()
	for i, column := range columns {
		columns[i] = Column{Name: column.Name, Values: slices.Clone(column.Values)}
	}
	var stored Roles
	text, err := json.Marshal(roles)
	if err == nil {
		err = json.Unmarshal(text, &stored)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	again, err := FromColumns(columns, stored)
	if err != nil || !reflect.DeepEqual(public(again), public(d)) {
		t.Fatalf("got %+v (%v), want %+v", again, err, d)
	}
}

func TestColumnsIsTheInverseOfFromColumns(t *testing.T) {
	checkStored(t, mustLoad(t, sample()))
	checkStored(t, mustLoad(t, changed(func(in *Input) { in.Columns.Controls = []string{"population", "views"} })))
}

func TestFromColumnsRefusesOnlyWhatHasNoShape(t *testing.T) {
	d := mustLoad(t, sample())
	for phrase, change := range map[string]func([]Column, *Roles){
		"no geo twice":       func(_ []Column, r *Roles) { r.Geos = []string{"a", "a"} },
		"one population":     func(_ []Column, r *Roles) { r.Population = []float64{1} },
		"at least 2 periods": func(_ []Column, r *Roles) { r.Lag = 2 },
		"must ascend":        func(_ []Column, r *Roles) { r.MediaTimes = []calendar.Date{1, 3, 3} },
		"no period":          func(_ []Column, r *Roles) { r.Excluded = r.MediaTimes[:1] },
		"no paid channel":    func(_ []Column, r *Roles) { r.Channels = nil },
		`no column "kpi"`:    func(c []Column, _ *Roles) { c[0].Name = "other" },
		"two columns":        func(c []Column, _ *Roles) { c[1].Name = "kpi" },
		"has 3 values":       func(c []Column, _ *Roles) { c[0].Values = c[0].Values[:3] },
		"past the limit":     func(c []Column, _ *Roles) { c[0].Values = []float64{1, 2, 3, math.NaN()} },
	} {
		columns, roles := d.Columns()
		change(columns, &roles)
		_, err := FromColumns(columns, roles)
		wantRefusal(t, err, fault.InvalidRequest, phrase)
	}
	columns, roles := d.Columns()
	columns[0].Values = []float64{-1, -2, -3, -4}
	negative, err := FromColumns(columns, roles)
	if err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, negative.Check(), fault.ImpossibleData, "totals -10")
	if found := negative.Findings(); len(found) != 1 || found[0].Severity != Refused || found[0].Code != "kpi_not_positive" {
		t.Errorf("got %v", found)
	}
}

func TestHeadAndWithChannel(t *testing.T) {
	columns, roles := mustLoad(t, simple("time,kpi,views,cost\n2025-01-06,,1,\n2025-01-13,1,2,3\n2025-01-20,4,5,6\n2025-01-27,7,8,9")).Columns()
	roles.Excluded = roles.MediaTimes[2:]
	whole, err := FromColumns(columns, roles)
	if err != nil {
		t.Fatal(err)
	}
	head, err := whole.Head(2)
	if err != nil {
		t.Fatal(err)
	}
	d, err := head.WithChannel("Placebo", []float64{3, 2, 1}, []float64{20, 10})
	if err != nil {
		t.Fatal(err)
	}
	const want = "[2025-01-13 2025-01-20] [1 4] [false true] [{TV media 0 [1 2 5] [] [3 6]} {Placebo media 1 [3 2 1] [] [20 10]}]"
	if got := fmt.Sprint(d.Times, d.KPI, d.Excluded, d.Channels); got != want || len(head.Channels) != 1 || len(whole.KPI) != 3 {
		t.Errorf("got %s", got)
	}
	_, err = whole.Head(1)
	wantRefusal(t, err, fault.InvalidRequest, "at least 2")
	_, err = head.WithChannel("TV", []float64{3, 2, 1}, []float64{20, 10})
	wantRefusal(t, err, fault.InvalidRequest, "used twice")
}

func TestAControlCalledPopulationIsNotSaidToBeIgnored(t *testing.T) {
	input := simple("time,population,kpi,views,cost\n2025-01-06,5,1,1,1\n2025-01-13,6,2,1,1")
	input.Columns.Controls = []string{"population"}
	if d := mustLoad(t, input); len(d.Warnings) > 0 || fmt.Sprint(d.Controls, d.Population) != "[{population [5 6]}] [1]" {
		t.Error(d.Warnings, d.Controls, d.Population)
	}
}
