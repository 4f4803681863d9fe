package career_test

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/layout"
	"parlor/games/model"
)

var ann, bob, cy, mod = gametest.Ann, gametest.Bob, gametest.Cy, gametest.Mod

// profile returns a player's trophies, dailies and badges, as the text look has them.
func profile(s *gametest.Server, player model.Player) string {
	env := s.As(player)
	env.Look = layout.Text
	c, theirs := engine.NewCanvas(env), games.CareerOf(env, player.ID)
	theirs.DrawTrophies(c, 0, 0)
	games.Streaks.DrawProfile(c, env)
	theirs.DrawBadges(c)
	return c.Text()
}

func experience(s *gametest.Server, player model.Player) int {
	return games.CareerOf(s.As(player), player.ID).Experience
}

func TestALevelGrowsMoreSlowlyPastTheDailyLimit(t *testing.T) {
	s := gametest.NewServer(t)
	s.DailyLimit = 2
	for i, want := range []int{20, 40, 45, 50} {
		g := s.Hangman("planet").Guess(ann, "z", "q", "planet")
		if got, isTold := experience(s, ann), strings.Contains(g.Text(), "**Ann** reached **level 2**!"); got != want || isTold != (want == 50) {
			t.Errorf("game %d leaves %d experience, want %d, and shows\n%s", i+1, got, want, g.Text())
		}
	}
	s.Pass(engine.Day)
	if s.Hangman("planet").Solve(ann); experience(s, ann) != 70 {
		t.Errorf("the next day's game leaves %d", experience(s, ann))
	}
}

func TestABadgeIsToldOnceAndPaysNothing(t *testing.T) {
	s := gametest.NewServer(t)
	s.Hangman("planet").Solve(ann).Shows("🏅 **Ann** earned the badges **First win** and **Flawless**!")
	s.Hangman("planet").Solve(ann).Hides("🏅")
	if first, second := s.Results[0], s.Results[1]; len(s.Results) != 2 || first.Points != second.Points {
		t.Errorf("the results are %+v", s.Results)
	}
}

func TestAWordThatMayBeKnownIsPlayButShowsNoSkill(t *testing.T) {
	s := gametest.NewServer(t)
	g := s.MyWord("planet", "").Solve(bob)
	g.Shows("**First win** and **Just for fun**!")
	g.Hides("Flawless")
	if len(s.Practice) != 1 || s.Practice[0].Points != 0 || experience(s, bob) != 20 {
		t.Errorf("practice is %+v, with %d experience", s.Practice, experience(s, bob))
	}
}

func TestAPlayerStartsFromTheirRecords(t *testing.T) {
	s := gametest.NewServer(t)
	s.OldRecords = map[uint64]map[string]model.Record{ann.ID: {
		"hangman": {Played: 20, Won: 12, BestStreak: 5, Tags: map[string]int{"misses 0": 2, "misses 1": 7, "misses 3": 3}},
		"bagels":  {Played: 1, Won: 1, BestStreak: 1, Tags: map[string]int{"level 2 in 4": 1}},
		"rps":     {Played: 30, Won: 1, BestStreak: 1, Tags: map[string]int{"rock": 10, "paper": 10, "scissors": 10}},
	}}
	const fromRecords = 12*20 + 8*10 + 20 + 4 + 29*2
	gametest.WantParts(t, profile(s, ann), "\nFirst win, Flawless, Codebreaker, On a roll, Explorer")
	s.Hangman("planet").Solve(ann).Shows("🏅 **Ann** earned the badge **Sharp eye**!")
	if got := experience(s, ann); got != fromRecords+20 {
		t.Errorf("she has %d experience, want %d", got, fromRecords+20)
	}
}

