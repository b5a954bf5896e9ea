package nuts

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"reachmix/internal/num"
)

// Block is a run of coordinates whose correlations the metric learns.
type Block struct{ From, To int }

// blockShrinkage, over the number of draws, is added to both covariances of a block, which pulls the directions that
// few draws have explored toward the diagonal metric.
const blockShrinkage = 5

// driftShare of the square of a gradient's mean counts towards its variance. In an exponential tail the gradient does
// not vary, and would otherwise give any scale at all. Draws that have mixed leave that mean near 0.
const driftShare = 0.25

// metric is a square root A of the inverse mass matrix: a scale per coordinate, then a triangular factor per block.
// Momenta are standard normal, and move the position by A·p.
type metric struct {
	scales  []float64
	factors []factor
	// settled says that it has been fitted to draws from the bulk of the density.
	settled bool
}

// factor is a block's square root, by rows and by columns, each padded with zeros for the vector kernels.
type factor struct {
	Block
	rows, columns []float64
}

func newFactor(block Block, root mat.Matrix) factor {
	size := block.To - block.From
	length := num.RowLength(size)
	f := factor{block, make([]float64, size*length), make([]float64, size*length)}
	for i := range size {
		for j := range size {
			f.rows[i*length+j], f.columns[j*length+i] = root.At(i, j), root.At(i, j)
		}
	}
	return f
}

// apply replaces the block's values by the sum of some lines, each times one of them.
func (b Block) apply(values, lines, scratch []float64) {
	values = values[b.From:b.To]
	num.CombineRows(scratch[:num.RowLength(len(values))], values, lines)
	copy(values, scratch)
}

// velocity sets v to A·p.
func (m *metric) velocity(v, p, scratch []float64) {
	copy(v, p)
	for _, f := range m.factors {
		f.apply(v, f.columns, scratch)
	}
	floats.Mul(v, m.scales)
}

// force turns a gradient into Aᵀ·gradient, in place.
func (m *metric) force(gradient, scratch []float64) {
	floats.Mul(gradient, m.scales)
	for _, f := range m.factors {
		f.apply(gradient, f.rows, scratch)
	}
}

// fit chooses the metric under which the draws' and the gradients' covariances agree, as the nutpie sampler does.
// That is near to exact for a normal density from any few draws, even ones that have not mixed.
func (m *metric) fit(draws, gradients [][]float64, blocks []Block, check func() error) error {
	drawMeans, drawVariances := moments(draws)
	gradientMeans, gradientVariances := moments(gradients)
	for i := range m.scales {
		stiffness := gradientVariances[i] + driftShare*gradientMeans[i]*gradientMeans[i]
		if scale := math.Sqrt(math.Sqrt(drawVariances[i] / stiffness)); scale > 0 && num.Finite(scale) {
			m.scales[i] = scale
		}
	}
	inverse := make([]float64, len(m.scales))
	for i, scale := range m.scales {
		inverse[i] = 1 / scale
	}
	m.factors = m.factors[:0]
	for _, block := range blocks {
		if block.To-block.From < 2 {
			continue
		}
		root, ok := balance(block.covariance(draws, drawMeans, inverse), block.covariance(gradients, gradientMeans, m.scales))
		if ok {
			m.factors = append(m.factors, newFactor(block, root))
		}
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func moments(rows [][]float64) (means, variances []float64) {
	means, variances = make([]float64, len(rows[0])), make([]float64, len(rows[0]))
	for n, row := range rows {
		for i, value := range row {
			step := value - means[i]
			means[i] += step / float64(n+1)
			variances[i] += step * (value - means[i]) / float64(len(rows))
		}
	}
	return means, variances
}

func (b Block) covariance(rows [][]float64, means, scales []float64) *mat.SymDense {
	size, n := b.To-b.From, float64(len(rows))
	centred := mat.NewDense(size, len(rows), nil)
	for r, row := range rows {
		for i := b.From; i < b.To; i++ {
			centred.Set(i-b.From, r, (row[i]-means[i])*scales[i])
		}
	}
	var covariance mat.SymDense
	covariance.SymOuterK(1/n, centred)
	for i := range size {
		covariance.SetSym(i, i, covariance.At(i, i)+blockShrinkage/n)
	}
	return &covariance
}

// balance solves Σ·ofGradients·Σ = ofDraws and returns Σ's Cholesky factor. With ofGradients = UᵀU and
// U·ofDraws·Uᵀ = VΛVᵀ, Σ = FFᵀ where F = U⁻¹·V·Λ^¼.
func balance(ofDraws, ofGradients *mat.SymDense) (root mat.Matrix, ok bool) {
	size := ofDraws.SymmetricDim()
	var (
		cholesky      mat.Cholesky
		eigen         mat.EigenSym
		upper         mat.TriDense
		inner, v, f   mat.Dense
		inverseMasses mat.SymDense
	)
	if !num.Finite(mat.Trace(ofDraws)+mat.Trace(ofGradients)) || !cholesky.Factorize(ofGradients) {
		return nil, false
	}
	cholesky.UTo(&upper)
	inner.Product(&upper, ofDraws, upper.T())
	if !eigen.Factorize(mat.NewSymDense(size, inner.RawMatrix().Data), true) || upper.InverseTri(&upper) != nil {
		return nil, false
	}
	eigen.VectorsTo(&v)
	roots := eigen.Values(nil)
	for i, value := range roots {
		roots[i] = math.Sqrt(math.Sqrt(value))
	}
	f.Product(&upper, &v, mat.NewDiagDense(size, roots))
	inverseMasses.SymOuterK(1, &f)
	if !cholesky.Factorize(&inverseMasses) {
		return nil, false
	}
	cholesky.UTo(&upper)
	return upper.T(), num.Finite(mat.Sum(&upper))
}
