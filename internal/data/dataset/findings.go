package dataset

import (
	"fmt"
	"slices"

	"reachmix/internal/fault"
)

// Severity says what a finding means for a fit.
type Severity string

// The severities, from worst to least.
const (
	Refused Severity = "error"   // the answer would surely be wrong
	Serious Severity = "warning" // it may be meant, but could change a decision
	Minor   Severity = "info"    // handled, or unlikely to matter
)

// Finding is one judgement of the numbers. Its Detail names the column, the geo, the dates and the way out.
type Finding struct {
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	Detail   string   `json:"detail"`
	Pointer  string   `json:"pointer"`

	refusal fault.Code // of a Refused one
	told    bool       // a fit warns of it although it is Minor
}

// Findings is a list of them.
type Findings []Finding

// Check refuses the few findings on which no model can be built, not even from draws. Stored models pass through it,
// so a new check belongs in Screen alone.
func (d *Data) Check() error { return d.unusable().Refusal() }

// Refusal lists the Refused findings that share the first one's kind. It is nil if there are none.
func (f Findings) Refusal() error {
	var code fault.Code
	var fields faults
	for _, finding := range f {
		if finding.Severity == Refused && (code == "" || code == finding.refusal) {
			code = finding.refusal
			fields.add(finding.Pointer, "%s", finding.Detail)
		}
	}
	return fault.Of(code, fields)
}

// Has reports whether any finding is of a severity.
func (f Findings) Has(severity Severity) bool {
	return slices.ContainsFunc(f, func(finding Finding) bool { return finding.Severity == severity })
}

// worstFirst sorts by severity, and keeps the first few of each code.
func (f Findings) worstFirst() (kept Findings) {
	counts := map[string]int{}
	for _, severity := range []Severity{Refused, Serious, Minor} {
		for _, finding := range f {
			if finding.Severity == severity && counts[finding.Code] < fault.MaxFields {
				kept = append(kept, finding)
				counts[finding.Code]++
			}
		}
	}
	return kept
}

// Warnings are the findings that a fit tells of: the Serious ones, and some Minor ones.
func (f Findings) Warnings() (warnings fault.Warnings) {
	for _, finding := range f {
		if finding.Severity == Serious || finding.told {
			warnings.Add(finding.Code, "%s", finding.Detail)
		}
	}
	return warnings
}

func (f *Findings) add(severity Severity, code, pointer, format string, args ...any) {
	*f = append(*f, Finding{Code: code, Severity: severity, Pointer: pointer, Detail: fmt.Sprintf(format, args...)})
}

func (f *Findings) refuse(refusal fault.Code, code, pointer, format string, args ...any) {
	f.add(Refused, code, pointer, format, args...)
	(*f)[len(*f)-1].refusal = refusal
}

// Warn makes a Serious finding, for a check that needs more than the data.
func Warn(code, pointer, format string, args ...any) Finding {
	return Finding{Code: code, Severity: Serious, Pointer: pointer, Detail: fmt.Sprintf(format, args...)}
}

// tell adds a Minor finding that every fit warns of.
func (f *Findings) tell(code, pointer, format string, args ...any) {
	f.add(Minor, code, pointer, format, args...)
	(*f)[len(*f)-1].told = true
}