func TestBadgesAreEarnedByRealGames(t *testing.T) {
	days := func(s *gametest.Server, count int, play func()) {
		for range count {
			play()
			s.Pass(engine.Day)
		}
	}
	for badges, play := range map[string]func(*gametest.Server){
		"Close call":  func(s *gametest.Server) { s.Hangman("planet").Guess(ann, "z", "q", "x", "j", "k", "planet") },
		"Unstoppable": func(s *gametest.Server) { days(s, 15, func() { s.Hangman("planet").Solve(ann) }) },
		"Bounce back": func(s *gametest.Server) {
			s.Hangman("planet").Guess(ann, "z").Expire()
			s.Hangman("planet").Solve(ann)
		},
		"Codebreaker, Mastermind, Locksmith": func(s *gametest.Server) {
			s.Bagels(1, 12).Guess(ann, "12")
			s.Bagels(2, 123).Guess(ann, "123")
			s.Bagels(3, 123).Guess(ann, "456", "123")
		},
		"Hat trick, Full week, Regular": func(s *gametest.Server) { days(s, 7, func() { s.Daily(ann).Solve(ann) }) },
		"Double daily": func(s *gametest.Server) {
			s.Daily(ann).Solve(ann)
			s.Start(ann, "daily", engine.Options{"game": "bagels"}).Solve(ann)
		},
		"Full set": func(s *gametest.Server) {
			for range 20 {
				for _, choice := range []string{"rock", "paper", "scissors"} {
					s.Start(ann, "rps", engine.Options{"choice": choice})
				}
			}
		},
		"Teamwork":       func(s *gametest.Server) { s.Hangman("planet").Guess(bob, "p").Solve(ann) },
		"Duelist, Rival": func(s *gametest.Server) { days(s, 5, func() { s.Duel(ann, bob, "1").Beat(ann, bob) }) },
	} {
		t.Run(badges, func(t *testing.T) {
			s := gametest.NewServer(t)
			play(s)
			gametest.WantParts(t, profile(s, ann), badges)
		})
	}
}

// correct voids some of Ann's games or puts them back, as storage does.
func correct(s *gametest.Server, voided bool, gains ...model.Gain) model.Career {
	name, theirs := model.CareerOf(ann.ID), model.Career(games.CareerOf(s.As(ann), ann.ID))
	for _, gain := range gains {
		theirs.Correct(gain, voided)
	}
	value, _ := json.Marshal(theirs)
	s.Memos[name] = model.Memo{Name: name, Value: value}
	return theirs
}

func TestAVoidTakesBackEveryStepTowardABadge(t *testing.T) {
	s := gametest.NewServer(t)
	s.Hangman("planet").Guess(ann, "z", "q", "planet")
	honest := correct(s, true)
	s.Pass(engine.Day)
	s.Bagels(2, 123).Guess(ann, "123")
	s.Hangman("planet").Solve(ann)
	s.Hangman("planet").Solve(ann)
	all, cheated := correct(s, true), s.Gains[1:]

	left := correct(s, true, cheated...)
	maps.DeleteFunc(left.Progress, func(_ string, progress int) bool { return progress == 0 })
	if !maps.Equal(left.Progress, honest.Progress) || left.Run != 1 {
		t.Errorf("the voids leave %v and a run of %d, want %v", left.Progress, left.Run, honest.Progress)
	}
	if back := correct(s, false, cheated...); !maps.Equal(back.Progress, all.Progress) || back.Run != 4 {
		t.Errorf("undoing them gives %v and a run of %d, want %v", back.Progress, back.Run, all.Progress)
	}
	correct(s, true, cheated...)
	s.Hangman("planet").Solve(ann).Hides("On a roll")
}

func TestABadgeForAStreakCountsFromTheLivingOne(t *testing.T) {
	s := gametest.NewServer(t)
	for range 4 {
		s.Daily(ann).Solve(ann)
		s.Pass(engine.Day)
	}
	s.Pass(engine.Day)
	s.Hangman("planet").Guess(ann, "z").Expire()
	s.Daily(ann).Solve(ann)
	c, theirs := engine.NewCanvas(s.As(ann)), games.CareerOf(s.As(ann), ann.ID)
	theirs.DrawGroup(c, "skill")
	theirs.DrawGroup(c, "persistence")
	gametest.WantParts(t, c.Text(), "**On a roll** (1 of 5)", "**Full week** (1 of 7)", "**Hat trick:**")
}

func TestAVoidLeavesALaterRunAlone(t *testing.T) {
	s := gametest.NewServer(t)
	s.Hangman("planet").Solve(ann)
	s.Hangman("planet").Guess(ann, "z").Expire()
	s.Hangman("planet").Solve(ann)
	if run := correct(s, true, s.Gains[0]).Run; run != 1 {
		t.Errorf("the run is %d", run)
	}
}

