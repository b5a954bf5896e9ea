package saved

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
)

// manifest is all of a version-2 file but the values of its columns and its draws.
type manifest struct {
	Roles   dataset.Roles `json:"roles"`
	Columns []array       `json:"columns"`
	// DataWarnings are those of reading the table.
	DataWarnings fault.Warnings `json:"data_warnings"`
	// Spec holds the priors that the user or an experiment set, and Priors every prior in force.
	Spec   mmm.Spec   `json:"spec"`
	Priors mmm.Priors `json:"priors"`
	Origin mmm.Origin `json:"origin"`
	// Experiments are those in the likelihood.
	Experiments []mmm.Experiment `json:"experiments,omitzero"`
	Notes
	Fingerprint string  `json:"fingerprint"`
	Parameters  []array `json:"parameters"`
	// Solved is draws.Set's: the geos' coefficients are then left out.
	Solved bool `json:"solved,omitzero"`
}

func manifestOf(m *mmm.Model, notes Notes) (_ manifest, table []byte) {
	columns, roles := m.Data.Columns()
	listed := make([]array, len(columns))
	for i, column := range columns {
		listed[i], table = array{Name: column.Name, Shape: []int{len(column.Values)}}, appendFloats(table, column.Values)
	}
	return manifest{
		Roles: roles, Columns: listed, DataWarnings: m.Data.Warnings,
		Spec: m.Spec, Priors: m.Priors(), Origin: m.Spec.Origin, Experiments: m.Spec.Experiments, Notes: notes, Fingerprint: m.Fingerprint(),
	}, table
}

func (f *File) readV2(manifestText jsontext.Value, table []byte) (err error) {
	var stored manifest
	if err := json.Unmarshal(manifestText, &stored, json.RejectUnknownMembers(true)); err != nil {
		return damaged(err)
	}
	f.Spec, f.Notes, f.parameters, f.Draws.Fingerprint = stored.Spec, stored.Notes, stored.Parameters, stored.Fingerprint
	f.Draws.Solved, f.readTensor = stored.Solved, readPlanes
	f.Spec.DefaultPrior, f.Spec.Origin, f.Spec.Experiments = stored.Priors, stored.Origin, stored.Experiments
	columns := make([]dataset.Column, len(stored.Columns))
	for i, column := range stored.Columns {
		if len(column.Shape) != 1 || column.Shape[0] < 0 || column.Shape[0] > len(table)/8 {
			return damaged(errors.New("its table is shorter than it declares"))
		}
		columns[i] = dataset.Column{Name: column.Name, Values: make([]float64, column.Shape[0])}
		readFloats(columns[i].Values, table[:8*column.Shape[0]])
		table = table[8*column.Shape[0]:]
	}
	if len(table) > 0 {
		return damaged(errors.New("its table is longer than it declares"))
	}
	if f.Data, err = dataset.FromColumns(columns, stored.Roles); err != nil {
		return damaged(err)
	}
	f.Data.Warnings = stored.DataWarnings
	return nil
}

func appendFloats(content []byte, values []float64) []byte {
	for _, value := range values {
		content = binary.LittleEndian.AppendUint64(content, math.Float64bits(value))
	}
	return content
}

// readFloats fills the start of values with all of content.
func readFloats(values []float64, content []byte) {
	for i := range len(content) / 8 {
		values[i] = math.Float64frombits(binary.LittleEndian.Uint64(content[8*i:]))
	}
}
