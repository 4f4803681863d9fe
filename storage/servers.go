package storage

import (
	"context"
	"errors"
	"time"

	"parlor/storage/internal/kv"
)

// A server record exists for every server that has any data, so that Tidy can
// find them all.
type server struct {
	// Removed is when the bot was found to be gone from the server.
	Removed time.Time `json:"removed,omitzero"`
}

func registerServer(w kv.Writer, guild ID) error {
	known, found, err := load[server](w, serverKeys.key(guild))
	if found && known.Removed.IsZero() || err != nil && !errors.Is(err, ErrDamaged) {
		return err
	}
	// The server is new or, as somebody is using the bot there, it is back.
	return save(w, serverKeys.key(guild), server{})
}

// administer runs a write that may be a server's first.
func (s *Store) administer(ctx context.Context, guild ID, write func(kv.Writer) error) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		if err := registerServer(w, guild); err != nil {
			return err
		}
		return write(w)
	})
}

// Removed notes that the bot was removed from a server. Unless it comes back,
// Tidy deletes the server's data 30 days later.
func (s *Store) Removed(ctx context.Context, guild ID, at time.Time) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		return save(w, serverKeys.key(guild), server{Removed: at})
	})
}

// deleteServer works in chunks, in an order that is safe to cut short: Forget
// finds scores through the profiles, and Tidy resumes through the server record.
func (s *Store) deleteServer(ctx context.Context, guild ID) error {
	for _, t := range []keyspace{
		sessionKeys, lagKeys, slotKeys, memoKeys, rankKeys, scoreKeys,
		exclusionKeys, banKeys, recapKeys, activityKeys, scheduleKeys, actionKeys, championKeys,
		packKeys, packEntryKeys, packUndoKeys, settingsKeys, calendarKeys,
	} {
		if err := s.purge(ctx, guild, t.key(guild).all()); err != nil {
			return err
		}
	}
	ours := func(job kv.Pair) bool { return key(job.Key).field(1) == guild }
	if err := s.revise(ctx, guild, jobKeys.key().all(), ours, deleteRecord); err != nil {
		return err
	}
	err := s.revise(ctx, guild, profileKeys.key(guild).all(), everyRecord, func(w kv.Writer, player kv.Pair) error {
		w.Delete(playerServerKeys.key(key(player.Key).field(1), guild))
		return deleteRecord(w, player)
	})
	if err != nil {
		return err
	}
	// If the bot has come back meanwhile, the server may have new data to find.
	return s.revise(ctx, guild, serverKeys.key(guild).all(), func(pair kv.Pair) bool {
		record, _ := decode[server](pair.Value)
		return !record.Removed.IsZero()
	}, deleteRecord)
}
