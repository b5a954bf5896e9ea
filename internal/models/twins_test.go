package models

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/num/numtest"
)

// The twins follow the papers cell by cell, and share no arithmetic with the models.

type twin struct {
	n     []int
	p, r2 []float64
	d     func(i, j int) float64
}

func newTwin(r *plan.Request) twin {
	w := twin{d: func(i, j int) float64 { return r.Duplications.Values[i*len(r.Vehicles)+j] }}
	for _, v := range r.Vehicles {
		w.n, w.p, w.r2 = append(w.n, *v.Insertions), append(w.p, *v.R1), append(w.r2, *v.R2)
	}
	return w
}

// urn is Pólya's: the Beta-Binomial, one draw at a time.
type urn struct{ hits, misses, added float64 }

func newUrn(r1, r2 float64) urn {
	loyalty := (2*r1 - r2 - r1*r1) / (r1 * (1 - r1))
	if loyalty < 1e-9 {
		loyalty = 0
	}
	return urn{r1 * (1 - loyalty), (1 - r1) * (1 - loyalty), loyalty}
}

func (u urn) after(saw int) urn {
	return urn{u.hits + float64(saw)*u.added, u.misses + float64(1-saw)*u.added, u.added}
}

func (u urn) draws(n int) []float64 {
	levels := []float64{1}
	for drawn := range n {
		next := make([]float64, drawn+2)
		for x, share := range levels {
			chance := (u.hits + float64(x)*u.added) / (u.hits + u.misses + float64(drawn)*u.added)
			next[x], next[x+1] = next[x]+share*(1-chance), share*chance
		}
		levels = next
	}
	return levels
}

func (w twin) urn(i int) urn { return newUrn(w.p[i], w.r2[i]) }

func (w twin) marginal(i int) []float64 {
	if u := w.urn(i); u.hits > 1e-12 {
		return u.draws(w.n[i])
	}
	levels := make([]float64, w.n[i]+1)
	levels[0], levels[w.n[i]] = 1-w.p[i], w.p[i]
	return levels
}

func (w twin) total() (levels []float64) {
	levels = []float64{0}
	for _, n := range w.n {
		levels = append(levels, make([]float64, n)...)
	}
	return levels
}

func multiply(a, b []float64) []float64 {
	product := make([]float64, len(a)+len(b)-1)
	for i := range a {
		for j := range b {
			product[i+j] += a[i] * b[j]
		}
	}
	return product
}

func grid(tops []int) iter.Seq[[]int] {
	sizes := slices.Clone(tops)
	for i := range sizes {
		sizes[i]++
	}
	return slices.Values(combin.Cartesian(sizes))
}

func positive(levels []float64) []float64 {
	for i := range levels {
		levels[i] = max(0, levels[i])
	}
	floats.Scale(1/floats.Sum(levels), levels)
	return levels
}

// cell is Danaher's probability of x[k] contacts with each of the vehicles, given their marginals.
func (w twin) cell(vehicles []int, marginal func(int) []float64, x []int) float64 {
	share, factor, z := 1.0, 1.0, make([]float64, len(x))
	for a, i := range vehicles {
		f, variance := marginal(i), 0.0
		mean := float64(len(f)-1) * w.p[i]
		for level := range f {
			variance += f[level] * math.Pow(float64(level)-mean, 2)
		}
		share, z[a] = share*f[x[a]], (float64(x[a])-mean)/math.Sqrt(variance)
		for b, j := range vehicles[:a] {
			factor += z[a] * z[b] * (w.d(i, j) - w.p[i]*w.p[j]) / math.Sqrt(w.p[i]*(1-w.p[i])*w.p[j]*(1-w.p[j]))
		}
	}
	return share * factor
}

func (w twin) byAudience() []int {
	order := positions(len(w.n))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(w.p[b], w.p[a]) })
	return order
}

func (w twin) sainsbury() []float64 {
	levels := []float64{1}
	for i, n := range w.n {
		for range n {
			levels = multiply(levels, []float64{1 - w.p[i], w.p[i]})
		}
	}
	return levels
}

