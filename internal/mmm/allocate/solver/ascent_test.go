package solver

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// On concave curves that add up, the two searches must agree: on the best outcome, and on which limits can be met.
func TestAscentAgreesWithTheSplit(t *testing.T) {
	const channelCount, geoCount = 3, 4
	r, solved := rand.New(rand.NewPCG(5, 5)), 0
	for trial := range 300 {
		total := float64(10 + r.IntN(40))
		p := &Polytope{Total: Limits{total, total}, Partitions: make([][]*Group, 2)}
		var sums [2][]Limits
		for partition, count := range []int{channelCount, geoCount} {
			for range count {
				sums[partition] = append(sums[partition], randomLimits(r))
				p.Partitions[partition] = append(p.Partitions[partition], &Group{Limits: sums[partition][len(sums[partition])-1]})
			}
		}
		var outlets []Outlet
		for cell := range channelCount * geoCount {
			o := Outlet{cell / geoCount, cell % geoCount, hillCurve{20 + 60*r.Float64(), 3 + 20*r.Float64(), 1}}
			channel, geo := p.Partitions[0][o.Channel], p.Partitions[1][o.Geo]
			outlets, channel.Cells, geo.Cells = append(outlets, o), append(channel.Cells, cell), append(geo.Cells, cell)
			p.Cells, p.Scale = append(p.Cells, Limits{0, math.Inf(1)}), append(p.Scale, 1+5*r.Float64())
		}
		s := NewSplit(outlets, sums[0], sums[1], total, meter(t))
		short, _, _ := s.MeetLowerLimits()
		feasible := short == nil
		if feasible {
			reached, _ := s.HoldTotal(total)
			feasible = reached == total
		}
		a := NewAscent(p, meter(t))
		a.Surface = func(gradient, spends []float64) (outcome float64, _ error) {
			for cell, o := range outlets {
				outcome, gradient[cell] = outcome+o.Curve.Value(spends[cell]), o.Curve.Slope(spends[cell]+1e-12)
			}
			return outcome, nil
		}
		if unmet, _ := a.Start(p.Scale); feasible != (unmet == nil) {
			t.Fatalf("trial %d: %g within %v: unmet %v", trial, total, sums, unmet)
		}
		if !feasible {
			continue
		}
		for _, goal := range []func(Search) error{
			func(s Search) error { return s.MaximizeTotal(total) },
			func(s Search) error { return s.MaximizeAtPrice(2) },
			func(s Search) error { return MaximizeAtROI(s, 3.5) },
		} {
			if err := errors.Join(goal(s), goal(a)); err != nil {
				t.Fatal(err)
			}
			near(t, fmt.Sprint("outcome of trial ", trial), a.Outcome(), s.Outcome(), 1e-4)
			if _, gap := p.furthest(a.Spends); !(gap <= 1e-8) {
				t.Errorf("trial %d ends %g outside its limits", trial, gap)
			}
		}
		solved++
	}
	if solved < 50 {
		t.Fatalf("only %d problems had a solution", solved)
	}
}
