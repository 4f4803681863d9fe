package engine

import (
	"parlor/games/model"
	"parlor/games/text"
)

// Stats words the records of env.Player.
func (ks Kinds) Stats(records map[string]model.Record, env Env) string {
	c := NewCanvas(env)
	for _, k := range ks {
		record := records[k.Name]
		if record.Played == 0 {
			continue
		}
		c.Heading(k.Title, text.New("record.won").Count(record.Won).Int("Played", record.Played))
		if k.Stats == nil {
			DrawStreak(c, record)
		} else {
			k.Stats(c, record, env)
		}
	}
	return c.Text()
}

// DrawStreak adds a record's current and best streaks.
func DrawStreak(c *Canvas, record model.Record) {
	c.Line(text.New("record.streak").Count(record.Streak).Int("Best", record.BestStreak))
}
