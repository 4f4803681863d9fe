package games

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"parlor/games/internal/letters"
)

const (
	// crowdWindow is how long after somebody's guess the others are a crowd.
	crowdWindow = time.Minute
	// missWait is what each of their misses makes a player wait in a crowd.
	missWait = 5 * time.Second
	// creditRoom is how much of a board may go to who earned what.
	creditRoom = 600
)

// A puzzle is a secret to guess at: the part of a round that hangman and Bagels
// do differently.
type puzzle interface {
	// name is the puzzle's leaderboard, and the slot that it takes in a channel.
	name() string
	// parse checks text without playing it. play makes the guess for a seat.
	parse(t *turn, text string) (play func(seat int) verdict, err error)
	hint() error
	// draw adds the picture, the lines that go with it and the menus. It returns
	// its buttons, which share a row with those of the game.
	draw(c *canvas) []Button
	// tag is the figure that statistics keep of a win.
	tag() string
	// grid sums up the guesses in emoji, with no spoiler.
	grid() string

	abandon()
	over() bool
	won() bool
	points(seat int) int
}

// A verdict is what one guess did, as the end of a sentence about its player.
type verdict struct {
	miss bool
	text string
}

// A round is one puzzle and the people who guess at it. A game in a channel, a
// daily and a game night are all made of rounds.
type round struct {
	Hangman  *hangmanPuzzle `json:"hangman,omitempty"`
	Bagels   *bagelsPuzzle  `json:"bagels,omitempty"`
	Guessers []guesser      `json:"guessers,omitempty"`
	Status   status         `json:"status,omitzero"`
	// Unranked rounds earn nothing, and use up nobody's daily limit.
	Unranked bool `json:"unranked,omitempty"`
}

type guesser struct {
	Seat   int `json:"seat"`
	Misses int `json:"misses,omitempty"`
	// Last is the time of their last guess; Missed tells whether it was wrong.
	Last   time.Time `json:"last"`
	Missed bool      `json:"missed,omitempty"`
	Earns  bool      `json:"earns,omitempty"`
}

// A status is what happened last. It holds a seat, never a name.
type status struct {
	Seat int    `json:"seat"`
	Text string `json:"text"`
}

func (s status) line(players []Player) string {
	if s.Seat == noSeat || s.Text == "" {
		return s.Text
	}
	return boldName(playerAt(players, s.Seat)) + " " + s.Text
}

func (r *round) puzzle() puzzle {
	if r.Hangman != nil {
		return r.Hangman
	}
	return r.Bagels
}

func (r *round) valid() bool {
	if r.Hangman != nil {
		return r.Bagels == nil && r.Hangman.Game != nil
	}
	return r.Bagels != nil && r.Bagels.Game != nil
}

// accepts sends letters and hints to hangman, and the rest to Bagels.
func (r *round) accepts(move Move) bool {
	wordy := move.Verb == Hint || len(letters.Keys(move.Text)) > 0
	return (move.Verb == Guess || move.Verb == Hint) && wordy == (r.Hangman != nil)
}

// asksForHint reports whether a move is the Hint button, or a word that means it.
func asksForHint(move Move) bool {
	folded := letters.Fold(move.Text)
	return move.Verb == Hint || move.Verb == Guess && (folded == "HINT" || folded == "HELP")
}

// play makes a guess or takes the hint. The caller has checked who may.
func (r *round) play(t *turn, move Move) error {
	if asksForHint(move) {
		if err := r.puzzle().hint(); err != nil {
			return err
		}
		r.announce(t, t.sit(), "asked for the hint.")
		return nil
	}
	if move.Verb != Guess {
		return errStale
	}

	play, err := r.puzzle().parse(t, move.Text)
	if err != nil {
		return err
	}
	if wait := r.wait(t); wait > 0 {
		return refuse("Let the others have a turn. Guess again in %d s.", int(math.Ceil(wait.Seconds())))
	}
	g := r.join(t)
	verdict := play(g.Seat)
	g.Last, g.Missed = t.Now, verdict.miss
	if verdict.miss {
		g.Misses++
	}
	r.announce(t, g.Seat, verdict.text)
	return nil
}

var errStale = refuse("That control belongs to an earlier round. Use the ones on the board now.")

// wait returns how long the mover must still wait, so that one person cannot
// burn the lives that everybody shares.
func (r *round) wait(t *turn) time.Duration {
	var wait time.Duration
	seat, crowd := t.seat(), false
	for _, g := range r.Guessers {
		switch {
		case g.Seat != seat:
			crowd = crowd || t.Now.Sub(g.Last) < crowdWindow
		case g.Missed:
			wait = g.Last.Add(time.Duration(g.Misses) * missWait).Sub(t.Now)
		}
	}
	if !crowd {
		return 0
	}
	return wait
}

// join returns the mover's entry. A game counts toward their limit from here.
func (r *round) join(t *turn) *guesser {
	seat := t.sit()
	i := slices.IndexFunc(r.Guessers, func(g guesser) bool { return g.Seat == seat })
	if i < 0 {
		i = len(r.Guessers)
		r.Guessers = append(r.Guessers, guesser{Seat: seat, Earns: !r.Unranked && t.enter(t.Player.ID, r.puzzle().name())})
	}
	return &r.Guessers[i]
}

func (r *round) announce(t *turn, seat int, text string) {
	r.Status = status{seat, text}
	t.outcome.Receipt = r.Status.line(t.players)
}

// abandon ends the round with no winner, and says who or what ended it.
func (r *round) abandon(t *turn, seat int, text string) {
	r.puzzle().abandon()
	r.announce(t, seat, text)
}

// settle reports the results of a finished round.
func (r *round) settle(t *turn) {
	p := r.puzzle()
	for _, g := range r.Guessers {
		result := Result{Game: p.name(), Record: p.name()}
		if points := p.points(g.Seat); points > 0 {
			result.Won, result.Tag = true, p.tag()
			if g.Earns {
				result.Points = points
			}
		}
		t.report(g.Seat, result)
	}
}

// draw adds the puzzle and the status line, and returns the puzzle's buttons.
func (r *round) draw(c *canvas) []Button {
	buttons := r.puzzle().draw(c)
	c.line(cmp.Or(c.Notice, r.Status.line(c.match.players)))
	return buttons
}

// drawCredits adds who earned what, most first.
func (r *round) drawCredits(c *canvas) {
	p := r.puzzle()
	ranked := slices.SortedStableFunc(slices.Values(r.Guessers), func(a, b guesser) int { return p.points(b.Seat) - p.points(a.Seat) })
	var earned, forFun []string
	for _, g := range ranked {
		switch points := p.points(g.Seat); {
		case points > 0 && g.Earns:
			earned = append(earned, c.name(g.Seat)+" +"+strconv.Itoa(points))
		case points > 0:
			forFun = append(forFun, c.name(g.Seat))
		}
	}
	c.list("Points: ", earned, creditRoom)
	if r.Unranked {
		c.list("Solved for fun by ", forFun, creditRoom)
	} else {
		c.list("For fun, past today's limit: ", forFun, creditRoom/3)
	}
}

// drawHowTo adds the ways to guess.
func drawHowTo(c *canvas) {
	if c.NoReplies {
		c.small("Use the controls or `/guess`. Ends " + c.deadline() + ".")
	} else {
		c.small("Reply here to guess. Ends " + c.deadline() + ".")
	}
}
