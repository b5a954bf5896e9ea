package compare

import (
	"reflect"
	"slices"
	"testing"

	"reachmix/internal/mmm"
)

func TestAnyEditOfAnExperimentShows(t *testing.T) {
	// These are in its field's name, or do not enter the fit.
	elsewhere := []string{"Name", "Channels", "Start"}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[mmm.Experiment]()) {
		if slices.Contains(elsewhere, field.Name) {
			continue
		}
		var edited mmm.Experiment
		switch value := reflect.ValueOf(&edited).Elem().FieldByIndex(field.Index); value.Kind() {
		case reflect.Slice:
			value.Set(reflect.ValueOf([]string{"East"}))
		case reflect.Pointer:
			value.Set(reflect.New(field.Type.Elem()))
		default:
			value.Set(reflect.ValueOf(2).Convert(field.Type))
		}
		if describeExperiment(edited) == describeExperiment(mmm.Experiment{}) {
			t.Errorf("an edit of %s does not show", field.Name)
		}
	}
}
