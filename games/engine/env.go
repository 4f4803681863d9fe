package engine

import (
	"math/rand/v2"
	"time"

	"parlor/games/model"

	"parlor/games/layout"
	"parlor/games/text"
)

// Env is the world as one move finds it.
type Env struct {
	// Player is who moves, or zero for a timer. Moderator tells whether they may
	// stop any game.
	Player    model.Player
	Moderator bool
	Channel   uint64
	// Session is the id that the match has, or will have once it has started. It is
	// zero for a lasting control.
	Session uint64
	Now     time.Time
	// Today is the date in the server's zone, as midnight UTC. It lasts from
	// DayBegan until DayEnds. If they are zero, days are UTC's.
	Today, DayBegan, DayEnds time.Time
	// UpSince is since when players have been able to move without a break.
	UpSince time.Time
	Random  *rand.Rand

	// Ranked tells whether games here earn points.
	Ranked bool
	// Idle is how long a game may be left alone.
	Idle time.Duration
	// DailyLimit is how many games of each kind earn a player points in a day.
	DailyLimit int
	// Blocked are the server's own additions to the word filter, and Allowed the
	// built-in words that it lets through.
	Blocked, Allowed []string

	// Look, Colour and Language are those of receipts, replies and forms.
	Look     layout.Look
	Colour   bool
	Language text.Language
	// BoardLanguage is that of what everybody sees, and by default of the words.
	BoardLanguage text.Language
	// NoReplies tells that the bot cannot hear replies here.
	NoReplies bool

	// Recall returns the value of a memo, or nil. Without it there are no memos.
	Recall func(model.Name) []byte
	// Pack returns the server's pack of that name, or nil.
	Pack func(name string) []model.Word

	// The rest may be nil, which is the same as returning nothing.

	// PackLanguage returns the language that a pack names, if it names one.
	PackLanguage func(name string) text.Language
	// Running returns the first of the channel's shared matches that is meant. A
	// lasting control can change it too, by returning it as Outcome.Match.
	Running func(meant func(*Match) bool) *Match
	// Recap returns the one that a match of that Session left.
	Recap func(session uint64) *model.Recap
	// Excused returns the recent dates, in the form of Today, that end no streak.
	Excused func() []time.Time
	// Leaders returns the best few on a ranking of a day, best first.
	Leaders func(ranking string, day time.Time) []model.Tally
	// Scheduled returns the options with which the server has scheduled a game.
	Scheduled func(game string) Options
}
