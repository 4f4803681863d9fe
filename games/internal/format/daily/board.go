package daily

import (
	"cmp"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/games/words"
)

func title(puzzle *round.Puzzle) text.Message {
	return text.New("daily.title_of").Nest("Puzzle", puzzle.Noun)
}

func (g *game) Draw(c *engine.Canvas) {
	c.Heading(title(g.Round.Puzzle), text.Verbatim(engine.Date(g.Edition.Day)), words.ThemeLabel(g.Theme.Name))
	buttons := g.Round.Draw(c)
	if !g.Over() {
		if g.Round.Untouched() {
			c.Small(text.New("daily.how_to").With("Deadline", c.Deadline()))
		} else {
			g.Round.DrawHowTo(c)
		}
		c.Buttons(buttons...)
		return
	}
	if len(g.Round.Guessers) == 0 {
		return // It ran out unplayed, so there is no result to show or share.
	}
	c.Add(screen.Divider{})
	switch {
	case g.Points > 0, g.Paid:
		c.Line(text.New("round.your_points").Count(cmp.Or(g.Points, formerPoints)))
	case !g.NewUntil.IsZero():
		c.Welcome(g.NewUntil)
	case g.Theme.Unranked && g.Round.State.Won():
		c.Small(text.New("round.for_fun"))
	}
	streak := text.New("daily.streak").Count(g.Streak).Int("Best", g.Best)
	if g.Streak > 1 {
		streak = c.Marked("🔥", streak)
	}
	c.Line(streak)
	g.Freezes.draw(c)
	if g.Turnout.Played > 0 {
		c.Small(text.New("daily.turnout").Count(g.Turnout.Solved).Int("Played", g.Turnout.Played))
	}
	share := g.Edition.shareButton(c)
	if g.Late {
		c.Line(text.New("daily.ready"))
		today := c.PlayAgain(engine.Options{"game": g.Edition.Game})
		today.Label, share.Style = c.Say(text.New("daily.play_today")), screen.Plain
		c.Buttons(today)
	} else {
		c.Small(text.New("daily.next").With("Next", layout.Relative(cmp.Or(g.Next, g.Edition.Day.Add(engine.Day)))))
	}
	c.Buttons(append([]screen.Button{share}, buttons...)...)
	var next []screen.Button
	if other := g.puzzles.Named(g.Unplayed); other != nil {
		next = append(next, puzzleButton(c, other, c.PlayAgain(engine.Options{"game": other.Name}).Control))
	}
	if c.MayRemind && g.Streak > 0 {
		next = append(next, c.WithEmoji("🔔", engine.RemindMe.Button(c.Say(text.New("reminder.offer")), screen.Plain)))
	}
	c.Buttons(next...)
}

// puzzleButton leads from one of the day's puzzles to another.
func puzzleButton(c *engine.Canvas, puzzle *round.Puzzle, opens screen.Control) screen.Button {
	return c.WithEmoji(puzzle.Emoji, opens.Button(c.Say(title(puzzle)), screen.Plain))
}
