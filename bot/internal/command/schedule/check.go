package schedule

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"

	"parlor/bot/internal/place"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/runs"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/text"
	"parlor/storage/schedules"
)

// Check returns the refusal that a run of a schedule would meet now, if any. It
// starts the schedule's game to find out, and throws that away.
func (s *Scheduler) Check(ctx context.Context, asked *request.Request, schedule schedules.Schedule) error {
	if asked.Settings.Damaged {
		return policy.ErrDamaged
	}
	if schedule.What == runs.Podium {
		return nil
	}
	guild, settings := asked.Place.Guild, asked.Settings
	if err := runs.CheckTheme(ctx, s.Store, guild, schedule); err != nil {
		return err
	}
	r := request.New(place.Of(guild, schedule.Channel).Under(schedule.Parent))
	r.Now, r.Settings, r.Place.Language = asked.Now, settings, policy.Language(settings)
	var readErr error
	env := s.Play.Env(ctx, r, &readErr)
	env.Random = rand.New(rand.NewPCG(0, 0)) // A trial must not change what real games are dealt.

	setup := &engine.Setup{Game: schedule.What, Options: schedule.Options}
	if schedule.Lead > 0 {
		setup.StartsAt = r.Now.Add(schedule.Lead)
	}
	if !policy.AllowsGamesIn(settings, r.Place) {
		return text.New("schedule.channel_off").Err()
	}
	// A start may hand over to the start of another game.
	for setup != nil {
		if off, isOff := errors.AsType[*text.Error](policy.CheckStart(settings, r.Place, setup.Game, setup.Options)); isOff {
			return text.New("schedule.game_off").Nest("Refusal", off.Message).Err()
		}
		outcome, refusal := games.All.Start(*setup, env)
		if err := cmp.Or(readErr, refusal); err != nil {
			return err
		}
		setup = outcome.Start
	}
	return nil
}

// whyPaused says what keeps a schedule from running, or nothing. A pause that the server's
// settings or packs cause is worked out each time, so that it ends when they change.
func (s *Scheduler) whyPaused(ctx context.Context, r *request.Request, schedule schedules.Schedule) text.Message {
	switch why := runs.PauseReason(schedule.Paused); {
	case r.Place.ByInteractions:
		return text.New("paused.not_a_member")
	case why == runs.ChannelGone:
		return text.New("paused.channel_gone")
	case why == runs.Forbidden:
		return text.New("paused.forbidden")
	case why != "" && why != runs.OnHold:
		return text.New("paused.rejected")
	case schedule.What == runs.Podium && r.Settings.AdminStandings:
		return text.New("schedule.podium_hidden")
	}
	// A failure to read says nothing about the schedule.
	if refusal, refused := errors.AsType[*text.Error](s.Check(ctx, r, schedule)); refused {
		return refusal.Message
	}
	return text.Message{}
}

// Problems says how many schedules are paused, if any are, and why the first few are.
func (s *Scheduler) Problems(ctx context.Context, r *request.Request) (summary text.Message, details []text.Message, err error) {
	const mostNamed = 3
	all, err := s.shown(ctx, r.Place.Guild)
	paused := 0
	for _, schedule := range all {
		why := s.whyPaused(ctx, r, schedule)
		if why.IsZero() {
			continue
		}
		if paused++; paused <= mostNamed {
			details = append(details, heading(schedule), pausedLine(why))
		}
		summary = text.New("schedule.some_paused").Count(paused)
	}
	return summary, details, err
}
