package wire

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"reachmix/internal/fault"
)

func TestTensorShapesAndRaggedness(t *testing.T) {
	for text, want := range map[string]Tensor{
		"[]":                    {Shape: []int{0}},
		"[[],[]]":               {Shape: []int{2, 0}},
		"[ [1, 2] ,\n[3,4e0] ]": {Shape: []int{2, 2}, Values: []float64{1, 2, 3, 4}},
		"[[1,2],[3]]":           {Ragged: "/1"},
		"[[1],2]":               {Ragged: "/1"},
		"[1,[2]]":               {Ragged: "/1"},
		"[[[1]],[[1],[2]]]":     {Ragged: "/1"},
		"[[],[[]]]":             {Ragged: "/1"},
	} {
		got, size, err := ParseTensor([]byte(text))
		if err != nil || size != len(text) || !got.HasShape(want.Shape...) || !slices.Equal(got.Values, want.Values) || got.Ragged != want.Ragged {
			t.Errorf("%s: got %+v after %d bytes, %v", text, got, size, err)
		}
	}
}

func TestTensorRefusalsPointAtTheCell(t *testing.T) {
	for text, want := range map[string]fault.Field{
		`[[1,"2"]]`: {Pointer: "/0/1", Detail: string(fault.InvalidRequest)},
		`[1,1e999]`: {Pointer: "/1", Detail: string(fault.InvalidRequest)},
		`[1,NaN]`:   {Pointer: "/1", Detail: string(fault.MalformedRequest)},
		`[1,02]`:    {Pointer: "/1", Detail: string(fault.MalformedRequest)},
		`[1,]`:      {Pointer: "/1", Detail: string(fault.MalformedRequest)},
		`[1 2]`:     {Pointer: "/0", Detail: string(fault.MalformedRequest)},
	} {
		_, _, err := ParseTensor([]byte(text))
		if got, ok := errors.AsType[*fault.Error](err); !ok || got.Fields[0].Pointer != want.Pointer || string(got.Code) != want.Detail {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}

func TestNumbersAreReadAsTheStandardLibraryReadsThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?(0|[1-9][0-9]{0,20})(\.[0-9]{1,22})?([eE][+-]?[0-9]{1,2})?`).Draw(t, "number")
		want, _ := strconv.ParseFloat(text, 64)
		if got, size := scanNumber([]byte(text + ",")); math.Float64bits(got) != math.Float64bits(want) || size != len(text) {
			t.Fatalf("got %v after %d bytes, want %v", got, size, want)
		}
	})
}

func TestTensorRoundTripsWithNulls(t *testing.T) {
	const text = `{"a":[[0.1,null],[-3e-300,12345678901234568]]}`
	var fields map[string]Tensor
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatal(err)
	}
	if got, err := json.Marshal(fields); string(got) != text {
		t.Errorf("got %s, %v", got, err)
	}
}

func FuzzParseTensor(f *testing.F) {
	for _, seed := range []string{"[[1,null],[2.5e3,-0]]", "[01]", "[1.]", "[-]", "[[],[1]]", `[{"a":1}]`, "[nullx]"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		tensor, size, err := ParseTensor(text)
		if err != nil {
			if fault.CodeOf(err) == "" {
				t.Fatalf("no code on %v", err)
			}
			return
		}
		if !jsontext.Value(text[:size]).IsValid() {
			t.Fatalf("accepted %q", text[:size])
		}
		if tensor.Ragged == "" && len(NewTensor(tensor.Shape...).Values) != len(tensor.Values) {
			t.Fatalf("%d values in the shape %v", len(tensor.Values), tensor.Shape)
		}
	})
}
