package games

import (
	"bytes"
	"errors"
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// Seeded and quick, unless the command line says otherwise.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// optionValues is all that the properties know of any game. Each game is offered
// every option; the first value of each must let every game start.
var optionValues = map[string][]string{
	"mode":       {"", modeHeadstart, modeMyWord},
	"theme":      {"", "", "animals", "ours"},
	"difficulty": {"", "", "hard"},
	"solo":       {"", "", "true"},
	"word":       {"don't panic", "ёжик", "日本語", strings.Repeat("long-", 12)},
	"hint":       {"", "||@everyone|| https://a.b ```"},
	"level":      {"", "1", "3"},
	"choice":     {"rock", "p", "3"},
	"best_of":    {"", "1", "5"},
	"game":       {"", hangmanName, bagelsName},
	"rounds":     {"3", "20"},
}

var anyText = rapid.OneOf(
	rapid.StringMatching(`[a-z]`), rapid.StringMatching(`[0-9]{2,3}`), rapid.StringMatching(`[a-z]{7,8}`),
	rapid.SampledFrom([]string{"hint", "nice one", "É", "本", "ж", "```", ""}),
)

// A story is one match played at random, by its own controls and by typing.
type story struct {
	*table
	draw   *rapid.T
	people []Player
}

// forEveryGame tells random stories of each listed game.
func forEveryGame(t *testing.T, check func(*story)) {
	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) { check(newStory(t, k)) })
		})
	}
}

func newStory(t *rapid.T, k *kind) *story {
	s := newServer(t)
	s.Random = seeded(rapid.Uint64().Draw(t, "seed"))
	s.Ranked = rapid.IntRange(0, 4).Draw(t, "server") < 4
	s.DailyLimit = rapid.SampledFrom([]int{10, 1}).Draw(t, "limit")
	s.packs["ours"] = []Word{{"crème brûlée", "*sweet*"}, {"banana", ""}, {"вода", "@here"}}
	people := []Player{ann, bob, cy, mod}
	for i := range 3 {
		people[i].Name = rapid.SampledFrom(hostileNames).Draw(t, "name")
	}

	setup := Setup{Game: k.name, Options: Options{}, Opponent: rapid.SampledFrom([]Player{people[1], {}}).Draw(t, "opponent")}
	for _, name := range slices.Sorted(maps.Keys(optionValues)) {
		setup.Options[name] = rapid.SampledFrom(optionValues[name]).Draw(t, name)
	}
	if _, err := Start(setup, s.as(people[0])); err != nil {
		wantRefusal(t, err, "")
		for name, values := range optionValues {
			setup.Options[name] = values[0]
		}
	}
	return &story{s.begin(people[0], setup), t, people}
}

// A step is a move, or with no player the passing of time. It brings its own
// randomness, so that it can be taken on several copies of a match.
type step struct {
	player Player
	move   Move
	seed   uint64
}

// steps yields until a few steps after the end. Time passes, and players are
// forgotten, between them.
func (s *story) steps(yield func(step) bool) {
	for left := 30; left > 0; left-- {
		if s.over() {
			left = min(left, 2)
		}
		s.pass(rapid.SampledFrom([]time.Duration{time.Minute, time.Second}).Draw(s.draw, "pause"))
		next := step{player: rapid.SampledFrom(s.people).Draw(s.draw, "player"), seed: uint64(left)}
		// A seeded draw, unlike rapid's own, keeps the steps that end a game rare.
		switch roll := seeded(rapid.Uint64().Draw(s.draw, "roll") + next.seed).IntN(40); {
		case roll < 2:
			next.player = Player{}
			s.pass(max(0, s.match.Deadline().Sub(s.Now)))
		case roll < 3:
			s.match.players[rapid.IntRange(0, len(s.match.players)-1).Draw(s.draw, "forgotten")] = Player{}
			continue
		case roll < 4:
			next.move = Move{Verb: Stop}
		case roll < 7:
			next.move = typed(s.secret())
		case roll < 20:
			next.move = typed(anyText.Draw(s.draw, "text"))
		default:
			next.move = s.useAControl(roll == 20)
		}
		if !yield(next) {
			return
		}
	}
}

func (s *story) useAControl(mayStop bool) Move {
	var moves []Move
	for _, row := range s.match.Board(Scene{}).Rows {
		if menu := row.Menu; menu != nil {
			move := moveOf(menu.Control)
			move.Text = rapid.SampledFrom(menu.Choices).Draw(s.draw, "choice")
			moves = append(moves, move)
		}
		for _, button := range row.Buttons {
			move := moveOf(button.Control)
			if form, opens := FormFor(button.Control); opens {
				move = moveOf(form.Control)
				move.Text = anyText.Draw(s.draw, "answer")
			}
			// The coach is slow, and has tests of its own.
			if move.Verb != review && (move.Verb != Stop || mayStop) {
				moves = append(moves, move)
			}
		}
	}
	if len(moves) == 0 {
		return Move{Verb: again}
	}
	return rapid.SampledFrom(moves).Draw(s.draw, "control")
}

