package main

import (
	"fmt"
	"time"

	"parlor/storage"
)

const progressEvery = time.Second

// progress reports on a job once it has run long enough to wonder about.
func (p *process) progress(doing string) storage.Progress {
	last := time.Now()
	return func(done, total int64) {
		if time.Since(last) >= progressEvery && total > 0 {
			last = time.Now()
			fmt.Fprintf(p.stderr, "%s: %d%%\n", doing, min(100, 100*done/total))
		}
	}
}
