// Package daily is the format of /daily: one secret a day, which each player tries
// once, on a private board. A whole server shares the secret; elsewhere it is the
// player's own.
//
// A streak is a memo that no missed day writes to. It spends its freezes as it is read,
// and is ranked as many days ahead as they would carry it. A void leaves a correction in
// a memo. After that or an outage, the ranking is counted again when it is next shown.
package daily

import (
	"slices"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	name = "daily"

	// bonus is added to what the puzzle itself pays. With it, any week of solved dailies
	// earns more than any one day of other games can, at the default daily limit.
	bonus = 20
	// formerPoints is what a game that is marked Paid earned.
	formerPoints = 5
)

// Kind returns the daily of these puzzles. With no player, it starts the day's post.
func Kind(puzzles round.Puzzles) *engine.Kind {
	return &engine.Kind{
		Command: engine.Command{
			Name: name, Emoji: "📅", Title: text.New("daily.title"), About: text.New("about.daily"), Help: text.New("daily.help"),
			Options: []engine.Option{{Name: "game", About: text.New("about.daily_game"), Choices: puzzles.Names(), Default: puzzles[0].Name}},
		},
		Placement: engine.InPrivate,
		Rankings:  slices.Concat(rankings(puzzles), averages(puzzles)),
		Schedule:  &engine.Schedulable{Options: []engine.Option{themeOption}},
		Slots: func(env engine.Env, setup engine.Setup) []model.Name {
			if env.Player.ID == 0 {
				return nil
			}
			return []model.Name{{Player: env.Player.ID, Label: edition{setup.Options["game"], env.Today}.label()}}
		},
		Start: func(t *engine.Turn, setup engine.Setup) (engine.Game, error) {
			if !t.HasHost() {
				return nil, post(t, puzzles)
			}
			return start(t, puzzles.Named(setup.Options["game"]), puzzles)
		},
		Blank: func() engine.Game { return &game{puzzles: puzzles} },
		Stats: func(c *engine.Canvas, _ model.Record, env engine.Env) { drawStreaks(c, env, puzzles) },
		Lasting: map[screen.Verb]engine.Handler{
			share:   func(t *engine.Turn, move engine.Move) error { return shareResult(t, move, puzzles) },
			answers: func(t *engine.Turn, move engine.Move) error { return showAnswers(t, move, puzzles) },
		},
	}
}

// A game is one player's private board.
type game struct {
	// puzzles are those that a saved game may be of.
	puzzles round.Puzzles

	Edition edition     `json:"id"`
	Theme   theme       `json:"theme,omitzero"`
	Round   round.Round `json:"round"`

	// The rest is as it stood at the end.
	Points int `json:"points,omitempty"`
	// NewUntil is set if there are none because the player is new to the server.
	NewUntil time.Time `json:"new_until,omitzero"`
	// Paid is what earlier releases saved in place of Points, which were always full.
	Paid bool `json:"paid,omitempty"`
	// Late tells that the next day had come. Otherwise Next is when it would, or is
	// zero if an earlier release saved the game.
	Late    bool       `json:"late,omitempty"`
	Next    time.Time  `json:"next,omitzero"`
	Streak  int        `json:"streak,omitempty"`
	Best    int        `json:"best,omitempty"`
	Freezes freezeNews `json:"freezes,omitzero"`
	Turnout turnout    `json:"turnout,omitzero"`
	// Unplayed names another puzzle of the day that the player had yet to open.
	Unplayed string `json:"unplayed,omitempty"`
}

func start(t *engine.Turn, puzzle *round.Puzzle, puzzles round.Puzzles) (_ engine.Game, err error) {
	today := edition{puzzle.Name, t.Today}
	mine := today.attempt(t.Env, t.Player.ID)
	if mine.Found() {
		c := engine.NewCanvas(t.Env)
		c.Line(text.New("daily.already_played").Nest("Game", puzzle.Noun).With("Next", layout.Relative(t.DayEnds)))
		var buttons []screen.Button
		if mine.Value.finished() && !mine.Value.Shared {
			buttons = append(buttons, today.shareButton(c))
		}
		if other := puzzles.Named(unplayed(t.Env, t.Player.ID, puzzles)); other != nil {
			buttons = append(buttons, puzzleButton(c, other, t.Again(engine.Options{"game": other.Name})))
		}
		c.Buttons(buttons...)
		t.Outcome.Reply = new(c.Screen)
		return nil, nil
	}
	mine.Keep(t, today.expires())

	g := &game{puzzles: puzzles, Edition: today}
	if g.Round, g.Theme, err = today.deal(t, puzzle); err != nil {
		return nil, err
	}
	g.wait(t)
	return g, nil
}

