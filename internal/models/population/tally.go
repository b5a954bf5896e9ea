package population

import (
	"math/bits"
	"slices"

	"reachmix/internal/num"
)

// cachedCells bounds the vehicles' tails that a tally remembers.
const cachedCells = 1 << 21

// Tally follows a schedule through many small changes, and gives its reach at up to depth contacts. It keeps the
// vehicles at the leaves of a binary tree and recomputes only what a change has made stale.
type Tally struct {
	population  *Population
	depth       int
	insertions  []int
	nodes       []node        // the root is 1, node k has the children 2k and 2k + 1, and the second half are the leaves
	version     int           // counts the changes
	cache       map[int]tails // by n·vehicles + vehicle
	zeros, ones []float64
	work        float64
}

type node struct {
	inside, insideSpace tails // the contacts from the vehicles under the node
	stale               bool

	outside, outsideSpace tails // the contacts from all other vehicles
	outsideVersion        int

	// The reach of outside with one more vehicle is base plus the dot product of lever and that vehicle's tails.
	base         float64
	lever        []float64
	leverVersion int
}

// NewTally starts with no insertions. The caller reserves TallyCells, and spends TakeWork.
func (p *Population) NewTally(depth int) *Tally {
	leaves := 1 << bits.Len(uint(len(p.habits)-1))
	return &Tally{
		population: p, depth: depth, version: 1,
		insertions: make([]int, len(p.habits)), nodes: make([]node, 2*leaves), cache: map[int]tails{},
		zeros: make([]float64, len(p.weights)), ones: slices.Repeat([]float64{1}, len(p.weights)),
	}
}

// TallyCells is the memory of a tally of m vehicles that is asked about so many counts of their insertions in all.
func TallyCells(m, depth int, counts float64) float64 {
	size := float64(depth) * classes
	return 4*float64(m)*size + min(counts*size, cachedCells)
}

// MergeWork prices the merging of two parts of a schedule. A change takes one for each level of the tree.
func MergeWork(depth int) float64 { return 20 + 0.1*float64(depth)*float64(depth+1)*classes }

// ProbeWork prices ReachWith where nothing is stale.
func ProbeWork(depth int) float64 { return 40 + 0.12*float64(depth)*classes }

// TakeWork returns the work done since it was last called.
func (t *Tally) TakeWork() (work float64) {
	work, t.work = t.work, 0
	return work
}

// Insertions is the present schedule. It changes with Set.
func (t *Tally) Insertions() []int { return t.insertions }

// Set changes a vehicle's insertions.
func (t *Tally) Set(vehicle, n int) {
	if t.insertions[vehicle] == n {
		return
	}
	t.insertions[vehicle] = n
	t.version++
	for k := len(t.nodes)/2 + vehicle; k > 0; k /= 2 {
		t.nodes[k].stale = true
	}
}

// SetAll changes the whole schedule.
func (t *Tally) SetAll(insertions []int) {
	for vehicle, n := range insertions {
		t.Set(vehicle, n)
	}
}

// AtLeast is the share of people with that many contacts or more, from 1 to the depth.
func (t *Tally) AtLeast(contacts int) float64 { return t.share(t.inside(1), contacts) }

// Reach is AtLeast the depth.
func (t *Tally) Reach() float64 { return t.AtLeast(t.depth) }

// Alone is the reach of n insertions of a vehicle and nothing else.
func (t *Tally) Alone(vehicle, n int) float64 { return t.share(t.tailsOf(vehicle, n), t.depth) }

// ReachWith is the reach if one vehicle had n insertions instead.
func (t *Tally) ReachWith(vehicle, n int) float64 {
	// The vehicles without insertions all have the whole schedule outside them, so they share the unused node 0.
	k := 0
	if t.insertions[vehicle] > 0 {
		k = len(t.nodes)/2 + vehicle
	}
	at := &t.nodes[k]
	if at.leverVersion != t.version {
		t.setLever(at, t.outside(k))
	}
	t.work += ProbeWork(t.depth)
	if n == 0 {
		return at.base
	}
	return min(1, at.base+num.Dot(at.lever, t.tailsOf(vehicle, n)))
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
	return min(1, num.Dot(t.population.weights, t.level(of, contacts)))
}

func (t *Tally) newTails() tails { return make(tails, t.depth*len(t.population.weights)) }

func (t *Tally) tailsOf(vehicle, n int) tails {
	if n == 0 {
		return nil
	}
	key := n*len(t.insertions) + vehicle
	if known, ok := t.cache[key]; ok {
		return known
	}
	result := t.population.habits[vehicle].tails(n, t.depth)
	if len(t.cache)*len(result) > cachedCells {
		clear(t.cache)
	}
	t.cache[key] = result
	t.work += CountWork(float64(n), t.depth)
	return result
}

func (t *Tally) inside(k int) tails {
	at := &t.nodes[k]
	if at.stale {
		if vehicle := k - len(t.nodes)/2; vehicle >= 0 {
			at.inside = t.tailsOf(vehicle, t.insertions[vehicle])
		} else {
			at.inside = t.merge(&at.insideSpace, t.inside(2*k), t.inside(2*k+1))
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
	for c := 1; c <= t.depth; c++ {
		sum, before := t.level(*space, c), t.level(a, c)
		for x := range c {
			num.AddGapProducts(sum, before, t.level(a, x), t.level(a, x+1), t.level(b, c-x))
			before = sum
		}
	}
	t.work += MergeWork(t.depth)
	return *space
}

// setLever weighs each class's chance of being exactly 1, 2… contacts short of the depth.
func (t *Tally) setLever(at *node, others tails) {
	if at.lever == nil {
		at.lever = t.newTails()
	}
	weights := t.population.weights
	at.base, at.leverVersion = t.share(others, t.depth), t.version
	if others == nil {
		clear(at.lever)
		copy(t.level(at.lever, t.depth), weights)
		return
	}
	for x := range t.depth {
		num.AddGapProducts(t.level(at.lever, t.depth-x), t.zeros, t.level(others, x), t.level(others, x+1), weights)
	}
	t.work += 2 * ProbeWork(t.depth)
}
