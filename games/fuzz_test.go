package games_test

import (
	"strings"
	"testing"
	"unicode"

	"parlor/games/layout"
	"parlor/games/model"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/pack"
	"parlor/games/screen"
)

func FuzzGuess(f *testing.F) {
	for _, seed := range [][2]string{
		{"planet", "e"}, {"don't panic", "Don’t panic "}, {"t-shirt", "t shirt"}, {"café", "e\u0301"}, {"straße", "ß"},
		{"किताब", "कि"}, {"日本語", "本日語"}, {"שלום", "ם"}, {"ox", "０１２"}, {"a'b", "```\xff"}, {"ox", "99999999999999999999"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, word, text string) {
		s := gametest.NewServer(t)
		engine.IsBareGuess(text)
		tables := []*gametest.Game{s.Bagels(1, 7), s.Bagels(3, 123)}
		set, err := games.All.Start(engine.Setup{Game: "hangman", Options: engine.Options{"mode": "myword", "word": word}}, s.As(ann))
		if err == nil {
			// Whatever can be set can be won, by typing it as it was set.
			(&gametest.Game{Server: s, Match: gametest.Reload(t, set.Match)}).Guess(bob, word).Shows("solved it!")
			tables = append(tables, &gametest.Game{Server: s, Match: set.Match})
		} else if pack.CheckWord(word) == nil {
			gametest.WantRefusal(t, err, "isn't allowed")
		}

		for _, g := range tables {
			if _, err := gametest.Reload(t, g.Match).Play(gametest.Typed(text), s.As(bob)); err != nil {
				g.Refuses(bob, gametest.Typed(text), "")
				continue
			}
			g.Guess(bob, text).CheckBoards()
			g.Refuses(bob, gametest.Typed(text), "") // Nothing costs twice.
		}
	})
}

func FuzzLoad(f *testing.F) {
	for name := range savedStates {
		f.Add(readSaved(f, name), uint8(2))
		f.Add(readSaved(f, name), uint8(0))
	}
	moves := []engine.Move{gametest.Typed("e"), gametest.Typed("planet"), gametest.Typed("431"), gametest.Typed("7"), {Verb: engine.Hint}, {Verb: engine.Stop}, {Verb: "skip"}, {Verb: "decline"}, {Verb: "join"}, {Verb: "leave"}, {Verb: "start"}, {Verb: "throw", Arg: "rock"}}
	f.Fuzz(func(t *testing.T, state []byte, seats uint8) {
		load := func() (*engine.Match, error) { return games.All.Load(state, []model.Player{ann, bob, cy}[:seats%4]) }
		match, err := load()
		if err != nil {
			if strings.Contains(err.Error(), "planet") {
				t.Fatalf("the error gives the word away: %v", err)
			}
			return
		}
		s := gametest.NewServer(t)
		for _, scene := range gametest.Scenes {
			match.Board(scene)
		}
		for i, move := range append(moves, moves...) {
			match, _ = load()
			env := s.As([]model.Player{ann, bob}[i/len(moves)])
			match.Accepts(move, env)
			if _, err := match.Play(move, env); err != nil {
				gametest.WantRefusal(t, err, "")
			}
			match.Board(gametest.Scenes[i%len(gametest.Scenes)])
			env = s.As(model.Player{})
			env.Now = gametest.Noon.Add(2 * engine.Day)
			match.Expire(env)
			match.Board(gametest.Scenes[i%len(gametest.Scenes)])
		}
	})
}

func FuzzUse(f *testing.F) {
	for _, seed := range [][3]string{
		{"hangman", "again", "headstart,animals,hard,true"}, {"hangman", "again", "myword,,,"}, {"hangman", "again", ",@everyone,,,,"}, {"hangman", "again", ",0⚇0"},
		{"bagels", "again", "3,true"}, {"bagels", "review", "111l05a"}, {"hangman", "review", "en,animals,h,_B_A-_.Ak!aBgZ="}, {"gamenight", "again", "both,20"}, {"rps", "throw", "rock"},
		{"gamenight", "again", "both,3,teams,,,,,4"}, {"gamenight", "report", "1"}, {"gamenight", "play", ""}, {"tournament", "again", "1"}, {"tournament", "throw", "rock"},
		{"duel", "rematch", "1,2,3"}, {"duel", "rematch", "1,1,3"}, {"daily", "share", "bagels 2026-03-02"}, {"daily", "again", ""}, {"chess", "", ""},
	} {
		f.Add(seed[0], seed[1], seed[2])
	}
	f.Fuzz(func(t *testing.T, game, verb, arg string) {
		s := gametest.NewServer(t)
		s.Start(ann, "daily", engine.Options{"game": "bagels"}).Solve(ann)
		outcome, err := games.All.Use(game, engine.Move{Verb: screen.Verb(verb), Arg: arg}, s.As(ann))
		if outcome.Match != nil || outcome.Results != nil {
			t.Fatalf("a control with no match gives %+v", outcome)
		}
		if err == nil && outcome.Start != nil {
			games.All.Slots(*outcome.Start, s.As(ann))
			outcome, err = games.All.Start(*outcome.Start, s.As(ann))
		}
		switch {
		case err != nil:
			// A refusal may quote the player's own emoji, even in the look that has none.
			sentence := strings.Map(func(r rune) rune {
				if r > unicode.MaxASCII && strings.ContainsRune(arg, r) {
					return '?'
				}
				return r
			}, gametest.WantRefusal(t, err, "").Sentence)
			gametest.CheckBoard(t, screen.New(sentence), layout.Text)
		case outcome.Reply != nil:
			gametest.CheckBoard(t, *outcome.Reply, s.Look)
		case outcome.Match != nil:
			g := &gametest.Game{Server: s, Match: outcome.Match}
			g.CheckBoards()
			g.Expire()
			g.CheckBoards()
		case outcome.Form == nil:
			t.Fatal("the control gets no answer")
		}
	})
}
