// Package calib turns the results of incrementality experiments into ROI priors for the mix model.
package calib

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/dataset"
	"reachmix/internal/dist"
	"reachmix/internal/fault"
)

type belief struct{}

// Priors answers a calibration request.
func Priors(context.Context, *budget.Budget, *Request) (*Result, error) {
	return nil, fault.Invalid("", "calibration is not available yet")
}

// ForData calibrates a mix model whose data, decay and lag are already checked.
func ForData(context.Context, *budget.Budget, *dataset.Data, *Settings, dist.ByName[dataset.Decay], int) (*Result, error) {
	return nil, fault.Invalid("", "calibration is not available yet")
}

// Densities returns a calibrated channel's curves at that many points, and nil for any other channel.
func (c *Channel) Densities(int) *Curves { return nil }
