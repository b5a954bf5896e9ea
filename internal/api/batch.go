package api

import (
	"bytes"
	"context"
	"net/http"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

const (
	batchPath = "/v1/batch"
	fitPath   = "/v1/mmm/fit"
	// batchItemWork prices an item's decoding and encoding, apart from its engine's own estimate.
	batchItemWork = 20e3
)

type batchRequest struct {
	Requests []batchItem `json:"requests"`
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
	Status int            `json:"status"`
	Body   jsontext.Value `json:"body"`
}

func (s *Server) batch(ctx context.Context, b *budget.Budget, request *batchRequest) (*batchResult, error) {
	sum := b.Sum()
	items := request.Requests
	// An overrun here shows again in Settle, with the items' own estimates added.
	err := sum.Add(ctx, budget.Cost{Work: batchItemWork * float64(len(items))})
	if err != nil && fault.CodeOf(err) != fault.BudgetExceeded {
		return nil, err
	}
	result := &batchResult{Responses: make([]batchResponse, len(items))}
	err = b.Parallel(ctx, len(items), func(_, i int) error {
		body := buffers.Get().(*bytes.Buffer)
		defer recycle(body)
		status := http.StatusOK
		if err := s.runItem(ctx, sum, b.Limits(), items[i], body); err != nil {
			if code := fault.CodeOf(err); code == "" || code == fault.Overloaded {
				return err
			}
			refusal := s.problemOf(err, "")
			body.Reset()
			status, _ = refusal.Status, encodeJSON(body, refusal)
		}
		result.Responses[i] = batchResponse{Status: status, Body: bytes.Clone(body.Bytes())}
		b.Progress("batch", i+1, len(items))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return result, sum.Settle(ctx)
}

func (s *Server) runItem(ctx context.Context, sum *budget.Sum, limits budget.Limits, item batchItem, body *bytes.Buffer) error {
	route := s.routes[item.Path]
	if route == nil {
		return s.notFound("", item.Path)
	}
	if item.Path == batchPath || item.Path == fitPath {
		return fault.Invalid("", "%s cannot be part of a batch; send it on its own", item.Path)
	}
	budgets := Budgets{Default: limits, Ceiling: route.budgets(&s.config).Ceiling}
	request, limits, err := s.decode(ctx, budget.Alone{}, route, requestBody{json: item.Body}, budgets)
	if err != nil {
		return err
	}
	result, err := route.run(ctx, sum.Part(limits), request)
	if err != nil {
		return err
	}
	return encodeJSON(body, result)
}
