package evaluation

import (
	"math"

	"reachmix/internal/num"
)

// Score is how far one predicted contact distribution is from the observed one. The two relative errors are those
// of Kim (2005, pp. 117-118).
type Score struct {
	ObservedReach      float64 `json:"observed_reach"`
	PredictedReach     float64 `json:"predicted_reach"`
	ReachSignedError   float64 `json:"reach_signed_error"`
	ReachAbsoluteError float64 `json:"reach_absolute_error"`
	RelativeReachError float64 `json:"kim_relative_reach_error"`
	// The rest are undefined for a prediction of reach alone.
	DistributionError num.Float `json:"kim_distribution_error"`
	TotalVariation    num.Float `json:"total_variation"`
	CellMAE           num.Float `json:"cell_mae"`
}

// LeastReach is the observed reach at or under which relative errors mean nothing.
const LeastReach = 0x1p-52

// Compare scores two lists of probabilities of equal length, from zero contacts up. Reach is 1 − P(0), so that
// rounded tables are judged as printed; the observed one must be above LeastReach.
func Compare(observed, predicted []float64) Score {
	s := Score{ObservedReach: 1 - observed[0], PredictedReach: 1 - predicted[0]}
	s.ReachSignedError = s.PredictedReach - s.ObservedReach
	s.ReachAbsoluteError = math.Abs(s.ReachSignedError)
	s.RelativeReachError = s.ReachAbsoluteError / s.ObservedReach
	amongReached := 0.0
	for contacts := 1; contacts < len(observed); contacts++ {
		amongReached += math.Abs(observed[contacts] - predicted[contacts])
	}
	distance := amongReached + math.Abs(observed[0]-predicted[0])
	s.DistributionError = num.Float(amongReached / s.ObservedReach)
	s.TotalVariation, s.CellMAE = num.Float(distance/2), num.Float(distance/float64(len(observed)))
	return s
}
