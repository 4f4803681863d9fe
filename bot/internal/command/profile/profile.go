// Package profile declares /stats: a player's level, ranks, streaks, trophies and badges.
package profile

import (
	"context"
	"strconv"
	"strings"

	"parlor/bot/internal/command"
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
	return command.Command{Name: "stats", About: text.New("about.stats"), UserInstall: true, Route: request.ForAnyone(p.open), Options: []command.Option{
		{Type: command.User, Name: "player", About: text.New("about.stats_player")},
	}}
}

// Control returns the route of a profile's buttons and menu.
func (p Profiles) Control() command.Control {
	return command.Control{Name: controlName, Route: request.ForAnyone(p.use)}
}

func (p Profiles) open(ctx context.Context, r *request.Request) error {
	player := r.User
	if named := r.Interaction.Option("player").User; named.ID != 0 {
		player = named
	}
	shown, err := p.draw(ctx, r, model.Player{ID: player.ID, Name: player.Name}, (*page).drawOverview)
	if err == nil {
		shown.Private = true
		r.Send(shown)
	}
	return err
}

func (p Profiles) use(ctx context.Context, r *request.Request) error {
	var player model.Player
	var err error
	if player.ID, err = strconv.ParseUint(r.Control.Arg, 10, 64); err != nil {
		return engine.ErrStale
	}
	if player.ID == r.User.ID {
		player.Name = r.User.Name
	}
	draw, picked := (*page).drawOverview, strings.Join(r.Interaction.Values, "")
	switch r.Control.Verb {
	case share:
		return p.share(ctx, r, player)
	case badges:
		draw = func(p *page) { p.drawBadges(picked) }
	case game:
		draw = func(p *page) { p.drawGame(picked) }
	}
	shown, err := p.draw(ctx, r, player, draw)
	if err == nil {
		r.Replace(shown)
	}
	return err
}

func (p Profiles) share(ctx context.Context, r *request.Request, player model.Player) error {
	switch {
	case player.ID != r.User.ID:
		return text.New("profile.share_own_only").Err()
	case r.Banned:
		return text.New("move.banned").Err()
	}
	shown, err := p.draw(ctx, r.Shared(), player, (*page).drawShared)
	if err == nil {
		r.Send(shown)
	}
	return err
}

// draw returns one page of a player's profile, if the user may see it.
func (p Profiles) draw(ctx context.Context, r *request.Request, player model.Player, draw func(*page)) (screen.Screen, error) {
	switch {
	case player.ID == r.User.ID:
	case !r.Place.InServer:
		return screen.Screen{}, text.New("profile.own_only").Err()
	case !r.MaySeeStandings():
		return screen.Screen{}, text.New("profile.admins_only").Err()
	}
	page := p.newPage(ctx, r, player)
	draw(page)
	return page.Screen, page.readErr
}
