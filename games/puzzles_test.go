package games_test

import (
	"slices"
	"testing"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/internal/puzzle/bagels"
	"parlor/games/internal/puzzle/hangman"
	"parlor/games/internal/round"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// useGames replaces the list of games until a test ends, so the test cannot be parallel.
func useGames(t *testing.T, kinds engine.Kinds) {
	listed := games.All
	games.All = kinds
	t.Cleanup(func() { games.All = listed })
}

// addTwin lists a copy of hangman as a third puzzle, with some more options.
func addTwin(t *testing.T, more ...engine.Option) {
	twin := *hangman.Puzzle
	twin.Name, twin.Title = "twin", text.Verbatim("Twin")
	twin.Options = slices.Concat(twin.Options, more)
	useGames(t, games.KindsWith(hangman.Puzzle, bagels.Puzzle, &twin))
}

func TestANewPuzzlePlaysInEveryFormat(t *testing.T) {
	addTwin(t)
	startNight := func(s *gametest.Server, format string) *gametest.Game {
		return s.Start(ann, "gamenight", engine.Options{"game": "twin", "format": format, "theme": "animals"})
	}
	race := func(s *gametest.Server, format string) {
		g := startNight(s, format).Gather(bob)
		g.Open(ann, "Play").Shows("Twin").Guess(g.Secret()).Shows("The word was")
	}
	for format, play := range map[string]func(*gametest.Server){
		"shared":   func(s *gametest.Server) { s.Start(ann, "twin", engine.Options{"theme": "animals"}).Solve(ann) },
		"daily":    func(s *gametest.Server) { s.Start(ann, "daily", engine.Options{"game": "twin"}).Solve(ann) },
		"together": func(s *gametest.Server) { startNight(s, "together").Solve(ann) },
		"race":     func(s *gametest.Server) { race(s, "race") },
		"teams":    func(s *gametest.Server) { race(s, "teams") },
		"duel": func(s *gametest.Server) {
			g := s.Contest(ann, bob, "twin", "")
			g.Open(bob, "Play").Shows("Twin").Guess(g.Secret())
		},
		"tournament": func(s *gametest.Server) {
			g := s.Start(ann, "tournament", engine.Options{"game": "twin"}).Gather(bob, cy, mod)
			g.Open(bob, "Play").Shows("Twin").Guess(g.SecretOf(bob))
		},
		"nonstop": func(s *gametest.Server) {
			next, err := games.All.Start(engine.Setup{Game: "nonstop", Options: engine.Options{"game": "twin", "theme": "animals"}}, s.As(model.Player{}))
			if err != nil || next.Start.Options["theme"] != "animals" {
				s.T.Fatalf("the next game is %+v: %v", next.Start, err)
			}
			s.Begin(model.Player{}, *next.Start).Solve(ann)
		},
	} {
		t.Run(format, func(t *testing.T) {
			s := gametest.NewServer(t)
			play(s)
			if len(s.Results) == 0 || s.Results[0].Game != "twin" || !s.Results[0].Won {
				t.Errorf("the results are %+v", s.Results)
			}
		})
	}
}

func TestPuzzlesMayShareAnOption(t *testing.T) {
	addTwin(t, engine.Option{Name: "level", Type: engine.NumberOption, Choices: []string{"3", "4"}})
	s := gametest.NewServer(t)
	s.Start(ann, "gamenight", engine.Options{"game": "hangman", "theme": "animals"}).Shows("Hangman")
	s.Start(ann, "gamenight", engine.Options{"theme": "animals"}).Shows("Hangman")
	s.Start(ann, "gamenight", engine.Options{"theme": "animals", "level": "4"}).Shows("Twin")
	s.Start(ann, "gamenight", engine.Options{"level": "4"}).Shows("Twin") // Bagels has that option, but not that value.
	s.RefusesStart(ann, engine.Setup{Game: "gamenight", Options: engine.Options{"game": "bagels", "theme": "animals"}}, "only for hangman")
	// Bagels would not be dealt until the second round.
	s.RefusesStart(ann, engine.Setup{Game: "gamenight", Options: engine.Options{"game": "both", "level": "4"}}, "from 1 to 3")
}

func TestANightPlaysEveryPuzzleThatIsOn(t *testing.T) {
	addTwin(t)
	s := gametest.NewServer(t)
	s.GamesOff = []string{"hangman"}
	g := s.Start(ann, "gamenight", nil)
	g.Shows("Bagels")
	for _, next := range []string{"Twin", "Bagels"} {
		g.Solve(ann)
		g.Press(ann, "Start now")
		g.Shows(next)
	}
}

func TestASharedOptionTakesNeitherPuzzlesLabel(t *testing.T) {
	twin := *hangman.Puzzle
	twin.Options = append(slices.Clone(twin.Options), engine.Option{Name: "level", Label: text.Verbatim("Twin level")})
	labels := map[string]string{}
	for _, option := range (round.Puzzles{hangman.Puzzle, bagels.Puzzle, &twin}).Options() {
		labels[option.Name] = text.English.Say(option.Label)
	}
	if labels["level"] != "" || labels["theme"] != "Theme" {
		t.Errorf("the labels are %v", labels)
	}
}

func TestANewPuzzlesOptionGoesLastInPlayAgain(t *testing.T) {
	addTwin(t, engine.Option{Name: "accent"})
	outcome := gametest.NewServer(t).Use(ann, screen.Control{Game: "gamenight", Verb: engine.Again, Arg: "a,b,c,d,e,f,g,h,i", Lasting: true})
	for i, name := range []string{"game", "rounds", "format", "theme", "difficulty", "mode", "level", "teams", "language"} {
		if got, want := outcome.Start.Options[name], string(rune('a'+i)); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestTheDailyPostHasRoomForManyPuzzles(t *testing.T) {
	var puzzles round.Puzzles
	for _, name := range []string{"a", "b", "c", "d", "e", "f"} {
		puzzle := *hangman.Puzzle
		puzzle.Name = name
		puzzles = append(puzzles, &puzzle)
	}
	useGames(t, games.KindsWith(puzzles...))
	s := gametest.NewServer(t)
	post, err := games.All.Start(engine.Setup{Game: "daily"}, s.As(model.Player{}))
	if err != nil {
		t.Fatal(err)
	}
	gametest.CheckBoard(t, *post.Reply, s.Look)
}

func TestPlayAgainOutlivesANewOption(t *testing.T) {
	addTwin(t, engine.Option{Name: "accent"})
	g := gametest.NewServer(t).Start(ann, "gamenight", engine.Options{"accent": "grave"})
	g.Press(ann, "Stop")
	again := g.Button("Play again")

	addTwin(t, engine.Option{Name: "newer"}, engine.Option{Name: "accent"})
	if options := gametest.NewServer(t).Use(ann, again).Start.Options; options["accent"] != "grave" || options["newer"] != "" {
		t.Errorf("the options are %v", options)
	}
}
