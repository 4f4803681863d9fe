package race

import (
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/round"
)

// extraRounds are the most puzzles that a level pair plays on for in a knockout. Then it
// goes by lot, so that two players cannot hold everybody up.
const extraRounds = 2

// A Pair is a race with two seats, over one puzzle or several.
type Pair struct {
	Tally
	// ID tells the pair from every other of its Contest.
	ID int `json:"id"`
	// Number is what the Contest's Number was when this pair was last dealt a puzzle.
	Number int         `json:"number"`
	Race   Race        `json:"race"`
	Deal   round.Round `json:"deal"`
}

// A Tally is how a pair stands. It holds no secret.
type Tally struct {
	Seats [2]int `json:"seats"`
	Score [2]int `json:"score"`
	// Dealt counts the puzzles that the pair has had.
	Dealt int `json:"dealt"`
	// IsLast tells that the pair is a duel or a final.
	IsLast bool   `json:"last,omitempty"`
	End    Ending `json:"end,omitempty"`
	// Winner is a seat, or engine.NoSeat. Points are what the win paid.
	Winner int `json:"winner"`
	Points int `json:"points,omitempty"`
}

// An Ending is why a pair is over. Its value is stored.
type Ending string

// The endings. Only the first three have a Winner.
const (
	Won       Ending = "won"
	Forfeited Ending = "forfeited"
	ByLot     Ending = "by lot"
	Tied      Ending = "tied"
	Deserted  Ending = "deserted"
	CalledOff Ending = "called off"
)

func newPair(code engine.MatchCode, seats [2]int, isLast bool) *Pair {
	p := &Pair{Tally: Tally{Seats: seats, IsLast: isLast, Winner: engine.NoSeat}, Race: Race{Code: code}}
	for _, seat := range seats {
		p.Race.Racers = append(p.Race.Racers, Racer{Entrant: lobby.Entrant{Seat: seat}})
	}
	return p
}

// Over reports whether the pair has no more puzzles to play.
func (p *Pair) Over() bool { return p.End != "" }

func (p *Pair) isOpen() bool { return !p.Deal.Over() }

// sideOf returns where a seat is in Seats and Score.
func (t Tally) sideOf(seat int) int { return max(slices.Index(t.Seats[:], seat), 0) }

func (t Tally) opponentOf(seat int) int { return t.Seats[1-t.sideOf(seat)] }

// judge scores a puzzle that has ended, and ends the pair if that decides it. Whoever
// made no guess has walked away.
func (p *Pair) judge(t *engine.Turn, bestOf int, knockout bool) {
	tries := p.Race.results()
	if len(tries) > 0 && tries[0].Solved {
		p.Score[p.sideOf(tries[0].Seat)]++
	}
	lead, left := p.Score[0]-p.Score[1], max(bestOf-p.Dealt, 0)
	switch {
	case len(tries) == 0:
		p.End = Deserted
	case len(tries) == 1:
		p.End, p.Winner = Forfeited, tries[0].Seat
	case lead > left:
		p.End, p.Winner = Won, p.Seats[0]
	case -lead > left:
		p.End, p.Winner = Won, p.Seats[1]
	case left == 0 && !knockout:
		p.End = Tied
	case p.Dealt >= bestOf+extraRounds:
		p.End, p.Winner = ByLot, p.Seats[t.Random.IntN(len(p.Seats))]
	}
}
