// Package service is what reachmix does, apart from HTTP: its operations, the checks on their requests, uploads and
// batches.
package service

import (
	"fmt"
	"strings"

	"reachmix/internal/fault"
	"reachmix/internal/service/contract"
)

// Service holds every operation, bound to the contract and to the operator's limits.
type Service struct {
	Contract  *contract.Contract
	Endpoints []*Endpoint
	byPath    map[string]*Endpoint
	limits    Limits
}

// New compiles each operation's schema.
func New(limits Limits) (*Service, error) {
	c, err := contract.Load()
	if err != nil {
		return nil, err
	}
	s := &Service{Contract: c, byPath: map[string]*Endpoint{}, limits: limits}
	for _, operation := range s.operations() {
		e := operation.endpoint()
		if e.schema, err = c.RequestSchema(e.Path); err != nil {
			return nil, fmt.Errorf("the contract of %s: %w", e.Path, err)
		}
		e.parts, e.Budgets, e.MaxBodyBytes = c.Parts(e.Path), limits.Budgets, limits.MaxBodyBytes
		if e.Traits.Has(MixModelBudgets) {
			e.Budgets = limits.MixModelBudgets
		}
		if e.Traits.Has(ManyJobs) {
			e.Budgets.Default = e.Budgets.Ceiling
		}
		if e.Traits.Has(LargeBody) {
			e.MaxBodyBytes = limits.MaxDataBodyBytes
		}
		s.Endpoints, s.byPath[e.Path] = append(s.Endpoints, e), e
	}
	return s, nil
}

// At is the endpoint with that path, or nil.
func (s *Service) At(path string) *Endpoint { return s.byPath[path] }

// NotFound refuses a path, and names the one that may have been meant.
func (s *Service) NotFound(path string) error {
	if meant := strings.TrimRight(path, "/"); s.byPath[meant] != nil {
		return fault.New(fault.NotFound, "", "there is no route %.100q; leave out the last slash: %s", path, meant)
	}
	const modelPrefix = "/v1/reach/"
	if name, isModel := strings.CutPrefix(path, modelPrefix); isModel {
		var models []string
		for _, known := range s.Endpoints {
			if model, ok := strings.CutPrefix(known.Path, modelPrefix); ok {
				models = append(models, model)
			}
		}
		return fault.New(fault.NotFound, "", "there is no reach model %.60q; the models are %s, and /v1/reach is the default",
			name, strings.Join(models, ", "))
	}
	return fault.New(fault.NotFound, "", "there is no route %.100q; /docs lists them", path)
}
