package night

import (
	"parlor/games/engine"
	"parlor/games/internal/format/race"
	"parlor/games/internal/lobby"
	"parlor/games/internal/report"
	"parlor/games/internal/round"
	"parlor/games/screen"
	"parlor/games/text"
)

// A wording is what is said of one format.
type wording struct{ name, pitch text.Message }

var wordings = map[string]wording{
	"":             {pitch: text.New("night.pitch_together")},
	formatTogether: {pitch: text.New("night.pitch_together")},
	formatRace:     {text.New("night.race"), text.New("night.pitch_race")},
	formatTeams:    {text.New("night.teams"), text.New("night.pitch_teams")},
}

func (g *game) Draw(c *engine.Canvas) {
	if g.Lobby != nil {
		g.drawLobby(c)
		return
	}
	c.Round = g.phase()
	c.Heading(c.Title(), text.New("night.round").Int("Number", g.Number).Int("Rounds", g.Rounds))
	c.Subheading(append([]text.Message{wordings[g.Options["format"]].name}, g.details(c, g.Round.Puzzle)...)...)
	buttons := g.drawRound(c)
	switch {
	case g.Over():
		g.drawEnd(c)
		if g.HasReport {
			buttons = append(buttons, report.Button(c, g.Session))
		}
		c.Buttons(append([]screen.Button{c.PlayAgain(g.againOptions())}, buttons...)...)
	case g.paused():
		c.Add(screen.Divider{})
		c.Write("**" + c.Say(text.New("night.standings")) + "**")
		g.drawStandings(c)
		c.Small(text.New("night.next_round").With("Start", c.Deadline()))
		g.drawButtons(c, buttons, text.New("lobby.start_now"))
	case g.Race != nil:
		c.Small(text.New("night.how_to_race"))
		c.Small(text.New("race.ends").With("Deadline", c.Deadline()))
		g.drawButtons(c, buttons, text.New("night.skip"))
	default:
		g.Round.DrawHowTo(c)
		g.drawButtons(c, buttons, text.New("night.skip"))
	}
}

func (g *game) drawLobby(c *engine.Canvas) {
	if g.Over() {
		g.Lobby.DrawFolded(c, g.End == stopped)
		return
	}
	format := wordings[g.Options["format"]]
	details := []text.Message{format.name}
	for _, puzzle := range g.played() {
		details = append(details, g.details(c, puzzle)...)
	}
	if language := g.Options[round.LanguageOption]; language != "" {
		details = append(details, text.Verbatim(text.Language(language).Name()))
	}
	if g.fixedTime() > 0 {
		details = append(details, text.New("contest.seconds_each").Int("Seconds", engine.Number(g.Options, "seconds")))
	}
	c.Heading(c.Title(), text.New("night.rounds").Count(g.Rounds))
	c.Subheading(details...)
	g.Lobby.Draw(c, format.pitch, g.removeButton(c)...)
}

// details names a puzzle, and describes its options if any was given.
func (g *game) details(c *engine.Canvas, puzzle *round.Puzzle) []text.Message {
	details := []text.Message{puzzle.Title}
	if len(engine.Given(puzzle.Options, g.Options)) > 0 {
		details = append(details, puzzle.Details(c, g.Options)...)
	}
	return details
}

// drawRound returns the round's own buttons.
func (g *game) drawRound(c *engine.Canvas) []screen.Button {
	switch {
	case g.Race == nil:
		return g.Round.Draw(c)
	case !g.paused():
		g.Race.DrawProgress(c, g.Number)
	default:
		g.Race.DrawResults(c, g.stage())
	}
	if g.Over() {
		return nil
	}
	return []screen.Button{race.PlayButton(c, g.Race.Code.Round(g.Number)), lobby.LeaveButton(c)}
}

func (g *game) endLine() text.Message {
	switch g.End {
	case completed:
		return text.New("night.completed")
	case stopped:
		return text.New("night.stopped")
	case deserted:
		return text.New("night.deserted")
	case outOfWords:
		return text.New("night.out_of_words")
	}
	return text.Verbatim(g.EnglishEnd)
}
