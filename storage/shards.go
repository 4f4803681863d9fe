package storage

import "context"

// A shard is one of count parts into which Discord divides servers.
type shard struct{ count, id uint64 }

// shardShift is how many low bits of a server's id play no part in its shard.
const shardShift = 22

func shardFor(guild ID, count uint64) shard { return shard{count, guild >> shardShift % count} }

func (s shard) serves(guild ID) bool { return shardFor(guild, s.count) == s }

// overlaps reports whether any server could be in both shards.
func (s shard) overlaps(other shard) bool {
	divisor, rest := s.count, other.count
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	return s.id%divisor == other.id%divisor
}

// A claim is the shards that this process runs.
type claim struct {
	count  uint64
	shards map[shard]bool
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
	c := &claim{uint64(count), map[shard]bool{}}
	for _, id := range shards {
		c.shards[shard{c.count, uint64(id)}] = true
	}
	s.claimed.Store(c)
	return nil
}

// unclaimed reports whether a server may be another process's. Guild zero is shard 0's.
func (s *Store) unclaimed(guild ID) bool {
	c := s.claimed.Load()
	return c == nil || !c.shards[shardFor(guild, c.count)]
}
