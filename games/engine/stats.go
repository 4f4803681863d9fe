package engine

import (
	"slices"

	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// practice stands for the games that count only in the record model.Practice.
var practice = &Kind{
	Command: Command{Name: model.Practice, Emoji: "📚", Title: text.New("profile.practice")},
	Stats:   func(c *Canvas, _ model.Record, _ Env) { c.Small(text.New("profile.practice_about")) },
}

// withPractice puts practice in the place of the game of that name, whose record it shares.
func (ks Kinds) withPractice() Kinds {
	return append(slices.DeleteFunc(slices.Clone(ks), func(k *Kind) bool { return k.Name == practice.Name }), practice)
}

// Played returns a menu's entry for each game in which there is a record.
func (ks Kinds) Played(c *Canvas, records map[string]model.Record) (choices []screen.Choice) {
	for _, k := range ks.withPractice() {
		if record := records[k.Name]; record.Played > 0 {
			choices = append(choices, screen.Choice{Value: k.Name, Label: c.Say(k.Title), About: c.Say(wins(record)), Emoji: c.Look.Emoji(k.Emoji)})
		}
	}
	return choices
}

// DrawStats adds env.Player's record in one game.
func (ks Kinds) DrawStats(c *Canvas, game string, record model.Record, env Env) {
	k := ks.withPractice().named(game)
	if k == nil {
		return
	}
	c.Heading(k.Title, wins(record))
	if k.Stats == nil {
		DrawStreak(c, record)
	} else {
		k.Stats(c, record, env)
	}
}

func wins(record model.Record) text.Message {
	return text.New("record.won").Count(record.Won).Int("Played", record.Played)
}

// DrawStreak adds a record's current and best streaks.
func DrawStreak(c *Canvas, record model.Record) {
	c.Line(text.New("record.streak").Count(record.Streak).Int("Best", record.BestStreak))
}
