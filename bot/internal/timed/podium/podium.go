package podium

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/bot/internal/jobs"
	"parlor/storage"
	"parlor/storage/jobqueue"
	"parlor/storage/scores"
)

// jobsEvery is how often this package's jobs are looked for.
const jobsEvery = 5 * time.Second

// Workers returns the workers that end monthly seasons, post podiums and crown champions.
func (s *Service) Workers() []jobs.Worker {
	rollOver := func(ctx context.Context, job jobqueue.Job) error {
		return s.Store.Jobs.Finish(ctx, jobqueue.Done{Job: job, At: s.Now()})
	}
	return []jobs.Worker{
		{Kind: jobqueue.Rollover, Every: jobsEvery, Do: rollOver},
		{Kind: jobqueue.Podium, Every: jobsEvery, Do: s.announce},
		{Kind: jobqueue.Crown, Every: jobsEvery, Do: s.crown},
	}
}

// announce posts the podium of a season that has ended, unless it is for admins only.
func (s *Service) announce(ctx context.Context, job jobqueue.Job) error {
	calendar, calendarErr := s.Store.Scores.Calendar(ctx, job.Guild)
	settings, settingsErr := s.Store.Servers.Settings(ctx, job.Guild)
	if err := errors.Join(calendarErr, settingsErr); err != nil {
		return err
	}
	i := slices.IndexFunc(calendar.Past, func(past scores.Season) bool { return storage.ID(past.Number) == job.Subject })
	if i < 0 {
		return s.Store.Jobs.Finish(ctx, jobqueue.Done{Job: job})
	}
	season := calendar.Past[i]
	if settings.ChampionRole != 0 && !settings.ChampionWeekly {
		if err := s.queueCrown(ctx, job.Guild, job.Due); err != nil {
			return err
		}
	}
	if !settings.AdminStandings {
		m, err := s.finale(ctx, job.Guild, settings, season, calendar)
		if err != nil {
			return err
		}
		if err := s.postOnce(ctx, job, job.Channel, m); err != nil {
			return err
		}
	}
	return s.Store.Jobs.Finish(ctx, jobqueue.Done{Job: job})
}
