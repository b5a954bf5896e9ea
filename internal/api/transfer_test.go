package api

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"reachmix/internal/budget"
)

// listen serves as the command does, and returns the address.
func listen(t *testing.T, s *Server) string {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	server := s.HTTPServer(context.Background())
	go func() { _ = server.Serve(Listener{listener}) }()
	t.Cleanup(func() { _ = server.Close() })
	return listener.Addr().String()
}

func dial(t *testing.T, address string) net.Conn {
	t.Helper()
	connection, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	_ = connection.SetDeadline(time.Now().Add(time.Minute))
	t.Cleanup(func() { connection.Close() })
	return connection
}

func TestAClientThatSendsEverythingFirstStillGetsItsRefusal(t *testing.T) {
	address := listen(t, newServer(t, func(c *Config) { c.MaxBodyBytes, c.APIKeys = 1<<20, []string{"key"} }))
	body := strings.Repeat(" ", 24<<20) // more than the kernel's buffers take
	const key = "Authorization: Bearer key\r\n"
	whole := fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body)
	for _, c := range []struct {
		path, headers, body string
		status              int
	}{
		{batchPath, key, whole, 413},
		{batchPath, key + "Accept-Encoding: gzip\r\n", whole, 413},
		{batchPath, key, fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", len(body), body), 413},
		{batchPath, key + "Expect: 100-continue\r\n", "Content-Length: 9000000\r\n\r\n", 413},
		{batchPath, "", whole, 401},
		{"/v1/nothing", key, whole, 404},
		{fitPath, key + "Accept: image/png\r\n", whole, 406},
		{fitPath, key + "Content-Type: text/xml\r\n", whole, 415},
	} {
		connection := dial(t, address)
		if _, err := fmt.Fprint(connection, "POST ", c.path, " HTTP/1.1\r\nHost: test\r\n", c.headers, c.body); err != nil {
			t.Fatalf("sending for a %d: %v", c.status, err)
		}
		reply, err := http.ReadResponse(bufio.NewReader(connection), nil)
		if err != nil {
			t.Fatal(err)
		}
		if text, err := io.ReadAll(reply.Body); err != nil || reply.StatusCode != c.status || !bytes.Contains(text, []byte(`"detail"`)) {
			t.Errorf("got %s %s (%v), want %d", reply.Status, text, err, c.status)
		}
		reply.Body.Close()
	}
}

func TestRepliesOfEverySizeShareAConnection(t *testing.T) {
	sizes := make(chan int, 1)
	s := withEngine(newServer(t), func(context.Context, *budget.Budget) (any, error) { return strings.Repeat("x", <-sizes), nil })
	connection := dial(t, listen(t, s))
	replies := bufio.NewReader(connection)
	for _, want := range []int{10, leastGathered, 4096, 10, mostGathered - 3, mostGathered, downloadStep + 1, 5000} {
		sizes <- want
		for _, path := range []string{"/v1/nothing", batchPath} { // a small refusal keeps the connection too
			fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n%s", path, len(emptyBatch), emptyBatch)
			reply, err := http.ReadResponse(replies, nil)
			if err != nil {
				t.Fatal(err)
			}
			if text, err := io.ReadAll(reply.Body); err != nil || path == batchPath && len(text) != want+len(`""`+"\n") {
				t.Fatalf("%d bytes of %d (%v)", len(text), want, err)
			}
			reply.Body.Close()
		}
	}
}

// slowClient takes a reply at a steady rate, up to the byte at which it stops reading.
type slowClient struct {
	*httptest.ResponseRecorder
	rate, stopsAt, taken int
	deadline             time.Time
	dropped              bool
}

func (c *slowClient) SetWriteDeadline(deadline time.Time) error {
	c.deadline = deadline
	return nil
}

func (c *slowClient) Write(piece []byte) (int, error) {
	needed := time.Duration(len(piece)) * time.Second / time.Duration(c.rate)
	if c.taken += len(piece); c.taken > c.stopsAt || needed > time.Until(c.deadline) {
		time.Sleep(time.Until(c.deadline))
		c.dropped = true
		return 0, errors.New("timeout")
	}
	time.Sleep(needed)
	return len(piece), nil
}

func TestADownloadsDeadlineFollowsItsProgress(t *testing.T) {
	job := planJob("beta-binomial", 1, 100_000, 0.1, 0, 0)
	for name, target := range map[string]string{"pieces": job.path, "a stream": job.path + "?format=ndjson", "a file": job.path + "?format=csv", "a page": "/openapi.yaml"} {
		for _, c := range []struct {
			rate, stopsAt int
			dropped       bool
		}{{minTransferRate + 1000, 1 << 40, false}, {minTransferRate / 8, 1 << 40, true}, {1 << 30, 0, true}, {1 << 30, 5 << 20, name != "a page"}} {
			synctest.Test(t, func(t *testing.T) {
				method, client := http.MethodPost, &slowClient{ResponseRecorder: httptest.NewRecorder(), rate: c.rate, stopsAt: c.stopsAt}
				if name == "a page" {
					method = http.MethodGet
				}
				s, start := newServer(t), time.Now()
				s.ServeHTTP(client, httptest.NewRequest(method, target, bytes.NewReader(bodyBytes(t, job.request))))
				if took := time.Since(start); client.dropped != c.dropped || c.dropped && took > 61*time.Second {
					t.Errorf("%s, %+v: dropped is %t after %v", name, c, client.dropped, took)
				}
			})
		}
	}
}

func TestASlowBodyIsRefused(t *testing.T) {
	address := listen(t, newServer(t, func(c *Config) { c.TransferGrace = 50 * time.Millisecond }))
	for _, sent := range []int{0, 8 << 20} { // a fast start earns no long silence
		connection := dial(t, address)
		fmt.Fprint(connection, "POST /v1/batch HTTP/1.1\r\nHost: test\r\nContent-Length: 9000000\r\n\r\n{", strings.Repeat(" ", sent))
		if reply, _ := io.ReadAll(connection); !bytes.HasPrefix(reply, []byte("HTTP/1.1 408")) || !bytes.Contains(reply, []byte("request_timeout")) {
			t.Errorf("got %s", reply)
		}
	}
}
