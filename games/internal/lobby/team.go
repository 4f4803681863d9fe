package lobby

import (
	"slices"

	"parlor/games/engine"
	"parlor/games/text"
)

// A Team is numbered from 1. Its value is stored.
type Team int

// NoTeam is the team of a player who has none, or has not chosen.
const NoTeam Team = 0

// The fewest and the most teams.
const (
	MinTeams = 2
	MaxTeams = 4
)

var mascots = [MaxTeams + 1]struct {
	name  text.Message
	emoji string
}{
	1: {text.New("team.foxes"), "🦊"},
	2: {text.New("team.owls"), "🦉"},
	3: {text.New("team.frogs"), "🐸"},
	4: {text.New("team.whales"), "🐳"},
}

// Name returns the team's name.
func (team Team) Name() text.Message { return mascots[team].name }

// Badge returns the team's name, with its emoji if the look has them.
func (team Team) Badge(c *engine.Canvas) text.Message {
	return c.Marked(mascots[team].emoji, text.Verbatim("**"+c.Say(team.Name())+"**"))
}

// Smallest returns whichever of that many teams has the fewest of the entrants.
func Smallest(teams int, entrants []Entrant) Team {
	sizes := make([]int, teams+1)
	for _, e := range entrants {
		sizes[e.Team]++
	}
	return Team(1 + slices.Index(sizes[1:], slices.Min(sizes[1:])))
}

// PickTeams returns those who are present, each with a team if there are teams.
// Whoever has not chosen evens them out. If all chose one team, no choice stands.
func (l *Lobby) PickTeams(t *engine.Turn) []Entrant {
	entrants := l.present(t)
	if l.Teams == 0 {
		return entrants
	}
	if !slices.ContainsFunc(entrants, func(e Entrant) bool { return e.Team != entrants[0].Team }) {
		for i := range entrants {
			entrants[i].Team = NoTeam
		}
	}
	for _, i := range t.Random.Perm(len(entrants)) {
		if entrants[i].Team == NoTeam {
			entrants[i].Team = Smallest(l.Teams, entrants)
		}
	}
	return entrants
}
