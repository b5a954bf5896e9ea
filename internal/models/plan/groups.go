package plan

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/wire"
)

// MostGroups is more than any plan is judged on.
const MostGroups = 50

// TargetGroup is a part of the population. It is described by an index for each line, by lines of its own, or by a
// column of the respondents.
type TargetGroup struct {
	Name       string  `json:"name"`
	Population float64 `json:"population,omitzero"`
	// Index is the group's contacts per person, by the name of the line, with everyone at 100.
	Index        map[string]float64 `json:"index,omitzero"`
	Vehicles     []Vehicle          `json:"vehicles,omitzero"`
	Channels     []Channel          `json:"channels,omitzero"`
	Duplications wire.Tensor        `json:"duplications,omitzero"`
}

// Group is a checked target group.
type Group struct {
	Name       string
	Population float64
	// Index is by the plan's line, with everyone at 1.
	Index []float64
	// Own is the group's own figures, or nil. Its line k is the plan's line From[k], whose amounts count Scale[k] times.
	Own   *Plan
	From  []int
	Scale []float64
}

func (p *Plan) readGroups(reads Reads) error {
	given := p.Request.TargetGroups
	if len(given) > MostGroups {
		return fault.Invalid("/target_groups", "there are %d target groups; give at most %d", len(given), MostGroups)
	}
	if len(given) == 0 {
		return nil
	}
	names := make([]string, len(p.Lines))
	for i, line := range p.Lines {
		names[i] = line.Name
	}
	lines := lineNames{table.NewNames(names), names}
	for g := range given {
		group, err := p.readGroup(g, lines, reads)
		if err != nil {
			return InGroup(g, given[g].Name, err)
		}
		p.Groups = append(p.Groups, group)
	}
	return nil
}

// InGroup says which target group a refusal of its figures is about.
func InGroup(position int, name string, err error) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || refusal.Overrun != nil {
		return err
	}
	refusal.Detail = fmt.Sprintf("target group %.80q: %s", name, refusal.Detail)
	return fault.Under(fault.Pointer("target_groups", position), refusal)
}

// AmountsOf turns a schedule of the plan's lines into one of the group's own.
func (g *Group) AmountsOf(amounts []float64) []float64 {
	own := make([]float64, len(g.From))
	for k, i := range g.From {
		if own[k] = amounts[i] * g.Scale[k]; !g.Own.Lines[k].IsChannel {
			own[k] = math.Round(own[k])
		}
	}
	return own
}

type lineNames struct {
	table.Names
	all []string
}

func (n lineNames) find(name, pointer string) (int, error) {
	if found := n.Find(name); found != nil {
		return found[0], nil
	}
	return 0, fault.Invalid(pointer, "%.80q is no line of the plan; the nearest names are %s", name, table.Nearest(name, n.all))
}

func (p *Plan) readGroup(g int, lines lineNames, reads Reads) (Group, error) {
	given := &p.Request.TargetGroups[g]
	group := Group{Name: given.Name, Population: cmp.Or(given.Population, 1), Index: slices.Repeat([]float64{1}, len(p.Lines))}
	switch {
	case given.Name == "" || slices.ContainsFunc(p.Groups, func(other Group) bool { return table.Key(other.Name) == table.Key(given.Name) }):
		return group, fault.Invalid("/name", "each target group needs a name of its own")
	case given.Population < 0 || p.Request.Population > 0 && given.Population > p.Population:
		return group, fault.Impossible("/population", "population %.10g is outside 0 to the plan's %.10g; a group is a part of it", given.Population, p.Population)
	}
	for _, name := range slices.Sorted(maps.Keys(given.Index)) {
		index, pointer := given.Index[name], fault.Pointer("index", name)
		line, err := lines.find(name, pointer)
		if err != nil {
			return group, err
		}
		most := mostIndex
		if given.Population > 0 && p.Request.Population > 0 {
			most = min(most, 100*p.Population/given.Population)
		}
		if !p.Lines[line].IsChannel {
			most = min(most, 100/p.R1[line])
		}
		if !(index >= 0 && index <= most*(1+Roundoff)) {
			return group, fault.Impossible(pointer, "the index %.10g for %s is outside 0 to %.4g, the most that a group of this size can have; everyone is at 100", index, p.Label(line), most)
		}
		group.Index[line] = index / 100
	}
	switch {
	case p.Panel != nil && p.Panel.Members[g] != nil:
		p.groupOfRespondents(&group, p.Panel.Members[g], given.Population)
	case p.Panel != nil:
		return group, fault.Invalid("/name", "the respondents have no column of that name; add one, with 1 for the group's members and 0 for the others")
	case given.Vehicles != nil || given.Channels != nil:
		return group, p.groupOfItsOwn(&group, given, lines, reads)
	case len(given.Index) == 0:
		return group, fault.Invalid("/index", "nothing sets the group apart from everyone; give an index for some lines, or the group's own vehicles and channels")
	}
	return group, nil
}

