package saved

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/zstd"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
)

// Cost is that of writing count draws of a model.
func Cost(m *mmm.Model, count float64) budget.Cost {
	const perValue, perTableCell, cellsPerTableCell = 30, 300, 5
	values, table := count*float64(m.DrawSize()), float64(m.Cells())*float64(2*len(m.Terms)+4)
	return budget.Cost{Cells: values + cellsPerTableCell*table, Work: perValue*values + perTableCell*table}
}

// Write returns the file of a model's draws. Derived parameters are stored too, so that the file gives the same
// summaries to the last digit.
func Write(ctx context.Context, b *budget.Budget, draws *mmm.Draws, warnings fault.Warnings) ([]byte, error) {
	m := draws.Model()
	manifest := Manifest{
		Data: m.Data.Canonical(), Spec: m.Spec, Priors: m.Priors(), Origin: m.Spec.Origin, Warnings: warnings, Fingerprint: m.Fingerprint(),
	}
	csv := []byte(manifest.Data.CSV)
	manifest.Data.CSV = ""
	var stored []mmm.Parameter
	values := 0
	for _, parameter := range draws.Parameters() {
		if parameter.Name != mmm.TauExclBaseline && (parameter.Name != mmm.MuT || !draws.Has(mmm.KnotValues)) {
			stored, values = append(stored, parameter), values+draws.Len()*len(parameter.Elements)
			manifest.Parameters = append(manifest.Parameters, Parameter{Name: parameter.Name, Shape: draws.ShapeOf(parameter)})
		}
	}
	text, err := json.Marshal(manifest, json.Deterministic(true))
	if err != nil {
		return nil, err
	}
	if len(text) > maxManifestBytes || len(csv) > maxTableBytes {
		return nil, fault.New(fault.RequestTooLarge, "/output/saved_model",
			"a saved model holds a spec of up to %d bytes and a table of up to %d, and these have %d and %d; keep output.draws instead",
			maxManifestBytes, maxTableBytes, len(text), len(csv))
	}
	packer, err := zstd.NewWriter(nil,
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(windowBytes), zstd.WithEncoderCRC(false))
	if err != nil {
		return nil, err
	}
	file := binary.LittleEndian.AppendUint32([]byte(magic), version)
	for _, part := range [][]byte{text, csv} {
		packed := packer.EncodeAll(part, nil)
		file = binary.LittleEndian.AppendUint64(file, uint64(len(part)))
		file = append(binary.LittleEndian.AppendUint64(file, uint64(len(packed))), packed...)
	}
	out := bytes.NewBuffer(slices.Grow(file, 8*values+values/1000+1000))
	packer.Reset(out)
	for _, parameter := range stored {
		if err := writeParameter(ctx, b, packer, draws, parameter); err != nil {
			return nil, err
		}
	}
	if err := packer.Close(); err != nil {
		return nil, err
	}
	return binary.LittleEndian.AppendUint32(out.Bytes(), checksum(out.Bytes())), nil
}

func writeParameter(ctx context.Context, b *budget.Budget, out io.Writer, draws *mmm.Draws, parameter mmm.Parameter) error {
	values := make([]float64, len(parameter.Elements))
	var chunk []byte
	for draw := range draws.Len() {
		draws.Values(values, draw, parameter)
		for _, value := range values {
			chunk = binary.LittleEndian.AppendUint64(chunk, math.Float64bits(value))
		}
		if len(chunk) >= 8*valuesPerChunk || draw == draws.Len()-1 {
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
