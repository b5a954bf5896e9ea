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
	// A server that has looked this hard for people under the cap finds no more.
	const longestSearch = 100
	limit := min(l.inventory(), longestSearch*float64(l.cap))
	// Delivery is concave, so secants from the origin approach the volume from below.
	var before, deliveredBefore float64
	volume := min(amount, limit)
	for range 100 {
		delivered := l.meanAmong(l.shares(), volume)
		if amount-delivered <= 1e-11*amount || volume == limit || delivered <= deliveredBefore {
			break
		}
		before, deliveredBefore, volume = volume, delivered, min(limit, volume+(amount-delivered)*(volume-before)/(delivered-deliveredBefore))
	}
	return l.boost * volume
}

// delivered is the contacts per person that a volume makes.
func (l *line) delivered(volume float64) float64 { return l.meanAmong(l.present, volume) }

func (l *line) meanAmong(shares []float64, volume float64) (mean float64) {
	levels := make([]float64, l.cap)
	for kind, share := range shares {
		if l.cap == 0 {
			mean += share * l.mean(kind, volume)
			continue
		}
		tail := l.contacts(levels, kind, volume)
		mean += share * tail
		for _, exactly := range levels[1:] {
			tail = max(0, tail-exactly)
			mean += share * tail
		}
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
	space := make([]float64, depth*(kinds+1))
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
