package engine

import (
	"slices"

	"parlor/games/screen"
)

// Refresh is the lasting verb that shows the mover their private board as it stands.
// A game that calls ShowLive must answer it.
const Refresh screen.Verb = "refresh"

// An Audience is the private boards of a match that a change concerns.
type Audience struct {
	Game string
	Code MatchCode
	// Group is a number of the game's choosing, such as a team's, or Everybody.
	Group int
}

// Everybody is the Group that every private board of a match is in, besides its own.
const Everybody = 0

// Whole returns the audience of every private board of the same match.
func (a Audience) Whole() Audience { return Audience{a.Game, a.Code, Everybody} }

// ShowLive is Show for a board that is to be drawn again whenever its group is notified.
func (t *Turn) ShowLive(c *Canvas, inPlace bool, code MatchCode, group int) {
	t.Show(c, inPlace)
	t.Outcome.Live = &Audience{t.match.kind.Name, code, group}
}

// Notify has a group's private boards drawn again, once the move is saved.
func (t *Turn) Notify(code MatchCode, group int) {
	if audience := (Audience{t.match.kind.Name, code, group}); !slices.Contains(t.Outcome.Notify, audience) {
		t.Outcome.Notify = append(t.Outcome.Notify, audience)
	}
}

// Redraw returns env.Player's private board as it stands, and saves nothing. It reports
// false if there is no board, or if showing one would take a change to the match, such as
// letting the player back in.
func (ks Kinds) Redraw(audience Audience, env Env) (screen.Screen, bool) {
	outcome, err := ks.Use(audience.Game, Move{Verb: Refresh, Round: audience.Code.Round(0)}, env)
	if err != nil || outcome.Reply == nil || outcome.Match != nil {
		return screen.Screen{}, false
	}
	return *outcome.Reply, true
}
