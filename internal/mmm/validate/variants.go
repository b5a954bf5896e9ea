package validate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"reachmix/internal/baseline"
	"reachmix/internal/data/dataset"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// Sensitivity holds the ROIs under assumptions that another analyst might have made.
type Sensitivity struct {
	analysis.Verdict
	Variants []Variant `json:"variants"`
}

// Variant is one such fit.
type Variant struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Ratio divides the ROI of all paid media by that in the model itself.
	Ratio    num.Float  `json:"ratio"`
	Channels []Estimate `json:"channels"`
}

// planVariants changes defaults only. A prior that the user or an experiment set is knowledge, not an assumption of ours.
func (j *Job) planVariants() {
	const priorFactor, allowanceFactor, daysPerKnot = 2, 3, 61
	m := j.model
	if stretch := j.stretcher(mmm.Target); stretch != nil {
		j.addVariant("lower_roi_prior", "priors that expect half the ROI", true, func(spec *mmm.Spec) { stretch(spec, 1.0/priorFactor) })
		j.addVariant("higher_roi_prior", "priors that expect twice the ROI", true, func(spec *mmm.Spec) { stretch(spec, priorFactor) })
	}
	if stretch := j.stretcher(mmm.Allowance); stretch != nil {
		j.addVariant("smaller_allowance", "a third of the allowance for spend that follows demand", true, func(spec *mmm.Spec) { stretch(spec, 1.0/allowanceFactor) })
		j.addVariant("larger_allowance", "three times the allowance for spend that follows demand", true, func(spec *mmm.Spec) { stretch(spec, allowanceFactor) })
	}
	knots := min(max(int(m.Data.Times[m.T-1]-m.Data.Times[0])/daysPerKnot+1, 2), m.T/3)
	if knots > 1 && knots != len(m.Time.Knots()) {
		j.addVariant("knots", "a baseline that bends every two months", false, func(spec *mmm.Spec) {
			spec.Options = baseline.Options{AllowsNegative: spec.AllowsNegative, Knots: baseline.KnotSpec{Count: &knots}}
		})
	}
	if m.Spec.Preset != mmm.Standard || m.Time.Knots() != nil {
		j.addVariant("standard", "the standard preset and its baseline", false, func(spec *mmm.Spec) {
			spec.Preset, spec.Knots, spec.EnableAKS = mmm.Standard, baseline.KnotSpec{}, false
		})
	}
}

// stretcher returns what multiplies the paid channels' default lognormal priors in a role, or nil if they have none.
func (j *Job) stretcher(role mmm.Role) func(spec *mmm.Spec, factor float64) {
	type place struct {
		parameter, name string
		prior           dist.Distribution
	}
	m := j.model
	var places []place
	for _, term := range m.Terms[:m.Paid] {
		if _, given := m.Spec.Prior[term.ParameterName(role)].Lookup(term.Name); term.HasPrior(role) && !given {
			if role == mmm.Target && term.Pooled {
				places = append(places, place{mmm.PoolMean, "", m.Scales[m.Pool.From].Prior})
			} else {
				places = append(places, place{term.ParameterName(role), term.Name, term.Priors[role]})
			}
		}
	}
	places = slices.DeleteFunc(places, func(p place) bool {
		return p.prior != dist.LogNormal(p.prior.Loc, p.prior.Scale) || p.name == "" && !m.Spec.Prior[p.parameter].IsZero()
	})
	if len(places) == 0 {
		return nil
	}
	return func(spec *mmm.Spec, factor float64) {
		for _, p := range places {
			stretched := dist.LogNormal(p.prior.Loc+math.Log(factor), p.prior.Scale)
			if spec.DefaultPrior[p.parameter].IsZero() {
				spec.DefaultPrior[p.parameter] = dist.ByName[dist.Distribution]{Named: map[string]dist.Distribution{}}
			}
			spec.DefaultPrior[p.parameter].Named[p.name] = stretched
		}
	}
}

func (j *Job) addVariant(name, description string, priorsOnly bool, change func(spec *mmm.Spec)) {
	j.refits = append(j.refits, refit{
		what: "with " + description, priorsOnly: priorsOnly,
		state: func(spec *mmm.Spec) (*dataset.Data, error) {
			change(spec)
			return j.model.Data, nil
		},
		take: func(_ context.Context, _ *draws.Store, rois []Estimate) error {
			s := cmp.Or(j.result.Sensitivity, new(Sensitivity))
			s.Variants = append(s.Variants, Variant{name, description, num.Float(j.overallROI(rois) / j.overallROI(j.fitted)), rois})
			j.result.Sensitivity = s
			return nil
		},
	})
}

func (s *Sensitivity) judge(channels []Channel) {
	const mostRatio = 1.5
	if s == nil {
		return
	}
	for _, variant := range s.Variants {
		for i := range channels {
			channels[i].widen(&channels[i].OverAssumptions, variant.Channels)
		}
	}
	distance := func(v Variant) float64 { return math.Abs(math.Log(float64(v.Ratio))) }
	farthest := slices.MaxFunc(s.Variants, func(a, b Variant) int { return cmp.Compare(distance(a), distance(b)) })
	s.Verdict = analysis.Found(analysis.PassIf(!(distance(farthest) > math.Log(mostRatio)), analysis.NeedsReview),
		"Add the results of experiments, which can decide between such assumptions where these data cannot.",
		"Media’s total effect changes by %+.0f%% with %s, the most of any assumption tried.", 100*(farthest.Ratio-1), farthest.Description)
}
