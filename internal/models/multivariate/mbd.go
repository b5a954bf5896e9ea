package multivariate

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"strings"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

var mbd = &plan.Method{
	Name: "mbd",
	About: plan.About{
		Title:     "Multivariate Beta-Binomial (MBD)",
		Needs:     severalPartialAudiencesInWords + " Every set of three or more needs a mean duplication no lower than its mean audience squared.",
		Assumes:   "The overlap of three or more vehicles is that of their average Beta-Binomial. The mean contacts are not kept, and the order matters.",
		Source:    "Cheong (2007), doctoral dissertation; Cheong, Leckenby and Eakin (2011), Journal of Advertising 40(1)",
		Arguments: aggregationArguments,
	},
	Reads: aggregationReads(conditionalTolerance),
	Cost:  mbdCost,
	Run:   runMBD,
}

const (
	// subsetShrink is Cheong's: an overlap above that of one of its subsets is set to this part of it.
	subsetShrink = 0.99
	// firstOrderSuffices is the most vehicles for which that check alone keeps every pattern's share possible.
	firstOrderSuffices = 3
)

// PeelStep spreads one vehicle's insertions.
type PeelStep struct {
	PeeledVehicle     int    `json:"peeled_vehicle"`
	Mechanism         string `json:"mechanism"`
	RemainingVehicles int    `json:"remaining_vehicles"`
}

// MBDParameters are those of MBD.
type MBDParameters struct {
	Aggregation
	Steps []PeelStep `json:"steps"`
}

func mbdCost(p *plan.Plan) budget.Cost {
	m := float64(p.Size())
	sets := math.Exp2(m)
	levels, work := 1.0, sets*(15+2*m)
	for left, vehicle := range slices.Backward(orderOf(p).Order) {
		taps := float64(p.Insertions[vehicle]) + 1
		work += math.Exp2(float64(left)) * (2*num.ConvolutionWork(levels, taps) + 0.5*levels)
		levels += taps - 1
	}
	return budget.InTurn(jointCost(p), budget.Cost{Cells: max(sets, (m+1)*levels), Work: work})
}

func runMBD(ctx context.Context, b *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	j, err := newOrderedJoint(ctx, b, p, anyEigenvalue)
	if err != nil {
		return nil, err
	}
	patterns, err := j.seenByAll()
	if err != nil {
		return nil, err
	}
	j.toExactPatterns(patterns)
	peeler, parameters := j.newPeeler(patterns)
	result, diagnostics, err := j.adjustedResult(peeler.contacts(0, 0, 0))
	if err != nil {
		return nil, err
	}
	result.Parameters, result.Diagnostics = parameters, diagnostics
	if p.Size() > firstOrderSuffices {
		result.Warnings.Add("mbd_first_order", "with %d vehicles the imputed overlaps are checked only against their immediate subsets, and may be inconsistent; read the diagnostics", p.Size())
	}
	return result, nil
}

// seenByAll gives, for each set of vehicles as a bit mask, the share that sees one insertion of every one of them.
func (j *joint) seenByAll() ([]float64, error) {
	m := j.Size()
	shares := make([]float64, 1<<m)
	shares[0] = 1
	// Counting up, a set follows the set without its lowest member with no other of that size in between,
	// so sums by size are enough.
	audiences, duplications := make([]float64, m+1), make([]float64, m+1)
	for set := uint(1); set < uint(len(shares)) && j.Did(float64(2*m)); set++ {
		size, lowest := bits.OnesCount(set), bits.TrailingZeros(set)
		audience, duplication, row := audiences[size-1]+j.R1[lowest], duplications[size-1], j.duplicationRow(lowest)
		for rest := set & (set - 1); rest != 0; rest &= rest - 1 {
			duplication += row[bits.TrailingZeros(rest)]
		}
		audiences[size], duplications[size] = audience, duplication
		switch size {
		case 1:
			shares[set] = audience
		case 2:
			shares[set] = duplication
		default:
			audience, duplication = audience/float64(size), duplication/float64(size*(size-1)/2)
			shape, exists := betabinomial.FromReach(audience, 2*audience-duplication)
			if !exists {
				return nil, fault.NotApplicable("/duplications", "the mean duplication among %s is %s, below the %s that chance gives their mean audience, so no Beta-Binomial imputes their overlap; %s",
					j.setLabel(set), j.Stated(duplication), j.Stated(audience*audience), plan.OtherModel)
			}
			shares[set] = belowSubsets(shares, set, shape.SeesAll(size))
		}
	}
	return shares, j.Err()
}

// belowSubsets is Cheong's first-order check. It visits the members from the last to the first, and that order matters.
func belowSubsets(shares []float64, set uint, share float64) float64 {
	for rest := set; rest != 0; {
		member := uint(1) << (bits.Len(rest) - 1)
		if subset := shares[set^member]; share > subset*(1+plan.Roundoff) {
			share = subsetShrink * subset
		}
		rest ^= member
	}
	return share
}

func (j *joint) setLabel(set uint) string {
	var labels []string
	for ; set != 0; set &= set - 1 {
		labels = append(labels, j.Label(bits.TrailingZeros(set)))
	}
	return strings.Join(labels, ", ")
}

// toExactPatterns turns "sees all of the set" into "sees the set and no other" by Waring's inclusion and exclusion,
// one vehicle at a time.
func (j *joint) toExactPatterns(shares []float64) {
	for bit := 1; bit < len(shares) && j.Did(float64(len(shares))/2); bit *= 2 {
		for start := 0; start < len(shares); start += 2 * bit {
			without := shares[start : start+bit]
			for i, with := range shares[start+bit:][:len(without)] {
				without[i] -= with
			}
		}
	}
	for pattern, share := range shares {
		if share < 0 && share > -j.Tolerance {
			shares[pattern] = 0
		}
	}
}
