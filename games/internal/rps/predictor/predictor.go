// Package predictor is the opponent that learns a player. It is pure: all that it
// knows of them is a [Memory].
//
// It forecasts the player's next step from a few cues, such as whether they just lost.
// Each cue adds how people in general lean, and how this player has. The figures for
// people in general, in fitted.json, were fitted by TestAgainstPeople on the games
// that Erik Brockbank and Edward Vul recorded (github.com/erik-brockbank/rps, data/v1).
package predictor

import (
	"math/rand/v2"

	"parlor/games/internal/rps/rules"
)

// roundsKept is how many of a player's rounds are remembered. The privacy policy states it.
const roundsKept = 200

// Anybody who can work out the forecast can beat it every time. So the bot follows it
// less as it falls behind, and must win its way back by chance.
const (
	// The bot always follows the forecast at a lead of trustFrom, and never at trustUntil.
	trustFrom, trustUntil = -4, -8
	// The lead is kept within bounds, so that old wins are no cushion and old losses pass.
	leastLead, mostLead = -32, 4
)

// A Memory is what the bot knows of one player. The zero Memory has not met them. Its
// JSON is a stored format.
type Memory struct {
	Rounds history `json:"rounds"`
	// Lead is the bot's wins less its losses.
	Lead int `json:"lead"`
}

// A Plan is the bot's next throw.
type Plan struct {
	Throw  rules.Throw
	random bool
}

// Plan settles the bot's next throw.
func (m *Memory) Plan(random *rand.Rand) Plan { return m.planWith(fitted(), random) }

func (m *Memory) planWith(figures model, random *rand.Rand) Plan {
	if len(m.Rounds) == 0 || m.Lead < trustFrom && m.Lead <= trustUntil+random.IntN(trustFrom-trustUntil) {
		return Plan{Throw: rules.Random(random), random: true}
	}
	return Plan{Throw: figures.answer(read(m.Rounds)).throw()}
}

// Learn adds a round, in which the player threw against the plan.
func (m *Memory) Learn(plan Plan, player rules.Throw) {
	m.Rounds = append(m.Rounds, round{handOf(player), handOf(plan.Throw), plan.random})
	m.Rounds = m.Rounds[max(0, len(m.Rounds)-roundsKept):]
	switch {
	case plan.Throw.Beats(player):
		m.Lead = min(m.Lead+1, mostLead)
	case player.Beats(plan.Throw):
		m.Lead = max(m.Lead-1, leastLead)
	}
}
