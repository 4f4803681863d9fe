package schedule

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"parlor/bot/internal/place"
	"parlor/bot/internal/play"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/storage"
)

// Check returns the refusal that a run of a schedule would meet now, if any.
func (s *Scheduler) Check(ctx context.Context, r *request.Request, schedule storage.Schedule) error {
	_, err := s.rehearse(ctx, r.Place.Guild, r.Settings, schedule)
	return err
}

// rehearse starts a schedule's game and throws it away. A refusal comes with the
// reason to pause for; a failure to read comes with none.
func (s *Scheduler) rehearse(ctx context.Context, guild storage.ID, settings storage.Settings, schedule storage.Schedule) (reason, error) {
	if schedule.What == Podium {
		return "", nil
	}
	r := request.New(place.Of(guild, schedule.Channel))
	r.Now, r.Settings, r.Place.Language = s.Now(), settings, policy.Language(settings)
	var readErr error
	why := cannotStart
	env := play.Env(ctx, s.Store, r, &readErr)
	env.Random = rand.New(rand.NewPCG(0, 0))
	env.Pack = func(name string) []games.Word {
		words, err := play.Pack(ctx, s.Store, guild, name)
		switch {
		case !errors.Is(err, storage.ErrNotFound):
			readErr = errors.Join(readErr, err)
		case !slices.Contains(games.Themes(), name):
			why = packGone
		}
		return words
	}

	setup := &games.Setup{Game: schedule.What, Options: schedule.Options}
	if schedule.Lead > 0 {
		setup.StartsAt = r.Now.Add(schedule.Lead)
	}
	// A start may ask for another game's in its place.
	for setup != nil {
		if err := policy.CheckStart(settings, r.Place, commandOf(setup.Game), setup.Options); err != nil {
			if !policy.AllowsGamesIn(settings, r.Place) {
				return channelOff, err
			}
			return gameOff, err
		}
		outcome, refusal := games.Start(*setup, env)
		switch {
		case readErr != nil:
			return "", readErr
		case refusal != nil:
			return why, refusal
		}
		setup = outcome.Start
	}
	return "", nil
}

func commandOf(game string) games.Command {
	for _, command := range games.Commands() {
		if command.Name == game {
			return command
		}
	}
	return games.Command{}
}
