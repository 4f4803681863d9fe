package games_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/gametest"
	bagels "parlor/games/internal/puzzle/bagels/rules"
	"parlor/games/model"
)

// playHangman tries letters from the commonest to the rarest, and sees the word once two
// thirds of its letters show.
func playHangman(g *gametest.Game, player model.Player) {
	word, shown := g.Secret(), 0
	for letter := range strings.SplitSeq("EAIORTNSLCUDPMHGBYFVKWZXJQ", "") {
		if g.Over() {
			return
		}
		g.Pass(10 * time.Second)
		if 3*shown >= 2*len(word) {
			letter = word
		}
		g.Guess(player, letter)
		shown += strings.Count(word, letter)
	}
}

// playBagels guesses at random among the numbers that fit the clues.
func playBagels(g *gametest.Game, player model.Player) {
	for _, number := range g.Random.Perm(1000) {
		if g.Over() {
			return
		}
		rules := gametest.Rules(g.T, g.Match)
		fields := gametest.Decode[object](g.T, rules)
		rows := gametest.Decode[*bagels.Game](g.T, rules).View().Rows
		fields["secret"] = gametest.Encode(g.T, number)
		var twin bagels.Game
		if json.Unmarshal(gametest.Encode(g.T, fields), &twin) == nil && slices.Equal(twin.View().Rows, rows) {
			g.Pass(10 * time.Second)
			g.Guess(player, fmt.Sprintf("%03d", number))
		}
	}
}

func pointsOf(s *gametest.Server, player model.Player) (points int) {
	for _, result := range s.Results {
		if result.Player == player {
			points += result.Points
		}
	}
	return points
}

// The two play equally well. In one sitting, the grinder plays every game that pays, up
// to the daily limit. The regular plays only the two dailies, every day for a week.
func TestARegularOutscoresAGrinder(t *testing.T) {
	t.Parallel()
	const weeks = 3
	s, grinder, regular := gametest.NewServer(t), ann, bob
	for range weeks {
		for range s.DailyLimit {
			playHangman(s.Start(grinder, "hangman", nil), grinder)
			playBagels(s.Start(grinder, "bagels", engine.Options{"level": "3"}), grinder)
		}
		for range 3 * s.DailyLimit { // Ties use up none of it.
			s.Start(grinder, "rps", engine.Options{"choice": "rock"})
		}
		for range 7 {
			playHangman(s.Daily(regular), regular)
			playBagels(s.Start(regular, "daily", engine.Options{"game": "bagels"}), regular)
			s.Pass(engine.Day)
		}
	}
	sitting, week := pointsOf(s, grinder)/weeks, pointsOf(s, regular)/weeks
	t.Logf("a sitting earns %d points, and a week of dailies %d", sitting, week)
	if sitting == 0 || week < 2*sitting {
		t.Errorf("a sitting earns %d points, and a week of dailies only %d", sitting, week)
	}
}

func TestBagelsPaysByTheGuessesUsed(t *testing.T) {
	wrong := []string{"012", "013", "014", "015", "016", "017"}
	for misses := range len(wrong) + 1 {
		g := gametest.NewServer(t).Bagels(2, 568).Guess(ann, wrong[:misses]...).Solve(ann)
		g.WantPoints(ann, 7-misses)
		g.Start(bob, "daily", engine.Options{"game": "bagels"}).WithNumber(568).Guess(bob, wrong[:misses]...).Solve(bob).WantPoints(bob, 27-misses)
	}
}

func TestADuelWithNoWinnerUsesUpNoLimit(t *testing.T) {
	s := gametest.NewServer(t)
	s.DailyLimit = 1
	tied := s.Duel(ann, bob, "1")
	tied.Press(ann, "Rock")
	tied.Press(bob, "Rock")
	tied.Expire()
	s.Duel(ann, bob, "1").Beat(ann, bob).WantPoints(ann, 2)
	s.Duel(bob, cy, "1").Beat(bob, cy).WantPoints(bob, 0)
}