func (s *story) take(next step, m *Match) (Outcome, error) {
	env := s.as(next.player)
	env.Random = seeded(next.seed)
	if next.player.ID == 0 {
		return m.Expire(env), nil
	}
	return m.Play(next.move, env)
}

// advance takes a step on the story's own match, which is never saved and loaded.
func (s *story) advance(next step) (Outcome, error) {
	outcome, err := s.take(next, s.match)
	if err != nil {
		wantRefusal(s.t, err, "")
	}
	s.commit(outcome)
	return outcome, err
}

func TestOnlyAnAcceptedMoveChangesARunningMatch(t *testing.T) {
	forEveryGame(t, func(s *story) {
		for next := range s.steps {
			state, players, wasOver := save(s.t, s.match), slices.Clone(s.match.Players()), s.over()
			outcome, err := s.advance(next)
			changed := !bytes.Equal(state, save(s.t, s.match)) || !slices.Equal(players, s.match.Players())
			switch {
			case changed && outcome.Match == nil:
				s.t.Fatalf("%+v changed the match without saying so: %v", next, err)
			case err != nil && !cmp.Equal(outcome, Outcome{}):
				s.t.Fatalf("%+v was refused, and yet gives %+v", next, outcome)
			case wasOver && (outcome.Match != nil || outcome.Results != nil || !s.over()):
				s.t.Fatalf("%+v moved a finished match: %+v", next, outcome)
			}
		}
	})
}

func TestSavingAndLoadingChangesNothing(t *testing.T) {
	forEveryGame(t, func(s *story) {
		for next := range s.steps {
			loaded := reload(s.t, s.match)
			got, gotErr := s.take(next, loaded)
			want, wantErr := s.advance(next)
			if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Outcome{}, "Match")) + cmp.Diff(wantErr, gotErr); diff != "" {
				s.t.Fatalf("%+v has another outcome after loading:\n%s", next, diff)
			}
			if !bytes.Equal(save(s.t, loaded), save(s.t, s.match)) || !sameBoard(loaded, s.match, scenes[0]) {
				s.t.Fatalf("after %+v, the loaded match is\n%s, want\n%s", next, save(s.t, loaded), save(s.t, s.match))
			}
		}
	})
}

func TestNobodyIsPaidTwice(t *testing.T) {
	forEveryGame(t, func(s *story) {
		// A player who has had a result must move again to have another.
		settled := map[uint64]bool{}
		for next := range s.steps {
			outcome, err := s.advance(next)
			if err == nil && next.move.Verb != Stop && next.move.Verb != skip {
				delete(settled, next.player.ID)
			}
			for _, r := range outcome.Results {
				if settled[r.Player.ID] || r.Player.ID == 0 || !slices.Contains(s.match.Players(), r.Player) || !slices.Contains(Leaderboards(), r.Game) ||
					r.Points < 0 || r.Points > 10 || r.Points > 0 && (!r.Won || !s.Ranked) {
					s.t.Fatalf("%+v gives %+v, after %+v", next, r, s.results)
				}
				settled[r.Player.ID] = true
			}
		}
	})
}

func TestBoardsFit(t *testing.T) {
	forEveryGame(t, func(s *story) {
		s.checkBoards()
		for next := range s.steps {
			outcome, err := s.advance(next)
			if err != nil {
				checkBoard(s.t, Board{Text: err.Error()}, Text)
			}
			if outcome.Reply != nil {
				checkBoard(s.t, *outcome.Reply, s.Look)
			}
			if outcome.Match != nil {
				s.checkBoards()
			}
		}
	})
}

func TestDowntimeForfeitsNothing(t *testing.T) {
	forEveryGame(t, func(s *story) {
		for next := range s.steps {
			if !s.over() && next.seed%8 == 0 {
				text := strings.Replace(s.text(), relative(s.match.Deadline()), "", 1)
				s.pass(3 * day)
				s.UpSince = s.Now
				outcome := s.match.Expire(s.as(Player{}))
				if outcome.Discard || outcome.Results != nil || !s.match.Deadline().After(s.Now) ||
					strings.Replace(s.text(), relative(s.match.Deadline()), "", 1) != text {
					s.t.Fatalf("downtime gives %+v, and turns\n%s\ninto\n%s", outcome, text, s.text())
				}
			}
			deadline := s.match.Deadline()
			if outcome, _ := s.advance(next); next.player.ID == 0 && !deadline.IsZero() && !deadline.After(s.Now) &&
				!outcome.Discard && s.match.Deadline().Equal(deadline) {
				s.t.Fatalf("the deadline came, and nothing happened to\n%s", s.text())
			}
		}
	})
}
