package games

import (
	"slices"
	"testing"
	"time"
)

func (s *server) daily(player Player) *table { return s.start(player, dailyName, nil) }

func TestADailyIsTheSameForAllAndPlayedOnce(t *testing.T) {
	for _, game := range []string{hangmanName, bagelsName} {
		s := newServer(t)
		s.DailyLimit = 0
		setup := Setup{Game: dailyName, Options: Options{"game": game}}
		first, second := s.begin(ann, setup), s.begin(bob, setup)
		secret := first.secret()
		first.refuses(bob, typed(secret), "isn't yours")
		first.guess(ann, secret).shows("+5 points", "Streak: 1 day (best 1)", "1 of 1 solved it")
		second.guess(bob, secret).shows("2 of 2 solved it")
		s.wantPoints(ann, 5)

		again, err := Start(setup, s.as(ann))
		if err != nil || again.Match != nil || again.Reply.Rows[0].Buttons[0].Control != first.button("Share") {
			t.Fatalf("a second %s gives %+v, %v", game, again, err)
		}
		wantParts(t, again.Reply.Text, "already played")

		s.pass(day)
		if s.begin(ann, setup).secret() == secret {
			t.Errorf("%s is the secret again the next day", secret)
		}
	}
}

func TestADailyCountsForTheDayItBegan(t *testing.T) {
	s := newServer(t)
	s.pass(12*time.Hour - time.Minute)
	g, slots := s.daily(ann), Slots(Setup{Game: dailyName}, s.as(ann))
	s.pass(2 * time.Minute)
	if g.match.Expire(s.as(Player{})).Match != nil || slices.Equal(slots, Slots(Setup{Game: dailyName}, s.as(ann))) {
		t.Fatal("midnight ends the puzzle, or it stands in the way of the next")
	}
	g.solve(ann).shows("2026-03-02", "Streak: 1 day")
	s.daily(ann).solve(ann).shows("2026-03-03", "Streak: 2 days", "1 of 1")
}

func TestStreaks(t *testing.T) {
	// A step is a day in March: solved if positive, and lost if negative.
	for _, c := range []struct {
		steps             []int
		on, current, best int
	}{
		{[]int{1, 2, 3}, 3, 3, 3},
		{[]int{1, 2, 3}, 4, 3, 3},
		{[]int{1, 2, 3}, 5, 0, 3},
		{[]int{1, 2, 4}, 4, 1, 2},
		{[]int{1, 2, -3}, 3, 0, 2},
		{[]int{1, 2, -3, 4}, 4, 1, 2},
		{[]int{-1}, 1, 0, 0},
		{[]int{2, 1}, 2, 2, 2},
		{[]int{1, 2, 4, 3}, 4, 4, 4},
		{[]int{1, 4, 3}, 4, 2, 2},
		{[]int{1, 2, 4, -3}, 4, 1, 2},
		{[]int{1, 2, -4, 3}, 4, 0, 3},
	} {
		march := func(n int) time.Time { return time.Date(2026, time.March, n, 0, 0, 0, 0, time.UTC) }
		var s streak
		for _, step := range c.steps {
			if step > 0 {
				s.solve(march(step))
			} else {
				s.fail(march(-step))
			}
		}
		if got := s.current(march(c.on)); got != c.current || s.Best != c.best {
			t.Errorf("%+v: got %d, best %d", c, got, s.Best)
		}
	}
}

func TestYesterdaysDailyFinishedAfterTodays(t *testing.T) {
	s := newServer(t)
	s.daily(ann).solve(ann)
	s.pass(36*time.Hour - time.Minute)
	yesterdays := s.daily(ann)
	s.pass(2 * time.Minute)
	s.daily(ann).solve(ann).shows("Streak: 1 day (best 1)")
	yesterdays.solve(ann).shows("Streak: 3 days (best 3)")
}

func TestADailyThatRunsOut(t *testing.T) {
	s := newServer(t)
	unplayed, played := s.daily(ann), s.daily(bob).guess(bob, "e")
	unplayed.expire()
	unplayed.hides("Streak", "Server so far")
	played.expire()
	played.shows("Streak: 0 days", "0 of 1 solved it")
	if want := []Result{{Player: bob, Game: hangmanName, Record: dailyName}}; !slices.Equal(s.results, want) {
		t.Errorf("results %+v", s.results)
	}
}

func TestAShareHasNoSpoiler(t *testing.T) {
	bagels := func() *table { return newServer(t).start(ann, dailyName, Options{"game": bagelsName}) }
	for want, alike := range map[string][]*table{
		"**Daily hangman** · 2026-03-02 · **Ann**\nSolved with 1 miss\n🟩⬛🟩💡": {
			newServer(t).daily(ann).withWord("planet").guess(ann, "p", "z", "hint", "planet"),
			newServer(t).daily(ann).withWord("bookkeeper").guess(ann, "hint", "e", "a", "bookkeeper"),
		},
		"**Daily Bagels** · 2026-03-02 · **Ann**\nSolved with 2 guesses\n🟩🟨⬛\n🟩🟩🟩": {
			bagels().withNumber(431).guess(ann, "541", "431"),
			bagels().withNumber(568).guess(ann, "580", "568"),
		},
	} {
		for _, g := range alike {
			if outcome := g.press(ann, "Share"); !outcome.Public || outcome.Reply.Text != want {
				t.Errorf("shared:\n%s\nwant:\n%s", outcome.Reply.Text, want)
			}
			_, err := Use(dailyName, moveOf(g.button("Share")), g.as(ann))
			wantRefusal(t, err, "already shared")
			_, err = Use(dailyName, moveOf(g.button("Share")), g.as(bob))
			wantRefusal(t, err, "")
		}
	}
}
