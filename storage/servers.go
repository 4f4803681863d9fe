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

// Removed notes that the bot was removed from a server. Unless it comes back, or
// its commands are used there again, Tidy deletes the server's data 30 days later.
func (s *Store) Removed(ctx context.Context, guild ID, at time.Time) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		return save(w, serverKeys.key(guild), server{Removed: at})
	})
}

// observeServer saves whether the bot is a member. A damaged record starts afresh.
// Guild zero is no server, and never expires.
func observeServer(guild ID, member bool, now time.Time) []revision {
	differs := func(pair kv.Pair) bool {
		record, _ := decode[server](pair.Value)
		return guild != 0 && record.observed(member, now) != record
	}
	return []revision{{serverKeys.key(guild).all(), differs, func(w kv.Writer, pair kv.Pair) error {
		record, _ := decode[server](pair.Value)
		return save(w, pair.Key, record.observed(member, now))
	}}}
}

// serverExpired reports whether a server's time is up. A record that cannot be read keeps it.
func serverExpired(r kv.Reader, guild ID, now time.Time) bool {
	record, found, _ := load[server](r, serverKeys.key(guild))
	return found && guild != 0 && record.expired(now)
}

// emptyServer deletes all but a server's jobs and its record. The order is safe to cut
// short: Forget finds scores through the profiles, and Tidy resumes through the record.
func emptyServer(guild ID) (revisions []revision) {
	for _, t := range []keyspace{
		sessionKeys, lagKeys, slotKeys, memoKeys, rankKeys, scoreKeys,
		exclusionKeys, banKeys, recapKeys, activityKeys, scheduleKeys, actionKeys, championKeys,
		packKeys, packEntryKeys, packUndoKeys, settingsKeys, calendarKeys,
	} {
		revisions = append(revisions, deleting(t.key(guild).all()))
	}
	return append(revisions, revision{profileKeys.key(guild).all(), present, func(w kv.Writer, player kv.Pair) error {
		w.Delete(playerServerKeys.key(key(player.Key).field(1), guild))
		return deleteRecord(w, player)
	}})
}

// dropServers deletes the jobs of the servers that were emptied, and then their
// records. Jobs are filed by time, so one pass finds those of all the servers.
func dropServers(ctx context.Context, r *reviser, emptied map[ID]bool, now time.Time) error {
	if len(emptied) == 0 {
		return nil
	}
	// drop goes through a keyspace whose keys have the server in that field.
	drop := func(space keyspace, field int) error {
		return r.store.backgroundScanner(ctx).each(space.key().all(), func(pair kv.Pair) error {
			guild := key(pair.Key).field(field)
			if !emptied[guild] {
				return nil
			}
			return r.add(ctx, guild, &revision{match: present, change: func(w kv.Writer, pair kv.Pair) error {
				// A server that has been used again meanwhile has new jobs, and new data to find.
				if serverExpired(w, guild, now) {
					w.Delete(pair.Key)
				}
				return nil
			}}, pair)
		})
	}
	if err := drop(jobKeys, 1); err != nil {
		return err
	}
	return drop(serverKeys, 0)
}
