package api

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/service"
	"reachmix/internal/wire"
)

// decodeWorkPerByte prices the reading of a body, so that a large one waits for its turn like any other work.
const decodeWorkPerByte = 10

// serve is the one handler of every engine route: read, decode, validate, run within a budget, encode.
func (s *Server) serve(x *exchange, endpoint *service.Endpoint) error {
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
	body, err := readBody(x, endpoint.MaxBodyBytes, ticket)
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
	budgets := endpoint.Budgets
	request, limits, err := endpoint.Decode(ctx, ticket, body.Body, budgets)
	if err != nil {
		return err
	}
	if err := format.prepare(endpoint, request); err != nil {
		return err
	}
	b := budget.New(limits, ticket).Under(budgets.Ceiling)
	result, err := endpoint.Run(ctx, b, request)
	x.work = b.Work()
	if err != nil {
		return err
	}

	reply := wire.Buffer()
	defer wire.Recycle(reply)
	for _, name := range slices.Sorted(maps.Keys(body.Sheets)) { // CSV and a saved model name them nowhere else
		x.Header().Add(sheetHeader, url.PathEscape(name)+"="+url.PathEscape(body.Sheets[name].Sheet))
	}
	if format.write == nil {
		if len(body.Sheets) > 0 {
			result = endpoint.WithSheets(result, body.Sheets)
		}
		return x.sendResult(ctx, ticket, reply, result)
	}
	// A file's size is known only now. Held to the request's budgets, it could refuse the very figure that the
	// engine had asked for.
	if err := format.write(ctx, b.Child(budgets.Ceiling), reply, x.Header(), finished{endpoint, request, result, body.Sheets}); err != nil {
		return err
	}
	ticket.Rest()
	x.send(http.StatusOK, format.mediaType, reply.Bytes())
	return nil
}
