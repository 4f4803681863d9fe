package podium

import (
	"context"
	"errors"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/jobqueue"
	"parlor/storage/scores"
)

// MaxPrize is the most characters in the name of a prize.
const MaxPrize = 100

// Prize returns the line that names a season's prize, which is empty if it has none.
func Prize(prize string) text.Message {
	if prize == "" {
		return text.Message{}
	}
	return text.New("podium.prize").With("Prize", layout.Escape(prize, 2*MaxPrize))
}

// OfSeason returns the podium of a season that has ended, for an admin to see.
func OfSeason(scene engine.Scene, season scores.Season, rows []scores.Standing) screen.Screen {
	return seasonCard(scene.Language, season, rows).draw(scene)
}

func seasonCard(language text.Language, season scores.Season, rows []scores.Standing) card {
	return card{
		title: text.New("season.over").With("Season", Escaped(language, SeasonName(season))), headline: seasonWon,
		rows: rows, news: []news{{"🎁", Prize(season.Prize)}}, period: PastSeasonValue(season),
	}
}

// announce posts the podium of a season that has ended, unless it is for admins only.
// It pings those who won a medal.
func (s *Service) announce(ctx context.Context, job jobqueue.Job) error {
	calendar, calendarErr := s.Store.Scores.Calendar(ctx, job.Guild)
	settings, settingsErr := s.Store.Servers.Settings(ctx, job.Guild)
	i := slices.IndexFunc(calendar.Past, func(past scores.Season) bool { return storage.ID(past.Number) == job.Subject })
	if err := errors.Join(calendarErr, settingsErr); err != nil || i < 0 {
		return err
	}
	season, scene := calendar.Past[i], policy.Scene(settings)
	if settings.ChampionRole != 0 && !settings.ChampionWeekly {
		if err := s.queueCrown(ctx, job.Guild, job.Due); err != nil {
			return err
		}
	}
	if settings.AdminStandings {
		return nil
	}
	rows, err := s.Leaders(ctx, job.Guild, season.Period(), discord.Background)
	if err != nil {
		return err
	}
	winsRole := !settings.ChampionWeekly && season.Number+1 == calendar.Current.Number
	_, role, err := s.victory(ctx, job.Guild, settings, season.Period(), rows, winsRole)
	if err != nil {
		return err
	}
	// An empty podium would be a sad way to open a contest, so only the new season is told of.
	m := screen.Screen{Accent: screen.Neutral}
	if len(rows) > 0 {
		c := seasonCard(scene.Language, season, rows)
		c.news = append(c.news, news{"👑", role}, news{"🎉", congratulations(rows)})
		m = c.draw(scene)
		m.Pings = idsOf(rows)
		m.Add(screen.Divider{})
	}
	m.Write(scene.Language.Say(whatComesNext(scene.Language, calendar)))
	m.Write(scene.Language.Say(Prize(calendar.Current.Prize)))
	return s.postOnce(ctx, job, job.Channel, m)
}

func congratulations(rows []scores.Standing) text.Message {
	var mentions []string
	for _, id := range idsOf(rows) {
		mentions = append(mentions, layout.Mention(id))
	}
	return text.New("podium.congratulations").Nest("Names", layout.And(mentions))
}

func whatComesNext(language text.Language, calendar scores.Calendar) text.Message {
	name := Escaped(language, SeasonName(calendar.Current))
	if calendar.Rollover.IsZero() {
		return text.New("podium.next").With("Season", name)
	}
	return text.New("podium.next_until").With("Season", name).With("End", format.Time(calendar.Rollover))
}
