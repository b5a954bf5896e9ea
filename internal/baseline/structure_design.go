package baseline

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/num/dist"
)

const daysPerWeek = 7

// The parameters of a structure.
const (
	levelBlock   = "baseline_level"
	trendBlock   = "baseline_trend"
	seasonBlock  = "baseline_season"
	weekdayBlock = "baseline_weekday"
	eventsBlock  = "baseline_events"
	driftBlock   = "baseline_drift"
	shockBlock   = "baseline_shock"
)

var structureScales = []string{"drift_scale", "drift_persistence", "shock_scale", "season_scale", "events_scale"}

// structureDesign is a structure but for its level's prior, which depends on the KPI.
type structureDesign struct {
	structure
	options Options
	scales  []Scale
}

func (o Options) resolveStructure(panel Panel) (Design, error) {
	d := &structureDesign{options: o}
	d.grain, d.shocks = panel.Grain, panel.Geos > 1
	d.periods = d.spansOf(append(slices.Clip(panel.Times), calendar.Following(panel.Times, 1)...))
	days := float64(d.periods[len(d.periods)-1].to-d.periods[0].from) / float64(len(d.periods))

	// A drift that forgets within a week or two could hardly be told from noise.
	persistence := dist.Uniform(.5, 0.98)
	if math.Round(days) < daysPerWeek {
		persistence = dist.Beta(daysPerWeek/math.Round(days), 1) // the same by the week
	}
	d.addScale(Scale{Name: "drift_scale", Prior: dist.HalfNormal(0.4)})
	d.addScale(Scale{Name: "drift_persistence", Prior: persistence, Share: true})
	if d.shocks {
		d.addScale(Scale{Name: "shock_scale", Prior: dist.HalfNormal(0.5)})
	}

	d.addBlock(levelBlock, "level", nil, column{at: func(span) float64 { return 1 }, scale: none})
	d.addTrend(panel)
	d.addSeason(days)
	if days == 1 {
		d.addWeekdays()
	}
	if err := d.addEvents(days); err != nil {
		return nil, err
	}
	d.blocks = append(d.blocks, Block{Name: driftBlock, Part: "drift", Size: len(d.periods), Residual: true})
	if d.shocks {
		d.blocks = append(d.blocks, Block{Name: shockBlock, Part: "drift", Size: len(d.periods), Residual: true})
	}
	return d, nil
}

func (d *structureDesign) addScale(scale Scale) (place int) {
	d.scales = append(d.scales, scale)
	return len(d.scales) - 1
}

func (d *structureDesign) addBlock(name, part string, labels []string, columns ...column) {
	d.blocks = append(d.blocks, Block{Name: name, Part: part, Size: len(columns), Labels: labels})
	d.columns = append(d.columns, columns...)
}

// middle is in days.
func (s span) middle() float64 { return float64(s.from+s.to-1) / 2 }

// addTrend adds time, standardised over the stretch that trains.
func (d *structureDesign) addTrend(panel Panel) {
	first, last := panel.trainingStretch()
	from, to := float64(d.periods[first].from), float64(d.periods[last].to-1)
	centre, sd := (from+to)/2, (to-from+1)/math.Sqrt(12)
	d.addBlock(trendBlock, "trend", nil, column{at: func(s span) float64 { return (s.middle() - centre) / sd }, sd: 0.7, scale: none})
}

// addSeason adds the first harmonics of the year, as many as the periods can show. The kth has 1/k of the first's size.
func (d *structureDesign) addSeason(days float64) {
	const mostHarmonics = 4
	harmonics := min(mostHarmonics, int(math.Round(calendar.DaysPerYear/days)-1)/2)
	if harmonics < 1 {
		return
	}
	scale, norm := d.addScale(Scale{Name: "season_scale", Prior: dist.HalfNormal(1)}), 0.0
	for k := 1.0; k <= float64(harmonics); k++ {
		norm += 1 / (k * k)
	}
	var columns []column
	var labels []string
	for k := 1.0; k <= float64(harmonics); k++ {
		for _, wave := range []func(float64) float64{math.Sin, math.Cos} {
			at := func(s span) float64 { return wave(2 * math.Pi * k * s.middle() / calendar.DaysPerYear) }
			columns = append(columns, column{at: at, sd: 1 / k / math.Sqrt(norm), scale: scale})
		}
		labels = append(labels, fmt.Sprint("sine ", k), fmt.Sprint("cosine ", k))
	}
	d.addBlock(seasonBlock, "season", labels, columns...)
}

// addWeekdays measures each day of the week from their mean.
func (d *structureDesign) addWeekdays() {
	var columns []column
	var labels []string
	for day := range time.Weekday(daysPerWeek) {
		at := func(s span) float64 {
			if s.from.Time().Weekday() == day {
				return 1 - 1.0/daysPerWeek
			}
			return -1.0 / daysPerWeek
		}
		columns, labels = append(columns, column{at: at, sd: 1, scale: none}), append(labels, day.String())
	}
	d.addBlock(weekdayBlock, "weekday", labels, columns...)
}

func (d *structureDesign) Blocks() []Block { return d.blocks }

func (d *structureDesign) Scales() []Scale { return d.scales }

func (d *structureDesign) Build(_ context.Context, _ *budget.Budget, kpi KPI) (Effect, Options, error) {
	s := d.structure
	s.blocks, s.columns = slices.Clone(s.blocks), slices.Clone(s.columns)
	s.columns[0].sd = max(kpi.Mean, 1)
	s.blocks[0].Prior = dist.Normal(0, s.columns[0].sd)
	s.scaleCount = len(d.scales)
	s.rows = tabulate(s.columns, s.periods)
	return &s, d.options, nil
}
