package counts

import (
	"math"

	"reachmix/internal/num"
)

// The search for the size, and the thresholds at which the fit is Poisson.
const (
	leastLogSize, mostLogSize = -16, 25
	poissonLogSize            = 24.5
	leastLikelihoodGain       = 1e-8
	atEndOfRange              = 1e-4
)

// sample is a histogram of counts. With Aⱼ the number of people above j, the log-likelihood is Poisson's plus
//
//	Σ Aⱼ·log(1 + j/size) + n·size·(x − log(1 + x)) − n·mean·log(1 + x),  x = mean/size
//
// a form in which no large terms cancel as the size grows.
type sample struct {
	people  float64
	total   float64 // of the counts
	ordered float64 // Σ count·(count − 1)
	above   []float64
}

func newSample(histogram []int) sample {
	s := sample{above: make([]float64, len(histogram)-1)}
	for count := len(histogram) - 1; count >= 0; count-- {
		x, people := float64(count), float64(histogram[count])
		s.people, s.total, s.ordered = s.people+people, s.total+people*x, s.ordered+people*x*(x-1)
		if count > 0 {
			s.above[count-1] = s.people
		}
	}
	return s
}

func (s sample) mean() float64 { return s.total / s.people }

// overdispersed compares the variance, with divisor n, to the mean, in whole numbers so that a tie is exact.
func (s sample) overdispersed() bool { return s.people*s.ordered > s.total*s.total }

func (s sample) poissonLogLikelihood() float64 {
	sum := s.total * (math.Log(s.mean()) - 1)
	for j, people := range s.above {
		sum -= people * math.Log(float64(j+1))
	}
	return sum
}

func (s sample) gainOverPoisson(size float64) float64 {
	x := s.mean() / size
	sum := s.people*size*logGap(x) - s.total*math.Log1p(x)
	for j, people := range s.above {
		sum += people * math.Log1p(float64(j)/size)
	}
	return sum
}

// score is the slope of the log-likelihood in log size.
func (s sample) score(size float64) float64 {
	sum := s.people * size * logGap(s.mean()/size)
	for j, people := range s.above {
		sum -= people * float64(j) / (size + float64(j))
	}
	return sum
}

// information is minus its curvature.
func (s sample) information(size float64) float64 {
	x := s.mean() / size
	sum := s.people * size * (x*x/(1+x) - logGap(x))
	for j, people := range s.above {
		shifted := size + float64(j)
		sum -= people * float64(j) * size / (shifted * shifted)
	}
	return sum
}

// logGap is x − log(1 + x), by its series where the difference would cancel.
func logGap(x float64) float64 {
	if x > 0.01 {
		return x - math.Log1p(x)
	}
	sum := 0.0
	for k := 10.0; k >= 2; k-- {
		sum = 1/k - x*sum
	}
	return x * x * sum
}

// bestSize maximises the likelihood. It gives an infinite size and no gain at the Poisson boundary, and stops early
// when check fails.
func (s sample) bestSize(check func() error) (size, gain float64, err error) {
	if !s.overdispersed() {
		return math.Inf(1), 0, nil
	}
	logSize := float64(mostLogSize)
	if s.score(math.Exp(mostLogSize)) < 0 {
		var bracketed bool
		logSize, bracketed = num.Root(func(logSize float64) float64 {
			if err = check(); err != nil {
				return 0
			}
			size := math.Exp(logSize)
			return (1 + size) * s.score(size) // the score alone fades to 0 on the Poisson side
		}, leastLogSize, mostLogSize, 1e-11)
		if !bracketed {
			logSize = leastLogSize
		}
	}
	size = math.Exp(logSize)
	if gain = s.gainOverPoisson(size); logSize > poissonLogSize || gain <= leastLikelihoodGain {
		return math.Inf(1), 0, err
	}
	return size, gain, err
}
