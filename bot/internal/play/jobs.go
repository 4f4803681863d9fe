package play

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"time"

	"parlor/bot/internal/jobs"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/place"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
	"parlor/storage"
)

// jobStart starts a game that nobody has asked for by an interaction. Its Subject
// is the id that the session will have, and its Data a startData.
const jobStart storage.JobKind = "start"

// startData is a stored format.
type startData struct {
	Game    string        `json:"game"`
	Options games.Options `json:"options,omitempty"`
}

// busyRetry is how soon a job tries again to start a game in a busy channel.
const busyRetry = 30 * time.Second

// Workers returns the workers of the jobs that concern games.
func (s *Service) Workers() []jobs.Worker {
	return []jobs.Worker{
		{Kind: storage.JobDeadline, Every: time.Second, Do: s.expire},
		{Kind: jobStart, Every: time.Second, Do: s.startByJob},
	}
}

// visit takes a turn at a game that may be gone by then.
func (s *Service) visit(ctx context.Context, ref storage.Ref, take func(*turn, context.Context, paint.Game) error) error {
	return s.Dispatcher.Do(ctx, request.New(place.Of(ref.Guild, ref.Channel)), s.route(func(t *turn, ctx context.Context) error {
		g, err := t.load(ctx, ref.Session)
		if errors.Is(err, storage.ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		return take(t, ctx, g)
	}))
}

func (s *Service) expire(ctx context.Context, job storage.Job) error {
	ref := storage.Ref{Key: storage.Key{Guild: job.Guild, Session: job.Subject}, Channel: job.Channel}
	return s.visit(ctx, ref, func(t *turn, ctx context.Context, g paint.Game) error {
		env := t.env(ctx)
		if extended, err := t.extend(ctx, g, env); extended {
			return err
		}
		outcome := g.Match.Expire(env)
		if outcome.Match == nil || t.readErr != nil || !outcome.Match.Deadline().IsZero() {
			return t.carryOut(ctx, g.Session, outcome, nil)
		}
		// Nobody is waiting to see that an idle game has ended.
		_, err := t.commit(ctx, g.Session, outcome, storage.Change{})
		if err == nil {
			s.backlog.add(ref)
		}
		return err
	})
}

// extend gives a game its wait back if the bot was down for some of it. A few such
// boards are repainted with their new deadline. Beyond those, boards wait for their
// next move, and deadlines are staggered so that the games do not all end together.
func (t *turn) extend(ctx context.Context, g paint.Game, env games.Env) (extended bool, err error) {
	repaint, stagger := t.service.extensions.Tokens() >= 1, 0.0
	if !repaint {
		stagger = rand.Float64()
	}
	if !g.Match.Extend(env, stagger) {
		return false, nil
	}
	_, err = t.commit(ctx, g.Session, games.Outcome{Match: g.Match}, storage.Change{Unseen: !repaint})
	if err == nil && repaint {
		t.service.extensions.Reserve()
		t.service.backlog.add(storage.Ref{Key: g.Session.Key, Channel: g.Session.Channel})
	}
	return true, err
}

func (s *Service) startByJob(ctx context.Context, job storage.Job) error {
	var data startData
	_ = json.Unmarshal(job.Data, &data) // A damaged job names no game, and so is refused.
	err := s.Dispatcher.Do(ctx, request.New(place.Of(job.Guild, job.Channel)), s.route(func(t *turn, ctx context.Context) error {
		t.job = &job
		return t.start(ctx, games.Setup{Game: data.Game, Options: data.Options}, job.Subject)
	}))
	if _, refused := errors.AsType[*text.Error](err); refused || errors.Is(err, storage.ErrReplayed) {
		s.Log.Warn("a job did not start its game", "guild", job.Guild, "channel", job.Channel, "reason", err)
		return s.Store.FinishJob(ctx, job)
	}
	return err
}

// postpone puts the turn's job off, so that it ends nobody's game.
func (t *turn) postpone(ctx context.Context) error {
	later := *t.job
	later.Due = t.Now.Add(busyRetry)
	_, err := t.commit(ctx, nil, games.Outcome{}, storage.Change{Jobs: []storage.Job{later}})
	return err
}
