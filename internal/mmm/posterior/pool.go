package posterior

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"reachmix/internal/num"
)

// addPool adds the gamma density of each pooled ROI, and leaves its slopes with the terms and the scales.
func (d *density) addPool(logDensity *num.LogSum) {
	m, p := d.model, d.params
	if m.Pool.Empty() {
		return
	}
	mean, spread := p.Scales[m.Pool.From], p.Scales[m.Pool.From+1]
	shape := 1 / (spread * spread)
	count, sum, logs := 0.0, 0.0, num.NewLogSum()
	for i := range m.Paid {
		if roi := p.Terms[i].Target; m.Terms[i].Pooled {
			count, sum = count+1, sum+roi/mean
			logs.Times(roi / mean)
			d.states[i].dPool = (shape-1)/roi - shape/mean
		}
	}
	logSum, logShape := logs.Total(), math.Log(shape)
	logDensity.Add(count*(shape*logShape-num.LogGamma(shape)-math.Log(mean)) + (shape-1)*logSum - shape*sum)
	d.dParams.Scales[m.Pool.From] += shape * (sum - count) / mean
	d.dParams.Scales[m.Pool.From+1] -= 2 * shape / spread * (count*(logShape+1-mathext.Digamma(shape)) + logSum - sum)
}
