package plan

import (
	"fmt"
	"iter"
	"math"
	"strings"

	"reachmix/internal/fault"
)

const (
	// mirrorTolerance is how far a pair's two cells may differ, relative to the larger.
	mirrorTolerance = 1e-8
	imputeByHong    = "hong"
)

// Duplication is the share that sees one insertion of each of two vehicles, or NaN if that is unknown.
func (p *Plan) Duplication(i, j int) float64 {
	if p.Duplications == nil {
		return math.NaN()
	}
	return p.Duplications[i*p.Size()+j]
}

func (p *Plan) setDuplication(i, j int, share float64) {
	p.Duplications[i*p.Size()+j], p.Duplications[j*p.Size()+i] = share, share
}

// DuplicationPointer points at the cell in which the request gave a pair, i < j.
func (p *Plan) DuplicationPointer(i, j int) string {
	given, m := p.Request.Duplications.Values, p.Size()
	if len(given) == m*m && math.IsNaN(given[i*m+j]) && !math.IsNaN(given[j*m+i]) {
		i, j = j, i
	}
	return fault.Pointer("duplications", i, j)
}

// PairLabel names two vehicles in messages.
func (p *Plan) PairLabel(i, j int) string { return p.Label(i) + " and " + p.Label(j) }

// DuplicationBounds are Fréchet's: the least and the most that two audiences can overlap.
func DuplicationBounds(a, b float64) (least, most float64) {
	if a > b {
		a, b = b, a
	}
	return max(0, a-(1-b)), a
}

// Pairs yields each i < j whose duplication is read.
func (p *Plan) Pairs(use Use) iter.Seq2[int, int] {
	return func(yield func(i, j int) bool) {
		for i := range p.Size() {
			for j := i + 1; j < p.Size() && p.involves(use, i); j++ {
				if p.involves(use, j) && !yield(i, j) {
					return
				}
			}
		}
	}
}

func (p *Plan) involves(use Use, line int) bool { return use != WhenInserted || p.Insertions[line] > 0 }

// givesPair reports whether the request has a duplication for two lines.
func (r *Request) givesPair(i, j int) bool {
	m, cells := r.Size(), r.Duplications.Values
	return len(cells) == m*m && (!math.IsNaN(cells[i*m+j]) || !math.IsNaN(cells[j*m+i]))
}

func (p *Plan) readDuplications(use Use) error {
	r, m, involved := p.Request, p.Size(), 0
	for i := range m {
		if p.involves(use, i) {
			involved++
		}
	}
	imputing := r.ImputeDuplications == imputeByHong
	switch given := r.Duplications; {
	case use == Ignored || involved < 2 || given.IsZero() && use == Optional && !imputing:
		return nil
	case given.IsZero():
		return fault.Invalid("/duplications", "duplications is missing; give a %d × %d matrix of the shares that see each pair of vehicles", m, m)
	case !given.HasShape(m, m):
		return fault.Invalid("/duplications"+given.Ragged, "duplications must have %d rows of %d cells, one for each vehicle and then each channel; write null in an empty cell", m, m)
	}
	p.Duplications = make([]float64, m*m)
	for cell := range p.Duplications {
		p.Duplications[cell] = math.NaN()
	}
	var faults Complaints
	cells, whole := r.Duplications.Values, r.Whole()
	for i, j := range p.Pairs(use) {
		value, mirror := cells[i*m+j], cells[j*m+i]
		if math.IsNaN(value) {
			value = mirror
		}
		switch gap := math.Abs(value - mirror); {
		case value < 0 || value > whole:
			faults.Add(p.DuplicationPointer(i, j), "%s: the duplication %s", p.PairLabel(i, j), r.outsideWhole(value))
			faults.SettledBy("unit")
		case gap > mirrorTolerance*value && gap > mirrorTolerance*mirror:
			faults.Add(fault.Pointer("duplications", j, i), "%s: the duplication is %.10g above the diagonal and %.10g below; make them equal, or one null",
				p.PairLabel(i, j), value, mirror)
		case math.IsNaN(value) && use != Optional && !imputing:
			faults.Add(p.DuplicationPointer(i, j), "%s: the duplication is missing; give it, or set impute_duplications to hong", p.PairLabel(i, j))
		}
		if faults.Enough() {
			break
		}
		p.setDuplication(i, j, value/whole)
	}
	return fault.Of(fault.InvalidRequest, faults)
}

