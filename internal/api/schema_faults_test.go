package api

import (
	"net/http"
	"strings"
	"testing"

	"reachmix/internal/fault"
)

func TestSchemaFaultsNameTheValueAndWhatItMayBe(t *testing.T) {
	s := newServer(t)
	prior := func(text string) string {
		return `{"totals":{"start":"2024-01-01","end":"2024-12-30","channels":[{"name":"TV","spend":1}]},"custom_prior":` + text + `}`
	}
	const counts, priors = "/v1/counts/nbd", "/v1/calibration/priors"
	for _, c := range []struct{ path, body, want string }{
		{counts, `{"mean_contacts":1,"report_max":2.5}`, "/report_max: 2.5 must be a whole number"},
		{counts, `{"mean_contacts":1,"report_max":"2"}`, `/report_max: "2" must be a whole number`},
		{counts, `{"mean_contacts":1,"report_max":-3}`, "/report_max: -3 must be at least"},
		{"/v1/reach/binomial", `{"vehicles":[{"name":"Weekly","r1":"10%"}]}`, `/vehicles/0/r1 (Weekly): "10%" must be`},
		{"/v1/reach/binomial", `{"vehicles":[{"r1":1}],"unit":"%"}`, `"%" must be one of "proportion", "percent", "people"`},
		{"/v1/reach/binomial", `{"vehicles":[{"r1":1}],"unit":"people"}`, "population is required when unit is people"},
		{"/v1/reach/canex", `{"vehicles":[{"r1":0.1}],"duplications":[["-"]]}`, `/duplications/0/0: "-" must be a number`},
		{counts, `{"mean_contacts":1,"options":null}`, "an optional field is left out"},
		{priors, prior(`7`), "/custom_prior: 7 must be an object"},
		{priors, prior(`{"family":"cauchy","loc":0,"scale":1}`), `/custom_prior/family: "cauchy" must be one of "lognormal", "normal"`},
		{priors, prior(`{"family":"normal","loc":0}`), "/custom_prior/scale: this field is required"},
		{priors, prior(`{"family":"normal","loc":"0","scale":1}`), `/custom_prior/loc: "0" must be a number`},
		{priors, prior(`{"TV":{"family":"gamma","loc":1,"scale":1}}`), "/custom_prior/TV/concentration: this field is required"},
		{priors, prior(`{"TV":{"family":"Gamma"}}`), `/custom_prior/TV/family: "Gamma" must be one of`},
	} {
		refusal(t, s, call(t, s, http.MethodPost, c.path, c.body), 422, fault.InvalidRequest, c.want)
	}
}

func TestWholeNumbersMayBeWrittenAsDecimals(t *testing.T) {
	reply := answer(t, newServer(t), "/v1/reach/binomial", `{"vehicles":[{"r1":0.5,"insertions":2.0}],"max_contacts":1e1}`)
	if got := dig(reply, "reach", "probability"); got != 0.75 {
		t.Errorf("got %v", got)
	}
}

func TestAnUnknownModelGetsTheListOfModels(t *testing.T) {
	s := newServer(t)
	refusal(t, s, call(t, s, http.MethodPost, "/v1/reach/kanex", "{}"), 404, fault.NotFound, "canex, ")
}

func TestManySmallValuesAreChargedToMemory(t *testing.T) {
	s := newServer(t, func(c *Config) { c.Capacity.MemoryBytes = 10 << 20 })
	body := `{"vehicles":[` + strings.Repeat("{},", 200_000) + `{}]}`
	refusal(t, s, call(t, s, http.MethodPost, "/v1/reach/binomial", body), 413, fault.RequestTooLarge, "MiB")
}

func TestCommonSlipsAreNamed(t *testing.T) {
	s := newServer(t)
	refusal(t, s, call(t, s, http.MethodPost, "/v1/reach/", "{}"), 404, fault.NotFound, "leave out the last slash")
	refusal(t, s, call(t, s, http.MethodPost, "/v1/reach", "\xff\xfe{\x00}\x00"), 400, fault.MalformedRequest, "UTF-8")
}
