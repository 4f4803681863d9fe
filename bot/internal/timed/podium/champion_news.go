package podium

import (
	"context"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/games/layout"
	"parlor/games/text"
	"parlor/storage/scores"
	"parlor/storage/servers"
)

// mostNamed is how many tied winners a sentence names.
const mostNamed = 3

// winnersOf returns those of a podium's rows that are ranked first.
func winnersOf(rows []scores.Standing) []scores.Standing {
	return slices.DeleteFunc(slices.Clone(rows), func(row scores.Standing) bool { return row.Rank != 1 })
}

func idsOf(rows []scores.Standing) (ids []discord.ID) {
	for _, row := range rows {
		ids = append(ids, row.Player.ID)
	}
	return ids
}

// A sentence says something of one winner or of several.
type sentence func(names text.Message, count int) text.Message

func newChampion(names text.Message, count int) text.Message {
	return text.New("podium.new_champion").Nest("Names", names).Count(count)
}

func championAgain(names text.Message, count int) text.Message {
	return text.New("podium.champion_again").Nest("Names", names).Count(count)
}

func leading(names text.Message, count int) text.Message {
	return text.New("podium.leading").Nest("Names", names).Count(count)
}

func seasonWon(names text.Message, count int) text.Message {
	return text.New("podium.season_won").Nest("Names", names).Count(count)
}

// of says it of a podium's winners, unless there are too many to name.
func (say sentence) of(language text.Language, rows []scores.Standing) text.Message {
	count := len(winnersOf(rows))
	if count > mostNamed {
		return text.New("podium.many_tied")
	}
	var names []string
	for _, name := range NamesOf(rows)[:count] {
		names = append(names, language.Say(name))
	}
	return say(layout.And(names), count)
}

// victory reports whether the winners of a week or a season won the one before it too.
// If the period wins the champion's role, and that can be given, it also tells of it.
// Handing it over is a job of its own, which may come just after the post.
func (s *Service) victory(ctx context.Context, guild discord.ID, settings servers.Settings, period scores.Period, rows []scores.Standing, winsRole bool) (again bool, role text.Message, _ error) {
	earlier, err := s.Store.Scores.Standings(ctx, scores.Leaderboard{Guild: guild, Period: period - 1}, 0, podium.rows)
	winners := idsOf(winnersOf(rows))
	again = slices.Equal(idsOf(winnersOf(earlier)), winners)
	if err != nil || !winsRole || settings.ChampionRole == 0 || len(winners) == 0 {
		return again, role, err
	}
	roles, err := policy.ReadRoles(ctx, s.Client, guild, s.Bot, discord.Background)
	switch prize := format.Role(settings.ChampionRole); {
	case discord.IsRefusal(err):
		return again, role, nil
	case err != nil || roles.AsPrize(settings.ChampionRole, settings) != "":
	case again:
		role = text.New("podium.role_stays").With("Role", prize).Count(len(winners))
	default:
		role = text.New("podium.role_passes").With("Role", prize).Count(len(winners))
	}
	return again, role, err
}
