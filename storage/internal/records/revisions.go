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
	Change func(kv.Writer, kv.Pair)
}

// Deleting is the revision that deletes a range.
func Deleting(keys kv.Range) Revision { return Revision{keys, kv.Pair.Present, Delete} }

// DeletingIf is the revision that deletes each JSON record that isOld accepts. It takes
// a damaged record for a zero one.
func DeletingIf[T any](keys kv.Range, isOld func(T) bool) Revision {
	return Revision{keys, func(pair kv.Pair) bool {
		record, _ := Decode[T](pair.Value)
		return isOld(record)
	}, Delete}
}

// Delete is the Change that deletes a record.
func Delete(w kv.Writer, pair kv.Pair) { w.Delete(pair.Key) }

// Editing is the revision that saves each JSON record that change reports having
// changed. It passes over damaged ones.
func Editing[T any](keys kv.Range, change func(*T) bool) Revision {
	changes := func(pair kv.Pair) bool {
		record, err := Decode[T](pair.Value)
		return err == nil && change(&record)
	}
	return Revision{keys, changes, func(w kv.Writer, pair kv.Pair) {
		record, _ := Decode[T](pair.Value)
		change(&record)
		Save(w, pair.Key, record)
	}}
}

// Run carries out the whole revision within one transaction.
func (r Revision) Run(w kv.Writer) {
	for pair := range All(w, r.Keys) {
		if r.Match(pair) {
			r.Change(w, pair)
		}
	}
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
func (r *Reviser) Revise(ctx context.Context, guild uint64, plan func(kv.Reader) []Revision) error {
	var revisions []Revision
	var found [][]kv.Pair
	err := r.db.BackgroundView(ctx, func(tx kv.Reader) {
		revisions = plan(tx)
		ranges := make([]kv.Range, len(revisions))
		for i, planned := range revisions {
			ranges[i] = planned.Keys
		}
		found = tx.ScanAll(ranges, Chunk)
	})
	for i := 0; i < len(found) && err == nil; i++ {
		add := func(pairs []kv.Pair) error { return r.Add(ctx, guild, &revisions[i], pairs...) }
		if err = add(found[i]); err == nil && len(found[i]) == Chunk {
			err = r.db.BackgroundScanner(ctx).Chunks(After(revisions[i].Keys, found[i]), add)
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
	return r.db.BackgroundWrite(ctx, func() error {
		var updates errgroup.Group
		for guild, matches := range waiting {
			updates.Go(func() error {
				return r.update(ctx, guild, func(w kv.Writer) error {
					changeMatches(w, matches)
					return nil
				})
			})
		}
		return updates.Wait()
	})
}

func changeMatches(w kv.Writer, matches []match) {
	keys := make([][]byte, len(matches))
	for i, m := range matches {
		keys[i] = m.key
	}
	for i, fresh := range w.GetAll(keys...) {
		if planned := matches[i].revision; fresh.Present() && planned.Match(fresh) {
			planned.Change(w, fresh)
		}
	}
}

// Revise carries out revisions for one server.
func (db *DB) Revise(ctx context.Context, update Updater, guild uint64, revisions ...Revision) error {
	if len(revisions) == 0 {
		return nil
	}
	r := db.NewReviser(update)
	if err := r.Revise(ctx, guild, func(kv.Reader) []Revision { return revisions }); err != nil {
		return err
	}
	return r.Flush(ctx)
}
