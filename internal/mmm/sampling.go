package mmm

// Defaults of the sampling block.
const (
	DefaultChains = 4
	DefaultDraws  = 500
)

// Sampling is a request's sampling block. A zero count was left out.
type Sampling struct {
	Chains int `json:"chains,omitzero"`
	// Warmup is the number of discarded steps per chain; nil leaves it to the sampler.
	Warmup *int `json:"warmup,omitzero"`
	// Draws is the number kept per chain. Without it a fit goes on until it has converged.
	Draws int   `json:"draws,omitzero"`
	Seed  int64 `json:"seed,omitzero"`
	// Room, unless 0, is the most draws per chain that the caller has memory for, with all that it will make of them.
	Room int `json:"-"`
	// Depth, unless 0, holds each path to 2^Depth steps, for a caller that would rather have rough draws than wait.
	Depth int `json:"-"`
}

// ChainCount is the number of chains to run.
func (s Sampling) ChainCount() int {
	if s.Chains == 0 {
		return DefaultChains
	}
	return s.Chains
}

// DrawCount is the number of draws per chain to plan for. Without Draws, convergence decides how many a fit keeps.
func (s Sampling) DrawCount() int {
	if s.Draws == 0 {
		return DefaultDraws
	}
	return s.Draws
}

// Run is what the sampler tells of a fit beside its draws.
type Run struct {
	Seed                int64   `json:"seed"`
	Warmup              int     `json:"warmup"`
	Divergences         int     `json:"divergences"`
	GradientEvaluations int     `json:"gradient_evaluations"`
	Seconds             float64 `json:"seconds"`
	// LeastROIESS is the least effective sample size of an ROI, if a fit without a number of draws had to stop short
	// of the one it aims for. Otherwise it is 0.
	LeastROIESS float64 `json:"-"`
}
