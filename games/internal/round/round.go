package round

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode"

	"parlor/games/engine"
	"parlor/games/internal/typed"
	"parlor/games/model"
	"parlor/games/text"
)

// A Round is one secret and the people who guess at it.
type Round struct {
	Puzzle *Puzzle `json:"-"`
	State  State   `json:"-"`

	Guessers []Guesser `json:"guessers,omitempty"`
	Status   status    `json:"status,omitzero"`
	// Began is moved on by any time in which nobody could guess. It is zero in a round
	// that an earlier release dealt.
	Began time.Time `json:"began,omitzero"`
	// Unranked rounds earn nothing, and use up nobody's daily limit.
	Unranked bool `json:"unranked,omitempty"`
	// Personal tells that the round is Unranked only because of where it is played, such
	// as a direct message. It still counts in the player's own records.
	Personal bool `json:"personal,omitempty"`

	// Unpaced turns off the waits between guesses, for a player who shares no lives.
	Unpaced bool `json:"-"`
	// Typing tells that Play only noted a key. That must not give a shared round more
	// time, or anybody could keep it open for ever.
	Typing bool `json:"-"`

	// saved holds a decoded round's fields until it is restored.
	saved map[string]json.RawMessage
}

// A Guesser is a player who has guessed in a round.
type Guesser struct {
	Seat   int `json:"seat"`
	Misses int `json:"misses,omitempty"`
	// Last is the time of their last guess; Missed tells whether it was wrong.
	Last   time.Time `json:"last"`
	Missed bool      `json:"missed,omitempty"`
	// Earns tells whether the round is within their daily limit.
	Earns bool `json:"earns,omitempty"`
	// NewUntil is set if they earn nothing because they are new to the server.
	NewUntil time.Time `json:"new_until,omitzero"`
}

// New starts a round of what a puzzle has dealt.
func New(t *engine.Turn, puzzle *Puzzle, deal Deal) Round {
	return Round{Puzzle: puzzle, State: deal.State, Began: t.Now, Unranked: deal.Unranked || !t.Ranked, Personal: !deal.Unranked && !t.Ranked}
}

// DealWith starts a round with these options, and the puzzle's defaults for the rest.
func DealWith(t *engine.Turn, puzzle *Puzzle, given engine.Options, channel uint64) (Round, error) {
	options, err := engine.ReadOptions(puzzle.Options, given)
	if err != nil {
		return Round{}, err
	}
	deal, err := puzzle.Deal(t, options, channel)
	return New(t, puzzle, deal), err
}

// Over reports whether the round is won, lost or abandoned.
func (r *Round) Over() bool { return r.State.Over() }

// Accepts reports whether a guess or a hint that names no game suits this puzzle.
func (r *Round) Accepts(move engine.Move) bool {
	wordy := move.Verb == engine.Hint || strings.ContainsFunc(typed.Bare(move.Text), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) })
	return (move.Verb == engine.Guess || move.Verb == engine.Hint) && wordy == r.Puzzle.TakesWords
}

// AsksForHint reports whether a move is the Hint button, or a word that means it. A
// pack's secret may be such a word, and then typing it wins.
func AsksForHint(env engine.Env, state State, move engine.Move) bool {
	if move.Verb != engine.Guess {
		return move.Verb == engine.Hint
	}
	word, isWord := state.(interface{ IsAnswer(string) bool })
	return typed.In(env.BoardLanguage).IsHint(move.Text) && (!isWord || !word.IsAnswer(move.Text))
}

// GuessOf returns the guess that a move makes: what was typed, or what a press of the
// keypad has completed. It reports false for a press that only adds to the next guess.
func GuessOf(state State, seat int, move engine.Move) (guess string, isGuess bool, err error) {
	if move.Verb == engine.Guess {
		return cmp.Or(move.Text, move.Arg), true, nil // A letter's button holds it as its Arg.
	}
	keypad, has := state.(Keypad)
	if move.Verb != Press || !has {
		return "", false, engine.ErrStale
	}
	guess, err = keypad.Press(seat, move.Arg)
	return guess, guess != "", err
}

