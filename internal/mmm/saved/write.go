package saved

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/zstd"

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

// Write returns the file of a model's draws, which loses no digit of them. It refuses to write more than limit allows.
func Write(ctx context.Context, b *budget.Budget, store *draws.Store, notes Notes, limit Limit) ([]byte, error) {
	manifest, table := manifestOf(store.Model(), notes)
	stored := store.Essential()
	for _, parameter := range stored {
		manifest.Parameters = append(manifest.Parameters, array{Name: parameter.Name, Shape: store.ShapeOf(parameter)})
	}
	manifest.Solved = store.Solved()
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
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(windowBytes), zstd.WithEncoderCRC(false),
		zstd.WithAllLitEntropyCompression(true))
	if err != nil {
		return nil, err
	}
	file := binary.LittleEndian.AppendUint32([]byte(magic), version)
	for _, part := range [][]byte{text, table} {
		packed := packer.EncodeAll(part, nil)
		file = binary.LittleEndian.AppendUint64(file, uint64(len(part)))
		file = append(binary.LittleEndian.AppendUint64(file, uint64(len(packed))), packed...)
	}
	out := bytes.NewBuffer(file)
	packer.Reset(out)
	for _, parameter := range stored {
		if err := writePlanes(ctx, b, packer, store.Tensor(parameter)); err != nil {
			return nil, err
		}
	}
	if err := packer.Close(); err != nil {
		return nil, err
	}
	return binary.LittleEndian.AppendUint32(out.Bytes(), checksum(out.Bytes())), limit.check(float64(out.Len() + checksumBytes))
}

// Limit is the largest body that the service takes, in bytes, or 0 for any.
type Limit int64

// room is the largest file that can come back in such a body: in base64, beside the rest of a request.
func (l Limit) room() float64 {
	const base64Share, restOfRequest = 0.75, 0.01
	if l == 0 {
		return math.Inf(1)
	}
	return float64(l) * (base64Share - restOfRequest)
}

// Draws is about how many of a fit's draws a file can hold.
func (l Limit) Draws(m *mmm.Model) float64 { return l.room() / drawBytes(m) }

// CheckDraws refuses, before they are drawn, more draws than a file can hold.
func (l Limit) CheckDraws(m *mmm.Model, count float64) error { return l.check(count * drawBytes(m)) }

// drawBytes is about the size of one of a fit's draws.
func drawBytes(m *mmm.Model) float64 {
	const perNumber, perResidual = 1.7, 1.1
	bytes := perNumber * float64(m.G+m.Sigmas+len(m.Scales)+len(m.Terms)*(m.G+int(mmm.ScalarRoles))+len(m.Drifting)*len(m.Changes))
	for _, block := range m.Blocks {
		if block.Residual {
			bytes += perResidual * float64(block.Size)
		} else {
			bytes += perNumber * float64(block.Size)
		}
	}
	return bytes
}

func (l Limit) check(size float64) error {
	if size <= l.room() {
		return nil
	}
	return fault.New(fault.RequestTooLarge, "/output/saved_model",
		"the saved model takes about %.0f bytes, and this service could open one of only %.0f; keep fewer draws (sampling.draws), or ask the operator to raise -max-data-body-bytes",
		size, l.room())
}
