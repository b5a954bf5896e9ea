package dataset

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

// Load reads and checks the data block.
func Load(_ context.Context, _ *budget.Budget, _ *Input) (*Data, error) {
	return nil, fault.Invalid("/data", "tables cannot be read yet")
}
