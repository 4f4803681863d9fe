package engine

import (
	"slices"

	"parlor/games/model"
)

// A seat is vacant once its player has been forgotten or banned, which blanks it in
// storage, or removed by the host. Games treat all three alike.

// waitsForSeats is a Game in which players wait for each other.
type waitsForSeats interface {
	// Vacate goes on without the vacant seats. It is called after every change of a
	// match that has one, so it must pass over those that it has dealt with.
	Vacate(t *Turn)
}

// IsVacant reports whether a seat's player is gone for good.
func (t *Turn) IsVacant(seat int) bool {
	return t.PlayerAt(seat).ID == 0 || slices.Contains(t.match.removed, seat)
}

// Remove vacates a seat. Its player stays on the roster, so that they cannot come back.
func (t *Turn) Remove(seat int) {
	t.match.removed = append(t.match.removed, seat)
	t.KeepMatch()
}

// WasRemoved reports whether the mover has been removed from the match.
func (t *Turn) WasRemoved() bool { return slices.Contains(t.match.removed, t.Seat()) }

func (m *Match) hasVacancy() bool {
	return len(m.removed) > 0 || slices.ContainsFunc(m.players, func(p model.Player) bool { return p.ID == 0 })
}

func (t *Turn) vacateSeats() {
	if game, waits := t.match.game.(waitsForSeats); waits && !t.match.game.Over() && t.match.hasVacancy() {
		game.Vacate(t)
		t.Outcome.Unseen = false
	}
}
