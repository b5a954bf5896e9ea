// Package saved reads and writes the saved model: one file that holds a fitted mix model's data, spec and draws.
//
// With numbers little-endian:
//
//	"REACHMIX" and the version (4 bytes)
//	the manifest as JSON, then the table: each its length, its packed length (8 bytes each) and a Zstandard frame
//	the draws: each parameter of the manifest in turn as planes.go has it, in a Zstandard frame
//	CRC-32 (Castagnoli) of all the bytes before it
//
// The table is each column of the manifest in turn as 8-byte floats; in version 1 it is CSV, and the draws are
// 8-byte floats. Users keep these files for months, so every later release must read every version as it stands.
package saved

import (
	"hash/crc32"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
)

const (
	magic   = "REACHMIX"
	version = 2

	headerBytes   = len(magic) + 4
	lengthsBytes  = 8 + 8
	checksumBytes = 4
	// No file is written past these limits, and they may never be lowered.
	maxManifestBytes = 16 << 20
	maxTableBytes    = 256 << 20

	windowBytes    = 1 << 20
	valuesPerChunk = 1 << 16

	// Pointer is where a request carries the file.
	Pointer = "/saved_model"
)

// Notes are what a fit knew that its data, spec and draws do not show.
type Notes struct {
	// Warnings are such as divergences.
	Warnings fault.Warnings `json:"warnings"`
	// Findings are the Serious ones of the data, which are never checked again.
	Findings    dataset.Findings `json:"findings,omitzero"`
	Divergences int              `json:"divergences,omitzero"`
	// PriorExperiments are kept to be shown: the spec has the priors that they became.
	PriorExperiments []PriorExperiment `json:"prior_experiments,omitzero"`
	// Review is for the release that wrote it alone.
	Review jsontext.Value `json:"review,omitzero"`
}

// PriorExperiment is a test that set a channel's ROI prior. A version-1 file knows only the channel.
type PriorExperiment struct {
	Channel       string   `json:"channel"`
	Name          string   `json:"name,omitzero"`
	Measured      *float64 `json:"measured,omitzero"`
	StandardError *float64 `json:"standard_error,omitzero"`
}

// array gives the name and shape of stored numbers.
type array struct {
	Name  string `json:"name"`
	Shape []int  `json:"shape"`
}

func checksum(content []byte) uint32 {
	return crc32.Checksum(content, crc32.MakeTable(crc32.Castagnoli))
}
