// Package gametest plays games for tests, through the public API of package games.
package gametest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"time"

	"parlor/games/text"

	"parlor/games/engine"
	"parlor/games/model"

	"parlor/games"
	"parlor/games/screen"
)

// The players. Only Mod is a moderator.
var (
	Ann = model.Player{ID: 1, Name: "Ann"}
	Bob = model.Player{ID: 2, Name: "Bob"}
	Cy  = model.Player{ID: 3, Name: "Cy"}
	Mod = model.Player{ID: 4, Name: "Mod"}
)

// Noon is the time on a new Server.
var Noon = time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)

// Idle is how long a game on a new Server may be left alone.
const Idle = 30 * time.Minute

// A Tester is what testing and rapid have in common.
type Tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A Server does for a test what the bot does for a real one: it keeps the time,
// the Memos and the results.
type Server struct {
	T Tester
	engine.Env
	// Zone gives Today and its bounds.
	Zone    *time.Location
	Memos   map[model.Name]model.Memo
	Packs   map[string][]model.Word
	Results []model.Result
	// Practice are the results that count only as play. They are not among the Results.
	Practice []model.Result
	// DayResults are the results for a day that stand. They are not among the Results.
	DayResults []model.Result
	// Gains are what each game added to a career.
	Gains []model.Gain
	// OldRecords are the records that each player had before the Results.
	OldRecords map[uint64]map[string]model.Record
	// These are what Pack, Excused and Scheduled return.
	PackLanguage     text.Language
	ExcusedDays      []time.Time
	ScheduledOptions engine.Options

	// cards are keyed by player, pack and word.
	cards map[string]model.Card
	// newest is the game that lasting controls reach.
	newest *Game
}

// NewServer returns a ranked server at Noon, with seeded randomness.
func NewServer(t Tester) *Server {
	s := &Server{T: t, Zone: time.UTC, cards: map[string]model.Card{}, Memos: map[model.Name]model.Memo{}, Packs: map[string][]model.Word{}}
	s.Env = engine.Env{
		Place: engine.Place{Channel: 100, Ranked: true}, Moment: engine.Moment{Now: Noon},
		ServerRules: engine.ServerRules{Idle: Idle, DailyLimit: 10}, Random: Seeded(1), Stored: s,
	}
	return s
}

// Seeded returns randomness that is the same each time.
func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// As returns the world as a player finds it.
func (s *Server) As(player model.Player) engine.Env {
	env := s.Env
	year, month, day := s.Now.In(s.Zone).Date()
	env.Today, env.DayEnds = time.Date(year, month, day, 0, 0, 0, 0, time.UTC), time.Date(year, month, day+1, 0, 0, 0, 0, s.Zone)
	env.DayBegan = time.Date(year, month, day, 0, 0, 0, 0, s.Zone)
	env.Player, env.Moderator, env.Manager = player, player == Mod, player == Mod
	return env
}

// Pass moves the clock on.
func (s *Server) Pass(d time.Duration) { s.Now = s.Now.Add(d) }

// Commit keeps an outcome's memos and results.
func (s *Server) Commit(outcome engine.Outcome) {
	s.Gains = append(s.Gains, outcome.Gains...)
	s.T.Helper()
	for _, memo := range outcome.Memos {
		if memo.Amend != nil {
			memo.Was = s.Memo(memo.Name).Value
			memo.Value, memo.Amend = memo.Amend(memo.Was), nil
		}
		if !bytes.Equal(memo.Was, s.Memo(memo.Name).Value) || !json.Valid(memo.Value) {
			s.T.Fatalf("memo %+v is kept twice in one turn, or is not JSON: %s", memo.Name, memo.Value)
		}
		s.Memos[memo.Name] = memo
	}
	for _, card := range outcome.Cards {
		s.cards[fmt.Sprintln(card.Player.ID, card.Pack, card.Word)] = card
	}
	for _, result := range outcome.Results {
		switch {
		case !result.Day.IsZero():
			s.rankOnDay(result)
		case result.Record == model.Practice:
			s.Practice = append(s.Practice, result)
		default:
			s.Results = append(s.Results, result)
		}
	}
}

// WantPoints checks the sum of a player's results.
func (s *Server) WantPoints(player model.Player, want int) {
	s.T.Helper()
	points := 0
	for _, result := range s.Results {
		if result.Player.ID == player.ID {
			points += result.Points
		}
	}
	if points != want {
		s.T.Fatalf("%s has %d points, want %d", player.Name, points, want)
	}
}

// Start starts a game that has no opponent.
func (s *Server) Start(player model.Player, game string, options engine.Options) *Game {
	s.T.Helper()
	return s.Begin(player, engine.Setup{Game: game, Options: options})
}

// Begin starts any game, and fails the test if that gives no match.
func (s *Server) Begin(player model.Player, setup engine.Setup) *Game {
	s.T.Helper()
	s.Session++
	outcome, err := games.All.Start(setup, s.As(player))
	if err != nil || outcome.Match == nil {
		s.T.Fatalf("%+v did not start: %v", setup, err)
	}
	s.Commit(outcome)
	s.newest = &Game{Server: s, Match: Reload(s.T, outcome.Match)}
	return s.newest
}

// RefusesStart wants a start to be refused with a sentence that holds want.
func (s *Server) RefusesStart(player model.Player, setup engine.Setup, want string) {
	s.T.Helper()
	_, err := games.All.Start(setup, s.As(player))
	WantRefusal(s.T, err, want)
}

// Use uses a lasting control, which must be accepted.
func (s *Server) Use(player model.Player, control screen.Control) engine.Outcome {
	s.T.Helper()
	outcome, err := games.All.Use(control.Game, MoveOf(control), s.As(player))
	if err != nil || !control.Lasting {
		s.T.Fatalf("%+v is not lasting, or was refused: %v", control, err)
	}
	s.commitUse(outcome)
	return outcome
}

func (s *Server) commitUse(outcome engine.Outcome) {
	s.T.Helper()
	if s.Commit(outcome); outcome.Match != nil {
		s.newest.Match = Reload(s.T, outcome.Match)
	}
}
