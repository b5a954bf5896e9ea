package population

import (
	"math/bits"
	"slices"

	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// cachedCells bounds the lines' tails that a tally remembers.
const cachedCells = 1 << 21

// Tally follows a schedule through many small changes, and gives its reach at up to depth contacts. It keeps the
// lines at the leaves of a binary tree and recomputes only what a change has made stale.
type Tally struct {
	Size
	weights     []float64
	amount      Amounts
	fill        func(dst tails, line int, amount float64) (moreWork float64)
	counts      []int
	nodes       []node        // the root is 1, node k has the children 2k and 2k + 1, and the second half are the leaves
	version     int           // counts the changes
	cache       map[int]tails // by n·lines + line
	zeros, ones []float64
	work        float64
}

type node struct {
	inside, insideSpace tails // the contacts from the lines under the node
	stale               bool

	outside, outsideSpace tails // the contacts from all other lines
	outsideVersion        int

	// The reach of outside with one more line is base plus the dot product of lever and that line's tails.
	base         float64
	lever        []float64
	leverVersion int
}

// tails holds, level by level from 1 to a tally's depth, each class's chance of that many contacts or more. Reach is
// then a sum of positive terms, so tiny audiences keep their accuracy. Nil stands for no contacts.
type tails []float64

// Amounts turns a tally's count of a line into an amount of it.
type Amounts func(line, count int) float64

// NewTally starts with every count at 0. The caller reserves its Size's Cells, and spends TakeWork.
func (p *Population) NewTally(depth int, amount Amounts) *Tally {
	return newTally(Size{depth, len(p.weights), 1}, p.weights, len(p.lines), amount, func(dst tails, line int, amount float64) float64 {
		p.lines[line].tails(dst, len(p.weights), depth, amount)
		return capWork(p.lines[line].cap)
	})
}

func newTally(size Size, weights []float64, lines int, amount Amounts, fill func(tails, int, float64) float64) *Tally {
	leaves := 1 << bits.Len(uint(lines-1))
	return &Tally{
		Size: size, weights: weights, amount: amount, fill: fill, version: 1,
		counts: make([]int, lines), nodes: slices.Repeat([]node{{stale: true}}, 2*leaves), cache: map[int]tails{},
		zeros: make([]float64, len(weights)), ones: slices.Repeat([]float64{1}, len(weights)),
	}
}

// Size is what a tally's work and memory depend on.
type Size struct{ Depth, classes, weeks int }

// SizeOf bounds that of a tally of a plan, before its fit.
func SizeOf(p *plan.Plan, depth int, weekly bool) Size {
	if weekly {
		return Size{depth, int(classesOf(p)), p.Weeks}
	}
	return Size{depth, int(classesOf(p)), 1}
}

func classesOf(p *plan.Plan) float64 {
	if p.Panel != nil {
		return float64(max(classes, len(p.Panel.Weights)))
	}
	return classes
}

func (s Size) cells() float64 { return float64(s.Depth) * float64(s.classes) * float64(s.weeks) }

// Cells is the memory of a tally of m lines that is asked about so many of their counts in all.
func (s Size) Cells(m int, counts float64) float64 {
	return 4*float64(m)*s.cells() + min(counts*s.cells(), cachedCells)
}

// CountWork prices the first use of one count of a line.
func (s Size) CountWork() float64 { return float64(s.weeks)*(2000+800*float64(s.Depth)) + 2*s.cells() }

// MergeWork prices the merging of two parts of a schedule. A change takes one for each level of the tree.
func (s Size) MergeWork() float64 { return 20 + 0.1*float64(s.Depth+1)*s.cells() }

// ProbeWork prices ReachWith where nothing is stale.
func (s Size) ProbeWork() float64 { return 40 + 0.12*s.cells() }

// TakeWork returns the work done since it was last called.
func (t *Tally) TakeWork() (work float64) {
	work, t.work = t.work, 0
	return work
}

// Counts is the present schedule. It changes with Set.
func (t *Tally) Counts() []int { return t.counts }

// Set changes a line's count.
func (t *Tally) Set(line, n int) {
	if t.counts[line] == n {
		return
	}
	t.counts[line] = n
	t.version++
	for k := len(t.nodes)/2 + line; k > 0; k /= 2 {
		t.nodes[k].stale = true
	}
}

// SetAll changes the whole schedule.
func (t *Tally) SetAll(counts []int) {
	for line, n := range counts {
		t.Set(line, n)
	}
}

// AtLeast is the share of people with that many contacts or more, from 1 to the depth.
func (t *Tally) AtLeast(contacts int) float64 { return t.share(t.inside(1), contacts) }

// Reach is AtLeast the depth.
func (t *Tally) Reach() float64 { return t.AtLeast(t.Depth) }

// Alone is the reach of n of a line and nothing else.
func (t *Tally) Alone(line, n int) float64 { return t.share(t.tailsOf(line, n), t.Depth) }

// ReachWith is the reach if one line had n instead.
func (t *Tally) ReachWith(line, n int) float64 {
	// The lines of which nothing is bought all have the whole schedule outside them, so they share the unused node 0.
	k := 0
	if t.amount(line, t.counts[line]) > 0 {
		k = len(t.nodes)/2 + line
	}
	at := &t.nodes[k]
	if at.leverVersion != t.version {
		t.setLever(at, t.outside(k))
	}
	t.work += t.ProbeWork()
	own := t.tailsOf(line, n)
	return min(1, at.base+num.Dot(own, at.lever))
}

func (t *Tally) level(of []float64, contacts int) []float64 {
	if contacts == 0 {
		return t.ones
	}
	size := len(t.ones)
	return of[(contacts-1)*size : contacts*size]
}

func (t *Tally) share(of tails, contacts int) float64 {
	if of == nil {
		return 0
	}
	return min(1, num.Dot(t.weights, t.level(of, contacts)))
}

func (t *Tally) newTails() tails { return make(tails, t.Depth*len(t.weights)) }

func (t *Tally) tailsOf(line, n int) tails {
	key := n*len(t.counts) + line
	if known, ok := t.cache[key]; ok {
		return known
	}
	amount := t.amount(line, n)
	if amount == 0 {
		return nil
	}
	result := t.newTails()
	t.work += t.fill(result, line, amount)
	if len(t.cache)*len(result) > cachedCells {
		clear(t.cache)
	}
	t.cache[key] = result
	t.work += t.CountWork()
	return result
}

func (t *Tally) inside(k int) tails {
	at := &t.nodes[k]
	if at.stale {
		if line := k - len(t.nodes)/2; line < 0 {
			at.inside = t.merge(&at.insideSpace, t.inside(2*k), t.inside(2*k+1))
		} else if line < len(t.counts) {
			at.inside = t.tailsOf(line, t.counts[line])
		}
		at.stale = false
	}
	return at.inside
}

func (t *Tally) outside(k int) tails {
	if k == 0 {
		return t.inside(1)
	}
	at := &t.nodes[k]
	if k > 1 && at.outsideVersion != t.version {
		at.outside, at.outsideVersion = t.merge(&at.outsideSpace, t.outside(k/2), t.inside(k^1)), t.version
	}
	return at.outside
}

// merge adds two independent counts: P(A + B ≥ c) = P(A ≥ c) + Σ P(A = x)·P(B ≥ c − x), over x < c.
func (t *Tally) merge(space *tails, a, b tails) tails {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	if *space == nil {
		*space = t.newTails()
	}
	for c := 1; c <= t.Depth; c++ {
		sum, before := t.level(*space, c), t.level(a, c)
		for x := range c {
			num.AddGapProducts(sum, before, t.level(a, x), t.level(a, x+1), t.level(b, c-x))
			before = sum
		}
	}
	t.work += t.MergeWork()
	return *space
}

// setLever weighs each class's chance of being exactly 1, 2… contacts short of the depth.
func (t *Tally) setLever(at *node, others tails) {
	if at.lever == nil {
		at.lever = t.newTails()
	}
	weights := t.weights
	at.base, at.leverVersion = t.share(others, t.Depth), t.version
	if others == nil {
		clear(at.lever)
		copy(t.level(at.lever, t.Depth), weights)
		return
	}
	for x := range t.Depth {
		num.AddGapProducts(t.level(at.lever, t.Depth-x), t.zeros, t.level(others, x), t.level(others, x+1), weights)
	}
	t.work += 2 * t.ProbeWork()
}
