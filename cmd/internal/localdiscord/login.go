package localdiscord

import (
	"crypto/rand"
	"strings"
	"time"
)

type intents int64

const (
	intentGuilds         intents = 1 << 0
	intentMembers        intents = 1 << 1
	intentPresences      intents = 1 << 8
	intentGuildMessages  intents = 1 << 9
	intentDirectMessages intents = 1 << 12
	intentMessageContent intents = 1 << 15
	knownIntents         intents = 1<<17 - 1 | 3<<20 | 3<<24
)

const (
	maxGuildsInShard = 2500
	// identifiesInDay is the most allowed. One more revokes the token.
	identifiesInDay = 1000
)

// A login is the data of an identify or of a resume.
type login struct {
	Token     string   `json:"token"`
	Intents   *intents `json:"intents"`
	Shard     *[2]int  `json:"shard"`
	SessionID string   `json:"session_id"`
	Sequence  int64    `json:"seq"`
}

func (s *Server) logIn(c *conn, op int, l login) {
	if c.attached() {
		s.expel(c, closeAuthenticated, "identified twice")
		return
	}
	if s.faults.revoked || strings.TrimPrefix(l.Token, "Bot ") != s.token {
		s.closeWith(c, closeBadToken)
		return
	}
	if op == opResume {
		c.session = s.sessions[l.SessionID]
		s.resume(c, l.Sequence)
		return
	}
	s.counters.Identifies++
	if !s.identifies.take(s.opts.Now(), identifiesInDay, 24*time.Hour) {
		s.violate("gateway", "the day's identifies are used up")
		s.revoke()
		return
	}
	s.identify(c, l)
}

func (s *Server) identify(c *conn, l login) {
	shard := [2]int{0, 1}
	if l.Shard != nil {
		shard = *l.Shard
	}
	forbidden := intentMembers | intentPresences
	if !s.opts.MessageContent {
		forbidden |= intentMessageContent
	}
	switch {
	case shard[0] < 0 || shard[0] >= shard[1]:
		s.expel(c, closeBadShard, "the shard is out of range")
	case l.Intents == nil || *l.Intents&^knownIntents != 0:
		s.expel(c, closeBadIntents, "the intents are missing or unknown")
	case *l.Intents&forbidden != 0:
		s.closeWith(c, closeDisallowedIntents)
	default:
		s.startSession(c, &session{
			id: strings.ToLower(rand.Text()), shard: shard[0], shards: shard[1], intents: *l.Intents,
			// Before version 10 the portal's switch is enough.
			readsContent: s.opts.MessageContent && (c.version < 10 || *l.Intents&intentMessageContent != 0),
		})
	}
}

func (s *Server) startSession(c *conn, sess *session) {
	stubs := []wireGuildStub{}
	for id, g := range s.guilds {
		if g.install == WithBot && sess.serves(id) {
			stubs = append(stubs, wireGuildStub{ID: id, Unavailable: true})
		}
	}
	if len(stubs) > maxGuildsInShard {
		s.closeWith(c, closeMustShard)
		return
	}
	for id, old := range s.sessions {
		if old.conn == nil && old.shard == sess.shard {
			delete(s.sessions, id) // abandoned for the new one
		}
	}
	s.sessions[sess.id], sess.conn, c.session = sess, c, sess
	sess.send("READY", wireReady{
		Version: c.version, User: s.bot.wire(), Guilds: stubs, SessionID: sess.id,
		ResumeURL: "ws://" + s.host + "/resume", Shard: [2]int{sess.shard, sess.shards}, Application: s.wireApplication(),
	})
	for _, stub := range stubs {
		if g := s.guilds[stub.ID]; g.live() && sess.intents&intentGuilds != 0 {
			sess.send("GUILD_CREATE", g.wireEvent())
		}
	}
}

// resume continues c's session after the last event that the bot saw.
func (s *Server) resume(c *conn, seen int64) {
	sess := c.session
	switch {
	case sess == nil || seen < 0 || sess.sequence-seen > keptEvents:
		s.disrupt(c, InvalidSession)
	case seen > sess.sequence:
		s.expel(c, closeBadSequence, "resumed from an event that was never sent")
	default:
		if sess.conn != nil {
			sess.conn.drop()
		}
		sess.conn = c
		s.counters.Resumes++
		if !c.resumeURL {
			s.counters.StrayResumes++
		}
		sess.replay(seen)
		sess.send("RESUMED", struct{}{})
	}
}

// endSession forgets c's session, unless it has moved to another socket.
func (s *Server) endSession(c *conn) {
	if c.session != nil && c.session.conn == nil {
		delete(s.sessions, c.session.id)
	}
	c.session = nil
}
