package games_test

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/internal/review"
	"parlor/games/screen"
	"parlor/games/text"
)

func reviewOn(board screen.Screen) (_ screen.Control, found bool) {
	for _, row := range board.AllRows() {
		if i := slices.IndexFunc(row.Buttons, func(b screen.Button) bool { return b.Verb == review.Verb }); i >= 0 {
			return row.Buttons[i].Control, true
		}
	}
	return screen.Control{}, false
}

var answerLine = regexp.MustCompile(`The word was ([^:\n]+)|The answer was|You got it!`)

// A review is offered only beside the answer, and is made with nothing that is stored.
// So it cannot tell a player more than their own board has.
func TestReviewsTellNoSecret(t *testing.T) {
	forEveryGame(t, func(s *story) {
		seen := map[screen.Control]bool{}
		for next := range s.steps {
			_, _ = s.advance(next)
			for _, board := range []screen.Screen{s.Match.Board(engine.Scene{}), s.private[next.player]} {
				control, found := reviewOn(board)
				if !found || seen[control] {
					continue
				}
				seen[control] = true
				answer := answerLine.FindStringSubmatch(strings.NewReplacer("*", "", "`", "").Replace(board.Text()))
				if answer == nil || answer[1] != "" && strings.Contains(strings.ToUpper(control.Arg), answer[1]) {
					s.T.Fatalf("%+v holds the word, or is on a board that keeps its secret:\n%s", control, board.Text())
				}
				env, languages := s.As(next.player), text.Languages()
				env.Stored = nil // To read it would panic.
				env.Look, env.Language = gametest.Scenes[int(next.seed)%len(gametest.Scenes)].Look, languages[len(control.Arg)%len(languages)]
				outcome, err := games.All.Use(control.Game, gametest.MoveOf(control), env)
				if err != nil || !reflect.DeepEqual(outcome, engine.Outcome{Reply: outcome.Reply}) {
					s.T.Fatalf("%+v gives more than a private reply: %+v, %v", control, outcome, err)
				}
				gametest.CheckBoard(s.T, *outcome.Reply, env.Look)
			}
		}
	})
}

func TestTheReviewOfALostGameHoldsNothingThatWasNotFound(t *testing.T) {
	lose := func(word string) screen.Control {
		return gametest.NewServer(t).Daily(ann).WithWord(word).Guess(ann, "e", "b", "d", "f", "g", "h", "j").Button("Review")
	}
	if one, other := lose("planet"), lose("rocket"); one != other {
		t.Errorf("two words that looked alike give %+v and %+v", one, other)
	}
}

func TestARacerWhoIsOutGetsNoReviewUntilTheRoundEnds(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob)
	out := g.Open(ann, "Play").Guess("b", "c", "d", "f", "g", "h")
	if control, found := reviewOn(out.Screen); found {
		t.Fatalf("%+v is offered while Bob plays on", control)
	}
	won := g.Open(bob, "Play").Guess("e", "planet")
	gametest.WantParts(t, g.Use(bob, won.Button("Review")).Reply.Text(), "Skill", "**E**", "Whole word")
	gametest.WantParts(t, g.Use(ann, g.Open(ann, "Play").Button("Review")).Reply.Text(), "Skill", "**H** (miss)")
}

func TestADuellistWhoIsOutGetsNoReviewUntilTheRoundEnds(t *testing.T) {
	g := gametest.NewServer(t).Contest(ann, bob, "bagels", "")
	out, secret := g.Open(bob, "Play"), g.Secret()
	wrong := slices.DeleteFunc([]string{"012", "013", "014", "015", "016", "017", "018", "019"}, func(guess string) bool { return guess == secret })
	if control, found := reviewOn(out.Guess(wrong[:7]...).Hides("The answer was").Screen); found {
		t.Fatalf("%+v is offered while Ann plays on", control)
	}
	won := g.Open(ann, "Play").Guess(secret)
	gametest.WantParts(t, g.Use(ann, won.Button("Review")).Reply.Text(), "Skill")
	gametest.WantParts(t, g.Use(bob, out.Press("Refresh").Button("Review")).Reply.Text(), "Skill", wrong[0])
}

// BenchmarkReview has the slowest games that a search has found. With -benchtime 1x, one
// of them alone is the first review after a start.
func BenchmarkReview(b *testing.B) {
	for _, c := range []struct{ name, game, history string }{
		{"bagels", "bagels", "39ei7si7t9j4u1rr"},
		{"hangman", "hangman", "en,,,______.AQJZXVKWYFBGH"},
	} {
		b.Run(c.name, func(b *testing.B) {
			env := gametest.NewServer(b).As(ann)
			for b.Loop() {
				if _, err := games.All.Use(c.game, engine.Move{Verb: review.Verb, Arg: c.history}, env); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
