// Package nuts draws from a differentiable density with the No-U-Turn sampler, and judges whether chains have converged.
package nuts
