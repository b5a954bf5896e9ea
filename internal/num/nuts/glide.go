package nuts

import "math/rand/v2"

const (
	// turnEvery is how often a path is left to find its own length. Such a path also gets out of a sharp place
	// in which every glide is refused.
	turnEvery = 5
	// glideShare of such a path's duration is about how far its draw lies from its start.
	glideShare = 0.47
	// A glide lasts at least this long, in the metric's units, in which a normal's orbit takes 2π. Means gain from more and
	// variances from less. The warm-up learns variances.
	keptGlide, learningGlide = 2.6, 1.7
	// glideJitter is the most by which a glide is longer or shorter than that, so that none keeps step with an orbit.
	glideJitter = 0.3
	// longestGlide is in steps. A density that needs more is far from normal, and one bad step would waste them all.
	longestGlide = 24
)

// advance takes a chain to its next draw. A No-U-Turn path spends half of its gradients on learning when to stop, so
// most draws are glides, as long as the warm-up's No-U-Turn paths found useful (Wu, Stoehr and Robert, 2018).
func (t *tree) advance(c *chain, jumps []Jump, how stride) outcome {
	t.jump(&c.point, jumps, c.rng)
	if c.moves++; c.moves%turnEvery != 0 && how.steps(how.duration) <= longestGlide {
		return t.glide(&c.point, how, c.rng)
	}
	met := t.transition(&c.point, how, c.rng)
	c.turns, c.turningTime = c.turns+1, c.turningTime+float64(met.steps)*how.size
	return met
}

// steps is how many a duration takes, as far as the depth allows.
func (s stride) steps(duration float64) float64 {
	return min(max(duration/s.size, 1), float64(int(1)<<s.depth))
}

// glide follows a path whose length is drawn beforehand, and moves to its end by Metropolis's rule.
func (t *tree) glide(at *point, how stride, rng *rand.Rand) (met outcome) {
	end := &t.ends[0]
	end.launch(at, rng)
	energy, duration := end.energy, how.duration*(1+glideJitter*(2*rng.Float64()-1))
	for range int(how.steps(duration) + rng.Float64()) {
		if !t.proceed(end, how, energy, &met) {
			return met
		}
	}
	if end.energy-energy < rng.ExpFloat64() {
		at.set(&end.point)
	}
	return met
}
