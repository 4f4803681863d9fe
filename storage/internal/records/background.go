package records

import (
	"context"
	"time"

	"parlor/storage/internal/kv"
)

// Long work, such as an export or tidying, is cut into short transactions. A
// store runs one such read and one such write at a time, so that however many
// people ask, most of the connections and processors are left for moves.
const (
	// writeChunk is how many records long work changes in one transaction.
	writeChunk = 250
	// writeServers is how many servers share such a write. On PostgreSQL each adds a round trip.
	writeServers = 32
	// fileRest is how many times its own duration long work rests after a write to
	// a file. Every move queues behind such a write, so few must meet one.
	fileRest = 25
	// maxRest keeps a slow commit from making a long pause.
	maxRest = 100 * time.Millisecond
)

// BackgroundView is View for one step of long work.
func (db *DB) BackgroundView(ctx context.Context, read func(kv.Reader)) error {
	if err := db.backgroundReads.Acquire(ctx, 1); err != nil {
		return err
	}
	defer db.backgroundReads.Release(1)
	return db.View(ctx, func(r kv.Reader) error {
		read(r)
		return nil
	})
}

// An Updater is kv.DB's Update or UpdateAlone.
type Updater func(ctx context.Context, owner uint64, write func(kv.Writer) error) error

// BackgroundWrite waits until long work may write, and then calls write.
func (db *DB) BackgroundWrite(ctx context.Context, write func() error) error {
	if err := db.backgroundWrites.Acquire(ctx, 1); err != nil {
		return err
	}
	start := time.Now()
	err := write()
	var rest time.Duration
	if db.IsFile() {
		rest = min(fileRest*time.Since(start), maxRest)
	}
	// The next write waits out the rest, and the last leaves its caller free.
	time.AfterFunc(rest, func() { db.backgroundWrites.Release(1) })
	return err
}

// BackgroundScanner returns a scanner for long work.
func (db *DB) BackgroundScanner(ctx context.Context) Scanner {
	return func(keys kv.Range, limit int) (pairs []kv.Pair, err error) {
		err = db.BackgroundView(ctx, func(r kv.Reader) { pairs = r.Scan(keys, limit) })
		return pairs, err
	}
}
