package night

import (
	"fmt"
	"strconv"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/round"
	"parlor/games/layout"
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

func (g *game) drawStandings(c *engine.Canvas, title text.Message) {
	scores := g.standings()
	if len(scores) == 0 || scores[0].Points <= 0 {
		c.Line(text.New("night.no_points"))
		return
	}
	c.Write("\n**" + c.Say(title) + "**")
	if g.Over() && g.Race != nil && c.Look != layout.Text {
		c.Block(g.podium(c, scores))
	}
	for i, score := range scores {
		// A race is often a class, where nobody should be listed for having no points.
		if i == standingsShown || score.Points == 0 && g.Race != nil && g.Race.Teams == 0 {
			c.Small(text.New("night.more_players").Count(len(scores) - i))
			break
		}
		rank := scores.Rank(i)
		place := "**" + strconv.Itoa(rank) + ".**"
		if g.Over() && rank <= len(medals) && score.Points > 0 && c.Look != layout.Text {
			place = medals[rank-1]
		}
		gain := ""
		if score.Gain > 0 && !g.Over() {
			gain = " (+" + strconv.Itoa(score.Gain) + ")"
		}
		name := c.NameAt(score.Seat)
		if g.Race != nil {
			name = g.Race.Name(c, score.Seat)
		}
		c.Write(fmt.Sprintf("%s %s %d%s", place, c.Say(name), score.Points, gain))
		if g.Race != nil {
			g.Race.DrawBestPlayer(c, score.Seat)
		}
	}
}

// podium stands the best three on steps, with the first in the middle.
func (g *game) podium(c *engine.Canvas, scores round.Scores) []string {
	const width, height = layout.BlockWidth / 3, 6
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
