package engine

import (
	"math/rand/v2"
	"time"

	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/text"
)

// Env is the world as one move finds it: who moves, where, when and under which rules.
type Env struct {
	Mover
	Place
	Moment
	ServerRules
	Random *rand.Rand
	Stored Reader
}

// A Mover is who makes a move, and how their receipts, replies and forms are drawn.
type Mover struct {
	// Player is zero for a timer.
	Player model.Player
	// Moderator tells whether they may stop any game.
	Moderator bool
	// Manager tells whether they may manage the server's packs.
	Manager  bool
	Look     layout.Look
	Colour   bool
	Language text.Language
}

// A Place is where a move is made.
type Place struct {
	Channel uint64
	// Session is the id that the match has, or will have once it has started. It is
	// zero for a lasting control.
	Session uint64
	// Ranked tells whether games here earn points.
	Ranked bool
	// BoardLanguage is the language of what everybody sees, and by default of the words.
	BoardLanguage text.Language
	// NoReplies tells that the bot cannot hear replies here.
	NoReplies bool
}

// A Moment is when a move is made.
type Moment struct {
	Now time.Time
	// Today is the date in the server's zone, as midnight UTC. It lasts from
	// DayBegan until DayEnds.
	Today, DayBegan, DayEnds time.Time
	// UpSince is when the bot last came back from an outage.
	UpSince time.Time
}

// ServerRules are what a server's admins have set for all games.
type ServerRules struct {
	// Idle is how long a game may be left alone.
	Idle time.Duration
	// DailyLimit is how many games of each kind earn a player points in a day.
	DailyLimit int
	// WaitsUntil, unless it is nil, returns when a newcomer will begin to earn points. It
	// returns zero for any other player.
	WaitsUntil func(player uint64) time.Time
	// Blocked are the server's own additions to the word filter, and Allowed the
	// built-in words that it lets through.
	Blocked, Allowed []string
	// GamesOff names the games that are turned off.
	GamesOff []string
}

// A Reader gives a move what the server has stored. A method returns its zero value for
// what is missing. So it does if a read fails, and the bot then throws the outcome away.
type Reader interface {
	// Memo returns a memo, whose Value is nil if there is none.
	Memo(model.Name) model.Memo
	// Pack returns the words of the server's pack, and its language if it names one.
	Pack(name string) ([]model.Word, text.Language)
	// PackNames returns the names of the server's packs, in order.
	PackNames() []string
	// Cards visits a player's cards of a pack, or with player zero everybody's, player by player.
	Cards(pack string, player uint64, visit func(model.Card))
	// Running returns the first of the channel's shared matches that is meant. A
	// lasting control can change it too, by returning it as Outcome.Match.
	Running(meant func(*Match) bool) *Match
	// Excused returns the recent dates, in the form of Today, that end no streak.
	Excused() []time.Time
	// Leaders returns the best few on a ranking of a day, best first. It returns none
	// where only admins may see rankings.
	Leaders(ranking string, day time.Time) []model.Result
	// Records returns a player's records, by Result.Record.
	Records(player uint64) map[string]model.Record
	// Scheduled returns the options with which the server has scheduled a game.
	Scheduled(game string) Options
}

// NothingStored is the Reader of a server that has stored nothing.
var NothingStored Reader = emptyReader{}

type emptyReader struct{}

func (emptyReader) Memo(model.Name) model.Memo                { return model.Memo{} }
func (emptyReader) Pack(string) ([]model.Word, text.Language) { return nil, "" }
func (emptyReader) PackNames() []string                       { return nil }
func (emptyReader) Cards(string, uint64, func(model.Card))    {}
func (emptyReader) Running(func(*Match) bool) *Match          { return nil }
func (emptyReader) Excused() []time.Time                      { return nil }
func (emptyReader) Leaders(string, time.Time) []model.Result  { return nil }
func (emptyReader) Records(uint64) map[string]model.Record    { return nil }
func (emptyReader) Scheduled(string) Options                  { return nil }
