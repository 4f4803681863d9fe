package gametest

import (
	"fmt"
	"regexp"

	"parlor/games/engine"
	"parlor/games/model"

	bagels "parlor/games/internal/puzzle/bagels/rules"
	hangman "parlor/games/internal/puzzle/hangman/rules"
)

// Hangman starts a classic game of Ann's with a known word.
func (s *Server) Hangman(word string) *Game {
	return s.Start(Ann, "hangman", nil).WithWord(word)
}

// MyWord starts a game with a word that Ann sets.
func (s *Server) MyWord(word, hint string) *Game {
	return s.Start(Ann, "hangman", engine.Options{"mode": "myword", "word": word, "hint": hint})
}

// Bagels starts a game of Ann's with a known number.
func (s *Server) Bagels(level, secret int) *Game {
	return s.Start(Ann, "bagels", engine.Options{"level": fmt.Sprint(level)}).WithNumber(secret)
}

// Daily starts a player's daily hangman.
func (s *Server) Daily(player model.Player) *Game { return s.Start(player, "daily", nil) }

// Duel starts a duel, which is open to anyone if opponent is zero.
func (s *Server) Duel(challenger, opponent model.Player, bestOf string) *Game {
	return s.Begin(challenger, engine.Setup{Game: "duel", Opponent: opponent, Options: engine.Options{"best_of": bestOf}})
}

// Contest starts a duel of a puzzle.
func (s *Server) Contest(challenger, opponent model.Player, puzzle, bestOf string) *Game {
	return s.Begin(challenger, engine.Setup{Game: "duel", Opponent: opponent, Options: engine.Options{"game": puzzle, "best_of": bestOf}})
}

// Beat plays one round of a duel.
func (g *Game) Beat(winner, loser model.Player) *Game {
	g.Press(winner, "Rock")
	g.Press(loser, "Scissors")
	return g
}

var dealtTheme = regexp.MustCompile(`(\},"language":"\w+"),"theme":"\w+"`)

// WithWord deals a known word, which has no theme, in place of the match's own.
func (g *Game) WithWord(word string) *Game {
	dealt := hangman.Classic(hangman.Word{Text: word, Meaning: "its meaning", Alphabet: hangman.Alphabet(word)})
	g.Match = WithRules(g.T, g.Match, Encode(g.T, dealt))
	g.Match = load(g.T, dealtTheme.ReplaceAll(Save(g.T, g.Match), []byte("$1")), g.Match)
	return g
}

// WithNumber deals a known number in place of the match's own.
func (g *Game) WithNumber(secret int) *Game {
	level := Decode[*bagels.Game](g.T, Rules(g.T, g.Match)).View().Level
	g.Match = WithRules(g.T, g.Match, fmt.Appendf(nil, `{"level":%d,"secret":%d}`, level, secret))
	return g
}
