package race

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/internal/rps"
	"parlor/games/text"
)

const (
	// pairTime is how long a pair has for a puzzle.
	pairTime = 3 * time.Minute
	// openingTime is for a duel's first puzzle, because the challenger may have looked away.
	openingTime = 10 * time.Minute
	// contestPause is the time between puzzles, to see how the last one went.
	contestPause = 10 * time.Second
)

// A Contest is a duel or a tournament that is played with a puzzle. Its pairs race in
// step, by the match's one clock, and each has secrets of its own. It is zero in a match
// of rock paper scissors. Its JSON is a stored format.
type Contest struct {
	puzzles round.Puzzles
	settle  func(t *engine.Turn, p *Pair)

	Game    string           `json:"game"`
	BestOf  int              `json:"best_of"`
	Code    engine.MatchCode `json:"key"`
	Session uint64           `json:"session"`
	// Knockout tells that a pair cannot end in a tie.
	Knockout bool `json:"knockout,omitempty"`

	// Number counts the times that puzzles were dealt, and LastID is the newest pair's ID.
	Number int `json:"number,omitempty"`
	LastID int `json:"last_id,omitempty"`
	// Pairs are those of the tournament's present round, or the duel's one.
	Pairs []*Pair `json:"pairs,omitempty"`
	// Guessed are the seats that have made a guess.
	Guessed []int `json:"guessed,omitempty"`
}

// BlankContest returns a Contest to Choose, or to load a saved one into. settle is told
// once of each pair that ends, and may set the pair's Points.
func BlankContest(puzzles round.Puzzles, settle func(t *engine.Turn, p *Pair)) Contest {
	return Contest{puzzles: puzzles, settle: settle}
}

// ContestOptions returns the options that a duel and a tournament share.
func ContestOptions(puzzles round.Puzzles) []engine.Option {
	return []engine.Option{
		{
			Name: "best_of", Label: text.New("schedule.option_best_of"), About: text.New("about.contest_best_of"),
			Type: engine.NumberOption, Choices: []string{"1", "3", "5"},
		},
		{
			Name: "game", Label: text.New("schedule.option_game"), About: text.New("about.contest_game"),
			Choices: append([]string{rps.Name}, puzzles.Names()...), Switchable: puzzles.Names(),
		},
	}
}

// Choose reads the ContestOptions, and returns the number of rounds. It leaves the
// Contest zero unless the game is a puzzle.
func (c *Contest) Choose(t *engine.Turn, options engine.Options) (bestOf int) {
	const hands, puzzles = 3, 1
	bestOf = engine.Number(options, "best_of")
	if c.puzzles.Named(options["game"]) == nil {
		return cmp.Or(bestOf, hands)
	}
	c.Game, c.BestOf, c.Code, c.Session = options["game"], cmp.Or(bestOf, puzzles), engine.NewMatchCode(t), t.Session
	return c.BestOf
}

// Options returns the ContestOptions that play the same game again.
func Options(bestOf int, game string) engine.Options {
	return engine.Options{"best_of": strconv.Itoa(bestOf), "game": game}
}

// IsZero reports whether the match is of rock paper scissors.
func (c *Contest) IsZero() bool { return c.Game == "" }

// Restore finishes loading a decoded contest, and reports whether it is whole.
func (c *Contest) Restore() bool {
	isDamaged := func(p *Pair) bool {
		return p == nil || !c.puzzles.Restore(&p.Deal) || p.Race.Teams != 0 || !p.Race.Valid()
	}
	return (c.IsZero() && c.Pairs == nil || c.puzzles.Named(c.Game) != nil) && !slices.ContainsFunc(c.Pairs, isDamaged)
}

// Round returns the Control.Round of the private boards. It is zero if the Contest is.
func (c *Contest) Round() int { return c.Code.Round(c.Number) }

// HasGuessed reports whether a seat has guessed in any puzzle that has ended.
func (c *Contest) HasGuessed(seat int) bool { return slices.Contains(c.Guessed, seat) }

// PairOf returns nil if a seat is in none of the Pairs.
func (c *Contest) PairOf(seat int) *Pair {
	if i := slices.IndexFunc(c.Pairs, func(p *Pair) bool { return slices.Contains(p.Seats[:], seat) }); i >= 0 {
		return c.Pairs[i]
	}
	return nil
}

// Heat returns one of the Pairs as a Host gives it.
func (c *Contest) Heat(p *Pair) *Heat {
	return &Heat{Race: &p.Race, Stage: func() Stage { return c.stage(p) }, EndRound: func(t *engine.Turn) { c.endRound(t, p) }}
}

