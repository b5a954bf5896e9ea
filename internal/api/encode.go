package api

import (
	"bytes"
	"errors"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/fault"
)

// Our own structs cannot repeat a name, so the encoder need not track them.
var encodeOptions = json.JoinOptions(json.Deterministic(true), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// encodeJSON writes one line. A figure that must be finite and is not has overflowed, and is refused rather than sent.
func encodeJSON(body *bytes.Buffer, reply any) error {
	err := json.MarshalWrite(body, reply, encodeOptions)
	if unfit, ok := errors.AsType[*json.SemanticError](err); ok && unfit.GoType != nil && unfit.GoType.Kind() == reflect.Float64 {
		return fault.NotApplicable("", "the result at %s is beyond 64-bit numbers; look for inputs that are extremely large or small, and rescale them",
			unfit.JSONPointer)
	}
	body.WriteByte('\n')
	return err
}
