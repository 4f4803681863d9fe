package standings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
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
	historyControl = "history"
	historyArg     = "%d-%d"
	gamesOnAPage   = 6
)

// A history is a player's recent games, newest first.
type history struct {
	player model.Player
	games  []scores.Entry
}

func (s *Standings) loadHistory(ctx context.Context, r *request.Request, player model.Player) (history, error) {
	if !r.MaySeeStandings() {
		return history{}, text.New("history.admins_only").Err()
	}
	profile, profileErr := s.Store.Players.Profile(ctx, r.Place.Guild, player.ID)
	entries, gamesErr := s.Store.Scores.History(ctx, r.Place.Guild, player.ID)
	player.Name = cmp.Or(player.Name, profile.Name)
	return history{player, entries}, errors.Join(profileErr, gamesErr)
}

func (s *Standings) showHistory(ctx context.Context, r *request.Request, player model.Player) error {
	h, err := s.loadHistory(ctx, r, player)
	if err == nil {
		r.Send(h.draw(r, 0, text.Message{}))
	}
	return err
}

func (s *Standings) useHistory(ctx context.Context, r *request.Request) error {
	var player, entry uint64
	if _, err := fmt.Sscanf(r.Control.Arg, historyArg, &player, &entry); err != nil {
		return text.New("request.unknown_control").Err()
	}
	h, err := s.loadHistory(ctx, r, model.Player{ID: player})
	if err != nil {
		return err
	}
	var notice text.Message
	if entry != 0 {
		if notice, err = s.void(ctx, r, h, entry); err != nil {
			return err
		}
	}
	r.Replace(h.draw(r, r.Control.Round, notice))
	return nil
}

// void marks the game in h too, and returns what to say of it.
func (s *Standings) void(ctx context.Context, r *request.Request, h history, id uint64) (text.Message, error) {
	i := slices.IndexFunc(h.games, func(e scores.Entry) bool { return e.ID == id })
	if i < 0 {
		return text.New("history.gone"), nil
	}
	if err := r.CheckMayJudge(ctx, s.Client, h.player.ID); err != nil {
		return text.Message{}, err
	}
	game := &h.games[i]
	r.LogAs("parlor player", discord.Option{Name: "action", Value: showHistory}, discord.Option{Name: "void", Value: game.Record})
	r.LogOption("points", signed(-game.Points()))
	r.Action.Target = h.player
	switch err := s.Store.Scores.Void(ctx, r.Place.Guild, h.player.ID, id, r.Now); {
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

func (h history) draw(r *request.Request, page int, notice text.Message) screen.Screen {
	card := panel.New(r, text.New("history.title").Nest("Name", format.Name(h.player.Name)), notice)
	if len(h.games) == 0 {
		card.Write(r.Say(text.New("history.empty").Int("Weeks", scores.KeptWeeks)))
		return card
	}
	pages := slices.Collect(slices.Chunk(h.games, gamesOnAPage))
	page = min(max(page, 0), len(pages)-1)
	control := func(page int, entry uint64) screen.Control {
		return screen.Control{Game: historyControl, Round: page, Arg: fmt.Sprintf(historyArg, h.player.ID, entry)}
	}
	card.Add(screen.Divider{})
	for _, game := range pages[page] {
		if at := format.Time(game.At); game.Voided {
			card.Write(r.Say(text.New("history.void_game").Nest("Game", gameLine(game)).With("Time", at)))
		} else {
			card.Add(screen.Section{
				Text:   r.Say(text.New("history.game").Nest("Game", gameLine(game)).With("Time", at)),
				Button: control(page, game.ID).Button(r.Say(text.New("history.void")), screen.Plain),
			})
		}
	}
	if notice.IsZero() {
		card.SmallPrint(r.Say(text.New("history.how")))
	}
	card.Buttons(r.PageButtons(control(page, 0), len(pages))...)
	return card
}

// entryTitle names what was played, with its leaderboard's game if that is another.
func entryTitle(e scores.Entry) text.Message {
	kind, game := policy.Game(e.Record).Title, policy.Game(e.Game).Title
	switch {
	case e.Kind == scores.Placed:
		return rankingTitle(e.Placings[len(e.Placings)-1].Ranking)
	case kind.IsZero() || e.Record == e.Game:
		return game
	}
	return text.New("history.kind_of").Nest("Kind", kind).Nest("Game", game)
}

func rankingTitle(name string) text.Message {
	if ranking, found := rankingNamed(name); found {
		return ranking.Title
	}
	return text.Choice(name)
}

func gameLine(e scores.Entry) text.Message {
	game := entryTitle(e)
	switch {
	case e.Kind == scores.Placed:
		return text.New("history.placed").Nest("Game", game)
	case e.Kind == scores.Trophy:
		return text.New("history.trophy").Nest("Game", game)
	case e.Points() > 0:
		return text.New("history.earned").Nest("Game", game).With("Points", signed(e.Points()))
	case e.Won:
		return text.New("history.won").Nest("Game", game)
	case e.Tied:
		return text.New("history.tied").Nest("Game", game)
	}
	return text.New("history.lost").Nest("Game", game)
}
