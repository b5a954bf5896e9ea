package evaluation

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// Scale is how a table states its cells.
type Scale string

// The scales.
const (
	Count       Scale = "count"
	Probability Scale = "probability"
	Percent     Scale = "percent"
)

// defaultSchedule names the one schedule of a table that names none.
const defaultSchedule = "1"

// Level places a row in its table.
type Level struct {
	Schedule *string `json:"schedule,omitzero"`
	Contacts int     `json:"contacts"`
	OpenTail bool    `json:"open_tail,omitzero"`
}

// ObservedRow is a measured cell.
type ObservedRow struct {
	Level
	Observed float64 `json:"observed"`
}

// PredictedRow is a predicted cell.
type PredictedRow struct {
	Level
	Predicted float64 `json:"predicted"`
}

// Prediction is a table of rows, or a model's whole reply.
type Prediction struct {
	Rows      []PredictedRow
	FromModel bool
}

// UnmarshalJSONFrom reads a list of rows, or the distribution in a reply.
func (p *Prediction) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if p.FromModel = dec.PeekKind() == '{'; !p.FromModel {
		return json.UnmarshalDecode(dec, &p.Rows)
	}
	var reply struct {
		Distribution []struct {
			Contacts    int     `json:"contacts"`
			Probability float64 `json:"probability"`
			OpenTail    bool    `json:"open_tail"`
		} `json:"distribution"`
	}
	err := json.UnmarshalDecode(dec, &reply)
	for _, row := range reply.Distribution {
		p.Rows = append(p.Rows, PredictedRow{Level{Contacts: row.Contacts, OpenTail: row.OpenTail}, row.Probability})
	}
	return err
}

// table is either side of the comparison.
type table struct {
	pointer, field string // of its list of rows, and of a row's value
	scale          Scale
	cells          []cell
}

type cell struct {
	Level
	value float64
	row   int
}

func (c cell) schedule() string {
	if c.Schedule == nil {
		return defaultSchedule
	}
	return *c.Schedule
}

// distribution is one schedule of a table, as probabilities from zero contacts up.
type distribution struct {
	schedule      string
	probabilities []float64
	mass          float64 // as supplied
}

func (r *Request) tables() (observed, predicted table) {
	observed = table{pointer: "/observed", field: "observed", scale: r.ObservedScale}
	for i, row := range r.Observed {
		observed.cells = append(observed.cells, cell{row.Level, row.Observed, i})
	}
	predicted = table{pointer: "/predicted", field: "predicted", scale: r.PredictedScale}
	if r.Predicted.FromModel {
		predicted = table{pointer: "/predicted/distribution", field: "probability", scale: Probability}
	}
	for i, row := range r.Predicted.Rows {
		predicted.cells = append(predicted.cells, cell{row.Level, row.Predicted, i})
	}
	return observed, predicted
}

func (t table) refuse(c cell, field, format string, args ...any) error {
	return fault.Invalid(t.pointer+fault.Pointer(c.row, field), "%s, row %d: %s", t.pointer[1:], c.row, fmt.Sprintf(format, args...))
}

func (t table) whole() float64 {
	switch t.scale {
	case Percent:
		return 100
	case Probability:
		return 1
	default:
		return math.Inf(1)
	}
}

func (t table) checkCells() error {
	for _, c := range t.cells {
		switch {
		case (c.Schedule == nil) != (t.cells[0].Schedule == nil):
			return t.refuse(c, "schedule", "give schedule on every row or on none")
		case c.OpenTail:
			return t.refuse(c, "open_tail", "an open tail is not the share with exactly %d contacts; end both tables at one level, send them as rows and set censored_last_level", c.Contacts)
		case c.value < 0 || c.value > t.whole():
			return t.refuse(c, t.field, "%.10g is outside 0 to %g, the range of the scale %s; correct it or the scale", c.value, t.whole(), t.scale)
		}
	}
	return nil
}

// distributions checks the table and splits it by schedule, in the order of the names' bytes.
func (t table) distributions(sumTolerance float64) (all []distribution, err error) {
	if err := t.checkCells(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(t.cells, func(a, b cell) int {
		return cmp.Or(cmp.Compare(a.schedule(), b.schedule()), cmp.Compare(a.Contacts, b.Contacts))
	})
	for _, c := range t.cells {
		if len(all) == 0 || all[len(all)-1].schedule != c.schedule() {
			all = append(all, distribution{schedule: c.schedule()})
		}
		d := &all[len(all)-1]
		if next := len(d.probabilities); c.Contacts != next {
			return nil, t.refuse(c, "contacts", "schedule %.80q has level %d where %d comes next; give each level from 0 up exactly once", d.schedule, c.Contacts, next)
		}
		d.probabilities, d.mass = append(d.probabilities, c.value), d.mass+c.value
	}
	for i := range all {
		if err := t.normalise(&all[i], sumTolerance); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// normalise scales counts to 1. Shares are kept as supplied, so that a rounded table is judged as it was printed.
func (t table) normalise(d *distribution, sumTolerance float64) error {
	const summingError = 1e-12
	divisor := d.mass
	if t.scale != Count {
		divisor = t.whole()
		if d.mass /= divisor; math.Abs(d.mass-1) > sumTolerance+summingError {
			return fault.Invalid(t.pointer, "%s: schedule %.80q sums to %.10g, not %g; add the missing levels, check the scale, or raise sum_tolerance from %g",
				t.pointer[1:], d.schedule, d.mass*divisor, divisor, sumTolerance)
		}
	}
	if divisor == 0 || !num.Finite(divisor) {
		return fault.Invalid(t.pointer, "%s: the counts of schedule %.80q sum to %g; the total must be finite and above 0", t.pointer[1:], d.schedule, divisor)
	}
	for contacts := range d.probabilities {
		d.probabilities[contacts] /= divisor
	}
	return nil
}
