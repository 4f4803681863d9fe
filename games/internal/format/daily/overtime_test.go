package daily_test

import (
	"strings"
	"testing"
	"time"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/model"
)

func TestAnAnswerIsNeverShownWhileItsDailyPays(t *testing.T) {
	for _, zone := range []*time.Location{time.UTC, time.FixedZone("east", 9*60*60)} {
		for minutes := 0; minutes <= 60; minutes += 5 {
			s := gametest.NewServer(t)
			s.Zone, s.Idle, s.Now = zone, engine.Day, time.Date(2026, time.March, 2, 23, 50, 0, 0, zone)
			g := s.Daily(ann)
			word := g.Secret()
			s.Pass(time.Duration(10+minutes) * time.Minute)
			outcome, err := games.All.Start(engine.Setup{Game: "daily"}, s.As(model.Player{}))
			if err != nil {
				t.Fatal(err)
			}
			s.UpSince = s.Now // Not even an outage gives more time.
			g.Match.Extend(s.As(model.Player{}), 0)
			shown, paid := strings.Contains(outcome.Reply.Text(), word), g.Guess(ann, word).Results != nil
			if shown == paid || paid != (minutes < 30) || !g.Over() {
				t.Errorf("%d minutes past midnight in %v, shown is %v and paid is %v", minutes, zone, shown, paid)
			}
		}
	}
}

func TestTheKeypadKeepsNoDailyAlive(t *testing.T) {
	s := gametest.NewServer(t)
	s.Pass(11*time.Hour + 50*time.Minute)
	g := s.Start(ann, "daily", bagels)
	s.Pass(25 * time.Minute)
	if g.Press(ann, "1"); g.Match.Deadline().Sub(s.Now) != 15*time.Minute {
		t.Errorf("the board is open until %v", g.Match.Deadline())
	}
}

func TestAPostAtMidnightOffersTheAnswersForLater(t *testing.T) {
	s := gametest.NewServer(t)
	word := s.Daily(ann).Solve(ann).Secret()
	s.Pass(12 * time.Hour)
	button := post(s).Rows[0].Buttons[2].Control
	gametest.WantParts(t, s.Use(bob, button).Reply.Text(), "the answer comes out")
	s.Pass(30 * time.Minute)
	gametest.WantParts(t, s.Use(bob, button).Reply.Text(), "||"+word+"||", "1 of 1 solved it")

	s.Daily(ann)
	for _, date := range []string{"2026-03-03", "2026-03-01", "soon"} {
		_, err := games.All.Use("daily", engine.Move{Verb: button.Verb, Arg: date}, s.As(bob))
		gametest.WantRefusal(t, err, "those answers any more")
	}
}
