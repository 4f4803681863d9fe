package storage

import (
	"context"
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
	known, _, err := load[*server](w, tableServers.key(guild))
	if err == nil && known != nil && known.Removed.IsZero() {
		return nil
	}
	// The server is new or, as somebody is using the bot there, it is back.
	return save(w, tableServers.key(guild), server{})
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
		return save(w, tableServers.key(guild), server{Removed: at})
	})
}

// deleteServer works in chunks. The server record goes last, so that a deletion
// cut short is taken up again.
func (s *Store) deleteServer(ctx context.Context, guild ID) error {
	calendar, err := s.Calendar(ctx, guild)
	if err != nil && !isLost(err) {
		return err
	}
	if err := s.purge(ctx, guild, calendar.wakeKey(guild).all(), deleteRecord); err != nil {
		return err
	}
	err = s.purge(ctx, guild, tablePlayers.key(guild).all(), func(w kv.Writer, player kv.Pair) {
		w.Delete(tableMembers.key(key(player.Key).field(1), guild))
		w.Delete(player.Key)
	})
	if err != nil {
		return err
	}
	err = s.purge(ctx, guild, tableSessions.key(guild).all(), func(w kv.Writer, session kv.Pair) {
		if head, err := decodeSession(Key{guild, key(session.Key).field(1)}, session.Value); err == nil {
			head.unschedule(w)
		}
		w.Delete(session.Key)
	})
	if err != nil {
		return err
	}
	for _, t := range []table{
		tableLagging, tableSlots, tableMemos, tableBarred, tableScores, tableRanks,
		tableActivity, tablePacks, tableEntries, tableSettings, tableCalendar, tableServers,
	} {
		if err := s.purge(ctx, guild, t.key(guild).all(), deleteRecord); err != nil {
			return err
		}
	}
	return nil
}
