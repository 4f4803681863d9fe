package gametest

import (
	"fmt"

	"parlor/games/text"

	"parlor/games/engine"
	"parlor/games/model"

	"parlor/games"
	"parlor/games/screen"
)

// Crowd returns that many players, with hostile names and ids as long as Discord's.
func Crowd(size int) []model.Player {
	players := make([]model.Player, size)
	for i := range players {
		players[i] = model.Player{ID: 1<<63 + uint64(i), Name: HostileNames[i%len(HostileNames)]}
	}
	return players
}

// Gather has players join a lobby, and a moderator start it.
func (g *Game) Gather(players ...model.Player) *Game {
	g.T.Helper()
	for _, player := range players {
		g.Press(player, "Join")
	}
	g.Press(Mod, "Start now")
	return g
}

// A Private is a player's private board, as their last tap left it.
type Private struct {
	server *Server
	Player model.Player
	screen.Screen
	// Last is the outcome of that tap.
	Last engine.Outcome
}

// Open presses a lasting button of the public board, which answers with a private one.
func (g *Game) Open(player model.Player, label string) *Private {
	g.T.Helper()
	control := g.Button(label)
	return (&Private{server: g.Server, Player: player}).use(control.Game, MoveOf(control))
}

func (p *Private) use(game string, move engine.Move) *Private {
	t := p.server.T
	t.Helper()
	outcome, err := games.All.Use(game, move, p.server.As(p.Player))
	if err != nil || outcome.Reply == nil || outcome.Public {
		t.Fatalf("%s's %+v gives no private board: %v", p.Player.Name, move, err)
	}
	if isOpen := p.Text() != ""; outcome.InPlace != isOpen {
		t.Fatalf("%+v would replace the public board, or leave an old private one", move)
	}
	CheckBoard(t, *outcome.Reply, p.server.Look)
	p.server.commitUse(outcome)
	p.Screen, p.Last = *outcome.Reply, outcome
	return p
}

// Button returns the control of the button with one of those labels.
func (p *Private) Button(labels ...string) screen.Control {
	p.server.T.Helper()
	control := findButton(p.server.T, p.Screen, labels...)
	if !control.Lasting {
		p.server.T.Fatalf("%+v needs a match", control)
	}
	return control
}

// Press uses a button.
func (p *Private) Press(label string) *Private {
	p.server.T.Helper()
	control := p.Button(label)
	return p.use(control.Game, MoveOf(control))
}

// Guess types each text into the board's form.
func (p *Private) Guess(texts ...string) *Private {
	p.server.T.Helper()
	for _, typed := range texts {
		form, _ := games.All.FormFor(p.Button("Solve", "Guess"), text.English)
		move := MoveOf(form.Control)
		move.Text = typed
		p.use(form.Game, move)
	}
	return p
}

// Shows wants each part in the board's text.
func (p *Private) Shows(parts ...string) *Private {
	p.server.T.Helper()
	WantParts(p.server.T, p.Text(), parts...)
	return p
}

// Hides wants no part in the board's text.
func (p *Private) Hides(parts ...string) *Private {
	p.server.T.Helper()
	wantNoPart(p.server.T, p.Text(), parts...)
	return p
}

// Lesson starts a night of Ann's, three rounds long, from a pack of these words.
func (s *Server) Lesson(format string, words ...string) *Game {
	s.T.Helper()
	s.Packs["lesson"] = nil
	for i, word := range words {
		s.Packs["lesson"] = append(s.Packs["lesson"], model.Word{Text: word, Hint: fmt.Sprint("meaning ", i+1)})
	}
	return s.Start(Ann, "gamenight", engine.Options{"format": format, "theme": "lesson", "rounds": "3"})
}
