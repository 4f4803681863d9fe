package storage

import (
	"context"

	"golang.org/x/sync/errgroup"

	"parlor/storage/internal/kv"
)

// A revision hands change the records of keys that match. Each is read again as it
// is written, since a move may have changed it.
type revision struct {
	keys   kv.Range
	match  func(kv.Pair) bool
	change func(kv.Writer, kv.Pair) error
}

// deleting is the revision that deletes a range.
func deleting(keys kv.Range) revision {
	return revision{keys, func(kv.Pair) bool { return true }, deleteRecord}
}

func deleteRecord(w kv.Writer, pair kv.Pair) error {
	w.Delete(pair.Key)
	return nil
}

// editing is the revision that saves each JSON record that change reports having
// changed. It passes over damaged ones.
func editing[T any](keys kv.Range, change func(*T) bool) revision {
	changes := func(pair kv.Pair) bool {
		record, err := decode[T](pair.Value)
		return err == nil && change(&record)
	}
	return revision{keys, changes, func(w kv.Writer, pair kv.Pair) error {
		record, _ := decode[T](pair.Value)
		change(&record)
		return save(w, pair.Key, record)
	}}
}

// A reviser carries out revisions in short writes, which servers share. One server's
// changes are made in order. The last of them wait for flush.
type reviser struct {
	store   *Store
	update  updater
	waiting map[ID][]match
	records int
}

// A match is a record that a revision wants to change.
type match struct {
	revision *revision
	key      []byte
}

func (s *Store) newReviser(update updater) *reviser {
	return &reviser{store: s, update: update, waiting: map[ID][]match{}}
}

// revise takes up the revisions that plan finds for a server. That takes one read,
// unless a range is long.
func (r *reviser) revise(ctx context.Context, guild ID, plan func(kv.Reader) ([]revision, error)) error {
	var revisions []revision
	var found [][]kv.Pair
	err := r.store.backgroundView(ctx, func(tx kv.Reader) (err error) {
		if revisions, err = plan(tx); err != nil {
			return err
		}
		ranges := make([]kv.Range, len(revisions))
		for i, planned := range revisions {
			ranges[i] = planned.keys
		}
		found, err = tx.ScanAll(ranges, chunk)
		return err
	})
	for i := 0; i < len(found) && err == nil; i++ {
		add := func(pairs []kv.Pair) error { return r.add(ctx, guild, &revisions[i], pairs...) }
		if err = add(found[i]); err == nil && len(found[i]) == chunk {
			rest := kv.Range{From: key(found[i][chunk-1].Key).next(), To: revisions[i].keys.To}
			err = r.store.backgroundScanner(ctx).chunks(rest, add)
		}
	}
	return err
}

// add takes up the records that match, and writes whenever enough are waiting.
func (r *reviser) add(ctx context.Context, guild ID, planned *revision, pairs ...kv.Pair) error {
	for _, pair := range pairs {
		if !planned.match(pair) {
			continue
		}
		r.waiting[guild] = append(r.waiting[guild], match{planned, pair.Key})
		if r.records++; r.records == writeChunk || len(r.waiting) == writeServers {
			if err := r.flush(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// flush writes what is waiting. The servers' updates go in together, and so share commits.
func (r *reviser) flush(ctx context.Context) error {
	if r.records == 0 {
		return nil
	}
	waiting := r.waiting
	r.waiting, r.records = map[ID][]match{}, 0
	return r.store.backgroundTurn(ctx, func() error {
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
		if planned := matches[i].revision; present(fresh[i]) && planned.match(fresh[i]) {
			err = planned.change(w, fresh[i])
		}
	}
	return err
}

// revise carries out revisions for one server.
func (s *Store) revise(ctx context.Context, update updater, guild ID, revisions ...revision) error {
	r := s.newReviser(update)
	if err := r.revise(ctx, guild, func(kv.Reader) ([]revision, error) { return revisions, nil }); err != nil {
		return err
	}
	return r.flush(ctx)
}

// reviseWith is revise for one revision, given by its parts.
func (s *Store) reviseWith(ctx context.Context, update updater, guild ID, keys kv.Range, match func(kv.Pair) bool, change func(kv.Writer, kv.Pair) error) error {
	return s.revise(ctx, update, guild, revision{keys, match, change})
}

// edit is revise for a server's JSON records in one keyspace.
func edit[T any](ctx context.Context, s *Store, update updater, guild ID, space keyspace, change func(*T) bool) error {
	return s.revise(ctx, update, guild, editing(space.key(guild).all(), change))
}
