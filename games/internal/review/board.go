package review

import (
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/review/score"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	// goodSkill is the least that is praised.
	goodSkill = 70
	// noteRoom is kept free for what follows the guesses.
	noteRoom = 1200
)

func (g Game) draw(c *engine.Canvas) {
	var costs []score.Costs
	for _, guess := range g.Guesses {
		costs = append(costs, guess.Costs)
	}
	c.Accent = screen.Neutral
	c.Heading(g.Title)
	c.Subhead(joined(c, skill(costs...), luck(costs...)))
	for i, guess := range g.Guesses {
		if c.Characters() > screen.MaxCharacters-noteRoom {
			c.Line(text.New("review.more").Count(len(g.Guesses) - i))
			break
		}
		guess.draw(c)
	}
	c.Add(screen.Divider{})
	if c.Look != layout.Text && g.Guesses[0].Before > 0 {
		c.Small(text.New("review.about_counts").Int("Before", g.Guesses[0].Before).Int("After", g.Guesses[0].After))
	}
	for _, note := range g.Notes {
		c.Small(note)
	}
	if slices.ContainsFunc(g.Guesses, func(guess Guess) bool { return guess.Probe && guess.isGood() }) {
		c.Small(text.New("review.about_probes"))
	}
	c.Small(text.New("review.about_scores"))
}

func skill(costs ...score.Costs) text.Message {
	return text.New("review.skill").Int("Score", score.Skill(costs...))
}

func luck(costs ...score.Costs) text.Message {
	return text.New("review.luck").Int("Score", score.Luck(costs...))
}

func (g Guess) draw(c *engine.Canvas) {
	played := text.Verbatim("**" + c.Say(g.Played) + "**")
	if g.Missed {
		played = text.New("review.missed").Nest("Guess", played)
	}
	emoji, verdict := g.verdict()
	c.Write(joined(c, c.Marked(emoji, played), verdict))
	if g.Before == 1 && g.After == 1 && g.IsBest() {
		return // To fill in the only secret left takes neither skill nor luck.
	}
	c.SmallPrint(joined(c, g.counts(c.Look), skill(g.Costs), luck(g.Costs)))
	if len(g.Left) > 0 && g.After < g.Before {
		c.Small(text.New("review.left").With("Secrets", strings.Join(g.Left, ", ")))
	}
}

func (g Guess) counts(look layout.Look) text.Message {
	switch {
	case g.Before == 0:
		return text.Message{}
	case look == layout.Text:
		return text.New("review.spoken_counts").Int("Before", g.Before).Count(g.After)
	}
	return text.New("review.counts").Int("Before", g.Before).Int("After", g.After)
}

func (g Guess) isGood() bool { return score.Skill(g.Costs) >= goodSkill }

func (g Guess) verdict() (emoji string, _ text.Message) {
	switch {
	case g.IsBest() && g.Probe:
		return "⭐", text.New("review.best_probe")
	case g.IsBest():
		return "⭐", text.New("review.best")
	case g.isGood() && g.Probe:
		return "👍", text.New("review.good_probe").Nest("Best", g.Better)
	case g.isGood():
		return "👍", text.New("review.good").Nest("Best", g.Better)
	}
	return "🔸", text.New("review.weak").Nest("Best", g.Better)
}

// joined puts the messages that are not empty on one line.
func joined(c *engine.Canvas, messages ...text.Message) string {
	var parts []string
	for _, message := range messages {
		if !message.IsZero() {
			parts = append(parts, c.Say(message))
		}
	}
	if c.Look == layout.Text {
		return strings.Join(parts, ", ") + "." // A screen reader would say "middle dot".
	}
	return strings.Join(parts, " · ")
}
