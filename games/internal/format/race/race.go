// Package race gives each player, or each team, the same secret on a private board. A
// game night's round can be one [Race]. A [Contest] has one for each pair of players.
//
// Those boards are memos and not part of the match, so that a guess costs the same
// however many are racing. The match hears only of who joins and who finishes.
package race

import (
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/report"
	"parlor/games/internal/round"
	"parlor/games/internal/typed"
	"parlor/games/text"
)

// A Host is a match that has races.
type Host interface {
	engine.Game
	// Hosts reports whether the private boards with that code are this match's.
	Hosts(code engine.MatchCode) bool
	// HeatOf returns the mover's race, or a refusal if there is none for them.
	HeatOf(t *engine.Turn) (*Heat, error)
}

// A Heat is a Race with its place in the match.
type Heat struct {
	*Race
	Stage func() Stage
	// EndRound is called when every side is done.
	EndRound func(t *engine.Turn)
}

// A Race is what the public board knows. Its JSON is a stored format.
//
// A side is whoever shares a board: a team, by its number, or else a seat.
type Race struct {
	Code  engine.MatchCode `json:"key"`
	Teams int              `json:"teams,omitempty"`
	// Racers keep their team when they leave, so that nobody sees two teams' boards.
	Racers []Racer `json:"racers"`
	// Tries are those of the round's finished boards, in the order of finishing.
	Tries []report.Try `json:"tries,omitempty"`
	// OwnClocks tells that each board's time runs from when it is first shown.
	OwnClocks bool `json:"own_clocks,omitempty"`
	// Standings are by side.
	Standings round.Scores `json:"standings,omitempty"`
}

// A Racer is a player who has joined.
type Racer struct {
	lobby.Entrant
	// Away racers have left or let a round go by. No round waits for them.
	Away bool `json:"away,omitempty"`
	// Earned is what a team's member has done for it, in the puzzle's own points.
	Earned int `json:"earned,omitempty"`
}

// New starts a race of those who are in a lobby.
func New(t *engine.Turn, l *lobby.Lobby) *Race {
	r := &Race{Code: engine.NewMatchCode(t), Teams: l.Teams}
	for _, entrant := range l.PickTeams(t) {
		r.Racers = append(r.Racers, Racer{Entrant: entrant})
	}
	return r
}

// Valid reports whether a loaded race is whole.
func (r *Race) Valid() bool {
	if r.Teams == 0 {
		return !slices.ContainsFunc(r.Racers, func(racer Racer) bool { return racer.Team != lobby.NoTeam })
	}
	isTeam := func(side int) bool { return side >= 1 && side <= r.Teams }
	return r.Teams > 0 && r.Teams <= lobby.MaxTeams &&
		!slices.ContainsFunc(r.Racers, func(racer Racer) bool { return !isTeam(int(racer.Team)) }) &&
		!slices.ContainsFunc(r.Standings, func(score round.Score) bool { return !isTeam(score.Seat) }) &&
		!slices.ContainsFunc(r.Tries, func(try report.Try) bool { return r.racer(try.Seat) == nil })
}

// racer returns nil if a seat has never joined.
func (r *Race) racer(seat int) *Racer {
	if i := slices.IndexFunc(r.Racers, func(racer Racer) bool { return racer.Seat == seat }); i >= 0 {
		return &r.Racers[i]
	}
	return nil
}

// Open hands a new round to each racer who is not away.
func (h *Heat) Open(t *engine.Turn) {
	h.Tries = nil
	stage := h.Stage()
	for _, racer := range h.Racers {
		if !racer.Away {
			issueTicket(t, stage, racer)
		}
	}
	h.Publish(t)
}

// endIfAllDone ends a round in which nobody is still going.
func (h *Heat) endIfAllDone(t *engine.Turn) {
	if h.Stage().Open && len(h.going()) == 0 {
		h.EndRound(t)
	}
}

// enrol lets the mover in, or back in.
func (r *Race) enrol(t *engine.Turn) (*Racer, error) {
	racer := r.racer(t.Seat())
	if t.WasRemoved() {
		return nil, lobby.ErrRemoved
	}
	if racer == nil && len(slices.DeleteFunc(r.Seats(), t.IsVacant)) >= lobby.MaxPlayers {
		return nil, lobby.ErrFull
	}
	if racer == nil {
		entrant := lobby.Entrant{Seat: t.SeatOrJoin(), Team: r.smallestTeam()}
		r.Racers = append(r.Racers, Racer{Entrant: entrant})
		racer = &r.Racers[len(r.Racers)-1]
	}
	racer.Away = false
	t.KeepMatch()
	return racer, nil
}

func (r *Race) smallestTeam() lobby.Team {
	if r.Teams == 0 {
		return lobby.NoTeam
	}
	var present []lobby.Entrant
	for _, racer := range r.Racers {
		if !racer.Away {
			present = append(present, racer.Entrant)
		}
	}
	return lobby.Smallest(r.Teams, present)
}

// Play makes a move on the public board, other than the host's.
func (h *Heat) Play(t *engine.Turn, move engine.Move) error {
	racer := h.racer(t.Seat())
	switch isIn := racer != nil && !racer.Away; {
	case move.Verb == engine.Join && isIn:
		return text.New("race.already_in").Err()
	case move.Verb == engine.Join:
		if _, err := h.enrol(t); err != nil {
			return err
		}
		t.Tell(text.New("race.joined"))
	case move.Verb == engine.Leave && !isIn:
		return lobby.ErrNotIn
	case move.Verb == engine.Leave:
		h.goOnWithout(t, racer)
		t.Tell(text.New("race.left"))
		h.endIfAllDone(t)
	case h.Accepts(t, move):
		playTyped(t, h.Stage(), move)
	default:
		return refuseTyped(t, move)
	}
	return nil
}

// refuseTyped answers a move that is for no private board. It goes by the text alone, so
// that the answer tells nothing of the secret.
func refuseTyped(t *engine.Turn, move engine.Move) error {
	switch {
	case move.Verb == engine.Guess && typed.In(t.BoardLanguage).MayBeGuess(move.Text):
		return text.New("race.guess_privately").Err()
	case move.Verb == engine.Guess, move.Verb == engine.Hint:
		return engine.RefuseAsChat(text.New("race.guess_privately"))
	}
	return engine.ErrStale
}

// Accepts reports whether a move is a racer's /guess or /hint. Chat never counts,
// because everybody can read it.
func (r *Race) Accepts(t *engine.Turn, move engine.Move) bool {
	racer := r.racer(t.Seat())
	return racer != nil && !racer.Away && !move.InChat && (move.Verb == engine.Guess || move.Verb == engine.Hint)
}

// Vacate takes the racers whose seats are vacant out of the race.
func (h *Heat) Vacate(t *engine.Turn) {
	wasAwaited := false
	for i, racer := range h.Racers {
		if t.IsVacant(racer.Seat) {
			h.Racers[i].Away, wasAwaited = true, wasAwaited || !racer.Away
		}
	}
	h.dropVacantStandings(t)
	h.Publish(t)
	if wasAwaited {
		h.endIfAllDone(t)
	}
}

// Seats returns those of all who have joined.
func (r *Race) Seats() []int {
	seats := make([]int, len(r.Racers))
	for i, racer := range r.Racers {
		seats[i] = racer.Seat
	}
	return seats
}
