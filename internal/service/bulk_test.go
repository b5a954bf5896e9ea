package service

import (
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/fault"
)

// Setting the bulk apart must neither break valid JSON nor, for the decoder, mend invalid JSON.
func FuzzSkim(f *testing.F) {
	for _, seed := range []string{
		`{"duplications":[[null,1],[1,null]],"counts":[1]}`, `{"draws":{"a/b":[[1]],"fingerprint":"x"}}`, `{"a":"\\","b":"\"","counts":[1,]}`,
		`{"requests":[{"body":{"vehicles":[{"name":"a name that is long enough for the body to be set apart"}]}}]}`,
		`{"d\u0072aws":{"a":[1]}}`, `{"data":{"rows":[`, `{"counts":[1]2}`, `]`, `{"":`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		skimmed, err := skim(text)
		if err != nil {
			if code := fault.CodeOf(err); code == "" || code == fault.MalformedRequest && jsontext.Value(text).IsValid() {
				t.Fatalf("refused with %v", err)
			}
			return
		}
		valid := jsontext.Value(text).IsValid()
		if jsontext.Value(skimmed.outline(false)).IsValid() != valid || valid && !jsontext.Value(skimmed.outline(true)).IsValid() {
			t.Fatalf("the outlines are %q and %q", skimmed.outline(false), skimmed.outline(true))
		}
	})
}
