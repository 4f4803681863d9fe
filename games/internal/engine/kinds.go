package engine

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"parlor/games/internal/typed"
	"parlor/games/text"
)

// Kinds is a list of games. Its methods are documented where package games
// publishes them.
type Kinds []*Kind

var errUnknownGame = text.New("game.unknown").Err()

// named returns nil if there is no such game.
func (ks Kinds) named(name string) *Kind {
	if i := slices.IndexFunc(ks, func(k *Kind) bool { return k.Name == name }); i >= 0 {
		return ks[i]
	}
	return nil
}

// Commands returns a copy of each game's command.
func (ks Kinds) Commands() []Command {
	commands := make([]Command, len(ks))
	for i, k := range ks {
		commands[i] = k.clone()
		commands[i].Start = cmp.Or(k.Command.Start, k.again(nil, false))
	}
	return commands
}

// Slots returns what a match with this setup must hold alone.
func (ks Kinds) Slots(setup Setup, env Env) []Name {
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

// Start begins a match.
func (ks Kinds) Start(setup Setup, env Env) (Outcome, error) {
	k := ks.named(setup.Game)
	if k == nil {
		return Outcome{}, Refusal(errUnknownGame)
	}
	outcome, err := k.start(setup, env)
	return outcome, Refusal(err)
}

// Use answers a control that needs no match.
func (ks Kinds) Use(name string, move Move, env Env) (Outcome, error) {
	k := ks.named(name)
	if k == nil {
		return Outcome{}, Refusal(errUnknownGame)
	}
	outcome, err := k.use(move, env)
	return outcome, Refusal(err)
}

// FormFor returns the form that a control opens, if it opens one.
func (ks Kinds) FormFor(control Control, language text.Language) (Form, bool) {
	k := ks.named(control.Arg)
	if control.Verb != Ask || k == nil || k.Prompt == nil {
		return Form{}, false
	}
	control.Verb, control.Arg = Guess, ""
	field := Field{Name: "guess", Label: language.Say(k.Prompt.Label), Required: true, MaxLength: k.Prompt.MaxLength}
	return Form{Control: control, Title: language.Say(k.Prompt.Title), Fields: []Field{field}}, true
}

// ControlFor returns the control that a reply to its message stands for.
func (ks Kinds) ControlFor(reply string, language text.Language, offered []Control) (Control, bool) {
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
	return Control{}, false
}

// maxArg leaves room in Discord's 100 characters for the rest of a control.
const maxArg = 70

// PrivateOffer returns a button that starts a setup on a private board.
func (ks Kinds) PrivateOffer(setup Setup, env Env) (Button, bool) {
	k := ks.named(setup.Game)
	if k == nil {
		return Button{}, false
	}
	options, err := ReadOptions(k.Options, setup.Options)
	private := Setup{Game: k.Name, Options: options, Private: true}
	// What is in the way of a solo game is in the way of a private one too.
	if err != nil || !k.mayBePrivate(options) || slices.Equal(ks.Slots(setup, env), ks.Slots(private, env)) {
		return Button{}, false
	}
	// A theme is whatever was typed, so it may be too long or hold a comma.
	control := k.again(options, true)
	if utf8.RuneCountInString(control.Arg) > maxArg || !maps.Equal(k.readAgain(Move{Arg: control.Arg}).Options, options) {
		return Button{}, false
	}
	c := NewCanvas(env)
	return c.WithEmoji("🔒", c.Primary(text.New("board.play_privately"), control)), true
}
