package tournament

import (
	"math/bits"
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/rps/rules"
	"parlor/games/text"
)

// What a place in a bracket holds, if not a seat. These values are stored.
const (
	// nobody is a bye, or what is left of a pairing whose players both stayed away.
	nobody = engine.NoSeat
	// pending is the winner of a pairing that is still being played.
	pending = -2
)

// A bracket lists the field of each round so far, from the first. Neighbours are
// paired, and their winner has their place in the next field. The last field is
// that of the winners of the round being played.
type bracket [][]int

// newBracket spreads the byes out, so that none meets another.
func newBracket(seats []int) bracket {
	pairings := 1 << (bits.Len(uint(len(seats)-1)) - 1)
	byes := 2*pairings - len(seats)
	var field []int
	for i := range pairings {
		if i*byes%pairings < byes {
			field, seats = append(field, seats[0], nobody), seats[1:]
		} else {
			field, seats = append(field, seats[:2]...), seats[2:]
		}
	}
	b := bracket{field}
	b.nextRound()
	return b
}

func (b bracket) valid() bool {
	if len(b) < 2 || len(b[0]) > lobby.MaxPlayers || bits.OnesCount(uint(len(b[0]))) != 1 {
		return false
	}
	for i, field := range b {
		if len(field) == 0 || len(field) != len(b[0])>>i || slices.Min(field) < pending {
			return false
		}
	}
	return true
}

// number returns that of the round being played, from 1.
func (b bracket) number() int     { return len(b) - 1 }
func (b bracket) winners() []int  { return b[len(b)-1] }
func (b bracket) isAtFinal() bool { return len(b.winners()) == 1 }

// pair returns the seats of a round's pairing, by side.
func (b bracket) pair(number, i int) [2]int { return [2]int(b[number-1][2*i:]) }

// nextRound pairs the winners. Whoever has no opponent goes through.
func (b *bracket) nextRound() {
	var winners []int
	for pair := range slices.Chunk(b.winners(), 2) {
		if slices.Contains(pair, nobody) {
			winners = append(winners, slices.Max(pair))
		} else {
			winners = append(winners, pending)
		}
	}
	*b = append(*b, winners)
}

func (b bracket) undecided() (pairings []int) {
	for i, winner := range b.winners() {
		if winner == pending {
			pairings = append(pairings, i)
		}
	}
	return pairings
}

// byes counts the players who go through this round with no opponent.
func (b bracket) byes() (n int) {
	for i, winner := range b.winners() {
		if pair := b.pair(b.number(), i); winner >= 0 && slices.Contains(pair[:], nobody) {
			n++
		}
	}
	return n
}

func (b bracket) decide(i int, winner rules.Side) {
	if winner == rules.Nobody {
		b.winners()[i] = nobody
	} else {
		b.winners()[i] = b.pair(b.number(), i)[winner]
	}
}

// A place is where in the bracket a player is, or went out.
type place struct {
	number, pairing int
	side            rules.Side
}

// find returns a seat's place in the last round that it reached.
func (b bracket) find(seat int) (_ place, found bool) {
	for number := b.number(); number > 0 && seat >= 0; number-- {
		if slices.Contains(b[number-1], seat) {
			return b.placeIn(number, seat), true
		}
	}
	return place{}, false
}

// placeIn returns a seat's place in a round that it reached.
func (b bracket) placeIn(number, seat int) place {
	i := max(slices.Index(b[number-1], seat), 0)
	return place{number, i / 2, rules.Side(i % 2)}
}

func (b bracket) isBye(at place) bool {
	return b.pair(at.number, at.pairing)[at.side.Other()] == nobody
}

func (b bracket) winnerAt(at place) int { return b[at.number][at.pairing] }

func (b bracket) isStillIn(seat int) bool {
	at, found := b.find(seat)
	return found && (b.winnerAt(at) == pending || b.winnerAt(at) == seat)
}

// withdraw takes out the player at a place, who is still in.
func (b bracket) withdraw(at place) {
	if b.winnerAt(at) == pending {
		b.decide(at.pairing, at.side.Other())
	} else {
		b.decide(at.pairing, rules.Nobody)
	}
}

func (b bracket) roundName(number int) text.Message {
	switch field := len(b[number-1]); field {
	case 2:
		return text.New("tournament.final")
	case 4:
		return text.New("tournament.semi_finals")
	case 8:
		return text.New("tournament.quarter_finals")
	default:
		return text.New("tournament.round_of").Count(field)
	}
}
