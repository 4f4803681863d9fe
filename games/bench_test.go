package games

import "testing"

// BenchmarkHangmanMove is all that the games do for one guess, midway through a
// game of three players.
func BenchmarkHangmanMove(b *testing.B) {
	g := newServer(b).hangman("lighthouse").guess(ann, "e", "t").guess(bob, "o", "a").guess(cy, "s")
	state, players, env := save(b, g.match), g.match.Players(), g.as(ann)
	b.ReportAllocs()
	for b.Loop() {
		match, err := Load(state, players)
		if err != nil {
			b.Fatal(err)
		}
		if _, err := match.Play(typed("h"), env); err != nil {
			b.Fatal(err)
		}
		if _, err := match.Save(); err != nil {
			b.Fatal(err)
		}
		match.Board(Scene{Colour: true})
	}
}

// BenchmarkStart starts, saves and draws a game in a channel that has played many.
func BenchmarkStart(b *testing.B) {
	for _, game := range []string{hangmanName, bagelsName} {
		b.Run(game, func(b *testing.B) {
			s := newServer(b)
			for range remembered {
				s.start(ann, game, nil)
			}
			b.ReportAllocs()
			for b.Loop() {
				outcome, err := Start(Setup{Game: game}, s.as(ann))
				if err != nil {
					b.Fatal(err)
				}
				if _, err := outcome.Match.Save(); err != nil {
					b.Fatal(err)
				}
				outcome.Match.Board(Scene{Colour: true})
			}
		})
	}
}

// BenchmarkReview is the coach at the hardest level.
func BenchmarkReview(b *testing.B) {
	g := newServer(b).bagels(3, 568).guess(ann, "012", "345", "678", "568")
	move := moveOf(g.button("Review"))
	for b.Loop() {
		if _, err := Use(bagelsName, move, g.as(ann)); err != nil {
			b.Fatal(err)
		}
	}
}
