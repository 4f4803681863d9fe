package standings

import (
	"cmp"
	"slices"

	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"
	"parlor/games"
	"parlor/games/screen"
	"parlor/games/text"
)

// allGames stands for no game in the menu, whose values cannot be empty.
const allGames = "all"

// control returns one of the page's controls, which holds all that draws the page again.
func (p page) control(name string) screen.Control {
	c := podium.PageControl(p.owner, p.game, p.period)
	c.Game = name
	if p.private {
		c.Verb = privatePage
	}
	return c
}

func (p page) button(label string, number int, enabled bool) screen.Button {
	c := p.control(podium.PageControlName)
	c.Round = number
	return screen.Button{Control: c, Label: label, Disabled: !enabled}
}

// gameMenu offers the points of every game and of each, and then the daily's rankings.
func (p page) gameMenu(r *request.Request) screen.Menu {
	menu := screen.Menu{Control: p.control(gameControl), Placeholder: r.Say(text.New("leaderboard.pick_game"))}
	add := func(value string, label text.Message) {
		menu.Choices = append(menu.Choices, screen.Choice{Value: value, Label: r.Say(label), Picked: value == cmp.Or(p.game, allGames)})
	}
	add(allGames, text.New("leaderboard.all_games"))
	for _, game := range games.All.Leaderboards() {
		add(game, gameTitle(game))
	}
	for _, ranking := range games.All.DayRankings() {
		add(ranking.Name, ranking.Title)
	}
	for _, average := range games.All.Averages() {
		add(average.Name, average.Title)
	}
	return menu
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
