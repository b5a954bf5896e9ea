package contract

import (
	"errors"
	"strconv"
	"testing"

	"reachmix/internal/fault"
)

func TestValidationStopsAtTheFaultsThatARefusalLists(t *testing.T) {
	c, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	schema, err := c.RequestSchema("/v1/calibration/priors")
	if err != nil {
		t.Fatal(err)
	}
	list, named := make([]any, 1000), map[string]any{}
	for i := range list {
		list[i], named["c"+strconv.Itoa(i)] = 7.0, 7.0
	}
	for field, value := range map[string]any{"experiments": list, "alpha": named} {
		failure, _ := errors.AsType[*violation](schema.compiled.Validate(map[string]any{field: value}))
		if found := len(rootCauses(failure)); found != fault.MaxFields+1 {
			t.Errorf("%s: %d faults were kept", field, found)
		}
	}
}
