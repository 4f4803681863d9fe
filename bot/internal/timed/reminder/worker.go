package reminder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/jobs"
	"parlor/bot/internal/place"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/jobqueue"
	"parlor/storage/reminders"
)

const (
	// jobsEvery is also the pause before an evening that failed is tried again.
	jobsEvery = time.Minute
	// mostIgnored is how many reminders in a row can go unanswered before they stop.
	mostIgnored = 3
)

// Worker returns the worker that sends each server's reminders.
func (s *Service) Worker() jobs.Worker {
	return jobs.Worker{Kind: jobqueue.Reminders, Every: jobsEvery, Do: s.remindServer}
}

// remindServer is safe to repeat, because each reminder is claimed before it leaves.
func (s *Service) remindServer(ctx context.Context, job jobqueue.Job) error {
	began := s.Now()
	if member, _ := s.Member(job.Guild); member {
		err := s.Store.Reminders.Each(ctx, job.Guild, func(wish reminders.Wish) error { return s.consider(ctx, job.Guild, wish) })
		if err != nil {
			return err
		}
	}
	return s.Store.Jobs.Finish(ctx, jobqueue.Done{Job: job, At: began})
}

// consider sends one player their reminder, or stops their reminders, if it is time to.
func (s *Service) consider(ctx context.Context, guild discord.ID, wish reminders.Wish) error {
	r, requestErr := s.requestOf(ctx, guild, wish)
	last, lastErr := s.Store.Reminders.LastSent(ctx, wish.Player)
	if err := errors.Join(requestErr, lastErr); err != nil || last.IsRecent(r.Now) {
		return err
	}
	if err := s.noticeAnswer(ctx, wish, &last); err != nil {
		return err
	}
	var readErr error
	env := s.Env(ctx, r, &readErr)
	warnings, solved, hasPlayed := games.Streaks.AtRisk(env), games.Streaks.LastSolved(env), games.Streaks.Played(env, env.Today)
	switch {
	case readErr != nil:
		return readErr
	case last.Ignored >= mostIgnored:
		return s.Store.Reminders.StopAll(ctx, wish.Player)
	case wish.Channel == 0, r.Now.Sub(wish.Asked) > reminders.Kept && r.Now.Sub(solved) > reminders.Kept:
		return s.Store.Reminders.Stop(ctx, guild, wish.Player)
	// After an outage or a change of zone, the job may run at another time of day.
	case len(warnings) == 0, !mayPlay(r), r.Now.Before(reminders.Evening(r.Settings, env.Today)):
		return nil
	}
	next := reminders.Sent{At: r.Now, Guild: guild, Day: env.Today, Channel: last.Channel, Ignored: last.Ignored + 1}
	if hasPlayed {
		next.Ignored = 0 // Somebody who has played the other puzzle today has not drifted away.
	}
	err := s.send(ctx, wish.Player, last, next, draw(r, warnings, env.DayEnds, next.Ignored == mostIgnored))
	if discord.IsRefusal(err) || errors.Is(err, discord.ErrMemberGone) || errors.Is(err, discord.ErrBlocked) {
		s.Log.Debug("a reminder was refused, so that player's are stopped", "guild", guild, "error", err)
		return s.Store.Reminders.Stop(ctx, guild, wish.Player)
	}
	return err
}

// requestOf returns a request as the player would make it now, from where they asked.
func (s *Service) requestOf(ctx context.Context, guild discord.ID, wish reminders.Wish) (_ *request.Request, err error) {
	r := request.New(place.Of(guild, wish.Channel))
	r.User.ID, r.Locale, r.Now = wish.Player, text.Language(wish.Language), s.Now()
	r.Requester, err = s.Store.Requester(ctx, guild, wish.Player)
	r.SetPreferences(r.Preferences)
	return r, err
}

func mayPlay(r *request.Request) bool {
	return !r.Banned && !r.Left && !r.Settings.Damaged && !slices.Contains(r.Settings.GamesOff, games.Streaks.Game())
}

// noticeAnswer clears the count of ignored reminders if a game followed the last one,
// which may have come from another server.
func (s *Service) noticeAnswer(ctx context.Context, wish reminders.Wish, last *reminders.Sent) error {
	if last.Ignored == 0 {
		return nil
	}
	r, err := s.requestOf(ctx, last.Guild, wish)
	env := s.Env(ctx, r, &err)
	if played := games.Streaks.Played(env, last.Day); !played || err != nil {
		return err
	}
	last.Ignored = 0
	return s.Store.Reminders.ClearIgnored(ctx, wish.Player)
}

// send posts a reminder at most once. If the bot dies just after the claim, it is not sent at all.
func (s *Service) send(ctx context.Context, player discord.ID, last, next reminders.Sent, m screen.Screen) (err error) {
	if next.Channel == 0 {
		if next.Channel, err = s.API.OpenDM(ctx, player); err != nil {
			return err
		}
	}
	if claimed, err := s.Store.Reminders.Claim(ctx, player, next); !claimed {
		return err
	}
	send := discord.Send{Channel: next.Channel, Priority: discord.Background, Render: func() screen.Screen { return m }}
	_, err = s.API.Post(ctx, send, fmt.Sprint("reminder at ", next.At.UnixMilli()))
	if errors.Is(err, discord.ErrNoEffect) {
		if errors.Is(err, discord.ErrChannelGone) {
			last.Channel = 0
		}
		return cmp.Or(s.Store.Reminders.Unclaim(context.WithoutCancel(ctx), player, last), err)
	}
	return err
}

func draw(r *request.Request, warnings []text.Message, dayEnds time.Time, isLast bool) screen.Screen {
	c := engine.Canvas{Scene: r.OwnScene()}
	c.Accent = screen.Running
	c.Heading(text.New("reminder.title"))
	for _, warning := range warnings {
		c.Line(c.Marked("🔥", warning))
	}
	c.Line(text.New("reminder.where").With("Link", r.Place.ChannelLink()).With("Time", layout.Relative(dayEnds)))
	if isLast {
		c.Small(text.New("reminder.last"))
	} else {
		c.Small(text.New("reminder.why"))
	}
	c.Buttons(stopButton(&c))
	return c.Screen
}
