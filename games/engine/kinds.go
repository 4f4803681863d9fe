package engine

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"parlor/games/model"

	"parlor/games/internal/typed"
	"parlor/games/screen"
	"parlor/games/text"
)

// Kinds is a list of games.
type Kinds []*Kind

var errUnknownGame = text.New("game.unknown").Err()

// named returns nil if there is no such game.
func (ks Kinds) named(name string) *Kind {
	if i := slices.IndexFunc(ks, func(k *Kind) bool { return k.Name == name }); i >= 0 {
		return ks[i]
	}
	return nil
}

// Commands returns the command of each game that players can start.
func (ks Kinds) Commands() (commands []Command) {
	for _, k := range ks {
		if k.Blank != nil {
			command := k.Command
			command.Start = cmp.Or(k.Command.Start, k.again(nil, false))
			commands = append(commands, command)
		}
	}
	return commands
}

// Names returns the names of the Commands.
func (ks Kinds) Names() (names []string) {
	for _, command := range ks.Commands() {
		names = append(names, command.Name)
	}
	return names
}

// Leaderboards returns the names that a Result.Game can have.
func (ks Kinds) Leaderboards() (names []string) {
	for _, k := range ks {
		if k.Ranks {
			names = append(names, k.Name)
		}
	}
	return names
}

// Slots names what a match with this setup would occupy. If another match occupies
// one of them, this one must not be started.
func (ks Kinds) Slots(setup Setup, env Env) []model.Name {
	k := ks.named(setup.Game)
	if k == nil || k.Slots == nil {
		return nil
	}
	setup.Options = withDefaults(k.Options, setup.Options)
	return k.Slots(env, setup)
}

// IsPrivate reports whether only its player would see the board of a match with this setup.
func (ks Kinds) IsPrivate(setup Setup) bool {
	k := ks.named(setup.Game)
	return k != nil && (k.Placement == InPrivate || setup.Private)
}

// MayBePrivate reports whether a match with this setup can be played on a private board.
func (ks Kinds) MayBePrivate(setup Setup) bool {
	k := ks.named(setup.Game)
	return k != nil && k.mayBePrivate(setup.Options)
}

// Start begins a match, with env.Player as its host, in the first seat.
//
// With a zero Player the match has no host: anybody may play, and only a moderator
// may stop it. A game or an option that needs a player is then refused.
func (ks Kinds) Start(setup Setup, env Env) (Outcome, error) {
	k := ks.named(setup.Game)
	if k == nil {
		return Outcome{}, errUnknownGame
	}
	return k.start(setup, env)
}

// Use answers a control whose match is over or gone, such as Play again.
func (ks Kinds) Use(name string, move Move, env Env) (Outcome, error) {
	k := ks.named(name)
	if k == nil {
		return Outcome{}, errUnknownGame
	}
	return k.use(move, env)
}

// FormFor returns the form that a control opens, if it opens one. It needs no match,
// because Discord does not let a form be deferred while one loads.
func (ks Kinds) FormFor(control screen.Control, language text.Language) (screen.Form, bool) {
	k := ks.named(control.Arg)
	if control.Verb != Ask || k == nil || k.Prompt == nil {
		return screen.Form{}, false
	}
	control.Verb, control.Arg = Guess, ""
	field := screen.Field{Name: "guess", Label: language.Say(k.Prompt.Label), Required: true, MaxLength: k.Prompt.MaxLength}
	return screen.Form{Control: control, Title: language.Say(k.Prompt.Title), Fields: []screen.Field{field}}, true
}

// ControlFor returns which of a message's controls a typed reply to it stands for, as
// a yes does for Play again. It is never a secret throw, nor a control that opens a form.
func (ks Kinds) ControlFor(reply string, language text.Language, offered []screen.Control) (screen.Control, bool) {
	words := typed.In(language)
	for _, control := range offered {
		k := ks.named(control.Game)
		switch {
		case k == nil:
		case control.Verb == Again:
			// Only an interaction can be answered with a form.
			if words.IsYes(reply) && (k.OpensForm == nil || !k.OpensForm(k.readAgain(Move{Arg: control.Arg}).Options)) {
				return control, true
			}
		case k.Means != nil && k.Means(words, reply, control):
			return control, true
		}
	}
	return screen.Control{}, false
}

// maxArg leaves room in Discord's 100 characters for the rest of a control.
const maxArg = 70

// PrivateOffer returns a button that starts a setup on a private board, for when another
// match holds its slot. It reports false if that cannot be done, or needs the same slot.
func (ks Kinds) PrivateOffer(setup Setup, env Env) (screen.Button, bool) {
	k := ks.named(setup.Game)
	if k == nil {
		return screen.Button{}, false
	}
	options, err := ReadOptions(k.Options, setup.Options)
	private := Setup{Game: k.Name, Options: options, Private: true}
	// A solo game has the same slot as a private one, so the offer would not help.
	if err != nil || !k.mayBePrivate(options) || slices.Equal(ks.Slots(setup, env), ks.Slots(private, env)) {
		return screen.Button{}, false
	}
	// A theme is whatever was typed, so it may be too long or hold a comma.
	control := k.again(options, true)
	if utf8.RuneCountInString(control.Arg) > maxArg || !maps.Equal(k.readAgain(Move{Arg: control.Arg}).Options, options) {
		return screen.Button{}, false
	}
	c := NewCanvas(env)
	return c.WithEmoji("🔒", c.Primary(text.New("board.play_privately"), control)), true
}
