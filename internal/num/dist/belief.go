package dist

import (
	"math"

	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// A range holds 90%, with 5% beyond each end.
const rangeTail = 0.05

// belief is a distribution as people state one: by its 90% range, or by its mean and standard deviation. Its family is
// left to the parameter that it is about.
type belief struct {
	form          beliefForm
	first, second float64 // low and high, or mean and sd
}

type beliefForm int

const (
	byFamily beliefForm = iota
	byRange
	byMoments
)

func (b belief) parameters() []parameter {
	if b.form == byRange {
		return []parameter{{"low", b.first, false}, {"high", b.second, false}}
	}
	return []parameter{{"mean", b.first, false}, {"sd", b.second, true}}
}

// distribution keeps the belief, for Like. Until then it is taken to be about a positive number, such as an ROI.
func (b belief) distribution() Distribution {
	d := b.on(0, math.Inf(1))
	d.belief = b
	return d
}

// Like gives a distribution that was stated by its range or its moments the family that suits the values of another: a
// beta for shares, a lognormal for positive numbers, and else a normal. Any other stays as it is.
func (d Distribution) Like(model Distribution) Distribution {
	if d.belief.form == byFamily || d.belief.check("") != nil {
		return d
	}
	low, high := model.Support()
	if model.Fixed() {
		low, high = 0, math.Inf(1)
	}
	return d.belief.on(low, high)
}

func (b belief) check(pointer string) error {
	parameters := b.parameters()
	for _, p := range parameters {
		if !num.Finite(p.value) {
			return fault.Invalid(pointer+"/"+p.name, "a distribution without a family needs both %s and %s", parameters[0].name, parameters[1].name)
		}
	}
	if b.form == byRange && b.first >= b.second {
		return fault.Invalid(pointer+"/high", "the range from %g to %g is empty; high must be above low", b.first, b.second)
	}
	if b.form == byMoments && b.second <= 0 {
		return fault.Invalid(pointer+"/sd", "sd is %g and must be above 0", b.second)
	}
	return nil
}

// on falls back on the normal for a belief that reaches outside the values, which the caller may then refuse.
func (b belief) on(low, high float64) Distribution {
	z := num.NormalQuantile(1 - rangeTail)
	mean, sd := b.first, b.second
	if b.form == byRange {
		mean, sd = b.first/2+b.second/2, (b.second/2-b.first/2)/z
	}
	switch isShare := low == 0 && high == 1; {
	case b.check("") != nil:
	case isShare && b.form == byRange && b.first >= 0 && b.second <= 1:
		return betaOfRange(b.first, b.second)
	case isShare && b.form == byMoments && sd*sd < mean*(1-mean):
		size := mean*(1-mean)/(sd*sd) - 1
		return Beta(steady(mean*size), steady((1-mean)*size))
	case low == -1 && high == 1 && math.Abs(mean) < 1:
		return TruncatedNormal(steady(mean), steady(sd), low, high)
	case low < 0 || b.first < 0:
	case b.form == byRange && b.first == 0:
		return HalfNormal(steady(b.second / num.NormalQuantile(1-rangeTail/2)))
	case b.form == byRange:
		return LogNormal(steady((math.Log(b.first)+math.Log(b.second))/2), steady((math.Log(b.second)-math.Log(b.first))/(2*z)))
	case mean > 0:
		variance := math.Log1p(sd / mean * (sd / mean))
		return LogNormal(steady(math.Log(mean)-variance/2), steady(math.Sqrt(variance)))
	}
	return Normal(steady(mean), steady(sd))
}

// betaOfRange finds the size a+b at which, with the mean that puts 5% below low, another 5% is above high. An end at 0 or
// 1 cannot have that, and gets a shape of 1.
func betaOfRange(low, high float64) Distribution {
	switch {
	case low == 0 && high == 1:
		return Uniform(0, 1)
	case low == 0:
		return Beta(1, steady(math.Log(rangeTail)/math.Log1p(-high)))
	case high == 1:
		return Beta(steady(math.Log(rangeTail)/math.Log(low)), 1)
	}
	const tolerance, leastLogSize, mostLogSize, mostLogOdds = 1e-12, -3, 20, 25
	shapes := func(logSize, logOdds float64) (a, b float64) {
		return math.Exp(logSize) / (1 + math.Exp(-logOdds)), math.Exp(logSize) / (1 + math.Exp(logOdds))
	}
	below := func(x, logSize, logOdds float64) float64 {
		a, b := shapes(logSize, logOdds)
		return betaCDF(a, b, x)
	}
	oddsAt := func(logSize float64) float64 {
		logOdds, _ := num.Root(func(logOdds float64) float64 { return below(low, logSize, logOdds) - rangeTail }, -mostLogOdds, mostLogOdds, tolerance)
		return logOdds
	}
	logSize, _ := num.Root(func(logSize float64) float64 { return below(high, logSize, oddsAt(logSize)) - (1 - rangeTail) }, leastLogSize, mostLogSize, tolerance)
	a, b := shapes(logSize, oddsAt(logSize))
	return Beta(num.Significant(a, 7), num.Significant(b, 7))
}

// steady drops the last digits. Fingerprints hold a prior's parameters, so these must not depend on the processor.
func steady(value float64) float64 { return num.Significant(value, 12) }
