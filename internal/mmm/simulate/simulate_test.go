package simulate

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func TestExampleFilesAreCurrent(t *testing.T) {
	files, err := ExampleFiles()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join("..", "..", "..", "examples", name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("examples/%s is out of date (%v); run go generate ./internal/mmm/simulate", name, err)
		}
	}
}

// read returns a column's numbers, without its empty cells.
func read(t *testing.T, s *Set, name string) (values []float64) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(s.Data.CSV)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	column := slices.Index(rows[0], name)
	for _, row := range rows[1:] {
		if row[column] == "" {
			continue
		}
		value, err := strconv.ParseFloat(row[column], 64)
		if err != nil || math.IsNaN(value) {
			t.Fatalf("%s holds %q", name, row[column])
		}
		values = append(values, value)
	}
	return values
}

func TestTableAddsUpToTheTruth(t *testing.T) {
	for _, options := range []Options{
		{},
		{Geos: 7, Periods: 30, Lag: 5, Media: 9, RF: 2, Organic: 1, OrganicRF: 1, Controls: 4, NonRevenue: true},
		{Geos: 3, Periods: 3, Daily: true, Flighted: true, Correlation: 0.9, UnequalGeos: true, UnequalNoise: true, Confounded: true},
	} {
		options.Noise = 1e-9
		s := New(options)
		kpi := read(t, s, s.Data.Columns.KPI)
		if options.NonRevenue {
			floats.Mul(kpi, read(t, s, s.Data.Columns.RevenuePerKPI))
		}
		explained := s.Truth.BaselineOutcome
		for i, channel := range s.Truth.Channels {
			explained += channel.IncrementalOutcome
			if column := s.Data.Channels[i].Spend; column != "" {
				if roi := channel.IncrementalOutcome / floats.Sum(read(t, s, column)); !(math.Abs(roi/channel.ROI-1) < 1e-4) {
					t.Errorf("%+v: %s has ROI %v in the table and %v in the truth", options, channel.Name, roi, channel.ROI)
				}
			}
		}
		if total := floats.Sum(kpi); !(math.Abs(total/explained-1) < 1e-5) {
			t.Errorf("%+v: the table's outcome is %v, and the truth explains %v", options, total, explained)
		}
	}
}

func TestHardDataIsHard(t *testing.T) {
	correlated := New(Options{Periods: 1000, Correlation: 0.9})
	if r := stat.Correlation(read(t, correlated, "tv_impressions"), read(t, correlated, "search_impressions"), nil); r < 0.75 {
		t.Errorf("correlated channels have a correlation of %.2f", r)
	}
	tv := read(t, New(Options{Periods: 1000, Flighted: true}), "tv_impressions")
	if zeros := floats.Count(func(x float64) bool { return x == 0 }, tv); zeros < 700 {
		t.Errorf("a flighted channel is 0 in only %d of 1000 periods", zeros)
	}
}
