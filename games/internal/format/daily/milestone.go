package daily

import (
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/text"
)

// mostMilestones is how many different milestones a post names for one puzzle.
const mostMilestones = 3

func isMilestone(days int) bool {
	return slices.Contains([]int{7, 14, 30}, days) || days%50 == 0 || days%365 == 0
}

// milestonesOf names the day's ranking of those who reached a milestone. As a ranking,
// it leaves out whoever is excluded, voided or forgotten before the post is made.
func milestonesOf(puzzle string) string { return "milestones-" + puzzle }

// rankMilestone notes a milestone that a run has reached by growing from so many days.
func rankMilestone(t *engine.Turn, finish engine.Finish, before int, grown run) {
	for days := grown.Days; days > before; days-- {
		if isMilestone(days) {
			t.Outcome.Results = append(t.Outcome.Results, model.Result{Player: finish.Player, Game: milestonesOf(finish.Game), Day: grown.Last, Points: days})
			return
		}
	}
}

// drawMilestones adds a line for each milestone, the longest first.
func drawMilestones(c *engine.Canvas, reached []model.Result) {
	for lines := 0; lines < mostMilestones && len(reached) > 0; lines++ {
		days, players := reached[0].Points, tiedForFirst(reached)
		reached = reached[len(players):]
		names := c.BoldNames(players...)
		line := text.New("milestone.reached").Nest("Names", layout.And(names)).Int("Days", days).Count(len(names))
		if len(names) > mostNamed {
			line = text.New("milestone.reached_by_many").With("Names", strings.Join(names[:mostNamed], ", ")).Int("Days", days)
		}
		c.Line(c.Marked("🔥", line))
	}
}

func tiedForFirst(leaders []model.Result) (tied []model.Player) {
	for _, leader := range leaders {
		if leader.Points == leaders[0].Points {
			tied = append(tied, leader.Player)
		}
	}
	return tied
}