func TestARacerIsToldOnTheirOwnBoardAndAWinnerGetsATrophy(t *testing.T) {
	s := gametest.NewServer(t)
	g := s.Lesson("race", "planet").Gather(bob)
	g.Open(bob, "Play").Guess("planet").Shows("🏅 You earned the badges **First win**")
	g.Open(bob, "Play").Shows("🏅 You earned the badges **First win**")
	g.Open(ann, "Play").Hides("🏅")
	g.Open(ann, "Play").Guess("z", "planet")
	g.Press(ann, "Stop")
	g.Shows("**Bob** reached **level 2**", "**Star of the night**!")
	gametest.WantParts(t, profile(s, bob), "**Trophies:** 1 game night\n")
	if got := profile(s, ann); strings.Contains(got, "Trophies") || !strings.Contains(got, "Night out") {
		t.Errorf("the runner-up has\n%s", got)
	}
}

func TestANightAloneWinsNothing(t *testing.T) {
	s := gametest.NewServer(t)
	s.Lesson("together", "planet").Solve(ann).Press(ann, "Stop")
	if got := profile(s, ann); strings.Contains(got, "Trophies") || strings.Contains(got, "Night out") {
		t.Errorf("she has\n%s", got)
	}
}

func TestACrowdsRewardsShareOneLineUntilTheNextRound(t *testing.T) {
	g := gametest.NewServer(t).Lesson("together", "planet")
	g.Guess(bob, "p").Guess(cy, "l").Guess(mod, "a").Solve(ann)
	g.Shows("**Bob**, **Cy**, **Mod** and **Ann** each have a new level or badge")
	if lines := strings.Count(g.Text(), "🏅"); lines != 1 {
		t.Errorf("%d lines tell of rewards in\n%s", lines, g.Text())
	}
	g.Expire()
	g.Hides("🏅")
}

func TestATournamentsChampionGetsATrophy(t *testing.T) {
	s := gametest.NewServer(t)
	g := s.Start(ann, "tournament", engine.Options{"best_of": "1"}).Gather(bob, cy, mod)
	// Ann beats whomever she meets, and the other pairing ties until it is settled by lot.
	for !g.Over() {
		g.Open(bob, "Scissors")
		g.Open(cy, "Scissors")
		g.Open(mod, "Scissors")
		if !g.Over() {
			g.Open(ann, "Rock")
		}
	}
	gametest.WantParts(t, profile(s, ann), "**Trophies:** 1 tournament\n", "Last one standing")
}

func TestTheCalendarHasARowForEachOfFourWeeks(t *testing.T) {
	s := gametest.NewServer(t) // It is a Monday.
	s.Colour = true
	for _, day := range "sssssss" + "ss-l-ss" + "-------" + "lssssss" + "s-s" {
		switch day {
		case 's':
			s.Daily(ann).Solve(ann)
		case 'l':
			s.Daily(ann).WithWord("planet").Guess(ann, "z", "q", "x", "j", "k", "w")
		}
		s.Pass(engine.Day)
	}
	c := engine.NewCanvas(s.As(ann))
	c.Colour = true
	games.Streaks.DrawProfile(c, s.As(ann))
	gametest.WantParts(t, c.Text(), "\n✅✅🧊❌⬛✅✅\n⬛⬛⬛⬛⬛⬛⬛\n❌✅✅✅✅✅✅\n✅🧊✅⬛\n", "12 days solved", "2 lost")
}

func TestTheCalendarStartsFromAnEarlierReleasesStreak(t *testing.T) {
	s := gametest.NewServer(t)
	name := model.Name{Player: ann.ID, Label: "daily hangman streak"}
	s.Memos[name] = model.Memo{Name: name, Value: []byte(`{"latest":{"last":"2026-03-01T00:00:00Z","days":5},"best":5,"failed":"2026-02-24T00:00:00Z"}`)}
	gametest.WantParts(t, profile(s, ann), "5 days solved, 1 lost")
	s.Daily(ann).Solve(ann)
	gametest.WantParts(t, profile(s, ann), "6 days solved, 1 lost")
}

// A throw is the shortest move that ends a game, so a career is the largest part of its cost.
func BenchmarkAThrow(b *testing.B) {
	for name, kinds := range map[string]engine.Kinds{"with a career": games.All, "without": games.All.ObservedBy()} {
		b.Run(name, func(b *testing.B) {
			s := gametest.NewServer(b)
			for range 10 {
				s.Hangman("planet").Guess(bob, "p").Solve(ann)
				s.Daily(ann).Solve(ann)
				s.Duel(ann, bob, "1").Beat(ann, bob)
				s.Pass(engine.Day)
			}
			for b.Loop() {
				if _, err := kinds.Start(engine.Setup{Game: "rps", Options: engine.Options{"choice": "rock"}}, s.As(ann)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
