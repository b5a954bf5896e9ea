package allocate

// curve is the expected outcome of an amount of money.
type curve interface {
	value(spend float64) float64
	slope(spend float64) float64
}

// envelope is the least concave curve above another, over a range of spend. Where an S-shaped curve sags, a straight
// bridge replaces it.
type envelope struct {
	under   curve
	bridges []bridge
}

type bridge struct{ start, end, height, slope float64 }

const (
	envelopeSamples = 128
	// sagNoise is the relative depth below which a sag is rounding or interpolation error.
	sagNoise = 1e-8
)

func newEnvelope(under curve, lower, upper float64) *envelope {
	e := &envelope{under: under}
	if upper <= lower {
		return e
	}
	spends, values := make([]float64, envelopeSamples+1), make([]float64, envelopeSamples+1)
	var size float64
	for i := range spends {
		// Samples crowd towards the lower end, because a range may reach far past the curve's bend.
		share := float64(i) / envelopeSamples
		spends[i] = lower + (upper-lower)*share*share*share
		values[i] = under.value(spends[i])
		size = max(size, values[i], -values[i])
	}
	next := hullSuccessors(values, func(i int) float64 { return spends[i] })
	for i := 0; i < envelopeSamples; i = next[i] {
		j := next[i]
		span := bridge{spends[i], spends[j], values[i], (values[j] - values[i]) / (spends[j] - spends[i])}
		for between := i + 1; between < j; between++ {
			if span.value(spends[between])-values[between] > sagNoise*size {
				e.bridges = append(e.bridges, span)
				break
			}
		}
	}
	return e
}

// hullSuccessors gives, for each point but the last, the later point that it climbs to most steeply.
func hullSuccessors(values []float64, position func(i int) float64) []int {
	last := len(values) - 1
	next := make([]int, last)
	rise := func(i, j int) float64 { return (values[j] - values[i]) / (position(j) - position(i)) }
	for i := last - 1; i >= 0; i-- {
		j := i + 1
		for j < last && !(rise(i, j) >= rise(j, next[j])) {
			j = next[j]
		}
		next[i] = j
	}
	return next
}

func (b bridge) value(spend float64) float64 { return b.height + b.slope*(spend-b.start) }

func (e *envelope) bridgeAt(spend float64) (bridge, bool) {
	for _, b := range e.bridges {
		if b.start <= spend && spend <= b.end {
			return b, true
		}
	}
	return bridge{}, false
}

func (e *envelope) value(spend float64) float64 {
	if b, ok := e.bridgeAt(spend); ok {
		return b.value(spend)
	}
	return e.under.value(spend)
}

func (e *envelope) slope(spend float64) float64 {
	if b, ok := e.bridgeAt(spend); ok {
		return b.slope
	}
	return e.under.slope(spend)
}
