package podium

import (
	"fmt"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/scores"
)

// PageControlName names the buttons that lead to a page of a leaderboard.
const PageControlName = "page"

// PageControl returns a control that leads to the first page of a leaderboard. It changes
// its own message only for the owner. Anybody else gets a private page.
func PageControl(owner discord.ID, game, period string) screen.Control {
	return screen.Control{Game: PageControlName, Arg: fmt.Sprintf("%x,%s,%s", owner, game, period)}
}

var medals = map[int]string{1: "🥇", 2: "🥈", 3: "🥉"}

// WithMedal returns a row with the medal of its rank, if that has one.
func WithMedal(row text.Message, rank int, look layout.Look) text.Message {
	if medals[rank] == "" || look == layout.Text {
		return row
	}
	return text.New("leaderboard.with_medal").Nest("Row", row).With("Medal", medals[rank])
}

// A card is a podium, with what is said of it.
type card struct {
	title    text.Message
	headline sentence
	rows     []scores.Standing
	news     []news
	// period is the value of the period option that the rows are of.
	period string
}

// News is a line below a podium. An empty one is left out.
type news struct {
	emoji string
	line  text.Message
}

func (c card) draw(scene engine.Scene) screen.Screen {
	s := engine.Canvas{Scene: scene}
	s.Accent = screen.Neutral
	s.Heading(c.title)
	if len(c.rows) == 0 {
		s.Line(text.New("leaderboard.nobody_scored"))
		return s.Screen
	}
	s.Accent = screen.Won
	s.Subhead(s.Say(s.Marked("🏆", c.headline.of(scene.Language, c.rows))))
	for i, name := range NamesOf(c.rows) {
		s.Line(WithMedal(StandingLine(c.rows[i], name, scene.Look), c.rows[i].Rank, scene.Look))
	}
	if slices.ContainsFunc(c.news, func(n news) bool { return !n.line.IsZero() }) {
		s.Add(screen.Divider{})
	}
	for _, n := range c.news {
		s.Line(s.Marked(n.emoji, n.line))
	}
	s.Buttons(PageControl(0, "", c.period).Button(s.Say(text.New("podium.whole_list")), screen.Plain))
	return s.Reworded(scene.Look.Punctuate)
}
