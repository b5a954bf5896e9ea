package mmm

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"

	"reachmix/internal/num/dist"
)

// hashV1 is the whole of a version-1 fingerprint's hash. It is frozen, with the scaling that it leaves out: users keep
// it with their draws. It covers only what was stated, or follows from it in exactly rounded steps.
func (m *Model) hashV1() string {
	hash := sha256.New()
	f := fingerprinter{bufio.NewWriter(hash)}
	data := m.Data
	// Names are in hex, because what %q escapes changes with each version of Unicode.
	fmt.Fprintf(f, "%x %s %d %s %s ", data.Geos, data.MediaTimes, data.Lag, data.KPIType, m.Spec.Origin.Experiments)
	fmt.Fprintln(f, data.HasRevenuePerKPI, m.Window, m.BaselineGeo, m.Sigmas, m.Time.Knots(), m.Constraint != nil, m.Spec.HillBeforeAdstock)
	f.numbers(data.KPI, data.RevenuePerKPI, m.Training, data.Population)
	f.priors(m.Blocks[0].Prior, m.TauPrior, m.SigmaPrior)
	for i := range m.Terms {
		term := &m.Terms[i]
		fmt.Fprintf(f, "%x %s %s %t %t %t %t\n",
			term.Name, term.Group, term.PriorType, term.LogNormal, term.Saturates, term.PerHead, term.CalibrationPeriod)
		stated := [...]dist.Distribution{
			term.Priors[Alpha], term.Priors[EC], term.Priors[Slope], term.Priors[Target], term.Priors[Level], term.Priors[Spread],
		}
		const target = 3
		if term.Group.Paid() && (m.hasTotalMediaPrior() || slices.Contains(m.Spec.Origin.Calibrated, term.Name)) {
			stated[target] = dist.Distribution{}
		}
		f.priors(stated[:]...)
		switch {
		case i < m.Channels:
			fmt.Fprintln(f, term.Media.Spec().Decay)
			f.numbers(data.Channels[i].Exposure, data.Channels[i].Frequency, term.Spend)
		case i < m.Treated:
			f.numbers(data.Treatments[i-m.Channels].Values, []float64{term.BaselineValue})
		default:
			f.numbers(data.Controls[i-m.Treated].Values)
		}
	}
	f.Flush()
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

type fingerprinter struct{ *bufio.Writer }

func (f fingerprinter) numbers(series ...[]float64) {
	for _, values := range series {
		fmt.Fprintln(f, len(values))
		for _, value := range values {
			if value == 0 {
				value = 0 // −0 is 0
			}
			_, _ = f.Write(binary.LittleEndian.AppendUint64(f.AvailableBuffer(), math.Float64bits(value)))
		}
	}
}

func (f fingerprinter) priors(priors ...dist.Distribution) {
	digest, _ := Digest(priors) // checked priors are finite, and so have JSON
	fmt.Fprintln(f, digest)
}
