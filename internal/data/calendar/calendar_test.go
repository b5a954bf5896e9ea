package calendar

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

func dates(t *testing.T, list string) (parsed []Date) {
	t.Helper()
	for text := range strings.FieldsSeq(list) {
		date, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, date)
	}
	return parsed
}

func TestJSONIsISO(t *testing.T) {
	const text = `["1969-12-31","2024-02-29"]`
	var read []Date
	if err := json.Unmarshal([]byte(text), &read); err != nil || read[0] != -1 || read[1] != 19782 {
		t.Fatalf("read %d, %v", read, err)
	}
	if written, _ := json.Marshal(read); string(written) != text {
		t.Errorf("wrote %s", written)
	}
	for _, wrong := range []string{`["2025-02-29"]`, `["01/02/2025"]`, `[19782]`} {
		if json.Unmarshal([]byte(wrong), &read) == nil {
			t.Errorf("%s was read as a date", wrong)
		}
	}
}

func TestFirstUneven(t *testing.T) {
	for list, want := range map[string]int{
		"2025-01-06":                                  -1,
		"2025-01-06 2025-01-13 2025-01-20":            -1,
		"2024-01-31 2024-02-29 2024-03-31":            -1,
		"2024-01-01 2024-04-01 2024-07-01 2024-10-01": -1,
		"2023-01-01 2024-01-01 2025-01-01":            -1,
		"2025-01-06 2025-01-20 2025-01-27 2025-02-03": 1,
		"2025-01-06 2025-01-13 2025-01-20 2025-01-28": 3,
		"2025-01-01 2025-02-01 2025-03-01 2025-05-01": 3,
	} {
		if got := FirstUneven(dates(t, list)); got != want {
			t.Errorf("%s: %d, want %d", list, got, want)
		}
	}
}

func TestFollowing(t *testing.T) {
	for list, want := range map[string]string{
		"2024-12-16 2024-12-23":                       "[2024-12-30 2025-01-06]",
		"2025-01-01 2025-01-02":                       "[2025-01-03 2025-01-04]",
		"2024-12-01 2025-01-01":                       "[2025-02-01 2025-03-01]",
		"2023-11-30 2023-12-31 2024-01-31":            "[2024-02-29 2024-03-31]",
		"2024-12-30 2025-01-30 2025-02-28":            "[2025-03-30 2025-04-30]",
		"2025-02-28 2025-03-28 2025-04-28":            "[2025-05-28 2025-06-28]",
		"2024-11-30 2024-12-30 2025-01-30 2025-02-28": "[2025-03-30 2025-04-30]",
		"2024-06-30 2024-09-30":                       "[2024-12-31 2025-03-31]",
		"2024-07-01 2024-10-01":                       "[2025-01-01 2025-04-01]",
		"2025-01-06 2025-02-03 2025-03-03":            "[2025-03-31 2025-04-28]",
	} {
		if got := fmt.Sprint(Following(dates(t, list), 2)); got != want {
			t.Errorf("%s: %s, want %s", list, got, want)
		}
	}
}
