package podium

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/jobs"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/respond"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/jobqueue"
	"parlor/storage/schedules"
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
		rows, err := s.Leaders(ctx, job.Guild, season.Period(), discord.Background)
		if err != nil {
			return err
		}
		m := OfSeason(policy.Scene(settings), season, rows)
		err = s.Poster.Post(ctx, job, job.Channel, m)
		if errors.Is(err, discord.ErrUnavailable) || errors.Is(err, storage.ErrUnavailable) || ctx.Err() != nil {
			return err
		}
		respond.LogUnsent(s.Log, err)
	}
	return s.Store.Jobs.Finish(ctx, jobqueue.Done{Job: job})
}

// ErrNobodyScored reports a week that has no podium.
var ErrNobodyScored = errors.New("nobody scored")

// PostWeek makes one run of a schedule, and leaves its job to the caller. On a
// Monday it posts the week that has ended, and on other days the week so far.
func (s *Service) PostWeek(ctx context.Context, job jobqueue.Job, schedule schedules.Schedule) error {
	settings, err := s.Store.Servers.Settings(ctx, job.Guild)
	if err != nil {
		return err
	}
	if settings.AdminStandings {
		return text.New("schedule.podium_hidden").Err()
	}
	today := settings.Today(s.Now()).Day
	week, value, title := scores.Week(today), ThisWeek, text.New("podium.this_week")
	if today.Weekday() == time.Monday {
		week, value, title = WeekBefore(today), LastWeek, text.New("podium.last_week")
	}
	rows, err := s.Leaders(ctx, job.Guild, week, discord.Background)
	if err != nil || len(rows) == 0 {
		return cmp.Or(err, ErrNobodyScored)
	}
	m := draw(policy.Scene(settings), title, rows, value)
	if schedule.Ping != 0 {
		m.SmallPrint(format.Role(schedule.Ping))
	}
	m.PingRole = schedule.Ping
	return s.Poster.Post(ctx, job, schedule.Channel, m)
}
