package counts

import "math"

// law is a Negative-Binomial: Poisson counts whose rate follows a Gamma law. An infinite size is the Poisson limit.
type law struct {
	mean, size float64
}

// workPerStep prices one step of a walker.
const workPerStep = 3

// scale is that of the Gamma law: the far tail falls by a factor e every scale+1 contacts or sooner.
func (l law) scale() float64 { return l.mean / l.size }

func (l law) variance() float64 { return l.mean * (1 + l.scale()) }

func (l law) logZero() float64 {
	if scale := l.scale(); scale > 0 {
		return -l.mean * (math.Log1p(scale) / scale)
	}
	return -l.mean
}

func (l law) reach() float64 { return -math.Expm1(l.logZero()) }

// beyond is a count that at most exp(−logOdds) of people exceed, by Bernstein's inequality.
func (l law) beyond(logOdds float64) float64 {
	return math.Ceil(l.mean + math.Sqrt(2*logOdds)*math.Sqrt(l.variance()) + logOdds*(1+l.scale()))
}

// walker steps through the probabilities of 0, 1, 2… contacts by the ratio of neighbours. It carries its own
// power of two, since a large mean starts far below the range of float64.
type walker struct {
	contacts        float64
	rise, slope     float64 // the ratio to the next is (rise + slope·contacts)/(contacts + 1)
	fraction, power float64
	reachedSoFar    float64 // the share with at least one and fewer than contacts
}

func (l law) walker() walker {
	scale := l.scale()
	w := walker{rise: l.mean / (1 + scale), slope: scale / (1 + scale), fraction: math.Exp(l.logZero())}
	if w.fraction < 1/rescale {
		exponent := l.logZero() / math.Ln2
		w.power = rescalePower * math.Ceil(exponent/rescalePower)
		w.fraction = math.Exp2(exponent - w.power)
	}
	return w
}

const (
	rescalePower = 800
	rescale      = 0x1p800
	// vanishing is under any probability worth reporting, and above those that rounding would keep from fading.
	vanishing = 1e-305
)

func (w *walker) probability() float64 {
	switch w.power {
	case 0:
		return w.fraction
	case -rescalePower:
		return w.fraction / rescale
	}
	return 0
}

func (w *walker) step() {
	if w.contacts > 0 {
		w.reachedSoFar += w.probability()
	}
	w.fraction *= (w.rise + w.slope*w.contacts) / (w.contacts + 1)
	w.contacts++
	if w.power < 0 && w.fraction > 1 {
		w.fraction, w.power = w.fraction/rescale, w.power+rescalePower
	} else if w.power == 0 && w.fraction < vanishing {
		w.fraction = 0
	}
}

// tail is the share with the walker's contacts or more. A small one is summed, not left over from the rest.
func (w walker) tail(reach float64, check func() error) (float64, error) {
	const smallTail, negligible = 0.01, 1e-17
	if rest := reach - w.reachedSoFar; rest > smallTail*reach {
		return rest, nil
	}
	w.reachedSoFar = 0
	for w.probability() > negligible*w.reachedSoFar*(1-w.slope) {
		if w.step(); int(w.contacts)%stepsPerCheck == 0 {
			if err := check(); err != nil {
				return 0, err
			}
		}
	}
	return w.reachedSoFar, nil
}

// mostTailSteps bounds the steps of that sum, per contact before it: a small tail starts over a scale out.
const mostTailSteps = 30
