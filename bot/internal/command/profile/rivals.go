package profile

import (
	"parlor/games"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/scores"
)

// drawHeadToHead adds how the user has done against the profile's owner.
func (p *page) drawHeadToHead() {
	tallies, err := p.store.Scores.HeadToHead(p.ctx, p.r.Place.Guild, p.r.User.ID, p.env.Player.ID)
	p.note(err)
	p.Add(screen.Divider{})
	p.Heading(text.New("rivals.title"), text.New("profile.calendar").Int("Weeks", scores.KeptWeeks))
	if len(tallies) == 0 {
		p.Line(text.New("rivals.unmet"))
	}
	for _, kind := range games.All.Commands() {
		tally, met := tallies[kind.Name]
		line := text.New("rivals.row").Nest("Game", kind.Title).Int("Won", tally.Won).Int("Lost", tally.Lost)
		if tally.Tied > 0 {
			line = text.New("rivals.row_tied").Nest("Game", kind.Title).Int("Won", tally.Won).Int("Lost", tally.Lost).Int("Tied", tally.Tied)
		}
		if met {
			p.Line(p.Marked(kind.Emoji, line))
		}
	}
}
