package games

import (
	"cmp"
	"fmt"
	"time"

	"parlor/games/internal/bagels"
)

const (
	dailyName   = "daily"
	dailyPoints = 5
	// dailyKept is how long after its day begins a daily's memos are kept: a
	// puzzle can be finished, and shared, after midnight.
	dailyKept = 2 * day
)

var dailyKind = kind{
	name:      dailyName,
	title:     "Daily",
	placement: InPrivate,
	help:      "**`/daily`** Today's word or number: the same for the whole server, on a board that only you see. Keep a streak going.",
	slots: func(t *turn, options Options) []Name {
		return []Name{{Player: t.Player.ID, Label: dailyID{cmp.Or(options["game"], hangmanName), dayOf(t.Now)}.String()}}
	},
	start:   startDaily,
	blank:   func() game { return &dailyGame{} },
	stats:   dailyStats,
	lasting: map[Verb]func(*turn, Move) error{share: shareDaily},
}

// A dailyID names one day's puzzle.
type dailyID struct {
	Game string    `json:"game"`
	Day  time.Time `json:"day"`
}

func (id dailyID) String() string { return "daily " + id.Game + " of " + date(id.Day) }

func (id dailyID) title() string {
	if id.Game == bagelsName {
		return "Daily Bagels"
	}
	return "Daily hangman"
}

func (id dailyID) next() time.Time    { return id.Day.Add(day) }
func (id dailyID) expires() time.Time { return id.Day.Add(dailyKept) }

func (id dailyID) shareButton() Button {
	return Button{Control: Control{Game: dailyName, Verb: share, Arg: id.Game + " " + date(id.Day), Lasting: true}, Label: "Share", Primary: true}
}

// An attempt is one player's go at a daily. It exists from the start, so that
// there is never a second.
type attempt struct {
	// Summary is what Share posts. It is empty until the end.
	Summary string `json:"summary,omitempty"`
	Shared  bool   `json:"shared,omitempty"`
}

func (id dailyID) attempt(t *turn, player uint64) *note[attempt] {
	return recall[attempt](t.Env, Name{Player: player, Label: id.String()})
}

// A turnout is how a server did on a daily.
type turnout struct {
	Played int `json:"played"`
	Solved int `json:"solved"`
}

// A dailyGame is one player's private board.
type dailyGame struct {
	ID    dailyID `json:"id"`
	Round round   `json:"round"`
	Paid  bool    `json:"paid,omitempty"`
	// Streak, Best and Turnout are as they stood at the end.
	Streak  int     `json:"streak,omitempty"`
	Best    int     `json:"best,omitempty"`
	Turnout turnout `json:"turnout,omitzero"`
}

func startDaily(t *turn, setup Setup) (game, error) {
	name, err := setup.Options.choice("game", hangmanName, bagelsName)
	if err != nil {
		return nil, err
	}
	id := dailyID{name, dayOf(t.Now)}
	mine := id.attempt(t, t.Player.ID)
	if mine.found() {
		t.tell(fmt.Sprintf("You have already played today's %s. The next one comes %s.", name, relative(id.next())))
		if mine.value.Summary != "" && !mine.value.Shared {
			t.outcome.Reply.Rows = []Row{{Buttons: []Button{id.shareButton()}}}
		}
		return nil, nil
	}
	mine.keep(t, id.expires())

	// The puzzle is drawn at the day's first request and stored, so that neither
	// the source code nor a new dictionary reveals or changes it.
	today := recall[round](t.Env, Name{Label: id.String()})
	if !today.value.valid() {
		if name == bagelsName {
			today.value = newBagelsRound(t, bagels.InOrder)
		} else if today.value, err = newHangmanRound(t, wordRequest{}, 0); err != nil {
			return nil, err
		}
		today.value.Unranked = true // A daily has its own points, and no limit to use up.
		today.keep(t, id.expires())
	}
	g := &dailyGame{ID: id, Round: today.value}
	g.wait(t)
	return g, nil
}

