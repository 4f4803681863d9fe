package storage

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/packs"
	"parlor/storage/schedules"
	"parlor/storage/scores"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// A migration turns one format into the next, in one transaction. It leaves damaged
// records as they are, and does not see its own writes.
type migration func(kv.Writer)

// migrations[i] upgrades format i+1. Append one for each change that an older
// release would misread, and when the new format is released, add a fixture of
// it to testdata with go test -write-fixture.
var migrations = []migration{toFormat2, toFormat3}

func toFormat2(w kv.Writer) {
	scores.UpgradeToFormat2(w)
	packs.UpgradeToFormat2(w)
	sessions.UpgradeToFormat2(w)
}

// toFormat3 also keeps away the releases that would not forget a player from the keyspaces that it adds.
func toFormat3(w kv.Writer) {
	scores.UpgradeToFormat3(w)
	schedules.UpgradeToFormat3(w)
	servers.UpgradeToFormat3(w)
}

const headerKeys records.Space = 'h' // nothing → header

var headerPolicy = records.Policy{Space: headerKeys, Scope: records.Global, Privacy: records.NamesNobody, Lasts: "for ever"}

type header struct {
	Format int    `json:"format"`
	Salt   []byte `json:"salt"`
	Use    Use    `json:"use,omitempty"`
}

// loadHeader returns a zero header for a new database, and refuses one that
// steps cannot bring up to date.
func loadHeader(r kv.Reader, db *kv.DB, steps []migration) (header, error) {
	head, err := records.Require[header](r.Get(headerKeys.Key()))
	if errors.Is(err, ErrDamaged) {
		return head, fmt.Errorf("read the format of %s: %w", db, err)
	}
	if current := len(steps) + 1; head.Format > current {
		return head, fmt.Errorf("%s was written by a newer Parlor (format %d; this one reads up to %d): upgrade Parlor, or restore an older backup",
			db, head.Format, current)
	}
	return head, nil
}

func readHeader(ctx context.Context, db *kv.DB, steps []migration) (head header, err error) {
	err = db.View(ctx, func(r kv.Reader) error {
		head, err = loadHeader(r, db, steps)
		return err
	})
	return head, err
}

// prepare stamps a new database, or upgrades an old one after backing it up.
func prepare(ctx context.Context, db *kv.DB, steps []migration, log *slog.Logger) (header, error) {
	current := len(steps) + 1
	head, err := readHeader(ctx, db, steps)
	if err != nil || head.Format == current {
		return head, err
	}
	if head.Format > 0 {
		release, err := backUpForUpgrade(ctx, db, steps, log)
		if err != nil {
			return head, err
		}
		defer release()
	}
	err = db.UpdateAll(ctx, func(w kv.Writer) (err error) {
		// The header is read again: another process may have been here first.
		if head, err = loadHeader(w, db, steps); err != nil {
			return err
		}
		if head.Format == 0 {
			head = header{Format: current, Salt: []byte(rand.Text())}
		}
		for ; head.Format < current; head.Format++ {
			upgrade(w, steps[head.Format-1])
		}
		records.Save(w, headerKeys.Key(), head)
		return nil
	})
	return head, err
}

// backUpForUpgrade keeps other processes off the database until release is
// called, because an older one would go on writing the old format.
func backUpForUpgrade(ctx context.Context, db *kv.DB, steps []migration, log *slog.Logger) (release func(), err error) {
	release, err = db.Reserve(ctx)
	if errors.Is(err, ErrInUse) {
		return nil, fmt.Errorf("%w until it can be upgraded: %w", ErrUnavailable, err)
	}
	if err != nil {
		return nil, err
	}
	head, err := readHeader(ctx, db, steps)
	if current := len(steps) + 1; err == nil && head.Format < current {
		path := upgradeBackupPath(db, head.Format)
		log.Info("upgrading the database", "from", head.Format, "to", current, "backup", path)
		err = db.Backup(ctx, path, nil)
	}
	if err != nil {
		release()
		return nil, fmt.Errorf("back up before upgrading: %w", err)
	}
	return release, nil
}

func upgradeBackupPath(db *kv.DB, format int) string {
	return fmt.Sprintf("%s.format%d-%s.bak", FileStem(db.String()), format, time.Now().UTC().Format("20060102-150405.000"))
}

// upgrade runs a migration, and makes its writes in key order. A transaction takes very many
// quickly only in that order.
func upgrade(w kv.Writer, step migration) {
	held := &heldWrites{Writer: w, values: map[string][]byte{}}
	step(held)
	for _, key := range slices.Sorted(maps.Keys(held.values)) {
		if value := held.values[key]; value == nil {
			w.Delete([]byte(key))
		} else {
			w.Put([]byte(key), value)
		}
	}
}

// heldWrites is a Writer that only collects what is written.
type heldWrites struct {
	kv.Writer
	values map[string][]byte // nil is a deletion
}

func (h *heldWrites) Put(key, value []byte) { h.values[string(key)] = append([]byte{}, value...) }
func (h *heldWrites) Delete(key []byte)     { h.values[string(key)] = nil }
