// Package games plays Parlor's games, and words and draws them as neutral Boards.
//
// Start makes a Match; Play and Expire move it on; each returns an Outcome that
// lists what the caller must save and show. A refused move is a *RefusedError and
// changes nothing.
//
// The package writes nothing and starts no goroutine. It is handed the time and
// the randomness, and reads only through the functions of Env, which it calls
// in the middle of a move.
package games

import (
	"slices"
	"strconv"
	"strings"

	"parlor/games/internal/bagels"
	"parlor/games/internal/daily"
	"parlor/games/internal/duel"
	"parlor/games/internal/engine"
	"parlor/games/internal/hangman"
	"parlor/games/internal/layout"
	"parlor/games/internal/letters"
	"parlor/games/internal/night"
	"parlor/games/internal/nonstop"
	"parlor/games/internal/round"
	"parlor/games/internal/rps"
	"parlor/games/internal/shared"
	"parlor/games/internal/tournament"
	"parlor/games/internal/typed"
	"parlor/games/internal/words"
	"parlor/games/text"
)

// puzzles are those that a daily or a game night can be made of.
var puzzles = round.Puzzles{hangman.Puzzle, bagels.Puzzle}

// kinds is the list of games.
var kinds = engine.Kinds{
	shared.Kind(hangman.Puzzle),
	shared.Kind(bagels.Puzzle),
	rps.Kind,
	duel.Kind,
	daily.Kind(puzzles),
	night.Kind(puzzles),
	tournament.Kind,
}

// startable adds what only a schedule starts, which has no command and no match.
var startable = append(slices.Clip(kinds), nonstop.Kind(puzzles))

// The fewest and the most rounds of a game night.
const (
	MinRounds = night.MinRounds
	MaxRounds = night.MaxRounds
)

// Names returns the names of the games.
func Names() []string {
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = k.Name
	}
	return names
}

// Commands returns the games' slash commands, in the order of Names.
func Commands() []Command { return kinds.Commands() }

// Schedulables returns what a server can schedule.
func Schedulables() []Schedulable { return startable.Schedulables() }

// DayRankings returns the rankings that a Tally can be on.
func DayRankings() []DayRanking { return daily.Rankings(puzzles) }

// Leaderboards returns the names that a Result.Game can have.
func Leaderboards() []string {
	var names []string
	for _, k := range kinds {
		if k.Ranks {
			names = append(names, k.Name)
		}
	}
	return names
}

// Help returns the rules of every game but those that are off, in English.
func Help(off []string) string {
	var paragraphs []string
	for _, k := range kinds {
		if !slices.Contains(off, k.Name) {
			paragraphs = append(paragraphs, text.English.Say(k.Help))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

// Slots returns what a match with this setup must hold alone. If another match
// holds one of them, this one must not be started.
func Slots(setup Setup, env Env) []Name { return startable.Slots(setup, env) }

// IsPrivate reports whether only its player would see the board of a match with this setup.
func IsPrivate(setup Setup) bool { return startable.IsPrivate(setup) }

// MayBePrivate reports whether a match with this setup can be played on a private board.
func MayBePrivate(setup Setup) bool { return startable.MayBePrivate(setup) }

// RecentBoards returns the sessions whose boards env.Player has used in the channel, the latest first.
func RecentBoards(env Env) []uint64 { return engine.RecentBoards(env) }

// Start begins a match, with env.Player as its host, in the first seat.
//
// With a zero Player the match has no host: anybody may play, and only a moderator
// may stop it. A game or an option that needs a player is then refused. The daily
// answers with its post, as a Public Reply, and nonstop with an Outcome.Start.
func Start(setup Setup, env Env) (Outcome, error) { return startable.Start(setup, env) }

// Load restores a match from what Save and Players returned. The state refers
// to players only by seat, so a player can be blanked without touching it.
func Load(state []byte, players []Player) (*Match, error) { return kinds.Load(state, players) }

// Use answers a control of a game whose match is over or gone, such as Play again.
func Use(name string, move Move, env Env) (Outcome, error) { return kinds.Use(name, move, env) }

// FormFor returns the form that a control opens, if it opens one, in English. It
// needs no match, because Discord does not let a form be deferred while one loads.
func FormFor(control Control) (Form, bool) { return kinds.FormFor(control, text.English) }

// FormIn is FormFor in a language.
func FormIn(language text.Language, control Control) (Form, bool) {
	return kinds.FormFor(control, language)
}

// ControlFor returns which of a message's controls a typed reply to it stands for:
// a throw against the bot, or a yes to Play again or Rematch. It is never a duel's
// throw, which is secret, nor a control that opens a form.
func ControlFor(reply string, language text.Language, offered []Control) (Control, bool) {
	return kinds.ControlFor(reply, language, offered)
}

// PrivateOffer returns a lasting button that starts a setup on a private board, for
// when another match holds its slot. It reports false if the game cannot be played
// so, or if that would need the same slot.
func PrivateOffer(setup Setup, env Env) (Button, bool) { return kinds.PrivateOffer(setup, env) }

// Stats words the records of env.Player, which are keyed by Result.Record. It
// returns "" if there are none.
func Stats(records map[string]Record, env Env) string { return kinds.Stats(records, env) }

// IsBareGuess reports whether text is only a letter, or only a short number,
// however it is decorated.
func IsBareGuess(text string) bool {
	const longest = 64 // bytes: room for a server's own emoji
	if len(text) > longest {
		return false
	}
	bare := typed.Bare(text)
	if _, err := strconv.ParseUint(bare, 10, 16); err == nil {
		return len(bare) <= 3
	}
	cells := letters.Alphabet("").Spell(bare)
	return len(cells) == 1 && cells[0].Key != ""
}

// Themes returns the names of the dictionary's themes.
func Themes() []string { return words.Themes() }

// Notices returns the licence notices of the dictionary's sources.
func Notices() string { return words.Notices() }

// Escape makes a user's text safe to put within a line of a message: it forms no
// Markdown, mention or link. Text wider than width columns is cut short.
func Escape(text string, width int) string { return layout.Escape(text, width) }

// Chart draws bars in a code block that fits a phone, or lists them for the
// Text look.
func Chart(bars []Bar, look Look) string { return layout.Chart(bars, look) }