// checkPairs refuses a duplication outside its bounds, unless it is a zero that is about to be imputed.
func (p *Plan) checkPairs() error {
	if p.Duplications == nil {
		return nil
	}
	var faults Complaints
	imputing := p.Request.ImputeDuplications == imputeByHong
	for i, j := range p.Pairs(Required) {
		least, most := DuplicationBounds(p.R1[i], p.R1[j])
		below, above := Roundoff, Roundoff*most
		if p.Tolerance > 0 {
			below, above = p.Tolerance*most, p.Tolerance*most
		}
		if d := p.Duplication(i, j); (d < least-below || d > most+above) && (d != 0 || !imputing) {
			audiences := "audiences"
			if j >= len(p.Insertions) {
				audiences = "audiences (a channel's is the first point of its curve)"
			}
			faults.Add(p.DuplicationPointer(i, j), "%s: the duplication %s must lie between %s and %s, given %s of %s and %s; correct one of the three",
				p.PairLabel(i, j), p.Stated(d), p.Stated(least), p.Stated(most), audiences, p.Stated(p.R1[i]), p.Stated(p.R1[j]))
			if faults.Enough() {
				break
			}
		}
	}
	return fault.Of(fault.ImpossibleData, faults)
}

// imputeDuplications gives each zero or unknown pair the ratio to chance that the others have (Hong, 1998, p. 238).
func (p *Plan) imputeDuplications(use Use) error {
	if p.Duplications == nil || p.Request.ImputeDuplications != imputeByHong {
		return nil
	}
	var observed, byChance float64
	for i, j := range p.Pairs(use) {
		if d := p.Duplication(i, j); d > 0 {
			observed, byChance = observed+d, byChance+p.R1[i]*p.R1[j]
		}
	}
	if byChance == 0 {
		return fault.Invalid("/impute_duplications", "hong learns from the duplications above 0, and the plan has none; give at least one, or set impute_duplications to none")
	}
	var named []string
	imputed := 0
	for i, j := range p.Pairs(use) {
		if p.Duplication(i, j) > 0 {
			continue
		}
		least, most := DuplicationBounds(p.R1[i], p.R1[j])
		p.setDuplication(i, j, min(max(p.R1[i]*p.R1[j]/byChance*observed, least), most))
		if imputed++; imputed <= fault.MaxFields {
			named = append(named, p.PairLabel(i, j))
		}
	}
	if imputed > len(named) {
		named = append(named, fmt.Sprintf("%d more pairs", imputed-len(named)))
	}
	if imputed > 0 {
		p.Warnings.Add("duplications_imputed", "zero or unknown duplications were set to %.4g times the product of the audiences, for: %s",
			observed/byChance, strings.Join(named, "; "))
	}
	return nil
}

// HofmansOverlap is a pair's duplication times the coefficient that makes NetAudience exact for that pair.
func (p *Plan) HofmansOverlap(i, j int) float64 {
	both, d := p.R1[i]+p.R1[j], p.Duplication(i, j)
	return d * (both / (both - d))
}

// UnknownPairs counts the pairs without a duplication.
func (p *Plan) UnknownPairs() (count int) {
	if p.Duplications == nil {
		return p.Size() * (p.Size() - 1) / 2
	}
	for _, duplication := range p.Duplications {
		if math.IsNaN(duplication) {
			count++
		}
	}
	return (count - p.Size()) / 2
}

// NetAudience is Agostini's A²/(A + kD), from the gross audience A and the weighted duplication kD.
func NetAudience(gross, weightedDuplication float64) float64 {
	return gross / (1 + weightedDuplication/gross)
}
