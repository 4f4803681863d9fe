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
	// Member says that Tidy last found the bot in the server.
	Member bool `json:"member,omitempty"`
	// Removed is when the bot was found to be gone from the server.
	Removed time.Time `json:"removed,omitzero"`
	// Idle is for a server that has only the commands. It is when Tidy first came by
	// after the last use.
	Idle time.Time `json:"idle,omitzero"`
}

// observed returns the record as it is once Tidy knows whether the bot is a member.
func (r server) observed(member bool, now time.Time) server {
	switch {
	case member:
		return server{Member: true}
	case r.Member:
		return server{Removed: now}
	case r.Removed.IsZero() && r.Idle.IsZero():
		return server{Idle: now}
	}
	return r
}

func (r server) expired(now time.Time) bool {
	return !r.Removed.IsZero() && now.Sub(r.Removed) >= keptServer || !r.Idle.IsZero() && now.Sub(r.Idle) >= keptUnused
}

// registerServer notes that somebody is using the bot in a server.
func registerServer(w kv.Writer, guild ID) error {
	known, found, err := load[server](w, serverKeys.key(guild))
	if found && known.Removed.IsZero() && known.Idle.IsZero() || err != nil && !errors.Is(err, ErrDamaged) {
		return err
	}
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

// Removed notes that the bot was removed from a server. Unless it comes back, or
// its commands are used there again, Tidy deletes the server's data 30 days later.
func (s *Store) Removed(ctx context.Context, guild ID, at time.Time) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		return save(w, serverKeys.key(guild), server{Removed: at})
	})
}

// changeServer saves what change makes of a server's record, if that differs. It reads
// the record again, as the server may have been used since. A damaged one starts afresh.
func (s *Store) changeServer(ctx context.Context, guild ID, change func(server) server) (record server, err error) {
	differs := func(pair kv.Pair) bool {
		old, _ := decode[server](pair.Value)
		record = change(old)
		return record != old
	}
	err = s.revise(ctx, guild, serverKeys.key(guild).all(), differs, func(w kv.Writer, pair kv.Pair) error {
		return save(w, pair.Key, record)
	})
	return record, err
}

// deleteServer works in chunks, in an order that is safe to cut short: Forget
// finds scores through the profiles, and Tidy resumes through the server record.
func (s *Store) deleteServer(ctx context.Context, guild ID, now time.Time) error {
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
		return record.expired(now)
	}, deleteRecord)
}
