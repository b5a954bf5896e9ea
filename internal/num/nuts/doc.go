// Package nuts draws from a differentiable density by Hamiltonian Monte Carlo. The No-U-Turn sampler (Hoffman and Gelman,
// 2014), in the multinomial form of Betancourt (2017), makes some of the draws and sets the length of the others' paths.
package nuts

// Target is a density on the whole of ℝⁿ. It serves one goroutine, so it may own scratch space, but its results
// must not depend on earlier calls.
type Target interface {
	// LogDensity returns the log density at x, up to a constant, and fills grad with its gradient. A value that is
	// not finite marks a place that the sampler stays out of.
	LogDensity(x, grad []float64) float64
}
