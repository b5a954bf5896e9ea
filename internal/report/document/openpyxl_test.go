package document

import (
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

// python is the system's, for which Debian's python3-openpyxl is installed.
const python = "/usr/bin/python3"

const printSheets = `
import io, json, sys, openpyxl
book = openpyxl.load_workbook(io.BytesIO(sys.stdin.buffer.read()), read_only=True)
json.dump({sheet.title: list(sheet.values) for sheet in book}, sys.stdout, default=str)`

// Read-only openpyxl goes by the range that a sheet declares.
func TestAStreamingReaderSeesEveryCell(t *testing.T) {
	if exec.CommandContext(t.Context(), python, "-c", "import openpyxl").Run() != nil {
		t.Skip("python3-openpyxl is not installed")
	}
	reader := exec.CommandContext(t.Context(), python, "-c", printSheets)
	reader.Stdin = strings.NewReader(written(t, "xlsx", numbers()))
	text, err := reader.Output()
	if err != nil {
		t.Fatal(err)
	}
	var got map[string][][]any
	want := map[string][][]any{
		"Main": {
			{"Week", "Share", "Percent", "Spend", "raw"},
			{"2025-01-06 00:00:00", 0.125, 0.125, -1234567.891, 1e-15},
			{"2025-01-13 00:00:00", nil, nil, nil, 3.0},
		},
		"More":    {{"Week"}, {"for files"}},
		"Summary": {{"Item", "Detail"}, {"", ""}, {"Warning", "the data are thin"}},
	}
	if err := json.Unmarshal(text, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("openpyxl read %s (%v)", text, err)
	}
}
