package scheduler

import (
	"context"
	"slices"
	"sync"
	"time"
)

// memory is a semaphore of bytes without a queue: whatever fits is granted. In a queue, one fit that waits for
// gigabytes would hold up every plan and upload behind it.
//
// A request asks in steps, as its body, its table and its draws become known, and so may wait while it holds some. Three
// rules see that one always gets through:
//   - none is refused if the memory of those already refused will do;
//   - if all that hold memory are waiting, the last to ask is refused at once;
//   - once a holder is refused, the first holder that waits is favoured until it ends: others cannot take what it waits for.
type memory struct {
	mu             sync.Mutex
	capacity, free int64
	refusals       int   // of accounts not yet released
	leaving        int64 // what those hold
	waiting        []*wish
	favoured       *account
}

// account is what one request holds. It has one wish at a time.
type account struct {
	held    int64
	refused bool
}

type wish struct {
	*account
	bytes     int64
	impatient bool
	granted   chan bool
}

// tryAcquire takes the bytes if they can be had now.
func (m *memory) tryAcquire(a *account, bytes int64) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if bytes > m.free-m.promisedPast(a) {
		return false
	}
	m.take(a, bytes)
	return true
}

// acquire waits for the bytes, and reports whether it got them.
func (m *memory) acquire(ctx context.Context, a *account, bytes int64, patience time.Duration) bool {
	w := &wish{account: a, bytes: bytes, impatient: patience <= 0, granted: make(chan bool, 1)}
	m.change(func() {
		m.setRefused(a, false)
		m.waiting = append(m.waiting, w)
	})
	timer := time.NewTimer(patience)
	defer timer.Stop()
	for {
		select {
		case granted := <-w.granted:
			return granted
		case <-timer.C:
			m.change(func() { w.impatient = true })
		case <-ctx.Done():
			m.change(func() {
				if slices.Contains(m.waiting, w) {
					m.answer(w, false)
				}
			})
			return <-w.granted
		}
	}
}

// giveUp notes a refusal for want of a place, unless this is the last holder and those refused before it are about to
// leave theirs.
func (m *memory) giveUp(a *account) (refused bool) {
	m.change(func() {
		m.setRefused(a, false)
		refused = m.refusals == 0 || a.held == 0 || m.free+m.leaving+a.held < m.capacity
		m.setRefused(a, refused)
	})
	return refused
}

// release takes back all that an account holds.
func (m *memory) release(a *account) {
	m.change(func() {
		m.setRefused(a, false)
		m.free, a.held = m.free+a.held, 0
		if m.favoured == a {
			m.favoured = nil
		}
	})
}

// change applies a change, and answers every wish that can then be answered.
func (m *memory) change(apply func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	apply()
	for w, granted := m.nextAnswer(); w != nil; w, granted = m.nextAnswer() {
		m.answer(w, granted)
	}
}

func (m *memory) nextAnswer() (_ *wish, granted bool) {
	stuck := int64(0)
	for _, w := range m.waiting {
		if w.bytes <= m.free-m.promisedPast(w.account) {
			return w, true
		}
		stuck += w.held
	}
	impasse := m.free+stuck == m.capacity
	for _, w := range slices.Backward(m.waiting) {
		hopeless := w.impatient && w.bytes > m.free+m.leaving-m.promisedPast(w.account)
		if hopeless || impasse && w.held > 0 && w.account != m.favoured {
			return w, false
		}
	}
	return nil, false
}

func (m *memory) answer(w *wish, granted bool) {
	m.waiting = slices.DeleteFunc(m.waiting, func(other *wish) bool { return other == w })
	if granted {
		m.take(w.account, w.bytes)
	} else {
		m.setRefused(w.account, true)
	}
	w.granted <- granted
}

func (m *memory) take(a *account, bytes int64) {
	m.setRefused(a, false)
	m.free, a.held = m.free-bytes, a.held+bytes
}

func (m *memory) setRefused(a *account, refused bool) {
	if a.refused {
		m.refusals, m.leaving = m.refusals-1, m.leaving-a.held
	}
	if a.refused = refused; !refused {
		return
	}
	m.refusals, m.leaving = m.refusals+1, m.leaving+a.held
	if a.held > 0 && (m.favoured == nil || m.favoured == a) {
		m.favoured = nil
		if first := slices.IndexFunc(m.waiting, func(w *wish) bool { return w.held > 0 }); first >= 0 {
			m.favoured = m.waiting[first].account
		}
	}
}

// promisedPast is what the favoured request waits for, if that is another.
func (m *memory) promisedPast(a *account) int64 {
	for _, w := range m.waiting {
		if w.account == m.favoured && w.account != a {
			return w.bytes
		}
	}
	return 0
}
