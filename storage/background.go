package storage

import (
	"context"
	"slices"
	"time"

	"parlor/storage/internal/kv"
)

// Long work, such as an export or tidying, is cut into short transactions. A
// store runs one such read and one such write at a time, so that however many
// people ask, most of the connections and processors are left for moves.
const (
	// writeChunk is how many records long work changes in one transaction.
	writeChunk = 250
	// fileRest is how many times its own duration long work rests after a write to
	// a file. Every move queues behind such a write, so few must meet one.
	fileRest = 25
	// maxRest keeps a slow commit from making a long pause.
	maxRest = 100 * time.Millisecond
)

func (s *Store) backgroundView(ctx context.Context, read func(kv.Reader) error) error {
	if err := s.backgroundReads.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.backgroundReads.Release(1)
	return s.db.View(ctx, read)
}

// An updater is kv.DB's Update or UpdateAlone.
type updater func(ctx context.Context, owner ID, write func(kv.Writer) error) error

func (s *Store) backgroundWrite(ctx context.Context, update updater, owner ID, write func(kv.Writer) error) error {
	if err := s.backgroundWrites.Acquire(ctx, 1); err != nil {
		return err
	}
	start := time.Now()
	err := update(ctx, owner, write)
	var rest time.Duration
	if s.db.IsFile() {
		rest = min(fileRest*time.Since(start), maxRest)
	}
	// The next write waits out the rest, and the last leaves its caller free.
	time.AfterFunc(rest, func() { s.backgroundWrites.Release(1) })
	return err
}

// backgroundScanner returns a scanner for long work.
func (s *Store) backgroundScanner(ctx context.Context) scanner {
	return func(keys kv.Range, limit int) (pairs []kv.Pair, err error) {
		err = s.backgroundView(ctx, func(r kv.Reader) (err error) {
			pairs, err = r.Scan(keys, limit)
			return err
		})
		return pairs, err
	}
}

// revise hands change the records of keys that match, in short writes for one
// server. It reads each again as it writes, since a move may have changed it.
func (s *Store) revise(ctx context.Context, guild ID, keys kv.Range, match func(kv.Pair) bool, change func(kv.Writer, kv.Pair) error) error {
	return s.reviseWith(ctx, s.db.Update, guild, keys, match, change)
}

func (s *Store) reviseWith(ctx context.Context, update updater, guild ID, keys kv.Range, match func(kv.Pair) bool, change func(kv.Writer, kv.Pair) error) error {
	return s.backgroundScanner(ctx).chunks(keys, func(pairs []kv.Pair) error {
		var matched [][]byte
		for _, pair := range pairs {
			if match(pair) {
				matched = append(matched, pair.Key)
			}
		}
		for batch := range slices.Chunk(matched, writeChunk) {
			err := s.backgroundWrite(ctx, update, guild, func(w kv.Writer) error {
				fresh, err := w.GetAll(batch)
				for i := 0; i < len(fresh) && err == nil; i++ {
					if present(fresh[i]) && match(fresh[i]) {
						err = change(w, fresh[i])
					}
				}
				return err
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// edit is revise for a server's JSON records in one keyspace. It saves each that
// change reports having changed, and passes over damaged ones.
func edit[T any](ctx context.Context, s *Store, update updater, guild ID, space keyspace, change func(*T) bool) error {
	changes := func(pair kv.Pair) bool {
		record, err := decode[T](pair.Value)
		return err == nil && change(&record)
	}
	return s.reviseWith(ctx, update, guild, space.key(guild).all(), changes, func(w kv.Writer, pair kv.Pair) error {
		record, _ := decode[T](pair.Value)
		change(&record)
		return save(w, pair.Key, record)
	})
}

func everyRecord(kv.Pair) bool { return true }

func deleteRecord(w kv.Writer, pair kv.Pair) error {
	w.Delete(pair.Key)
	return nil
}

// purge deletes the records of some ranges, in short writes for one server.
func (s *Store) purge(ctx context.Context, guild ID, ranges ...kv.Range) error {
	// Most ranges are empty, and one transaction finds that out for all of them.
	var occupied []kv.Range
	err := s.backgroundView(ctx, func(r kv.Reader) error {
		for _, keys := range ranges {
			first, err := r.Scan(keys, 1)
			if err != nil {
				return err
			}
			if len(first) > 0 {
				occupied = append(occupied, keys)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, keys := range occupied {
		if err := s.revise(ctx, guild, keys, everyRecord, deleteRecord); err != nil {
			return err
		}
	}
	return nil
}
