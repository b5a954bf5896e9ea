package study

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/zstd"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
)

// summaries is what a fit and a later analysis of it must agree on.
func summaries(t *testing.T, r *Result) string {
	t.Helper()
	report := r.Report
	report.Distribution, report.Diagnostics.Run = "", nil
	return encode(t, report)
}

func TestAFitComesBackFromItsDrawsAndItsSavedModel(t *testing.T) {
	withoutRevenue := small(2)
	withoutRevenue.Data.KPIType = "non_revenue"
	for name, request := range map[string]fields{
		"geo":        {"data": everyKind(3).Data, "spec": `{"knots": 4, "unique_sigma_for_each_geo": true, "saturation_spec": {"TV": "none"}}`},
		"national":   {"data": everyKind(1).Data, "spec": `{"enable_aks": true, "media_prior_type": "coefficient"}`},
		"no revenue": {"data": withoutRevenue.Data},
		"no effect":  {"data": small(2).Data, "spec": `{"prior": {"roi_m": {"TV": {"family": "deterministic", "loc": 0}}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			request["output"] = `{"draws": true, "log_density": true, "response_curves": true, "saved_model": true}`
			fit := must(t, Fit, request.with(fields{"sampling": `{"chains": 2, "draws": 20, "warmup": 30}`}))
			if summaries(t, must(t, Analyze, request.with(fields{"draws": fit.Draws}))) != summaries(t, fit) {
				t.Error("the draws give another report")
			}
			again := must(t, Analyze, fields{"saved_model": fit.SavedModel, "output": request["output"]})
			if summaries(t, again) != summaries(t, fit) || encode(t, again.Warnings) != encode(t, fit.Warnings) {
				t.Errorf("the saved model gives another report, with %v for %v", again.Warnings, fit.Warnings)
			}
			if !bytes.Equal(again.SavedModel, fit.SavedModel) {
				t.Error("saving again gives another file")
			}
		})
	}
}

func priorDraws(t *testing.T) (request fields, whole *Result) {
	t.Helper()
	request = fields{"data": small(3).Data, "spec": `{"knots": 3}`, "output": `{"draws": true, "log_density": true}`}
	return request, must(t, Prior, request.with(fields{"sampling": `{"draws": 6}`}))
}

func without(draws *mmm.DrawSet, names ...string) *mmm.DrawSet {
	fewer := &mmm.DrawSet{Tensors: maps.Clone(draws.Tensors)}
	for _, name := range names {
		delete(fewer.Tensors, name)
	}
	return fewer
}

func TestWhatDrawsLeaveOutIsDerived(t *testing.T) {
	request, whole := priorDraws(t)
	for _, c := range []struct {
		names    string
		logPrior bool
	}{
		{"mu_t tau_g slope_m beta_m beta_gm gamma_n gamma_gn gamma_gc", true},
		{"tau_g_excl_baseline beta_m", true},
		{"knot_values", false},
		{"roi_m eta_m beta_m beta_gm_dev gamma_c xi_n", false},
	} {
		r := must(t, Analyze, request.with(fields{"draws": without(whole.Draws, strings.Fields(c.names)...)}))
		near(t, "expected outcome", r.ExpectedOutcome.Mean, float64(whole.ExpectedOutcome.Mean), 1e-12)
		if (r.LogDensity.LogPrior != nil) != c.logPrior {
			t.Fatalf("without %s the log prior is %v", c.names, r.LogDensity.LogPrior)
		}
		if c.logPrior && encode(t, r.Draws) != encode(t, whole.Draws) {
			t.Errorf("%s are derived wrongly", c.names)
		}
	}
}

func TestFaultyDrawsAreRefused(t *testing.T) {
	request, whole := priorDraws(t)
	refuses := func(request fields, draws *mmm.DrawSet, pointer, words string) {
		t.Helper()
		_, err := try(t, Analyze, request.with(fields{"draws": draws}))
		refused(t, err, fault.InvalidRequest, "/draws"+pointer, words)
	}
	for _, names := range []string{"knot_values mu_t", "tau_g tau_g_excl_baseline", "ec_m", "roi_m beta_gm", "gamma_gc_dev gamma_gc", "sigma"} {
		lacking := strings.Fields(names)
		refuses(request, without(whole.Draws, lacking...), "/"+lacking[0], "lack")
	}
	with := func(name string, tensor num.Tensor) *mmm.DrawSet {
		draws := without(whole.Draws)
		draws.Tensors[name] = tensor
		return draws
	}
	refuses(request, with("alpha_m", num.NewTensor(1, 6, 3)), "/alpha_m", "[1 6 2]")
	refuses(request, with("alpha_rf", num.NewTensor(1, 6, 1)), "/alpha_rf", "no parameter")
	refuses(request, &mmm.DrawSet{Fingerprint: whole.Draws.Fingerprint}, "", "no parameter")
	for name, value := range map[string]float64{"alpha_m": 1.5, "roi_m": -1, "eta_m": -1, "ec_m": math.NaN()} {
		tensor := num.NewTensor(1, 6, 2)
		tensor.Values[7] = value
		refuses(request, with(name, tensor), "/"+name+"/0/3/1", "must be")
	}
	refuses(request.with(fields{"spec": `{"knots": 3, "max_lag": 7}`}), whole.Draws, "/fingerprint", "other")
	other := small(3).Data
	other.CSV = strings.TrimSpace(other.CSV) + "1"
	refuses(request.with(fields{"data": other}), whole.Draws, "/fingerprint", "other")
}

func TestTheFingerprintIgnoresHowAModelIsWritten(t *testing.T) {
	request, whole := priorDraws(t)
	data := small(3).Data
	rows := strings.Split(strings.TrimSpace(data.CSV), "\n")
	slices.Reverse(rows[1:])
	data.CSV = strings.Join(rows, "\r\n")
	must(t, Analyze, request.with(fields{"data": data, "draws": whole.Draws,
		"spec": `{"knots": [23, 0, 11], "max_lag": 8, "prior": {"eta_m": {"TV": {"family": "half_normal", "scale": 1}}}}`}))
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	check(t, err)
	return content
}

// The files in testdata stand for what users have stored. Never write them again: add new ones beside them.
func TestWhatVersion1StoredStillOpens(t *testing.T) {
	var want []analysis.Channel
	check(t, json.Unmarshal(read(t, "v1-channels.json"), &want))
	var withDraws fields
	check(t, json.Unmarshal(read(t, "v1-draws.json"), &withDraws))
	for _, request := range []fields{{"saved_model": read(t, "v1.reachmix")}, withDraws} {
		r := must(t, Analyze, request)
		for i, channel := range want {
			near(t, channel.Name, r.Channels[i].IncrementalOutcome.Mean, float64(channel.IncrementalOutcome.Mean), 1e-9)
			near(t, channel.Name, r.Channels[i].PctOfContribution.CIHi, float64(channel.PctOfContribution.CIHi), 1e-9)
		}
	}
}

// repacked changes the manifest and the draws of a file, and mends its checksum.
func repacked(t *testing.T, file []byte, change func(manifest, draws []byte) ([]byte, []byte)) []byte {
	t.Helper()
	unpacker, err := zstd.NewReader(nil)
	check(t, err)
	defer unpacker.Close()
	end := 20 + binary.LittleEndian.Uint64(file[12:])
	manifest, err := unpacker.DecodeAll(file[20:end], nil)
	check(t, err)
	draws, err := unpacker.DecodeAll(file[end:len(file)-4], nil)
	check(t, err)
	manifest, draws = change(manifest, draws)
	packer, err := zstd.NewWriter(nil)
	check(t, err)
	manifest = packer.EncodeAll(manifest, nil)
	file = slices.Concat(file[:12], binary.LittleEndian.AppendUint64(nil, uint64(len(manifest))), manifest, packer.EncodeAll(draws, nil))
	return binary.LittleEndian.AppendUint32(file, crc32.Checksum(file, crc32.MakeTable(crc32.Castagnoli)))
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
	newer[8] = 2
	refuses(newer, "version 2")

	replacing := func(old, text string) []byte {
		return repacked(t, file, func(manifest, draws []byte) ([]byte, []byte) {
			return bytes.ReplaceAll(manifest, []byte(old), []byte(text)), draws
		})
	}
	must(t, Analyze, fields{"saved_model": replacing("", "")})
	refuses(replacing(`"max_lag":4`, `"max_lag":5`), "changed after the fit")
	refuses(replacing(`"max_lag":4`, `"max_lag":-5`), "changed after the fit")
	refuses(replacing(`"max_lag"`, `"lag"`), "damaged")
	refuses(replacing(`"shape":[2,`, `"shape":[3,`), "damaged")
	refuses(replacing(`"shape":[2,`, `"shape":[1,`), "damaged")
	refuses(repacked(t, file, func(manifest, draws []byte) ([]byte, []byte) {
		return manifest, bytes.Repeat([]byte{0xff}, len(draws))
	}), "NaN")

	limited := budget.New(budget.Limits{MaxTableCells: 1e8, MaxWork: 1e12}, budget.Alone{})
	_, err := Analyze(t.Context(), limited, &AnalyzeRequest{Input: Input{SavedModel: replacing(`"shape":[2,`, `"shape":[4611686018427387904,`)}})
	refused(t, err, fault.BudgetExceeded, "/options", "")
	_, err = try(t, Analyze, fields{"saved_model": file, "spec": `{}`})
	refused(t, err, fault.InvalidRequest, "/saved_model", "either")
}
