package dist

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/fault"
)

// ByName is a setting given once for all names, or as an object from name to value. Its zero value is "not given".
// T is a Distribution, or any type whose JSON is not an object.
type ByName[T any] struct {
	All   *T
	Named map[string]T
}

// ForAll gives every name the same value.
func ForAll[T any](value T) ByName[T] { return ByName[T]{All: &value} }

// IsZero reports whether the setting was left out.
func (b ByName[T]) IsZero() bool { return b.All == nil && b.Named == nil }

// Lookup returns the value that applies to name, if there is one.
func (b ByName[T]) Lookup(name string) (T, bool) {
	if b.All != nil {
		return *b.All, true
	}
	value, ok := b.Named[name]
	return value, ok
}

// Or returns the value that applies to name, or else fallback.
func (b ByName[T]) Or(name string, fallback T) T {
	if value, ok := b.Lookup(name); ok {
		return value
	}
	return fallback
}

// Names lists the keys of the object form, sorted.
func (b ByName[T]) Names() []string {
	if len(b.Named) == 0 {
		return nil
	}
	return slices.Sorted(maps.Keys(b.Named))
}

// Pointer locates name's value in a request in which the setting sits at base.
func (b ByName[T]) Pointer(base, name string) string {
	if b.All != nil {
		return base
	}
	return base + fault.Pointer(name)
}

// Each calls check on every value given, with its pointer below base, and stops at the first error.
func (b ByName[T]) Each(base string, check func(value T, pointer string) error) error {
	if b.All != nil {
		return check(*b.All, base)
	}
	for _, name := range b.Names() {
		if err := check(b.Named[name], b.Pointer(base, name)); err != nil {
			return err
		}
	}
	return nil
}

// MarshalJSONTo writes the form that was given.
func (b ByName[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	if b.All != nil {
		return json.MarshalEncode(enc, b.All)
	}
	return json.MarshalEncode(enc, b.Named, json.Deterministic(true))
}

// UnmarshalJSONFrom reads either form. An object whose family is a string, or whose low or mean is a number, is one
// distribution, so a channel may still have such a name.
func (b *ByName[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	*b = ByName[T]{}
	if dec.PeekKind() != '{' {
		return json.UnmarshalDecode(dec, &b.All)
	}
	if _, ok := any(b.All).(*Distribution); !ok {
		return json.UnmarshalDecode(dec, &b.Named)
	}
	object, err := dec.ReadValue()
	if err != nil {
		return err
	}
	var probe struct {
		Family jsontext.Value `json:"family"`
		Low    jsontext.Value `json:"low"`
		Mean   jsontext.Value `json:"mean"`
	}
	if err := json.Unmarshal(object, &probe); err != nil {
		return err
	}
	if probe.Family.Kind() == '"' || probe.Low.Kind() == '0' || probe.Mean.Kind() == '0' {
		return json.Unmarshal(object, &b.All)
	}
	return json.Unmarshal(object, &b.Named)
}
