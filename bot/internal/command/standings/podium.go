package standings

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/jobs"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/place"
	"parlor/bot/internal/request"
	"parlor/bot/internal/respond"
	"parlor/games/text"
	"parlor/storage"
)

const (
	podiumRanks = 3
	// seasonsEvery is how often ended seasons are looked for.
	seasonsEvery = 5 * time.Second
)

// Workers returns the workers that end monthly seasons and post podiums.
func (s *Standings) Workers() []jobs.Worker {
	rollOver := func(ctx context.Context, job storage.Job) error { return s.Store.RollOver(ctx, job.Guild, s.Now()) }
	return []jobs.Worker{
		{Kind: storage.JobRollover, Every: seasonsEvery, Do: rollOver},
		{Kind: storage.JobPodium, Every: seasonsEvery, Do: s.announce},
	}
}

// announce posts the podium of a season that has ended, unless it is for admins only.
func (s *Standings) announce(ctx context.Context, job storage.Job) error {
	calendar, calendarErr := s.Store.Calendar(ctx, job.Guild)
	settings, settingsErr := s.Store.Settings(ctx, job.Guild)
	if errors.Is(settingsErr, storage.ErrDamaged) {
		// A podium that may have been meant for admins only is better not posted.
		settings.AdminStandings, settingsErr = true, nil
	}
	if err := errors.Join(calendarErr, settingsErr); err != nil {
		return err
	}
	i := slices.IndexFunc(calendar.Past, func(past storage.Season) bool { return storage.ID(past.Number) == job.Subject })
	if i < 0 {
		return s.Store.FinishJob(ctx, job)
	}
	if !settings.AdminStandings {
		podium, err := s.podium(ctx, place.Of(job.Guild, job.Channel).Language, job.Guild, calendar.Past[i])
		if err != nil {
			return err
		}
		send := discord.Send{Channel: job.Channel, Priority: discord.Background, Render: func() discord.Message { return discord.Message{Content: podium} }}
		_, err = s.API.Post(ctx, send, paint.Nonce(job.Guild, job.Subject))
		if errors.Is(err, discord.ErrUnavailable) || ctx.Err() != nil {
			return err
		}
		respond.LogUnsent(s.Log, err)
	}
	return s.Store.Announced(ctx, job.Guild, calendar.Past[i].Number)
}

func (s *Standings) podium(ctx context.Context, language text.Language, guild storage.ID, season storage.Season) (string, error) {
	rows, err := s.Store.Standings(ctx, storage.Board{Guild: guild, Period: season.Period()}, 0, pageSize)
	lines := []text.Message{text.New("season.over").With("Season", escaped(language, seasonName(season)))}
	for _, row := range rows {
		if row.Rank <= podiumRanks {
			lines = append(lines, standingLine(row))
		}
	}
	if len(rows) == 0 {
		lines = append(lines, text.New("leaderboard.nobody_scored"))
	}
	return request.Lines(language, append(lines, text.New("season.whole_list").With("Period", pastSeasonValue(season)))...), err
}
