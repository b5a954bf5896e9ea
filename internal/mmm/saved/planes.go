package saved

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/klauspost/compress/zstd"

	"reachmix/internal/budget"
	"reachmix/internal/wire"
)

// Version 2 stores a parameter as whole numbers, which are small if its draws were rounded:
//
//	for each element of a draw, its grid: the exponent (2 bytes) and the base (8), both signed
//	the number of planes (1 byte)
//	the planes: the lowest byte of every code, last axis fastest, then the next byte of each, and so on
//
// A value is (base + code) × 2^exponent. Under the exponent offGrid, a code is the bits of a float.

const (
	gridBytes = 2 + 8
	offGrid   = math.MinInt16
)

type grid struct {
	exponent int16
	base     int64
	step     float64
}

func newGrid(exponent int16, base int64) grid {
	return grid{exponent: exponent, base: base, step: math.Ldexp(1, int(exponent))}
}

func (g *grid) code(value float64) uint64 {
	if g.exponent == offGrid {
		return math.Float64bits(value)
	}
	return uint64(int64(value/g.step) - g.base)
}

func (g *grid) value(code uint64) float64 {
	if g.exponent == offGrid {
		return math.Float64frombits(code)
	}
	return float64(g.base+int64(code)) * g.step
}

// gridsOf finds the coarsest grid that holds each element's draws exactly.
func gridsOf(values []float64, elements int) []grid {
	const fractionBits, bias, mostSteps = 52, 1023, 1 << 62
	exponents := slices.Repeat([]int{bias}, elements)
	least, most := slices.Clone(values[:elements]), slices.Clone(values[:elements])
	for draw := range slices.Chunk(values, elements) {
		for i, value := range draw {
			least[i], most[i] = min(least[i], value), max(most[i], value)
			if all := math.Float64bits(math.Abs(value)); all != 0 {
				exponents[i] = min(exponents[i], int(all>>fractionBits)-bias-fractionBits+bits.TrailingZeros64(all|1<<fractionBits))
			}
		}
	}
	grids := make([]grid, elements)
	for i := range grids {
		if grids[i] = newGrid(int16(exponents[i]), 0); max(most[i], -least[i])/grids[i].step < mostSteps {
			grids[i].base = int64(least[i] / grids[i].step)
		} else {
			grids[i] = grid{exponent: offGrid}
		}
	}
	return grids
}

// elementsOf counts the numbers in one draw.
func elementsOf(tensor wire.Tensor) int {
	return len(tensor.Values) / (tensor.Shape[0] * tensor.Shape[1])
}

// writePlanes spoils the tensor, whose room holds the codes.
func writePlanes(ctx context.Context, b *budget.Budget, packer *zstd.Encoder, tensor wire.Tensor) error {
	grids := gridsOf(tensor.Values, elementsOf(tensor))
	var used uint64
	for draw := range slices.Chunk(tensor.Values, len(grids)) {
		for i, value := range draw {
			code := grids[i].code(value)
			draw[i], used = math.Float64frombits(code), used|code
		}
	}
	var chunk []byte
	for _, g := range grids {
		chunk = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint16(chunk, uint16(g.exponent)), uint64(g.base))
	}
	planes := (bits.Len64(used) + 7) / 8
	if _, err := packer.Write(append(chunk, byte(planes))); err != nil {
		return err
	}
	for plane := range planes {
		for codes := range slices.Chunk(tensor.Values, valuesPerChunk) {
			chunk = chunk[:0]
			for _, code := range codes {
				chunk = append(chunk, byte(math.Float64bits(code)>>(8*plane)))
			}
			_, err := packer.Write(chunk)
			// A block of its own gives each plane its own code lengths.
			if err := errors.Join(err, packer.Flush(), b.Check(ctx)); err != nil {
				return err
			}
		}
	}
	return nil
}

func readPlanes(ctx context.Context, b *budget.Budget, source chunks, tensor wire.Tensor) error {
	grids := make([]grid, elementsOf(tensor))
	var header []byte
	if err := source.read(ctx, b, gridBytes*len(grids)+1, func(chunk []byte) { header = append(header, chunk...) }); err != nil {
		return err
	}
	for i := range grids {
		grids[i] = newGrid(int16(binary.LittleEndian.Uint16(header)), int64(binary.LittleEndian.Uint64(header[2:])))
		header = header[gridBytes:]
	}
	if header[0] > 8 {
		return damaged(errors.New("its numbers are wider than 8 bytes"))
	}
	for plane := range header[0] {
		codes, shift := tensor.Values, 8*plane&63
		err := source.read(ctx, b, len(codes), func(chunk []byte) {
			for i, part := range chunk {
				codes[i] = math.Float64frombits(math.Float64bits(codes[i]) | uint64(part)<<shift)
			}
			codes = codes[len(chunk):]
		})
		if err != nil {
			return err
		}
	}
	for draw := range slices.Chunk(tensor.Values, len(grids)) {
		for i, code := range draw {
			draw[i] = grids[i].value(math.Float64bits(code))
		}
	}
	return nil
}
