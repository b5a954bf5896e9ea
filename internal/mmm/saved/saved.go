// Package saved reads and writes the saved model: one file that holds a fitted mix model's data, spec and draws.
//
// Version 1, with integers little-endian:
//
//	"REACHMIX"  version (4 bytes)  length of the packed manifest (8 bytes)
//	the manifest: JSON, packed with Zstandard
//	the draws: each parameter of the manifest in turn as 8-byte floats, last axis fastest, packed with Zstandard
//	CRC-32 (Castagnoli) of all the bytes before it
//
// Users keep these files for months, so every later release must read this version as it stands.
package saved

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/zstd"

	"reachmix/internal/budget"
	"reachmix/internal/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

const (
	magic   = "REACHMIX"
	version = 1

	headerBytes   = len(magic) + 4 + 8
	checksumBytes = 4
	// maxManifestBytes is room for any table that a request could have carried.
	maxManifestBytes = 512 << 20
	windowBytes      = 1 << 20
	valuesPerChunk   = 1 << 16

	// Pointer is where a request carries the file.
	Pointer = "/saved_model"
)

// Manifest is all of a saved model but the values of its draws.
type Manifest struct {
	Data *dataset.Input `json:"data"`
	// Spec holds the priors that the user or an experiment set, and Priors every prior in force.
	Spec   mmm.Spec   `json:"spec"`
	Priors mmm.Priors `json:"priors"`
	// Warnings are those of the fit that its draws alone do not show, such as divergences.
	Warnings    fault.Warnings `json:"warnings"`
	Fingerprint string         `json:"fingerprint"`
	Parameters  []Parameter    `json:"parameters"`
}

// Parameter gives the name and shape of a stored array.
type Parameter struct {
	Name  string `json:"name"`
	Shape []int  `json:"shape"`
}

// Cost is that of writing count draws of a model.
func Cost(m *mmm.Model, count float64) budget.Cost {
	const perValue, perTableCell, cellsPerTableCell = 30, 300, 5
	values, table := count*float64(m.DrawSize()), float64(m.Cells())*float64(2*len(m.Terms)+4)
	return budget.Cost{Cells: values + cellsPerTableCell*table, Work: perValue*values + perTableCell*table}
}

func checksum(content []byte) uint32 {
	return crc32.Checksum(content, crc32.MakeTable(crc32.Castagnoli))
}

// Write returns the file of a model's draws. Derived parameters are stored too, so that the file gives the same
// summaries to the last digit.
func Write(ctx context.Context, b *budget.Budget, draws *mmm.Draws, warnings fault.Warnings) ([]byte, error) {
	m := draws.Model()
	manifest := Manifest{Data: m.Data.Canonical(), Spec: m.Spec, Priors: m.Priors(), Warnings: warnings, Fingerprint: m.Fingerprint()}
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
	packer, err := zstd.NewWriter(nil,
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(windowBytes), zstd.WithEncoderCRC(false))
	if err != nil {
		return nil, err
	}
	packed := packer.EncodeAll(text, nil)
	file := append(make([]byte, 0, headerBytes+len(packed)+8*values+values/1000+1000), magic...)
	file = binary.LittleEndian.AppendUint32(file, version)
	file = binary.LittleEndian.AppendUint64(file, uint64(len(packed)))
	out := bytes.NewBuffer(append(file, packed...))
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

// File is a saved model whose draws are still packed, so that their cost can be known before they are unpacked.
type File struct {
	Manifest
	// Draws has each parameter's shape, and its values after Unpack.
	Draws *mmm.DrawSet

	packedDraws []byte
}

func damaged(cause error) error {
	return fault.Invalid(Pointer, "the saved model is damaged (%.200v); send the file exactly as it was downloaded, or fit again", cause)
}

func unpacker(packed []byte) (*zstd.Decoder, error) {
	return zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8*windowBytes))
}

// Open checks a file's version and checksum, and reads its manifest.
func Open(content []byte) (*File, error) {
	if !bytes.HasPrefix(content, []byte(magic)) {
		return nil, fault.Invalid(Pointer, "this is not a saved model: it starts with %q; get one from /v1/mmm/fit?format=model", content[:min(len(content), 24)])
	}
	if len(content) < headerBytes+checksumBytes {
		return nil, damaged(io.ErrUnexpectedEOF)
	}
	if written := binary.LittleEndian.Uint32(content[len(magic):]); written > version {
		return nil, fault.Invalid(Pointer, "the saved model has format version %d, and this release reads up to %d; upgrade the service, or fit again", written, version)
	}
	body, sum := content[:len(content)-checksumBytes], content[len(content)-checksumBytes:]
	length := binary.LittleEndian.Uint64(body[len(magic)+4:])
	if checksum(body) != binary.LittleEndian.Uint32(sum) || length > uint64(len(body)-headerBytes) {
		return nil, damaged(errors.New("its checksum does not match"))
	}
	file := &File{packedDraws: body[headerBytes+int(length):]}
	if err := file.readManifest(body[headerBytes:][:length]); err != nil {
		return nil, damaged(err)
	}
	return file, nil
}

func (f *File) readManifest(packed []byte) error {
	text, err := unpacker(packed)
	if err != nil {
		return err
	}
	defer text.Close()
	if err := json.UnmarshalRead(io.LimitReader(text, maxManifestBytes), &f.Manifest, json.RejectUnknownMembers(true)); err != nil {
		return err
	}
	f.Spec.DefaultPrior = f.Priors
	f.Draws = &mmm.DrawSet{Fingerprint: f.Fingerprint, Tensors: map[string]num.Tensor{}}
	for _, parameter := range f.Parameters {
		f.Draws.Tensors[parameter.Name] = num.Tensor{Shape: parameter.Shape}
	}
	if f.Data == nil || f.Fingerprint == "" || len(f.Draws.Tensors) != len(f.Parameters) {
		return errors.New("its manifest is incomplete")
	}
	return nil
}

// Unpack reads the values of the draws. The caller has checked every shape against the model and reserved the memory.
func (f *File) Unpack(ctx context.Context, b *budget.Budget) error {
	source, err := unpacker(f.packedDraws)
	if err != nil {
		return err
	}
	defer source.Close()
	chunk := make([]byte, 8*valuesPerChunk)
	for _, parameter := range f.Parameters {
		tensor := num.NewTensor(parameter.Shape...)
		f.Draws.Tensors[parameter.Name] = tensor
		for values := range slices.Chunk(tensor.Values, valuesPerChunk) {
			if _, err := io.ReadFull(source, chunk[:8*len(values)]); err != nil {
				return damaged(err)
			}
			for i := range values {
				values[i] = math.Float64frombits(binary.LittleEndian.Uint64(chunk[8*i:]))
			}
			if err := b.Check(ctx); err != nil {
				return err
			}
		}
	}
	if extra, _ := source.Read(chunk); extra > 0 {
		return damaged(errors.New("it holds more values than it declares"))
	}
	return nil
}
