package api

import (
	"context"
	"errors"
	"net/http"

	"reachmix/internal/fault"
	"reachmix/internal/service"
)

// statusClientGone is nginx's number for a client that left. Only logs and metrics see it.
const statusClientGone = 499

// errNotAcceptable marks an unsupported format as the reply's (406) rather than the body's (415).
var errNotAcceptable = errors.New("not acceptable")

func notAcceptable(format string, args ...any) error {
	return errors.Join(errNotAcceptable, fault.New(fault.UnsupportedFormat, "", format, args...))
}

// problemOf words an error for the client. Any error that is not a refusal is our bug: it is logged, and the client
// learns only the request's ID.
func (s *Server) problemOf(err error, id string) service.Problem {
	refusal, isRefusal := errors.AsType[*fault.Error](err)
	switch {
	case isRefusal:
	case errors.Is(err, context.DeadlineExceeded):
		refusal = &fault.Error{Code: fault.DeadlineExceeded,
			Detail: "the request ran past the deadline of " + s.config.Deadline.String() + "; send a smaller job"}
	case errors.Is(err, context.Canceled):
		refusal = &fault.Error{Code: fault.Overloaded, Detail: "the service stopped before the request ended; send it again"}
	default:
		s.config.Logger.Error("internal error", "id", id, "error", err.Error())
		refusal = &fault.Error{Code: fault.Internal, Detail: "internal error in request " + id}
	}
	problem := service.ProblemOf(refusal)
	problem.RequestID = id
	if errors.Is(err, errNotAcceptable) {
		problem.Status = http.StatusNotAcceptable
	}
	return problem
}

func (s *Server) refuse(x *exchange, err error) {
	if errors.Is(err, context.Canceled) && errors.Is(context.Cause(x.request.Context()), context.Canceled) {
		x.WriteHeader(statusClientGone)
		return
	}
	reply := s.problemOf(err, x.id)
	x.code = reply.Code
	if x.stream.started() {
		x.status = reply.Status
		x.stream.line(streamLine{Error: &reply})
		return
	}
	header := x.Header()
	header.Del("Content-Disposition")
	switch reply.Code {
	case fault.Overloaded:
		header.Set("Retry-After", "2")
	case fault.Unauthorized:
		header.Set("WWW-Authenticate", "Bearer")
	}
	_ = x.sendJSON(reply.Status, "application/problem+json", reply) // strings and finite numbers always encode
}
