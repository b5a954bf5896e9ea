package mmm

import (
	"context"

	"reachmix/internal/budget"
)

// MaxBlocks is the most blocks that draws are split into. It does not depend on the cores, so nor do results.
const MaxBlocks = 16

// Block is a run of consecutive draws that one goroutine works through.
type Block struct {
	Index, First, End int
	// Check is the request's budget.Check, for a draw that takes long.
	Check func() error
}

// Each visits the block's draws in order, and stops early if the request is cancelled.
func (block Block) Each(visit func(draw int)) error {
	for draw := block.First; draw < block.End; draw++ {
		visit(draw)
		if err := block.Check(); err != nil {
			return err
		}
	}
	return nil
}

// EachBlock splits draws 0 to count−1 into blocks and runs task on them in parallel, each with a tool to itself, such
// as an Evaluator.
func EachBlock[T any](ctx context.Context, b *budget.Budget, count int, newTool func() *T, task func(tool *T, block Block) error) error {
	blocks, tools := min(count, MaxBlocks), make([]*T, b.Workers())
	return b.Parallel(ctx, blocks, func(worker, index int) error {
		if tools[worker] == nil {
			tools[worker] = newTool()
		}
		return task(tools[worker], Block{
			Index: index, First: index * count / blocks, End: (index + 1) * count / blocks,
			Check: func() error { return b.Check(ctx) },
		})
	})
}
