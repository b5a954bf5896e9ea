// Package saved reads and writes the saved model: one file that holds a fitted mix model's data, spec and draws.
//
// Version 1, with numbers little-endian:
//
//	"REACHMIX" and the version (4 bytes)
//	the manifest as JSON, then the table as CSV: each its length, its packed length (8 bytes each) and a Zstandard frame
//	the draws: each parameter of the manifest in turn as 8-byte floats, last axis fastest, in a Zstandard frame
//	CRC-32 (Castagnoli) of all the bytes before it
//
// Users keep these files for months, so every later release must read this version as it stands.
package saved

import (
	"hash/crc32"

	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
)

const (
	magic   = "REACHMIX"
	version = 1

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

// Manifest is all of a saved model but its table and the values of its draws.
type Manifest struct {
	Data *dataset.Input `json:"data"`
	// Spec holds the priors that the user or an experiment set, and Priors every prior in force.
	Spec   mmm.Spec   `json:"spec"`
	Priors mmm.Priors `json:"priors"`
	Origin mmm.Origin `json:"origin"`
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

func checksum(content []byte) uint32 {
	return crc32.Checksum(content, crc32.MakeTable(crc32.Castagnoli))
}