func (c *Contest) stage(p *Pair) Stage {
	stage := Stage{Code: c.Code, Session: c.Session, PairID: p.ID, Number: p.Number, Rounds: c.BestOf, Deal: p.Deal, Open: p.isOpen(), Over: p.Over(), Pair: new(p.Tally)}
	if !stage.Open {
		stage.Tries = p.Race.results()
	}
	return stage
}

// Open starts these pairs in place of any others. isLast tells that the winner wins the
// whole match. It changes nothing if no secret can be dealt.
func (c *Contest) Open(t *engine.Turn, isLast bool, seats ...[2]int) error {
	pairs := make([]*Pair, len(seats))
	for i := range seats {
		pairs[i] = newPair(c.Code, seats[i], isLast)
		pairs[i].ID = c.LastID + i + 1
	}
	if err := c.deal(t, pairs); err != nil {
		return err
	}
	c.Pairs, c.LastID = pairs, c.LastID+len(pairs)
	return nil
}

// deal gives each pair a secret of its own, so that what one pair finds out helps no other.
func (c *Contest) deal(t *engine.Turn, pairs []*Pair) (err error) {
	deals := make([]round.Round, len(pairs))
	for i := range deals {
		if deals[i], err = round.DealWith(t, c.puzzles.Named(c.Game), nil, t.Channel); err != nil {
			return err
		}
	}
	c.Number++
	isOpening, wait := !c.Knockout && c.Number == 1, pairTime
	if isOpening {
		wait = openingTime
	}
	t.Wait(min(wait, t.Idle))
	for i, p := range pairs {
		p.Deal, p.Number, p.Dealt, p.Race.OwnClocks = deals[i], c.Number, p.Dealt+1, isOpening
		if isOpening {
			p.Deal.Began = time.Time{}
		}
		c.Heat(p).Open(t)
	}
	return nil
}

// paused reports whether no pair is on a puzzle.
func (c *Contest) paused() bool { return !slices.ContainsFunc(c.Pairs, (*Pair).isOpen) }

// Accepts reports whether a move is a /guess or a /hint for the mover's own board.
func (c *Contest) Accepts(t *engine.Turn, move engine.Move) bool {
	p := c.PairOf(t.Seat())
	return p != nil && !p.Over() && p.Race.Accepts(t, move) && p.Deal.Accepts(move)
}

// Play makes a guess or takes the hint, on the mover's own board.
func (c *Contest) Play(t *engine.Turn, move engine.Move) error {
	p := c.PairOf(t.Seat())
	if p == nil || p.Over() || !p.Race.Accepts(t, move) {
		return refuseTyped(t, move)
	}
	playTyped(t, c.stage(p), move)
	return nil
}

// Expire ends the puzzles that are on, or else ends the pause.
func (c *Contest) Expire(t *engine.Turn) {
	if c.paused() {
		if c.deal(t, slices.DeleteFunc(slices.Clone(c.Pairs), (*Pair).Over)) != nil {
			c.Stop(t)
		}
		return
	}
	for _, p := range c.Pairs {
		if p.isOpen() {
			c.endRound(t, p)
		}
	}
}

// Forfeit ends a seat's pair, because they have left.
func (c *Contest) Forfeit(t *engine.Turn, seat int) {
	p := c.PairOf(seat)
	if p == nil || p.Over() {
		return
	}
	c.closeBoards(t, p)
	// Somebody who has never guessed may go through to the next round, but wins nothing.
	if other := p.opponentOf(seat); t.IsVacant(other) || p.IsLast && !c.HasGuessed(other) {
		p.End = CalledOff
	} else {
		p.End, p.Winner = Forfeited, other
	}
	c.conclude(t, p)
}

// Stop ends every pair with no winner.
func (c *Contest) Stop(t *engine.Turn) {
	for _, p := range c.Pairs {
		if !p.Over() {
			c.closeBoards(t, p)
			p.End = CalledOff
			c.conclude(t, p)
		}
	}
}

func (c *Contest) endRound(t *engine.Turn, p *Pair) {
	c.closeBoards(t, p)
	p.judge(t, c.BestOf, c.Knockout)
	c.conclude(t, p)
}

// closeBoards ends a pair's puzzle, if it is on. The last one to end begins the pause.
func (c *Contest) closeBoards(t *engine.Turn, p *Pair) {
	if !p.isOpen() {
		return
	}
	p.Deal.State.Abandon()
	p.Race.endBoards(t, c.stage(p))
	for _, try := range p.Race.Tries {
		if !c.HasGuessed(try.Seat) {
			c.Guessed = append(c.Guessed, try.Seat)
		}
	}
	if c.paused() {
		t.Wait(contestPause)
	}
}

// conclude shows a pair what has just become of it.
func (c *Contest) conclude(t *engine.Turn, p *Pair) {
	if p.Over() {
		c.settle(t, p)
	}
	c.Heat(p).Publish(t)
}
