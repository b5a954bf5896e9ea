package compare

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

func (p *Pair) differences() (Differences, error) {
	old, latest := p.Before.Model, p.After.Model
	before, err := settingsOf(old, latest)
	if err != nil {
		return Differences{}, err
	}
	after, err := settingsOf(latest, old)
	return Differences{
		Data: differing(factsOf(old.Data, latest.Data), factsOf(latest.Data, old.Data)), Spec: differing(before, after), Restated: p.restatements(),
	}, err
}

// differing lists the fields whose values are not the same.
func differing(before, after map[string]string) (differences []Difference) {
	fields := maps.Clone(before)
	maps.Copy(fields, after)
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if before[field] != after[field] {
			differences = append(differences, Difference{field, shortened(before[field]), shortened(after[field])})
		}
	}
	return differences
}

func shortened(text string) string {
	const mostLetters = 300
	if head := fmt.Sprintf("%.*s", mostLetters, text); head != text {
		return head + "…"
	}
	return text
}

// factsOf describes data. Its lists hold only what the other data lack.
func factsOf(data, other *dataset.Data) map[string]string {
	facts := map[string]string{
		"start": data.Times[0].String(), "end": lastTime(data).String(), "kpi_type": data.KPIType, "currency": data.Currency,
		"revenue_per_kpi": strconv.FormatBool(data.HasRevenuePerKPI),
	}
	if grain := calendar.GrainOf(data.Times); grain.Months > 0 {
		facts["period"] = fmt.Sprint(grain.Months, " months")
	} else {
		facts["period"] = fmt.Sprint(grain.Days, " days")
	}
	others := listsOf(other)
	for field, names := range listsOf(data) {
		const mostListed = 20
		_, own := partition(names, others[field])
		facts[field] = fault.List(own, mostListed, func(name string) string { return name })
	}
	return facts
}

func listsOf(data *dataset.Data) map[string][]string {
	lists := map[string][]string{"geos": data.Geos}
	add := func(field, name string) { lists[field] = append(lists[field], name) }
	for _, channel := range data.Channels {
		add("channels."+channel.Kind.String(), channel.Name)
	}
	for _, control := range data.Controls {
		add("controls", control.Name)
	}
	for _, treatment := range data.Treatments {
		add("non_media_treatments", treatment.Name)
	}
	for t, excluded := range data.Excluded {
		if excluded {
			add("excluded", data.Times[t].String())
		}
	}
	return lists
}

// settingsOf gives each field of a spec by its path. It leaves out those of terms that the other model lacks.
func settingsOf(m, other *mmm.Model) (map[string]string, error) {
	own := map[string]bool{}
	for _, term := range m.Terms {
		own[term.Name] = true
	}
	for _, term := range other.Terms {
		delete(own, term.Name)
	}
	text, err := json.Marshal(m.Spec)
	if err != nil {
		return nil, err
	}
	var spec map[string]any
	if err := json.Unmarshal(text, &spec); err != nil {
		return nil, err
	}
	settings := map[string]string{}
	var visit func(prefix string, object map[string]any)
	visit = func(prefix string, object map[string]any) {
		for name, value := range object {
			if own[name] && prefix != "" {
				continue
			}
			// A distribution is one setting.
			if inner, ok := value.(map[string]any); ok && inner["family"] == nil {
				visit(prefix+name+".", inner)
			} else if word, ok := value.(string); ok {
				settings[prefix+name] = word
			} else if text, err := json.Marshal(value, json.Deterministic(true)); err == nil {
				settings[prefix+name] = string(text)
			}
		}
	}
	visit("", spec)
	for _, e := range m.Spec.Experiments {
		field := fmt.Sprintf("experiments.%s.%v", strings.Join(e.Channels, "+"), e.Start)
		if settings[field] != "" {
			settings[field] += "; "
		}
		settings[field] += describeExperiment(e)
	}
	// A refit may find a delay that the last fit did not, which no field of the spec shows.
	var delayed []string
	for _, term := range m.Terms {
		if term.Delayed() && !own[term.Name] {
			delayed = append(delayed, term.Name)
		}
	}
	settings["delayed"] = strings.Join(slices.Sorted(slices.Values(delayed)), ", ")
	// The spec holds its position, which moves when geos are added.
	settings["baseline_geo"] = m.Data.Geos[m.BaselineGeo]
	return settings, nil
}

