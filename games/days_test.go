package games_test

import (
	"slices"
	"testing"
	"time"

	"parlor/games/model"

	"parlor/games/engine"

	"parlor/games"
	"parlor/games/internal/gametest"
	"parlor/games/layout"
)

func TestDaysFollowTheServersZone(t *testing.T) {
	s := gametest.NewServer(t)
	s.Zone, s.DailyLimit = time.FixedZone("Los Angeles", -8*60*60), 1
	s.Now = time.Date(2026, time.March, 4, 15, 0, 0, 0, s.Zone)
	midnight := s.Now.Add(9 * time.Hour)
	if unplayed := s.Daily(bob); !unplayed.Match.Deadline().Equal(midnight) {
		t.Errorf("the daily ends at %v", unplayed.Match.Deadline())
	}
	s.Daily(ann).Solve(ann).Shows("2026-03-04", layout.Relative(midnight))
	s.Hangman("planet").Solve(ann).Hides("still count")

	s.Pass(2 * time.Hour) // It is tomorrow in UTC.
	s.Hangman("planet").Solve(ann).Shows("still count")
	if again, _ := games.All.Start(engine.Setup{Game: "daily"}, s.As(ann)); again.Match != nil {
		t.Error("there is a second daily")
	}

	s.Pass(24 * time.Hour)
	s.Daily(ann).Solve(ann).Shows("2026-03-05", "Streak: 2 days")
	s.Hangman("planet").Solve(ann).Hides("still count")
}

// From the eastmost zone to the westmost, one date lasts 50 hours.
func TestALongDayGivesNothingTwice(t *testing.T) {
	s := gametest.NewServer(t)
	date := time.Date(2026, time.March, 4, 0, 0, 0, 0, time.UTC)
	s.Now, s.Zone, s.DailyLimit = date.Add(-14*time.Hour), time.FixedZone("east", 14*60*60), 2
	secret := s.Daily(ann).Solve(ann).Secret()
	s.Hangman("planet").Solve(ann)
	s.Hangman("planet").Solve(ann)
	s.Duel(ann, bob, "1").Beat(ann, bob).Shows("+2")

	s.Now, s.Zone = date.Add(36*time.Hour-time.Second), time.FixedZone("west", -12*60*60)
	s.Hangman("planet").Solve(ann).Shows("still count")
	s.Duel(ann, bob, "1").Beat(ann, bob).Shows("just for fun")
	if again, _ := games.All.Start(engine.Setup{Game: "daily"}, s.As(ann)); again.Match != nil || s.Daily(bob).Secret() != secret {
		t.Error("there is a second daily")
	}
}

func TestEverySchedulableStartsWithNoPlayer(t *testing.T) {
	var names []string
	for _, kind := range games.All.Schedulables() {
		s, setup := gametest.NewServer(t), engine.Setup{Game: kind.Name}
		if kind.Lead > 0 {
			setup.StartsAt = s.Now.Add(kind.Lead)
		}
		outcome, err := games.All.Start(setup, s.As(model.Player{}))
		if err != nil || (outcome.Match != nil) != (kind.Lead > 0) || (outcome.Start != nil) != kind.Continuous {
			t.Errorf("%s gives %+v, %v", kind.Name, outcome, err)
		}
		names = append(names, kind.Name)
	}
	// Schedules are stored under these.
	if !slices.Equal(names, []string{"daily", "gamenight", "tournament", "nonstop"}) || slices.Contains(games.All.Names(), "nonstop") {
		t.Errorf("schedulable: %v; commands: %v", names, games.All.Names())
	}
}
