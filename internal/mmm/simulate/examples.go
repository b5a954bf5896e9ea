package simulate

import (
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Weekly is the example data set: five regions, two years, four paid channels, a control and a price cut.
func Weekly() *Set {
	return New(Options{Seed: 1, Geos: 5, Media: 4, Controls: 1, Treatments: 1, Noise: 0.015})
}

// Confounded is the example in which Search follows unobserved demand, so that a fit overrates it.
func Confounded() *Set {
	return New(Options{Seed: 2, Geos: 5, Media: 3, Controls: 1, Confounded: true, Noise: 0.03})
}

// Experiment is the report of a lift test, as calibration takes it.
type Experiment struct {
	Channel      string  `json:"channel"`
	Name         string  `json:"name"`
	Lift         float64 `json:"lift"`
	LiftInterval struct {
		Lower float64 `json:"lower"`
		Upper float64 `json:"upper"`
	} `json:"lift_interval"`
	ConfidenceLevel  float64 `json:"confidence_level"`
	IncrementalSpend float64 `json:"incremental_spend"`
	Spend            float64 `json:"spend"`
	Start            string  `json:"start"`
	End              string  `json:"end"`
}

// LiftTest reports on a paid channel's last twelve periods at its mean spend. Its ROI has that standard error, and
// lies half of one above the truth.
func (s *Set) LiftTest(channel int, standardError float64) Experiment {
	const periods, level, z = 12, 0.9, 1.6448536269514722
	truth, last := s.Truth.Channels[channel], len(s.Times)-1
	spend := math.Round(truth.Spend * periods / float64(len(s.Times)))
	test := Experiment{
		Channel: truth.Name, Name: truth.Name + " holdout", ConfidenceLevel: level,
		Lift:             math.Round((truth.ROI + standardError/2) * spend),
		IncrementalSpend: spend, Spend: spend, Start: s.Times[last-periods], End: s.Times[last],
	}
	margin := math.Round(z * standardError * spend)
	test.LiftInterval.Lower, test.LiftInterval.Upper = test.Lift-margin, test.Lift+margin
	return test
}

// ExampleFiles returns the generated files of the examples folder, by name.
func ExampleFiles() (map[string][]byte, error) {
	type calibration struct {
		Experiments []Experiment `json:"experiments"`
	}
	type request struct {
		Data        Block       `json:"data"`
		Calibration calibration `json:"calibration,omitzero"`
	}
	withoutTable := func(s *Set) Block {
		roles := s.Data
		roles.CSV = ""
		return roles
	}
	weekly, confounded := Weekly(), Confounded()
	files := map[string][]byte{
		"mmm-weekly.csv":     []byte(weekly.Data.CSV),
		"mmm-confounded.csv": []byte(confounded.Data.CSV),
	}
	for name, value := range map[string]any{
		"mmm-spec.json":                  request{Data: withoutTable(weekly)},
		"mmm-fit.json":                   request{Data: weekly.Data},
		"mmm-truth.json":                 weekly.Truth,
		"mmm-confounded-spec.json":       request{Data: withoutTable(confounded)},
		"mmm-confounded-calibrated.json": request{withoutTable(confounded), calibration{[]Experiment{confounded.LiftTest(1, 0.12)}}},
		"mmm-confounded-truth.json":      confounded.Truth,
	} {
		text, err := json.Marshal(value, jsontext.WithIndent("  "))
		if err != nil {
			return nil, err
		}
		files[name] = append(text, '\n')
	}
	return files, nil
}
