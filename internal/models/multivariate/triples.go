package multivariate

import (
	"slices"

	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

const workPerTriple = 0.7

// checkTriples refuses three vehicles whose duplications leave a negative share somewhere. Only large overlaps or
// large audiences can, so ordinary plans cost m², not m³.
func (j *joint) checkTriples() error {
	if j.Size() < 3 {
		return nil
	}
	if err := j.checkSharedAudiences(); err != nil {
		return err
	}
	return j.checkRoomForThree()
}

func (j *joint) duplicationRow(vehicle int) []float64 {
	return j.Duplications[vehicle*j.Size():][:j.Size()]
}

// exceeds compares with the tolerance, which is relative to the least of the three audiences.
func (j *joint) exceeds(excess float64, a, b, c int) bool {
	return excess > j.Tolerance*min(j.R1[a], j.R1[b], j.R1[c])+4*num.Epsilon*max(j.R1[a], j.R1[b], j.R1[c])
}

// checkSharedAudiences holds d_ab + d_ac − d_bc ≤ p_a: what b and c take of a's audience must fit inside it.
func (j *joint) checkSharedAudiences() error {
	var partners []int
	for a, audience := range j.R1 {
		row, largest := j.duplicationRow(a), 0.0
		for _, d := range row {
			if d > largest {
				largest = d
			}
		}
		partners = partners[:0]
		for b, d := range row {
			if d+largest > audience {
				partners = append(partners, b)
			}
		}
		for at, b := range partners {
			rowOfB := j.duplicationRow(b)
			for _, c := range partners[:at] {
				if excess := row[b] + row[c] - rowOfB[c] - audience; excess > 0 && j.exceeds(excess, a, b, c) {
					return fault.Impossible(j.DuplicationPointer(c, b), "%s share %s and %s with %s, whose audience is %s, so their own duplication must be at least %s, not %s; correct one of the three",
						j.PairLabel(c, b), j.Stated(row[c]), j.Stated(row[b]), j.Label(a), j.Stated(audience), j.Stated(rowOfB[c]+excess), j.Stated(rowOfB[c]))
				}
			}
			if !j.Spent(workPerTriple * float64(at)) {
				return j.Err()
			}
		}
	}
	return nil
}

// checkRoomForThree holds p_a + p_b + p_c − d_ab − d_ac − d_bc ≤ 1: the three cannot reach more than everyone.
func (j *joint) checkRoomForThree() error {
	largest := slices.Max(j.R1)
	for a, b := range j.Pairs(plan.Required) {
		rowOfA, rowOfB := j.duplicationRow(a), j.duplicationRow(b)
		room := 1 - (j.R1[a] + j.R1[b] - rowOfA[b])
		if largest <= room {
			continue
		}
		for c := range a {
			if excess := j.R1[c] - rowOfA[c] - rowOfB[c] - room; excess > 0 && j.exceeds(excess, a, b, c) {
				return fault.Impossible(j.DuplicationPointer(a, b), "%s, %s overlap so little that they would reach %s, more than the whole population; raise their duplications or lower an audience",
					j.Label(c), j.PairLabel(a, b), j.Stated(1+excess))
			}
		}
		if !j.Spent(workPerTriple * float64(a)) {
			return j.Err()
		}
	}
	return nil
}
