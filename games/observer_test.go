package games_test

import (
	"fmt"
	"slices"
	"testing"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/model"
)

var diary = model.Name{Label: "diary"}

// keepDiary is an observer that adds a line to a memo for each game.
func keepDiary(t *engine.Turn, finishes []engine.Finish) {
	var line string
	for _, f := range finishes {
		line += fmt.Sprintf("[%s %s won:%t unrecorded:%t]", f.Player.Name, f.Record, f.Won, f.Unrecorded)
	}
	memo := engine.Recall(t.Env, diary, []string(nil))
	memo.Value = append(memo.Value, line)
	memo.Keep(t, t.Now.Add(engine.Day))
}

func TestAnObserverSeesEveryFinishedGameOnce(t *testing.T) {
	useGames(t, games.All.ObservedBy(keepDiary))
	for name, c := range map[string]struct {
		play    func(*gametest.Server)
		want    []string
		results int
	}{
		"shared": {
			func(s *gametest.Server) { s.Hangman("planet").Guess(bob, "z").Solve(ann) },
			[]string{"[Bob hangman won:false unrecorded:false][Ann hangman won:true unrecorded:false]"}, 2,
		},
		"daily": {func(s *gametest.Server) { s.Daily(ann).Solve(ann) }, []string{"[Ann daily won:true unrecorded:false]"}, 1},
		"duel": {
			func(s *gametest.Server) { s.Duel(ann, bob, "1").Beat(bob, ann) },
			[]string{"[Bob duel won:true unrecorded:false][Ann duel won:false unrecorded:false]"}, 2,
		},
		"a player's word": {func(s *gametest.Server) { s.MyWord("planet", "").Solve(bob) }, []string{"[Bob hangman won:true unrecorded:true]"}, 0},
		"lesson":          {func(s *gametest.Server) { s.Lesson("together", "planet").Solve(bob) }, []string{"[Bob hangman won:true unrecorded:true]"}, 0},
		"race": {
			func(s *gametest.Server) {
				g := s.Lesson("race", "planet").Gather(bob)
				g.Open(ann, "Play").Guess("planet")
				g.Open(bob, "Play").Guess("z")
				g.Expire()
			},
			[]string{"[Ann hangman won:true unrecorded:true]", "[Bob hangman won:false unrecorded:true]"}, 0,
		},
		"forgotten": {
			func(s *gametest.Server) {
				g := s.Hangman("planet").Guess(bob, "z")
				g.Forget(bob)
				g.Expire()
			},
			nil, 0,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := gametest.NewServer(t)
			c.play(s)
			got := engine.Recall(s.Env, diary, []string(nil)).Value
			recorded := slices.DeleteFunc(s.Results, func(r model.Result) bool { return r.Record == "" })
			if !slices.Equal(got, c.want) || len(recorded) != c.results {
				t.Errorf("the observer saw %q, want %q; the results are %+v", got, c.want, recorded)
			}
		})
	}
}
