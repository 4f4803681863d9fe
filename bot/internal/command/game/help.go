package game

import (
	"context"
	"slices"
	"strings"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
)

// helpControl turns /help to the rules of the game that is picked or in its Arg.
// With neither, it turns back to the front page.
const helpControl = "help"

// perRow is even, because a phone wraps labelled buttons two to a line.
const perRow = 4

const pickRules screen.Verb = "rules"

// A manual shows /help. It reads the store to learn whether a server has packs.
type manual struct {
	store         *storage.Store
	privacyPolicy text.Message
}

func (m manual) show(ctx context.Context, r *request.Request) error {
	offered := m.offeredGames(ctx, r)
	asked := func(c engine.Command) bool {
		return c.Name == r.Control.Arg || slices.Contains(r.Interaction.Values, c.Name)
	}
	if i := slices.IndexFunc(offered, asked); i >= 0 {
		r.Replace(rulesPage(r, offered[i], offered))
	} else {
		panel.Show(r, m.frontPage(r, offered))
	}
	return nil
}

func (m manual) offeredGames(ctx context.Context, r *request.Request) []engine.Command {
	packs, _ := m.store.Packs.List(ctx, r.Place.Guild) // Help is still worth showing if they cannot be read.
	return slices.DeleteFunc(games.All.Commands(), func(c engine.Command) bool {
		return slices.Contains(r.Settings.GamesOff, c.Name) || c.ServerOnly && !r.Place.InServer ||
			c.NeedsPacks && len(packs) == 0 || c.NeedsOthers && r.Place.Solitary
	})
}

func (m manual) frontPage(r *request.Request, offered []engine.Command) screen.Screen {
	welcome := text.New("help.title")
	if len(offered) == 0 {
		welcome = text.New("help.all_off")
	}
	page := panel.New(r, welcome)
	var commands []string
	var starts []screen.Button
	for _, game := range offered {
		commands = append(commands, "`/"+game.Name+"`")
		starts = append(starts, button(r, game.Start, game.Title, game.Emoji))
	}
	if len(starts) > 0 {
		starts[0].Style = screen.Primary
	}
	for row := range slices.Chunk(starts, perRow) {
		page.Add(screen.Row{Buttons: row})
	}
	page.SmallPrint(strings.Join(commands, " "))
	points := text.New("help.unranked")
	if r.Place.Ranked {
		points = text.New("help.limit").Count(policy.DailyLimit(r.Settings))
	}
	page.Add(screen.Divider{}, screen.Text(r.Say(points, text.New("help.yours"), m.privacyPolicy)))
	page.Buttons(doors(r, offered)...)
	return page
}

// doors returns the buttons to everything else that the user may open.
func doors(r *request.Request, offered []engine.Command) (buttons []screen.Button) {
	if len(offered) > 0 {
		buttons = append(buttons, button(r, screen.Control{Game: helpControl, Arg: offered[0].Name}, text.New("help.rules"), "📖"))
	}
	if r.Place.InServer && r.MaySeeStandings() {
		buttons = append(buttons, button(r, command.Shortcut("leaderboard"), text.New("help.leaderboard"), "🏅"))
	}
	buttons = append(buttons,
		button(r, command.Shortcut("stats"), text.New("help.stats"), "📊"),
		button(r, command.Shortcut("preferences"), text.New("help.preferences"), "🎨"))
	if r.IsAdmin() {
		buttons = append(buttons, button(r, command.Shortcut("parlor setup"), text.New("help.setup"), "🛠️"))
	}
	return buttons
}

func rulesPage(r *request.Request, shown engine.Command, offered []engine.Command) screen.Screen {
	page := panel.New(r, shown.Help)
	menu := screen.Menu{Control: screen.Control{Game: helpControl, Verb: pickRules}, Placeholder: r.Say(text.New("help.other_rules"))}
	for _, game := range offered {
		menu.Choices = append(menu.Choices, screen.Choice{Value: game.Name, Label: r.Say(game.Title), About: r.Say(game.About), Emoji: emoji(r, game.Emoji)})
	}
	page.Menu(menu)
	play := button(r, shown.Start, text.New("help.play"), shown.Emoji)
	play.Style = screen.Primary
	page.Buttons(play, panel.Back(r, screen.Control{Game: helpControl}))
	return page
}

func button(r *request.Request, control screen.Control, label text.Message, picture string) screen.Button {
	return screen.Button{Control: control, Label: r.Say(label), Emoji: emoji(r, picture)}
}

func emoji(r *request.Request, picture string) string {
	if r.OwnScene().Look == layout.Text {
		return ""
	}
	return picture
}
