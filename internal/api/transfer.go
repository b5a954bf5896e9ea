package api

import (
	"io"
	"net/http"
	"time"
)

const (
	// minTransferRate, in bytes a second, is what a client must average once TransferGrace has passed.
	minTransferRate = 32 << 10
	// These times TransferGrace are the longest silences, however fast a transfer began. A download's is longer because
	// its progress shows only as the kernel's buffers empty, a megabyte or so at a time.
	uploadStallGraces, downloadStallGraces = 6, 12
	// downloadStep is how much of a reply is written under one deadline.
	downloadStep = 256 << 10
	// maxSpareBytes is how far past the largest limit a refused body is still read.
	maxSpareBytes = 1 << 30
)

// transferDeadline is when a transfer that has taken some time so far must have moved that many bytes. The cap keeps a
// large one from holding its memory for hours.
func (c *Config) transferDeadline(taken time.Duration, bytes int64, stallGraces time.Duration) time.Time {
	allowed := c.TransferGrace + min(time.Duration(float64(bytes)/minTransferRate*float64(time.Second)), c.Deadline)
	return time.Now().Add(min(allowed-taken, stallGraces*c.TransferGrace))
}

// Read reads the body as sent, and moves the connection's deadline on as bytes arrive.
func (x *exchange) Read(buffer []byte) (int, error) {
	if x.bodyEnd != nil { // a deadline set now would cancel the running request
		return 0, x.bodyEnd
	}
	_ = http.NewResponseController(x).SetReadDeadline(x.config.transferDeadline(time.Since(x.start), x.received, uploadStallGraces))
	n, err := x.request.Body.Read(buffer)
	x.received, x.bodyEnd = x.received+int64(n), err
	return n, err
}

// Write gives up on a client that reads too slowly. Only the time spent waiting for it counts, not that between writes.
func (x *exchange) Write(reply []byte) (written int, err error) {
	for written < len(reply) && err == nil {
		step, start := reply[written:min(written+downloadStep, len(reply))], time.Now()
		x.sent += int64(len(step))
		_ = http.NewResponseController(x).SetWriteDeadline(x.config.transferDeadline(x.sending, x.sent, downloadStallGraces))
		var n int
		n, err = x.ResponseWriter.Write(step)
		written, x.sending = written+n, x.sending+time.Since(start)
	}
	return written, err
}

// hasBodyToCome reports whether the client may still be sending a body that is worth waiting out. net/http sees
// to a small one, and keeps its connection.
func (x *exchange) hasBodyToCome() bool {
	length := x.request.ContentLength
	return x.bodyEnd == nil && (length < 0 || length > freeBodyBytes) && length <= x.config.mostDiscarded()
}

func (c *Config) mostDiscarded() int64 {
	return max(c.MaxBodyBytes, c.MaxDataBodyBytes) + maxSpareBytes
}

// discardBody sends a refusal on its way and reads the rest of the body. Many clients look for a reply only once they
// have sent everything, and would see a closed connection in its place.
func (x *exchange) discardBody() {
	_ = http.NewResponseController(x).Flush()
	_, _ = io.CopyN(io.Discard, x, x.config.mostDiscarded())
}
