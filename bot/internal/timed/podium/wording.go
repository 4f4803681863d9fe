package podium

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"parlor/bot/internal/format"
	"parlor/games/layout"
	"parlor/games/letters"
	"parlor/games/text"
	"parlor/storage/scores"
)

// The values of the period option that a weekly podium points to.
const (
	ThisWeek = "week"
	LastWeek = "last-week"
)

// MaxSeasonName is short enough for a name to fit in the id of a button.
const MaxSeasonName = 32

// Escaped returns a period's or a season's name, safe to put in text.
func Escaped(language text.Language, name text.Message) string {
	return layout.Escape(language.Say(name), 2*MaxSeasonName)
}

// SeasonName returns the name that an admin gave a season, or else its month or number.
func SeasonName(season scores.Season) text.Message {
	switch {
	case IsVisible(season.Name):
		return text.Verbatim(season.Name)
	case season.Month:
		return format.Month(season.Start)
	}
	return text.New("period.numbered_season").Int("Number", season.Number)
}

// IsVisible is false for a name of nothing but zero-width spaces and the like.
func IsVisible(name string) bool {
	return strings.ContainsFunc(letters.Fold(name), func(r rune) bool { return !unicode.IsMark(r) && !unicode.IsSpace(r) })
}

// WeekBefore returns the week before that of a day.
func WeekBefore(day time.Time) scores.Period { return scores.Week(day.AddDate(0, 0, -7)) }

// PastSeasonValue returns the value of the period option that names a season which has ended.
func PastSeasonValue(season scores.Season) string { return "season-" + strconv.Itoa(season.Number) }

// NamesOf returns the names of the rows on one screen.
func NamesOf(rows []scores.Standing) []text.Message {
	names := make([]string, len(rows))
	for i, row := range rows {
		names[i] = row.Player.Name
	}
	return format.Names(names)
}

// StandingLine returns one row of a podium or a leaderboard.
func StandingLine(row scores.Standing, name text.Message, look layout.Look) text.Message {
	spoken := text.New("leaderboard.spoken_row").Int("Rank", row.Rank).Nest("Name", name).Count(row.Points)
	switch hasPlayed := row.Games > 0; { // Otherwise an admin gave them these points.
	case look == layout.Text && hasPlayed:
		return text.New("leaderboard.spoken_wins").Nest("Row", spoken).Int("Wins", row.Wins).Int("Games", row.Games)
	case look == layout.Text:
		return spoken
	case !hasPlayed:
		return text.New("podium.row_without_games").Int("Rank", row.Rank).Nest("Name", name).Count(row.Points)
	}
	return text.New("leaderboard.row").Int("Rank", row.Rank).Nest("Name", name).Count(row.Points).
		Int("Wins", row.Wins).Int("Games", row.Games)
}
