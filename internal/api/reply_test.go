package api

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/counts"
	"reachmix/internal/wire"
)

// pieceRecorder notes the size of each write, and fails them all once its client has left.
type pieceRecorder struct {
	*httptest.ResponseRecorder
	sizes []int
	left  bool
}

func (p *pieceRecorder) Write(piece []byte) (int, error) {
	if p.sizes = append(p.sizes, len(piece)); p.left {
		return 0, io.ErrClosedPipe
	}
	return p.ResponseRecorder.Write(piece)
}

func TestLongRepliesLeaveInPiecesAndStopWithTheClient(t *testing.T) {
	s, job := newServer(t), planJob("beta-binomial", 1, 30_000, 0.1, 0, 0)
	send := func(target string, request any, left bool) *pieceRecorder {
		w := &pieceRecorder{ResponseRecorder: httptest.NewRecorder(), left: left}
		s.ServeHTTP(w, httptest.NewRequest(http.MethodPost, target, bytes.NewReader(bodyBytes(t, request))))
		for _, size := range w.sizes {
			if size > 4<<20 {
				t.Errorf("%s: a piece of %d bytes", target, size)
			}
		}
		return w
	}
	whole := bytes.TrimSuffix(send(job.path, job.request, false).Body.Bytes(), []byte("\n"))
	rows := parsed[struct {
		Distribution []struct {
			Contacts int `json:"contacts"`
		} `json:"distribution"`
	}](t, whole).Distribution
	if len(rows) != 30_001 || rows[30_000].Contacts != 30_000 {
		t.Fatalf("%d rows", len(rows))
	}
	if !bytes.HasSuffix(send(job.path+"?format=ndjson", job.request, false).Body.Bytes(), []byte(`{"result":`+string(whole)+"}\n")) {
		t.Error("the stream does not end in the same result")
	}
	batch := map[string]any{"requests": []any{map[string]any{"path": job.path, "body": job.request}}}
	if send(batchPath, batch, false).Body.String() != `{"responses":[{"status":200,"body":`+string(whole)+`}],"warnings":[]}`+"\n" {
		t.Error("the batch does not hold the same result")
	}
	if sizes := send(job.path, job.request, true).sizes; len(sizes) != 1 {
		t.Errorf("%d writes to a client that has left", len(sizes))
	}
}

func TestRowsWriteThemselvesAsTheLibraryWould(t *testing.T) {
	reply := []any{
		counts.Rows{{Label: "0", Probability: 0.75, CumulativeProbability: 1}, {Contacts: 1, Label: "1+", OpenTail: true, Probability: 2e-9}},
		counts.Histogram{{Contacts: 3, Count: 7, Proportion: 0.5}},
		betabinomial.Rows{{Contacts: 2, Probability: 0.25, CumulativeProbability: 0.5}},
	}
	var got bytes.Buffer
	want, _ := json.Marshal(reply)
	if err := wire.Encode(&got, reply); err != nil || got.String() != string(want)+"\n" {
		t.Errorf("got %s (%v), want %s", &got, err, want)
	}
}

func TestALongNameInEveryRowIsChargedToMemory(t *testing.T) {
	s := newServer(t, func(c *Config) { c.Capacity.MemoryBytes = 64 << 20 })
	const path = "/v1/plans/curve"
	request := map[string]any{"vehicles": []any{map[string]any{"name": strings.Repeat("n", 30_000), "r1": 0.01, "r2": 0.018, "insertions": 2000}}}
	for target, request := range map[string]any{path: request, path + "?format=csv": request, path + "?format=xlsx": request, batchPath: batchOf(path, request, 1)} {
		if reply := call(t, s, http.MethodPost, target, request); !bytes.Contains(reply.Body.Bytes()[:min(reply.Body.Len(), 999)], []byte("MiB for requests")) {
			t.Errorf("%s: %d, in %d bytes: %.200s", target, reply.Code, reply.Body.Len(), reply.Body)
		}
	}
}
