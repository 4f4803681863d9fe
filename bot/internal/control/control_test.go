package control

import (
	"testing"

	"parlor/games/engine"
)

// These ids are on messages that have been sent, so they must always read the same.
func TestReleasedControlsStillRead(t *testing.T) {
	for customID, want := range map[string]ID{
		"1:hangman:zz:0:guess:1":                   {engine.Control{Game: "hangman", Verb: engine.Guess, Arg: "1"}, 1295},
		"1:duel:a:3:throw:rock":                    {engine.Control{Game: "duel", Round: 3, Verb: "throw", Arg: "rock"}, 10},
		"1:hangman:0:0:again:headstart,food,,true": {engine.Control{Game: "hangman", Verb: "again", Arg: "headstart,food,,true", Lasting: true}, 0},
		"1:page:0:2::ff,rps,week":                  {engine.Control{Game: "page", Round: 2, Arg: "ff,rps,week", Lasting: true}, 0},
		"1:season:0:4:true:Term 2: spring":         {engine.Control{Game: "season", Round: 4, Verb: "true", Arg: "Term 2: spring", Lasting: true}, 0},
	} {
		got, ok := Parse(customID)
		if !ok || got != want || got.String() != customID {
			t.Errorf("%s reads as %#v, %t; want %#v", customID, got, ok, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"1:hangman:zz:0:guess:1", "1:page:0:-1::a:b", "1:::::", "2:a:0:0::", "1:a:zzzzzzzzzzzzzz:0::", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, customID string) {
		if first, ok := Parse(customID); ok {
			if second, ok := Parse(first.String()); !ok || second != first {
				t.Errorf("%q reads as %#v, and then as %#v", customID, first, second)
			}
		}
	})
}
