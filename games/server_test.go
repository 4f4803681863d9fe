package games

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"parlor/games/internal/bagels"
	"parlor/games/internal/hangman"
)

var (
	ann = Player{1, "Ann"}
	bob = Player{2, "Bob"}
	cy  = Player{3, "Cy"}
	mod = Player{4, "Mod"}

	noon = time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)
)

const idle = 30 * time.Minute

// A tester is what testing and rapid have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A server does for a test what the bot does for a real one: it keeps the time,
// the memos and the results.
type server struct {
	t tester
	Env
	memos   map[Name]Memo
	packs   map[string][]Word
	results []Result
}

func newServer(t tester) *server {
	s := &server{t: t, memos: map[Name]Memo{}, packs: map[string][]Word{}}
	s.Env = Env{
		Channel: 100, Now: noon, Random: seeded(1), Ranked: true, Idle: idle, DailyLimit: 10,
		Pack: func(name string) []Word { return s.packs[name] },
		Recall: func(name Name) []byte {
			if memo := s.memos[name]; memo.Expires.IsZero() || memo.Expires.After(s.Now) {
				return memo.Value
			}
			return nil
		},
	}
	return s
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func (s *server) as(player Player) Env {
	env := s.Env
	env.Player, env.Moderator = player, player == mod
	return env
}

func (s *server) pass(d time.Duration) { s.Now = s.Now.Add(d) }

func (s *server) commit(outcome Outcome) {
	s.t.Helper()
	for _, memo := range outcome.Memos {
		if !bytes.Equal(memo.Was, s.Recall(memo.Name)) || !json.Valid(memo.Value) {
			s.t.Fatalf("memo %+v is kept twice in one turn, or is not JSON: %s", memo.Name, memo.Value)
		}
		s.memos[memo.Name] = memo
	}
	s.results = append(s.results, outcome.Results...)
}

func (s *server) points(player Player) int {
	points := 0
	for _, result := range s.results {
		if result.Player.ID == player.ID {
			points += result.Points
		}
	}
	return points
}

func (s *server) start(player Player, game string, options Options) *table {
	s.t.Helper()
	return s.begin(player, Setup{Game: game, Options: options})
}

func (s *server) begin(player Player, setup Setup) *table {
	s.t.Helper()
	outcome, err := Start(setup, s.as(player))
	if err != nil || outcome.Match == nil {
		s.t.Fatalf("%+v did not start: %v", setup, err)
	}
	s.commit(outcome)
	return &table{s, reload(s.t, outcome.Match)}
}

func (s *server) refusesStart(player Player, setup Setup, want string) {
	s.t.Helper()
	_, err := Start(setup, s.as(player))
	wantRefusal(s.t, err, want)
}

// hangman starts a classic game of Ann's with a known word.
func (s *server) hangman(word string) *table {
	return s.start(ann, hangmanName, nil).withWord(word)
}

// bagels starts a game of Ann's with a known number.
func (s *server) bagels(level bagels.Level, secret int) *table {
	return s.start(ann, bagelsName, Options{"level": fmt.Sprint(level)}).withNumber(secret)
}

// A table is a match on a server. It is saved and loaded after every move.
type table struct {
	*server
	match *Match
}

func (g *table) round() *round {
	switch game := g.match.game.(type) {
	case *dailyGame:
		return &game.Round
	case *nightGame:
		return &game.Round
	}
	return &g.match.game.(*sharedGame).Round
}

func (g *table) withWord(word string) *table {
	g.round().Hangman.Game = hangman.Classic(hangman.Word{Text: word, Meaning: "its meaning", Alphabet: hangman.Alphabet(word, nil)})
	return g
}

func (g *table) withNumber(secret int) *table {
	game := g.round().Bagels.Game
	if err := json.Unmarshal(fmt.Appendf(nil, `{"level":%d,"secret":%d}`, game.View().Level, secret), game); err != nil {
		g.t.Fatalf("%d cannot be the secret: %v", secret, err)
	}
	return g
}

// secret reads the answer off a copy of the match that is left to run out.
func (g *table) secret() string {
	copied, env := reload(g.t, g.match), g.as(Player{})
	env.Now, env.UpSince, env.Random = copied.Deadline(), time.Time{}, seeded(1)
	copied.Expire(env)
	for line := range strings.Lines(copied.Board(Scene{}).Text) {
		for _, lead := range []string{"The word was ", "The answer was "} {
			if rest, found := strings.CutPrefix(line, lead); found {
				secret, _, _ := strings.Cut(rest, ": ")
				return strings.TrimSpace(secret)
			}
		}
	}
	return ""
}

func (g *table) play(player Player, move Move) Outcome {
	g.t.Helper()
	outcome, err := g.match.Play(move, g.as(player))
	if err != nil {
		g.t.Fatalf("%s's %+v was refused: %v", player.Name, move, err)
	}
	g.commit(outcome)
	g.match = reload(g.t, g.match)
	return outcome
}

func (g *table) guess(player Player, texts ...string) *table {
	g.t.Helper()
	for _, text := range texts {
		g.play(player, typed(text))
	}
	return g
}

func (g *table) solve(player Player) *table { return g.guess(player, g.secret()) }

func typed(text string) Move { return Move{Verb: Guess, Text: text} }

func moveOf(c Control) Move { return Move{Verb: c.Verb, Round: c.Round, Arg: c.Arg} }

func (g *table) button(label string) Control {
	g.t.Helper()
	for _, row := range g.match.Board(Scene{}).Rows {
		if i := slices.IndexFunc(row.Buttons, func(b Button) bool { return b.Label == label }); i >= 0 {
			return row.Buttons[i].Control
		}
	}
	g.t.Fatalf("no button %q under:\n%s", label, g.text())
	return Control{}
}

func (g *table) press(player Player, label string) Outcome {
	g.t.Helper()
	control := g.button(label)
	if !control.Lasting {
		return g.play(player, moveOf(control))
	}
	outcome, err := Use(control.Game, moveOf(control), g.as(player))
	if err != nil {
		g.t.Fatalf("%s was refused: %v", label, err)
	}
	g.commit(outcome)
	return outcome
}

// refuses also checks that the move changed nothing.
func (g *table) refuses(player Player, move Move, want string) RefusedError {
	g.t.Helper()
	before := save(g.t, g.match)
	_, err := g.match.Play(move, g.as(player))
	if after := save(g.t, g.match); !bytes.Equal(before, after) {
		g.t.Fatalf("%+v changed\n%s to\n%s", move, before, after)
	}
	return wantRefusal(g.t, err, want)
}

// expire lets the time run to the deadline, unless it is already past.
func (g *table) expire() Outcome {
	g.pass(max(0, g.match.Deadline().Sub(g.Now)))
	outcome := g.match.Expire(g.as(Player{}))
	g.commit(outcome)
	g.match = reload(g.t, g.match)
	return outcome
}

func (g *table) forget(player Player) {
	g.match.players[slices.IndexFunc(g.match.players, func(p Player) bool { return p.ID == player.ID })] = Player{}
}

func (g *table) over() bool   { return g.match.Deadline().IsZero() }
func (g *table) text() string { return g.match.Board(Scene{}).Text }

func (g *table) shows(parts ...string) {
	g.t.Helper()
	wantParts(g.t, g.text(), parts...)
}

func (g *table) hides(parts ...string) {
	g.t.Helper()
	for _, part := range parts {
		if strings.Contains(g.text(), part) {
			g.t.Fatalf("found %q in:\n%s", part, g.text())
		}
	}
}

func wantParts(t tester, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("no %q in:\n%s", part, text)
		}
	}
}

func wantRefusal(t tester, err error, want string) RefusedError {
	t.Helper()
	refusal, ok := errors.AsType[*RefusedError](err)
	if !ok || refusal.Sentence == "" || !strings.Contains(refusal.Sentence, want) {
		t.Fatalf("got error %v, want a refusal with %q", err, want)
	}
	return *refusal
}

func (s *server) wantPoints(player Player, want int) {
	s.t.Helper()
	if got := s.points(player); got != want {
		s.t.Fatalf("%s has %d points, want %d", player.Name, got, want)
	}
}

func save(t tester, m *Match) []byte {
	t.Helper()
	state, err := m.Save()
	if err != nil {
		t.Fatalf("saving: %v", err)
	}
	return state
}

func reload(t tester, m *Match) *Match {
	t.Helper()
	loaded, err := Load(save(t, m), slices.Clone(m.Players()))
	if err != nil {
		t.Fatalf("loading %s: %v", save(t, m), err)
	}
	return loaded
}
