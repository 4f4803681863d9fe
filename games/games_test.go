package games_test

import (
	"slices"
	"testing"
	"unicode/utf8"

	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/model"

	"parlor/games"
	"parlor/games/internal/gametest"
	"parlor/games/screen"
	"parlor/games/text"
)

func TestBadOptionsAreRefused(t *testing.T) {
	for want, setup := range map[string]engine.Setup{
		"don't know that game":                        {Game: "chess"},
		"one of: classic, headstart, meaning, myword": {Game: "hangman", Options: engine.Options{"mode": "evil"}},
		"one of: easy, hard, medium":                  {Game: "hangman", Options: engine.Options{"difficulty": "brutal"}},
		"`level` must be from 1 to 3":                 {Game: "bagels", Options: engine.Options{"level": "4"}},
		"rock, paper or scissors":                     {Game: "rps", Options: engine.Options{"choice": "lizard"}},
		"one of: 1, 3, 5":                             {Game: "duel", Options: engine.Options{"best_of": "2"}},
		"one of: bagels, hangman":                     {Game: "daily", Options: engine.Options{"game": "rps"}},
		"`rounds` must be from 3 to 20":               {Game: "gamenight", Options: engine.Options{"rounds": "many"}},
	} {
		gametest.NewServer(t).RefusesStart(ann, setup, want)
	}
}

func TestATimerStartsOnlyWhatNeedsNoPlayer(t *testing.T) {
	s := gametest.NewServer(t)
	for _, game := range []string{"hangman", "bagels", "gamenight"} {
		g := s.Begin(model.Player{}, engine.Setup{Game: game, Nonstop: true})
		if players := g.Match.Players(); len(players) > 0 {
			t.Errorf("%s seats %v", game, players)
		}
		// The first to guess takes the first seat, and is still not the host.
		g.Guess(bob, map[bool]string{true: "012", false: "e"}[game == "bagels"])
		g.Refuses(bob, engine.Move{Verb: engine.Stop}, "Only a moderator")
		g.Forget(bob)
		g.Refuses(cy, engine.Move{Verb: engine.Stop}, "Only a moderator")
		if g.Press(mod, "Stop"); !g.Over() {
			t.Errorf("a moderator cannot stop %s", game)
		}
	}
	for _, setup := range []engine.Setup{
		{Game: "rps", Options: engine.Options{"choice": "rock"}},
		{Game: "duel"},
		{Game: "daily", Private: true},
		{Game: "hangman", Nonstop: true, Options: engine.Options{"solo": "true"}},
		{Game: "bagels", Nonstop: true, Options: engine.Options{"solo": "true"}},
		{Game: "hangman", Nonstop: true, Options: engine.Options{"mode": "myword"}},
	} {
		s.RefusesStart(model.Player{}, setup, "has to start that game")
	}
}

func TestCommandsAreWellFormed(t *testing.T) {
	var names []string
	for _, command := range games.All.Commands() {
		names = append(names, command.Name)
		descriptions := []text.Message{command.About}
		for _, option := range command.Options {
			descriptions = append(descriptions, option.About)
			for _, value := range append(option.Switchable, option.Default) {
				if value != "" && option.Choices != nil && !slices.Contains(option.Choices, value) {
					t.Errorf("/%s %s has no choice %q", command.Name, option.Name, value)
				}
			}
		}
		for _, description := range descriptions {
			if worded := text.English.Say(description); worded == "" || utf8.RuneCountInString(worded) > 100 {
				t.Errorf("/%s has a description that Discord refuses: %q", command.Name, worded)
			}
		}
	}
	if !slices.Equal(names, games.All.Names()) {
		t.Errorf("the commands are %v", names)
	}
}

func TestStats(t *testing.T) {
	s := gametest.NewServer(t)
	s.Hangman("planet").Guess(ann, "z", "planet")
	s.Bagels(3, 123).Guess(ann, "456", "123")
	s.Start(ann, "rps", engine.Options{"choice": "paper"})
	s.Duel(ann, bob, "1").Beat(ann, bob)
	s.Daily(ann).Solve(ann)
	records := map[string]model.Record{}
	for _, result := range s.Results {
		records[result.Record] = model.Record{Played: 9000, Won: 5000, Tied: 1, Streak: 2, BestStreak: 3, Tags: map[string]int{result.Tag: 5000}}
	}

	everyPage := func() string {
		c := engine.NewCanvas(s.As(ann))
		for _, game := range games.All.Played(c, records) {
			games.All.DrawStats(c, game.Value, records[game.Value], s.As(ann))
		}
		return c.Text()
	}
	stats := everyPage()
	gametest.CheckBoard(t, screen.New(stats), layout.Gallows)
	gametest.WantParts(t, stats,
		"**Hangman** · won 5000 of 9000\nWins in a row: 2 (best 3)\nBest win: 1 miss.", "0 | 0\n1 |###################### 5000\n", "5 | 0\n```",
		"Best: level 3 in 2.", "2 |###################### 5000\n", "7 | 0\n```",
		"with 1 tie:", "paper |##", "**Duel** · won 5000 of 9000\nWins in a row: 2 (best 3)", "Hangman: streak 1 day, best 1")
	s.Look = layout.Text
	gametest.CheckBoard(t, screen.New(everyPage()), layout.Text)
}

func TestEveryGamesHelpNamesItsCommand(t *testing.T) {
	for _, command := range games.All.Commands() {
		gametest.WantParts(t, text.English.Say(command.Help), "`/"+command.Name)
	}
}

func TestIsBareGuess(t *testing.T) {
	for text, want := range map[string]bool{
		"e": true, "É": true, "ж": true, "7": true, "０１２": true,
		"e!": true, "||e||": true, "50.": true, "٥٠": true, "ß": true, "ㅎ": true, "\u093f": true, "e 🎉": true, "5️⃣": true,
		"": false, "ok": false, "?": false, "1234": false, "-1": false, ":D": false, "o/": false, "<3": false, "+1": false, ".p": false, "🙂": false,
	} {
		if engine.IsBareGuess(text) != want {
			t.Errorf("IsBareGuess(%q) is not %v", text, want)
		}
	}
}
