package records

import (
	"context"

	"golang.org/x/sync/errgroup"

	"parlor/storage/internal/kv"
)

// A Revision hands Change the records of Keys that Match. Each is read again as it
// is written, since a move may have changed it.
type Revision struct {
	Keys   kv.Range
	Match  func(kv.Pair) bool
	Change func(kv.Writer, kv.Pair) error
}

// Deleting is the revision that deletes a range.
func Deleting(keys kv.Range) Revision {
	return Revision{keys, Present, Delete}
}

// Delete is the Change that deletes a record.
func Delete(w kv.Writer, pair kv.Pair) error {
	w.Delete(pair.Key)
	return nil
}

// Editing is the revision that saves each JSON record that change reports having
// changed. It passes over damaged ones.
func Editing[T any](keys kv.Range, change func(*T) bool) Revision {
	changes := func(pair kv.Pair) bool {
		record, err := Decode[T](pair.Value)
		return err == nil && change(&record)
	}
	return Revision{keys, changes, func(w kv.Writer, pair kv.Pair) error {
		record, _ := Decode[T](pair.Value)
		change(&record)
		return Save(w, pair.Key, record)
	}}
}

// Run carries out the whole revision within one transaction.
func (r Revision) Run(w kv.Writer) error {
	return Scanner(w.Scan).Each(r.Keys, func(pair kv.Pair) error {
		if !r.Match(pair) {
			return nil
		}
		return r.Change(w, pair)
	})
}

// A Reviser carries out revisions in short writes, which servers share. One server's
// changes are made in order. The last of them wait for Flush.
type Reviser struct {
	db      *DB
	update  Updater
	waiting map[uint64][]match
	records int
}

// A match is a record that a revision wants to change.
type match struct {
	revision *Revision
	key      []byte
}

// NewReviser returns a Reviser that writes with update.
func (db *DB) NewReviser(update Updater) *Reviser {
	return &Reviser{db: db, update: update, waiting: map[uint64][]match{}}
}

// Revise takes up the revisions that plan finds for a server. That takes one read,
// unless a range is long.
func (r *Reviser) Revise(ctx context.Context, guild uint64, plan func(kv.Reader) ([]Revision, error)) error {
	var revisions []Revision
	var found [][]kv.Pair
	err := r.db.BackgroundView(ctx, func(tx kv.Reader) (err error) {
		if revisions, err = plan(tx); err != nil {
			return err
		}
		ranges := make([]kv.Range, len(revisions))
		for i, planned := range revisions {
			ranges[i] = planned.Keys
		}
		found, err = tx.ScanAll(ranges, Chunk)
		return err
	})
	for i := 0; i < len(found) && err == nil; i++ {
		add := func(pairs []kv.Pair) error { return r.Add(ctx, guild, &revisions[i], pairs...) }
		if err = add(found[i]); err == nil && len(found[i]) == Chunk {
			rest := kv.Range{From: Key(found[i][Chunk-1].Key).Next(), To: revisions[i].Keys.To}
			err = r.db.BackgroundScanner(ctx).Chunks(rest, add)
		}
	}
	return err
}

// Add takes up the records that match, and writes whenever enough are waiting.
func (r *Reviser) Add(ctx context.Context, guild uint64, planned *Revision, pairs ...kv.Pair) error {
	for _, pair := range pairs {
		if !planned.Match(pair) {
			continue
		}
		r.waiting[guild] = append(r.waiting[guild], match{planned, pair.Key})
		if r.records++; r.records == writeChunk || len(r.waiting) == writeServers {
			if err := r.Flush(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// Flush writes what is waiting. The servers' updates go in together, and so share commits.
func (r *Reviser) Flush(ctx context.Context) error {
	if r.records == 0 {
		return nil
	}
	waiting := r.waiting
	r.waiting, r.records = map[uint64][]match{}, 0
	return r.db.backgroundTurn(ctx, func() error {
		var updates errgroup.Group
		for guild, matches := range waiting {
			updates.Go(func() error {
				return r.update(ctx, guild, func(w kv.Writer) error { return changeMatches(w, matches) })
			})
		}
		return updates.Wait()
	})
}

func changeMatches(w kv.Writer, matches []match) error {
	keys := make([][]byte, len(matches))
	for i, m := range matches {
		keys[i] = m.key
	}
	fresh, err := w.GetAll(keys)
	for i := 0; i < len(fresh) && err == nil; i++ {
		if planned := matches[i].revision; Present(fresh[i]) && planned.Match(fresh[i]) {
			err = planned.Change(w, fresh[i])
		}
	}
	return err
}

// Revise carries out revisions for one server.
func (db *DB) Revise(ctx context.Context, update Updater, guild uint64, revisions ...Revision) error {
	if len(revisions) == 0 {
		return nil
	}
	r := db.NewReviser(update)
	if err := r.Revise(ctx, guild, func(kv.Reader) ([]Revision, error) { return revisions, nil }); err != nil {
		return err
	}
	return r.Flush(ctx)
}
