package population

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// This file assumes the overlaps that a plan leaves out. docs/default-model.md tells how its constants were chosen.
const (
	// vehicleCorrelation is usual between two vehicles' latent normals, and channelCorrelation between two channels'.
	vehicleCorrelation = 0.65
	channelCorrelation = 0.5
	// A channel's own figures count this much, in logs, against channelCorrelation.
	ownFiguresWeight = 0.75
	// usualExcess is how far beyond chance two channels' contacts go together, where max_reach does not tell.
	usualExcess = 0.7
	// kinship is the part of what two lines do not share that a common medium makes shared, and a common owner again.
	kinship = 0.3
	// otherMedium lowers the correlation of lines that are known to be of different media.
	otherMedium          = 0.8
	mostUsualCorrelation = 0.95
)

// usualTies are the lines' loadings on people's general appetite for media. Audiences overlap by a nearly constant
// multiple of chance, as the duplication of viewing law has it, so the more a channel's contacts gather on a few people,
// the less of that can be general. The multiple is higher for a broad channel whose users differ much among themselves.
func (f *fitter) usualTies() []float64 {
	ties := make([]float64, f.m)
	for i, line := range f.lines {
		correlation := vehicleCorrelation
		if h, isChannel := f.habits[i].(*rateHabit); f.Correlation != nil {
			correlation = *f.Correlation
		} else if isChannel {
			excess, rates := usualExcess, expand(h.rate)
			if line.MaxReach > 0 {
				excess = line.MaxReach * h.spreadAmong(line.MaxReach)
			}
			own := clamp(latentCorrelation(&rates, &rates, excess), 0.01, 0.8)
			correlation = channelCorrelation * math.Pow(own/channelCorrelation, ownFiguresWeight)
		}
		if line.Medium != "" && f.Correlation == nil {
			correlation *= otherMedium
		}
		ties[i] = math.Sqrt(correlation)
	}
	return ties
}

// kin counts what two lines have in common, of a medium and an owner.
func kin(a, b *Line) (count float64) {
	if a.Medium != "" && a.Medium == b.Medium {
		count++
	}
	if a.Owner != "" && a.Owner == b.Owner {
		count++
	}
	return count
}

func (f *fitter) anyKin() bool {
	for i, line := range f.lines {
		for _, other := range f.lines[:i] {
			if kin(line, other) > 0 {
				return true
			}
		}
	}
	return false
}

// assumeCorrelations gives each unknown pair the usual correlation, moved by how far the two lines' known ones lie
// from theirs, less how far all known ones do.
func (f *fitter) assumeCorrelations(ties []float64) {
	usual := func(i, j int) float64 {
		if shared := kin(f.lines[i], f.lines[j]); shared > 0 {
			return 1 - (1-ties[i]*ties[j])*math.Pow(1-kinship, shared)
		}
		return ties[i] * ties[j]
	}
	gaps, counts := make([]float64, f.m), make([]float64, f.m)
	for i := range f.m {
		for j, correlation := range f.row(f.correlation, i) {
			if j != i && !math.IsNaN(correlation) && f.Correlation == nil {
				gaps[i] += correlation - usual(i, j)
				counts[i]++
			}
		}
	}
	overall := floats.Sum(gaps) / max(1, floats.Sum(counts))
	for i, count := range counts {
		if gaps[i] /= count; !num.Finite(gaps[i]) {
			gaps[i] = overall
		}
	}
	for i := range f.m {
		row := f.row(f.correlation, i)
		for j, correlation := range row {
			if math.IsNaN(correlation) {
				row[j] = clamp(usual(i, j)+gaps[i]+gaps[j]-overall+f.UnknownShift, -1, 1)
			}
		}
	}
}
