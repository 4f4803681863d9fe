package career

import (
	"cmp"
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	barLength = 10
	// nextShown is how many of the badges to come a profile has room for.
	nextShown = 3
)

// DrawLevel adds the level as a headline, and the way to the next.
func (c Career) DrawLevel(to *engine.Canvas) {
	level, gained, needed := c.climb()
	to.Headline(to.Say(text.New("profile.level").Int("Level", level)))
	filled := gained * barLength / needed
	bar := strings.Repeat("▰", filled) + strings.Repeat("▱", barLength-filled)
	to.Line(to.Marked(bar, text.New("profile.experience").Int("Gained", gained).Int("Needed", needed)))
}

// DrawTrophies adds the seasons, weeks and events that the player has won, if any.
func (c Career) DrawTrophies(to *engine.Canvas, seasons, weeks int) {
	var won []string
	add := func(count int, trophies text.Message) {
		if count > 0 {
			won = append(won, to.Say(trophies))
		}
	}
	add(seasons, text.New("profile.seasons").Count(seasons))
	add(weeks, text.New("profile.weeks").Count(weeks))
	add(c.Trophies[night], text.New("profile.nights").Count(c.Trophies[night]))
	add(c.Trophies[tournament], text.New("profile.tournaments").Count(c.Trophies[tournament]))
	if len(won) > 0 {
		to.Line(to.Marked("🏆", text.New("profile.trophies").Nest("List", layout.And(won))))
	}
}

// DrawBadges adds the badges that the player has, as emoji or else by name.
func (c Career) DrawBadges(to *engine.Canvas) {
	earned, _ := c.split(allBadges)
	to.Heading(text.New("badges.title"), outOf(len(earned), len(allBadges)))
	var emoji, names []string
	for _, b := range earned {
		emoji, names = append(emoji, b.emoji), append(names, to.Say(text.BadgeName(b.key)))
	}
	if to.Look == layout.Text {
		to.Write(strings.Join(names, ", "))
	} else {
		to.Write(strings.Join(emoji, " "))
	}
}

// DrawNextBadges adds the few badges that the player is nearest to, each of another group.
func (c Career) DrawNextBadges(to *engine.Canvas) {
	nearestFirst := func(a, b badge) int { return cmp.Compare(c.done(b)*a.needed, c.done(a)*b.needed) }
	var next []badge
	for _, g := range groups {
		if _, left := c.split(g.badges); len(left) > 0 {
			next = append(next, slices.MinFunc(left, nearestFirst))
		}
	}
	slices.SortStableFunc(next, nearestFirst)
	var names []string
	for _, b := range next[:min(len(next), nextShown)] {
		name := to.Say(text.BadgeName(b.key))
		if done := c.done(b); done > 0 {
			name += " (" + to.Say(outOf(done, b.needed)) + ")"
		}
		names = append(names, name)
	}
	if len(names) > 0 {
		to.Small(text.New("badges.next").Nest("List", layout.And(names)))
	}
}

// DrawGroup adds every badge of the group with a name, or else of the first group.
// It returns a menu's entry for each group.
func (c Career) DrawGroup(to *engine.Canvas, name string) (choices []screen.Choice) {
	shown := groups[max(slices.IndexFunc(groups, func(g group) bool { return g.name == name }), 0)]
	earned, left := c.split(shown.badges)
	to.Subhead(to.Say(shown.title))
	c.drawList(to, text.New("badges.earned"), earned)
	c.drawList(to, text.New("badges.to_earn"), left)
	for _, g := range groups {
		earned, _ := c.split(g.badges)
		choices = append(choices, screen.Choice{Value: g.name, Label: to.Say(g.title), About: to.Say(outOf(len(earned), len(g.badges))), Picked: g.name == shown.name})
	}
	return choices
}

func (c Career) drawList(to *engine.Canvas, title text.Message, badges []badge) {
	if len(badges) > 0 {
		to.Small(title)
	}
	for _, b := range badges {
		row := text.New("badges.row").Nest("Name", text.BadgeName(b.key)).Nest("How", text.BadgeHow(b.key))
		if done := c.done(b); done > 0 && !c.has(b) {
			row = text.New("badges.row_begun").Nest("Name", text.BadgeName(b.key)).Nest("How", text.BadgeHow(b.key)).Nest("Progress", outOf(done, b.needed))
		}
		to.Line(to.Marked(b.emoji, row))
	}
}

func (c Career) split(badges []badge) (earned, left []badge) {
	for _, b := range badges {
		if c.has(b) {
			earned = append(earned, b)
		} else {
			left = append(left, b)
		}
	}
	return earned, left
}

func outOf(done, needed int) text.Message {
	return text.New("badges.out_of").Int("Done", done).Int("Needed", needed)
}
