package saved

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/wire"
)

// File is a saved model whose draws are still packed, so that their cost can be known before they are unpacked.
type File struct {
	Data *dataset.Data
	Spec mmm.Spec
	Notes
	// Draws has each parameter's shape, and its values after Unpack.
	Draws *draws.Set

	parameters  []array
	packedDraws []byte
	readTensor  func(context.Context, *budget.Budget, chunks, wire.Tensor) error
}

var errIncomplete = errors.New("its manifest is incomplete")

func damaged(cause error) error {
	return fault.Invalid(Pointer, "the saved model is damaged (%.200v); send the file exactly as it was downloaded, or fit again", cause)
}

// Open checks a file's version and checksum, and reads its manifest and table.
func Open(ctx context.Context, b *budget.Budget, content []byte) (*File, error) {
	if !bytes.HasPrefix(content, []byte(magic)) {
		return nil, fault.Invalid(Pointer, "this is not a saved model: it starts with %q; get one from /v1/mmm/fit?format=model", content[:min(len(content), 24)])
	}
	if len(content) < headerBytes+checksumBytes {
		return nil, damaged(io.ErrUnexpectedEOF)
	}
	written := binary.LittleEndian.Uint32(content[len(magic):])
	if written > version {
		return nil, fault.Invalid(Pointer, "the saved model has format version %d, and this release reads up to %d; upgrade the service, or fit again", written, version)
	}
	body, sum := content[:len(content)-checksumBytes], content[len(content)-checksumBytes:]
	if checksum(body) != binary.LittleEndian.Uint32(sum) {
		return nil, damaged(errors.New("its checksum does not match"))
	}
	manifest, rest, err := cutPart(body[headerBytes:], maxManifestBytes)
	if err != nil {
		return nil, err
	}
	table, rest, err := cutPart(rest, maxTableBytes)
	if err != nil {
		return nil, err
	}
	// A small file may unpack to much. Like any table, it waits for that memory but is not held to the request's budgets.
	const cellsPerManifestByte, cellsPerTableByte, workPerByte = 2, 1.0 / 2, 10
	err = b.Input().Reserve(ctx, budget.Cost{
		Cells: cellsPerManifestByte*float64(manifest.size) + cellsPerTableByte*float64(table.size), Work: workPerByte * float64(manifest.size+table.size),
	})
	if err != nil {
		return nil, err
	}
	manifestText, err := manifest.unpack(ctx, b)
	if err != nil {
		return nil, err
	}
	tableContent, err := table.unpack(ctx, b)
	if err != nil {
		return nil, err
	}
	file := &File{Draws: &draws.Set{Tensors: map[string]wire.Tensor{}}, packedDraws: rest, readTensor: readPlainFloats}
	if written <= 1 {
		err = file.readV1(ctx, b, manifestText, tableContent)
	} else {
		err = file.readV2(manifestText, tableContent)
	}
	if err != nil {
		return nil, err
	}
	for _, parameter := range file.parameters {
		file.Draws.Tensors[parameter.Name] = wire.Tensor{Shape: parameter.Shape}
	}
	if file.Draws.Fingerprint == "" || len(file.Draws.Tensors) != len(file.parameters) {
		return nil, damaged(errIncomplete)
	}
	return file, nil
}

// part is packed content, and the length that it claims to have.
type part struct {
	packed []byte
	size   int
}

func cutPart(body []byte, most uint64) (part, []byte, error) {
	if len(body) < lengthsBytes {
		return part{}, nil, damaged(io.ErrUnexpectedEOF)
	}
	size, packed, rest := binary.LittleEndian.Uint64(body), binary.LittleEndian.Uint64(body[8:]), body[lengthsBytes:]
	if packed > uint64(len(rest)) {
		return part{}, nil, damaged(io.ErrUnexpectedEOF)
	}
	if size > most {
		return part{}, nil, damaged(fmt.Errorf("a part unpacks to %d bytes, past the limit of %d", size, most))
	}
	return part{packed: rest[:packed], size: int(size)}, rest[packed:], nil
}

func (p part) unpack(ctx context.Context, b *budget.Budget) ([]byte, error) {
	source, err := newChunks(p.packed)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	// It grows as it is read, since the length is only a claim.
	var content []byte
	if err := source.read(ctx, b, p.size, func(chunk []byte) { content = append(content, chunk...) }); err != nil {
		return nil, err
	}
	return content, source.end()
}

// Unpack reads the values of the draws. The caller has checked every shape against the model and reserved the memory.
func (f *File) Unpack(ctx context.Context, b *budget.Budget) error {
	source, err := newChunks(f.packedDraws)
	if err != nil {
		return err
	}
	defer source.Close()
	for _, parameter := range f.parameters {
		tensor := wire.NewTensor(parameter.Shape...)
		f.Draws.Tensors[parameter.Name] = tensor
		if err := f.readTensor(ctx, b, source, tensor); err != nil {
			return err
		}
	}
	return source.end()
}

// readPlainFloats reads a parameter of version 1.
func readPlainFloats(ctx context.Context, b *budget.Budget, source chunks, tensor wire.Tensor) error {
	values := tensor.Values
	return source.read(ctx, b, 8*len(values), func(chunk []byte) {
		readFloats(values, chunk)
		values = values[len(chunk)/8:]
	})
}

// chunks unpacks a frame a little at a time, and never more than was asked for.
type chunks struct {
	*zstd.Decoder
	buffer []byte
}

func newChunks(packed []byte) (chunks, error) {
	decoder, err := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8*windowBytes))
	return chunks{Decoder: decoder, buffer: make([]byte, 8*valuesPerChunk)}, err
}

func (c chunks) read(ctx context.Context, b *budget.Budget, size int, take func(chunk []byte)) error {
	for ; size > 0; size -= len(c.buffer) {
		chunk := c.buffer[:min(size, len(c.buffer))]
		if _, err := io.ReadFull(c, chunk); err != nil {
			return damaged(err)
		}
		take(chunk)
		if err := b.Check(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (c chunks) end() error {
	if extra, _ := c.Read(c.buffer); extra > 0 {
		return damaged(errors.New("it holds more than it declares"))
	}
	return nil
}