func (w twin) canex() []float64 {
	levels := w.total()
	for x := range grid(w.n) {
		total := 0
		for _, contacts := range x {
			total += contacts
		}
		levels[total] += max(0, w.cell(positions(len(x)), w.marginal, x))
	}
	return positive(levels)
}

// sequential fills each step's joint table so that it has both margins and the zero cell of the rule.
func (w twin) sequential(unreached func(vehicles []int) float64) []float64 {
	order := w.byAudience()
	g := w.marginal(order[0])
	for k := 1; k < len(order); k++ {
		f, zero := w.marginal(order[k]), unreached(order[:k+1])
		both := 1 - g[0] - f[0] + zero
		next := make([]float64, len(g)+len(f)-1)
		for x := range g {
			for y := range f {
				switch {
				case x == 0 && y == 0:
					next[0] = zero
				case y == 0:
					next[x] += (f[0] - zero) * g[x] / (1 - g[0])
				case x == 0:
					next[y] += (g[0] - zero) * f[y] / (1 - f[0])
				default:
					next[x+y] += both * g[x] / (1 - g[0]) * f[y] / (1 - f[0])
				}
			}
		}
		g = next
	}
	return g
}

func (w twin) csd() []float64 {
	return w.sequential(func(vehicles []int) float64 { return w.cell(vehicles, w.marginal, make([]int, len(vehicles))) })
}

func (w twin) msad() []float64 {
	return w.sequential(func(vehicles []int) float64 {
		var gross, overlap float64
		for a, i := range vehicles {
			gross += 1 - w.marginal(i)[0]
			for _, j := range vehicles[:a] {
				k := (w.p[i] + w.p[j]) / (w.p[i] + w.p[j] - w.d(i, j))
				overlap += k * w.d(i, j) * (1 - w.marginal(i)[0]) * (1 - w.marginal(j)[0]) / (w.p[i] * w.p[j])
			}
		}
		return 1 - gross*gross/(gross+overlap)
	})
}

func (w twin) cbd() []float64 {
	levels, all := w.total(), positions(len(w.n))
	for state := range grid(slices.Repeat([]int{1}, len(w.n))) {
		part := []float64{w.cell(all, func(i int) []float64 { return []float64{1 - w.p[i], w.p[i]} }, state)}
		for i, saw := range state {
			part = multiply(multiply(part, []float64{float64(1 - saw), float64(saw)}), w.urn(i).after(saw).draws(w.n[i]-1))
		}
		if later := floats.Sum(part[1:]); slices.Max(state) == 0 && !numtest.Near(later, 0, 1e-13) {
			zero := w.cell(all, w.marginal, state)
			floats.Scale((floats.Sum(part)-zero)/later, part)
			part[0] = zero
		}
		floats.Add(levels, part)
	}
	return positive(levels)
}

func (w twin) seenByAll(set uint) float64 {
	var members []int
	var audience, duplication float64
	for i := range w.n {
		if set>>i&1 == 1 {
			for _, j := range members {
				duplication += w.d(i, j)
			}
			members, audience = append(members, i), audience+w.p[i]
		}
	}
	size := len(members)
	if size < 3 {
		return []float64{1, audience, duplication}[size]
	}
	audience, duplication = audience/float64(size), duplication/float64(combin.Binomial(size, 2))
	share := newUrn(audience, 2*audience-duplication).draws(size)[size]
	for _, i := range slices.Backward(members) {
		if subset := w.seenByAll(set &^ (1 << i)); share > subset*(1+1e-13) {
			share = 0.99 * subset
		}
	}
	return share
}

