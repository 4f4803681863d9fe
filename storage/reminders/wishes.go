package reminders

import (
	"context"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
	"parlor/storage/servers"
)

// eveningStart is when reminders go out, on the server's clocks.
const eveningStart = 19 * time.Hour

// A Wish is a player's request for reminders of one server's daily.
type Wish struct {
	Player uint64    `json:"-"`
	Asked  time.Time `json:"asked"`
	// Channel is where they asked, and Language their own on Discord at the time, if known.
	Channel  uint64 `json:"channel,string"`
	Language string `json:"language,omitempty"`
}

// Evening returns when the reminders of a server's date are due.
func Evening(settings servers.Settings, day time.Time) time.Time {
	return settings.Instant(day.Add(eveningStart))
}

// Start saves a wish, and gives its player a clean slate of ignored reminders.
func (s *Store) Start(ctx context.Context, guild uint64, wish Wish) error {
	if err := s.ClearIgnored(ctx, wish.Player); err != nil {
		return err
	}
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		servers.Register(w, guild)
		s.players.Register(w, guild, model.Player{ID: wish.Player})
		records.Save(w, wishKeys.Key(guild, wish.Player), wish)
		s.queueEvening(w, guild, wish.Asked)
		return nil
	})
}

// Stop ends a player's reminders from one server.
func (s *Store) Stop(ctx context.Context, guild, player uint64) error {
	k := wishKeys.Key(guild, player)
	if wished, err := records.View(ctx, s.db, func(r kv.Reader) bool { return r.Get(k).Present() }); !wished {
		return err
	}
	// A tap in a direct message may reach another process than the server's.
	return s.db.UpdateAlone(ctx, guild, func(w kv.Writer) error {
		w.Delete(k)
		return nil
	})
}

// StopAll ends a player's reminders from every server, one server at a time.
func (s *Store) StopAll(ctx context.Context, player uint64) error {
	guilds, err := s.players.ServersOf(ctx, player)
	for i := 0; i < len(guilds) && err == nil; i++ {
		err = s.Stop(ctx, guilds[i], player)
	}
	return err
}

// Each visits a server's wishes, with no transaction open. A damaged one has only its Player.
func (s *Store) Each(ctx context.Context, guild uint64, visit func(Wish) error) error {
	return s.db.BackgroundScanner(ctx).Each(wishKeys.Key(guild).All(), func(pair kv.Pair) error {
		wish := records.OrZero[Wish](s.db, pair)
		wish.Player = records.Key(pair.Key).Field(1)
		return visit(wish)
	})
}

// queueEvening queues the job of the first evening after a time. A server has one job
// for all of its players, so that the queue names nobody.
func (s *Store) queueEvening(w kv.Writer, guild uint64, after time.Time) {
	settings := s.servers.LoadSettings(w, guild)
	day := settings.Today(after).Day
	for !Evening(settings, day).After(after) {
		day = day.Add(records.Day)
	}
	jobqueue.Job{Guild: guild, Kind: jobqueue.Reminders, Due: Evening(settings, day)}.Queue(w)
}

func hasWishes(r kv.Reader, guild uint64) bool { return len(r.Scan(wishKeys.Key(guild).All(), 1)) > 0 }

// CheckJobs wants a server's job for as long as somebody there wants reminders.
func (s *Store) CheckJobs(r kv.Reader, jobs []*jobqueue.Candidate, _ time.Time) {
	for _, job := range jobs {
		job.Wanted = hasWishes(r, job.Guild)
	}
}

// FinishJob queues the next evening's job, if that is wanted.
func (s *Store) FinishJob(w kv.Writer, done jobqueue.Done) {
	if hasWishes(w, done.Guild) {
		s.queueEvening(w, done.Guild, done.At)
	}
}
