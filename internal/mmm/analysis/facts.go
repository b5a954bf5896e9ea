package analysis

import (
	"reachmix/internal/mmm"
	"reachmix/internal/wire"
)

func factsOf(m *mmm.Model) ModelFacts {
	facts := ModelFacts{
		Preset: m.Spec.Preset, National: m.National(), Geos: m.Data.Geos, NGeos: m.G, NTimes: m.T, NMediaTimes: len(m.Data.MediaTimes),
		BaselineGeo: m.Data.Geos[m.BaselineGeo], MaxLag: *m.Spec.MaxLag, MediaBefore: m.Spec.MediaBefore, NKnots: len(m.Time.Knots()), Knots: m.Time.Knots(),
		AllowsNegativeAggregateBaseline: m.Constraint == nil, TotalOutcome: m.TotalOutcome,
		Scaling: Scaling{
			KPIMean: m.KPIMean, KPISD: m.KPISD, GeoSizes: m.Size, MediaMedians: map[string]float64{}, Means: map[string]float64{}, SDs: map[string]float64{},
		},
		NonMediaBaselineValues: map[string]float64{}, Prior: m.Priors(),
	}
	for _, date := range m.Data.Times {
		facts.Times = append(facts.Times, date.String())
	}
	for _, term := range m.Terms {
		if term.Delayed() {
			facts.Delayed = append(facts.Delayed, term.Name)
		}
		if term.Group.Channel() {
			facts.Scaling.MediaMedians[term.Name] = term.Median
			continue
		}
		facts.Scaling.Means[term.Name], facts.Scaling.SDs[term.Name] = term.Mean, term.SD
		if term.Group == mmm.Treatment {
			facts.NonMediaBaselineValues[term.Name] = term.BaselineValue
		}
	}
	if c := m.Constraint; c != nil {
		if facts.Constraint = (&Constraint{Threshold: c.Threshold}); facts.Knots != nil {
			facts.Constraint.KnotNorm, facts.Constraint.KnotWeights = c.Norm, c.Weights
		}
	}
	return facts
}

func scaledDataOf(m *mmm.Model) *ScaledData {
	byGeo := func(cells []float64) wire.Tensor {
		periods := len(cells) / m.G
		tensor := wire.NewTensor(m.G, periods)
		for cell, value := range cells {
			tensor.Values[cell%m.G*periods+cell/m.G] = value
		}
		return tensor
	}
	byName := func(terms []mmm.Term) map[string]wire.Tensor {
		tensors := map[string]wire.Tensor{}
		for _, term := range terms {
			tensors[term.Name] = byGeo(term.Scaled[max(len(term.Scaled)-len(m.Data.MediaTimes)*m.G, 0):])
		}
		return tensors
	}
	return &ScaledData{
		KPI: byGeo(m.Y), Media: byName(m.Terms[:m.Channels]),
		NonMediaTreatments: byName(m.Terms[m.Channels:m.Treated]), Controls: byName(m.Terms[m.Treated:]),
	}
}
