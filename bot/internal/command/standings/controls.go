package standings

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"
	"parlor/games"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/scores"
)

// allGames stands for no game in the menu, whose values cannot be empty.
const allGames = "all"

// control returns one of the page's controls, which holds all that draws the page again.
func (p page) control(name string) screen.Control {
	c := podium.PageControl(p.owner, p.game, p.period)
	if c.Game = name; name == podium.PageControlName {
		c.Round = p.number // A menu leads to a first page.
	}
	if p.private {
		c.Verb = privatePage
	}
	return c
}

// gameMenu offers the points of every game and of each, and then the daily's rankings.
// A game that is turned off is left out, unless it has scores in the period that is shown.
func (s *Standings) gameMenu(ctx context.Context, r *request.Request, p page, shown scores.Leaderboard) (_ screen.Menu, err error) {
	menu := screen.Menu{Control: p.control(gameControl), Placeholder: r.Say(text.New("leaderboard.pick_game"))}
	add := func(game, value string, label text.Message) {
		picked := value == cmp.Or(p.game, allGames)
		if slices.Contains(r.Settings.GamesOff, game) && !picked {
			shown.Game = value
			rows, readErr := s.Store.Scores.Standings(ctx, shown, 0, 1)
			if err = errors.Join(err, readErr); len(rows) == 0 {
				return
			}
		}
		menu.Choices = append(menu.Choices, screen.Choice{Value: value, Label: r.Say(label), Picked: picked})
	}
	add("", allGames, text.New("leaderboard.all_games"))
	for _, game := range games.All.Leaderboards() {
		add(game, game, gameTitle(game))
	}
	for _, game := range games.All {
		for _, ranking := range game.Rankings {
			add(game.Name, ranking.Name, ranking.Title)
		}
	}
	return menu, err
}

// periodMenu offers the periods. If the past seasons do not all fit, it offers those
// around the page's own, so that picking the oldest one brings older ones into reach.
func (p page) periodMenu(r *request.Request, all []period) screen.Menu {
	if extra := len(all) - screen.MaxChoices; extra > 0 {
		firstPast := slices.IndexFunc(all, func(c period) bool { return c.pastSeason })
		shown := slices.IndexFunc(all, func(c period) bool { return c.value == p.period })
		skipped := min(max(shown-firstPast-screen.MaxChoices/2, 0), extra)
		all = slices.Concat(all[:firstPast], all[firstPast+skipped:])[:screen.MaxChoices]
	}
	menu := screen.Menu{Control: p.control(periodControl), Placeholder: r.Say(text.New("leaderboard.pick_period"))}
	for _, c := range all {
		menu.Choices = append(menu.Choices, screen.Choice{Value: c.value, Label: r.Say(c.title()), Picked: c.value == p.period})
	}
	return menu
}
