package games

import (
	"parlor/games/internal/engine"
	"parlor/games/internal/layout"
)

// Declaring a game's command.
type (
	// A Command is a game's slash command, declared once by the game.
	Command = engine.Command
	// An Option is one option of a Command.
	Option = engine.Option
	// A Schedulable is what a server can have started by the clock.
	Schedulable = engine.Schedulable
	// An OptionType tells what an Option's value is.
	OptionType = engine.OptionType
)

// The types of option.
const (
	TextOption   = engine.TextOption
	NumberOption = engine.NumberOption
	BoolOption   = engine.BoolOption
	PlayerOption = engine.PlayerOption
	ThemeOption  = engine.ThemeOption
)

// Playing.
type (
	// A Match is one game, in progress or over.
	Match = engine.Match
	// A Setup asks for a new match.
	Setup = engine.Setup
	// Options are the options of a command or the fields of a form, by name.
	Options = engine.Options
	// A Player is a person and their display name. A forgotten one is zero.
	Player = engine.Player
	// Env is the world as one move finds it.
	Env = engine.Env
	// A Move is what a player does.
	Move = engine.Move
	// A Verb says what a move does. Verbs live on in the controls of old messages.
	Verb = engine.Verb
	// An Outcome is what a move asks its caller to save, and then to show.
	Outcome = engine.Outcome
	// A RefusedError is a move that was not allowed, with a sentence for the player.
	RefusedError = engine.RefusedError
	// A Result is how one game ended for one player.
	Result = engine.Result
	// A Record sums up a player's Results that had the same Result.Record.
	Record = engine.Record
	// A Tally sets a player's points on one ranking of one day.
	Tally = engine.Tally
	// A DayRanking is a ranking of one day, which is kept as Tallies.
	DayRanking = engine.DayRanking
	// A Recap is what a finished match leaves for a report.
	Recap = engine.Recap
	// A RecapEntry is one player's part of a Recap.
	RecapEntry = engine.RecapEntry
	// A Memo is JSON that outlives a match.
	Memo = engine.Memo
	// A Name identifies a slot or a memo within a server.
	Name = engine.Name
)

// The verbs that commands and replies give.
const (
	Guess = engine.Guess
	Hint  = engine.Hint
	Stop  = engine.Stop
)

// Showing.
type (
	// A Board is a message: Markdown text and rows of controls.
	Board = engine.Board
	// A Row holds buttons, or one menu.
	Row = engine.Row
	// A Control comes back as a Move when it is used. It never holds a secret.
	Control = engine.Control
	// A Button is a control with a label.
	Button = engine.Button
	// A Menu is a control whose chosen entry becomes the move's Text.
	Menu = engine.Menu
	// A Form asks for text that others must not see, or that a menu cannot offer.
	Form = engine.Form
	// A Field is one line of a Form.
	Field = engine.Field
	// An Announcement is a message that notifies the players whom it mentions.
	Announcement = engine.Announcement
	// A Sheet is a table to attach for a spreadsheet.
	Sheet = engine.Sheet
	// Traits tell how a match's board must be shown.
	Traits = engine.Traits
	// A Scene is how and where a board is shown.
	Scene = engine.Scene
	// A Placement tells where a match's board goes.
	Placement = engine.Placement
	// A Look is a way of drawing boards.
	Look = layout.Look
	// A Bar is one row of a Chart.
	Bar = layout.Bar
)

// The placements.
const (
	// InChannel boards are ordinary messages, which players can reply to.
	InChannel = engine.InChannel
	// AsAnswer boards are the public answer to the command that starts them.
	AsAnswer = engine.AsAnswer
	// InPrivate boards are answers that only their player sees.
	InPrivate = engine.InPrivate
)

// The looks. Any other is drawn as Gallows.
const (
	Gallows = layout.Gallows
	// Gentle has balloons in place of a hanging.
	Gentle = layout.Gentle
	// Text has no art and no code blocks, for screen readers.
	Text = layout.Text
)
