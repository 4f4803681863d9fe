package daily_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/model"
	"parlor/games/text"
)

// The ranking is written ahead, and a profile is worked out when it is read.
func TestTheBoardTheProfileAndTheRankingAgreeOnAStreak(t *testing.T) {
	s, dice := gametest.NewServer(t), gametest.Seeded(7)
	freezesUsed := 0
	for range 250 {
		var board *gametest.Game
		switch roll := dice.IntN(30); {
		case roll == 0:
			lose(s, ann)
		case roll > 4:
			board = s.Daily(ann).Solve(ann)
		}
		days := 0
		for _, ranked := range s.Leaders("streaks", s.As(ann).Today) {
			days = ranked.Points
		}
		if board != nil {
			board.Shows(fmt.Sprintf("Streak: %d day", days))
			freezesUsed += strings.Count(board.Text(), "saved the streak")
		}
		profile := engine.NewCanvas(s.As(ann))
		games.Streaks.DrawProfile(profile, s.As(ann))
		gametest.WantParts(t, profile.Text(), fmt.Sprintf("streak %d day", days))
		s.Pass(engine.Day)
	}
	if freezesUsed == 0 {
		t.Error("no freeze was used")
	}
}

func TestAnAverageIsWordedInMissesOrGuesses(t *testing.T) {
	s := gametest.NewServer(t)
	s.Daily(ann).WithWord("planet").Guess(ann, "z", "hint", "planet")
	lose(s, bob)
	rankings, today := games.All.Rankings(), s.As(ann).Today
	average := rankings[slices.IndexFunc(rankings, func(r engine.Ranking) bool { return r.Name == "average-hangman" })]
	merit := s.Leaders(average.Name, today)[0].Points
	for want, got := range map[string]text.Message{
		"**1.50** after 1 of 7 days": average.Score(merit, 1),
		"**4.75** after 2 of 7 days": average.Score(merit, 2),
		"**1.50** over 9 days":       average.Score(9*merit, 9),
	} {
		if worded := text.English.Say(got); worded != want {
			t.Errorf("got %q, want %q", worded, want)
		}
	}
}

func TestAVoidedDailyTakesOneDayOffItsStreak(t *testing.T) {
	s := gametest.NewServer(t)
	correct := func(voided bool) {
		value := fmt.Appendf(nil, `[{"contest":{"kind":"daily","id":"hangman 2026-03-03"},"voided":%t}]`, voided)
		s.Memos[model.CorrectionsOf(ann.ID)] = model.Memo{Value: value}
	}
	solveAndSee := func(streak string) {
		s.Daily(ann).Solve(ann).Shows(streak)
		s.Pass(engine.Day)
	}
	solveAndSee("1 day (best 1)")
	solveAndSee("2 days (best 2)")
	correct(true)
	solveAndSee("2 days (best 2)")
	solveAndSee("3 days (best 3)")
	correct(false)
	solveAndSee("5 days (best 5)")
}
