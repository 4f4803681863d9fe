package servers

// A Shard is one of Count parts into which Discord divides servers.
type Shard struct{ Count, ID uint64 }

// ShardShift is how many low bits of a server's id play no part in its shard.
const ShardShift = 22

// ShardFor returns the shard that serves a server.
func ShardFor(guild, count uint64) Shard { return Shard{count, guild >> ShardShift % count} }

func (s Shard) serves(guild uint64) bool { return ShardFor(guild, s.Count) == s }

// overlaps reports whether any server could be in both shards.
func (s Shard) overlaps(other Shard) bool {
	divisor, rest := s.Count, other.Count
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	return s.ID%divisor == other.ID%divisor
}
