package population

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/num"
	"reachmix/internal/num/numtest"
)

func fitted(t testing.TB, survey Survey) *Population {
	t.Helper()
	survey.Lines = slices.Clone(survey.Lines)
	p, err := Fit(t.Context(), budget.Unlimited(), &survey)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func distribution(t testing.TB, p *Population, insertions ...int) []float64 {
	t.Helper()
	var amounts []float64
	for _, n := range insertions {
		amounts = append(amounts, float64(n))
	}
	shares, err := p.Distribution(t.Context(), budget.Unlimited(), amounts, math.Inf(1))
	if err != nil {
		t.Fatal(err)
	}
	return shares
}

func reach(t testing.TB, p *Population, insertions ...int) float64 {
	t.Helper()
	return floats.Sum(distribution(t, p, insertions...)[1:])
}

func asInsertions(_, n int) float64 { return float64(n) }

func pick(rng *rand.Rand, usual float64, edges ...float64) float64 {
	if rng.IntN(3) == 0 {
		return edges[rng.IntN(len(edges))]
	}
	return usual
}

// wildSurvey has duplications anywhere inside their own bounds, so that together they are mostly impossible.
func wildSurvey(rng *rand.Rand, m int) Survey {
	s := Survey{Lines: make([]Line, m), Duplications: make([]float64, m*m)}
	for i := range m {
		a := pick(rng, math.Pow(rng.Float64(), 2), 0, 1e-200, 1e-15, 1e-6, 0.01, 0.5, 0.5, 0.999, 1-1e-11, 1)
		s.Lines[i] = Line{Audience: a, Loyalty: pick(rng, math.Pow(rng.Float64(), 2), 0, 0, 1e-9, 0.02, 1)}
		for j := range i {
			b := s.Lines[j].Audience
			least, most := max(0, min(a, b)-(1-max(a, b))), min(a, b)
			d := pick(rng, least+rng.Float64()*(most-least), least, most, a*b, math.NaN())
			s.Duplications[i*m+j], s.Duplications[j*m+i] = d, d
		}
	}
	return s
}

// usualSurvey has correlations that steady chances can carry.
func usualSurvey(rng *rand.Rand, m int) Survey {
	s := Survey{Lines: make([]Line, m), Duplications: make([]float64, m*m)}
	tie := make([]float64, m)
	for i := range m {
		v := Line{Audience: 0.02 + 0.2*rng.Float64(), Loyalty: 0.1 + 0.3*rng.Float64()}
		s.Lines[i], tie[i] = v, (0.4+0.4*rng.Float64())*math.Sqrt(v.Loyalty*v.Audience*(1-v.Audience))
		for j := range i {
			d := v.Audience*s.Lines[j].Audience + tie[i]*tie[j]*(0.9+0.2*rng.Float64())
			s.Duplications[i*m+j], s.Duplications[j*m+i] = d, d
		}
	}
	return s
}

func randomSchedule(rng *rand.Rand, m int) []int {
	insertions := make([]int, m)
	for i := range insertions {
		insertions[i] = int(pick(rng, float64(rng.IntN(6)), 0, 1, 1, 2, fewInsertions, fewInsertions+1))
	}
	return insertions
}

func TestTwoVehiclesMeetAnyPossibleDuplication(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	rng, worst := rand.New(rand.NewPCG(1, 1)), 0.0
	for range 3000 {
		s := wildSurvey(rng, 2)
		if math.IsNaN(s.Duplications[1]) {
			continue
		}
		got, want := reach(t, fitted(t, s), 1, 1), s.Lines[0].Audience+s.Lines[1].Audience-s.Duplications[1]
		if worst = max(worst, math.Abs(got-want)); !(worst <= 1e-4) {
			t.Fatalf("%+v: reach %v, want %v", s, got, want)
		}
	}
	t.Logf("largest miss: %.2g", worst)
}

func TestUsualDuplicationsAreMet(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, m := range []int{2, 3, 4, 6, 10} {
		s := usualSurvey(rng, m)
		p := fitted(t, s)
		for i, got := range p.overlaps(p.seen(&s)) {
			if want := s.Duplications[i*m:][:i]; !floats.EqualApprox(got, want, 1e-4) {
				t.Errorf("%d vehicles: duplications %v, want %v", m, got, want)
			}
		}
	}
}

func TestAudiencesAndLoyaltiesAreExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for range 400 {
		m := 1 + rng.IntN(6)
		s := wildSurvey(rng, m)
		if varied := slices.DeleteFunc(slices.Clone(s.Lines), func(l Line) bool { return l.Audience < leastAudience || l.Audience > mostAudience }); len(varied) == 2 { // where a duplication that contradicts r2 prevails
			s = usualSurvey(rng, m)
		}
		p := fitted(t, s)
		for i, v := range s.Lines {
			for n, want := range []float64{0, v.Audience, v.Audience * (1 + (1-v.Audience)*(1-v.Loyalty))} {
				insertions := make([]int, m)
				insertions[i] = n
				if got := reach(t, p, insertions...); !numtest.Near(got, want, 1e-11*want) {
					t.Fatalf("%+v: %d insertions of vehicle %d reach %v, want %v", s, n, i, got, want)
				}
			}
		}
	}
}

func TestDistributionsAreValid(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 4))
	for range 400 {
		m := 1 + rng.IntN(7)
		s, insertions := wildSurvey(rng, m), randomSchedule(rng, m)
		shares, mean := distribution(t, fitted(t, s), insertions...), 0.0
		for i, n := range insertions {
			mean += float64(n) * s.Lines[i].Audience
		}
		if !(floats.Min(shares) >= 0 && math.Abs(floats.Sum(shares)-1) < 1e-12 && math.Abs(num.MeanLevel(shares)-mean) <= 1e-11*mean) {
			t.Fatalf("%+v × %v: %v has not the mean %v", s, insertions, shares, mean)
		}
	}
}

