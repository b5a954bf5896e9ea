package service

import (
	"iter"
	"maps"
	"strings"

	"reachmix/internal/fault"
)

// Problem is a refusal in the form of RFC 9457, as a reply or as an item of a batch.
type Problem struct {
	Type   string        `json:"type"`
	Title  string        `json:"title"`
	Status int           `json:"status"`
	Code   fault.Code    `json:"code"`
	Detail string        `json:"detail"`
	Errors []fault.Field `json:"errors"`
	*fault.Overrun
	RequestID string `json:"request_id,omitzero"`
}

var statusOf = map[fault.Code]int{
	fault.MalformedRequest:   400,
	fault.Unauthorized:       401,
	fault.NotFound:           404,
	fault.MethodNotAllowed:   405,
	fault.UnsupportedFormat:  415,
	fault.RequestTimeout:     408,
	fault.RequestTooLarge:    413,
	fault.InvalidRequest:     422,
	fault.ImpossibleData:     422,
	fault.ModelNotApplicable: 422,
	fault.BudgetExceeded:     422,
	fault.Internal:           500,
	fault.Overloaded:         503,
	fault.DeadlineExceeded:   503,
}

// RefusalCodes are all that a Problem may carry.
func RefusalCodes() iter.Seq[fault.Code] { return maps.Keys(statusOf) }

// ProblemOf words a refusal for the client.
func ProblemOf(refusal *fault.Error) Problem {
	words := strings.ReplaceAll(string(refusal.Code), "_", " ")
	return Problem{
		Type: "urn:reachmix:problem:" + string(refusal.Code), Title: strings.ToUpper(words[:1]) + words[1:],
		Status: statusOf[refusal.Code], Code: refusal.Code, Detail: refusal.Detail, Errors: refusal.Fields, Overrun: refusal.Overrun,
	}
}
