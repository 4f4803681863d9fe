package night

import (
	"strconv"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

// standingsShown is how many lines of the standings a board has room for.
const standingsShown = 8

var medals = []string{"🥇", "🥈", "🥉"}

// standings are of teams, if there are any, and else of seats.
func (g *game) standings() round.Scores {
	if g.Race != nil {
		return g.Race.Standings
	}
	return g.Scores
}

func (g *game) hasPoints() bool { return len(g.standings()) > 0 && g.standings()[0].Points > 0 }

func (g *game) nameOf(c *engine.Canvas, score round.Score) text.Message {
	if g.Race != nil {
		return g.Race.Name(c, score.Seat)
	}
	return c.NameAt(score.Seat)
}

// drawEnd adds why the night is over, who won and the podium.
func (g *game) drawEnd(c *engine.Canvas) {
	c.Accent = screen.Neutral
	c.Line(c.Marked("🏁", g.endLine()))
	c.Add(screen.Divider{})
	if scores := g.standings(); g.hasPoints() {
		verdict := text.New("night.winner").Nest("Name", g.nameOf(c, scores[0]))
		if len(scores) > 1 && scores.Rank(1) == 1 {
			verdict = text.New("night.shared_win")
		}
		if g.End != stopped {
			c.Accent = screen.Won
		}
		c.Headline(c.Say(c.Marked("🏆", verdict)))
		if g.Race != nil && c.Look != layout.Text {
			c.Block(g.podium(c, scores))
		}
	}
	g.drawStandings(c)
}

func (g *game) drawStandings(c *engine.Canvas) {
	if !g.hasPoints() {
		c.Line(text.New("night.no_points"))
		return
	}
	scores := g.standings()
	for i, score := range scores {
		// A race is often a class, where nobody should be listed for having no points.
		if i == standingsShown || score.Points == 0 && g.Race != nil && g.Race.Teams == 0 {
			c.Small(text.New("night.more_players").Count(len(scores) - i))
			break
		}
		rank := scores.Rank(i)
		place := "**" + strconv.Itoa(rank) + ".**"
		if rank <= len(medals) && score.Points > 0 && c.Look != layout.Text {
			place = medals[rank-1]
		}
		row := place + " " + c.Say(text.New("night.standing").Nest("Name", g.nameOf(c, score)).Count(score.Points))
		if !g.Over() && g.Number > 1 {
			row += score.Gained()
		}
		c.Write(row)
		if g.Race != nil {
			g.Race.DrawBestPlayer(c, score.Seat)
		}
	}
}

// podium stands the best three on steps, with the first in the middle.
func (g *game) podium(c *engine.Canvas, scores round.Scores) []string {
	const width, height = 9, 6 // Three steps fit a card on a phone.
	centred := func(s string, room int) string {
		gap := room - layout.Columns(s)
		return strings.Repeat(" ", gap/2) + s + strings.Repeat(" ", gap-gap/2)
	}
	lines, labels := make([]string, height), g.podiumLabels(c, scores[:min(len(scores), 3)], width-1)
	for _, i := range []int{1, 0, 2} {
		step := make([]string, height)
		if i < len(scores) && scores[i].Points > 0 {
			rank := scores.Rank(i)
			step = append(make([]string, rank-1), `\o/`, labels[i], "+------+", "|"+centred(strconv.Itoa(rank), 6)+"|")
			step = append(step, "|      |", "|      |")
		}
		for row := range lines {
			lines[row] += centred(step[row], width)
		}
	}
	for row := range lines {
		lines[row] = strings.TrimRight(lines[row], " ")
	}
	return lines
}

// podiumLabels returns a name for each step, or "" where the list below must tell.
func (g *game) podiumLabels(c *engine.Canvas, best round.Scores, width int) (labels []string) {
	if g.Race.Teams > 0 {
		for _, score := range best {
			labels = append(labels, layout.Clip(c.Say(lobby.Team(score.Seat).Name()), width))
		}
		return labels
	}
	var seats []int
	for _, score := range best {
		seats = append(seats, score.Seat)
	}
	return c.Labels(seats, width)
}
