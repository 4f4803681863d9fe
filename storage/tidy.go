package storage

import (
	"context"
	"slices"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/servers"
)

// Tidy deletes what has had its time, by each keyspace's policy. It deletes a server 30
// days after the bot's removal, which Servers.Removed reports or Tidy sees. Any other
// that the bot is not a member of goes after a year unused.
//
// It works in short steps, which servers share. It leaves alone a server whose
// membership is not known: another process's, or one in an outage.
func (s *Store) Tidy(ctx context.Context, now time.Time, membership func(guild ID) (member, known bool)) error {
	reviser, emptied := s.db.NewReviser(s.db.Update), map[ID]bool{}
	err := reviser.Revise(ctx, 0, func(r kv.Reader) []records.Revision { return s.prune(r, records.Global, 0, now) })
	if err != nil {
		return err
	}
	err = s.Servers.EachRecord(ctx, func(guild ID, _ kv.Pair) error {
		member, known := membership(guild)
		if !known {
			return nil
		}
		err := reviser.Revise(ctx, guild, func(r kv.Reader) []records.Revision {
			// The record is read again, as the server may have been used since the scan.
			if !member && servers.Expired(r, guild, now) {
				emptied[guild] = true
				return s.emptyServer(guild)
			}
			return append([]records.Revision{servers.Observe(guild, member, now)}, s.prune(r, records.InServer, guild, now)...)
		})
		if err != nil || !emptied[guild] {
			return err
		}
		return reviser.Flush(ctx) // Left waiting, the deletions could meet the server's return.
	})
	if err == nil && len(emptied) > 0 {
		err = s.dropServers(ctx, reviser, emptied, now)
	}
	if err != nil {
		return err
	}
	return reviser.Flush(ctx)
}

// prune plans the removal of one server's old records, or of the global ones.
func (s *Store) prune(r kv.Reader, scope records.Scope, guild ID, now time.Time) (all []records.Revision) {
	if scope == records.InServer && guild == 0 {
		all = append(all, s.Players.PruneUnused(now, func(w kv.Writer, player ID) { s.forgetOwn(w, scope, 0, player) }))
	}
	for _, policy := range s.policies {
		if policy.Scope == scope && policy.Prune != nil {
			all = append(all, policy.Prune(r, guild, now)...)
		}
	}
	return all
}

// emptyServer deletes all but a server's jobs and its record. It is safe to cut short:
// the profiles, through which Forget finds the rest, go last, and Tidy resumes through the record.
func (s *Store) emptyServer(guild ID) (revisions []records.Revision) {
	for _, policy := range slices.Backward(s.policies) {
		if policy.Scope != records.InServer {
			continue
		}
		revision := records.Deleting(policy.Space.Key(guild).All())
		if policy.Drop != nil {
			revision.Change = policy.Drop
		}
		revisions = append(revisions, revision)
	}
	return revisions
}

// dropServers deletes the jobs of the servers that were emptied, and then their
// records. Jobs are filed by time, so one pass finds those of all the servers.
func (s *Store) dropServers(ctx context.Context, reviser *records.Reviser, emptied map[ID]bool, now time.Time) error {
	drop := func(guild ID, pair kv.Pair) error {
		if !emptied[guild] {
			return nil
		}
		return reviser.Add(ctx, guild, &records.Revision{Match: kv.Pair.Present, Change: func(w kv.Writer, pair kv.Pair) {
			// A server that has been used again meanwhile has new jobs, and new data to find.
			if servers.Expired(w, guild, now) {
				w.Delete(pair.Key)
			}
		}}, pair)
	}
	if err := s.Jobs.EachRecord(ctx, drop); err != nil {
		return err
	}
	return s.Servers.EachRecord(ctx, drop)
}
