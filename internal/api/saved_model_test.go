package api

import (
	"net/http"
	"strings"
	"testing"

	"reachmix/internal/mmm/simulate"
)

func TestWhateverAFitWritesCanBeSentBack(t *testing.T) {
	s := newServer(t, func(c *Config) { c.MaxDataBodyBytes = 60_000 })
	data := simulate.New(simulate.Options{Geos: 3, Periods: 20, Media: 2}).Data
	var written, refused int
	for draws := 200; draws <= 500; draws += 30 {
		request := map[string]any{"data": data, "sampling": map[string]any{"chains": 1, "draws": draws, "warmup": 20}}
		switch reply := call(t, s, http.MethodPost, fitPath+"?format=model", request); {
		case reply.Code == http.StatusOK:
			answer(t, s, "/v1/mmm/analyze", map[string]any{"saved_model": reply.Body.Bytes()})
			written++
		case reply.Code == http.StatusRequestEntityTooLarge && strings.Contains(reply.Body.String(), "sampling.draws"):
			answer(t, s, fitPath, request) // without the file
			refused++
		default:
			t.Fatalf("%d draws: %d %s", draws, reply.Code, reply.Body)
		}
	}
	if written == 0 || refused == 0 {
		t.Errorf("%d files were written and %d refused", written, refused)
	}
}
