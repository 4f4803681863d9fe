package storage

import (
	"context"
	"testing"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// BenchmarkTidyManyServers prunes 100,000 active servers and deletes 100 that
// removed the bot, while every commit takes 5 ms longer. It runs for many minutes.
func BenchmarkTidyManyServers(b *testing.B) {
	const active, removed, commitDelay = 100_000, 100, 5 * time.Millisecond
	fill := func(s *rig) {
		s.fillActiveServers(active + removed)
		for guild := range ID(removed) {
			must(s.t, s.Servers.Removed(s.t.Context(), active+1+guild, noon))
		}
	}
	atADistance(b, fill, func(b *testing.B, s *rig) {
		s.reopenWith(func() { time.Sleep(commitDelay) })
		records := func() (total int) {
			for _, space := range []records.Space{eventKeys, memoKeys, sessionMemoKeys, activityKeys, scoreKeys, rankKeys} {
				total += got(records.View(b.Context(), s.db, func(r kv.Reader) int { return r.Count(space.Key().All()) }))(b)
			}
			return total
		}
		before := records()
		measureStall(b, s, func(ctx context.Context) error {
			return s.Tidy(ctx, spring, func(guild ID) (member, known bool) { return guild <= active, guild <= active+removed })
		})
		s.wantEmpty(memoKeys, sessionMemoKeys)
		b.ReportMetric(float64(before-records()), "pruned")
	})
}
