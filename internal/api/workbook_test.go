package api

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestAWorkbookCountsPeopleOnlyWithAPopulation(t *testing.T) {
	s := newServer(t)
	for population, want := range map[string]bool{"": false, `"population": 1000,`: true} {
		reply := call(t, s, http.MethodPost, "/v1/reach?format=xlsx", []byte("{"+population+`"vehicles": [{"r1": 0.3}, {"r1": 0.2}]}`))
		book, err := excelize.OpenReader(reply.Body)
		if err != nil {
			t.Fatal(err)
		}
		for _, sheet := range []string{"Reach", "Distribution"} {
			rows, err := book.GetRows(sheet)
			if err != nil || strings.Contains(strings.ToLower(fmt.Sprint(rows[0])), "people") != want || len(rows[1]) != len(rows[0]) {
				t.Errorf("with %q, the sheet %s is %v, %v", population, sheet, rows, err)
			}
		}
	}
}
