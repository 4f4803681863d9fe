package podium

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/respond"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/champions"
	"parlor/storage/jobqueue"
	"parlor/storage/schedules"
	"parlor/storage/scores"
	"parlor/storage/servers"
)

// Schedule is the What of a schedule that posts the week's podium.
const Schedule = "podium"

// handoverNews returns what has yet to be told once the role has passed from one title to the next.
func handoverNews(former, next champions.Title) champions.News {
	switch {
	case former.Role != next.Role || len(next.Holders) == 0:
		return ""
	case slices.Equal(former.Holders, next.Holders):
		return former.Untold
	case former.Period == next.Period:
		return champions.Corrected
	}
	return champions.Won
}

// tellOfHandover posts the podium by which the role has changed hands, unless a
// season's post or a scheduled podium tells of that anyway.
func (s *Service) tellOfHandover(ctx context.Context, job jobqueue.Job, settings servers.Settings, held champions.Title) error {
	if held.Untold == "" || settings.AdminStandings {
		return nil
	}
	all, listErr := s.Store.Schedules.List(ctx, job.Guild)
	calendar, calendarErr := s.Store.Scores.Calendar(ctx, job.Guild)
	if err := errors.Join(listErr, calendarErr); err != nil {
		return err
	}
	// A podium that is paused counts too, as a holiday must be quiet.
	hasPodium := slices.ContainsFunc(all, func(s schedules.Schedule) bool { return s.What == Schedule })
	channel := newsChannel(all, calendar, settings)
	if channel == 0 || held.Untold == champions.Won && (hasPodium || !settings.ChampionWeekly) {
		return nil
	}
	period, scene := scores.Period(held.Period), policy.Scene(settings)
	rows, err := s.Leaders(ctx, job.Guild, period, discord.Background)
	if err != nil {
		return err
	}
	c := card{title: text.New("podium.last_week"), headline: newChampion, rows: rows, period: LastWeek}
	if i := slices.IndexFunc(calendar.Past, func(past scores.Season) bool { return past.Period() == period }); i >= 0 {
		c = seasonCard(scene.Language, calendar.Past[i], rows)
	}
	if held.Untold == champions.Corrected {
		c.news = append(c.news, news{"✏️", text.New("podium.corrected")})
	}
	c.news = append(c.news, news{"👑", text.New("podium.role_passes").With("Role", format.Role(held.Role)).Count(len(held.Holders))})
	return s.postOnce(ctx, job, channel, c.draw(scene))
}

// newsChannel returns where a server has its podiums posted, or else its other posts or
// its games. It is zero if the server has chosen no channel for anything.
func newsChannel(all []schedules.Schedule, calendar scores.Calendar, settings servers.Settings) (channel discord.ID) {
	for _, schedule := range all {
		switch {
		case schedule.Paused != "":
		case schedule.What == Schedule:
			return schedule.Channel
		default:
			channel = cmp.Or(channel, schedule.Channel)
		}
	}
	return cmp.Or(calendar.Channel, channel, cmp.Or(settings.Channels...))
}

// postOnce fails only if the post is worth trying again.
func (s *Service) postOnce(ctx context.Context, job jobqueue.Job, channel discord.ID, m screen.Screen) error {
	err := s.Poster.Post(ctx, job, channel, m)
	if errors.Is(err, discord.ErrUnavailable) || errors.Is(err, storage.ErrUnavailable) || ctx.Err() != nil {
		return err
	}
	respond.LogUnsent(s.Log, err)
	return nil
}
