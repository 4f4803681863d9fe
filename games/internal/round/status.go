package round

import (
	"parlor/games/internal/engine"
	"parlor/games/text"
)

// An Event is something that happened in a round. Its value is stored.
type Event string

// The ways in which a player can cut a round short.
const (
	GameStopped Event = "stopped"
	RoundEnded  Event = "ended"
	Skipped     Event = "skipped"
)

const (
	guessed  Event = "guessed"
	hinted   Event = "hinted"
	timedOut Event = "timed out"
)

// A status is what happened last, and which seat did it. The details of a guess
// are in the round's State.
type status struct {
	Seat  int   `json:"seat"`
	Event Event `json:"event,omitempty"`
	// English is what earlier releases saved in place of an Event: the sentence,
	// less the player's name.
	English string `json:"text,omitempty"`
}

func (r *Round) announce(t *engine.Turn, seat int, event Event) {
	r.Status = status{Seat: seat, Event: event}
	t.Acknowledge(r.statusLine(t.Language, t.NameAt(seat)))
}

func (r *Round) statusLine(language text.Language, name text.Message) text.Message {
	switch r.Status.Event {
	case guessed:
		return r.State.LastGuess(language, name)
	case hinted:
		return text.New("round.hinted").Nest("Name", name)
	case GameStopped:
		return text.New("round.game_stopped").Nest("Name", name)
	case RoundEnded:
		return text.New("round.ended").Nest("Name", name)
	case Skipped:
		return text.New("round.skipped").Nest("Name", name)
	case timedOut:
		return text.New("round.timed_out")
	}
	if r.Status.Seat == engine.NoSeat || r.Status.English == "" {
		return text.Verbatim(r.Status.English)
	}
	return text.Verbatim(text.English.Say(name) + " " + r.Status.English)
}

// Solved says that a player has found the secret.
func Solved(name text.Message) text.Message { return text.New("round.solved").Nest("Name", name) }
