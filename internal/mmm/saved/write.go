package saved

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/zstd"

	"reachmix/internal/baseline"
	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
)

// Cost is that of writing count draws of a model.
func Cost(m *mmm.Model, count float64) budget.Cost {
	const perValue, perTableCell, cellsPerTableCell = 30, 30, 3
	values, table := count*float64(draws.Size(&m.Layout)), float64(m.Cells())*float64(2*len(m.Terms)+4)
	return budget.Cost{Cells: values + cellsPerTableCell*table, Work: perValue*values + perTableCell*table}
}

// Write returns the file of a model's draws. Derived parameters are stored too, so that the file gives the same
// summaries to the last digit.
func Write(ctx context.Context, b *budget.Budget, store *draws.Store, notes Notes) ([]byte, error) {
	manifest, table := manifestOf(store.Model(), notes)
	var stored []draws.Parameter
	values := 0
	for _, parameter := range store.Parameters() {
		if parameter.Name != mmm.TauExclBaseline && (parameter.Name != mmm.MuT || !store.Has(baseline.KnotValues)) {
			stored, values = append(stored, parameter), values+store.Len()*len(parameter.Elements)
			manifest.Parameters = append(manifest.Parameters, array{Name: parameter.Name, Shape: store.ShapeOf(parameter)})
		}
	}
	text, err := json.Marshal(manifest, json.Deterministic(true))
	if err != nil {
		return nil, err
	}
	if len(text) > maxManifestBytes || len(table) > maxTableBytes {
		return nil, fault.New(fault.RequestTooLarge, "/output/saved_model",
			"a saved model holds a spec of up to %d bytes and a table of up to %d, and these have %d and %d; keep output.draws instead",
			maxManifestBytes, maxTableBytes, len(text), len(table))
	}
	packer, err := zstd.NewWriter(nil,
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(windowBytes), zstd.WithEncoderCRC(false))
	if err != nil {
		return nil, err
	}
	file := binary.LittleEndian.AppendUint32([]byte(magic), version)
	for _, part := range [][]byte{text, table} {
		packed := packer.EncodeAll(part, nil)
		file = binary.LittleEndian.AppendUint64(file, uint64(len(part)))
		file = append(binary.LittleEndian.AppendUint64(file, uint64(len(packed))), packed...)
	}
	out := bytes.NewBuffer(slices.Grow(file, 8*values+values/1000+1000))
	packer.Reset(out)
	for _, parameter := range stored {
		if err := writeParameter(ctx, b, packer, store, parameter); err != nil {
			return nil, err
		}
	}
	if err := packer.Close(); err != nil {
		return nil, err
	}
	return binary.LittleEndian.AppendUint32(out.Bytes(), checksum(out.Bytes())), nil
}

func writeParameter(ctx context.Context, b *budget.Budget, out io.Writer, store *draws.Store, parameter draws.Parameter) error {
	values := make([]float64, len(parameter.Elements))
	var chunk []byte
	for draw := range store.Len() {
		store.Values(values, draw, parameter)
		chunk = appendFloats(chunk, values)
		if len(chunk) >= 8*valuesPerChunk || draw == store.Len()-1 {
			if _, err := out.Write(chunk); err != nil {
				return err
			}
			if err := b.Check(ctx); err != nil {
				return err
			}
			chunk = chunk[:0]
		}
	}
	return nil
}
