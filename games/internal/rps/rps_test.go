package rps_test

import (
	"fmt"
	"testing"

	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/internal/rps"
	"parlor/games/internal/rps/rules"
	"parlor/games/model"
	"parlor/games/screen"
)

var ann, bob = gametest.Ann, gametest.Bob

func TestParseThrow(t *testing.T) {
	for want, texts := range map[rules.Throw][]string{
		rules.Rock:     {"rock", " ROCK ", "r", "1", "ｒｏｃｋ", "🪨", "rock 📄", "Stein"},
		rules.Paper:    {"paper", "P", "2", "✋"},
		rules.Scissors: {"Scissors", "scissor", "s", "３", "✂️"},
		"":             {"", "lizard", "0", "rock paper", "🎉", "piedra"},
	} {
		for _, text := range texts {
			if got, err := rps.ParseThrow(text, "de"); got != want || (err == nil) != want.Valid() {
				t.Errorf("ParseThrow(%q) = %q, %v", text, got, err)
			}
		}
	}
	if got, _ := rps.ParseThrow("p", "fr"); got != rules.Rock {
		t.Errorf("the p of pierre is %q", got)
	}
}

func TestScissorsAgainstEachThrow(t *testing.T) {
	want := map[rules.Throw]string{
		rules.Rock:     "Rock smashes scissors.\n### 💥 You lose.",
		rules.Paper:    "Scissors cuts paper.\n### 🎉 You win! +1 point",
		rules.Scissors: "Both threw scissors.\n### 🤝 It's a tie!",
	}
	accents := map[rules.Throw]screen.Accent{rules.Rock: screen.Lost, rules.Paper: screen.Won, rules.Scissors: screen.Neutral}
	for seed := uint64(0); len(want) > 0; seed++ {
		s := gametest.NewServer(t)
		s.Random = gametest.Seeded(seed)
		// The same draw, whatever the player throws.
		bot := rules.Random(gametest.Seeded(seed))
		g := s.Start(ann, "rps", engine.Options{"choice": "scissors"})
		g.Shows(want[bot], "Ann", "scissors ", " "+string(bot)+"\n```")
		if result := g.Results[0]; result.Won != (bot == rules.Paper) || result.Tied != (bot == rules.Scissors) || result.Won != (result.Points == 1) {
			t.Errorf("against %s: %+v", bot, result)
		}
		if accent := g.Match.Board(engine.Scene{}).Accent; accent != accents[bot] {
			t.Errorf("against %s, the accent is %v", bot, accent)
		}
		delete(want, bot)
	}
}

func TestABanLeavesTheBoardAsItWas(t *testing.T) {
	g := gametest.NewServer(t).Start(ann, "rps", engine.Options{"choice": "r"})
	g.Match.Players()[engine.HostSeat] = model.Player{}
	if outcome := g.Match.Expire(g.As(model.Player{})); !outcome.Discard {
		t.Errorf("the board is drawn again: %s", g.Text())
	}
}

func TestThrowingAgain(t *testing.T) {
	g := gametest.NewServer(t).Start(ann, "rps", engine.Options{"choice": "r"})
	for range 29 {
		g.Press(ann, "Paper")
	}
	var won, tied, paid int
	for i, result := range g.Results {
		switch {
		case result.Tied:
			tied++
		case result.Won && i-tied < g.DailyLimit: // A tie uses up none of the limit.
			won, paid = won+1, paid+1
		case result.Won:
			won++
		}
	}
	g.WantPoints(ann, paid)
	g.Shows(fmt.Sprintf("Won %d · lost %d · tied %d", won, 30-won-tied, tied), "still count")
	gametest.WantParts(t, g.Match.Narrate(g.As(ann)), fmt.Sprintf("Won %d, lost %d, tied %d.", won, 30-won-tied, tied))

	if outcome := g.Press(bob, "Rock"); outcome.Match != nil || outcome.Start.Options["choice"] != "rock" {
		t.Errorf("somebody else's click gives %+v", outcome)
	}
	if outcome := g.Expire(); !outcome.Discard {
		t.Error("the tally is kept for ever")
	}
}
