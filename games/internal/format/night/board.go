package night

import (
	"parlor/games/engine"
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
	heading := []text.Message{wordings[g.Options["format"]].name, text.New("night.round").Int("Number", g.Number).Int("Rounds", g.Rounds)}
	c.Heading(c.Title(), append(heading, g.details(c, g.Round.Puzzle)...)...)
	buttons := g.drawRound(c)
	switch {
	case g.Over():
		c.Line(c.Marked("🏁", g.endLine()))
		g.drawStandings(c, text.New("night.podium"))
		if g.HasReport {
			buttons = append(buttons, report.Button(c, g.Session))
		}
		c.Buttons(append([]screen.Button{c.PlayAgain(g.againOptions())}, buttons...)...)
	case g.paused():
		g.drawStandings(c, text.New("night.standings"))
		c.Small(text.New("night.next_round").With("Start", c.Deadline()))
		c.Buttons(append(buttons, c.Button(text.New("lobby.start_now"), skip), c.StopButton())...)
	default:
		if g.Race != nil {
			c.Small(text.New("night.how_to_race").With("Deadline", c.Deadline()))
		} else {
			round.DrawHowTo(c)
		}
		c.ButtonsAndStop(append(buttons, c.Button(text.New("night.skip"), skip))...)
	}
}

func (g *game) drawLobby(c *engine.Canvas) {
	if g.Over() {
		g.Lobby.DrawFolded(c)
		return
	}
	format := wordings[g.Options["format"]]
	heading := []text.Message{format.name, text.New("night.rounds").Count(g.Rounds)}
	for _, puzzle := range g.played() {
		heading = append(heading, g.details(c, puzzle)...)
	}
	if language := g.Options[round.LanguageOption]; language != "" {
		heading = append(heading, text.Verbatim(text.Language(language).Name()))
	}
	c.Heading(c.Title(), heading...)
	c.Line(format.pitch)
	g.Lobby.Draw(c)
	if g.Lobby.Teams > 0 {
		c.Buttons(lobby.RemoveButton(c, g.removeRound()))
	}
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
		g.Race.DrawResults(c, g.Stage())
	}
	if g.Over() {
		return nil
	}
	buttons := []screen.Button{g.Race.PlayButton(c, g.Number), lobby.LeaveButton(c)}
	if g.Race.Teams > 0 {
		buttons = append(buttons, lobby.RemoveButton(c, g.removeRound()))
	}
	return buttons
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
