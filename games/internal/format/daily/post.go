package daily

import (
	"strings"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
)

// mostNamed is how many of those who tied for the best are named.
const mostNamed = 3

// answers privately shows the answers of the date in its Arg. A post has this button
// if it appeared while yesterday's puzzles could still be finished.
const answers screen.Verb = "answers"

// post tells a server how yesterday went, and invites it to today's puzzles. It
// deals nothing, so it cannot give today's away.
func post(t *engine.Turn, puzzles round.Puzzles) error {
	if !t.Ranked {
		return engine.ErrNeedsPlayer
	}
	today, c := t.Today, engine.NewCanvas(t.Env)
	c.Heading(text.New("daily.title"), text.Verbatim(engine.Date(today)))
	c.Accent = screen.Running
	c.Verdict(text.New("daily.post_ready"))
	if days := recallServerStreak(t.Env).Value.current(today, t.Stored.Excused()); days > 0 {
		c.Line(c.Marked("🔥", text.New("daily.post_streak").Count(days)))
	}
	var buttons []screen.Button
	yesterday, wasPlayed := today.Add(-engine.Day), false
	for _, puzzle := range puzzles {
		wasPlayed = drawYesterday(c, t.Env, puzzle, yesterday) || wasPlayed
		buttons = append(buttons, c.WithEmoji(puzzle.Emoji, c.Primary(puzzle.Title, t.Again(engine.Options{"game": puzzle.Name}))))
	}
	if wasPlayed && (edition{Day: yesterday}).timeLeft(t.Env) > 0 {
		control := screen.Control{Game: name, Verb: answers, Arg: engine.Date(yesterday), Lasting: true}
		buttons = append(buttons, screen.Button{Control: control, Label: c.Say(text.New("daily.answers"))})
	}
	c.Buttons(buttons...)
	t.Outcome.Reply, t.Outcome.Public = new(c.Screen), true
	return nil
}

func showAnswers(t *engine.Turn, move engine.Move, puzzles round.Puzzles) error {
	day, _ := time.Parse(time.DateOnly, move.Arg) // A bad date is refused below.
	c := engine.NewCanvas(t.Env)
	if day.Equal(t.Today.Add(-engine.Day)) {
		for _, puzzle := range puzzles {
			drawYesterday(c, t.Env, puzzle, day)
		}
	}
	if len(c.Body) == 0 {
		return text.New("daily.answers_gone").Err()
	}
	c.Accent = screen.Neutral
	t.Outcome.Reply = new(c.Screen)
	return nil
}

// drawYesterday adds nothing, and reports false, if nobody opened the puzzle.
func drawYesterday(c *engine.Canvas, env engine.Env, puzzle *round.Puzzle, day time.Time) bool {
	e := edition{puzzle.Name, day}
	secret := e.secret(env).Value
	if !(round.Puzzles{puzzle}).Restore(&secret) {
		return false
	}
	if len(c.Body) > 0 {
		c.Add(screen.Divider{})
	}
	if left := e.timeLeft(env); left > 0 {
		c.Line(c.Marked(puzzle.Emoji, text.New("daily.post_still_open").Nest("Puzzle", puzzle.Noun).With("Time", layout.Relative(env.Now.Add(left)))))
		return true
	}
	secret.State.Abandon()
	answer := text.Verbatim("||" + layout.Escape(secret.State.Answer(), 2*pack.MaxWordLength) + "||")
	if secret.State.NowBlocked(env) {
		answer = text.New("daily.post_withheld")
	}
	c.Line(c.Marked(puzzle.Emoji, text.New("daily.post_answer").Nest("Puzzle", puzzle.Noun).Nest("Answer", answer)))

	server := e.turnout(env).Value
	if server.Solved == 0 {
		c.Line(text.New("daily.post_unsolved"))
		return true
	}
	c.Line(text.New("daily.post_turnout").Count(server.Solved).Int("Played", server.Played))
	drawBest(c, puzzle, env.Stored.Leaders(rankingOf(puzzle.Name), day))
	drawMilestones(c, env.Stored.Leaders(milestonesOf(puzzle.Name), day))
	return true
}

func drawBest(c *engine.Canvas, puzzle *round.Puzzle, leaders []model.Result) {
	names := c.BoldNames(tiedForFirst(leaders)...)
	if len(names) == 0 {
		return
	}
	score := wordScore(puzzle, leaders[0].Points)
	best := text.New("daily.post_best").Nest("Names", layout.And(names)).Nest("Score", score).Count(len(names))
	if len(names) > mostNamed { // How many more is not known: only the best few are read.
		best = text.New("daily.post_best_of_many").With("Names", strings.Join(names[:mostNamed], ", ")).Nest("Score", score)
	}
	c.Line(c.Marked("🏆", best))
}
