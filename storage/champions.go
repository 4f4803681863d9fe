package storage

import (
	"context"
	"slices"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// JobCrown is due whenever the champion role may have to change hands. A server's
// have one Subject, so they run one at a time.
const JobCrown JobKind = "crown"

// ChampionSchedule is the What of the hidden schedule that runs each Monday in a
// server with a weekly champion.
const ChampionSchedule = "champion"

// Champions records who was given a server's champion role, so that it can be
// taken back.
type Champions struct {
	Role ID `json:"role,omitempty"`
	// Holders loses a player who is forgotten.
	Holders []ID `json:"holders,omitempty"`
	// Problem is the caller's code for why the role could not be handed over.
	Problem string `json:"problem,omitempty"`
}

// Champions returns what SetChampions last saved.
func (s *Store) Champions(ctx context.Context, guild ID) (Champions, error) {
	return view(ctx, s, func(r kv.Reader) (Champions, error) {
		c, _, err := loadOrSkip[Champions](s, r, championKeys.key(guild))
		return c, err
	})
}

// SetChampions replaces a server's Champions.
func (s *Store) SetChampions(ctx context.Context, guild ID, c Champions) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		// Not administer: the bot does this by itself, even where it has been removed.
		known, err := exists(w, serverKeys.key(guild))
		if err == nil && !known {
			err = registerServer(w, guild)
		}
		if err != nil {
			return err
		}
		holders := make([]model.Player, len(c.Holders))
		for i, id := range c.Holders {
			holders[i].ID = id
		}
		if err := s.registerPlayers(w, guild, holders...); err != nil {
			return err
		}
		return save(w, championKeys.key(guild), c)
	})
}

// followChampionSettings queues a JobCrown if a change of settings bears on the role,
// or if the last one met a problem. It keeps the ChampionSchedule in step.
func (s *Store) followChampionSettings(w kv.Writer, guild ID, old, settings Settings, now time.Time) error {
	held, _, err := loadOrSkip[Champions](s, w, championKeys.key(guild))
	same := old.ChampionRole == settings.ChampionRole && old.ChampionWeekly == settings.ChampionWeekly && old.Damaged == settings.Damaged
	if err != nil || same && held.Problem == "" {
		return err
	}
	Job{Guild: guild, Kind: JobCrown, Due: now}.queue(w)
	return s.changeTimetable(w, guild, func(t *timetable, _ Settings) error {
		all := slices.DeleteFunc(t.list(), func(schedule Schedule) bool { return schedule.What == ChampionSchedule })
		if settings.ChampionRole != 0 && settings.ChampionWeekly {
			all = append(all, Schedule{What: ChampionSchedule, Weekday: new(time.Monday), Hidden: true})
		}
		return t.replace(all, settings, now)
	})
}

// forget removes a holder, and reports whether there was one.
func (c *Champions) forget(player ID) bool {
	found := slices.Contains(c.Holders, player)
	c.Holders = without(c.Holders, []ID{player})
	return found
}
