package mmm

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/num/dist"
)

// Origin tells which parts of a spec the service worked out. Another processor or a better algorithm may work them
// out a little differently, so a fingerprint rests on what they were worked out from.
type Origin struct {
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

// fingerprint is the parts of one, which points separate. Version 1 has no preset, and implies Meridian.
type fingerprint struct {
	version string
	preset  Preset
	hash    string
	// chosen is what the time effect picked from the data.
	chosen []int
	// mediaBefore is what the model took to have run before them, if it had to assume that.
	mediaBefore string
}

const firstVersion, currentVersion = "1", "2"

// parseFingerprint reads what it can. Whatever it misreads fails to match.
func parseFingerprint(text string) (f fingerprint) {
	f.version, text, _ = strings.Cut(text, ".")
	if f.preset = Meridian; f.version == currentVersion {
		var preset string
		if preset, text, _ = strings.Cut(text, "."); slices.Contains(presets, Preset(preset)) {
			f.preset = Preset(preset)
		}
	}
	f.hash, text, _ = strings.Cut(text, ".")
	for part := range strings.SplitSeq(text, ".") {
		if number, err := strconv.Atoi(part); err == nil {
			f.chosen = append(f.chosen, number)
		} else if part == UsualBefore || part == NoneBefore {
			f.mediaBefore = part
		}
	}
	return f
}

// Fingerprint identifies the data and the spec by what they mean, so it survives another row order, file format or
// way of stating the same spec.
func (m *Model) Fingerprint() string {
	parts := []string{currentVersion, string(m.Spec.Preset), m.hash()}
	if m.Lag > m.Data.Lag {
		parts = append(parts, m.Spec.MediaBefore)
	}
	for _, number := range m.Spec.Chosen {
		parts = append(parts, strconv.Itoa(number))
	}
	return strings.Join(parts, ".")
}

// Matches reports whether draws with that fingerprint are of this model. It leaves what was chosen to the hash, so a
// spec may list the knots that were first chosen automatically.
func (m *Model) Matches(text string) bool {
	switch f := parseFingerprint(text); f.version {
	case firstVersion:
		return m.Spec.Preset == Meridian && len(m.sinceV1()) == 0 && f.hash == m.hashV1()
	case currentVersion:
		return f.hash == m.hash()
	default:
		return false
	}
}

// ForDraws completes a spec from the fingerprint of its draws, which may be empty: with the preset that they were
// made under, and with what was then chosen from the data.
func (s Spec) ForDraws(text string) Spec {
	f := parseFingerprint(text)
	s.Preset, s.Chosen, s.MediaBefore = cmp.Or(s.Preset, f.preset), f.chosen, cmp.Or(s.MediaBefore, f.mediaBefore)
	s.ChoseFromAllCells = text == "" && s.Preset == Meridian
	return s
}

// hash must never change either. A new option may add to it only when it is not at its default.
func (m *Model) hash() string {
	stated := m
	if m.standard() {
		stated = m.withoutDefaultPriors()
	}
	digest, _ := Digest([]any{stated.hashV1(), m.Spec.Preset, stated.sinceV1()}) // checked priors are finite, and so have JSON
	return digest
}

// withoutDefaultPriors is a copy to hash, with only the priors that the spec gives. The standard preset works out its own
// from the data, and a later release must be free to do that better without refusing today's draws.
func (m *Model) withoutDefaultPriors() *Model {
	given := func(parameter, name string) dist.Distribution {
		prior, _ := m.Spec.Prior[parameter].Lookup(name)
		return prior
	}
	c := *m
	c.Terms, c.Scales, c.Blocks = slices.Clone(m.Terms), slices.Clone(m.Scales), slices.Clone(m.Blocks)
	c.TauPrior, c.SigmaPrior, c.Blocks[0].Prior = given(TauExclBaseline, ""), given(Sigma, ""), given(m.Blocks[0].Name, "")
	for i, scale := range c.Scales {
		c.Scales[i].Prior = given(scale.Name, "")
	}
	for i := range c.Terms {
		for role := range ScalarRoles {
			c.Terms[i].Priors[role] = given(c.Terms[i].ParameterName(role), c.Terms[i].Name)
		}
	}
	return &c
}

// sinceV1 holds what version 1 had no way to state.
func (m *Model) sinceV1() map[string]any {
	stated := map[string]any{}
	for _, scale := range m.Scales {
		stated[scale.Name] = scale.Prior
	}
	for _, term := range m.Terms {
		if term.Allows {
			stated["term "+term.Name] = []any{term.Pooled, term.Priors[Allowance]}
		}
		if term.Delays {
			stated["delay of "+term.Name] = term.Priors[Delay]
		}
	}
	if m.Lag > m.Data.Lag {
		stated["media_before"] = m.Spec.MediaBefore
	}
	if m.grain.Ends && (m.Time.Knots() == nil || m.Trials != nil) {
		stated["dates_end"] = true
	}
	if m.Drifting != nil {
		stated["drifting"] = m.Drifting
	}
	if m.Trials != nil {
		stated["experiments"] = len(m.Trials) // Origin has their digest
	}
	if m.Data.Excluded != nil {
		stated["excluded"] = m.Data.Excluded
	}
	if m.Spec.Holidays != "" || len(m.Spec.Events) > 0 {
		stated["events"] = []any{m.Spec.Holidays, m.Spec.Events}
	}
	return stated
}
