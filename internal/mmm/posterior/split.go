package posterior

import (
	"math"

	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// The data see only the sum of a channel's effect and its allowance, which makes a thin, curved ridge of the two. So
// the target's coordinate is that sum F, in the target's unit, and the allowance's is the causal share f:
//
//	target = F·f,   allowance = F·(1 − f)·toShare
//
// An experiment sees the target itself. A tested channel keeps that as a coordinate, and its allowance's is F·toShare.

// splits reports whether a term's target and allowance can be so joined.
func splits(term *mmm.Term) bool {
	open := func(role mmm.Role) bool {
		if !term.Free(role) {
			return false
		}
		low, high := term.Priors[role].Support()
		return low == 0 && math.IsInf(high, 1)
	}
	return open(mmm.Target) && open(mmm.Allowance)
}

// split turns F and f, which stand in p's target and allowance, into those, and adds the log Jacobian.
func (t *termState) split(p *mmm.TermParams, logDensity *num.LogSum) {
	t.fittedTotal = p.Target
	p.Target, p.Allowance = t.fittedTotal*p.Allowance, t.fittedTotal*(1-p.Allowance)*t.toShare
	logDensity.Times(t.fittedTotal)
}

// backSplit turns the gradient by the target and the allowance into that by F and f.
func (t *termState) backSplit(dp *mmm.TermParams) {
	share, dAllowance := t.links[t.causal].value, dp.Allowance*t.toShare
	dp.Target, dp.Allowance = dp.Target*share+dAllowance*(1-share)+1/t.fittedTotal, (dp.Target-dAllowance)*t.fittedTotal
}

// join undoes split.
func (t *termState) join(p *mmm.TermParams) {
	total := p.Target + p.Allowance/t.toShare
	p.Target, p.Allowance = total, p.Target/total
}
