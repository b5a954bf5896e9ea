package api

import (
	"net/http"
	"reflect"
	"testing"

	"reachmix/internal/mmm/simulate"
)

func TestAFitsDrawsAndSavedModelCanBeSentBack(t *testing.T) {
	s := newServer(t)
	data := simulate.New(simulate.Options{Geos: 3, Periods: 20, Media: 2, RF: 1, Controls: 1}).Data
	request := map[string]any{
		"data": data, "sampling": map[string]any{"chains": 2, "draws": 10, "warmup": 20},
		"output": map[string]any{"draws": true, "scaled_data": true, "log_density": true, "prior_posterior": true},
	}
	reply := call(t, s, http.MethodPost, "/v1/mmm/fit", request)
	checkReply(t, s, "post", "/v1/mmm/fit", reply)
	fit := parsed[map[string]any](t, reply.Body.Bytes())
	if media := dig(fit, "scaled_data", "media"); reflect.DeepEqual(child(media, data.Channels[0].Name), child(media, data.Channels[1].Name)) {
		t.Error("two channels have the same scaled media")
	}
	file := call(t, s, http.MethodPost, "/v1/mmm/fit?format=model", request).Body.Bytes()
	for name, again := range map[string]map[string]any{"draws": {"data": data, "draws": fit["draws"]}, "saved model": {"saved_model": file}} {
		analysis := answer(t, s, "/v1/mmm/analyze", again)
		for _, field := range []string{"model", "channels", "baseline", "parameters", "fit", "review"} {
			if !reflect.DeepEqual(analysis[field], fit[field]) {
				t.Errorf("from the %s, %s differs", name, field)
			}
		}
	}
}
