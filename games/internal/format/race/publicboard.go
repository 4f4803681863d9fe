package race

import (
	"maps"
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

// PlayButton returns the button that opens a private board.
func (r *Race) PlayButton(c *engine.Canvas, number int) screen.Button {
	return playButton(c, r.Code, number)
}

func playButton(c *engine.Canvas, code engine.MatchCode, number int) screen.Button {
	control := c.Control(open, "")
	control.Round, control.Lasting = code.Round(number), true
	return c.WithEmoji("▶️", c.Primary(text.New("race.play"), control))
}

// DrawProgress adds how far an open round has got, and nothing of any board. The
// first round also says who is in which team.
func (r *Race) DrawProgress(c *engine.Canvas, number int) {
	c.Accent = screen.Running
	results, going := r.results(), slices.Sorted(maps.Keys(r.awaited()))
	leaders := solvers(results)
	solved, out := len(leaders), len(results)-len(leaders)
	if c.Look != layout.Text {
		c.Headline(track(solved, out, len(going)))
	}
	c.Line(text.New("race.progress").
		Nest("Solved", text.New("race.solved").Count(solved)).
		Nest("Out", text.New("race.out").Count(out)).
		Nest("Going", text.New("race.going").Count(len(going))))
	c.Add(screen.Divider{})
	switch {
	case len(results)+len(going) <= lanes:
		r.drawLanes(c, results, going, number == 1)
	case solved == 0:
		c.Line(text.New("race.who_is_first"))
	default:
		for _, leader := range leaders[:min(solved, leadersShown)] {
			c.Line(c.Marked("✅", describe(r.Name(c, leader.side), leader.Try)))
		}
	}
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

func solvers(results []result) []result {
	if i := slices.IndexFunc(results, func(r result) bool { return !r.Solved }); i >= 0 {
		return results[:i]
	}
	return results
}

// drawLanes gives each side a line, in the order of the track.
func (r *Race) drawLanes(c *engine.Canvas, results []result, going []int, withMembers bool) {
	leaders := solvers(results)
	for _, leader := range leaders {
		c.Line(c.Marked("✅", describe(r.Name(c, leader.side), leader.Try)))
	}
	for _, side := range going {
		c.Line(c.Marked("🏃", text.New("race.lane_going").Nest("Name", r.Name(c, side))))
		if r.Teams > 0 && withMembers {
			c.Small(r.members(c, lobby.Team(side)))
		}
	}
	for _, loser := range results[len(leaders):] {
		c.Line(c.Marked("💔", text.New("race.lane_out").Nest("Name", r.Name(c, loser.side))))
	}
}

// describe says how a side solved the round.
func describe(name text.Message, solver report.Try) text.Message {
	if solver.Hinted {
		return text.New("race.leader_with_hint").Nest("Name", name).Count(solver.Misses).Int("Seconds", solver.Seconds())
	}
	return text.New("race.leader").Nest("Name", name).Count(solver.Misses).Int("Seconds", solver.Seconds())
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
	answer, results := layout.Escape(stage.Deal.State.Answer(), answerRoom), r.results()
	reveal, winners := stage.Deal.Puzzle.Reveal(answer), solvers(results)
	if stage.Over {
		c.Line(reveal)
	} else {
		c.Subhead(c.Say(reveal))
	}
	c.Accent = round.Accent(true, len(winners) > 0, len(results) > 0)
	if len(results) == 0 {
		c.Line(text.New("race.nobody_guessed"))
		return
	}
	c.Line(text.New("race.turnout").Count(len(winners)).Int("Tried", len(results)))
	for _, winner := range winners[:min(len(winners), winnersShown)] {
		if !stage.Over {
			c.Line(c.Marked("✅", describe(r.Name(c, winner.side), winner.Try)))
		}
	}
}

// DrawBestPlayer adds who has done the most for a side, if it is a team.
func (r *Race) DrawBestPlayer(c *engine.Canvas, side int) {
	members := slices.DeleteFunc(slices.Clone(r.Racers), func(racer Racer) bool { return racer.Earned == 0 || int(racer.Team) != side })
	if len(members) > 0 {
		best := slices.MaxFunc(members, func(a, b Racer) int { return a.Earned - b.Earned })
		c.Small(text.New("race.best_player").Nest("Name", c.NameAt(best.Seat)))
	}
}
