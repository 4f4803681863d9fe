package play

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"parlor/bot/internal/jobs"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/place"
	"parlor/bot/internal/request"
	"parlor/games/engine"
	"parlor/storage"
	"parlor/storage/jobqueue"
	"parlor/storage/sessions"
)

// DeadlineWorker returns the worker that moves games on when their time has come.
func (s *Service) DeadlineWorker() jobs.Worker {
	return jobs.Worker{Kind: jobqueue.Deadline, Every: time.Second, Do: s.expire}
}

// withGame waits for the turn of a game's channel, and calls take if the game still exists.
func (s *Service) withGame(ctx context.Context, ref sessions.Ref, take func(*try, context.Context, paint.Game) error) error {
	return s.Dispatcher.Do(ctx, request.New(place.Of(ref.Guild, ref.Channel)), s.route(func(t *try, ctx context.Context) error {
		g, err := t.load(ctx, ref.Session)
		if errors.Is(err, storage.ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		switch players := g.Session.Players; {
		case g.Session.ByInteractions:
			t.Place = t.Place.WithoutBot()
		case t.Place.Solitary && len(players) > 0:
			if t.Preferences, err = t.store.Players.Preferences(ctx, players[0].ID); err != nil {
				return err
			}
		}
		return take(t, ctx, g)
	}))
}

func (s *Service) expire(ctx context.Context, job jobqueue.Job) error {
	ref := sessions.Ref{Address: sessions.Address{Guild: job.Guild, Session: job.Subject}, Channel: job.Channel}
	return s.withGame(ctx, ref, func(t *try, ctx context.Context, g paint.Game) error {
		if t.Settings.Damaged {
			return t.putOff(ctx, *g.Session, time.Minute) // A new round could draw a word that the server had blocked.
		}
		if t.waitsForTap(g) {
			dormant := *g.Session
			dormant.Dormant = true
			return t.putOff(ctx, dormant, dormantFor)
		}
		env := t.envOf(ctx, g.Session)
		if extended, err := t.extend(ctx, g, env); extended {
			return err
		}
		outcome := g.Match.Expire(env)
		ended := outcome.Match != nil && outcome.Match.Deadline().IsZero()
		crowdAwaitsResults := g.Match.Traits().Pace > 0 && len(outcome.Results) > 0
		if !ended || crowdAwaitsResults || g.IsPrivate() || t.readErr != nil {
			return t.carryOut(ctx, g.Session, outcome, nil)
		}
		// Nobody is waiting to see that an idle game has ended, so its board can wait.
		saved, err := t.commit(ctx, g.Session, outcome)
		if err == nil {
			t.showInBackground(paint.Game{Session: saved, Match: outcome.Match})
		}
		return err
	})
}

// putOff makes a session due again after a wait, and leaves its game as it is.
func (t *try) putOff(ctx context.Context, session sessions.Session, wait time.Duration) error {
	session.Deadline = t.Now.Add(wait)
	_, err := t.store.Apply(ctx, storage.Change{Guild: session.Guild, At: t.Now, Session: &session, Unseen: true})
	return err
}

// extend gives a game its wait back if the bot was down for some of it. A few such
// boards are repainted with their new deadline. Beyond those, boards wait for their
// next move, and deadlines are staggered so that the games do not all end together.
func (t *try) extend(ctx context.Context, g paint.Game, env engine.Env) (extended bool, err error) {
	repaint, stagger := t.service.extensions.Tokens() >= 1, 0.0
	if !repaint {
		stagger = rand.Float64()
	}
	if !g.Match.Extend(env, stagger) {
		return false, nil
	}
	g.Session, err = t.commit(ctx, g.Session, engine.Outcome{Match: g.Match, Unseen: !repaint})
	if err == nil && repaint {
		t.service.extensions.Reserve()
		t.showInBackground(g)
	}
	return true, err
}
