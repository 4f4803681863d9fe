package podium

import (
	"context"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/scores"
	"parlor/storage/servers"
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

// finale returns the post that ends a season. It pings those who won a medal.
func (s *Service) finale(ctx context.Context, guild discord.ID, settings servers.Settings, season scores.Season, calendar scores.Calendar) (screen.Screen, error) {
	rows, err := s.Leaders(ctx, guild, season.Period(), discord.Background)
	if err != nil {
		return screen.Screen{}, err
	}
	scene := policy.Scene(settings)
	c := seasonCard(scene.Language, season, rows)
	if !settings.ChampionWeekly && season.Number+1 == calendar.Current.Number {
		again, err := s.wonBefore(ctx, guild, season.Period(), rows)
		if err != nil {
			return screen.Screen{}, err
		}
		role, err := s.roleNews(ctx, guild, settings, len(winnersOf(rows)), again)
		if err != nil {
			return screen.Screen{}, err
		}
		c.news = append(c.news, news{"👑", role})
	}
	c.news = append(c.news, news{"🎉", congratulations(rows)})

	m := c.draw(scene)
	m.Pings = idsOf(rows)
	m.Add(screen.Divider{})
	m.Write(scene.Language.Say(whatComesNext(scene.Language, calendar)))
	m.Write(scene.Language.Say(Prize(calendar.Current.Prize)))
	return m, nil
}

func congratulations(rows []scores.Standing) text.Message {
	if len(rows) == 0 {
		return text.Message{}
	}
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
