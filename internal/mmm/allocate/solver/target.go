package solver

import (
	"math"

	"reachmix/internal/num"
)

// MostTrials bounds the totals, or the prices, tried for a target ROI.
const MostTrials = 60

// Search is a division of money that can be moved to the best one, within its limits.
type Search interface {
	// MaximizeTotal moves to the most outcome for a total that the limits allow.
	MaximizeTotal(amount float64) error
	// MaximizeAtPrice moves to the most outcome less price times the total, over every total that they allow.
	MaximizeAtPrice(price float64) error
	Outcome() float64
	Total() float64
	// Save returns the way back to the division as it stands.
	Save() (restore func())
}

// MaximizeAtROI moves to the division with the most outcome among those that return at least roi on their total or,
// if none does, to the one with the best return.
func MaximizeAtROI(s Search, roi float64) error {
	surplus := func() float64 { return s.Outcome() - roi*s.Total() }
	if err := s.MaximizeAtPrice(0); err != nil || surplus() >= 0 {
		return err
	}
	tooMuch := s.Total()
	if err := s.MaximizeAtPrice(roi); err != nil || s.Total() == 0 {
		return err
	}
	if surplus() < 0 {
		return maximizeROI(s)
	}
	var (
		enough, restore = s.Total(), s.Save()
		trials          int
		err             error
	)
	num.Root(func(amount float64) float64 {
		if trials++; err != nil || trials > MostTrials {
			return 0
		}
		if err = s.MaximizeTotal(amount); surplus() >= 0 && s.Total() >= enough {
			enough, restore = s.Total(), s.Save()
		}
		// Aiming a hair above the target lets a trial that falls on the root count as meeting it.
		const hair = 1e-8
		if gap := surplus() - hair*roi*amount; math.Abs(gap) > hair*roi*amount {
			return gap
		}
		return 0
	}, enough, tooMuch, 1e-9*tooMuch)
	restore()
	return err
}

// maximizeROI prices money at the return so far until that stops rising (Dinkelbach's method).
func maximizeROI(s Search) error {
	for range MostTrials {
		roi, restore := s.Outcome()/s.Total(), s.Save()
		if err := s.MaximizeAtPrice(roi); err != nil {
			return err
		}
		if !(s.Outcome()/s.Total() > roi+optimalityGap*math.Abs(roi)) {
			restore()
			break
		}
	}
	return nil
}
