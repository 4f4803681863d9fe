package standings

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/text"
	"parlor/storage/players"
	"parlor/storage/scores"
)

const (
	maxAdjustment = 100_000
	maxReason     = 100
)

// The actions of /parlor player.
const (
	exclude     = "exclude"
	include     = "include"
	adjust      = "adjust"
	ban         = "ban"
	unban       = "unban"
	showHistory = "history"
)

func (s *Standings) managePlayer(ctx context.Context, r *request.Request) error {
	named := r.Interaction.Option("player").User
	if named.ID == 0 || named.Bot {
		return text.New("player.not_a_person").Err()
	}
	player, action := model.Player{ID: named.ID, Name: named.Name}, cmp.Or(r.Option("action"), showHistory)
	if err := s.checkMayAct(ctx, r, player.ID, action); err != nil {
		return err
	}
	// A reason is about a person, and the log could not forget it with them.
	r.Action.Options = slices.DeleteFunc(r.Action.Options, func(option [2]string) bool { return option[0] == "reason" })
	if action == adjust {
		return s.adjustPoints(ctx, r, player)
	}
	if r.Option("points")+r.Option("game") != "" {
		return text.New("player.adjust_only").Err()
	}
	if action == showHistory {
		return s.showHistory(ctx, r, player, 0)
	}
	var err error
	var done, note text.Message
	switch name := format.Name(player.Name); action {
	case ban:
		done, err = text.New("player.banned").Nest("Name", name), s.Store.SetBanned(ctx, r.Place.Guild, player, true)
	case unban:
		done, err = text.New("player.unbanned").Nest("Name", name), s.Store.SetBanned(ctx, r.Place.Guild, player, false)
	case exclude:
		done, err = text.New("player.excluded").Nest("Name", name), s.Store.Scores.SetExcluded(ctx, r.Place.Guild, player, true, r.Now)
	case include:
		done, err = text.New("player.included").Nest("Name", name), s.Store.Scores.SetExcluded(ctx, r.Place.Guild, player, false, r.Now)
	}
	if r.Option("reason") != "" {
		note = text.New("player.reason_unused")
	}
	if err == nil {
		r.Tell(done, note)
	}
	return err
}

// checkMayAct lets a manager look at anybody, and be lenient with anybody else.
func (s *Standings) checkMayAct(ctx context.Context, r *request.Request, player discord.ID, action string) error {
	if isLenient := action == include || action == unban; action == showHistory || isLenient && player != r.User.ID {
		return nil
	}
	return r.CheckMayJudge(ctx, s.Client, player)
}

func (s *Standings) adjustPoints(ctx context.Context, r *request.Request, player model.Player) error {
	points, _ := strconv.Atoi(r.Option("points"))
	by := players.Adjustment{At: r.Now, Points: points, Game: r.Option("game"), Reason: strings.TrimSpace(r.Option("reason"))}
	if points == 0 || !podium.IsVisible(by.Reason) {
		return text.New("player.adjust_needs").Err()
	}
	name := format.Name(player.Name)
	before, err := s.Store.Scores.Adjust(ctx, r.Place.Guild, r.Event, player, by)
	switch {
	case errors.Is(err, scores.ErrTooFewPoints) && !r.MaySeeStandings():
		return text.New("player.too_few_hidden").Nest("Name", name).Err()
	case errors.Is(err, scores.ErrTooFewPoints) && before[0].Game != "":
		return text.New("player.too_few_in_game").Nest("Name", name).Count(before[0].Points).Nest("Game", text.Choice(by.Game)).Int("Taken", -points).Err()
	case errors.Is(err, scores.ErrTooFewPoints):
		return text.New("player.too_few").Nest("Name", name).Count(before[0].Points).Int("Taken", -points).Err()
	case err != nil:
		return err
	case !r.MaySeeStandings():
		before = nil // Totals are for admins only.
	}
	lines := []text.Message{text.New("player.adjusted").Nest("Name", name).With("Points", format.Signed(points)).With("Reason", layout.Escape(by.Reason, maxReason))}
	var note text.Message
	for _, total := range before {
		lines = append(lines, totalLine(total, points))
		if total.Points+points < 0 {
			note = text.New("player.below_zero")
		}
	}
	r.Tell(append(lines, note)...)
	return nil
}

// totalLine shows a total before and after an adjustment.
func totalLine(total scores.Total, points int) text.Message {
	board := text.New("period.this_season")
	if total.Period == scores.AllTime {
		board = text.New("period.all")
	} else if total.Period.IsWeek() {
		board = text.New("period.week")
	}
	if total.Game != "" {
		board = text.New("player.board_of_game").Nest("Period", board).Nest("Game", text.Choice(total.Game))
	}
	return text.New("player.total").Nest("Board", board).Int("Before", total.Points).Int("After", total.Points+points)
}
