// Package profile declares /stats: a player's level, ranks, streaks, trophies and badges.
package profile

import (
	"context"
	"strings"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/play"
	"parlor/bot/internal/request"
	"parlor/games/engine"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
)

// controlName names every control of a profile. Its Arg is the player's id.
const controlName = "profile"

// The verbs. Each but the last is a page.
const (
	overview screen.Verb = "overview"
	badges   screen.Verb = "badges"
	game     screen.Verb = "game"
	share    screen.Verb = "share"
)

// Profiles answers /stats and its controls.
type Profiles struct {
	Store *storage.Store
	Play  *play.Service
}

// Command returns /stats.
func (p Profiles) Command() command.Command {
	return command.Command{
		Name: "stats", About: text.New("about.stats"), UserInstall: true, Route: request.ForAnyone(p.open),
		Options:  []command.Option{{Type: command.User, Name: "player", About: text.New("about.stats_player")}},
		Controls: command.Controls{controlName: request.ForAnyone(p.use)},
	}
}

func (p Profiles) open(ctx context.Context, r *request.Request) error {
	player := r.User
	if named := r.Interaction.Option("player").User; named.ID != 0 {
		player = named
	}
	return p.show(ctx, r, model.Player{ID: player.ID, Name: player.Name})
}

func (p Profiles) use(ctx context.Context, r *request.Request) error {
	player := model.Player{ID: discord.ParseID(r.Control.Arg)}
	if player.ID == r.User.ID {
		player.Name = r.User.Name
	}
	switch {
	case player.ID == 0:
		return engine.ErrStale
	case r.Control.Verb != share:
		return p.show(ctx, r, player)
	case player.ID != r.User.ID:
		return text.New("profile.share_own_only").Err()
	case r.Banned:
		return text.New("move.banned").Err()
	}
	page := p.newPage(ctx, r.Shared(), player)
	if page.drawSummary(!r.Settings.AdminStandings); page.readErr == nil {
		r.Send(page.Screen)
	}
	return page.readErr
}

// show answers with one page of a player's profile, if the user may see it.
func (p Profiles) show(ctx context.Context, r *request.Request, player model.Player) error {
	switch {
	case player.ID == r.User.ID:
	case !r.Place.InServer:
		return text.New("profile.own_only").Err()
	case !r.MaySeeStandings():
		return text.New("profile.admins_only").Err()
	}
	page := p.newPage(ctx, r, player)
	switch picked := strings.Join(r.Interaction.Values, ""); r.Control.Verb {
	case badges:
		page.drawBadges(picked)
	case game:
		page.drawGame(picked)
	default:
		page.drawOverview()
	}
	if page.Screen.Private = true; page.readErr == nil {
		panel.Show(r, page.Screen)
	}
	return page.readErr
}
