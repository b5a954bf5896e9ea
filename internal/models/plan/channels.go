package plan

import (
	"fmt"
	"math"
	"slices"
)

// Channel is a medium that is bought by volume, such as television in GRPs or online video in impressions.
type Channel struct {
	Name string `json:"name,omitzero"`
	Volume
	CPM        *float64 `json:"cpm,omitzero"`
	CostPerGRP *float64 `json:"cost_per_grp,omitzero"`
	// Curve and WeeklyCurve describe delivery without a cap.
	Curve        []VolumePoint `json:"curve,omitzero"`
	WeeklyCurve  []VolumePoint `json:"weekly_curve,omitzero"`
	MaxReach     *float64      `json:"max_reach,omitzero"`
	FrequencyCap *int          `json:"frequency_cap,omitzero"`
	Terms
}

// Volume is an amount of a channel, in one of three units.
type Volume struct {
	Impressions *float64 `json:"impressions,omitzero"`
	GRP         *float64 `json:"grp,omitzero"`
	Spend       *float64 `json:"spend,omitzero"`
}

// VolumePoint is a channel's reach at one volume.
type VolumePoint struct {
	Volume
	Reach float64 `json:"reach"`
}

// The contacts per person that a channel may have. A figure outside them has the wrong unit or population.
const (
	leastPointVolume = 1e-8
	MostVolume       = 1e4
)

// MostCap is far above any cap that is used.
const MostCap = 1000

// AmountInWords states an amount of a line for messages.
func (p *Plan) AmountInWords(line int, amount float64) string {
	vehicles := len(p.Request.Vehicles)
	switch {
	case line < vehicles && amount == 1:
		return "1 insertion"
	case line < vehicles:
		return fmt.Sprintf("%.0f insertions", amount)
	case p.Request.Channels[line-vehicles].Impressions != nil || p.Request.Channels[line-vehicles].CPM != nil:
		if impressions := amount * p.Population; impressions >= 1e6 {
			return fmt.Sprintf("%.6g million impressions", impressions/1e6)
		}
		return fmt.Sprintf("%.0f impressions", amount*p.Population)
	}
	return fmt.Sprintf("%.6g GRP", 100*amount)
}

func (r *lineReader) readChannel(i int, channel *Channel) {
	line := r.readTerms(i, channel.Name, &channel.Terms)
	line.IsChannel = true
	switch {
	case channel.CPM != nil && channel.CostPerGRP != nil:
		r.refuse(&r.invalid, i, at("cpm"), "it has both cpm and cost_per_grp; keep one")
	case channel.CPM != nil:
		line.Price.Unit = r.money(i, at("cpm"), *channel.CPM) * r.people(i, at("cpm")) / 1000
	case channel.CostPerGRP != nil:
		line.Price.Unit = r.money(i, at("cost_per_grp"), *channel.CostPerGRP) * 100
	}
	line.Amount, line.Stated = r.readVolume(i, nil, channel.Volume, line.Price)
	if limit := channel.FrequencyCap; limit != nil {
		if line.Cap = *limit; *limit < 1 || *limit > MostCap {
			r.refuse(&r.invalid, i, at("frequency_cap"), "frequency_cap %d is outside 1 to %d; leave it out for no cap", *limit, MostCap)
		}
	}
	line.WeeklyCurve = r.readCurve(i, "weekly_curve", channel.WeeklyCurve)
	if r.Request.Panel != nil {
		return
	}
	line.Curve = r.readCurve(i, "curve", channel.Curve)
	if channel.MaxReach != nil {
		line.MaxReach = r.share(i, at("max_reach"), *channel.MaxReach)
	}
	switch {
	case len(line.Curve) > 0:
		r.R1[i] = line.Curve[0].Reach
	case channel.MaxReach != nil:
		r.R1[i] = line.MaxReach
	default:
		r.refuse(&r.invalid, i, at("curve"), `nothing says how its reach builds; give a curve, such as [{"grp": 200, "reach": %s}], or at least max_reach`, r.Stated(0.55))
	}
	for _, point := range slices.Concat(line.Curve, line.WeeklyCurve) {
		if channel.MaxReach == nil && point.Reach >= 1 {
			r.refuse(&r.impossible, i, at("curve"), "a reach of %s is everybody, which a curve nears but never meets; check that it is a share of the population, "+
				"not of the channel's users. If the channel can reach every person, set max_reach to %s", r.Stated(1), r.Stated(1))
			break
		}
		if line.MaxReach > 0 && point.Reach > line.MaxReach {
			r.refuse(&r.impossible, i, at("max_reach"), "max_reach %s is below the %s that its curve reaches; correct one of them", r.Stated(line.MaxReach), r.Stated(point.Reach))
			break
		}
	}
}

func (r *lineReader) readCurve(i int, field string, given []VolumePoint) (curve []Point) {
	listPrice := Price{Unit: r.Lines[i].Price.Unit}
	for k, point := range given {
		faults := len(r.invalid)
		amount, stated := r.readVolume(i, at(field, k), point.Volume, listPrice)
		reach := r.share(i, at(field, k, "reach"), point.Reach)
		switch {
		case len(r.invalid) > faults:
		case !stated || amount < leastPointVolume:
			r.refuse(&r.invalid, i, at(field, k), "a point of the %s needs one of grp, impressions and spend, above 0", field)
		case reach > amount*(1+curveRounding):
			r.refuse(&r.impossible, i, at(field, k, "reach"), "the %s has a reach of %s at %s, which are contacts enough for only %s; check the unit and the population",
				field, r.Stated(reach), r.AmountInWords(i, amount), r.Stated(amount))
		}
		curve = append(curve, Point{amount, reach})
	}
	r.checkCurve(i, field, curve, nil)
	return curve
}

// readVolume gives a volume in contacts per person.
func (r *lineReader) readVolume(i int, within []any, v Volume, price Price) (amount float64, stated bool) {
	for k, value := range []*float64{v.GRP, v.Impressions, v.Spend} {
		if value == nil {
			continue
		}
		name := []string{"grp", "impressions", "spend"}[k]
		field := append(slices.Clone(within), name)
		switch {
		case stated:
			r.refuse(&r.invalid, i, field, "%s stands beside another volume; give only one of grp, impressions and spend", name)
		case !(*value >= 0):
			r.refuse(&r.invalid, i, field, "%s %.10g must be 0 or more", name, *value)
		case value == v.GRP:
			amount = *value / 100
		case value == v.Impressions:
			amount = *value / r.people(i, field)
		case !(price.Unit > 0):
			r.refuse(&r.invalid, i, field, "spend needs a price above 0; give cpm or cost_per_grp")
		default:
			amount = price.Buys(*value)
		}
		if stated = true; amount > MostVolume {
			r.refuse(&r.invalid, i, field, "%s %.10g makes %.4g contacts for each person, and the most is %g; check it, the price and the population", name, *value, amount, MostVolume)
		}
	}
	return amount, stated
}

// people is the population, which a field that counts impressions needs.
func (r *lineReader) people(i int, field []any) float64 {
	if r.Request.Population == 0 {
		if !r.invalid.Enough() {
			r.invalid.Add("/population", "%s: %s needs the population; give the number of people, or plan in grp", r.Label(i), field[len(field)-1])
		}
		return math.MaxFloat64
	}
	return r.Population
}
