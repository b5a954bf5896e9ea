package scheduler

import (
	"context"
	"sync"
)

// memory is a semaphore of bytes without a queue: whatever fits is granted. In a queue, one fit that waits for
// gigabytes would hold up every plan and upload behind it.
type memory struct {
	mu    sync.Mutex
	free  int64
	freed chan struct{} // closed at the next release; nil while nobody waits
}

func (m *memory) TryAcquire(bytes int64) bool { return m.acquireOrWatch(bytes) == nil }

func (m *memory) Acquire(ctx context.Context, bytes int64) error {
	for freed := m.acquireOrWatch(bytes); freed != nil; freed = m.acquireOrWatch(bytes) {
		select {
		case <-freed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (m *memory) acquireOrWatch(bytes int64) <-chan struct{} {
	m.mu.Lock()
	defer m.mu.Unlock()
	if bytes <= m.free {
		m.free -= bytes
		return nil
	}
	if m.freed == nil {
		m.freed = make(chan struct{})
	}
	return m.freed
}

func (m *memory) Release(bytes int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.free += bytes
	if m.freed != nil {
		close(m.freed)
		m.freed = nil
	}
}