// mostIndex bounds an index where no population does.
const mostIndex = 10_000.0

func (p *Plan) groupOfRespondents(group *Group, members []float64, population float64) {
	own, share := p.among(members)
	if population == 0 && p.Request.Population > 0 {
		group.Population = share * p.Population
	}
	group.Own, own.Population = own, group.Population
	for i, line := range p.Lines {
		group.From, group.Scale = append(group.From, i), append(group.Scale, 1)
		if line.IsChannel {
			group.Scale[i] = own.Observed(i) / p.Observed(i)
		}
	}
}

// groupOfItsOwn reads the group's lines as a plan, and ties each to the plan's line of its name or, without one, place.
func (p *Plan) groupOfItsOwn(group *Group, given *TargetGroup, lines lineNames, reads Reads) (err error) {
	r := p.Request
	if r.Unit == People && given.Population == 0 {
		return fault.Invalid("/population", "population is required when unit is people")
	}
	request := &Request{
		Population: given.Population, Unit: r.Unit, Vehicles: given.Vehicles, Channels: given.Channels, Duplications: given.Duplications,
		MaxContacts: r.MaxContacts, MinContacts: r.MinContacts, Loyalty: r.Loyalty, Correlation: r.Correlation, Weeks: p.Weeks,
	}
	if group.Own, err = request.Plan(reads); err != nil {
		return err
	}
	listed := make([]bool, len(p.Lines))
	for k := range group.Own.Lines {
		own, i := &group.Own.Lines[k], k
		if own.IsChannel {
			i += len(r.Vehicles) - len(given.Vehicles)
		}
		if own.Name != "" || i >= len(p.Lines) {
			if i, err = lines.find(own.Name, group.Own.Pointer(k, "name")); err != nil {
				return err
			}
		}
		line := &p.Lines[i]
		if line.IsChannel != own.IsChannel || listed[i] {
			return fault.Invalid(group.Own.Pointer(k), "%s must be listed once, and among vehicles or channels as in the plan", p.Label(i))
		}
		own.Medium, own.Owner, own.Cap, own.Flight = cmp.Or(own.Medium, line.Medium), cmp.Or(own.Owner, line.Owner), cmp.Or(own.Cap, line.Cap), line.Flight
		listed[i] = true
		scale := 1.0
		switch {
		case own.Stated && line.Stated && line.Amount > 0:
			scale = own.Amount / line.Amount
		case own.IsChannel && own.Price.Unit > 0 && line.Price.Unit > 0:
			scale = line.Price.Unit / own.Price.Unit
		case own.IsChannel:
			scale = group.Index[i]
		}
		group.From, group.Scale = append(group.From, i), append(group.Scale, scale)
	}
	var missing []int
	for i := range p.Lines {
		if !listed[i] {
			missing = append(missing, i)
		}
	}
	if missing != nil {
		group.Own.Warnings.Add("assumed_inputs", "it has no figures for %s, and is taken to see none of that", p.Labels(missing))
	}
	return nil
}
