package mmm

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/num/dist"
)

// fingerprintVersion starts a fingerprint. The hash follows, and then any knots that were chosen automatically.
const fingerprintVersion = "1"

// Origin tells which parts of a spec the service worked out. Another processor or a better algorithm may work them
// out a little differently, so a fingerprint rests on what they were worked out from.
type Origin struct {
	AutomaticKnots bool `json:"automatic_knots,omitzero"`
	// Calibrated names the channels whose ROI priors come from experiments, and Experiments is a Digest of those.
	Calibrated  []string `json:"calibrated,omitzero"`
	Experiments string   `json:"experiments,omitzero"`
}

// Digest hashes a value's canonical JSON (RFC 8785), which no library's habits can change.
func Digest(value any) (string, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	canonical := jsontext.Value(text)
	err = canonical.Canonicalize()
	sum := sha256.Sum256(canonical)
	return hex.EncodeToString(sum[:16]), err
}

// Fingerprint identifies the data and the spec by what they mean, so it survives another row order, file format or
// way of stating the same spec.
func (m *Model) Fingerprint() string {
	parts := []string{fingerprintVersion, m.hash()}
	if m.Spec.Origin.AutomaticKnots {
		for _, period := range m.Knots.Periods {
			parts = append(parts, strconv.Itoa(period))
		}
	}
	return strings.Join(parts, ".")
}

// matches leaves the knots to the hash, so a spec may list those that were first chosen automatically.
func (m *Model) matches(fingerprint string) bool {
	return strings.HasPrefix(fingerprint+".", fingerprintVersion+"."+m.hash()+".")
}

// RecallKnots gives a model with automatic knots those that a fingerprint lists, so that they are not chosen again.
func (m *Model) RecallKnots(fingerprint string) {
	parts := strings.SplitN(fingerprint, ".", 3+m.T)
	if !m.Spec.EnableAKS || len(parts) < 3 {
		return
	}
	var periods []int
	for i, part := range parts[2:] {
		period, err := strconv.Atoi(part)
		if err != nil || period < 0 || period >= m.T || i > 0 && period <= periods[i-1] {
			return
		}
		periods = append(periods, period)
	}
	m.Knots = NewKnots(periods, m.T)
}

// hash covers only what was stated, or follows from it in exactly rounded steps. Users keep it with their draws: what
// is hashed must never change, and a new option may add to it only when it is not at its default.
func (m *Model) hash() string {
	hash := sha256.New()
	f := fingerprinter{bufio.NewWriter(hash)}
	data := m.Data
	// Names are in hex, because what %q escapes changes with each version of Unicode.
	fmt.Fprintf(f, "%x %s %d %s %s ", data.Geos, data.MediaTimes, m.Lag, data.KPIType, m.Spec.Origin.Experiments)
	fmt.Fprintln(f, data.HasRevenuePerKPI, m.Window, m.BaselineGeo, m.Sigmas, m.Knots.Periods, m.Constraint != nil, m.Spec.HillBeforeAdstock)
	f.numbers(data.KPI, data.RevenuePerKPI, m.Training, data.Population)
	f.priors(m.KnotPrior, m.TauPrior, m.SigmaPrior)
	for i := range m.Terms {
		term := &m.Terms[i]
		fmt.Fprintf(f, "%x %s %s %t %t %t %t\n",
			term.Name, term.Group, term.PriorType, term.LogNormal, term.Saturates, term.PerHead, term.CalibrationPeriod)
		stated := term.Priors
		if term.Group.Paid() && (m.hasTotalMediaPrior() || slices.Contains(m.Spec.Origin.Calibrated, term.Name)) {
			stated[Target] = dist.Distribution{}
		}
		f.priors(stated[:]...)
		switch {
		case i < m.Channels:
			fmt.Fprintln(f, term.Media.Spec().Decay)
			f.numbers(data.Channels[i].Exposure, term.Frequency, term.Spend)
		case i < m.Treated:
			f.numbers(data.Treatments[i-m.Channels].Values, []float64{term.BaselineValue})
		default:
			f.numbers(data.Controls[i-m.Treated].Values)
		}
	}
	f.Flush()
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

type fingerprinter struct{ *bufio.Writer }

func (f fingerprinter) numbers(series ...[]float64) {
	for _, values := range series {
		fmt.Fprintln(f, len(values))
		for _, value := range values {
			if value == 0 {
				value = 0 // −0 is 0
			}
			_, _ = f.Write(binary.LittleEndian.AppendUint64(f.AvailableBuffer(), math.Float64bits(value)))
		}
	}
}

func (f fingerprinter) priors(priors ...dist.Distribution) {
	digest, _ := Digest(priors) // checked priors are finite, and so have JSON
	fmt.Fprintln(f, digest)
}
