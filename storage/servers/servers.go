package servers

import (
	"context"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// keptRemoved is how long a server's data outlasts the bot's removal.
const keptRemoved = 30 * records.Day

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
	return !r.Removed.IsZero() && now.Sub(r.Removed) >= keptRemoved || !r.Idle.IsZero() && now.Sub(r.Idle) >= records.KeptUnused
}

// Register notes that somebody is using the bot in a server.
func Register(w kv.Writer, guild uint64) {
	if known, err := records.Require[server](w.Get(serverKeys.Key(guild))); err != nil || !known.Removed.IsZero() || !known.Idle.IsZero() {
		records.Save(w, serverKeys.Key(guild), server{})
	}
}

// Removed notes that the bot was removed from a server. Unless it comes back, or
// its commands are used there again, Tidy deletes the server's data 30 days later.
func (s *Store) Removed(ctx context.Context, guild uint64, at time.Time) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		records.Save(w, serverKeys.Key(guild), server{Removed: at})
		return nil
	})
}

// Observe saves whether the bot is a member. A damaged record starts afresh.
// Guild zero is no server, and never expires.
func Observe(guild uint64, member bool, now time.Time) records.Revision {
	differs := func(pair kv.Pair) bool {
		record, _ := records.Decode[server](pair.Value)
		return guild != 0 && record.observed(member, now) != record
	}
	return records.Revision{Keys: serverKeys.Key(guild).All(), Match: differs, Change: func(w kv.Writer, pair kv.Pair) {
		record, _ := records.Decode[server](pair.Value)
		records.Save(w, pair.Key, record.observed(member, now))
	}}
}

// Expired reports whether a server's time is up. A record that cannot be read keeps it.
func Expired(r kv.Reader, guild uint64, now time.Time) bool {
	record, _ := records.Require[server](r.Get(serverKeys.Key(guild)))
	return guild != 0 && record.expired(now)
}

// RegisterIfNew is Register for what the bot does by itself, even where it has been removed.
func RegisterIfNew(w kv.Writer, guild uint64) {
	if !w.Get(serverKeys.Key(guild)).Present() {
		Register(w, guild)
	}
}

// EachRecord visits the record of every server, and of guild zero. It is long work.
func (s *Store) EachRecord(ctx context.Context, visit func(guild uint64, server kv.Pair) error) error {
	return s.db.BackgroundScanner(ctx).Each(serverKeys.Key().All(), func(pair kv.Pair) error {
		return visit(records.Key(pair.Key).Field(0), pair)
	})
}

// IsServer reports whether k is that of a server's record. Direct messages are no server.
func IsServer(k records.Key) bool { return records.Space(k[0]) == serverKeys && k.Field(0) != 0 }
