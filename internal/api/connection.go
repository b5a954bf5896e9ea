package api

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"net/http"
	"strings"

	"time"

	"reachmix/internal/wire"
)

// HTTPServer returns a server for the service, whose requests end with base. Serve it on a Listener.
func (s *Server) HTTPServer(base context.Context) *http.Server {
	return &http.Server{
		Handler: s,
		// The service moves both deadlines on for as long as a body or a reply keeps up its pace.
		ReadTimeout:    2 * s.config.TransferGrace,
		WriteTimeout:   s.config.Deadline + time.Minute,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 64 << 10,
		ErrorLog:       slog.NewLogLogger(s.config.Logger.Handler(), slog.LevelWarn),
		BaseContext:    func(net.Listener) context.Context { return base },
		ConnContext: func(ctx context.Context, c net.Conn) context.Context {
			return context.WithValue(ctx, connectionKey{}, c)
		},
	}
}

type connectionKey struct{}

// Listener gives connections that can send a reply in one packet.
type Listener struct{ *net.TCPListener }

// Accept waits for the next connection.
func (l Listener) Accept() (net.Conn, error) {
	accepted, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	return &connection{TCPConn: accepted}, nil
}

// Replies between these sizes are gathered. net/http would send their first 4 KiB apart, and the second system call
// costs a small plan a tenth of its time. A gzipped one is flushed only as its handler returns, and is mostly below that.
const leastGathered, mostGathered = 3 << 10, 64 << 10

type connection struct {
	*net.TCPConn
	gathered *bytes.Buffer
}

func (c *connection) Write(piece []byte) (int, error) {
	if c.gathered != nil {
		return c.gathered.Write(piece)
	}
	return c.TCPConn.Write(piece)
}

// writeWhole writes a reply's whole body. A failed write needs no handling: the client is gone.
func (x *exchange) writeWhole(body []byte) {
	c, ours := x.request.Context().Value(connectionKey{}).(*connection)
	if !ours || len(body) < leastGathered || len(body) > mostGathered || strings.Contains(x.request.Header.Get("Accept-Encoding"), "gzip") {
		_, _ = x.Write(body)
		return
	}
	gathered := wire.Buffer()
	defer wire.Recycle(gathered)
	c.gathered = gathered
	_, _ = x.Write(body)
	_ = http.NewResponseController(x).Flush()
	c.gathered = nil
	if _, err := c.Write(gathered.Bytes()); err != nil {
		_ = c.Close() // net/http takes the reply for sent
	}
}
