package population

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/models/plan"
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
	mixed := slices.ContainsFunc(f.lines, func(l *Line) bool { return l.IsChannel })
	for i, line := range f.lines {
		if f.Correlation != nil || !mixed {
			ties[i] = f.tieAmongVehicles(line)
			continue
		}
		excess, rates := usualExcess, floats.ScaleTo(make([]float64, gridPoints), 1/line.Audience, f.seen[i])
		if h, isChannel := f.habits[i].(*rateHabit); isChannel {
			if rates = h.rate; line.MaxReach > 0 {
				excess = line.MaxReach * h.spreadAmong(line.MaxReach)
			}
		}
		series := expand(rates)
		own := clamp(latentCorrelation(&series, &series, excess), 0.01, 0.8)
		ties[i] = tieOf(line, channelCorrelation*math.Pow(own/channelCorrelation, ownFiguresWeight))
	}
	return ties
}

// tieAmongVehicles is the tie where the other line is a vehicle too, or the plan gives the correlation.
func (f *fitter) tieAmongVehicles(line *Line) float64 {
	if f.Correlation != nil {
		return math.Sqrt(*f.Correlation)
	}
	return tieOf(line, vehicleCorrelation)
}

func tieOf(line *Line, correlation float64) float64 {
	if line.Medium != "" {
		correlation *= otherMedium
	}
	return math.Sqrt(correlation)
}

// usualBetween is the correlation of two lines that have these ties, before anything is known of the plan's others.
func (f *fitter) usualBetween(i, j int, ties []float64) float64 {
	a, b, usual := f.lines[i], f.lines[j], ties[i]*ties[j]
	if !a.IsChannel && !b.IsChannel {
		usual = f.tieAmongVehicles(a) * f.tieAmongVehicles(b)
	}
	for range kin(a, b) {
		usual += kinship * (1 - usual)
	}
	return usual
}

// kin counts what two lines have in common, of a medium and an owner.
func kin(a, b *Line) (count int) {
	if a.Medium != "" && a.Medium == b.Medium {
		count++
	}
	if a.Owner != "" && a.Owner == b.Owner {
		count++
	}
	return count
}

// oneFactorDoes reports whether the ties alone give every usual correlation.
func (f *fitter) oneFactorDoes(ties []float64) bool {
	for i := range f.lines {
		for j := range i {
			if math.Abs(f.usualBetween(i, j, ties)-ties[i]*ties[j]) > plan.Roundoff {
				return false
			}
		}
	}
	return true
}

// assumeCorrelations gives each unknown pair the usual correlation, moved by how far the two lines' known ones lie
// from theirs, less how far all known ones do.
func (f *fitter) assumeCorrelations(ties []float64) {
	gaps, counts := make([]float64, f.m), make([]float64, f.m)
	for i := range f.m {
		for j, correlation := range f.row(f.correlation, i) {
			if j != i && !math.IsNaN(correlation) && f.Correlation == nil {
				gaps[i] += correlation - f.usualBetween(i, j, ties)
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
				row[j] = clamp(f.usualBetween(i, j, ties)+gaps[i]+gaps[j]-overall+f.UnknownShift, -1, 1)
			}
		}
	}
}
