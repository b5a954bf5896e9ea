package sheet

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

const (
	sheetVehicles = "name,r1,r2,insertions,cost\nWeekly,30%,42%,3,1200\nMonthly,20%,,2,800\nDaily,7%,10%,,50\n"
	sheetMatrix   = ",Weekly,Monthly,Daily\nWeekly,,8%,\nMonthly,,,2%\nDaily,,,\n"
	sheetPairs    = "first,second,both\nWeekly,Monthly,8%\nMonthly,Daily,2%\n"
	sheetWithBoth = "name,r1,r2,insertions,cost,Weekly,Monthly,Daily\nWeekly,30%,42%,3,1200,x,8%\nMonthly,20%,,2,800,,x,2%\nDaily,7%,10%,,50,,,x\n"
)

func editSheet(text string, edits ...string) string {
	return strings.NewReplacer(edits...).Replace(text)
}

func attachSheets(r *plan.Request, vehicles, duplications string, columns map[string]string) (string, error) {
	uploads := table.Uploads{}
	if vehicles != "" {
		uploads["vehicles"] = table.Upload{Content: []byte(vehicles), Options: table.Options{Columns: columns}}
	}
	if duplications != "" {
		uploads["duplications"] = table.Upload{Content: []byte(duplications)}
	}
	if err := Read(context.Background(), budget.Unlimited(), r, uploads); err != nil {
		return "", err
	}
	text, err := json.Marshal(r.Vehicles)
	return fmt.Sprintf("%s %v", text, r.Duplications.Values), err
}

func TestSheetFormsGiveOnePlan(t *testing.T) {
	const want = `[{"name":"Weekly","insertions":3,"r1":0.3,"r2":0.42,"cost":1200},{"name":"Monthly","insertions":2,"r1":0.2,"cost":800},` +
		`{"name":"Daily","r1":0.07,"r2":0.1,"cost":50}] [NaN 0.08 NaN NaN NaN 0.02 NaN NaN NaN]`
	for name, c := range map[string]struct {
		vehicles, duplications string
		columns                map[string]string
	}{
		"one table":             {vehicles: sheetWithBoth},
		"names under any title": {vehicles: editSheet(sheetWithBoth, "name", "Magazine")},
		"a title and totals":    {vehicles: "Spring plan\n\n" + sheetWithBoth + "Total,57%,,5,2050\n"},
		"mapped columns": {vehicles: editSheet(sheetWithBoth, "r1", "Audience", "cost", "Cost (EUR)"),
			columns: map[string]string{"r1": "audience", "cost": "Cost (EUR)"}},
		"usual headers":          {vehicles: editSheet(sheetWithBoth, "name", "Title", "insertions", "No. of spots", "cost", "Cost (EUR)")},
		"names beside a matrix":  {vehicles: editSheet(sheetVehicles, "name", "Magazine"), duplications: sheetMatrix},
		"a row of averages":      {vehicles: sheetWithBoth + "Average,19%,26%,2.5,683\n"},
		"a matrix":               {vehicles: sheetVehicles, duplications: sheetMatrix},
		"in another order":       {vehicles: sheetVehicles, duplications: "Overlap\nTitle;DAILY;monthly;Weekly\nMonthly;2,0 %;100 %;-\nWeekly;;8 %;-\n"},
		"with titles not in use": {vehicles: sheetVehicles, duplications: editSheet(sheetMatrix, "Daily\n", "Daily,Annual\n") + "Annual,1%,1%,1%\n"},
		"pairs":                  {vehicles: sheetVehicles, duplications: sheetPairs},
		"pairs with no header":   {vehicles: sheetVehicles, duplications: editSheet(sheetPairs, "first,second,both\n", "")},
		"pairs with an index":    {vehicles: sheetVehicles, duplications: "Overlap\n,a,b,c\n0,Weekly,Daily,\n1,Weekly,Monthly,8%\n2,Monthly,Daily,2%\n"},
	} {
		if got, err := attachSheets(new(plan.Request), c.vehicles, c.duplications, c.columns); err != nil || got != want {
			t.Errorf("%s: %s, %v", name, got, err)
		}
	}
}

func TestPercentCellsAreSharesInAnyUnit(t *testing.T) {
	for unit, want := range map[plan.Unit]string{
		plan.Percent: `[{"name":"A","r1":7,"loyalty":0.4},{"name":"B","r1":20}] [NaN 1.4 NaN NaN]`,
		plan.People:  `[{"name":"A","r1":210,"loyalty":0.4},{"name":"B","r1":20}] [NaN 42 NaN NaN]`,
	} {
		got, err := attachSheets(&plan.Request{Unit: unit, Population: 3000}, "name,r1,loyalty\nA,7%,40%\nB,20,", ",A,B\nA,,1.4%\nB,,", nil)
		if err != nil || got != want {
			t.Errorf("%s: %s, %v", unit, got, err)
		}
	}
}

func TestEmptyInsertionsAreWarnedOf(t *testing.T) {
	for sheet, want := range map[string]bool{sheetVehicles: true, editSheet(sheetVehicles, ",,50", ",0,50"): false, "name,r1\nA,0.1": false} {
		request := new(plan.Request)
		_, _ = attachSheets(request, sheet, "", nil)
		if p, err := request.Plan(plan.Reads{}); err != nil || p.Warnings.Has("empty_insertions") != want {
			t.Errorf("%q: %+v, %v", sheet, p, err)
		}
	}
}

