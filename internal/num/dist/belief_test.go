package dist

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/num/numtest"
)

func TestABeliefHoldsItsRangeOrMomentsInTheFamilyThatSuits(t *testing.T) {
	roi, share, effect := LogNormal(0.2, 0.9), Uniform(0, 1), Normal(0, 5)
	for _, c := range []struct {
		text          string
		model         Distribution
		family        Family
		first, second float64
	}{
		{`{"low":0.5,"high":4}`, roi, FamilyLogNormal, 0.5, 4},
		{`{"low":0.5,"high":4}`, effect, FamilyNormal, 0.5, 4},
		{`{"low":-1,"high":4}`, roi, FamilyNormal, -1, 4},
		{`{"low":0.2,"high":0.7}`, share, FamilyBeta, 0.2, 0.7},
		{`{"low":0.001,"high":0.002}`, share, FamilyBeta, 0.001, 0.002},
		{`{"low":0.01,"high":0.99}`, share, FamilyBeta, 0.01, 0.99},
		{`{"mean":2,"sd":1.5}`, roi, FamilyLogNormal, 2, 1.5},
		{`{"mean":2,"sd":1.5}`, effect, FamilyNormal, 2, 1.5},
		{`{"mean":0.1,"sd":0.05}`, share, FamilyBeta, 0.1, 0.05},
	} {
		var priors ByName[Distribution]
		if err := json.Unmarshal([]byte(c.text), &priors); err != nil || priors.All == nil || priors.All.Check("") != nil {
			t.Fatalf("%s: %+v, %v", c.text, priors, err)
		}
		d := priors.All.Like(c.model)
		first, second := d.Moments()
		if strings.Contains(c.text, "low") {
			first, second = d.Quantile(0.05), d.Quantile(0.95)
		}
		if written, _ := json.Marshal(priors); d.Family != c.family || !numtest.Near(first/c.first, 1, 1e-5) || !numtest.Near(second/c.second, 1, 1e-5) || string(written) != c.text {
			t.Errorf("%s is %v, with %v and %v, and is written as %s", c.text, d, first, second, written)
		}
	}
	for model, want := range map[Distribution]Family{roi: FamilyHalfNormal, share: FamilyBeta} {
		if d := (belief{byRange, 0, 0.4}).distribution().Like(model); d.Family != want || !numtest.Near(d.Quantile(0.95), 0.4, 1e-9) {
			t.Errorf("from 0 to 0.4 is %v", d)
		}
	}
}

func TestAFaultyBeliefIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"low":2,"high":1}`: "high must be above low", `{"low":2}`: "both low and high", `{"mean":1,"sd":0}`: "above 0", `{"sd":1}`: "both mean and sd",
		`{"mean":1e-300,"sd":1e300}`: "finite",
	} {
		var d Distribution
		if err := json.Unmarshal([]byte(text), &d); err != nil {
			t.Fatal(err)
		}
		if err := d.Like(LogNormal(0, 1)).Check(""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
	var named ByName[Distribution]
	if err := json.Unmarshal([]byte(`{"low":{"low":1,"high":2}}`), &named); err != nil || len(named.Named) != 1 {
		t.Errorf("a channel called low gives %+v, %v", named, err)
	}
}
