package engine

import (
	"slices"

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
	}
	return commands
}

// Slots returns what a match with this setup must hold alone.
func (ks Kinds) Slots(setup Setup, env Env) []Name {
	k := ks.named(setup.Game)
	if k == nil || k.Slots == nil {
		return nil
	}
	return k.Slots(env, withDefaults(k.Options, setup.Options))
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
