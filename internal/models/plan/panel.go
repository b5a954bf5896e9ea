package plan

import (
	"encoding/binary"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/fault"
)

// Panel is respondent-level data: a weighted sample of everyone, users or not.
type Panel struct {
	// Weights sum to 1.
	Weights []float64
	// Counts are whole, by line and then respondent: the contacts that a channel had to sell, or the periods in which a
	// vehicle was seen.
	Counts [][]float64
	// Members are 1 or 0, by target group and then respondent; nil for a group without a column.
	Members [][]float64
}

// Merge makes one respondent of all who have the same counts and groups. Large panels have few different ones.
func (p *Panel) Merge() {
	columns := slices.DeleteFunc(slices.Concat(p.Counts, p.Members), func(column []float64) bool { return column == nil })
	var key []byte
	merged := map[string]int{}
	for person, weight := range p.Weights {
		key = key[:0]
		for _, column := range columns {
			key = binary.AppendUvarint(key, uint64(column[person]))
		}
		if first, known := merged[string(key)]; known {
			p.Weights[first] += weight
			continue
		}
		next := len(merged)
		merged[string(key)], p.Weights[next] = next, weight
		for _, column := range columns {
			column[next] = column[person]
		}
	}
	p.Weights = p.Weights[:len(merged)]
	for _, table := range [][][]float64{p.Counts, p.Members} {
		for i, column := range table {
			table[i] = column[:min(len(column), len(merged))]
		}
	}
}

// Mean is the weighted mean of a function of each respondent's count for a line.
func (p *Panel) Mean(line int, of func(count float64) float64) (mean float64) {
	for person, count := range p.Counts[line] {
		if count > 0 && p.Weights[person] > 0 {
			mean += p.Weights[person] * of(count)
		}
	}
	return mean
}

// Observed is the amount of a line that the respondents' counts cover.
func (p *Plan) Observed(line int) float64 {
	if p.Lines[line].IsChannel {
		return p.Lines[line].Curve[0].Amount
	}
	return float64(p.Request.Vehicles[line].Periods)
}

// survey sets each line's figures to those of the panel, for the model that takes over beyond what was observed.
func (p *Plan) survey() {
	const thinned = 1.0 / 3
	logMissed := math.Log1p(-thinned)
	for i := range p.Lines {
		line := &p.Lines[i]
		mean, users := p.Panel.Mean(i, func(n float64) float64 { return n }), min(1, p.Panel.Mean(i, func(float64) float64 { return 1 }))
		if line.IsChannel {
			p.R1[i] = users
			line.Curve = []Point{{mean, users}, {thinned * mean, p.Panel.Mean(i, func(n float64) float64 { return 1 - math.Exp(logMissed*n) })}}
			continue
		}
		periods := p.Observed(i)
		p.R1[i], line.Curve = min(1, mean/periods), nil
		p.R2[i] = max(p.R1[i], 2*p.R1[i]-p.Panel.Mean(i, func(n float64) float64 { return n * (n - 1) })/(periods*(periods-1)))
		if periods > 2 {
			line.Curve = []Point{{periods, users}}
		}
	}
}

// among is the plan of some of its respondents, whose share of all is returned too.
func (p *Plan) among(members []float64) (*Plan, float64) {
	group, weights := *p, floats.MulTo(make([]float64, len(members)), members, p.Panel.Weights)
	share := floats.Sum(weights)
	floats.Scale(1/share, weights)
	group.Panel, group.Groups, group.Warnings = &Panel{Weights: weights, Counts: p.Panel.Counts}, nil, nil
	group.Lines, group.R1, group.R2 = slices.Clone(p.Lines), slices.Clone(p.R1), slices.Clone(p.R2)
	group.survey()
	return &group, share
}

// readPanel follows readLines.
func (p *Plan) readPanel() error {
	r := p.Request
	p.Panel = r.Panel
	p.survey()
	var unread []int
	for i, line := range p.Lines {
		if k := i - len(r.Vehicles); line.IsChannel && (r.Channels[k].Curve != nil || r.Channels[k].MaxReach != nil) ||
			!line.IsChannel && (r.Vehicles[i].R1 != nil || r.Vehicles[i].R2 != nil || r.Vehicles[i].Curve != nil) {
			unread = append(unread, i)
		}
		if line.IsChannel && p.R1[i] == 0 {
			return fault.Impossible(p.Pointer(i), "%s: no respondent has a contact with it, so nothing says whom it reaches; leave it out", p.Label(i))
		}
	}
	if unread != nil {
		p.Warnings.Add("ignored_input", "the respondents take the place of the audiences and curves that were given for %s", p.Labels(unread))
	}
	if !r.Duplications.IsZero() {
		p.Warnings.Add("ignored_input", "the respondents take the place of the duplications that were given")
	}
	return nil
}
