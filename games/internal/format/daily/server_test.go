package daily_test

import (
	"strings"
	"testing"
	"time"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

var cy, mod, bagels = gametest.Cy, gametest.Mod, engine.Options{"game": "bagels"}

// wantRanking checks today's rows of a ranking.
func wantRanking(s *gametest.Server, name, want string) {
	s.T.Helper()
	var rows []string
	for _, ranking := range games.All.Rankings() {
		if ranking.Name != name {
			continue
		}
		for _, tally := range s.Leaders(name, s.As(ann).Today) {
			rows = append(rows, tally.Player.Name+" "+text.English.Say(ranking.Score(tally.Points, 1)))
		}
	}
	if got := strings.Join(rows, ", "); got != want {
		s.T.Fatalf("%s is %q, want %q", name, got, want)
	}
}

func lose(s *gametest.Server, player model.Player) {
	s.Daily(player).WithWord("planet").Guess(player, "q", "x", "z", "j", "k", "v")
}

func TestTheDayIsRanked(t *testing.T) {
	s := gametest.NewServer(t)
	s.Daily(ann).WithWord("planet").Guess(ann, "z", "planet")
	s.Daily(bob).Guess(bob, "hint").Solve(bob).Shows("+23 points")
	s.Daily(cy).Solve(cy)
	lose(s, mod)
	s.Start(ann, "daily", bagels).Solve(ann)
	s.WantPoints(bob, 23)
	wantRanking(s, "daily-hangman", "Cy 0 misses, Bob 0 misses + hint, Ann 1 miss")
	wantRanking(s, "daily-bagels", "Ann 1 guess")
}

func TestStreaksAreRankedWhileAlive(t *testing.T) {
	s := gametest.NewServer(t)
	for _, player := range []model.Player{ann, bob, cy, mod} {
		s.Daily(player).Solve(player)
	}
	s.Start(mod, "daily", bagels).Solve(mod)
	s.Pass(engine.Day)
	s.Daily(ann).Solve(ann)
	lose(s, bob)
	lose(s, mod)
	wantRanking(s, "streaks", "Ann 2 days, Cy 1 day, Mod 1 day")
	s.Pass(engine.Day)
	wantRanking(s, "streaks", "Ann 2 days")
}

func post(s *gametest.Server) *screen.Screen {
	s.T.Helper()
	outcome, err := games.All.Start(engine.Setup{Game: "daily"}, s.As(model.Player{}))
	if err != nil || !outcome.Public || outcome.Match != nil || outcome.Memos != nil {
		s.T.Fatalf("the post is %+v, %v", outcome, err)
	}
	gametest.CheckBoard(s.T, *outcome.Reply, s.Look)
	return outcome.Reply
}

func TestThePost(t *testing.T) {
	s := gametest.NewServer(t)
	first := post(s)
	if want := "**Daily** · 2026-03-02\n## Today's puzzles are ready!"; first.Text() != want {
		t.Errorf("the first post is:\n%s", first.Text())
	}
	word := s.Begin(ann, *s.Use(ann, first.Rows[0].Buttons[0].Control).Start).Solve(ann).Secret()
	number := s.Begin(ann, *s.Use(ann, first.Rows[0].Buttons[1].Control).Start).Secret()
	s.Daily(bob).Solve(bob)
	lose(s, cy)

	s.Pass(35 * time.Hour)
	s.Daily(ann)
	want := "**Daily** · 2026-03-03\n## Today's puzzles are ready!\n🔥 Server streak: 1 day\n" +
		"🔤 Yesterday's hangman: ||" + word + "||\n2 of 3 solved it.\n🏆 **Ann** and **Bob** did best: 0 misses\n" +
		"🥯 Yesterday's Bagels: ||" + number + "||\nNobody solved it."
	if got := post(s).Text(); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}

	s.Blocked, s.DayResults, s.Look = []string{word}, nil, layout.Text
	if got := post(s).Text(); strings.Contains(got, word) || strings.Contains(got, "best") {
		t.Errorf("a blocked word, or somebody unlisted, is in:\n%s", got)
	}
}

func TestThePostNamesAFewOfManyWhoTied(t *testing.T) {
	s := gametest.NewServer(t)
	for i, name := range gametest.HostileNames {
		player := model.Player{ID: uint64(10 + i), Name: name}
		s.Daily(player).Solve(player)
	}
	s.Pass(engine.Day)
	gametest.WantParts(t, post(s).Text(), "and others did best")
}

func TestTheServersStreak(t *testing.T) {
	s := gametest.NewServer(t)
	s.Daily(ann).Solve(ann)
	s.Pass(3 * engine.Day)
	down := []time.Time{s.As(ann).Today.Add(-2 * engine.Day), s.As(ann).Today.Add(-engine.Day)}
	s.ExcusedDays = down
	s.Daily(ann).Solve(ann).Shows("Streak: 2 days")
	s.Start(bob, "daily", bagels).Solve(bob)
	gametest.WantParts(t, post(s).Text(), "Server streak: 2 days")

	s.Pass(engine.Day)
	lose(s, ann)
	gametest.WantParts(t, post(s).Text(), "Server streak: 2 days")
	if s.Pass(engine.Day); strings.Contains(post(s).Text(), "streak") {
		t.Error("a day with no solve does not end the streak")
	}
}

func TestAScheduledTheme(t *testing.T) {
	s := gametest.NewServer(t)
	s.ScheduledOptions = engine.Options{"theme": "Ours"}
	s.Packs["ours"] = []model.Word{{Text: "banana"}}
	s.Daily(ann).Guess(ann, "banana").Shows("· ours", "earns no points", "Streak: 1 day")
	delete(s.Packs, "ours")
	s.Daily(bob).Guess(bob, "banana").Shows("earns no points")
	if wantRanking(s, "daily-hangman", "Ann 0 misses, Bob 0 misses"); s.Results != nil {
		t.Errorf("a pack gives %+v", s.Results)
	}
	s.Start(cy, "daily", bagels).Solve(cy).Hides("ours", "no points")

	s.Pass(engine.Day)
	s.Daily(ann).Solve(ann).Shows("2026-03-03", "+28 points", "Streak: 2 days")
	s.Pass(engine.Day)
	s.ScheduledOptions["theme"] = "animals"
	s.Daily(ann).Solve(ann).Shows("· animals", "+2")
}

func TestOutsideServersTheDailyIsPersonal(t *testing.T) {
	s := gametest.NewServer(t)
	s.Ranked = false
	setup := engine.Setup{Game: "daily"}
	mine, slot := s.Daily(ann).Solve(ann), games.All.Slots(setup, s.As(ann))[0]
	s.Channel++
	if again, _ := games.All.Start(setup, s.As(ann)); again.Match != nil || slot != games.All.Slots(setup, s.As(ann))[0] {
		t.Error("another DM has another daily")
	}
	if s.Daily(bob).Solve(bob).Secret() == mine.Secret() {
		t.Error("two players have one secret")
	}
	s.Pass(engine.Day)
	s.Daily(ann).Solve(ann).Shows("Streak: 2 days")
	for name := range s.Memos {
		if name.Player == 0 && name.Channel == 0 {
			t.Errorf("everybody outside servers shares the memo %q", name.Label)
		}
	}
	s.RefusesStart(model.Player{}, setup, "has to start that game")
}

func TestOnlyADailyCountsTowardAStreak(t *testing.T) {
	s := gametest.NewServer(t)
	s.Hangman("planet").Solve(ann)
	for name := range s.Memos {
		if strings.Contains(name.Label, "daily") {
			t.Errorf("an ordinary game keeps the memo %q", name.Label)
		}
	}
}