// unplayed names the first of today's puzzles that a player has not opened, if there is one.
func unplayed(env engine.Env, player uint64, puzzles round.Puzzles) string {
	for _, puzzle := range puzzles {
		if !(edition{puzzle.Name, env.Today}).attempt(env, player).Found() {
			return puzzle.Name
		}
	}
	return ""
}

// wait keeps the board open all day, and into overtime for as long as it is in use.
func (g *game) wait(t *engine.Turn) {
	wait := t.Idle
	if g.Edition.Day.Equal(t.Today) {
		wait = max(wait, t.DayEnds.Sub(t.Now))
	}
	t.Wait(min(wait, g.Edition.timeLeft(t.Env)))
}

func (g *game) Restore() bool {
	return g.puzzles.Restore(&g.Round) && g.Edition.Day.Location() == time.UTC
}
func (g *game) Over() bool { return g.Round.Over() }

func (g *game) Accepts(t *engine.Turn, move engine.Move) bool {
	return t.IsHost() && g.Round.Accepts(move)
}

func (g *game) Play(t *engine.Turn, move engine.Move) error {
	if !t.IsHost() {
		return text.New("daily.not_yours").Err()
	}
	if g.Edition.timeLeft(t.Env) == 0 {
		g.Expire(t) // Its timer is late, or an outage has put it off.
		return nil
	}
	if err := g.Round.Play(t, move); err != nil {
		return err
	}
	g.wait(t)
	if g.Over() {
		g.finish(t)
	}
	return nil
}

func (g *game) Expire(t *engine.Turn) {
	g.Round.Expire(t)
	switch player := t.PlayerAt(engine.HostSeat); {
	case player.ID == 0:
	case len(g.Round.Guessers) > 0:
		g.finish(t)
	case t.Ranked && !excuses(t.Stored.Excused()).cover(g.Edition.Day):
		// It counts in the average, or a player could look at each puzzle and pick the easy ones.
		rankDaily(t, player, g.Edition, round.Summary{})
	}
}

func (g *game) finish(t *engine.Turn) {
	player, day, summary := t.PlayerAt(engine.HostSeat), g.Edition.Day, g.Round.State.Summary()
	g.Late, g.Next = t.Today.After(day), t.DayEnds
	if !g.Late {
		g.Unplayed = unplayed(t.Env, player.ID, g.puzzles)
	}

	mine := g.Edition.attempt(t.Env, player.ID)
	mine.Value.Summary = &summary
	mine.Keep(t, g.Edition.expires())

	g.NewUntil = t.NewUntil(player.ID)
	if t.Ranked && !g.Theme.Unranked && summary.Won && g.NewUntil.IsZero() {
		g.Points = bonus + g.Round.State.Points(engine.HostSeat)
	}
	result := model.Result{Game: g.Edition.Game, Record: name, Won: summary.Won, Points: g.Points}
	if summary.Won {
		result.Tag = g.Round.State.Tag()
	}
	t.Report(engine.Finish{Result: result, Seat: engine.HostSeat, DailyOf: day, Unrecorded: g.Theme.Unranked})

	// KeepStreaks has counted this game by now.
	streak, excused := recallStreak(t.Env, player.ID, g.Edition.Game).Value, t.Stored.Excused()
	g.Streak, g.Best, g.Freezes = streak.current(t.Today, excused), streak.Best, streak.freezesOn(t.Today, excused)
	g.Freezes.Earned = streak.Earned.Equal(day)
	if t.Ranked {
		g.countTurnout(t)
		rankDaily(t, player, g.Edition, summary)
	}
}

// countTurnout adds the game to the server's turnout.
func (g *game) countTurnout(t *engine.Turn) {
	won := g.Round.State.Won()
	count := func(server *turnout) {
		if server.Played++; won {
			server.Solved++
		}
	}
	engine.Amend(t, g.Edition.turnoutName(), g.Edition.expires(), count)
	g.Turnout = g.Edition.turnout(t.Env).Value
	count(&g.Turnout)
}
