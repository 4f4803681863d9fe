// Package rps is rock paper scissors against the bot. It also lends its hands
// and buttons to games between people. The rules are in package rules.
package rps

import (
	"parlor/games/engine"
	"parlor/games/internal/rps/rules"
	"parlor/games/internal/typed"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// Name is the game's command and its leaderboard.
const Name = "rps"

const (
	points = 1
	// choose starts a game that waits for its first throw.
	choose screen.Verb = "choose"
)

// Kind declares the game.
var Kind = &engine.Kind{
	Command: engine.Command{
		Name: Name, Emoji: "✂️", Title: text.New("rps.title"), About: text.New("about.rps"), Help: text.New("rps.help"),
		Start: screen.Control{Game: Name, Verb: choose, Lasting: true},
		Options: []engine.Option{{
			Name: "choice", About: text.New("about.rps_choice"),
			Choices: []string{string(rules.Rock), string(rules.Paper), string(rules.Scissors)}, Loose: true,
		}},
	},
	Placement:   engine.AsAnswer,
	Ranks:       true,
	NeedsPlayer: true,
	Start:       start,
	Blank:       func() engine.Game { return &game{} },
	Stats:       drawStats,
	Lasting:     map[screen.Verb]engine.Handler{Throw: startAnother, choose: startAnother},
	Means:       meansThrow,
}

// A game is one player's run of throws against the bot, on one message.
type game struct {
	// Waiting tells that nothing has been thrown yet.
	Waiting bool `json:"waiting,omitempty"`
	// Player and Bot are the last throws.
	Player rules.Throw `json:"player"`
	Bot    rules.Throw `json:"bot"`
	Wins   int         `json:"wins"`
	Losses int         `json:"losses"`
	Ties   int         `json:"ties"`
	// Streak is the wins since the last loss.
	Streak int `json:"streak,omitempty"`
	// Earns tells whether the last throw could earn a point, and Limited that
	// only the daily limit kept it from doing so.
	Earns   bool `json:"earns,omitempty"`
	Limited bool `json:"limited,omitempty"`
}

func start(t *engine.Turn, setup engine.Setup) (engine.Game, error) {
	g := &game{Waiting: true}
	if choice := setup.Options["choice"]; choice != "" {
		return g, g.throw(t, choice)
	}
	t.Wait(engine.Day)
	return g, nil
}

func meansThrow(words *typed.Vocabulary, reply string, control screen.Control) bool {
	return control.Verb == Throw && control.Arg == words.Throw(reply)
}

// startAnother answers a throw on somebody else's board, or on one whose match is
// gone, with a new board.
func startAnother(t *engine.Turn, move engine.Move) error {
	t.Outcome.Start = &engine.Setup{Game: Name, Options: engine.Options{"choice": move.Arg}}
	return nil
}

func (g *game) throw(t *engine.Turn, choice string) error {
	throw, err := ParseThrow(choice, t.BoardLanguage)
	if err != nil {
		return err
	}
	g.Waiting, g.Player, g.Bot = false, throw, rules.Random(t.Random)
	result := model.Result{Game: Name, Record: Name, Tag: string(throw), Won: throw.Beats(g.Bot), Tied: throw == g.Bot}
	g.Earns = !result.Tied && t.CountTowardLimit(t.Player.ID, Name)
	g.Limited = !result.Tied && t.Ranked && !g.Earns
	switch {
	case result.Won:
		g.Wins++
		g.Streak++
		if g.Earns {
			result.Points = points
		}
	case result.Tied:
		g.Ties++
	default:
		g.Losses++
		g.Streak = 0
	}
	t.Report(engine.Finish{Result: result, Seat: t.SeatOrJoin()})
	t.Wait(engine.Day)
	return nil
}

func (g *game) Play(t *engine.Turn, move engine.Move) error {
	switch {
	case move.Verb != Throw:
		return engine.ErrStale
	case !t.IsHost():
		return startAnother(t, move)
	}
	return g.throw(t, move.Arg)
}

// Expire drops the tally. The buttons still work, through startAnother.
func (g *game) Expire(t *engine.Turn) { t.Outcome.Discard = true }

func (g *game) Accepts(*engine.Turn, engine.Move) bool { return false }
func (g *game) Over() bool                             { return false }
func (g *game) Valid() bool                            { return g.Waiting || g.Player.Valid() && g.Bot.Valid() }
