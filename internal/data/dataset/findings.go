package dataset

import (
	"fmt"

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
}

// Findings is a list of them.
type Findings []Finding

// Findings judges the numbers. It is for data that are about to be fitted: a stored model is never held to it.
func (d *Data) Findings() Findings {
	if found := d.unusable(); len(found) > 0 {
		return found
	}
	return d.slips()
}

// Check refuses the few findings on which no model can be built, not even from draws. Stored models pass through it,
// so a new check belongs in Findings alone.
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

// Warnings are the findings that are not Refused.
func (f Findings) Warnings() (warnings fault.Warnings) {
	for _, finding := range f {
		if finding.Severity != Refused {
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
