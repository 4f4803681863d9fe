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
	"parlor/games/text"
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
	if why, err := s.checkTheme(ctx, guild, schedule); err != nil {
		return why, err
	}
	r := request.New(place.Of(guild, schedule.Channel))
	r.Now, r.Settings, r.Place.Language = s.Now(), settings, policy.Language(settings)
	var readErr error
	env := play.Env(ctx, s.Store, r, &readErr)
	env.Random = rand.New(rand.NewPCG(0, 0))
	env.Pack = func(name string) []games.Word {
		words, err := play.Pack(ctx, s.Store, guild, name)
		if !errors.Is(err, storage.ErrNotFound) {
			readErr = errors.Join(readErr, err)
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
			return cannotStart, refusal
		}
		setup = outcome.Start
	}
	return "", nil
}

// checkTheme returns packGone and a refusal for a theme that is neither built in nor
// a pack. A start may not notice, as a post deals no word.
func (s *Scheduler) checkTheme(ctx context.Context, guild storage.ID, schedule storage.Schedule) (reason, error) {
	for _, option := range kindOf(schedule.What).Options {
		typed := schedule.Options[option.Name]
		builtIn := func(theme string) bool { return games.Fold(theme) == games.Fold(typed) }
		if option.Type != games.ThemeOption || typed == "" || slices.ContainsFunc(games.Themes(), builtIn) {
			continue
		}
		packs, err := s.Store.Packs(ctx, guild)
		if err != nil {
			return "", err
		}
		name, _ := games.PackName(typed) // What no pack can be called is not found.
		if !slices.ContainsFunc(packs, func(pack storage.PackInfo) bool { return pack.Name == name }) {
			return packGone, text.New("schedule.unknown_theme").With("Theme", games.Escape(typed, valueWidth)).Err()
		}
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
