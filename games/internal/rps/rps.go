// Package rps is rock paper scissors against the bot. It also lends its hands
// and buttons to games between people. The rules are in package rules, and the
// opponent of level 2 is in package predictor.
package rps

import (
	"time"

	"parlor/games/engine"
	"parlor/games/internal/review"
	"parlor/games/internal/rps/rules"
	"parlor/games/internal/typed"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// Name is the game's command and its leaderboard.
const Name = "rps"

const (
	// points is what a win pays at level 1.
	points        = 1
	learningLevel = "2"
	// matchThrow is Throw at level 2. It is a verb of its own so that a button knows its
	// level after its game is gone.
	matchThrow screen.Verb = "match"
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
		}, {
			Name: "level", About: text.New("about.rps_level"), Type: engine.NumberOption, Choices: []string{"1", learningLevel}, Default: "1",
		}},
	},
	Placement: engine.AsAnswer,
	Ranks:     true,
	Start:     start,
	Blank:     func() engine.Game { return &game{} },
	Stats:     drawStats,
	Lasting:   map[screen.Verb]engine.Handler{Throw: startAnother, matchThrow: startAnother, choose: startAnother, review.Verb: showReview},
	Means:     meansThrow,
}

// A score counts throws as they went for the player.
type score struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Ties   int `json:"ties"`
}

func (s *score) add(player, bot rules.Throw) {
	switch {
	case player.Beats(bot):
		s.Wins++
	case bot.Beats(player):
		s.Losses++
	default:
		s.Ties++
	}
}

func (s score) throws() int { return s.Wins + s.Losses + s.Ties }

// A game is one player's run of throws against the bot, on one message.
type game struct {
	// Learns tells that the game is at level 2.
	Learns bool `json:"learns,omitempty"`
	// Waiting tells that nothing has been thrown yet.
	Waiting bool `json:"waiting,omitempty"`
	// Player and Bot are the last throws.
	Player rules.Throw `json:"player"`
	Bot    rules.Throw `json:"bot"`
	score
	// Limited tells that the daily limit kept the last throw from earning points.
	Limited bool `json:"limited,omitempty"`
	// NewUntil is set if the reason is instead that the player is new to the server.
	NewUntil time.Time `json:"new_until,omitzero"`

	// At level 1, Streak is the wins since the last loss, and Earns tells whether the
	// last throw could earn a point.
	Streak int  `json:"streak,omitempty"`
	Earns  bool `json:"earns,omitempty"`

	// At level 2, a finished match has the Points that it paid, and a packed Review.
	Points int    `json:"points,omitempty"`
	Review string `json:"review,omitempty"`
}

func start(t *engine.Turn, setup engine.Setup) (engine.Game, error) {
	g := &game{Learns: setup.Options["level"] == learningLevel, Waiting: true}
	if choice := setup.Options["choice"]; choice != "" {
		return g, g.throw(t, choice)
	}
	if g.Learns {
		g.score = recallRivalry(t).Value.Match
	}
	t.Wait(engine.Day)
	return g, nil
}

func meansThrow(words *typed.Vocabulary, reply string, control screen.Control) bool {
	isThrow := control.Verb == Throw || control.Verb == matchThrow && control.Arg != ""
	return isThrow && control.Arg == words.Throw(reply)
}

// startAnother answers a throw on somebody else's board, or on one whose game is
// gone, with a new board. With no Arg, that board waits for a throw.
func startAnother(t *engine.Turn, move engine.Move) error {
	options := engine.Options{"choice": move.Arg}
	if move.Verb == matchThrow {
		options["level"] = learningLevel
	}
	t.Outcome.Start = &engine.Setup{Game: Name, Options: options}
	return nil
}

func (g *game) throw(t *engine.Turn, choice string) error {
	throw, err := ParseThrow(choice, t.BoardLanguage)
	if err != nil {
		return err
	}
	g.Waiting = false
	if g.Learns {
		g.throwInMatch(t, throw)
	} else {
		g.throwAgainstChance(t, throw)
	}
	t.Wait(engine.Day)
	return nil
}

// throwAgainstChance plays a throw at level 1, where each is a game of its own.
func (g *game) throwAgainstChance(t *engine.Turn, throw rules.Throw) {
	g.Player, g.Bot = throw, rules.Random(t.Random)
	g.add(throw, g.Bot)
	result := model.Result{Game: Name, Record: Name, Tag: string(throw), Won: throw.Beats(g.Bot), Tied: throw == g.Bot}
	g.Earns = !result.Tied && t.CountTowardLimit(t.Player.ID, Name)
	g.Limited, g.NewUntil = !result.Tied && t.Ranked && !g.Earns, t.NewUntil(t.Player.ID)
	switch {
	case result.Won:
		g.Streak++
		if g.Earns {
			result.Points = points
		}
	case !result.Tied:
		g.Streak = 0
	}
	t.Report(engine.Finish{Result: result, Seat: t.SeatOrJoin()})
}

// verb is that of the board's three buttons.
func (g *game) verb() screen.Verb {
	if g.Learns {
		return matchThrow
	}
	return Throw
}

func (g *game) Play(t *engine.Turn, move engine.Move) error {
	switch {
	case move.Verb != g.verb():
		return engine.ErrStale
	case !t.IsHost():
		return startAnother(t, move)
	}
	return g.throw(t, move.Arg)
}

// Traits count each throw at level 1 as a whole game.
func (g *game) Traits() engine.Traits {
	return engine.Traits{TakesNoGuesses: true, Finished: !g.Learns && !g.Waiting}
}

// Expire drops the tally. The buttons still work, through startAnother.
func (g *game) Expire(t *engine.Turn) { t.Outcome.Discard = true }

// Vacate leaves the board as it is, since nobody else waits for the player.
func (g *game) Vacate(t *engine.Turn) { g.Expire(t) }

func (g *game) Accepts(*engine.Turn, engine.Move) bool { return false }
func (g *game) Over() bool                             { return g.Learns && g.endsMatch() }
func (g *game) Restore() bool                          { return g.Waiting || g.Player.Valid() && g.Bot.Valid() }
