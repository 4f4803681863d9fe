package race_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"parlor/games"

	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/model"
)

// miss makes wrong guesses on a board of hangman.
func miss(board *gametest.Private, secret string, times int) *gametest.Private {
	wrong := slices.DeleteFunc(strings.Split("ZQXJKVWYFBGHMP", ""), func(letter string) bool { return strings.Contains(secret, letter) })
	return board.Guess(wrong[:times]...)
}

// solve has a player solve their word after some misses. With 6 they fail instead.
func solve(g *gametest.Game, player model.Player, misses int) *gametest.Private {
	board, secret := g.Open(player, "Play"), g.SecretOf(player)
	if miss(board, secret, misses); misses < 6 {
		board.Guess(secret)
	}
	return board
}

func resultsOf(g *gametest.Game, record string) []model.Result {
	return slices.DeleteFunc(slices.Clone(g.Results), func(r model.Result) bool { return r.Record != record })
}

func TestFewerMissesWinADuel(t *testing.T) {
	g := gametest.NewServer(t).Contest(ann, bob, "hangman", "")
	g.Shows("Hangman · best of 1", "Press Play to accept")
	g.Open(ann, "Play").Shows("hasn't been accepted")
	g.Open(cy, "Play").Shows("isn't yours")
	if call := g.Open(bob, "Play").Last.Announcement; !slices.Equal(call.Pings, []uint64{ann.ID}) {
		t.Errorf("accepting pings %d", call.Pings)
	}
	secret := g.Secret()
	solve(g, bob, 2).Shows("isn't done yet").Press("Refresh").Shows("isn't done yet")
	g.Hides(secret)
	g.Open(cy, "Play").Shows("isn't yours")
	g.Pass(time.Minute)
	solve(g, ann, 1).Shows("You won the match!** +2")
	g.Shows("The word was "+secret, "**Ann**: 1 miss", "**Bob**: 2 misses", "**Ann** wins!\n+2 points")

	duel := resultsOf(g, "duel")
	if len(duel) != 2 || duel[0].Player != ann || duel[0].Game != "hangman" || duel[0].Contest.ID != "1" || len(resultsOf(g, "hangman")) != 2 {
		t.Errorf("the results are %+v", g.Results)
	}
	g.Begin(bob, *g.Press(bob, "Rematch").Start).Shows("Hangman · best of 1", "**Bob** challenges")
}

func TestAWinThatTheSecondsDoNotShowIsExplained(t *testing.T) {
	g := gametest.NewServer(t).Contest(ann, bob, "hangman", "")
	solve(g, bob, 1)
	solve(g, ann, 1).Shows("every split second counts")

	g = gametest.NewServer(t).Contest(ann, bob, "hangman", "")
	g.Open(bob, "Play").Press("Hint").Guess(g.Secret())
	board := g.Open(ann, "Play")
	g.Pass(5 * time.Second)
	board.Guess(g.SecretOf(ann)).Shows("The hint adds 20 seconds", "You won the match!")
}

func TestAChallengersTimeRunsFromTheirFirstLook(t *testing.T) {
	g := gametest.NewServer(t).Contest(ann, model.Player{}, "bagels", "")
	for _, turn := range []struct {
		player model.Player
		takes  time.Duration
	}{{bob, 40 * time.Second}, {ann, 30 * time.Second}} {
		board := g.Open(turn.player, "Play")
		g.Pass(turn.takes)
		board.Guess(g.Secret())
		g.Pass(4 * time.Minute)
	}
	g.Shows("**Ann**: 0 misses, 30 s", "**Bob**: 0 misses, 40 s", "**Ann** wins!")
}

func TestADuelOfSeveralPuzzles(t *testing.T) {
	g := gametest.NewServer(t).Contest(ann, bob, "hangman", "3")
	secrets := map[string]bool{}
	for _, misses := range [][2]int{{0, 1}, {6, 6}, {6, 5}} {
		g.Open(bob, "Play")
		secrets[g.Secret()] = true
		solve(g, bob, misses[0])
		solve(g, ann, misses[1])
		g.Expire()
	}
	if g.Shows("**Ann** 1 – 1 **Bob**", "it's a tie!"); len(secrets) != 3 || !resultsOf(g, "duel")[0].Tied {
		t.Errorf("the secrets were %v, and the results %+v", secrets, g.Results)
	}

	g.DailyLimit = 1 // The tie has used up none of it.
	g = g.Contest(ann, bob, "hangman", "3")
	for range 2 {
		solve(g, bob, 0)
		solve(g, ann, 1)
		g.Expire()
	}
	g.Shows("**Ann** 0 – 2 **Bob**", "**Bob** wins!\n+2")
}

