package population

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// habit is how a line's own audience is made up: of kinds of people, from the lightest user to the heaviest. It is
// fitted to the line's own figures alone. A volume is what is bought, before any cap.
type habit interface {
	// shares are those of the kinds, and sum to 1.
	shares() []float64
	// contacts writes a kind's chances of 0, 1, 2… contacts, as far as dst goes, and returns that of any.
	contacts(dst []float64, kind int, volume float64) (reach float64)
	mean(kind int, volume float64) float64
	// most bounds anyone's contacts, and inventory the volume. Either may be infinite.
	most(volume float64) float64
	inventory() float64
}

// line is a habit, and where each class of the population sits among its kinds.
type line struct {
	habit
	seats *seating
	// present is the share of each kind among these people: the habit's, but for a target group.
	present []float64
	weekly  habit // within one week; nil if that is not known to differ
	whole   bool  // its amounts are insertions
	cap     int
	// An amount of the plan counts scale times in this habit's terms, and the volume that delivers it boost times.
	scale, boost float64
	// offer is the last that was worked out under the cap, as one is asked for again and again.
	offer offer
}

// offer is a volume of a habit, with the amount that was wanted of it and the amount that it delivers.
type offer struct {
	habit                     habit
	wanted, volume, delivered float64
	slope                     float64 // of delivery, just below the volume
}

// subtractionNoise is what taking levels away from a reach leaves of it.
const subtractionNoise = 1e-14

// volume is what must be offered to deliver an amount under the cap, or all that there is.
func (l *line) volume(amount float64) float64 {
	if amount *= l.scale; l.whole {
		return min(math.Round(amount), l.inventory())
	}
	if l.cap == 0 || amount == 0 {
		return l.boost * min(amount, l.inventory())
	}
	return l.boost * l.offerFor(amount).volume
}

// capWork prices offerFor.
func capWork(limit int) float64 { return 700 * float64(limit) }

func (l *line) offerFor(wanted float64) offer {
	if l.offer.habit == l.habit && l.offer.wanted == wanted {
		return l.offer
	}
	// A server that has looked this hard for people under the cap finds no more.
	const longestSearch = 100
	limit := min(l.inventory(), longestSearch*float64(l.cap))
	// Delivery is concave, so secants from the origin, or from a smaller offer, approach the volume from below.
	before, o := offer{}, offer{habit: l.habit, wanted: wanted, volume: min(wanted, limit)}
	if last := l.offer; last.habit == l.habit && last.wanted < wanted && last.volume < limit && last.slope > 0 {
		before, o.volume = last, min(limit, last.volume+(wanted-last.delivered)/last.slope)
	}
	for range 100 {
		o.delivered = l.meanAmong(l.shares(), o.volume)
		o.slope = (o.delivered - before.delivered) / (o.volume - before.volume)
		if math.Abs(wanted-o.delivered) <= 1e-9*wanted || o.volume == limit && o.delivered < wanted || !(o.slope > 0) {
			break
		}
		before, o.volume = o, min(limit, o.volume+(wanted-o.delivered)/o.slope)
	}
	l.offer = o
	return o
}

// delivers is as much of an amount of a channel's own habit as its cap and its inventory allow.
func (l *line) delivers(amount float64) float64 {
	if l.cap == 0 {
		return min(amount, l.inventory())
	}
	return l.offerFor(amount).delivered
}

// delivered is the contacts per person that a volume makes.
func (l *line) delivered(volume float64) float64 { return l.meanAmong(l.present, volume) }

func (l *line) meanAmong(shares []float64, volume float64) (mean float64) {
	levels := make([]float64, l.cap)
	for kind, share := range shares {
		if own := l.mean(kind, volume); l.cap == 0 || own == 0 {
			mean += share * own
			continue
		}
		tail := l.contacts(levels, kind, volume)
		sum := tail
		for _, exactly := range levels[1:] {
			tail -= exactly
			sum += tail
		}
		mean += share * sum
	}
	return mean
}

// mostCapped bounds anyone's contacts under the cap.
func (l *line) mostCapped(volume float64) float64 {
	if l.cap > 0 && volume > 0 {
		return min(float64(l.cap), l.most(volume))
	}
	return l.most(volume)
}

// capped is contacts under the cap.
func (l *line) capped(dst []float64, kind int, volume float64) (reach float64) {
	if l.cap == 0 || l.cap >= len(dst) {
		return l.contacts(dst, kind, volume)
	}
	reach = l.contacts(dst[:l.cap], kind, volume)
	clear(dst[l.cap:])
	dst[l.cap] = rest(reach, dst[1:l.cap])
	return reach
}

// rest is what a reach leaves for the levels above these.
func rest(reach float64, levels []float64) float64 {
	if left := reach - floats.Sum(levels); left > subtractionNoise*reach {
		return left
	}
	return 0
}

// tails writes, for 1 to depth contacts, each class's chance of that many or more. A level starts every stride values.
func (l *line) tails(dst []float64, stride, depth int, amount float64) {
	volume, kinds := l.volume(amount), len(l.present)
	if volume == 0 {
		return
	}
	space := zeros(&l.seats.byKind, depth*(kinds+1))
	levels, byKind := space[:depth], space[depth:]
	for kind := range kinds {
		reach := l.capped(levels, kind, volume)
		byKind[kind] = reach
		for x, tail := 1, reach; x < depth; x++ {
			if tail -= levels[x]; tail <= subtractionNoise*reach {
				break
			}
			byKind[x*kinds+kind] = tail
		}
	}
	for x := range int(min(float64(depth), l.mostCapped(volume))) {
		l.seats.spread(dst[x*stride:], byKind[x*kinds:][:kinds])
	}
}

// reachOf is the reach of a volume of a habit by itself.
func reachOf(h habit, volume float64) (reach float64) {
	none := make([]float64, 1)
	for kind, share := range h.shares() {
		reach += share * h.contacts(none, kind, volume)
	}
	return reach
}

// mixRegular makes a share of a kind's contacts evenly spaced, which gives one of the two whole numbers around the mean.
func mixRegular(levels []float64, reach, share, mean float64) (mixedReach float64) {
	if share == 0 {
		return reach
	}
	floats.Scale(1-share, levels)
	if below := math.Floor(mean); below < float64(len(levels)) {
		x := int(below)
		if levels[x] += share * (below + 1 - mean); x+1 < len(levels) {
			levels[x+1] += share * (mean - below)
		}
	}
	return (1-share)*reach + share*min(1, mean)
}
