package gateway

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"parlor/bot/internal/discord"
)

const (
	// A connection that lasted for stableAfter resets the back-off. One that
	// came up but soon dropped counts as no more than maxFlaps failures.
	stableAfter = 10 * time.Second
	maxFlaps    = 4
	// maxResumes resumes in a row that lead nowhere end a session.
	maxResumes = 5
)

var errRevoked = fmt.Errorf("%w: reset it on the Bot page of Discord's developer portal and give the bot the new one", discord.ErrUnauthorized)

// A shard supervises one connection after another.
type shard struct {
	gateway *Gateway
	id      int
	log     *slog.Logger

	// These belong to the open connection, and between connections to run.
	session       session
	hasIdentified bool

	mu    sync.Mutex
	state ShardState
	// downSince is zero if it is unknown.
	downSince time.Time
	guilds    map[discord.ID]bool
}

// A session is what it takes to resume. Its id is empty if there is none.
type session struct {
	id, url string
	// sequence is that of the last event handled.
	sequence int64
	// fruitless counts the resumes sent since the last event.
	fruitless int
}

func newShard(g *Gateway, id int) *shard {
	return &shard{
		gateway: g, id: id,
		log:    g.client.Log().With("shard", id),
		state:  ShardState{ID: id},
		guilds: map[discord.ID]bool{},
	}
}

// run reconnects until ctx ends or Discord refuses for good.
func (s *shard) run(ctx context.Context) error {
	for failures := 0; ; {
		began := time.Now()
		cause := s.connect(ctx, failures)
		wasUp := s.markDown(cause)
		if ctx.Err() != nil {
			return nil
		}
		if err := fatal(cause); err != nil {
			return err
		}
		if endsSession(cause) || s.session.fruitless >= maxResumes {
			s.session = session{}
		}

		level := slog.LevelWarn
		switch {
		case !wasUp:
			failures++
		case time.Since(began) < stableAfter:
			failures = min(failures+1, maxFlaps)
		default:
			failures, level = 1, slog.LevelInfo // Discord moves connections routinely
		}
		// The count of failures can fall as well as rise, so the pauses start afresh each time.
		pauses, pause := s.gateway.timing.reconnect, time.Duration(0)
		for range failures {
			pause = pauses.NextBackOff()
		}
		s.log.Log(ctx, level, "gateway connection ended", "cause", s.gateway.client.Redact(cause.Error()),
			"resumable", s.session.id != "", "retry_in", pause.Round(time.Millisecond))
		if discord.Sleep(ctx, pause) != nil {
			return nil
		}
	}
}

// connect runs one connection to its end, and returns the cause.
func (s *shard) connect(ctx context.Context, failures int) error {
	g := s.gateway
	if s.session.id != "" {
		address := s.session.url
		// The session's own host may be the thing that is down.
		if address == "" || (failures > maxFlaps && failures%2 == 1) {
			address = g.url
		}
		return s.serve(ctx, address, func() { s.session.fruitless++ })
	}

	if s.hasIdentified {
		// Discord's count of identifies may have changed. Without it, the pacer counts by itself.
		if info, err := g.client.GatewayInfo(ctx); err == nil {
			g.identifies.update(info)
		}
	}
	done, err := g.identifies.await(ctx, s.log, s.id)
	if err != nil {
		return err
	}
	var once sync.Once
	defer once.Do(func() { done(false) })
	return s.serve(ctx, g.url, func() {
		once.Do(func() { done(true) })
		s.hasIdentified = true
	})
}

func (s *shard) change(apply func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply()
}

func (s *shard) currentState() ShardState {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}

func (s *shard) markUp(resumed bool) {
	s.change(func() {
		s.state.Up = true
		if !resumed || time.Since(s.downSince) > s.gateway.timing.shortGap {
			s.state.Since = s.gateway.now()
		}
	})
	s.log.Info("gateway connected", "resumed", resumed)
}

func (s *shard) markDown(cause error) (wasUp bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.state.Up {
		return false
	}
	s.state.Up, s.downSince = false, time.Now()
	if errors.Is(cause, errSilent) {
		s.downSince = time.Time{} // it was dead for some time before that showed
	}
	return true
}

// fatal explains a close code after which reconnecting cannot help, and returns
// nil for any other cause.
func fatal(cause error) error {
	closed, ok := errors.AsType[*websocket.CloseError](cause)
	if !ok {
		return nil
	}
	var advice string
	switch closed.Code {
	case 4004:
		return fmt.Errorf("the gateway closed with code 4004 because %w", errRevoked)
	case 4010:
		advice = "the shard is invalid: correct the shard count and ids, or leave them unset"
	case 4011:
		advice = "the bot is in too many servers for its shards: raise the shard count, or leave it unset"
	case 4012:
		advice = "Discord no longer accepts this version of its API: upgrade the bot"
	case 4013:
		advice = "Discord does not know the intents that were asked for: upgrade the bot"
	case 4014:
		advice = "the Message Content intent is not allowed: switch it on under Bot in Discord's developer portal, or run without it"
	default:
		return nil
	}
	return fmt.Errorf("the gateway closed with code %d because %s", closed.Code, advice)
}

// endsSession reports whether resuming is pointless after cause.
func endsSession(cause error) bool {
	const invalidSequence, sessionTimedOut = 4007, 4009
	return errors.Is(cause, errInvalidSession) || websocket.IsCloseError(cause, invalidSequence, sessionTimedOut)
}
