package study

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

var (
	unpacker, _ = zstd.NewReader(nil)
	packer, _   = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
)

// repacked changes the manifest, the table or the draws of a file, and mends its lengths and checksum.
func repacked(t *testing.T, file []byte, part int, change func([]byte) []byte) []byte {
	t.Helper()
	start, lengths, end := 12, 16, len(file)-4
	for range part {
		start += lengths + int(binary.LittleEndian.Uint64(file[start+8:]))
	}
	if part == drawsPart {
		lengths = 0
	} else {
		end = start + lengths + int(binary.LittleEndian.Uint64(file[start+8:]))
	}
	content, err := unpacker.DecodeAll(file[start+lengths:end], nil)
	check(t, err)
	content = change(content)
	packed := packer.EncodeAll(content, nil)
	sizes := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(len(content))), uint64(len(packed)))
	return sealed(slices.Concat(file[:start], sizes[:lengths], packed, file[end:len(file)-4]))
}

const manifestPart, tablePart, drawsPart = 0, 1, 2

func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(body, crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)))
}

func replaced(t *testing.T, file []byte, old, text string) []byte {
	t.Helper()
	return repacked(t, file, manifestPart, func(manifest []byte) []byte { return bytes.ReplaceAll(manifest, []byte(old), []byte(text)) })
}

// inEachVersion returns one model's file in each version of the format.
func inEachVersion(t *testing.T) [][]byte {
	first := read(t, "v1.reachmix")
	return [][]byte{first, must(t, Analyze, fields{"saved_model": first, "output": `{"saved_model": true}`}).SavedModel}
}

// analyzeLimited reports an error that is no refusal.
func analyzeLimited(t *testing.T, content []byte) error {
	limited := budget.New(budget.Limits{MaxTableCells: 1e7, MaxWork: 1e10}, budget.Alone{})
	if _, err := Analyze(t.Context(), limited, &AnalyzeRequest{Input: Input{SavedModel: content}}); fault.CodeOf(err) == "" {
		return err
	}
	return nil
}

// FuzzSavedModel changes a part behind the packing and the checksum, which would otherwise refuse every change.
func FuzzSavedModel(f *testing.F) {
	for version := range uint8(2) {
		for part := range uint8(3) {
			f.Add(version, part, uint(40), uint8(1), []byte("7"))
		}
	}
	var files [][]byte
	f.Fuzz(func(t *testing.T, version, part uint8, at uint, cut uint8, insert []byte) {
		if files == nil {
			files = inEachVersion(t)
		}
		content := repacked(t, files[int(version)%len(files)], int(part%3), func(content []byte) []byte {
			start := int(at % uint(len(content)))
			return slices.Replace(content, start, min(start+int(cut), len(content)), insert...)
		})
		check(t, analyzeLimited(t, content))
	})
}

func TestNoValueInAManifestBreaksTheService(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	for _, file := range append(inEachVersion(t), read(t, "v2.reachmix")) {
		tryWrongValues(t, file)
	}
}

func tryWrongValues(t *testing.T, file []byte) {
	var manifest []byte
	repacked(t, file, manifestPart, func(text []byte) []byte { manifest = text; return text })
	wrong := []string{`null`, `-1`, `0`, `4611686018427387904`, `"x"`, `""`, `[]`, `{}`}
	values := regexp.MustCompile(`[:\[,]("[^"]*"|[-\d.e]+|true|\[[^][]*\]|\{[^{}]*\})[,\]}]`).FindAllSubmatchIndex(manifest, -1)
	inner := regexp.MustCompile(`[:\[,]("[^"]*"|[-\d.e]+|true)[,\]}]`).FindAllSubmatchIndex(manifest, -1)
	for i, at := range slices.Concat(values, inner) {
		if testing.Short() && i%9 != 0 {
			continue
		}
		value := wrong[i%len(wrong)]
		changed := slices.Concat(manifest[:at[2]], []byte(value), manifest[at[3]:])
		content := repacked(t, file, manifestPart, func([]byte) []byte { return changed })
		if err := analyzeLimited(t, content); err != nil {
			t.Errorf("%s in %s: %v", value, changed, err)
		}
	}
}

func TestFaultySavedModelsAreRefused(t *testing.T) {
	file := read(t, "v1.reachmix")
	refuses := func(content []byte, words string) {
		t.Helper()
		_, err := Analyze(t.Context(), budget.Unlimited(), &AnalyzeRequest{Input: Input{SavedModel: content}})
		refused(t, err, fault.InvalidRequest, "/saved_model", words)
	}
	for at := 0; at < len(file); at += 1 + at/8 {
		flipped := slices.Clone(file)
		flipped[at] ^= 1
		refuses(flipped, "saved model")
		refuses(file[:at], "saved model")
	}
	refuses([]byte(`{"type": "urn:reachmix:problem:invalid_request"}`), "not a saved model")
	newer := slices.Clone(file)
	newer[8] = 3
	refuses(newer, "version 3")

	replacing := func(old, text string) []byte { return replaced(t, file, old, text) }
	must(t, Analyze, fields{"saved_model": replacing("", "")})
	refuses(replacing(`"max_lag":4`, `"max_lag":5`), "changed after the fit")
	refuses(replacing(`"max_lag":4`, `"max_lag":-5`), "changed after the fit")
	refuses(replacing(`"max_lag"`, `"lag"`), "damaged")
	refuses(replacing(`"shape":[2,`, `"shape":[3,`), "damaged")
	refuses(replacing(`"shape":[2,`, `"shape":[1,`), "damaged")
	refuses(replacing(`"parameters":[`, `"parameters":[{"name":"mroi_m","shape":[-1]},`), "mroi_m")
	refuses(replacing(`{"data"`, strings.Repeat(" ", 16<<20)+`{"data"`), "past the limit")
	refuses(repacked(t, file, tablePart, func(csv []byte) []byte { return append(bytes.TrimSpace(csv), '1') }), "changed after the fit")
	refuses(repacked(t, file, drawsPart, func(draws []byte) []byte { return bytes.Repeat([]byte{0xff}, len(draws)) }), "is null")
	for _, at := range []int{12, 19, 20, 27} { // the manifest's two lengths
		body := slices.Clone(file[:len(file)-4])
		body[at]--
		refuses(sealed(body), "damaged")
	}

	limited := budget.New(budget.Limits{MaxTableCells: 1e8, MaxWork: 1e12}, budget.Alone{})
	_, err := Analyze(t.Context(), limited, &AnalyzeRequest{Input: Input{SavedModel: replacing(`"shape":[2,`, `"shape":[4611686018427387904,`)}})
	refused(t, err, fault.BudgetExceeded, "/options", "")
}

func FuzzFingerprint(f *testing.F) {
	for _, seed := range []string{"1.00", "2.meridian.00.0.8.23", "2.standard.00", "2.meridian.00.-1.99"} {
		f.Add(seed)
	}
	var request *AnalyzeRequest
	f.Fuzz(func(t *testing.T, fingerprint string) {
		if request == nil {
			design := fields{"data": small(1).Data, "spec": `{"preset": "meridian", "enable_aks": true}`}
			prior := must(t, Prior, design.with(fields{"sampling": `{"draws": 2}`, "output": `{"draws": true}`}))
			request = decode[AnalyzeRequest](t, design.with(fields{"draws": prior.Draws}))
		}
		request.Draws.Fingerprint = fingerprint
		if _, err := Analyze(t.Context(), budget.Unlimited(), request); err != nil && fault.CodeOf(err) == "" {
			t.Fatal(err)
		}
	})
}
