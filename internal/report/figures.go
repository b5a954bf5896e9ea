// Package report describes each engine's result once, as a document: an answer in words, with warnings, tables and charts.
package report

import (
	"math"

	"reachmix/internal/num"
	doc "reachmix/internal/report/document"
)

// brief writes an amount for a sentence or a chart, where three digits are enough: 1.23M.
func brief(x float64) string {
	for i, suffix := range []string{"T", "B", "M", "k"} {
		unit := math.Pow10(12 - 3*i)
		if size := math.Abs(x); size >= max(0.9995*unit, 1e4) && size < 1e15 {
			return doc.Significant(x/unit, 3) + suffix
		}
	}
	return doc.Amount.Show(x)
}

// chance writes a probability that draws estimate, and so never claims certainty.
func chance(p float64) string {
	switch {
	case p > 0.99:
		return "over 99%"
	case p < 0.01:
		return "under 1%"
	}
	return doc.Fixed(100*p, 0) + "%"
}

func ratio(x num.Float) string { return doc.Ratio.Show(float64(x)) }

func wholePercent(share float64) string {
	if !num.Finite(share) {
		return doc.Share.Show(share)
	}
	return doc.Fixed(100*share, 0) + "%"
}
