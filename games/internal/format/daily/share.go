package daily

import (
	"fmt"
	"strings"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

// share posts a player's result to the channel.
const share screen.Verb = "share"

func (e edition) shareButton(c *engine.Canvas) screen.Button {
	control := screen.Control{Game: name, Verb: share, Arg: e.Game + " " + engine.Date(e.Day), Lasting: true}
	return c.WithEmoji("📣", c.Primary(text.New("daily.share"), control))
}

func shareResult(t *engine.Turn, move engine.Move, puzzles round.Puzzles) error {
	var e edition
	var date string
	if _, err := fmt.Sscan(move.Arg, &e.Game, &date); err == nil {
		e.Day, _ = time.Parse(time.DateOnly, date) // A bad date finds no attempt, and is refused below.
	}
	puzzle, mine := puzzles.Named(e.Game), e.attempt(t.Env, t.Player.ID)
	switch {
	case puzzle == nil || !mine.Value.finished():
		return text.New("daily.too_old").Err()
	case mine.Value.Shared:
		return text.New("daily.already_shared").Err()
	}
	mine.Value.Shared = true
	mine.Keep(t, e.expires())

	forAll := t.Env
	forAll.Language = t.BoardLanguage
	c := engine.NewCanvas(forAll)
	c.Heading(title(puzzle), text.Verbatim(date), text.Verbatim(c.BoldNames(t.Player)[0]))
	switch summary, spoken := mine.Value.Summary, c.Look == layout.Text; {
	case summary == nil && spoken:
		c.Write(strings.TrimSpace(strings.TrimRight(mine.Value.EnglishSummary, "🟩🟨⬛💡\n")))
	case summary == nil:
		c.Write(mine.Value.EnglishSummary)
	default:
		drawResult(c, puzzle, *summary)
	}
	c.Buttons(c.WithEmoji(puzzle.Emoji, c.Primary(text.New("daily.play_too"), t.Again(engine.Options{"game": puzzle.Name}))))
	t.Outcome.Reply, t.Outcome.Public = new(c.Screen), true
	return nil
}

func drawResult(c *engine.Canvas, puzzle *round.Puzzle, summary round.Summary) {
	c.Accent = round.Accent(true, summary.Won, !summary.Won)
	if c.Look == layout.Text {
		c.Line(puzzle.Verdict(summary))
		drawSpokenGrid(c, summary)
	} else {
		c.Subhead(c.Say(puzzle.Verdict(summary)))
		drawGrid(c, summary)
	}
	if summary.Hinted {
		c.Line(c.Marked("💡", text.New("daily.hinted")))
	}
}

func drawGrid(c *engine.Canvas, summary round.Summary) {
	for _, row := range summary.Rows {
		c.Write(round.Tiles(c, row))
	}
}

var markNames = map[round.Mark]text.Message{
	round.Right: text.New("daily.mark_right"),
	round.Near:  text.New("daily.mark_near"),
	round.Wrong: text.New("daily.mark_wrong"),
}

func drawSpokenGrid(c *engine.Canvas, summary round.Summary) {
	for _, row := range summary.Rows {
		names := make([]string, len(row))
		for i, mark := range row {
			names[i] = c.Say(markNames[mark])
		}
		c.Write(strings.Join(names, ", ") + ".")
	}
}
