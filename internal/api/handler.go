package api

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

// decodeWorkPerByte prices the reading of a body, so that a large one waits for its turn like any other work.
const decodeWorkPerByte = 10

// maxPooledBuffer keeps one huge reply from pinning its memory.
const maxPooledBuffer = 16 << 20

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func recycle(buffer *bytes.Buffer) {
	if buffer.Cap() <= maxPooledBuffer {
		buffer.Reset()
		buffers.Put(buffer)
	}
}

// serve is the one handler of every engine route: read, decode, validate, run within a budget, encode.
func (s *Server) serve(x *exchange, route *route) error {
	defer s.inFlight.Add(-1)
	if s.inFlight.Add(1) > int64(s.config.MaxInFlight) {
		return fault.New(fault.Overloaded, "", "the service is busy with %d requests; send this one again shortly", s.config.MaxInFlight)
	}
	format, err := chooseFormat(x.request)
	if err != nil {
		return err
	}
	ticket := s.scheduler.Ticket()
	defer ticket.Close()
	body, err := readBody(x, route.bodyLimit(&s.config), ticket)
	if err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(x.request.Context(), s.config.Deadline)
	defer cancel()
	if format.mediaType == mediaNDJSON {
		x.stream = newStream(x)
		ticket.OnProgress = x.stream.report
		defer x.stream.stop()
	}
	if err := ticket.Admit(ctx, budget.Cost{Work: decodeWorkPerByte * float64(body.size)}); err != nil {
		return err
	}
	budgets := route.budgets(&s.config)
	request, limits, err := s.decode(ctx, ticket, route, body, budgets)
	if err != nil {
		return err
	}
	if err := format.prepare(request); err != nil {
		return err
	}
	b := budget.New(limits, ticket)
	result, err := route.run(ctx, b, request)
	x.work = b.Work()
	if err != nil {
		return withCeiling(err, budgets.Ceiling)
	}

	reply := buffers.Get().(*bytes.Buffer)
	defer recycle(reply)
	if format.write == nil {
		return x.sendResult(ticket, reply, result)
	}
	// A file's size is known only now. Held to the request's budgets, it could refuse the very figure that the
	// engine had asked for.
	if err := format.write(ctx, b.Child(budgets.Ceiling), reply, x.Header(), request, result); err != nil {
		return err
	}
	ticket.Rest()
	x.send(http.StatusOK, format.mediaType, reply.Bytes())
	return nil
}

// withCeiling tells a client when the budget that a refusal asks for cannot be had here.
func withCeiling(err error, ceiling budget.Limits) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || refusal.Overrun == nil {
		return err
	}
	if most := *ceiling.Named(refusal.Overrun.Budget); refusal.Overrun.Required > most {
		refusal.Detail += fmt.Sprintf(" (this service's ceiling is %g)", most)
	}
	return err
}
