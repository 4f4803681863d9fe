package games_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"parlor/games"
	"parlor/games/internal/engine"
	"parlor/games/internal/gametest"
	"parlor/games/internal/proptest"
)

var ann, bob, cy, mod = gametest.Ann, gametest.Bob, gametest.Cy, gametest.Mod

// optionValues is all that the properties know of any game. Each game is offered
// every option; the first value of each must let every game start.
var optionValues = map[string][]string{
	"mode":       {"", "headstart", "myword"},
	"theme":      {"", "", "animals", "ours"},
	"difficulty": {"", "", "hard"},
	"solo":       {"", "", "true"},
	"lives":      {"", "", "1", "12"},
	"word":       {"don't panic", "ёжик", "日本語", strings.Repeat("long-", 12)},
	"hint":       {"", "||@everyone|| https://a.b ```"},
	"level":      {"", "1", "3"},
	"choice":     {"rock", "p", "3"},
	"best_of":    {"", "1", "5"},
	"game":       {"", "hangman", "bagels"},
	"rounds":     {"3", "20"},
}

var anyText = rapid.OneOf(
	rapid.StringMatching(`[a-z]`), rapid.StringMatching(`[0-9]{2,3}`), rapid.StringMatching(`[a-z]{7,8}`),
	rapid.SampledFrom([]string{"hint", "nice one", "É", "本", "ж", "```", ""}),
)

// A story is one match played at random, by its own controls and by typing.
type story struct {
	*gametest.Game
	draw     *rapid.T
	people   []games.Player
	hostless bool
}

// forEveryGame tells random stories of each listed game.
func forEveryGame(t *testing.T, check func(*story)) {
	for _, game := range games.Names() {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			proptest.Check(t, func(t *rapid.T) { check(newStory(t, game)) })
		})
	}
}

func newStory(t *rapid.T, game string) *story {
	s := gametest.NewServer(t)
	s.Random = gametest.Seeded(rapid.Uint64().Draw(t, "seed"))
	s.Ranked = rapid.IntRange(0, 4).Draw(t, "server") < 4
	s.DailyLimit = rapid.SampledFrom([]int{10, 1}).Draw(t, "limit")
	s.Packs["ours"] = []games.Word{{Text: "crème brûlée", Hint: "*sweet*"}, {Text: "banana"}, {Text: "вода", Hint: "@here"}}
	people := []games.Player{ann, bob, cy, mod}
	for i := range 3 {
		people[i].Name = rapid.SampledFrom(gametest.HostileNames).Draw(t, "name")
	}

	setup := games.Setup{Game: game, Options: games.Options{}, Opponent: rapid.SampledFrom([]games.Player{people[1], {}}).Draw(t, "opponent")}
	for _, name := range slices.Sorted(maps.Keys(optionValues)) {
		setup.Options[name] = rapid.SampledFrom(optionValues[name]).Draw(t, name)
	}
	if _, err := games.Start(setup, s.As(people[0])); err != nil {
		gametest.WantRefusal(t, err, "")
		for name, values := range optionValues {
			setup.Options[name] = values[0]
		}
	}
	if _, offered := games.PrivateOffer(games.Setup{Game: game}, s.As(people[0])); offered && setup.Options["mode"] != "myword" {
		setup.Private = rapid.IntRange(0, 2).Draw(t, "placement") == 2
	}
	// A timer starts some of the games that allow it.
	host := rapid.SampledFrom([]games.Player{people[0], people[0], {}}).Draw(t, "host")
	if _, err := games.Start(setup, s.As(host)); err != nil && host.ID == 0 {
		gametest.WantRefusal(t, err, "needs a player")
		host = people[0]
	}
	return &story{s.Begin(host, setup), t, people, host.ID == 0}
}

// A step is a move, or with no player the passing of time. It brings its own
// randomness, so that it can be taken on several copies of a match.
type step struct {
	player games.Player
	move   games.Move
	seed   uint64
}

// steps yields until a few steps after the end. Time passes, and players are
// forgotten, between them.
func (s *story) steps(yield func(step) bool) {
	for left := 30; left > 0; left-- {
		if s.Over() {
			left = min(left, 2)
		}
		s.Pass(rapid.SampledFrom([]time.Duration{time.Minute, time.Second}).Draw(s.draw, "pause"))
		next := step{player: rapid.SampledFrom(s.people).Draw(s.draw, "player"), seed: uint64(left)}
		// A seeded draw, unlike rapid's own, keeps the steps that end a game rare.
		switch roll := gametest.Seeded(rapid.Uint64().Draw(s.draw, "roll") + next.seed).IntN(40); {
		case roll < 2:
			next.player = games.Player{}
			s.Pass(max(0, s.Match.Deadline().Sub(s.Now)))
		case roll < 3:
			if players := s.Match.Players(); len(players) > 0 {
				players[rapid.IntRange(0, len(players)-1).Draw(s.draw, "forgotten")] = games.Player{}
			}
			continue
		case roll < 4:
			next.move = games.Move{Verb: games.Stop}
		case roll < 7:
			next.move = gametest.Typed(s.Secret())
		case roll < 20:
			next.move = gametest.Typed(anyText.Draw(s.draw, "text"))
		default:
			next.move = s.useAControl(roll == 20)
		}
		if !yield(next) {
			return
		}
	}
}

func (s *story) useAControl(mayStop bool) games.Move {
	var moves []games.Move
	for _, row := range s.Match.Board(games.Scene{}).Rows {
		if menu := row.Menu; menu != nil {
			move := gametest.MoveOf(menu.Control)
			move.Text = rapid.SampledFrom(menu.Choices).Draw(s.draw, "choice")
			moves = append(moves, move)
		}
		for _, button := range row.Buttons {
			move := gametest.MoveOf(button.Control)
			if form, opens := games.FormFor(button.Control); opens {
				move = gametest.MoveOf(form.Control)
				move.Text = anyText.Draw(s.draw, "answer")
			}
			// The coach is slow, and has tests of its own.
			if move.Verb != "review" && (move.Verb != games.Stop || mayStop) {
				moves = append(moves, move)
			}
		}
	}
	if len(moves) == 0 {
		return games.Move{Verb: engine.Again}
	}
	return rapid.SampledFrom(moves).Draw(s.draw, "control")
}

func (s *story) take(next step, m *games.Match) (games.Outcome, error) {
	env := s.As(next.player)
	env.Random = gametest.Seeded(next.seed)
	if next.player.ID == 0 {
		return m.Expire(env), nil
	}
	return m.Play(next.move, env)
}

// advance takes a step on the story's own match, which is never saved and loaded.
func (s *story) advance(next step) (games.Outcome, error) {
	outcome, err := s.take(next, s.Match)
	if err != nil {
		gametest.WantRefusal(s.T, err, "")
	}
	s.Commit(outcome)
	return outcome, err
}
