package media

// Nanoseconds of the AVX-512 kernels: for a call, and then for each cell.
const (
	callWork     = 80
	tapWork      = 0.03
	divisionWork = 0.17
	powerWork    = 0.6
)

// Work estimates the nanoseconds of one Forward. A Backward costs about as much.
func (s *Series) Work() float64 {
	perCell := s.adstockWork() + divisionWork + s.powerWork()
	if s.marked != nil {
		perCell = 2*tapWork + divisionWork
	}
	return s.passWork(s.grid, perCell)
}

// ResponsesWork estimates the nanoseconds of Responses for a series like this one on any grid.
func (s *Series) ResponsesWork(grid *Grid, multipliers int) float64 {
	once, each := s.passWork(grid, s.adstockWork()+s.powerWork()), s.passWork(grid, divisionWork)
	switch {
	case s.Proportional():
		each = float64(grid.G)
	case s.logs != nil:
		each = once
	}
	return once + float64(multipliers)*each
}

func (s *Series) passWork(grid *Grid, perCell float64) float64 {
	return callWork + inForce.Load().slowness*perCell*float64(grid.padded)
}

func (s *Series) adstockWork() float64 { return tapWork * float64(s.taps(s.run())) }

func (s *Series) powerWork() float64 {
	if s.spec.Linear || s.logs == nil && s.spec.FixedSlope {
		return 0
	}
	return powerWork
}
