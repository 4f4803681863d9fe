package race

import (
	"errors"
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/round"
	"parlor/games/text"
)

// Both show the mover's board as it now stands: open from the public board, and
// refresh from their own.
const (
	open    engine.Verb = "play"
	refresh engine.Verb = "refresh"
)

// Controls returns the lasting controls of the private boards of a game.
func Controls(game string, puzzles round.Puzzles) map[engine.Verb]func(*engine.Turn, engine.Move) error {
	use := func(t *engine.Turn, move engine.Move) error {
		v := visit{t: t, puzzles: puzzles, key: engine.KeyOf(move)}
		if v.key == 0 || !v.use(move) {
			return engine.ErrOver(game)
		}
		return nil
	}
	return map[engine.Verb]func(*engine.Turn, engine.Move) error{open: use, refresh: use, engine.Guess: use, engine.Hint: use, round.Key: use}
}

// playTyped makes a racer's /guess or /hint on their own board, and answers with that board.
func playTyped(t *engine.Turn, night Night, move engine.Move) {
	stage := night.Stage()
	v := visit{t: t, puzzles: round.Puzzles{stage.Deal.Puzzle}, key: stage.Key}
	move.Round = stage.round()
	v.use(move)
	t.Outcome.InPlace, t.Outcome.Unseen = false, t.Outcome.Match == nil
}

// A visit is one tap on a private board.
type visit struct {
	t       *engine.Turn
	puzzles round.Puzzles
	key     engine.Key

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

// use reports false if the race is no longer running.
func (v *visit) use(move engine.Move) bool {
	if !v.readMemos() && !v.askMatch() {
		return false
	}
	if v.isIn && slices.Contains(v.stage.Vacant, v.me.Seat) {
		// The ticket is kept, so that being forgotten gives no second go at this secret.
		v.isIn, v.me, v.notice = false, lobby.Entrant{}, text.New("race.seat_lost")
	}
	v.readBoard()
	switch {
	case move.Verb == open, move.Verb == refresh, !v.isIn:
	case move.Round != v.stage.round():
		v.notice = text.New("race.too_late")
	case v.stage.Open && !v.board.Over():
		v.refuse(v.play(move))
		if v.board.Over() && !v.finish() {
			return false
		}
	}
	v.t.NoteBoard(v.stage.Session)
	v.catchUpWithTeam()
	v.t.Show(v.draw(), move.Verb != open)
	return true
}

// readMemos reports whether they are enough to go by.
func (v *visit) readMemos() bool {
	v.stage = recallStage(v.t, v.key, v.puzzles).Value
	v.ticket = recallTicket(v.t, v.key, v.t.Player.ID)
	ticket := v.ticket.Value
	v.isIn = ticket.Round == v.stage.round() && ticket.Team >= 0 && ticket.Team <= lobby.MaxTeams
	if v.isIn {
		v.me = ticket.Entrant
	}
	return v.stage.Key == v.key && v.stage.Deal.Valid() && (v.stage.Over || v.isIn && v.stage.Span.IsRunning(v.t))
}

func (v *visit) readBoard() {
	v.card = v.ticket
	if !v.isIn || v.me.Team != lobby.NoTeam {
		v.card = recallGuesses(v.t, v.stage, v.t.Player.ID, v.me.Team)
	}
	v.board = v.card.Value.replay(v.t, v.stage)
	if keypad, has := v.board.State.(round.Keypad); has && v.isIn {
		for _, key := range v.ticket.Value.Keys {
			_, _ = keypad.Press(key) // This cannot fail: the key was accepted when it was pressed.
		}
	}
}

// askMatch brings the Stage up to date, and lets a latecomer in.
func (v *visit) askMatch() bool {
	night, running := v.takeUp()
	if !running {
		return false
	}
	if v.stage.Key != v.key || !v.stage.Deal.Valid() || !v.stage.Span.IsRunning(v.t) {
		Publish(v.t, night)
	}
	v.readMemos()
	if v.isIn || v.stage.Over {
		return true
	}
	racer, err := night.Racing().enrol(v.t)
	v.refuse(err)
	if err == nil {
		issueTicket(v.t, v.stage, *racer)
		v.readMemos()
	}
	return true
}

func (v *visit) takeUp() (Night, bool) {
	return engine.TakeUp(v.t, func(night Night) bool { return night.Racing() != nil && night.Racing().Key == v.key })
}

// refuse puts the reason, if there is one, on the board.
func (v *visit) refuse(err error) {
	if refusal, refused := errors.AsType[*text.Error](err); refused {
		v.notice = refusal.Message
	}
}

func (v *visit) play(move engine.Move) error {
	keypad, hasKeypad := v.board.State.(round.Keypad)
	var err error
	switch {
	case round.AsksForHint(v.t.Env, v.board.State, move):
		err = v.hint()
	case move.Verb == engine.Guess:
		err = v.guess(move.Text)
	case !hasKeypad:
		err = engine.ErrStale
	default:
		var complete string
		if complete, err = keypad.Press(move.Arg); complete != "" {
			err = v.guess(complete)
		}
	}
	if hasKeypad && !slices.Equal(keypad.Pressed(), v.ticket.Value.Keys) {
		v.ticket.Value.Keys = keypad.Pressed()
		v.ticket.Keep(v.t, v.t.Now.Add(keptFor))
	}
	return err
}

func (v *visit) hint() error {
	if err := v.board.State.Hint(v.me.Seat); err != nil {
		return err
	}
	v.card.Value.Hinted, v.card.Value.HintedBy = true, v.me.Seat
	v.card.Keep(v.t, v.t.Now.Add(keptFor))
	return nil
}

func (v *visit) guess(typed string) error {
	if err := v.checkVolley(typed); err != nil {
		return err
	}
	v.board.Unpaced = !slices.ContainsFunc(v.board.Guessers, func(g round.Guesser) bool { return g.Seat != v.me.Seat })
	if err := v.board.Guess(v.t, v.me.Seat, typed); err != nil {
		return err
	}
	v.card.Value.Guesses = append(v.card.Value.Guesses, guess{v.me.Seat, typed})
	v.card.Value.Guessers, v.card.Value.Began = v.board.Guessers, v.board.Began
	v.card.Keep(v.t, v.t.Now.Add(keptFor))
	return nil
}

// finish tells the match of a board that this tap has ended.
func (v *visit) finish() (running bool) {
	night, running := v.takeUp()
	if !running {
		return false
	}
	// A side can finish twice, if its card expired in an outage. Only the first counts.
	r, stage := night.Racing(), night.Stage()
	if stage.Open && stage.Number == v.stage.Number && !r.doneSides()[Racer{Entrant: v.me}.side()] {
		r.finish(v.t, &v.board)
		v.t.KeepMatch()
		if r.allDone() {
			night.EndRound(v.t)
			v.readMemos()
		}
	}
	return true
}
