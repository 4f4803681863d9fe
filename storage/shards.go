package storage

import (
	"context"
	"errors"

	"parlor/storage/internal/kv"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// A claim is the shards that this process runs.
type claim struct {
	count  uint64
	shards map[servers.Shard]bool
}

// ClaimShards reserves shards, out of count, for this process until Close. It
// returns ErrInUse if another process runs one of them, or has another count.
//
// Any process may write for any server. On PostgreSQL, a write for one outside its
// shards takes a lock against the other processes, and so is slower in a crowd.
func (s *Store) ClaimShards(ctx context.Context, count int, shards []int) error {
	s.claimed.Store(nil)
	if err := s.db.ClaimShards(ctx, count, shards); err != nil || count < 1 {
		return err
	}
	// A newer release may have upgraded the database while this process waited.
	if _, err := readHeader(ctx, s.db.DB, migrations); err != nil {
		return err
	}
	c := &claim{uint64(count), map[servers.Shard]bool{}}
	for _, id := range shards {
		c.shards[servers.Shard{Count: c.count, ID: uint64(id)}] = true
	}
	s.claimed.Store(c)
	return nil
}

// unclaimed reports whether a server may be another process's. Guild zero is shard 0's.
func (s *Store) unclaimed(guild ID) bool {
	c := s.claimed.Load()
	return c == nil || !c.shards[servers.ShardFor(guild, c.count)]
}

// InUse reports whether any process, on any host, runs on the database at location.
func InUse(ctx context.Context, location string) (bool, error) {
	err := inspect(ctx, location, Options{}, func(s *Store, _ header) error {
		release, err := s.db.Reserve(ctx)
		if err == nil {
			release()
		}
		return err
	})
	if errors.Is(err, ErrInUse) {
		return true, nil
	}
	return false, err
}

// CountGames counts the games in progress in the servers of this process's shards.
func (s *Store) CountGames(ctx context.Context, inProgress InProgress) (games int64, err error) {
	err = s.db.BackgroundScanner(ctx).Each(sessions.AllKeys(), func(pair kv.Pair) error {
		if session := sessions.Running(pair); session != nil && !s.unclaimed(session.Guild) && inProgress(session) {
			games++
		}
		return nil
	})
	return games, err
}
