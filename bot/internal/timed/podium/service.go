// Package podium does what the clock asks of the standings: it ends monthly seasons,
// posts podiums and passes on the champion's role.
//
// When a week or a season ends, the champion's job is queued by a write of its own, just
// before the job that caused it is finished. After a crash between the two it is queued
// again.
package podium

import (
	"context"
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	lru "github.com/hashicorp/golang-lru/v2"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/jobs"
	"parlor/bot/internal/queue"
	"parlor/storage"
	"parlor/storage/jobqueue"
)

// Config is what a Service needs.
type Config struct {
	Store  *storage.Store
	Client *discord.Client
	Poster *jobs.Poster
	Group  *queue.Group
	Log    *slog.Logger
	Now    func() time.Time
	// Bot is the bot's own user.
	Bot discord.ID
	// Member reports whether the bot is in a server, if that is known.
	Member func(guild discord.ID) (member, known bool)
}

// A Service posts podiums and crowns champions. It is safe for concurrent use.
type Service struct {
	Config
	// lookedUp and lookUps ration the look-ups that viewing a leaderboard causes.
	lookedUp *lru.Cache[member, time.Time]
	lookUps  *rate.Limiter
}

// New returns a Service.
func New(config Config) *Service {
	lookedUp, _ := lru.New[member, time.Time](lookUpsKept) // It fails only for a size below one.
	return &Service{Config: config, lookedUp: lookedUp, lookUps: rate.NewLimiter(lookUpsPerSecond, lookUpBurst)}
}

// Workers returns the workers that end monthly seasons, post podiums and crown champions.
func (s *Service) Workers() []jobs.Worker {
	const every = 5 * time.Second
	worker := func(kind jobqueue.Kind, work func(context.Context, jobqueue.Job) error) jobs.Worker {
		return jobs.Worker{Kind: kind, Every: every, Do: func(ctx context.Context, job jobqueue.Job) error {
			if err := work(ctx, job); err != nil {
				return err
			}
			return s.Store.Jobs.Finish(ctx, jobqueue.Done{Job: job, At: s.Now()})
		}}
	}
	// The store ends the season as it finishes the job.
	rollOver := func(context.Context, jobqueue.Job) error { return nil }
	return []jobs.Worker{worker(jobqueue.Rollover, rollOver), worker(jobqueue.Podium, s.announce), worker(jobqueue.Crown, s.crown)}
}
