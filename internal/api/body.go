package api

import (
	"bytes"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"

	"reachmix/internal/budget/scheduler"
	"reachmix/internal/fault"
	"reachmix/internal/service"
)

const (
	// memoryPerBodyByte covers a body and what it is decoded into.
	memoryPerBodyByte = 4
	// freeBodyBytes are not charged to memory, so that small requests pass when it is all taken.
	freeBodyBytes = 64 << 10
	// maxBodyHint is the most that is allocated on the word of Content-Length alone.
	maxBodyHint = 1 << 20
)

// requestBody is a body with its size, unpacked.
type requestBody struct {
	service.Body
	size int64
}

func readBody(x *exchange, limit int64, ticket *scheduler.Ticket) (requestBody, error) {
	r := x.request
	if r.ContentLength > limit {
		return requestBody{}, bodyTooLarge(limit)
	}
	var source io.Reader = x
	switch encoding := strings.Join(r.Header["Content-Encoding"], ", "); strings.ToLower(encoding) {
	case "", "identity":
	case "gzip":
		unpacked, err := gzip.NewReader(io.LimitReader(source, limit))
		if err != nil {
			return requestBody{}, unreadable(err)
		}
		source = unpacked
	default:
		return requestBody{}, fault.New(fault.UnsupportedFormat, "", "Content-Encoding %.40q is not supported; use gzip or none", encoding)
	}
	metered := &meteredReader{ctx: r.Context(), source: source, limit: limit, ticket: ticket}

	var body requestBody
	var err error
	switch mediaType, parameters := bodyType(r); {
	case mediaType == "multipart/form-data":
		body.Body, err = readMultipart(metered, parameters["boundary"])
	case mediaType == mediaJSON, mediaType == "", mediaType == "application/x-www-form-urlencoded", strings.HasSuffix(mediaType, "+json"):
		text := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), maxBodyHint)+bytes.MinRead))
		_, err = text.ReadFrom(metered)
		body.JSON = text.Bytes()
	default:
		err = fault.New(fault.UnsupportedFormat, "",
			"Content-Type %.60q is not supported; send application/json, or multipart/form-data with files (curl -F data=@file)", mediaType)
	}
	if err == nil { // net/http notices a client leaving only once the body is read to its end
		_, err = io.Copy(io.Discard, metered)
	}
	body.size = metered.read
	return body, unreadable(err)
}

func bodyType(r *http.Request) (string, map[string]string) {
	header := r.Header.Get("Content-Type")
	if header == mediaJSON {
		return header, nil
	}
	mediaType, parameters, err := mime.ParseMediaType(header)
	if err != nil {
		return header, nil
	}
	return mediaType, parameters
}

func bodyTooLarge(limit int64) error {
	return fault.New(fault.RequestTooLarge, "",
		"the body is over this route's limit of %d bytes, unpacked; send less, or ask the operator to raise the limit", limit)
}

// unreadable words a failure of the connection, of gzip or of the multipart framing as a refusal.
func unreadable(err error) error {
	switch {
	case err == nil, fault.CodeOf(err) != "":
		return err
	case errors.Is(err, os.ErrDeadlineExceeded):
		return fault.New(fault.RequestTimeout, "",
			"the body stalled, ran past the deadline or came at under %d bytes a second; send it over a faster connection", minTransferRate)
	default:
		return fault.Malformed("", "the body cannot be read (%v); check its Content-Length, Content-Encoding and Content-Type", err)
	}
}

// meteredReader holds the unpacked body to its limit and charges it to the service's memory.
type meteredReader struct {
	ctx         context.Context
	source      io.Reader
	limit, read int64
	ticket      *scheduler.Ticket
}

func (m *meteredReader) Read(buffer []byte) (int, error) {
	n, err := m.source.Read(buffer)
	m.read += int64(n)
	if m.read > m.limit {
		return 0, bodyTooLarge(m.limit)
	}
	if m.read > freeBodyBytes {
		if err := m.ticket.Hold(m.ctx, memoryPerBodyByte*int64(n)); err != nil {
			return 0, err
		}
	}
	return n, err
}
