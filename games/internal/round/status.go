package round

import (
	"parlor/games/engine"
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

// Untouched reports whether nothing has happened in the round yet.
func (r *Round) Untouched() bool { return r.Status.Event == "" && r.Status.English == "" }

// A Mover is who did what a status line tells of.
type Mover struct {
	Name text.Message
	// IsReader tells that they alone read the line.
	IsReader bool
	// OnBoard tells that the line is part of a board, and need not repeat it.
	OnBoard bool
}

// Either chooses between a sentence that says "you" and one that names the mover.
func (m Mover) Either(you, named text.Message) text.Message {
	if m.IsReader {
		return you
	}
	return named
}

func (r *Round) announce(t *engine.Turn, seat int, event Event) {
	r.Status = status{Seat: seat, Event: event}
	t.Acknowledge(r.statusLine(t.Language, Mover{IsReader: true, Name: t.NameAt(seat)}))
}

func (r *Round) statusLine(language text.Language, by Mover) text.Message {
	name := by.Name
	switch r.Status.Event {
	case guessed:
		return r.State.LastGuess(language, by)
	case hinted:
		return by.Either(text.New("round.you_hinted"), text.New("round.hinted").Nest("Name", name))
	case GameStopped:
		return by.Either(text.New("round.you_stopped"), text.New("round.game_stopped").Nest("Name", name))
	case RoundEnded:
		return by.Either(text.New("round.you_ended"), text.New("round.ended").Nest("Name", name))
	case Skipped:
		return by.Either(text.New("round.you_skipped"), text.New("round.skipped").Nest("Name", name))
	case timedOut:
		return text.New("round.timed_out")
	}
	if r.Status.Seat == engine.NoSeat || r.Status.English == "" {
		return text.Verbatim(r.Status.English)
	}
	return text.Verbatim(text.English.Say(name) + " " + r.Status.English)
}
