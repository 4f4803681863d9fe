package games

import "parlor/games/internal/lobby"

// AnswersApart reports whether a control on a public message is answered with a new
// message, as those that a crowd uses are. It needs no match, because a tap may have to
// be deferred before one has loaded.
func AnswersApart(control Control) bool {
	return control.Lasting || control.Verb == lobby.Join || control.Verb == lobby.Leave
}
