package rules

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"parlor/games/internal/proptest"
)

func TestBeats(t *testing.T) {
	beats := map[Throw]Throw{Rock: Scissors, Scissors: Paper, Paper: Rock}
	for _, a := range Throws() {
		for _, b := range Throws() {
			if got := a.Beats(b); got != (beats[a] == b) {
				t.Errorf("%s.Beats(%s) = %v", a, b, got)
			}
		}
	}
}

// Pairs are counted, so that a throw which follows from the last one fails too.
func TestRandomIsUniform(t *testing.T) {
	const each, bound = 5000, 26.1 // chi-squared at p = 0.001
	random, pairs := proptest.Random(2), map[[2]Throw]float64{}
	for range 9 * each {
		pairs[[2]Throw{Random(random), Random(random)}]++
	}
	var chi float64
	for _, n := range pairs {
		chi += (n - each) * (n - each) / each
	}
	if len(pairs) != 9 || chi > bound {
		t.Errorf("chi-squared %.1f over %v", chi, pairs)
	}
}

var throwsByInitial = map[byte]Throw{'r': Rock, 'p': Paper, 's': Scissors}

// playDuel reads steps such as "cr", the challenger's rock, and "ol", the opponent leaving.
func playDuel(t *testing.T, bestOf int, steps string) *Duel {
	t.Helper()
	d := NewDuel(bestOf)
	for step := range strings.FieldsSeq(steps) {
		side := Side(strings.IndexByte("co", step[0]))
		switch throw := throwsByInitial[step[1]]; {
		case step == "timeout":
			d.Expire()
		case step == "stop":
			d.Leave(Challenger)
			d.Leave(Opponent)
		case step[1] == 'l':
			d.Leave(side)
		default:
			if err := d.Throw(side, throw); err != nil {
				t.Fatalf("%s, at %s: %v", steps, step, err)
			}
		}
	}
	return d
}

func TestDuelEndings(t *testing.T) {
	for _, c := range []struct {
		bestOf        int
		steps         string
		over, forfeit bool
		winner        Side
	}{
		{1, "cr os", true, false, Challenger},
		{1, "cr or", false, false, Nobody},
		{1, "cr or op cr", true, false, Opponent},
		{3, "cr os cr op", false, false, Nobody},
		{3, "cr os cr op cp or", true, false, Challenger},
		{5, "cr op cr op", false, false, Nobody},
		{5, "cr op cr op cr op", true, false, Opponent},
		{3, "timeout", true, false, Nobody},
		{3, "cr timeout", true, false, Nobody},
		{3, "cr ol", true, false, Nobody},
		{3, "cl", true, false, Nobody},
		{3, "or timeout", true, true, Opponent},
		{3, "cr op cr timeout", true, true, Challenger},
		{3, "cr os timeout", true, false, Nobody},
		{3, "cr os cl", true, true, Opponent},
		{3, "cr os stop", true, false, Nobody},
	} {
		if v := playDuel(t, c.bestOf, c.steps).View(); v.Over != c.over || v.Forfeit != c.forfeit || v.Winner != c.winner {
			t.Errorf("%+v: got %+v", c, v)
		}
	}
}

func TestAThrowIsFinalAndHidden(t *testing.T) {
	d := playDuel(t, 1, "cr")
	if err := d.Throw(Challenger, Paper); !errors.Is(err, ErrThrown) {
		t.Errorf("a second throw: %v", err)
	}
	if other := playDuel(t, 1, "cs").View(); d.View() != other {
		t.Errorf("rock looks like %+v, scissors like %+v", d.View(), other)
	}
	if err := d.Throw(Opponent, Paper); err != nil || d.View().Last != [2]Throw{Rock, Paper} {
		t.Errorf("got %v, %+v", err, d.View())
	}
	if err := d.Throw(Opponent, Paper); !errors.Is(err, ErrOver) {
		t.Errorf("a throw after the end: %v", err)
	}
}

func TestImpossibleDuelsDoNotLoad(t *testing.T) {
	for _, saved := range []string{
		`{}`, `7`, `{"best_of":2}`, `{"best_of":3,"played":1}`, `{"best_of":3,"played":-1}`,
		`{"best_of":3,"pending":["rock","rock"]}`, `{"best_of":3,"pending":["lizard",""]}`,
	} {
		if json.Unmarshal([]byte(saved), new(Duel)) == nil {
			t.Errorf("%s was loaded", saved)
		}
	}
}
