package race

import (
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/report"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	// lanes is the most sides that each get a line while a round is on. In a larger field,
	// such as a class, only those who solve it are named.
	lanes = 8
	// How many of a round's best are listed in a larger field, and above the standings.
	leadersShown, winnersShown = 5, 3
	// answerRoom holds any word: a character can take two columns.
	answerRoom = 3 * pack.MaxWordLength
	// membersRoom is how much of a board may go to the names in all the teams.
	membersRoom = 480
)

// Name returns a side's name, safe to put in text.
func (r *Race) Name(c *engine.Canvas, side int) text.Message {
	if r.Teams > 0 {
		return lobby.Team(side).Badge(c)
	}
	return c.NameAt(side)
}

// PlayButton returns the button that opens a private board. round is the boards' Control.Round.
func PlayButton(c *engine.Canvas, round int) screen.Button {
	control := c.Control(open, "")
	control.Round, control.Lasting = round, true
	return c.WithEmoji("▶️", c.Primary(text.New("race.play"), control))
}

// DrawProgress adds how far an open round has got, and nothing of any board. The sides
// are in the order of the track. The first round also says who is in which team.
func (r *Race) DrawProgress(c *engine.Canvas, number int) {
	c.Accent = screen.Running
	solved, out := r.solvedAndOut()
	going := r.going()
	if c.Look != layout.Text {
		c.Headline(track(len(solved), len(out), len(going)))
	}
	c.Line(text.New("race.progress").
		Nest("Solved", text.New("race.solved").Count(len(solved))).
		Nest("Out", text.New("race.out").Count(len(out))).
		Nest("Going", text.New("race.going").Count(len(going))))
	c.Add(screen.Divider{})
	if len(solved)+len(out)+len(going) > lanes {
		solved, out, going = solved[:min(len(solved), leadersShown)], nil, nil
		if len(solved) == 0 {
			c.Line(text.New("race.who_is_first"))
		}
	}
	r.drawTries(c, solved)
	for _, side := range going {
		c.Line(c.Marked("🏃", text.New("race.lane_going").Nest("Name", r.Name(c, side))))
		if r.Teams > 0 && number == 1 {
			c.Small(r.members(c, lobby.Team(side)))
		}
	}
	r.drawTries(c, out)
	if s := r.Standings; len(s) > 1 && s[0].Points > s[1].Points {
		c.Line(c.Marked("👑", text.New("race.leads").Nest("Name", r.Name(c, s[0].Seat)).Count(s[0].Points)))
	}
}

// track draws the sides that have solved, those still going and those that are out. In a
// large field one figure stands for several, and each kind that there is keeps at least one.
func track(solved, out, going int) string {
	const length = 7 // With the flag, and what rounding adds, that fills a line of a phone.
	sides := max(length, solved+out+going)
	figures := func(emoji string, n int) string { return strings.Repeat(emoji, max(length*n/sides, min(n, 1))) }
	return "🏁" + figures("✅", solved) + figures("🏃", going) + figures("💔", out)
}

// solvedAndOut splits the results.
func (r *Race) solvedAndOut() (solved, out []report.Try) {
	results := r.results()
	if i := slices.IndexFunc(results, func(try report.Try) bool { return !try.Solved }); i >= 0 {
		return results[:i], results[i:]
	}
	return results, nil
}

func (r *Race) drawTries(c *engine.Canvas, results []report.Try) {
	for _, try := range results {
		c.Line(describe(c, r.Name(c, try.Seat), try))
	}
}

// describe says how a side did in the round.
func describe(c *engine.Canvas, name text.Message, try report.Try) text.Message {
	switch {
	case !try.Solved:
		return c.Marked("💔", text.New("contest.lane_unsolved").Nest("Name", name))
	case try.Hinted:
		return c.Marked("✅", text.New("race.leader_with_hint").Nest("Name", name).Count(try.Misses).Int("Seconds", try.Seconds()))
	}
	return c.Marked("✅", text.New("race.leader").Nest("Name", name).Count(try.Misses).Int("Seconds", try.Seconds()))
}

func (r *Race) members(c *engine.Canvas, team lobby.Team) text.Message {
	var names []string
	for _, racer := range r.Racers {
		if racer.Team == team && !racer.Away {
			names = append(names, c.Say(c.NameAt(racer.Seat)))
		}
	}
	return layout.List(names, membersRoom/r.Teams)
}

// DrawResults adds the answer of a round that has ended and, unless the night has
// ended too, who did best.
func (r *Race) DrawResults(c *engine.Canvas, stage Stage) {
	solved, out := r.solvedAndOut()
	tried := len(solved) + len(out)
	c.Accent = round.Accent(true, len(solved) > 0, tried > 0)
	turnout := text.New("race.turnout").Count(len(solved)).Int("Tried", tried)
	if tried == 0 {
		turnout = text.New("race.nobody_guessed")
	}
	if stage.Over {
		c.Line(reveal(stage.Deal))
		c.Line(turnout)
		return
	}
	c.Subhead(c.Say(reveal(stage.Deal)))
	c.Line(turnout)
	r.drawTries(c, solved[:min(len(solved), winnersShown)])
}

func reveal(ended round.Round) text.Message {
	return ended.Puzzle.Reveal(layout.Escape(ended.State.Answer(), answerRoom))
}

// DrawBestPlayer adds who has done the most for a side, if it is a team.
func (r *Race) DrawBestPlayer(c *engine.Canvas, side int) {
	members := slices.DeleteFunc(slices.Clone(r.Racers), func(racer Racer) bool { return racer.Earned == 0 || int(racer.Team) != side })
	if len(members) > 0 {
		best := slices.MaxFunc(members, func(a, b Racer) int { return a.Earned - b.Earned })
		c.Small(text.New("race.best_player").Nest("Name", c.NameAt(best.Seat)))
	}
}
