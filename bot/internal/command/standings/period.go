package standings

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"parlor/games/layout"
	"parlor/games/letters"

	"parlor/bot/internal/command"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage"
)

// The values of the period option that the code itself asks for.
const (
	thisSeason = "season"
	thisWeek   = "week"
	lastWeek   = "last-week"
	allTime    = "all"
)

// A period is a choice of the period option.
type period struct {
	value string
	// name is a user's own text if the period is a season that an admin named.
	name  text.Message
	key   storage.Period
	ended bool
	// pastSeason marks a period whose name does not show that it has ended.
	pastSeason bool
}

func (p period) title() text.Message {
	if p.pastSeason {
		return text.New("period.ended").Nest("Season", p.name)
	}
	return p.name
}

// escaped returns a period's or a season's name, safe to put in text.
func escaped(language text.Language, name text.Message) string {
	return layout.Escape(language.Say(name), 2*maxSeasonName)
}

func seasonName(season storage.Season) text.Message {
	switch {
	case season.Custom && isVisible(season.Name):
		return text.Verbatim(season.Name)
	case season.Month:
		return format.Month(season.Start)
	}
	return text.New("period.numbered_season").Int("Number", season.Number)
}

// isVisible is false for a name of nothing but zero-width spaces and the like.
func isVisible(name string) bool {
	return strings.ContainsFunc(letters.Fold(name), func(r rune) bool { return !unicode.IsMark(r) && !unicode.IsSpace(r) })
}

func weekBefore(day time.Time) storage.Period { return storage.Week(day.AddDate(0, 0, -7)) }

func pastSeasonValue(season storage.Season) string { return "season-" + strconv.Itoa(season.Number) }

// periods returns a server's periods: the default first, past seasons last.
func (s *Standings) periods(ctx context.Context, r *request.Request) ([]period, error) {
	calendar, err := s.Store.Calendar(ctx, r.Place.Guild)
	today := r.Settings.Today(r.Now).Day
	all := []period{
		{value: thisSeason, name: seasonName(calendar.Current), key: calendar.Current.Period()},
		{value: thisWeek, name: text.New("period.week"), key: storage.Week(today)},
		{value: lastWeek, name: text.New("period.last_week"), key: weekBefore(today), ended: true},
		{value: allTime, name: text.New("period.all"), key: storage.AllTime},
	}
	for _, past := range slices.Backward(calendar.Past) {
		all = append(all, period{value: pastSeasonValue(past), name: seasonName(past), key: past.Period(), ended: true, pastSeason: true})
	}
	return all, err
}

// period finds a period by its value or, as clients sometimes send that, its label.
func (s *Standings) period(ctx context.Context, r *request.Request, typed string) (period, error) {
	all, err := s.periods(ctx, r)
	if err != nil {
		return period{}, err
	}
	typed = letters.Fold(cmp.Or(typed, thisSeason))
	i := slices.IndexFunc(all, func(p period) bool { return letters.Fold(p.value) == typed })
	if i < 0 {
		i = slices.IndexFunc(all, func(p period) bool {
			return letters.Fold(r.Say(p.title())) == typed || letters.Fold(r.Say(p.name)) == typed
		})
	}
	if i < 0 {
		return period{}, text.New("period.unknown").Err()
	}
	return all[i], nil
}

func (s *Standings) suggestPeriods(ctx context.Context, r *request.Request, typed string) ([]command.Suggestion, error) {
	all, err := s.periods(ctx, r)
	suggestions := make([]command.Suggestion, len(all))
	for i, p := range all {
		suggestions[i] = command.Suggestion{Label: r.Say(p.title()), Value: p.value}
	}
	return command.Matching(suggestions, typed), err
}
