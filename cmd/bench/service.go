package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// service is a freshly built server with default settings, in a process of its own.
type service struct {
	process *exec.Cmd
	folder  string
	addr    string
}

func startService() (*service, error) {
	folder, err := os.MkdirTemp("", "reachmix-bench")
	if err != nil {
		return nil, err
	}
	binary := filepath.Join(folder, "server")
	if output, err := exec.Command("go", "build", "-o", binary, "./cmd/server").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, output)
	}
	s := &service{process: exec.Command(binary, "-addr", "127.0.0.1:0"), folder: folder}
	stdout, err := s.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := s.process.Start(); err != nil {
		return nil, err
	}
	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	_, s.addr, _ = strings.Cut(strings.TrimSpace(greeting), "http://")
	return s, err
}

func (s *service) kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
	_ = os.RemoveAll(s.folder)
}

// request is ready for the wire, so that sending it costs the load generator next to nothing.
type request []byte

func newRequest(method, target, mediaType string, body []byte) request {
	head := fmt.Appendf(nil, "%s %s HTTP/1.1\r\nHost: bench\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n", method, target, mediaType, len(body))
	return append(head, body...)
}

// client is one keep-alive connection, opened when needed.
type client struct {
	addr       string
	connection net.Conn
	reader     *bufio.Reader
	reply      bytes.Buffer
	lastUsed   time.Time
}

func (s *service) client() *client { return &client{addr: s.addr} }

// connect first gives up a resting connection that the service has closed, as HTTP clients do.
func (c *client) connect() (err error) {
	if c.connection != nil && time.Since(c.lastUsed) > time.Second {
		_ = c.connection.SetReadDeadline(time.Now().Add(time.Millisecond))
		_, err := c.reader.Peek(1)
		if _ = c.connection.SetReadDeadline(time.Time{}); !errors.Is(err, os.ErrDeadlineExceeded) {
			c.close()
		}
	}
	c.lastUsed = time.Now()
	if c.connection == nil {
		if c.connection, err = net.Dial("tcp", c.addr); err == nil {
			c.reader = bufio.NewReaderSize(c.connection, 64<<10)
		}
	}
	return err
}

func (c *client) close() {
	if c.connection != nil {
		c.connection.Close()
		c.connection = nil
	}
}

// send leaves the reply's body in c.reply.
func (c *client) send(r request) (status int, err error) {
	if err := c.connect(); err != nil {
		return 0, err
	}
	_, _ = c.connection.Write(r) // a refusal may come, and the connection close, before the body is through
	reply, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		c.close()
		return 0, err
	}
	defer reply.Body.Close()
	c.reply.Reset()
	if _, err = io.Copy(&c.reply, reply.Body); err != nil || reply.Close {
		c.close()
	}
	return reply.StatusCode, err
}

// demand is send for a request that must be answered.
func (c *client) demand(r request) error {
	status, err := c.send(r)
	if err == nil && status != http.StatusOK {
		return fmt.Errorf("status %d: %.300s", status, c.reply.Bytes())
	}
	return err
}

// metric sums the series of that name; it is NaN if the service does not answer.
func (s *service) metric(name string) (sum float64) {
	c := s.client()
	defer c.close()
	if c.demand(newRequest(http.MethodGet, "/metrics", "text/plain", nil)) != nil {
		return math.NaN()
	}
	for line := range strings.Lines(c.reply.String()) {
		if strings.HasPrefix(line, name+" ") || strings.HasPrefix(line, name+"{") {
			value, _ := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64)
			sum += value
		}
	}
	return sum
}

func (s *service) cpuSeconds() float64 { return s.metric("process_cpu_seconds_total") }
