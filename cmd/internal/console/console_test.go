package console

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

// play performs the lines of a transcript that start with "> ", and compares the rest.
func (f *fixture) play(transcript string) {
	f.t.Helper()
	got := "\n"
	for line := range strings.Lines(transcript) {
		if typed, ok := strings.CutPrefix(line, "> "); ok {
			screen, err := f.Do(f.ctx, typed)
			if err != nil {
				screen = "! " + err.Error() + "\n"
			}
			got += line + screen
		}
	}
	if diff := cmp.Diff(transcript, got); diff != "" {
		f.t.Errorf("transcript (-want +got):\n%s", diff)
	}
}

func TestTwoGamesInAChannel(t *testing.T) {
	f := setUp(t)
	f.play(`
> hello
> /board letter game
#2 Parlor
Ends in 30 minutes
[A-M: A E]

#3 Parlor (private)
Go on.
> :wait 29m
> :as bob
Now @bob in #general.
> /board kind:digits
#4 Parlor
Ends in 1 minute
[Guess] [Play again]

#5 Parlor (private)
Go on.
> e
#2 Parlor (edited)
bob guessed e
[A-M: A E]
> e
> 123
#4 Parlor (edited)
bob guessed 123
[Guess] [Play again]
> :say 456
> :reply #2 :)
#2 Parlor (edited)
bob guessed :)
[A-M: A E]
> :pick e
#2 Parlor (edited)
letter[e]
[A-M: A E]
> :press play AGAIN #4
#4 Parlor (edited)
again[]
[Guess] [Play again]
> :press Guess #2
! that message has no "Guess" button
> :reply #3 peek
! you see no message #3 here
`)
	f.Channel().DeleteMessage(f.Board().ID)
	f.play(`
> :as player
Now @player in #general.

#4 was deleted.
`)
}

func TestForms(t *testing.T) {
	f := setUp(t)
	must(f.Do(f.ctx, "/board digits"))
	const form = `Form: Your guess
  Number: 123
  Note (optional): ...
Type your answers on one line, with | between them.
`
	f.play(`
> :press guess
` + form + `> 12
! "Number" takes 3 characters, not 2
> 012 | a | b
#3 Parlor (private)
["012" "a | b"]
> :fill 123
! no form is open
> :press [Guess]
` + form + `> :fill 345
#4 Parlor (private)
["345" ""]
`)
}

func TestPlaces(t *testing.T) {
	setUp(t).play(`
> :thread Side quest
Now @player in #general > Side quest.
> :say hi
> :dm
Now @player in DM.
> /board digits
#1 Parlor
Ends in 30 minutes
[Guess] [Play again]

#2 Parlor (private)
Go on.
> :as @Bob
Now @Bob in DM.
> :screen
Nothing has been said here.
> :admin on
! that needs a server: leave the DM with :in general
> :in side quest
Now @Bob in #general > Side quest.
> :screen
#1 player
hi
> /admin pack add
#2 Parlor (private)
Admins only.
> :server Other
Now @Bob in #general of Other.
> :in #Games
Now @Bob in #games of Other.
`)
}

func TestCommandLines(t *testing.T) {
	f := setUp(t)
	for line, want := range map[string]string{
		`/ECHO`:                              `Got`,
		`/echo head start @bob 3 ice  cream`: `Got mode=headstart; who=@bob; best_of=3; text=ice cream;`,
		`/echo text: ice cream best_of:1`:    `Got text=ice cream; best_of=1;`,
		`/echo bob mode:headstart`:           `Got who=@bob; mode=headstart;`,
		`/echo text:"who:  me" who:Parlor`:   `Got text=who:  me; who=@Parlor;`,
		`/echo text:“a b”`:                   `Got text=a b;`,
		`/echo text:don't "panic note:now`:   `Got text=don't "panic note:now;`,
		`/echo who:bob`:                      `(pings @bob)` + "\nGot who=@bob;",
		`:suggest /echo text:an`:             "Suggestions:\n  animals (theme:1)",
		`/`:                                  `there is no / here; :help lists the commands`,
		`/nope`:                              `there is no /nope here; :help lists the commands`,
		`/admin pack drop it`:                `/admin pack goes on with one of: add`,
		`/board`:                             `/board needs "kind": letters, digits`,
		`/board chess`:                       `"kind" must be one of its choices: letters, digits`,
		`/board knd:digits`:                  `/board has no option "knd"; it has: kind`,
		`/board x kind:digits`:               `/board has no option left for "x"`,
		`/echo best_of:many`:                 `"best_of" takes a whole number`,
		`/echo who:`:                         `a name takes 1 to 32 characters`,
		`/admin pack add file:.`:             `. is not a file`,
		`:frob`:                              `there is no :frob; :help lists what you can type`,
		`:press`:                             `type it like this: :press LABEL [#N]`,
		`:press Nope`:                        `no message here has a "Nope" button`,
		`:pick Z`:                            `nothing here offers "Z"`,
		`:as parlor`:                         `Parlor is the bot: pick another name`,
		`:wait -1h`:                          `such as 90s, 30m, 1h30m or 2d`,
		`:save`:                              `no message here has a file`,
		`:say ` + strings.Repeat("x", 2001):  `this one has 2001`,
		`/echo text:` + strings.Repeat("x", 6001): `"text" takes 1 to 6000 characters, not 6001`,
	} {
		got, err := f.Do(f.ctx, line)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(strings.TrimSpace(got), want) {
			t.Errorf("%.50s: got %q, want it to end in %q", line, got, want)
		}
	}
}