// wait keeps the board open all day, and after that for as long as it is in use.
func (g *dailyGame) wait(t *turn) { t.wait(max(g.ID.next().Sub(t.Now), t.Idle)) }

func (g *dailyGame) valid() bool              { return g.Round.valid() && g.ID.Day.Location() == time.UTC }
func (g *dailyGame) over() bool               { return g.Round.puzzle().over() }
func (g *dailyGame) accepts(*turn, Move) bool { return false }

func (g *dailyGame) play(t *turn, move Move) error {
	if t.seat() != starter {
		return refuse("This puzzle isn't yours, or ended when you were forgotten.")
	}
	if err := g.Round.play(t, move); err != nil {
		return err
	}
	g.wait(t)
	if g.over() {
		g.settle(t)
	}
	return nil
}

func (g *dailyGame) expire(t *turn) {
	g.Round.abandon(t, noSeat, "Time ran out.")
	if len(g.Round.Guessers) > 0 && playerAt(t.players, starter).ID != 0 {
		g.settle(t)
	}
}

func (g *dailyGame) settle(t *turn) {
	puzzle, player := g.Round.puzzle(), playerAt(t.players, starter).ID
	result := Result{Game: g.ID.Game, Record: dailyName, Won: puzzle.won()}
	server := recall[turnout](t.Env, Name{Label: "turnout for the " + g.ID.String()})
	streak := recallStreak(t.Env, player, g.ID.Game)
	mine := g.ID.attempt(t, player)

	server.value.Played++
	mine.value.Summary = "Not solved: " + puzzle.grid()
	if g.Paid = result.Won && t.Ranked; g.Paid {
		result.Points = dailyPoints
	}
	if result.Won {
		server.value.Solved++
		streak.value.solve(g.ID.Day)
		mine.value.Summary = "Solved with " + puzzle.grid()
	} else {
		streak.value.fail(g.ID.Day)
	}
	g.Streak, g.Best, g.Turnout = streak.value.current(g.ID.Day), streak.value.Best, server.value

	server.keep(t, g.ID.expires())
	streak.keep(t, time.Time{})
	mine.keep(t, g.ID.expires())
	t.report(starter, result)
}

func (g *dailyGame) board(c *canvas) {
	c.heading(g.ID.title(), date(g.ID.Day))
	buttons := g.Round.draw(c)
	if !g.over() {
		c.small("Guess with the controls below, not `/guess`. `/daily` brings this back. Ends " + c.deadline() + ".")
		c.buttons(buttons...)
		return
	}
	if len(g.Round.Guessers) == 0 {
		return // It ran out unplayed, so there is no result to show or share.
	}
	if g.Paid {
		c.linef("+%d points", dailyPoints)
	}
	c.linef("Streak: %s (best %d)", count(g.Streak, "day", "days"), g.Best)
	c.linef("Server so far: %d of %d solved it", g.Turnout.Solved, g.Turnout.Played)
	c.small("The next one comes " + relative(g.ID.next()) + ".")
	c.buttons(append([]Button{g.ID.shareButton()}, buttons...)...)
}

func shareDaily(t *turn, move Move) error {
	var id dailyID
	var when string
	if _, err := fmt.Sscan(move.Arg, &id.Game, &when); err == nil {
		id.Day, _ = time.Parse(time.DateOnly, when) // A day that never was has no attempts.
	}
	mine := id.attempt(t, t.Player.ID)
	switch {
	case mine.value.Summary == "":
		return refuse("That result is too old to share. `/daily` has today's puzzle.")
	case mine.value.Shared:
		return refuse("You have already shared this one.")
	}
	mine.value.Shared = true
	mine.keep(t, id.expires())
	t.tell(fmt.Sprintf("**%s** · %s · %s\n%s", id.title(), when, boldName(t.Player), mine.value.Summary))
	t.outcome.Public = true
	return nil
}