func TestReachRisesWithDiminishingReturns(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 5))
	for range 200 {
		m := 1 + rng.IntN(5)
		s := wildSurvey(rng, m)
		tally, earlier := fitted(t, s).NewTally(1, asInsertions), slices.Repeat([]float64{1}, m)
		for range 40 {
			for i, n := range tally.Counts() {
				gain := tally.ReachWith(i, n+1) - tally.Reach()
				if !(gain >= -1e-14 && gain <= earlier[i]+1e-14) {
					t.Fatalf("%+v × %v: vehicle %d adds %v, after %v", s, tally.Counts(), i, gain, earlier[i])
				}
				earlier[i] = gain
			}
			i := rng.IntN(m)
			tally.Set(i, tally.Counts()[i]+1)
		}
	}
}

func TestOrderOfVehiclesIsIrrelevant(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 6))
	for range 100 {
		m := 2 + rng.IntN(10)
		s, insertions := wildSurvey(rng, m), randomSchedule(rng, m)
		for i := range s.Lines {
			s.Lines[i].Name = string(rune('a' + i))
		}
		order := rng.Perm(m)
		var shuffled Survey
		var moved []int
		for _, i := range order {
			shuffled.Lines, moved = append(shuffled.Lines, s.Lines[i]), append(moved, insertions[i])
			for _, j := range order {
				shuffled.Duplications = append(shuffled.Duplications, s.Duplications[i*m+j])
			}
		}
		if a, b := distribution(t, fitted(t, s), insertions...), distribution(t, fitted(t, shuffled), moved...); !floats.EqualApprox(a, b, 1e-13) {
			t.Fatalf("%+v in the order %v: %v, against %v", s, order, b, a)
		}
	}
}

func TestIndependentInsertionsAreBinomial(t *testing.T) {
	p := fitted(t, Survey{Lines: []Line{{Audience: 0.5}, {Audience: 0.1}}, Duplications: []float64{0, 0.05, 0.05, 0}})
	want := []float64{0.9 / 8, 2.8 / 8, 3.0 / 8, 1.2 / 8, 0.1 / 8}
	if got := distribution(t, p, 3, 1); !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The first n of n + 1 insertions, drawn at random, are n insertions: this ties the two ways of computing together.
func TestManyInsertionsContinueFew(t *testing.T) {
	p := fitted(t, usualSurvey(rand.New(rand.NewPCG(1, 7)), 1))
	const n = fewInsertions
	few, many := distribution(t, p, n), distribution(t, p, n+1)
	for x, got := range few {
		if want := (many[x]*float64(n+1-x) + many[x+1]*float64(x+1)) / (n + 1); !numtest.Near(got, want, 1e-12) {
			t.Errorf("%d contacts: %v, want %v", x, got, want)
		}
	}
}

func TestTallyAgreesWithTheDistribution(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 8))
	for range 40 {
		m, depth := 1+rng.IntN(7), 1+rng.IntN(5)
		p := fitted(t, wildSurvey(rng, m))
		tally := p.NewTally(depth, asInsertions)
		atLeast := func(insertions []int, contacts int) float64 {
			shares := distribution(t, p, insertions...)
			return floats.Sum(shares[min(contacts, len(shares)):])
		}
		for range 6 {
			insertions, i := randomSchedule(rng, m), rng.IntN(m)
			tally.SetAll(insertions)
			if got, want := tally.AtLeast(1), atLeast(insertions, 1); !numtest.Near(got, want, 1e-12*want) {
				t.Fatalf("%v: reach %v, want %v", insertions, got, want)
			}
			insertions[i] = rng.IntN(4)
			if got, want := tally.ReachWith(i, insertions[i]), atLeast(insertions, depth); !numtest.Near(got, want, 1e-12) {
				t.Fatalf("%v: %d+ reach %v, want %v", insertions, depth, got, want)
			}
		}
	}
}

func TestTallyAllocatesNothingOnceWarm(t *testing.T) {
	tally := fitted(t, usualSurvey(rand.New(rand.NewPCG(1, 9)), 5)).NewTally(3, asInsertions)
	step := func() {
		for i := range 10 {
			tally.Set(i%5, 1+i/5)
			tally.ReachWith(4-i%5, 3)
		}
	}
	step()
	if allocations := testing.AllocsPerRun(5, step); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestLevelsOfManyInsertionsAreBetaBinomial(t *testing.T) {
	for _, chance := range []float64{1e-12, 1e-4, 0.03, 0.6, 1 - 1e-9} {
		for _, stickiness := range []float64{1e-15, 1e-8, 0.002, 0.3, mostStickiness} {
			for _, n := range []int{33, 201, 3000} {
				concentration := (1 - stickiness) / stickiness
				shape := betabinomial.Shape{Alpha: num.Float(concentration * chance), Beta: num.Float(concentration * (1 - chance)), Mean: chance, Kind: betabinomial.Interior}
				got, want := make([]float64, n+1), shape.Probabilities(n)
				reach := betaBinomial(got, float64(n), chance, stickiness)
				if !floats.EqualApprox(got, want, 1e-9) || !numtest.Near(reach, floats.Sum(want[1:]), 1e-11*reach) {
					t.Errorf("%d insertions at %v, %v: %v with the reach %v, want %v", n, chance, stickiness, got[:3], reach, want[:3])
				}
			}
		}
	}
}