func TestFiles(t *testing.T) {
	f := setUp(t)
	check(os.WriteFile(filepath.Join(f.dir, "my words.csv"), []byte("comet\r\nstar\r\n"), 0o600))
	f.play(`
> /admin pack add channel:#games file:./my words.csv
#1 Parlor (private)
For #games
File: my words.csv (:save keeps it)
COMET
STAR
> :save
Saved my words-2.csv.
`)
	for name, want := range map[string]string{"my words.csv": "comet\r\nstar\r\n", "my words-2.csv": "COMET\r\nSTAR\r\n"} {
		if got := string(must(os.ReadFile(filepath.Join(f.dir, name)))); got != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
	if _, err := f.Do(f.ctx, "/admin pack add file:absent.csv"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("attaching a missing file: %v", err)
	}
}

func TestRunFromAPipe(t *testing.T) {
	script := "\uFEFF/echo text:é\r\n\r\n" + strings.Repeat("x", 2*maxLine) + "\r\n:no\x1b[2J\r\n:as bob"
	want := `player in #general> /echo text:é
#1 Parlor
Got text=é;

player in #general>
player in #general> ` + strings.Repeat("x", 200) + `...
! that line is too long: a message takes at most 2000 characters

player in #general> :no[2J
! there is no :no[2J; :help lists what you can type

player in #general> :as bob
Now @bob in #general.

`
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(script))
	for _, input := range []string{script, utf16} {
		f := setUp(t)
		var out strings.Builder
		check(f.Run(f.ctx, strings.NewReader(input), &out))
		_, got, _ := strings.Cut(out.String(), welcome+"\n")
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("output (-want +got):\n%s", diff)
		}
	}
}

func TestHowRunEnds(t *testing.T) {
	f := setUp(t)
	check(f.Run(f.ctx, strings.NewReader(":quit\n:as bob\n"), io.Discard))
	if f.Seat().User.Name != "player" {
		t.Error("a line after :quit was performed")
	}

	silent, w := io.Pipe()
	cancelled, cancel := context.WithCancel(f.ctx)
	cancel()
	check(f.Run(cancelled, silent, io.Discard))
	check(w.Close())

	crashed := errors.New("crashed")
	f.opts.Settle = func(context.Context) error { return crashed }
	if err := f.Run(f.ctx, strings.NewReader("hi\n"), io.Discard); !errors.Is(err, crashed) {
		t.Errorf("Run with a bot that has crashed: %v", err)
	}
}

func TestCompletion(t *testing.T) {
	f := setUp(t)
	must(f.Do(f.ctx, "/board digits"))
	for line, want := range map[string]string{
		"/b":                 "/board ",
		"/board d":           "/board digits ",
		"/board k":           "/board kind:",
		"/board kind:l":      "/board kind:letters ",
		"/admin ":            "/admin pack ",
		"/admin pack add f":  "/admin pack add file:",
		":s":                 ":s",
		":sc":                ":screen ",
		":press pl":          ":press Play again ",
		"plain text goes on": "plain text goes on",
	} {
		if got, _ := f.complete(line); got != want {
			t.Errorf("complete(%q) = %q, want %q", line, got, want)
		}
	}
}
