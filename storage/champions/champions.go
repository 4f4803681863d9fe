package champions

import (
	"context"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
	"parlor/storage/schedules"
	"parlor/storage/servers"
)

// Schedule is the What of the hidden schedule that runs each Monday in a
// server with a weekly champion.
const Schedule = "champion"

// A Title records who was given a server's champion role, so that it can be
// taken back.
type Title struct {
	Role uint64 `json:"role,omitempty"`
	// Holders loses a player who is forgotten.
	Holders []uint64 `json:"holders,omitempty"`
	// Problem is the caller's code for why the role could not be handed over.
	Problem string `json:"problem,omitempty"`
	// Period is the week or season that the holders won.
	Period uint64 `json:"period,omitempty"`
	// Untold is set from a handover until the server has been told of it.
	Untold News `json:"untold,omitempty"`
}

// News says why a role has changed hands. The names are stored.
type News string

const (
	// Won tells that another week or season has ended.
	Won News = "won"
	// Corrected tells that the standings of the same one have changed.
	Corrected News = "corrected"
)

// Get returns what Set last saved.
func (s *Store) Get(ctx context.Context, guild uint64) (Title, error) {
	return records.Get[Title](ctx, s.db, championKeys.Key(guild))
}

// Set replaces a server's Title.
func (s *Store) Set(ctx context.Context, guild uint64, title Title) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		servers.RegisterIfNew(w, guild)
		holders := make([]model.Player, len(title.Holders))
		for i, id := range title.Holders {
			holders[i].ID = id
		}
		s.players.Register(w, guild, holders...)
		records.Save(w, championKeys.Key(guild), title)
		return nil
	})
}

// FollowSettings queues a Crown job if a change of settings bears on the role, or if
// the last one met a problem. It keeps the hidden Schedule in step.
func (s *Store) FollowSettings(w kv.Writer, guild uint64, old, settings servers.Settings, now time.Time) error {
	held := records.OrZero[Title](s.db, w.Get(championKeys.Key(guild)))
	same := old.ChampionRole == settings.ChampionRole && old.ChampionWeekly == settings.ChampionWeekly && old.Damaged == settings.Damaged
	if same && held.Problem == "" {
		return nil
	}
	jobqueue.Job{Guild: guild, Kind: jobqueue.Crown, Due: now}.Queue(w)
	_, err := s.schedules.ChangeIn(w, guild, now, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
		all = slices.DeleteFunc(all, func(schedule schedules.Schedule) bool { return schedule.What == Schedule })
		if settings.ChampionRole != 0 && settings.ChampionWeekly {
			all = append(all, schedules.Schedule{What: Schedule, Days: []time.Weekday{time.Monday}, Hidden: true})
		}
		return all, nil
	})
	return err
}
