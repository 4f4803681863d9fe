package kv

import "sync"

// A failure holds the first error from which a DB cannot recover.
type failure struct {
	once     sync.Once
	cause    error
	happened chan struct{}
	report   chan error
}

func newFailure() *failure {
	return &failure{happened: make(chan struct{}), report: make(chan error, 1)}
}

// set returns the first cause that it was ever given.
func (f *failure) set(cause error) error {
	f.once.Do(func() {
		f.cause = cause
		close(f.happened)
		f.report <- cause
	})
	return f.cause
}

func (f *failure) err() error {
	select {
	case <-f.happened:
		return f.cause
	default:
		return nil
	}
}
