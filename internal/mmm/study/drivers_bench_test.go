package study

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"reachmix/internal/mmm/simulate"
)

// BenchmarkDrivers times whole requests, from saved models to the reply's bytes, beside the fit that made one. Run it
// with -cpu 1 for CPU seconds.
func BenchmarkDrivers(b *testing.B) {
	for _, geos := range []int{1, 40} {
		b.Run(fmt.Sprintf("%dx156x10", geos), func(b *testing.B) {
			set := simulate.New(simulate.Options{Geos: geos, Periods: 156, Media: 10, Controls: 2})
			started := time.Now()
			model := savedFit(b, fields{"data": set.Data}).SavedModel
			fit := time.Since(started)
			for _, c := range []struct {
				name    string
				request fields
			}{
				{"plain", fields{}},
				{"contributions", fields{"output": `{"contributions": "period"}`}},
				{"change", fields{"selection": days(set.Times, 143, 155), "versus": days(set.Times, 91, 103)}},
			} {
				request := decode[AnalyzeRequest](b, c.request)
				request.SavedModel = model
				b.Run(c.name, func(b *testing.B) { timePlans(b, Analyze, request, fit) })
			}
			earlier := set.Data
			rows := strings.SplitAfter(earlier.CSV, "\n")
			earlier.CSV = strings.Join(slices.DeleteFunc(rows, func(row string) bool {
				return slices.ContainsFunc(set.Times[143:], func(date string) bool { return strings.Contains(row, date) })
			}), "")
			request := &CompareRequest{Before: savedFit(b, fields{"data": earlier}).SavedModel, After: model}
			b.Run("compare", func(b *testing.B) { timePlans(b, Compare, request, fit) })
		})
	}
}
