package mmm

// Clone returns a copy of a draw that shares nothing with it.
func (m *Model) Clone(p *Params) *Params {
	l, clone := m.layout(), new(Params)
	row := make([]float64, l.width)
	l.store(row, p)
	l.view(row, clone)
	return clone
}
