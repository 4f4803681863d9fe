package games_test

import (
	"testing"

	"parlor/games/engine"
	"parlor/games/model"

	"parlor/games"
	"parlor/games/internal/gametest"
)

// BenchmarkHangmanMove is all that the games do for one guess, midway through a
// game of three players.
func BenchmarkHangmanMove(b *testing.B) {
	g := gametest.NewServer(b).Hangman("lighthouse").Guess(ann, "e", "t").Guess(bob, "o", "a").Guess(cy, "s")
	state, players, env := gametest.Save(b, g.Match), g.Match.Players(), g.As(ann)
	b.ReportAllocs()
	for b.Loop() {
		match, err := games.All.Load(state, players)
		if err != nil {
			b.Fatal(err)
		}
		if _, err := match.Play(gametest.Typed("h"), env); err != nil {
			b.Fatal(err)
		}
		if _, err := match.Save(); err != nil {
			b.Fatal(err)
		}
		match.Board(engine.Scene{Colour: true})
	}
}

// BenchmarkStart starts, saves and draws a game in a channel that has played many.
func BenchmarkStart(b *testing.B) {
	for _, game := range []string{"hangman", "bagels"} {
		b.Run(game, func(b *testing.B) { benchmarkStart(b, gametest.NewServer(b), engine.Setup{Game: game}) })
	}
}

func benchmarkStart(b *testing.B, s *gametest.Server, setup engine.Setup) {
	for range 100 {
		s.Begin(ann, setup)
	}
	b.ReportAllocs()
	for b.Loop() {
		outcome, err := games.All.Start(setup, s.As(ann))
		if err != nil {
			b.Fatal(err)
		}
		if _, err := outcome.Match.Save(); err != nil {
			b.Fatal(err)
		}
		outcome.Match.Board(engine.Scene{Colour: true})
	}
}

// BenchmarkPackStart is BenchmarkStart for a pack of 10,000 entries.
func BenchmarkPackStart(b *testing.B) {
	for name, alphabet := range map[string]string{
		"ascii": "abcdefghijklmnopqrstuvwxyz", "accented": "aàâbcçdeéèêfgiîlmnoôprstuùv", "cyrillic": "абвгдеёжзийклмнопрстуфхцчшщыэюя", "kana": "あいうえおかきくけこさしすせそたちつてとなにぬねの",
	} {
		for _, mode := range []string{"classic", "headstart"} {
			b.Run(name+"/"+mode, func(b *testing.B) {
				s, letters := gametest.NewServer(b), []rune(alphabet)
				for range 10_000 {
					word := make([]rune, 8)
					for i := range word {
						word[i] = letters[s.Random.IntN(len(letters))]
					}
					s.Packs["ours"] = append(s.Packs["ours"], model.Word{Text: string(word), Hint: "a short hint, like most"})
				}
				benchmarkStart(b, s, engine.Setup{Game: "hangman", Options: engine.Options{"theme": "ours", "mode": mode}})
			})
		}
	}
}
