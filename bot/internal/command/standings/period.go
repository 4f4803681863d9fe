package standings

import (
	"cmp"
	"context"
	"slices"

	"parlor/bot/internal/command"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"
	"parlor/games/letters"
	"parlor/games/text"
	"parlor/storage/scores"
)

// The values of the period option, besides those that podiums name.
const (
	thisSeason = "season"
	allTime    = "all"
)

// A period is a choice of the period option.
type period struct {
	value string
	// name is a user's own text if the period is a season that an admin named.
	name  text.Message
	key   scores.Period
	ended bool
	// pastSeason marks a period whose name does not show that it has ended.
	pastSeason bool
	// prize is a season's, if it has one.
	prize string
}

func (p period) title() text.Message {
	if p.pastSeason {
		return text.New("period.ended").Nest("Season", p.name)
	}
	return p.name
}

// periods returns a server's periods: the default first, past seasons last.
func (s *Standings) periods(ctx context.Context, r *request.Request) ([]period, error) {
	calendar, err := s.Store.Scores.Calendar(ctx, r.Place.Guild)
	today := r.Settings.Today(r.Now).Day
	all := []period{
		{value: thisSeason, name: podium.SeasonName(calendar.Current), key: calendar.Current.Period(), prize: calendar.Current.Prize},
		{value: podium.ThisWeek, name: text.New("period.week"), key: scores.Week(today)},
		{value: podium.LastWeek, name: text.New("period.last_week"), key: podium.WeekBefore(today), ended: true},
		{value: allTime, name: text.New("period.all"), key: scores.AllTime},
	}
	for _, past := range slices.Backward(calendar.Past) {
		all = append(all, period{value: podium.PastSeasonValue(past), name: podium.SeasonName(past), key: past.Period(), ended: true, pastSeason: true, prize: past.Prize})
	}
	return all, err
}

func (s *Standings) period(ctx context.Context, r *request.Request, typed string) (period, error) {
	all, err := s.periods(ctx, r)
	if err != nil {
		return period{}, err
	}
	return findPeriod(r, all, typed)
}

// findPeriod finds a period by its value or, as clients sometimes send that, its label.
func findPeriod(r *request.Request, all []period, typed string) (period, error) {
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
