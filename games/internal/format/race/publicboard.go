package race

import (
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/layout"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	// How many of a round's best are listed while it is on, and above the standings.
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
	control := c.Control(open, "")
	control.Round, control.Lasting = r.Code.Round(number), true
	return c.WithEmoji("▶️", c.Primary(text.New("race.play"), control))
}

// DrawProgress adds how far an open round has got, and nothing of any board. The
// first round also says who is in which team.
func (r *Race) DrawProgress(c *engine.Canvas, number int) {
	results := r.results()
	going := r.awaited()
	solved := len(solvers(results))
	if c.Look != layout.Text {
		c.Block([]string{track(solved, len(results)-solved, len(going))})
	}
	c.Line(text.New("race.progress").
		Nest("Solved", text.New("race.solved").Count(solved)).
		Nest("Out", text.New("race.out").Count(len(results)-solved)).
		Nest("Going", text.New("race.going").Count(len(going))))
	r.drawLeaders(c, results)
	for team := 1; team <= r.Teams; team++ {
		if number == 1 && going[team] {
			r.drawMembers(c, lobby.Team(team))
		}
	}
}

// track draws the sides that have solved, those that are out and those still going.
func track(solved, out, going int) string {
	const width = layout.BlockWidth - len("[]")
	sides := max(1, solved+out+going)
	won, done := width*solved/sides, width*(solved+out)/sides
	return "[" + strings.Repeat("#", won) + strings.Repeat("x", done-won) + strings.Repeat(".", width-done) + "]"
}

func solvers(results []result) []result {
	if i := slices.IndexFunc(results, func(r result) bool { return !r.Solved }); i >= 0 {
		return results[:i]
	}
	return results
}

func (r *Race) drawLeaders(c *engine.Canvas, results []result) {
	leaders := solvers(results)
	for _, leader := range leaders[:min(len(leaders), leadersShown)] {
		if leader.Hinted {
			c.Line(c.Marked("✅", text.New("race.leader_with_hint").Nest("Name", r.Name(c, leader.side)).Count(leader.Misses).Int("Seconds", leader.Seconds())))
		} else {
			c.Line(c.Marked("✅", text.New("race.leader").Nest("Name", r.Name(c, leader.side)).Count(leader.Misses).Int("Seconds", leader.Seconds())))
		}
	}
}

func (r *Race) drawMembers(c *engine.Canvas, team lobby.Team) {
	var names []string
	for _, racer := range r.Racers {
		if racer.Team == team && !racer.Away {
			names = append(names, c.Say(c.NameAt(racer.Seat)))
		}
	}
	c.List(names, membersRoom/r.Teams, func(list text.Message) text.Message {
		return text.New("lobby.team").Nest("Team", team.Badge(c)).Int("Size", len(names)).Nest("Names", list)
	})
}

// DrawResults adds the answer of a round that has ended, and who did best.
func (r *Race) DrawResults(c *engine.Canvas, stage Stage) {
	answer, results := layout.Escape(stage.Deal.State.Answer(), answerRoom), r.results()
	c.Line(stage.Deal.Puzzle.Reveal(answer))
	if len(results) == 0 {
		c.Line(text.New("race.nobody_guessed"))
		return
	}
	c.Line(text.New("race.turnout").Count(len(solvers(results))).Int("Tried", len(results)))
	r.drawLeaders(c, results[:min(len(results), winnersShown)])
}

// DrawBestPlayer adds who has done the most for a side, if it is a team.
func (r *Race) DrawBestPlayer(c *engine.Canvas, side int) {
	members := slices.DeleteFunc(slices.Clone(r.Racers), func(racer Racer) bool { return racer.Earned == 0 || int(racer.Team) != side })
	if len(members) > 0 {
		best := slices.MaxFunc(members, func(a, b Racer) int { return a.Earned - b.Earned })
		c.Small(text.New("race.best_player").Nest("Name", c.NameAt(best.Seat)))
	}
}
