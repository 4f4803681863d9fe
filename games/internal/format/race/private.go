package race

import (
	"errors"
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/round"
	"parlor/games/screen"
	"parlor/games/text"
)

// open is the public board's button that shows the mover their own.
const open screen.Verb = "play"

// Controls returns the lasting controls of the private boards of a game.
func Controls(game string, puzzles round.Puzzles) map[screen.Verb]engine.Handler {
	use := func(t *engine.Turn, move engine.Move) error {
		m := privateMove{t: t, puzzles: puzzles, code: engine.MatchCodeOf(move)}
		if m.code == 0 || !m.use(move) {
			return engine.ErrOver(game)
		}
		return nil
	}
	return map[screen.Verb]engine.Handler{open: use, engine.Refresh: use, engine.Guess: use, engine.Hint: use, round.Press: use}
}

// playTyped makes a racer's /guess or /hint on their own board, and answers with that board.
func playTyped(t *engine.Turn, stage Stage, move engine.Move) {
	m := privateMove{t: t, puzzles: round.Puzzles{stage.Deal.Puzzle}, code: stage.Code}
	move.Round = stage.round()
	m.use(move)
	t.Outcome.InPlace, t.Outcome.Unseen = false, t.Outcome.Match == nil
}

// A privateMove is one tap or guess on a private board, with the memos that it reads.
type privateMove struct {
	t       *engine.Turn
	puzzles round.Puzzles
	code    engine.MatchCode

	stage Stage
	// me is the mover's seat and team, if isIn tells that they have a ticket.
	me   lobby.Entrant
	isIn bool
	// ticket and card are one memo for a player with no team.
	ticket, card *engine.Recalled[card]
	board        round.Round
	// notice says why the tap did nothing. A refusal is shown on the board, so that
	// a team's board catches up and a menu is cleared.
	notice text.Message
}

// use makes the move and shows the board. It reports false if the race is not running.
func (m *privateMove) use(move engine.Move) bool {
	if !m.readMemos() {
		heat, running := m.loadHeat()
		if heat == nil {
			m.t.Tell(m.notice)
			return running
		}
		m.catchUpWithMatch(heat)
	}
	if m.isIn && slices.Contains(m.stage.Vacant, m.me.Seat) {
		// The ticket is kept, so that being forgotten gives no second go at this secret.
		m.isIn, m.me, m.notice = false, lobby.Entrant{}, text.New("race.seat_lost")
	}
	if move.Verb == open && m.isIn && m.ticket.Value.Away {
		m.comeBack()
	}
	m.readBoard()
	m.startOwnClock()
	switch {
	case move.Verb == open, move.Verb == engine.Refresh, !m.isIn:
	case move.Round != m.stage.round():
		m.notice = text.New("race.too_late")
	case m.stage.Open && !m.board.Over():
		m.refuse(m.play(move))
		if m.board.Over() && !m.finish() {
			return false
		}
	}
	m.t.NoteBoard(m.stage.Session)
	m.catchUpWithTeam()
	group := int(m.me.Team)
	if m.stage.Pair != nil {
		group = GroupOf(m.me.Seat)
	}
	m.t.ShowLive(m.draw(), move.Verb != open, m.code, group)
	return true
}

// comeBack has the night wait again for a racer who was away.
func (m *privateMove) comeBack() {
	if heat, _ := m.loadHeat(); heat != nil {
		_, err := heat.enrol(m.t)
		m.refuse(err)
		m.ticket.Value.Away = false
		m.ticket.Keep(m.t, m.t.Now.Add(keptFor))
	}
}

// startOwnClock notes the first look at a board whose time runs from then.
func (m *privateMove) startOwnClock() {
	if m.isIn && m.stage.Open && m.board.Began.IsZero() {
		m.board.Began, m.card.Value.Began = m.t.Now, m.t.Now
		m.keepCard()
	}
}

// readMemos reads the Stage and the mover's ticket. It reports false if they are missing
// or out of date, and the match must be asked.
func (m *privateMove) readMemos() bool {
	m.ticket = recallTicket(m.t, m.code, m.t.Player.ID)
	ticket := m.ticket.Value
	m.stage = recallStage(m.t, m.code, ticket.PairID).Value
	isWhole := m.puzzles.Restore(&m.stage.Deal)
	m.isIn = m.stage.Code == m.code && ticket.Round == m.stage.round() && ticket.Team >= 0 && ticket.Team <= lobby.MaxTeams
	if m.isIn {
		m.me = ticket.Entrant
	}
	if pair := m.stage.Pair; pair != nil && !pair.IsLast && pair.Winner == m.me.Seat {
		return false // Only the tournament knows whether another match will come.
	}
	return m.stage.Code == m.code && isWhole && (m.stage.Over || m.isIn && m.stage.Span.IsRunning(m.t))
}

