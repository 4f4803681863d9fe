// Package lobby gathers the players of an event before it starts.
package lobby

import (
	"slices"
	"strconv"
	"time"

	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/games/text"
)

// MaxPlayers is the most that any event takes.
const MaxPlayers = 256

// Traits are those of a board that a crowd keeps changing.
var Traits = engine.Traits{Pace: 2 * time.Second, NeedsOthers: true}

const startNow screen.Verb = "start"

// A Lobby is who has joined an event that has not begun. Its JSON is a stored format.
type Lobby struct {
	Entrants []Entrant `json:"entrants,omitempty"`
	// Needs is the fewest players with whom the event can start.
	Needs int `json:"needs"`
	// Teams is how many there are to choose from, if any.
	Teams int `json:"teams,omitempty"`
}

// An Entrant is a player who has joined, and the team that they chose, if any.
type Entrant struct {
	Seat int  `json:"seat"`
	Team Team `json:"team,omitempty"`
}

// Side returns who shares the entrant's board in a race: their team, by its number, or
// else their seat.
func (e Entrant) Side() int {
	if e.Team != NoTeam {
		return int(e.Team)
	}
	return e.Seat
}

// Open starts the countdown, or waits for a scheduled start. The host is in from the first.
func (l *Lobby) Open(t *engine.Turn, startsAt time.Time, countdown time.Duration) {
	if startsAt.After(t.Now) {
		countdown = startsAt.Sub(t.Now)
	}
	t.Wait(countdown)
	if t.HasHost() {
		l.Entrants = []Entrant{{Seat: engine.HostSeat}}
		t.Acknowledge(text.New("lobby.opened"))
	}
}

// Valid reports whether a loaded lobby is whole.
func (l *Lobby) Valid() bool {
	return l.Needs > 0 && l.Teams >= 0 && l.Teams <= MaxTeams && len(l.Entrants) <= MaxPlayers &&
		!slices.ContainsFunc(l.Entrants, func(e Entrant) bool { return e.Seat < 0 || e.Team < 0 || int(e.Team) > l.Teams })
}

// present returns the entrants, less those whose seats are vacant.
func (l *Lobby) present(t *engine.Turn) []Entrant {
	return slices.DeleteFunc(slices.Clone(l.Entrants), func(e Entrant) bool { return t.IsVacant(e.Seat) })
}

// Seats returns those of the entrants who are present.
func (l *Lobby) Seats(t *engine.Turn) (seats []int) {
	for _, e := range l.present(t) {
		seats = append(seats, e.Seat)
	}
	return seats
}

// Vacate frees the places of the entrants whose seats are vacant.
func (l *Lobby) Vacate(t *engine.Turn) { l.Entrants = l.present(t) }

// Expire begins the event, or reports that it has folded for want of players.
func (l *Lobby) Expire(t *engine.Turn, begin func(*engine.Turn)) (folded bool) {
	if len(l.present(t)) < l.Needs {
		t.ReportTurnout(0)
		return true
	}
	begin(t)
	return false
}

// Play makes a move in the lobby, which may begin the event. A stop is the caller's to make.
func (l *Lobby) Play(t *engine.Turn, move engine.Move, begin func(*engine.Turn)) error {
	switch move.Verb {
	case engine.Join:
		return l.join(t, move.Arg)
	case engine.Leave:
		return l.leave(t)
	case startNow:
		if err := CheckHost(t); err != nil {
			return err
		}
		if len(l.present(t)) < l.Needs {
			return text.New("lobby.too_few").Count(l.Needs).Err()
		}
		t.Acknowledge(text.New("lobby.started"))
		begin(t)
		return nil
	case engine.Guess, engine.Hint:
		return engine.RefuseAsChat(text.New("lobby.not_begun"))
	}
	return engine.ErrStale
}

// CheckHost refuses anybody but the host or a moderator.
func CheckHost(t *engine.Turn) error {
	if t.MayStop() {
		return nil
	}
	return onlyHost(t).Err()
}

func onlyHost(t *engine.Turn) text.Message {
	if t.HasHost() && !t.IsVacant(engine.HostSeat) {
		return text.New("lobby.only_host").Nest("Host", t.NameAt(engine.HostSeat))
	}
	return text.New("lobby.only_moderator")
}

// ErrFull refuses a player for whom an event has no room.
var ErrFull = text.New("lobby.full").Count(MaxPlayers).Err()

// ErrNotIn refuses to let somebody leave an event that they are not in.
var ErrNotIn = text.New("lobby.not_in").Err()

func (l *Lobby) find(seat int) int {
	return slices.IndexFunc(l.Entrants, func(e Entrant) bool { return e.Seat == seat })
}

// join is given the Arg of a Join, which is the Team that was chosen, if any.
func (l *Lobby) join(t *engine.Turn, chosen string) error {
	number, _ := strconv.Atoi(chosen)
	team, i := Team(number), l.find(t.Seat())
	switch {
	case t.WasRemoved():
		return ErrRemoved
	case number < 0 || number > l.Teams:
		return engine.ErrStale
	case i >= 0 && (team == NoTeam || team == l.Entrants[i].Team):
		return text.New("lobby.already_in").Err()
	case i >= 0:
		l.Entrants[i].Team = team
	case len(l.Entrants) >= MaxPlayers:
		return ErrFull
	default:
		l.Entrants = append(l.Entrants, Entrant{t.SeatOrJoin(), team})
	}
	if team == NoTeam {
		t.Tell(text.New("lobby.joined").With("Start", t.Span().Countdown()))
	} else {
		t.Tell(text.New("lobby.joined_team").Nest("Team", team.Name()).With("Start", t.Span().Countdown()))
	}
	return nil
}

func (l *Lobby) leave(t *engine.Turn) error {
	i := l.find(t.Seat())
	if i < 0 {
		return ErrNotIn
	}
	l.Entrants = slices.Delete(l.Entrants, i, i+1)
	t.Tell(text.New("lobby.left"))
	return nil
}
