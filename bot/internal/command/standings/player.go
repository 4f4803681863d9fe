package standings

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
	"parlor/storage"
)

const (
	maxAdjustment = 100_000
	maxReason     = 100
)

// The actions of /parlor player.
const (
	exclude = "exclude"
	include = "include"
	adjust  = "adjust"
)

func (s *Standings) managePlayer(ctx context.Context, r *request.Request) error {
	named := r.Interaction.Option("player").User
	if named.ID == 0 || named.Bot {
		return text.New("player.not_a_person").Err()
	}
	player, action := storage.Player{ID: named.ID, Name: named.Name}, r.Option("action")
	if action == adjust {
		return s.adjustPoints(ctx, r, player)
	}
	if r.Option("points")+r.Option("game") != "" {
		return text.New("player.adjust_only").Err()
	}
	if err := s.Store.SetExcluded(ctx, r.Place.Guild, player, action == exclude); err != nil {
		return err
	}
	lines := []text.Message{text.New("player.included").Nest("Name", format.Name(player.Name))}
	if action == exclude {
		lines[0] = text.New("player.excluded").Nest("Name", format.Name(player.Name))
	}
	if r.Option("reason") != "" {
		lines = append(lines, text.New("player.reason_unused"))
	}
	r.Tell(lines...)
	return nil
}

func (s *Standings) adjustPoints(ctx context.Context, r *request.Request, player storage.Player) error {
	points, _ := strconv.Atoi(r.Option("points"))
	by := storage.Adjustment{At: r.Now, Points: points, Game: r.Option("game"), Reason: strings.TrimSpace(r.Option("reason"))}
	if points == 0 || by.Reason == "" {
		return text.New("player.adjust_needs").Err()
	}
	if err := s.Store.Adjust(ctx, r.Place.Guild, r.Event, player, by); err != nil {
		return err
	}
	season, err := s.period(ctx, r, thisSeason)
	if err != nil {
		return err
	}
	standing, err := s.Store.Standing(ctx, storage.Board{Guild: r.Place.Guild, Period: season.key}, player.ID)
	if err == nil {
		r.Tell(
			text.New("player.adjusted").Nest("Name", format.Name(player.Name)).With("Points", signed(points)).With("Reason", games.Escape(by.Reason, maxReason)),
			text.New("player.total").Count(standing.Points), text.New("player.adjust_note"))
	}
	return err
}

func signed(points int) string { return fmt.Sprintf("%+d", points) }