func TestUnreadNumbersAreWarnedOf(t *testing.T) {
	for sheet, want := range map[string]bool{
		"name,r1,Spots\nA,0.1,3": false, "name,r1,frequency_cap\nA,0.1,3": true, "name,r1,insertions,Floor\nA,0.1,1,\nB,0.1,1,900": true, "r1,insertions,A\n0.1,1,0.1": true, "name,r1\nA,0.1\nB,0.2\nTotal Film,0.05": false,
		"name,r1,insertions,Copies\nA,0.1,3,900": true, "No.,name,r1,Note,A\n1,A,0.1,new,0.1": false,
	} {
		request := new(plan.Request)
		if _, err := attachSheets(request, sheet, "", nil); err != nil || request.SheetWarnings.Has("ignored_input") != want {
			t.Errorf("%q: %+v, %v", sheet, request.SheetWarnings, err)
		}
	}
}

func TestReadingSheetsCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := Read(ctx, budget.Unlimited(), new(plan.Request), table.Uploads{"vehicles": {Content: []byte(sheetWithBoth)}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSheetRefusals(t *testing.T) {
	for _, c := range []struct{ vehicles, duplications, phrase string }{
		{editSheet(sheetVehicles, "r1", "reach"), "", "/tables/vehicles/columns/r1"},
		{editSheet(sheetVehicles, ",3,", ",2.5,"), "", `column "insertions", row 2 (Weekly): 2.5 must be a whole number`},
		{editSheet(sheetVehicles, "800", "-800"), "", "must be 0 or more"},
		{editSheet(sheetVehicles, "800", "8%"), "", "cannot be a percentage"},
		{editSheet(sheetVehicles, "20%", ""), "", "the cell is empty"},
		{editSheet(sheetVehicles, "Daily", ""), "", "name is empty"},
		{editSheet(sheetVehicles, "Monthly", "Total"), "", "subtotal"},
		{sheetVehicles + "Total (3 titles),48%,,5,\n", "", "the sum of other rows"},
		{editSheet(sheetVehicles, "Daily,7%", "Print total,50%"), "", "the sum of other rows"},
		{"r1\n0.1\n0.2\n", sheetMatrix, "tables.vehicles.columns.name"},
		{"name,r1\n", "", "0 rows"},
		{"Aardvark,0.1,0.15,1,10\n" + sheetVehicles, "", "above the header"},
		{editSheet(sheetWithBoth, ",Monthly", ",Montly"), "", `"Montly" is not a vehicle`},
		{editSheet(sheetWithBoth, ",Daily", ",Dayly"), "", `"Dayly" is not a vehicle`},
		{editSheet(sheetWithBoth, "\nDaily", "\nWeekly"), "", "cannot be told apart"},
		{sheetWithBoth, sheetPairs, "given twice"},
		{sheetVehicles, "a,b\n1,2\n", "no row names two"},
		{sheetVehicles, editSheet(sheetMatrix, ",Daily", ",Dayly"), `"Dayly" is not a vehicle`},
		{sheetVehicles, editSheet(sheetMatrix, "\nMonthly", "\nMontly"), `"Montly" is not a vehicle`},
		{sheetVehicles, editSheet(sheetMatrix, "\nMonthly", "\n"), "name is empty"},
		{sheetVehicles, sheetMatrix + "Weekly,,1%\n", "has a row already"},
		{sheetVehicles, editSheet(sheetMatrix, "8%", "-"), "zero or unknown"},
		{sheetVehicles, editSheet(sheetPairs, "Weekly", "Weakly"), `"Weakly" is not a vehicle`},
		{sheetVehicles, sheetPairs + "Weekly,Monthly,9%\n", "0.09 here and 0.08 above"},
		{sheetVehicles, editSheet(sheetPairs, "both", "both,index", "8%", "8%,133"), "keep exactly one"},
	} {
		_, err := attachSheets(new(plan.Request), c.vehicles, c.duplications, nil)
		if fault.CodeOf(err) != fault.InvalidRequest || !strings.Contains(err.Error(), c.phrase) {
			t.Errorf("got %v\nwant: %s", err, c.phrase)
		}
	}
}

func FuzzSheets(f *testing.F) {
	f.Add(sheetVehicles, sheetMatrix)
	f.Add(sheetVehicles, sheetPairs)
	f.Add(sheetWithBoth, "")
	f.Fuzz(func(t *testing.T, vehicles, duplications string) {
		if _, err := attachSheets(new(plan.Request), vehicles, duplications, nil); err != nil && fault.CodeOf(err) == "" {
			t.Fatal(err)
		}
	})
}

func FuzzRespondents(f *testing.F) {
	f.Add("weight,Daily,Weekly\n1.5,2,0\n1,0,1\n2,1,1")
	f.Fuzz(func(t *testing.T, csv string) {
		var r plan.Request
		if err := json.Unmarshal([]byte(`{"vehicles": [{"name": "Daily", "insertions": 2, "periods": 5}, {"name": "Weekly", "insertions": 1, "periods": 2}]}`), &r); err != nil {
			t.Fatal(err)
		}
		if err := Read(t.Context(), budget.Unlimited(), &r, table.Uploads{"respondents": {Content: []byte(csv)}}); err != nil && fault.CodeOf(err) == "" {
			t.Fatal(err)
		}
	})
}
