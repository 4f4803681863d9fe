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
	if err := s.Play.CheckTheme(ctx, guild, schedule); err != nil {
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