// Play makes a guess, presses a key or takes the hint. The format has checked who may.
func (r *Round) Play(t *engine.Turn, move engine.Move) error {
	seat := t.SeatOrJoin()
	r.Typing = false
	if AsksForHint(t.Env, r.State, move) {
		if err := r.State.Hint(seat); err != nil {
			return err
		}
		r.announce(t, seat, hinted)
		return nil
	}
	guess, isGuess, err := GuessOf(r.State, seat, move)
	if !isGuess {
		r.Typing = err == nil
		return err
	}
	if err := r.Guess(t, seat, guess); err != nil {
		return err
	}
	r.announce(t, seat, guessed)
	return nil
}

// Guess makes the guess of the mover, who has that seat, and leaves the status line alone.
func (r *Round) Guess(t *engine.Turn, seat int, guess string) error {
	play, err := r.parse(t, guess)
	if err != nil {
		return err
	}
	if err := r.checkPace(t, seat); err != nil {
		return err
	}
	r.Began = r.Began.Add(r.downtime(t))
	g := r.join(t, seat)
	g.Last, g.Missed = t.Now, play(g.Seat)
	if g.Missed {
		g.Misses++
	}
	return nil
}

// downtime returns the time from the last guess to the end of an outage since then.
// When an outage began is not known, so all of that time is left out of the round's.
func (r *Round) downtime(t *engine.Turn) time.Duration {
	last := r.Began
	for _, g := range r.Guessers {
		if g.Last.After(last) {
			last = g.Last
		}
	}
	return max(t.UpSince.Sub(last), 0)
}

// Took returns how long the round has been played.
func (r *Round) Took(t *engine.Turn) time.Duration {
	return min(max(t.Now.Sub(r.Began.Add(r.downtime(t))), 0), engine.Day)
}

// parse reads a guess. If one is wrapped in a sentence, it tells the player to send the
// guess alone. It does not play it, because "is it broken" must not cost a life.
func (r *Round) parse(t *engine.Turn, sentence string) (play func(seat int) bool, err error) {
	if play, err = r.State.Parse(t.Env, sentence); err == nil {
		return play, nil
	}
	if guess, found := typed.In(t.BoardLanguage).GuessIn(sentence); found {
		if _, unfit := r.State.Parse(t.Env, guess); unfit == nil {
			return nil, text.New("round.lead_in").Err()
		}
	}
	return nil, err
}

// join returns the mover's entry in Guessers. Adding one counts toward their daily limit.
func (r *Round) join(t *engine.Turn, seat int) *Guesser {
	i := slices.IndexFunc(r.Guessers, func(g Guesser) bool { return g.Seat == seat })
	if i < 0 {
		i = len(r.Guessers)
		earns := !r.Unranked && t.CountTowardLimit(t.Player.ID, r.Puzzle.Name)
		r.Guessers = append(r.Guessers, Guesser{Seat: seat, Earns: earns, NewUntil: t.NewUntil(t.Player.ID)})
	}
	return &r.Guessers[i]
}

// Abandon ends the round with no winner, because of what the mover did.
func (r *Round) Abandon(t *engine.Turn, why Event) {
	r.State.Abandon()
	r.announce(t, t.SeatOrJoin(), why)
}

// Expire ends the round with no winner, because time ran out.
func (r *Round) Expire(t *engine.Turn) {
	r.State.Abandon()
	r.announce(t, engine.NoSeat, timedOut)
}

// Report tells the engine how a finished round ended for each guesser. An unranked
// deal counts in no record, because a pack of one word would give easy wins.
func (r *Round) Report(t *engine.Turn) {
	finishes := make([]engine.Finish, len(r.Guessers))
	for i, g := range r.Guessers {
		result := model.Result{Game: r.Puzzle.Name, Record: r.Puzzle.Name}
		if points := r.State.Points(g.Seat); points > 0 {
			result.Won, result.Tag = true, r.State.Tag()
			if g.Earns {
				result.Points = points
			}
		} else {
			result.Tied = r.isBlameless(g) // A tie keeps a streak.
		}
		finishes[i] = engine.Finish{Result: result, Seat: g.Seat, Unrecorded: r.Unranked && !r.Personal}
	}
	t.Report(finishes...)
}

// isBlameless reports whether a guesser made no miss, and others cost them the round.
// Giving up is a loss, as is letting a board run out that nobody else has spoilt.
func (r *Round) isBlameless(g Guesser) bool {
	if g.Misses > 0 {
		return false
	}
	switch r.Status.Event {
	case GameStopped, RoundEnded, Skipped:
		return r.Status.Seat != g.Seat
	}
	return r.State.Won() || slices.ContainsFunc(r.Guessers, func(other Guesser) bool { return other.Misses > 0 })
}
