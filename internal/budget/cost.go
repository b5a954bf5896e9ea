package budget

// Cost is an estimate made before anything is allocated. It is in float64 so that 2^n cannot wrap around.
type Cost struct {
	// Cells is the size of the largest table held, the reply included, in values of 8 bytes.
	Cells float64
	// Work is what the request is expected to need.
	Work float64
	// WorstWork bounds a search or a sampler from above. It is never refused on; it is what a refusal asks for, up to
	// the ceiling.
	WorstWork float64
}

func (c Cost) atLeast(other Cost) Cost {
	return Cost{max(c.Cells, other.Cells), max(c.Work, other.Work), max(c.WorstWork, other.WorstWork)}
}

// Together is the cost of jobs whose tables are held at the same time.
func Together(jobs ...Cost) (sum Cost) {
	for _, job := range jobs {
		sum.Cells += job.Cells
		sum.Work += job.Work
		sum.WorstWork += max(job.Work, job.WorstWork)
	}
	return sum
}

// InTurn is the cost of stages that each let go of their tables before the next starts.
func InTurn(stages ...Cost) Cost {
	total := Together(stages...)
	total.Cells = 0
	for _, stage := range stages {
		total.Cells = max(total.Cells, stage.Cells)
	}
	return total
}
