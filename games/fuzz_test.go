package games

import (
	"strings"
	"testing"

	"parlor/games/internal/pack"
)

func FuzzGuess(f *testing.F) {
	for _, seed := range [][2]string{
		{"planet", "e"}, {"don't panic", "Don’t panic "}, {"t-shirt", "t shirt"}, {"café", "e\u0301"}, {"straße", "ß"},
		{"किताब", "कि"}, {"日本語", "本日語"}, {"שלום", "ם"}, {"ox", "０１２"}, {"a'b", "```\xff"}, {"ox", "99999999999999999999"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, word, text string) {
		s := newServer(t)
		IsBareGuess(text)
		tables := []*table{s.bagels(1, 7), s.bagels(3, 123)}
		set, err := Start(Setup{Game: hangmanName, Options: Options{"mode": modeMyWord, "word": word}}, s.as(ann))
		if err == nil {
			// Whatever can be set can be won, by typing it as it was set.
			(&table{s, reload(t, set.Match)}).guess(bob, word).shows("solved it!")
			tables = append(tables, &table{s, set.Match})
		} else if pack.CheckWord(word) == nil {
			wantRefusal(t, err, "isn't allowed")
		}

		for _, g := range tables {
			if _, err := reload(t, g.match).Play(typed(text), s.as(bob)); err != nil {
				g.refuses(bob, typed(text), "")
				continue
			}
			g.guess(bob, text).checkBoards()
			g.refuses(bob, typed(text), "") // Nothing costs twice.
		}
	})
}

func FuzzLoad(f *testing.F) {
	for name := range savedStates {
		f.Add(readSaved(f, name), uint8(2))
		f.Add(readSaved(f, name), uint8(0))
	}
	moves := []Move{typed("e"), typed("planet"), typed("431"), typed("7"), {Verb: Hint}, {Verb: Stop}, {Verb: skip}, {Verb: decline}, {Verb: throw, Arg: "rock"}}
	f.Fuzz(func(t *testing.T, state []byte, seats uint8) {
		load := func() (*Match, error) { return Load(state, []Player{ann, bob, cy}[:seats%4]) }
		match, err := load()
		if err != nil {
			if strings.Contains(err.Error(), "planet") {
				t.Fatalf("the error gives the word away: %v", err)
			}
			return
		}
		s := newServer(t)
		for _, scene := range scenes {
			match.Board(scene)
		}
		for i, move := range append(moves, moves...) {
			match, _ = load()
			env := s.as([]Player{ann, bob}[i/len(moves)])
			match.Accepts(move, env)
			if _, err := match.Play(move, env); err != nil {
				wantRefusal(t, err, "")
			}
			match.Board(scenes[i%len(scenes)])
			env = s.as(Player{})
			env.Now = noon.Add(2 * day)
			match.Expire(env)
			match.Board(scenes[i%len(scenes)])
		}
	})
}

func FuzzUse(f *testing.F) {
	for _, seed := range [][3]string{
		{"hangman", "again", "headstart,animals,hard,true"}, {"hangman", "again", "myword,,,"}, {"hangman", "again", ",@everyone,,,,"},
		{"bagels", "again", "3,true"}, {"bagels", "review", "111l05a"}, {"gamenight", "again", "both,20"}, {"rps", "throw", "rock"},
		{"duel", "rematch", "1,2,3"}, {"duel", "rematch", "1,1,3"}, {"daily", "share", "bagels 2026-03-02"}, {"daily", "again", ""}, {"chess", "", ""},
	} {
		f.Add(seed[0], seed[1], seed[2])
	}
	f.Fuzz(func(t *testing.T, game, verb, arg string) {
		s := newServer(t)
		s.start(ann, dailyName, Options{"game": bagelsName}).solve(ann)
		outcome, err := Use(game, Move{Verb: Verb(verb), Arg: arg}, s.as(ann))
		if outcome.Match != nil || outcome.Results != nil {
			t.Fatalf("a control with no match gives %+v", outcome)
		}
		if err == nil && outcome.Start != nil {
			Slots(*outcome.Start, s.as(ann))
			outcome, err = Start(*outcome.Start, s.as(ann))
		}
		switch {
		case err != nil:
			checkBoard(t, Board{Text: wantRefusal(t, err, "").Sentence}, Text)
		case outcome.Reply != nil:
			checkBoard(t, *outcome.Reply, s.Look)
		case outcome.Match != nil:
			g := &table{s, outcome.Match}
			g.checkBoards()
			g.expire()
			g.checkBoards()
		case outcome.Form == nil:
			t.Fatal("the control gets no answer")
		}
	})
}
