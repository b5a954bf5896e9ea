package scheduler

import (
	"sync"
	"sync/atomic"
)

// cores are handed to waiting goroutines in order within a lane, and to the two lanes in turn, so that a plan waits
// behind one worker of a fit and not behind all of them.
type cores struct {
	mu       sync.Mutex
	free     int
	waiting  [2][]chan struct{}
	lastLane int
	waiters  atomic.Int64 // read without the lock, by every Check
}

// take cannot be cancelled, so that every computing goroutine holds exactly one core. The wait is a few turns.
func (c *cores) take(lane int) {
	c.mu.Lock()
	if c.free > 0 {
		c.free--
		c.mu.Unlock()
		return
	}
	granted := make(chan struct{})
	c.waiting[lane] = append(c.waiting[lane], granted)
	c.waiters.Add(1)
	c.mu.Unlock()
	<-granted
}

func (c *cores) give() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, lane := range [2]int{1 - c.lastLane, c.lastLane} {
		if queue := c.waiting[lane]; len(queue) > 0 {
			c.waiters.Add(-1)
			close(queue[0])
			c.waiting[lane], c.lastLane = queue[1:], lane
			return
		}
	}
	c.free++
}

func (c *cores) wanted() bool { return c.waiters.Load() > 0 }
