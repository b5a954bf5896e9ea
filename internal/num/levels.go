package num

// TailSums turns the probabilities of 0, 1, 2… into those of that many or more. Summing from the far end keeps
// small tails accurate.
func TailSums(probabilities []float64) []float64 {
	tails := make([]float64, len(probabilities))
	sum := 0.0
	for level := len(probabilities) - 1; level > 0; level-- {
		sum += probabilities[level]
		tails[level] = min(sum, 1)
	}
	tails[0] = 1
	return tails
}

// MeanLevel is the mean of a distribution over 0, 1, 2…
func MeanLevel(probabilities []float64) (mean float64) {
	for level, probability := range probabilities {
		mean += float64(level) * probability
	}
	return mean
}
