package localdiscord

import (
	"context"
	"iter"
	"slices"
)

// A session is one shard's stream of events. It outlives its socket, so that
// the bot can resume.
type session struct {
	id            string
	shard, shards int
	intents       intents
	readsContent  bool
	conn          *conn // nil while the bot is away
	leftAt        int64 // the sequence when it went away
	sequence      int64
	log           [keptEvents]frame // a ring, indexed by sequence
}

func (sess *session) serves(guild ID) bool { return shardOf(guild, sess.shards) == sess.shard }

func (sess *session) send(event string, data any) {
	sess.sequence++
	f := frame{Op: opDispatch, Event: &event, Sequence: new(sess.sequence), Data: data}
	sess.log[sess.sequence%keptEvents] = f
	if sess.conn != nil {
		sess.conn.send(f)
	}
}

// replay sends again what came after an event.
func (sess *session) replay(after int64) {
	for n := max(after, sess.sequence-keptEvents, 0) + 1; n <= sess.sequence; n++ {
		sess.conn.send(sess.log[n%keptEvents])
	}
}

// audience yields the sessions that get an event of a guild, or of DMs for 0.
func (s *Server) audience(guild ID, needed intents) iter.Seq[*session] {
	return func(yield func(*session) bool) {
		for id, sess := range s.sessions {
			if sess.conn == nil && sess.sequence-sess.leftAt > keptEvents {
				delete(s.sessions, id) // too far behind to resume
			} else if sess.serves(guild) && sess.intents&needed == needed && !yield(sess) {
				return
			}
		}
	}
}

func (s *Server) dispatch(guild ID, needed intents, event string, data any) {
	for sess := range s.audience(guild, needed) {
		sess.send(event, data)
	}
}

// Ready reports whether every shard is connected, by the bot's own count of them.
func (s *Server) Ready() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	connected := map[[2]int]bool{}
	have := map[int]int{}
	for _, sess := range s.sessions {
		if key := [2]int{sess.shard, sess.shards}; sess.conn != nil && !connected[key] {
			connected[key] = true
			if have[sess.shards]++; have[sess.shards] == sess.shards {
				return true
			}
		}
	}
	return false
}

// WaitReady waits until every shard is connected and has handled its READY or
// RESUMED. The bot may not have registered its commands yet: see
// [Server.WaitCommands].
func (s *Server) WaitReady(ctx context.Context) error {
	if err := s.Wait(ctx, s.Ready); err != nil {
		return err
	}
	return s.Sync(ctx)
}

// Sync returns when every connected shard has handled the events sent so far,
// or has lost its socket. It relies on the bot reading one payload at a time,
// as discordgo does with SyncEvents.
func (s *Server) Sync(ctx context.Context) error {
	barriers := map[*conn]*barrier{}
	s.mu.Lock()
	for c := range s.conns {
		if c.attached() {
			barriers[c] = c.raiseBarrier()
		}
	}
	s.mu.Unlock()

	return s.Wait(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		for c, b := range barriers {
			if c.attached() && b.missing > 0 {
				return false
			}
		}
		return true
	})
}

// A barrier waits for heartbeats that carry a sequence. It takes two, because
// one could be the bot's periodic heartbeat, sent while a handler still runs.
type barrier struct {
	sequence int64
	missing  int
	retries  int // for bots that note a sequence only a little after reading it
}

func (c *conn) raiseBarrier() *barrier {
	b := &barrier{sequence: c.session.sequence, missing: 2, retries: 20}
	c.barriers = append(c.barriers, b)
	for range b.missing {
		c.askHeartbeat()
	}
	return b
}

func (c *conn) askHeartbeat() {
	c.asked++
	c.send(frame{Op: opHeartbeat})
}

func (c *conn) heartbeat(sequence int64) {
	for _, b := range c.barriers {
		if sequence >= b.sequence {
			b.missing--
		} else if b.retries > 0 {
			b.retries--
			c.askHeartbeat()
		}
	}
	c.barriers = slices.DeleteFunc(c.barriers, func(b *barrier) bool { return b.missing == 0 })
	c.send(frame{Op: opHeartbeatAck})
}
