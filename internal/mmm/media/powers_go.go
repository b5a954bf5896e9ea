package media

import "math"

// The Go kernels take powers and logarithms a block at a time, from a table and a short series. Package math costs
// several times as much, in calls and in special cases that cannot arise here.
const (
	tableBits    = 8
	tableSize    = 1 << tableBits
	mantissaBits = 52
	exponentBias = 1023
)

// powerBits holds the bits of 2^(i/tableSize), less i in the place that adding a scaled exponent puts it.
var powerBits = func() (table [tableSize]uint64) {
	for i := range table {
		table[i] = math.Float64bits(math.Exp2(float64(i)/tableSize)) - uint64(i)<<(mantissaBits-tableBits)
	}
	return table
}()

// logTable holds the reciprocal and log₂ of the middle of each of tableSize equal parts of [1, 2).
var logTable = func() (table [tableSize]struct{ inverse, log float64 }) {
	for i := range table {
		table[i].inverse = 1 / (1 + (float64(i)+0.5)/tableSize)
		table[i].log = -math.Log2(table[i].inverse)
	}
	return table
}()

// hillBlock sets h to the Hill curve, 1/(1 + 2^(slope·(logEC − logs))).
func hillBlock(h, logs *vector, logEC, slope float64) {
	const (
		farthest = 1000 // keeps the power finite
		// rounder, added to a small number, leaves its nearest multiple of 1/tableSize in the lowest bits.
		rounder = 3 << (mantissaBits - 1 - tableBits)
		ln2     = math.Ln2
	)
	for i, log := range logs {
		y := slope * (logEC - log)
		if y*y > farthest*farthest {
			y = math.Copysign(farthest, y)
		}
		rounded := y + rounder
		steps, rest := math.Float64bits(rounded), y-(rounded-rounder)
		power := math.Float64frombits(powerBits[steps%tableSize] + steps<<(mantissaBits-tableBits))
		h[i] = 1 / (1 + power*(1+rest*(ln2+rest*(ln2*ln2/2+rest*(ln2*ln2*ln2/6+rest*(ln2*ln2*ln2*ln2/24))))))
	}
}

// log2Block sets logs to log₂ of values, which are not negative, less an offset. 0 counts as tiny.
func log2Block(logs, values *vector, offset float64) {
	const unit = math.Log2E
	for i, value := range values {
		bits := math.Float64bits(value + tiny)
		entry := &logTable[bits>>(mantissaBits-tableBits)%tableSize]
		r := math.Float64frombits(bits&(1<<mantissaBits-1)|exponentBias<<mantissaBits)*entry.inverse - 1
		series := r * (unit + r*(-unit/2+r*(unit/3+r*(-unit/4+r*(unit/5)))))
		logs[i] = float64(int(bits>>mantissaBits)-exponentBias) + entry.log - offset + series
	}
}
