package standings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"parlor/games"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/audit"
	"parlor/storage/scores"
)

const (
	// historyControl names the buttons of a history. Their Round is the page that they
	// lead to, from zero, and their Arg is the player and the entry to void, if any.
	// One with a Verb excludes or includes the player.
	historyControl = "history"
	historyArg     = "%d-%d"
	gamesOnAPage   = 6
)

func (s *Standings) useHistory(ctx context.Context, r *request.Request) error {
	var player, entry uint64
	if _, err := fmt.Sscanf(r.Control.Arg, historyArg, &player, &entry); err != nil {
		return panel.ErrUnknown
	}
	if action := string(r.Control.Verb); action == exclude || action == include {
		if err := s.checkMayAct(ctx, r, player, action); err != nil {
			return err
		}
		profile, err := s.Store.Players.Profile(ctx, r.Place.Guild, player)
		if err != nil {
			return err
		}
		r.LogAs("parlor player", discord.Option{Name: "action", Value: action})
		r.Action.Target = model.Player{ID: player, Name: profile.Name}
		if err := s.Store.Scores.SetExcluded(ctx, r.Place.Guild, r.Action.Target, action == exclude, r.Now); err != nil {
			return err
		}
	}
	return s.showHistory(ctx, r, model.Player{ID: player}, entry)
}

// showHistory lists a player's recent games, newest first, after voiding one unless toVoid is zero.
func (s *Standings) showHistory(ctx context.Context, r *request.Request, player model.Player, toVoid uint64) error {
	if !r.MaySeeStandings() {
		return text.New("history.admins_only").Err()
	}
	profile, profileErr := s.Store.Players.Profile(ctx, r.Place.Guild, player.ID)
	played, playedErr := s.Store.Scores.History(ctx, r.Place.Guild, player.ID)
	theirs, requesterErr := s.Store.Requester(ctx, r.Place.Guild, player.ID)
	player.Name = cmp.Or(player.Name, profile.Name)
	var notice text.Message
	err := errors.Join(profileErr, playedErr, requesterErr)
	if err == nil && toVoid != 0 {
		notice, err = s.void(ctx, r, player, played, toVoid)
	}
	if err == nil {
		panel.Show(r, history{player, played, profile.Excluded, theirs.Banned}.draw(r, notice))
	}
	return err
}

// void marks the game in played too, and returns what to say of it.
func (s *Standings) void(ctx context.Context, r *request.Request, player model.Player, played []scores.Entry, id uint64) (text.Message, error) {
	i := slices.IndexFunc(played, func(e scores.Entry) bool { return e.ID == id })
	if i < 0 {
		return text.New("history.gone"), nil
	}
	if err := r.CheckMayJudge(ctx, s.Client, player.ID); err != nil {
		return text.Message{}, err
	}
	game := &played[i]
	r.LogAs("parlor player", discord.Option{Name: "void", Value: kindOf(*game)}, discord.Option{Name: "points", Value: strconv.Itoa(game.Points())})
	r.Action.Target = player
	switch err := s.Store.Scores.Void(ctx, r.Place.Guild, player.ID, id, r.Now); {
	case errors.Is(err, storage.ErrNotFound):
		return text.New("history.gone"), nil
	case errors.Is(err, scores.ErrTooFewPoints):
		return text.New("history.already_taken"), nil
	case err != nil && !errors.Is(err, audit.ErrDone):
		return text.Message{}, err
	}
	game.Voided = true
	return text.New("history.voided"), nil
}

// A history is what an admin sees of a player.
type history struct {
	player           model.Player
	played           []scores.Entry
	excluded, banned bool
}

func (h history) draw(r *request.Request, notice text.Message) screen.Screen {
	control := func(page int, entry uint64) screen.Control {
		return screen.Control{Game: historyControl, Round: page, Arg: fmt.Sprintf(historyArg, h.player.ID, entry)}
	}
	pages := panel.Paged(h.played, gamesOnAPage)
	page, turn := panel.Turn(r, control(r.Control.Round, 0), len(pages))
	card := panel.New(r, text.New("history.title").Nest("Name", format.Name(h.player.Name)), notice)
	if h.banned {
		card.SmallPrint(r.Say(text.New("profile.banned")))
	}
	if h.excluded {
		card.SmallPrint(r.Say(text.New("profile.excluded")))
	}
	if len(h.played) == 0 {
		card.Write(r.Say(text.New("history.empty").Int("Weeks", scores.KeptWeeks)))
		return card
	}
	card.Add(screen.Divider{})
	for _, game := range pages[page] {
		if at := format.Time(game.At); game.Voided {
			card.Write(r.Say(text.New("history.void_game").Nest("Game", gameLine(game)).With("Time", at)))
		} else {
			card.Add(screen.Section{
				Text:   r.Say(text.New("history.game").Nest("Game", gameLine(game)).With("Time", at)),
				Button: panel.Button(r, text.New("history.void"), control(page, game.ID)),
			})
		}
	}
	if notice.IsZero() {
		card.SmallPrint(r.Say(text.New("history.how")))
	}
	card.Buttons(turn...)
	label, listing := text.New("history.exclude"), control(page, 0)
	if listing.Verb = exclude; h.excluded {
		label, listing.Verb = text.New("history.include"), include
	}
	card.Buttons(panel.Button(r, label, listing))
	return card
}

// kindOf returns the name of what was played, or of the ranking if that is all that is known.
func kindOf(e scores.Entry) string {
	switch {
	case e.Kind == scores.Placed:
		return e.Placings[len(e.Placings)-1].Ranking
	case slices.Contains(games.All.Names(), e.Record):
		return e.Record
	}
	return e.Game
}

func gameLine(e scores.Entry) text.Message {
	game := format.Title(kindOf(e))
	if e.Kind != scores.Placed && kindOf(e) != e.Game {
		game = text.New("history.kind_of").Nest("Kind", game).Nest("Game", format.Title(e.Game))
	}
	switch {
	case e.Kind == scores.Placed:
		return text.New("history.placed").Nest("Game", game)
	case e.Kind == scores.Trophy:
		return text.New("history.trophy").Nest("Game", game)
	case e.Points() > 0:
		return text.New("history.earned").Nest("Game", game).With("Points", format.Signed(e.Points()))
	case e.Won:
		return text.New("history.won").Nest("Game", game)
	case e.Tied:
		return text.New("history.tied").Nest("Game", game)
	}
	return text.New("history.lost").Nest("Game", game)
}
