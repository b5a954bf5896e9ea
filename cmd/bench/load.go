package main

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"gonum.org/v1/gonum/stat"
)

// Outcomes that are no HTTP status.
const (
	notAccepted = -1 // the connection was refused
	lost        = 0  // the request went out and no whole reply came
)

// tally collects the outcomes of many clients.
type tally struct {
	mu       sync.Mutex
	outcomes map[int]int
	seconds  []float64
}

func newTally() *tally { return &tally{outcomes: map[int]int{}} }

// send counts latency from due, so that a request delayed by the one before it is not flattered.
func (t *tally) send(c *client, r request, due time.Time) {
	outcome := lost
	if c.connect() != nil {
		outcome = notAccepted
	} else if status, err := c.send(r); err == nil {
		outcome = status
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.outcomes[outcome]++
	t.seconds = append(t.seconds, time.Since(due).Seconds())
}

func (t *tally) String() string {
	slices.Sort(t.seconds)
	milliseconds := func(p float64) float64 { return 1000 * stat.Quantile(p, stat.Empirical, t.seconds, nil) }
	var counts []string
	for _, outcome := range slices.Sorted(maps.Keys(t.outcomes)) {
		name, named := map[int]string{notAccepted: "not accepted", lost: "lost"}[outcome]
		if !named {
			name = fmt.Sprint(outcome)
		}
		counts = append(counts, fmt.Sprintf("%s: %d", name, t.outcomes[outcome]))
	}
	return fmt.Sprintf("p50 %.2f ms, p99 %.2f ms, worst %.1f ms (%s)", milliseconds(0.5), milliseconds(0.99), milliseconds(1), strings.Join(counts, ", "))
}

// unless is an error if the tally has an outcome that is not allowed.
func (t *tally) unless(allowed func(outcome int) bool) error {
	for outcome := range t.outcomes {
		if !allowed(outcome) {
			return errors.New("outcomes that must not occur: " + t.String())
		}
	}
	return nil
}

func answered(outcome int) bool { return outcome == http.StatusOK }

// closedLoop has each client send its next request as soon as it has a reply.
func closedLoop(s *service, clients int, length time.Duration, requests []request) *tally {
	results, end := newTally(), time.Now().Add(length)
	var next atomic.Int64
	var running sync.WaitGroup
	for range clients {
		running.Go(func() {
			c := s.client()
			defer c.close()
			for time.Now().Before(end) {
				results.send(c, requests[int(next.Add(1))%len(requests)], time.Now())
			}
		})
	}
	running.Wait()
	return results
}

// openLoop sends at a fixed rate whatever the service does, on as many connections as that takes.
func openLoop(s *service, perSecond float64, length time.Duration, requests []request) *tally {
	const maxConnections = 1000
	results, start := newTally(), time.Now()
	due := func(i int) time.Time { return start.Add(time.Duration(float64(i) / perSecond * float64(time.Second))) }
	jobs := make(chan int)
	var running sync.WaitGroup
	for i, connections := 0, 0; due(i).Sub(start) < length; i++ {
		time.Sleep(time.Until(due(i)))
		select {
		case jobs <- i:
			continue
		default:
		}
		if connections++; connections <= maxConnections {
			running.Go(func() {
				c := s.client()
				defer c.close()
				for i := range jobs {
					results.send(c, requests[i%len(requests)], due(i))
				}
			})
		}
		jobs <- i
	}
	close(jobs)
	running.Wait()
	return results
}

func smallPlans(seed uint64) []request {
	random := rand.New(rand.NewPCG(seed, 0))
	requests := make([]request, 1000)
	for i := range requests {
		requests[i] = post("/v1/reach/canex", newPlan(random, 5, 2+i%3).body())
	}
	return requests
}

func throughput(s *service, seed uint64) error {
	const length = 10 * time.Second
	plans := smallPlans(seed)
	flatOut := closedLoop(s, 16, length, plans)
	fmt.Printf("16 connections, flat out: %.0f a second, %v\n", float64(len(flatOut.seconds))/length.Seconds(), flatOut)
	fixed := openLoop(s, 10_000, length, plans)
	fmt.Printf("10,000 a second: %v\n", fixed)
	return errors.Join(flatOut.unless(answered), fixed.unless(answered))
}

func crowded(s *service, seed uint64) error {
	const length = 20 * time.Second
	fits := make(chan *tally)
	go func() {
		fits <- closedLoop(s, 8, length, []request{post("/v1/mmm/fit", newMixData(seed, 40, 6).body())})
	}()
	time.Sleep(2 * time.Second)
	plans := openLoop(s, 200, length-2*time.Second, smallPlans(seed))
	fitted := <-fits
	fmt.Printf("200 plans a second: %v\nthe eight fits: %v\n", plans, fitted)
	return errors.Join(plans.unless(answered), fitted.unless(answered))
}

// steady keeps plans, fits, streams and uploads of megabytes open at all times, and lightly enough that none need be refused.
func steady(s *service, seed uint64, length time.Duration) error {
	small, large := newMixData(seed, 3, 3), newMixData(seed, 150, 6)
	heavy := make(chan *tally)
	go func() {
		heavy <- closedLoop(s, 2, length, []request{
			post("/v1/mmm/fit", small.body()), post("/v1/mmm/fit?format=ndjson", small.body()),
			upload("/v1/tables/inspect", object{}, "data", asCSV(large.rows)),
		})
	}()
	plans := openLoop(s, 300, length, smallPlans(seed))
	others := <-heavy
	fmt.Printf("300 plans a second: %v\nfits and uploads: %v\n", plans, others)
	return errors.Join(plans.unless(answered), others.unless(answered))
}

// mixedRequests are mostly small, with some of every weight and some of each kind of fault.
func mixedRequests(seed uint64) []request {
	random := rand.New(rand.NewPCG(seed, 1))
	requests := smallPlans(seed)[:150]
	raw := func(body string) request {
		return newRequest(http.MethodPost, "/v1/reach", "application/json", []byte(body))
	}
	for range 5 {
		requests = append(requests,
			post("/v1/reach?format=html", newPlan(random, 20, 4).body()),
			post("/v1/reach/cbd?format=xlsx", newPlan(random, 100, 4).body()),
			post("/v1/plans/optimize", with(newPlan(random, 40, 4).body(), object{"budget": 80_000, "min_contacts": 3})),
			post("/v1/calibration/priors", experiments(random, 10)),
			post("/v1/reach/mbd", newPlan(random, 40, 4).body()),
			post("/v1/reach/nonesuch", object{}),
			raw(`{"vehicles": [{"r1": 7}]}`), raw(`{"vehicles": [`), raw(strings.Repeat("[", 10_000)))
	}
	usual := newMixData(seed, 10, 6)
	requests = append(requests,
		post("/v1/mmm/fit", newMixData(seed, 1, 3).body()), post("/v1/mmm/fit?format=ndjson", usual.body()),
		post("/v1/mmm/fit", newMixData(seed, 40, 6).body()),
		upload("/v1/mmm/prior", object{"data": usual.block}, "data", asWorkbook(usual.rows)),
		upload("/v1/mmm/fit", object{"data": usual.block}, "data", asCSV(usual.rows[:1000])))
	random.Shuffle(len(requests), func(i, j int) { requests[i], requests[j] = requests[j], requests[i] })
	return requests
}

func soak(s *service, seed uint64, length time.Duration) error {
	requests := mixedRequests(seed)
	idle := s.metric("go_goroutines")
	start := time.Now()
	capacity := float64(len(closedLoop(s, 8, 30*time.Second, requests).seconds)) / time.Since(start).Seconds()
	fmt.Printf("capacity: %.0f mixed requests a second\n", capacity)

	done := make(chan *tally)
	go func() { done <- openLoop(s, 2*capacity, length, requests) }()
	for range 10 {
		time.Sleep(length / 10)
		fmt.Printf("resident %4.0f MiB, %3.0f goroutines, %2.0f queued\n",
			s.metric("process_resident_memory_bytes")/(1<<20), s.metric("go_goroutines"), s.metric("reachmix_requests_queued"))
	}
	overloaded := <-done
	time.Sleep(time.Second)
	left := s.metric("go_goroutines")
	fmt.Printf("twice capacity for %v: %v\ngoroutines: %.0f before, %.0f after\n", length, overloaded, idle, left)

	go func() { done <- openLoop(s, 2*capacity, 30*time.Second, requests) }()
	time.Sleep(20 * time.Second)
	err := s.process.Process.Signal(syscall.SIGTERM)
	drained := <-done
	fmt.Printf("SIGTERM after 20 of 30 s at that rate: %v\n", drained)
	if left > idle {
		err = errors.Join(err, errors.New("goroutines leaked"))
	}
	coded := func(outcome int) bool {
		return outcome >= http.StatusOK && outcome < http.StatusInternalServerError || outcome == http.StatusServiceUnavailable
	}
	return errors.Join(err, s.process.Wait(), overloaded.unless(coded),
		drained.unless(func(outcome int) bool { return coded(outcome) || outcome == notAccepted }))
}
