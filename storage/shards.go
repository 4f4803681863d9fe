package storage

import (
	"context"

	"parlor/storage/servers"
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