func (m *privateMove) readBoard() {
	m.card = m.ticket
	if !m.isIn || m.me.Team != lobby.NoTeam {
		m.card = recallGuesses(m.t, m.stage, m.t.Player.ID, m.me.Team)
	}
	m.board = m.card.Value.replay(m.t, m.stage)
	if keypad, has := m.board.State.(round.Keypad); has && m.isIn {
		for _, key := range m.ticket.Value.Keys {
			_, _ = keypad.Press(m.me.Seat, key) // This cannot fail: the key was accepted when it was pressed.
		}
	}
}

// catchUpWithMatch brings the Stage up to date, and lets a latecomer in.
func (m *privateMove) catchUpWithMatch(heat *Heat) {
	if m.stage.Code != m.code || m.stage.Deal.State == nil || !m.stage.Span.IsRunning(m.t) {
		heat.Publish(m.t)
	}
	m.readMemos()
	if m.isIn || m.stage.Over {
		return
	}
	racer, err := heat.enrol(m.t)
	m.refuse(err)
	if err == nil {
		issueTicket(m.t, heat.Stage(), *racer)
		m.readMemos()
	}
}

// loadHeat returns nil if the match is not running, or has no race for the mover. The
// notice then says why.
func (m *privateMove) loadHeat() (_ *Heat, running bool) {
	host, running := engine.LoadRunning(m.t, func(host Host) bool { return host.Hosts(m.code) })
	if !running {
		return nil, false
	}
	heat, err := host.HeatOf(m.t)
	m.refuse(err)
	return heat, true
}

// refuse shows a refusal on the board. It does nothing for a nil error.
func (m *privateMove) refuse(err error) {
	if refusal, refused := errors.AsType[*text.Error](err); refused {
		m.notice = refusal.Message
	}
}

func (m *privateMove) play(move engine.Move) error {
	if round.AsksForHint(m.t.Env, m.board.State, move) {
		return m.hint()
	}
	typed, isGuess, err := round.GuessOf(m.board.State, m.me.Seat, move)
	if isGuess {
		err = m.guess(typed)
	}
	if keypad, has := m.board.State.(round.Keypad); has && !slices.Equal(keypad.Pressed(m.me.Seat), m.ticket.Value.Keys) {
		m.ticket.Value.Keys = keypad.Pressed(m.me.Seat)
		m.ticket.Keep(m.t, m.t.Now.Add(keptFor))
	}
	return err
}

func (m *privateMove) hint() error {
	if err := m.board.State.Hint(m.me.Seat); err != nil {
		return err
	}
	m.card.Value.Hinted, m.card.Value.HintedBy = true, m.me.Seat
	m.keepCard()
	return nil
}

func (m *privateMove) guess(typed string) error {
	if err := m.checkVolley(typed); err != nil {
		return err
	}
	m.board.Unpaced = !slices.ContainsFunc(m.board.Guessers, func(g round.Guesser) bool { return g.Seat != m.me.Seat })
	if err := m.board.Guess(m.t, m.me.Seat, typed); err != nil {
		return err
	}
	m.card.Value.Guesses = append(m.card.Value.Guesses, guess{m.me.Seat, typed})
	m.card.Value.Guessers, m.card.Value.Began = m.board.Guessers, m.board.Began
	m.keepCard()
	return nil
}

// keepCard saves a move, and shows it to the mover's team.
func (m *privateMove) keepCard() {
	m.card.Keep(m.t, m.t.Now.Add(keptFor))
	if m.me.Team != lobby.NoTeam {
		m.t.Notify(m.code, int(m.me.Team))
	}
}

// finish tells the match of a board that this tap has ended.
func (m *privateMove) finish() (running bool) {
	heat, running := m.loadHeat()
	if heat == nil {
		return running
	}
	// A side can finish twice, if its card expired in an outage. Only the first counts.
	if stage := heat.Stage(); stage.Open && stage.Number == m.stage.Number && !heat.doneSides()[m.me.Side()] {
		heat.finish(m.t, &m.board)
		m.t.KeepMatch()
		heat.endIfAllDone(m.t)
		m.readMemos()
	}
	return true
}
