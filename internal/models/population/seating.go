package population

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// seating says which kinds of one line's users make up each class. A class sits between two nodes of the line's latent
// normal, a node's people spread over the cells around it, and the cells are dealt to the kinds by rank. The kinds
// therefore always have their own shares, wherever the classes sit: no other line can change this one's curve.
type seating struct {
	node []int32   // by class
	part []float64 // by class: how far it is toward the next node
	// A node's people go to the cells from its own index on, in these shares.
	kernel     []float64
	mass       []float64 // by cell
	deals      []deal
	first, end int // the nodes in use

	byKind, byCell, byNode []float64 // scratch
	convolver              num.Convolver
}

// deal gives a share of a cell's people to a kind.
type deal struct {
	cell, kind int32
	share      float64
}

// newSeating is for classes within which the latent normal has this variance.
func newSeating(classes int, variance float64) *seating {
	const vector = 16
	variance = max(variance, 1e-6)
	radius := int(4.5*math.Sqrt(variance)/gridStep) + 1
	kernel := make([]float64, (2*radius+vector)/vector*vector)
	for d := range radius + 1 {
		kernel[radius+d] = math.Exp(-float64(d*d) * gridStep * gridStep / (2 * variance))
		kernel[radius-d] = kernel[radius+d]
	}
	floats.Scale(1/floats.Sum(kernel), kernel)
	return seatingOver(classes, gridPoints, kernel)
}

func seatingOver(classes, nodes int, kernel []float64) *seating {
	cells := nodes + len(kernel)
	space := make([]float64, classes+2*cells+nodes+1)
	take := func(n int) (part []float64) {
		part, space = space[:n:n], space[n:]
		return part
	}
	return &seating{
		node: make([]int32, classes), part: take(classes), kernel: kernel,
		mass: take(cells), byCell: take(cells), byNode: take(nodes + 1), end: 1,
	}
}

// place seats the first classes at these values of the latent normal, plus a shift.
func (s *seating) place(positions []float64, shift float64) {
	nodes, parts := s.node[:len(positions)], s.part[:len(positions)]
	least, most := int32(gridPoints), int32(0)
	for q, z := range positions {
		at := clamp((z+shift+gridEnd)*(1/gridStep), 0, gridPoints-1-1e-9)
		node := int32(at)
		nodes[q], parts[q] = node, at-float64(node)
		least, most = min(least, node), max(most, node)
	}
	for _, node := range s.node[len(positions):] {
		most = max(most, node)
	}
	s.first, s.end = int(least), int(most)+2
}

// weigh finds how many people the classes put in each cell.
func (s *seating) weigh(mass, weights []float64) {
	clear(s.byNode)
	weights, parts := weights[:len(s.node)], s.part[:len(s.node)]
	for q, node := range s.node {
		pair, next := s.byNode[node:][:2], weights[q]*parts[q]
		pair[0] += weights[q] - next
		pair[1] += next
	}
	clear(mass)
	s.convolver.Add(mass[s.first:], s.byNode[s.first:s.end], s.kernel)
}

// deal shares the cells out among the kinds by rank. It starts from the heavy users, whose small shares matter most.
func (s *seating) deal(shares []float64) {
	deals := slices.Grow(s.deals[:0], len(s.mass)+len(shares))
	kind := len(shares) - 1
	room := shares[kind]
	for cell := len(s.mass) - 1; cell >= 0; cell-- {
		left, mass := 1.0, s.mass[cell]
		for kind > 0 && left*mass > room {
			share := room / mass
			deals = append(deals, deal{int32(cell), int32(kind), share})
			left, kind = left-share, kind-1
			room = shares[kind]
		}
		deals = append(deals, deal{int32(cell), int32(kind), left})
		room -= left * mass
		if room < 0 {
			room = 0
		}
	}
	s.deals = deals
}

// onto is the same seats among the kinds of another habit.
func (s *seating) onto(shares []float64) *seating {
	other := *s
	other.deals = nil
	other.deal(shares)
	return &other
}

// kindsAmong is the share of each of so many kinds, when the classes have these weights.
func (s *seating) kindsAmong(weights []float64, kinds int) []float64 {
	s.weigh(s.byCell, weights)
	shares := make([]float64, kinds)
	for _, d := range s.deals {
		shares[d.kind] += d.share * s.byCell[d.cell]
	}
	return shares
}

// spread writes each class's mean of a value that is given by kind.
func (s *seating) spread(byClass, byKind []float64) {
	clear(s.byCell)
	for _, d := range s.deals {
		s.byCell[d.cell] += d.share * byKind[d.kind]
	}
	for h := s.first; h < s.end; h++ {
		s.byNode[h] = num.Dot(s.kernel, s.byCell[h:])
	}
	byClass, parts := byClass[:len(s.node)], s.part[:len(s.node)]
	for q, node := range s.node {
		pair := s.byNode[node:][:2]
		byClass[q] = (1-parts[q])*pair[0] + parts[q]*pair[1]
	}
}

// spreadRows is spread for a row of values of each kind, as far as the nodes. The result starts at the first in use.
func (s *seating) spreadRows(byKind []float64, width int, space *arena) (byNode []float64) {
	kernel := plan.WithoutTail(s.kernel, 0, 1)
	cells := s.end - s.first + len(kernel)
	byCell := zeros(&space.byCell, cells*width)
	for _, d := range s.deals {
		if cell := int(d.cell) - s.first; cell >= 0 && cell < cells {
			floats.AddScaled(byCell[cell*width:][:width], d.share, byKind[int(d.kind)*width:][:width])
		}
	}
	byNode = space.take((s.end - s.first) * width)
	for h := range s.end - s.first {
		num.CombineRows(byNode[h*width:][:width], kernel, byCell[h*width:])
	}
	return byNode
}

// reserveNode adds a node whose people are all of one kind, for classes that are added after the deal.
func (s *seating) reserveNode(kind int) (node int32) {
	node = int32(len(s.mass))
	for cell := range s.kernel {
		s.deals = append(s.deals, deal{node + int32(cell), int32(kind), 1})
	}
	s.mass = append(s.mass, make([]float64, len(s.kernel)+1)...)
	s.byCell, s.byNode, s.end = make([]float64, len(s.mass)), make([]float64, len(s.mass)), int(node)+2
	return node
}
