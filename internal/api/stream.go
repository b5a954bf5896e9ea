package api

import (
	"bytes"
	"net/http"
	"sync"
	"time"

	"reachmix/internal/service"
	"reachmix/internal/wire"
)

// progressInterval leaves room, under load, for the promise of a line a second.
const progressInterval = 250 * time.Millisecond

type progress struct {
	Phase string `json:"phase"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

type streamLine struct {
	Progress *progress        `json:"progress,omitzero"`
	Error    *service.Problem `json:"error,omitzero"`
}

// stream sends progress lines from a goroutine of its own, so that a slow client never holds an engine up. Until
// the first line is out, a refusal still goes as an ordinary reply with its status.
type stream struct {
	exchange *exchange
	begun    bool
	wake     chan struct{}
	stop     func() // waits for the goroutine; after it the caller may write

	mu     sync.Mutex
	latest progress
}

func newStream(x *exchange) *stream {
	s := &stream{exchange: x, wake: make(chan struct{}, 1), latest: progress{Phase: "computing", Total: 1}}
	quit, done := make(chan struct{}), make(chan struct{})
	s.stop = sync.OnceFunc(func() {
		close(quit)
		<-done
	})
	go func() {
		defer close(done)
		s.pump(quit)
	}()
	return s
}

func (s *stream) pump(quit <-chan struct{}) {
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-s.wake:
		case <-quit:
			if len(s.wake) == 0 {
				return
			}
			continue
		}
		s.mu.Lock()
		latest := s.latest
		s.mu.Unlock()
		s.line(streamLine{Progress: &latest})
	}
}

// report notes an engine's progress. A new phase is sent at once.
func (s *stream) report(phase string, done, total int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if phase != s.latest.Phase {
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
	s.latest = progress{Phase: phase, Done: done, Total: total}
}

func (s *stream) started() bool { return s != nil && s.begun }

func (s *stream) line(line streamLine) {
	var text bytes.Buffer
	_ = wire.Encode(&text, line) // strings and finite numbers always encode
	s.send(text.Bytes())
}

// beginResult ends the progress lines and opens the last line, which the caller completes.
func (s *stream) beginResult() {
	s.stop()
	s.send([]byte(`{"result":`))
}

func (s *stream) send(text []byte) {
	x := s.exchange
	if !s.begun {
		s.begun = true
		x.Header().Set("Content-Type", mediaNDJSON)
		x.Header().Set("X-Accel-Buffering", "no") // nginx would hold the lines back
	}
	_, _ = x.Write(text) // a client that is gone cancels the request
	_ = http.NewResponseController(x).Flush()
}
