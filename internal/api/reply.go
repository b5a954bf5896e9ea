package api

import (
	"bytes"
	"cmp"
	"context"
	"net/http"

	"reachmix/internal/budget"
	"reachmix/internal/budget/scheduler"
	"reachmix/internal/wire"
)

// sendResult sends a result as JSON. A long one leaves as it is written, so its text is never held whole, and the
// writing stops when the client goes.
func (x *exchange) sendResult(ctx context.Context, ticket *scheduler.Ticket, body *bytes.Buffer, result any) error {
	reply := longReply{exchange: x}
	var held budget.Cost
	room := func(bytes int) error {
		held.Cells += float64(bytes) / budget.BytesPerCell
		return cmp.Or(ticket.Admit(ctx, held), ticket.Yield(ctx))
	}
	err := wire.EncodeInPieces(body, result, room, func(piece []byte) (err error) {
		ticket.Aside(func() { err = reply.send(piece) })
		return err
	})
	ticket.Rest()
	switch {
	case err != nil && !reply.begun:
		return err
	case err != nil: // the client is gone
	case x.stream != nil:
		_ = reply.send(append(bytes.TrimSuffix(body.Bytes(), []byte("\n")), "}\n"...))
	case !reply.begun:
		x.send(http.StatusOK, mediaJSON, body.Bytes())
	default:
		_ = reply.send(body.Bytes())
	}
	return nil //nolint:nilerr // no refusal can follow the start of a reply
}

// longReply is a result of unknown length on its way out.
type longReply struct {
	*exchange
	begun bool
}

func (r *longReply) send(piece []byte) error {
	if !r.begun {
		if r.stream != nil {
			r.stream.beginResult()
		} else {
			r.Header().Set("Content-Type", mediaJSON)
		}
		r.begun = true
	}
	if _, err := r.Write(piece); err != nil {
		return err
	}
	return r.request.Context().Err()
}
