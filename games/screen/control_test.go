package screen

import (
	"testing"
)

// These ids are on messages that have been sent, so they must always read the same.
func TestReleasedControlsStillRead(t *testing.T) {
	for customID, want := range map[string]Control{
		"1:hangman:zz:0:guess:1":                   {Game: "hangman", Verb: "guess", Arg: "1", Session: 1295},
		"1:duel:a:3:throw:rock":                    {Game: "duel", Round: 3, Verb: "throw", Arg: "rock", Session: 10},
		"1:hangman:0:0:again:headstart,food,,true": {Game: "hangman", Verb: "again", Arg: "headstart,food,,true", Lasting: true},
		"1:page:0:2::ff,rps,week":                  {Game: "page", Round: 2, Arg: "ff,rps,week", Lasting: true},
		"1:season:0:4:true:Term 2: spring":         {Game: "season", Round: 4, Verb: "true", Arg: "Term 2: spring", Lasting: true},
	} {
		got, ok := ParseControl(customID)
		if !ok || got != want || got.ID() != customID {
			t.Errorf("%s reads as %#v, %t; want %#v", customID, got, ok, want)
		}
	}
}

func FuzzParseControl(f *testing.F) {
	for _, seed := range []string{"1:hangman:zz:0:guess:1", "1:page:0:-1::a:b", "1:::::", "2:a:0:0::", "1:a:zzzzzzzzzzzzzz:0::", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, customID string) {
		if first, ok := ParseControl(customID); ok {
			if second, ok := ParseControl(first.ID()); !ok || second != first {
				t.Errorf("%q reads as %#v, and then as %#v", customID, first, second)
			}
		}
	})
}