func (w twin) mbd() []float64 {
	rows := map[uint][]float64{}
	for pattern := range uint(1 << len(w.n)) {
		share := 0.0
		for set := range uint(1 << len(w.n)) {
			if set&pattern == pattern {
				share += math.Pow(-1, float64(bits.OnesCount(set^pattern))) * w.seenByAll(set)
			}
		}
		if share < 0 && share > -1e-8 {
			share = 0
		}
		rows[pattern] = []float64{share}
	}
	for _, v := range slices.Backward(w.byAudience()) {
		u := w.urn(v)
		for pattern, missed := range rows {
			seen, peeled := rows[pattern|1<<v], []float64{1, 0, 0, 1}
			if pattern>>v&1 == 1 {
				continue
			}
			if w.n[v] > 1 {
				peeled = append(u.after(0).draws(w.n[v]), u.after(1).draws(w.n[v])...)
				for level := range seen {
					mass, heavy := missed[level]+seen[level], 0.0
					if mass > 0 && u.added > 0 {
						heavy = min(max((seen[level]/mass-u.hits)/u.added, 0), 1)
					}
					missed[level], seen[level] = mass*(1-heavy), mass*heavy
				}
			}
			rows[pattern] = multiply(missed, peeled[:w.n[v]+1])
			floats.Add(rows[pattern], multiply(seen, peeled[w.n[v]+1:]))
			delete(rows, pattern|1<<v)
		}
	}
	return positive(rows[0])
}

func TestFastAlgorithmsEqualTheirTwins(t *testing.T) {
	for model, bruteForce := range map[*plan.Method]func(twin) []float64{
		sainsbury: twin.sainsbury, canex: twin.canex, csd: twin.csd, msad: twin.msad, cbd: twin.cbd, mbd: twin.mbd,
	} {
		t.Run(model.Name, func(t *testing.T) {
			const plans = 150
			random, answered, truncated := rand.New(rand.NewPCG(7, 8)), 0, 0
			for range plans {
				vehicles := 2 + random.IntN(4)
				request := randomPlan(random, vehicles, []int{2: 30, 8, 4, 3}[vehicles])
				result, err := estimate(model, request)
				if fault.CodeOf(err) == fault.ModelNotApplicable {
					continue
				} else if err != nil {
					t.Fatal(err)
				}
				if answered++; result.Warnings.Has("canex_truncation") {
					truncated++
				}
				assertClose(t, "probabilities", result.Distribution.Probability, bruteForce(newTwin(request)), 1e-11)
			}
			if answered < plans/3 || model == canex && truncated < plans/10 {
				t.Errorf("%d plans were answered and %d truncated: too few to prove much", answered, truncated)
			}
		})
	}
}

func TestLongPlansEqualTheirTwins(t *testing.T) {
	t.Run("sainsbury drops only negligible ends", func(t *testing.T) {
		request := randomPlan(rand.New(rand.NewPCG(1, 1)), 9, 600)
		assertClose(t, "probabilities", mustEstimate(t, sainsbury, request).Distribution.Probability, newTwin(request).sainsbury(), 1e-13)
	})
	t.Run("canex takes its last vehicles in blocks", func(t *testing.T) {
		random, truncated := rand.New(rand.NewPCG(5, 6)), 0
		for range 30 {
			request := randomPlan(random, 6+random.IntN(2), 3)
			if result, err := estimate(canex, request); fault.CodeOf(err) != fault.ModelNotApplicable {
				assertClose(t, "probabilities", result.Distribution.Probability, newTwin(request).canex(), 1e-11)
				if result.Warnings.Has("canex_truncation") {
					truncated++
				}
			}
		}
		if truncated < 5 {
			t.Errorf("%d plans were truncated: too few to prove much", truncated)
		}
	})
	t.Run("csd by FFT keeps the mean and the variance", func(t *testing.T) {
		const n, r1, loyalty = 20_000, 0.01, 0.2
		result := mustEstimate(t, csd, uniformPlan(2, n, r1, loyalty, 0))
		var variance float64
		for contacts, share := range result.Distribution.Probability {
			variance += share * math.Pow(float64(contacts)-2*n*r1, 2)
		}
		assertClose(t, "moments", []float64{result.GRP / (200 * n * r1), variance / (2 * n * r1 * (1 - r1) * (1 + (n-1)*loyalty))}, []float64{1, 1}, 1e-9)
	})
}

func positions(n int) (all []int) {
	for i := range n {
		all = append(all, i)
	}
	return all
}
