package admin

import (
	"context"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/servers"
)

// settingsControl names the controls of /parlor settings. Their Round is the page that
// they lead to, and page zero is the overview.
const settingsControl = "settings"

func (a *Admin) settingsCommand() command.Command {
	return command.Command{
		Name: "settings", About: text.New("about.settings"), Route: request.Logged(request.ForAdmin(a.openSettings)),
		Options: a.Settings(new(request.Request), new(servers.Settings)).Options(),
		Controls: command.Controls{
			settingsControl:       panel.Route(request.ForAdmin(a.useSettings)),
			request.ReopenControl: request.Logged(request.ForAdmin(a.reopen)),
		},
	}
}

func (a *Admin) openSettings(ctx context.Context, r *request.Request) error {
	if len(r.Interaction.Options) == 0 {
		return a.showSettings(ctx, r, text.New("settings.title"))
	}
	if err := a.Change(ctx, r, r.Interaction.Options...); err != nil {
		return err
	}
	return a.showSettings(ctx, r, text.New("settings.saved"))
}

func (a *Admin) useSettings(ctx context.Context, r *request.Request) error {
	if r.Control.Verb == "" {
		return a.showSettings(ctx, r, text.New("settings.title"))
	}
	return a.Settings(r, &r.Settings).Use(r, "parlor settings", func(given discord.Option) error {
		if err := a.Change(ctx, r, given); err != nil {
			return err
		}
		return a.showSettings(ctx, r, text.New("settings.title"))
	})
}

// Change saves some options of /parlor settings, and has the request follow them.
func (a *Admin) Change(ctx context.Context, r *request.Request, given ...discord.Option) error {
	for _, option := range given {
		if err := a.checkRole(ctx, r, option); err != nil {
			return err
		}
	}
	return a.save(ctx, r, func(s *servers.Settings) error { return a.Settings(r, s).Apply(given...) })
}

func (a *Admin) save(ctx context.Context, r *request.Request, change func(*servers.Settings) error) error {
	saved, err := a.Store.ChangeSettings(ctx, r.Place.Guild, r.Now, change)
	if err == nil {
		a.OnSettings(r.Place.Guild, saved)
		r.Settings = saved
	}
	return err
}

// reopen takes an admin's word that damaged settings have been set again.
func (a *Admin) reopen(ctx context.Context, r *request.Request) error {
	r.LogAs("parlor settings", discord.Option{Name: "reopen"})
	if err := a.save(ctx, r, func(s *servers.Settings) error { s.Damaged = false; return nil }); err != nil {
		return err
	}
	return a.showSettings(ctx, r, text.New("damage.reopened"))
}

func (a *Admin) showSettings(ctx context.Context, r *request.Request, title text.Message) error {
	all := a.Settings(r, &r.Settings)
	pages := []panel.Page{
		{Title: text.New("settings.page_games"), Settings: all.Named("add_channel", "remove_channel", "all_channels", "turn_off", "turn_on", "idle_minutes")},
		{Title: text.New("settings.page_boards"), Settings: all.Named("look", "language", "colour", "chat_guesses")},
		{Title: text.New("settings.page_points"), Settings: all.Named("daily_limit", "newcomer_days", "leaderboards", ChampionRoleOption, "champion")},
		{Title: text.New("settings.page_server"), Settings: all.Named(ZoneOption, managerRoleOption)},
	}
	to := func(number int) screen.Control { return screen.Control{Game: settingsControl, Round: number} }
	var card screen.Screen
	if number := r.Control.Round; number < 1 || number > len(pages) {
		card = panel.New(r, title)
		var buttons []screen.Button
		for i, page := range pages {
			card.Add(screen.Divider{}, screen.Text(r.Say(page.Lines()...)))
			buttons = append(buttons, panel.Button(r, page.Title, to(i+1)))
		}
		card.Buttons(buttons...)
		card.SmallPrint(r.Say(text.New("settings.how")))
	} else {
		page := pages[number-1]
		card = panel.New(r, text.New("panel.title").Nest("Title", title).Nest("Page", page.Title))
		page.Draw(r, &card, to(number))
		card.Buttons(panel.Back(r, to(0)))
	}
	paused, _, _ := a.Schedules.Problems(ctx, r) // The settings can be shown without this note.
	card.Write(r.Say(paused))
	panel.Show(r, card)
	return nil
}