func TestWalkingAwayFromAPuzzle(t *testing.T) {
	stop := engine.Move{Verb: engine.Stop}
	for _, c := range []struct {
		want    string
		results int
		end     func(*gametest.Game)
	}{
		{"Both players walked away.", 0, func(g *gametest.Game) { g.Expire() }},
		{"**Ann** walked away.\n## 🏆 **Bob** wins!", 2, func(g *gametest.Game) { solve(g, bob, 6); g.Expire() }},
		{"**Ann** walked away.\n## 🏆 **Bob** wins!", 2, func(g *gametest.Game) { g.Guess(bob, "e").Play(ann, stop) }},
		{"**Bob** wins!", 1, func(g *gametest.Game) { g.Guess(bob, "e").Forget(ann) }},
		{"ended early", 0, func(g *gametest.Game) { g.Guess(bob, "e").Play(bob, stop) }},
		{"ended early", 0, func(g *gametest.Game) { g.Guess(bob, "e").Guess(ann, "e").Play(mod, stop) }},
	} {
		g := gametest.NewServer(t).Contest(ann, bob, "hangman", "3")
		g.Open(bob, "Play")
		c.end(g)
		if g.Shows(c.want); !g.Over() || len(resultsOf(g, "duel")) != c.results {
			t.Errorf("%q has the results %+v", c.want, g.Results)
		}
	}
}

func startKnockout(t *testing.T, players ...model.Player) *gametest.Game {
	return gametest.NewServer(t).Start(players[0], "tournament", engine.Options{"game": "hangman"}).Gather(players[1:]...)
}

func TestEachPairHasASecretOfItsOwn(t *testing.T) {
	players := []model.Player{ann, bob, cy, mod}
	g := startKnockout(t, players...)
	holders := map[string][]model.Player{}
	for _, player := range players {
		holders[g.SecretOf(player)] = append(holders[g.SecretOf(player)], player)
	}
	if len(holders) != 2 {
		t.Fatalf("the secrets are %v", holders)
	}
	var through []*gametest.Private
	for _, pair := range holders {
		solve(g, pair[0], 1)
		through = append(through, solve(g, pair[1], 0).Shows("You won the match!** +1", "next match"))
	}
	g.Shows("semi-finals", "The next round starts")
	g.Expire()
	for i, board := range through {
		board.Press("Next match").Shows("6 lives left")
		solve(g, board.Player, i)
	}
	g.Shows("**" + through[0].Player.Name + "** is the champion!")
	g.Begin(bob, *g.Press(bob, "Play again").Start).Shows("Hangman · best of 1")
}

func TestALevelPairPlaysOnAndThenGoesByLot(t *testing.T) {
	g := startKnockout(t, ann, bob, cy)
	pair := slices.DeleteFunc([]model.Player{ann, bob, cy}, func(p model.Player) bool {
		return strings.Contains(g.Open(p, "Play").Text(), "no opponent")
	})
	for range 2 {
		solve(g, pair[0], 6)
		solve(g, pair[1], 6).Shows("next puzzle")
		g.Expire()
	}
	solve(g, pair[0], 6)
	solve(g, pair[1], 6).Shows("drew lots")
	if results := resultsOf(g, "tournament"); len(results) != 2 || !results[0].Tied || results[0].Points+results[1].Points != 0 {
		t.Errorf("the results are %+v", results)
	}
}

func TestAChampionMustHaveGuessed(t *testing.T) {
	g := startKnockout(t, ann, bob, cy)
	g.Expire()
	g.Expire()
	g.Shows("no champion")

	g = startKnockout(t, ann, bob, cy, mod)
	for _, player := range []model.Player{bob, cy, mod} {
		g.Press(player, "Leave")
	}
	g.Expire()
	g.Shows("no champion")
}

func TestTheLargestKnockoutIsPlayedOut(t *testing.T) {
	crowd := gametest.Crowd(256)
	g := startKnockout(t, crowd...)
	g.CheckBoards()
	for !g.Over() {
		g.Open(crowd[7], "Play")
		if g.Match.Accepts(gametest.Typed("e"), g.As(crowd[7])) {
			g.Guess(crowd[7], "e")
		}
		g.Expire()
	}
	g.Shows("is the champion!")
}

func TestNoNextMatchIsPromisedOnceTheTournamentIsOver(t *testing.T) {
	g := startKnockout(t, ann, bob, cy, mod)
	g.Guess(ann, "e").Expire()
	through := g.Open(ann, "Play").Shows("Your next match starts")
	g.Expire()
	g.Shows("**Ann** is the champion!")
	_, err := games.All.Use("tournament", gametest.MoveOf(through.Button("Next match")), g.As(ann))
	gametest.WantRefusal(t, err, "That game is over")
}
