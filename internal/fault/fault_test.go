package fault

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestPointerEscapesNames(t *testing.T) {
	if got := Pointer("prior", "TV/radio ~", 3); got != "/prior/TV~1radio ~0/3" {
		t.Errorf("got %q", got)
	}
}

func TestUnderMovesACopy(t *testing.T) {
	original := Impossible("/r2", "r2 is %g", 0.7)
	moved, _ := errors.AsType[*Error](Under("/vehicles/1", fmt.Errorf("wrapped: %w", original)))
	if moved.Code != ImpossibleData || moved.Fields[0] != (Field{Pointer: "/vehicles/1/r2", Detail: "r2 is 0.7"}) {
		t.Errorf("got %+v", moved)
	}
	if kept, _ := errors.AsType[*Error](original); kept.Fields[0].Pointer != "/r2" {
		t.Error("the original changed")
	}
}

func TestOfListsTheFirstFields(t *testing.T) {
	if Of(InvalidRequest, nil) != nil {
		t.Error("no fields must be no error")
	}
	refusal, _ := errors.AsType[*Error](Of(InvalidRequest, make([]Field, 50)))
	if len(refusal.Fields) != MaxFields || !strings.HasSuffix(refusal.Detail, "and more") {
		t.Errorf("got %d fields and %q", len(refusal.Fields), refusal.Detail)
	}
}
