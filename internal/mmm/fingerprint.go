package mmm

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"

	"reachmix/internal/dist"
)

// Fingerprint identifies the data and the spec by what they mean, so it survives another row order, file format or
// way of stating the same spec. Users keep fingerprints with their draws: what is hashed must never change, and a
// new option may add to it only when it is not at its default.
func (m *Model) Fingerprint() string {
	hash := sha256.New()
	f := fingerprinter{bufio.NewWriter(hash)}
	data := m.Data
	fmt.Fprintf(f, "%q %d %d %q ", data.Geos, data.MediaTimes, m.Lag, data.KPIType)
	fmt.Fprintln(f, m.Window, m.BaselineGeo, m.Sigmas, m.Knots.Periods, m.Constraint != nil, m.Spec.HillBeforeAdstock)
	f.exact(data.KPI, data.RevenuePerKPI, m.Training, data.Population)
	f.priors(m.KnotPrior, m.TauPrior, m.SigmaPrior)
	for i := range m.Terms {
		term := &m.Terms[i]
		fmt.Fprintf(f, "%q %s %s %t %t %t %t\n",
			term.Name, term.Group, term.PriorType, term.LogNormal, term.Saturates, term.PerHead, term.CalibrationPeriod)
		f.priors(term.Priors[:]...)
		switch {
		case i < m.Channels:
			fmt.Fprintln(f, term.Media.Spec().Decay)
			f.exact(data.Channels[i].Exposure, term.Frequency, term.Spend)
		case i < m.Treated:
			f.exact(data.Treatments[i-m.Channels].Values, []float64{term.BaselineValue})
		default:
			f.exact(data.Controls[i-m.Treated].Values)
		}
	}
	f.Flush()
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

type fingerprinter struct{ *bufio.Writer }

func (f fingerprinter) exact(series ...[]float64) {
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

// priors are rounded, because the last digits of computed ones may differ between processors.
func (f fingerprinter) priors(priors ...dist.Distribution) {
	for _, p := range priors {
		fmt.Fprintf(f, "%s %.6e\n", p.Family,
			[]float64{p.Loc, p.Scale, p.Shift, p.Low, p.High, p.Concentration, p.Rate, p.Concentration1, p.Concentration0})
	}
}
