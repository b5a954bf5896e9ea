package service

import (
	"bytes"
	"cmp"
	"context"
	"errors"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/wire"
)

// batchItemWork prices an item's decoding and encoding, apart from its engine's own estimate.
const batchItemWork = 20e3

type batchRequest struct {
	Requests []batchItem `json:"requests"`
	// Options are 0 where none is stated.
	Options budget.Limits `json:"options"`
}

type batchItem struct {
	Path string         `json:"path"`
	Body jsontext.Value `json:"body"`
}

type batchResult struct {
	Responses []batchResponse `json:"responses"`
	Warnings  fault.Warnings  `json:"warnings"`
}

type batchResponse struct {
	Status int     `json:"status"`
	Body   encoded `json:"body"`
}

// encoded is an item's reply, in the pieces in which it was written.
type encoded [][]byte

// MarshalJSONTo writes the reply.
func (e encoded) MarshalJSONTo(enc *jsontext.Encoder) error { return wire.WriteBulk(enc, e) }

// AppendJSON appends the reply.
func (e encoded) AppendJSON(text []byte, out *wire.Outlet) []byte {
	for _, piece := range e {
		text = out.Spill(append(text, piece...))
	}
	return text
}

// keepEncoded encodes an item's reply and charges its text, which waits for the other items, to the service's memory.
func keepEncoded(ctx context.Context, sum *budget.Sum, reply any) (kept encoded, err error) {
	keep := func(piece []byte) error {
		kept = append(kept, bytes.Clone(piece))
		return sum.Keep(ctx, len(piece))
	}
	body := wire.Buffer()
	defer wire.Recycle(body)
	if err = wire.EncodeInPieces(body, reply, func(bytes int) error { return sum.Keep(ctx, bytes) }, keep); err == nil {
		err = keep(bytes.TrimSuffix(body.Bytes(), []byte("\n")))
	}
	return kept, err
}

func (s *Service) batch(ctx context.Context, b *budget.Budget, request *batchRequest) (*batchResult, error) {
	items, searches := request.Requests, 0
	for _, item := range items {
		if e := s.At(item.Path); e != nil && e.Traits.Has(Search) {
			searches++
		}
	}
	sum := b.Sum(searches)
	// An overrun here shows again in Settle, with the items' own estimates added.
	err := sum.Add(ctx, budget.Cost{Work: batchItemWork * float64(len(items))})
	if err != nil && fault.CodeOf(err) != fault.BudgetExceeded {
		return nil, err
	}
	result := &batchResult{Responses: make([]batchResponse, len(items))}
	err = b.Parallel(ctx, len(items), func(_, i int) error {
		status := 200
		body, err := s.runItem(ctx, b, sum, items[i], request.Options)
		if refusal, ok := errors.AsType[*fault.Error](err); ok && refusal.Code != fault.Overloaded {
			problem := ProblemOf(refusal)
			status = problem.Status
			body, err = keepEncoded(ctx, sum, problem)
		}
		if err != nil {
			return err
		}
		result.Responses[i] = batchResponse{Status: status, Body: body}
		b.Progress("batch", i+1, len(items))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return result, sum.Settle()
}

func (s *Service) runItem(ctx context.Context, whole *budget.Budget, sum *budget.Sum, item batchItem, stated budget.Limits) (encoded, error) {
	e := s.At(item.Path)
	if e == nil {
		return nil, s.NotFound(item.Path)
	}
	if e.Traits.Has(Solitary) {
		return nil, fault.Invalid("", "%s cannot be part of a batch; send it on its own", item.Path)
	}
	budgets, most := e.Budgets, whole.Limits()
	for _, name := range []string{budget.CellsOption, budget.WorkOption} {
		usual := budgets.Default.Named(name)
		*usual = min(cmp.Or(*stated.Named(name), *usual), *most.Named(name))
	}
	request, limits, err := e.Decode(ctx, whole.Host(), Body{JSON: item.Body}, budgets)
	if err != nil {
		return nil, err
	}
	b, end := sum.Part(limits)
	defer end()
	result, err := e.Run(ctx, b, request)
	if err != nil {
		return nil, err
	}
	return keepEncoded(ctx, sum, result)
}