// describeExperiment gives all that a fit reads of a test, but its channels and its start.
func describeExperiment(e mmm.Experiment) string {
	text := fmt.Sprintf("%.4g ± %.4g until %v, with a spend of %.10g changed by %.10g", e.Estimate, e.StandardError, e.End, e.Spend, e.Change)
	if e.MeasuredUntil != nil {
		text += fmt.Sprintf(", measured until %v", *e.MeasuredUntil)
	}
	if e.Coverage != 0 {
		text += fmt.Sprintf(", coverage %.4g", e.Coverage)
	}
	if e.RevenuePerKPI != 0 {
		text += fmt.Sprintf(", revenue per KPI %.6g", e.RevenuePerKPI)
	}
	if e.Geos != nil {
		text += ", in " + strings.Join(slices.Sorted(slices.Values(e.Geos)), ", ")
	}
	return text
}

// series is a column of the data that ends with their last period.
type series struct {
	name, role string
	values     []float64
	// adds is set if a sum over geos means something.
	adds bool
}

func seriesOf(data *dataset.Data) []series {
	all := []series{{"KPI", "kpi", data.KPI, true}}
	if data.HasRevenuePerKPI {
		all = append(all, series{"Revenue per KPI", "revenue_per_kpi", data.RevenuePerKPI, false})
	}
	for _, c := range data.Channels {
		switch {
		case c.Frequency != nil:
			all = append(all, series{c.Name, "reach", c.Exposure, true}, series{c.Name, "frequency", c.Frequency, false})
		case !slices.Equal(c.Exposure[data.Lag*len(data.Geos):], c.Spend):
			all = append(all, series{c.Name, "impressions", c.Exposure, true})
		}
		if c.Spend != nil {
			all = append(all, series{c.Name, "spend", c.Spend, true})
		}
	}
	for _, s := range data.Controls {
		all = append(all, series{s.Name, "control", s.Values, false})
	}
	for _, s := range data.Treatments {
		all = append(all, series{s.Name, "non_media_treatment", s.Values, false})
	}
	return all
}

// history reads the periods of a side's series by their dates.
type history struct {
	*dataset.Data
	// geos are those in common, and nil if only totals can be compared.
	geos []int
}

// at returns a period's values in the geos in common, or their total, and nil if the series lacks that date.
func (h history) at(dst []float64, s series, date calendar.Date) []float64 {
	t, found := slices.BinarySearch(h.MediaTimes, date)
	start := len(s.values) - (len(h.MediaTimes)-t)*len(h.Geos)
	if !found || start < 0 {
		return nil
	}
	period := s.values[start:][:len(h.Geos)]
	if dst = dst[:0]; h.geos == nil {
		return append(dst, floats.Sum(period))
	}
	for _, g := range h.geos {
		dst = append(dst, period[g])
	}
	return dst
}

// restatements finds the series that differ in periods that both sides have.
func (p *Pair) restatements() (restated []Restatement) {
	// Sums taken in another order differ by less.
	const tolerance = 1e-9
	old, latest := history{Data: p.Before.Model.Data}, history{Data: p.After.Model.Data}
	if calendar.GrainOf(old.Times).Length() != calendar.GrainOf(latest.Times).Length() {
		return nil
	}
	old.geos, latest.geos = positionsIn(old.Geos, p.geos), positionsIn(latest.Geos, p.geos)
	later, scratch := seriesOf(latest.Data), [2][]float64{make([]float64, len(old.Geos)), make([]float64, len(old.Geos))}
	for _, s := range seriesOf(old.Data) {
		i := slices.IndexFunc(later, func(l series) bool { return l.name == s.name && l.role == s.role })
		if i < 0 || p.geos == nil && !s.adds {
			continue
		}
		r := Restatement{Name: s.name, Role: s.role}
		for _, date := range old.MediaTimes {
			was, is := old.at(scratch[0], s, date), latest.at(scratch[1], later[i], date)
			if was == nil || is == nil || slices.EqualFunc(was, is, func(a, b float64) bool { return math.Abs(a-b) <= tolerance*math.Abs(a) }) {
				continue
			}
			if r.Last, r.Periods = date, r.Periods+1; r.Periods == 1 {
				r.First = date
			}
			r.Before, r.After = r.Before+num.Float(floats.Sum(was)), r.After+num.Float(floats.Sum(is))
		}
		if r.Periods > 0 {
			restated = append(restated, r)
		}
	}
	return restated
}
