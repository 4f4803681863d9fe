// Package tournament is a knockout, of rock paper scissors or of races at a puzzle.
//
// The match holds the bracket. The hands of each pairing are a memo, so that only a
// throw that decides one changes the match.
package tournament

import (
	"slices"
	"strings"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/format/race"
	"parlor/games/internal/lobby"
	"parlor/games/internal/round"
	"parlor/games/internal/rps"
	"parlor/games/internal/rps/rules"
	"parlor/games/internal/typed"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	name       = "tournament"
	minPlayers = 3
	countdown  = 2 * time.Minute
	// throwTime is how long a player has for each hand.
	throwTime = time.Minute
	// mostPings is as many mentions as fit in a message.
	mostPings = 80
)

// Kind returns the tournament, which can be of any of these puzzles.
func Kind(puzzles round.Puzzles) *engine.Kind {
	return &engine.Kind{
		Command: engine.Command{
			Name: name, Emoji: "🏆", Title: text.New("tournament.title"), About: text.New("about.tournament"), Help: text.New("tournament.help"),
			Options: race.ContestOptions(puzzles), NeedsOthers: true,
		},
		Schedule: &engine.Schedulable{Lead: engine.EventLead},
		Slots: func(env engine.Env, _ engine.Setup) []model.Name {
			return []model.Name{{Channel: env.Channel, Label: name}}
		},
		Start: func(t *engine.Turn, setup engine.Setup) (engine.Game, error) {
			g := blank(puzzles)
			g.start(t, setup)
			return g, nil
		},
		Blank:   func() engine.Game { return blank(puzzles) },
		Lasting: controls(puzzles),
	}
}

// controls returns those of both kinds of private board, which share Refresh.
func controls(puzzles round.Puzzles) map[screen.Verb]engine.Handler {
	lasting := race.Controls(name, puzzles)
	refreshPuzzle := lasting[engine.Refresh]
	lasting[rps.Throw], lasting[look] = playPrivately, playPrivately
	lasting[engine.Refresh] = func(t *engine.Turn, move engine.Move) error {
		if race.HasTicket(t, move) {
			return refreshPuzzle(t, move)
		}
		return playPrivately(t, move)
	}
	return lasting
}

type game struct {
	Code   engine.MatchCode `json:"key"`
	BestOf int              `json:"best_of"`
	// Lobby is nil once the tournament has begun.
	Lobby   *lobby.Lobby `json:"lobby,omitempty"`
	Bracket bracket      `json:"bracket,omitempty"`
	// Final is kept here and not in a memo, because the public board shows its hands.
	Final *pairing `json:"final,omitempty"`
	// Contest is zero unless the game is a puzzle.
	Contest race.Contest `json:"contest,omitzero"`
	End     ending       `json:"end,omitempty"`
}

// An ending is why a tournament is over. Its value is stored.
type ending string

const (
	completed ending = "completed"
	stopped   ending = "stopped"
	folded    ending = "folded"
)

func blank(puzzles round.Puzzles) *game {
	g := &game{}
	g.Contest = race.BlankContest(puzzles, g.settle)
	return g
}

func (g *game) start(t *engine.Turn, setup engine.Setup) {
	g.Code, g.BestOf = engine.NewMatchCode(t), g.Contest.Choose(t, setup.Options)
	g.Contest.Knockout = g.isPuzzle()
	g.Lobby = &lobby.Lobby{Needs: minPlayers}
	g.Lobby.Open(t, setup.StartsAt, countdown)
}

func (g *game) Traits() engine.Traits {
	traits := lobby.Traits
	traits.TakesNoGuesses = !g.isPuzzle()
	switch {
	case g.isPuzzle():
		traits.PrivateRound = g.Contest.Round()
	case g.Lobby == nil:
		traits.PrivateRound = g.Code.Round(g.Bracket.number())
	}
	return traits
}

func (g *game) Over() bool { return g.End != "" }

func (g *game) Restore() bool {
	if !g.Contest.Restore() {
		return false
	}
	if g.Lobby != nil {
		return g.BestOf%2 == 1 && g.Lobby.Valid() && g.Lobby.Needs == minPlayers && g.Lobby.Teams == 0 && g.Bracket == nil && g.Final == nil
	}
	return g.BestOf%2 == 1 && g.Bracket.valid() && (g.Final == nil || g.Final.Duel != nil && g.Bracket.isAtFinal())
}

func (g *game) Accepts(t *engine.Turn, move engine.Move) bool {
	return move.Verb == engine.Stop && t.MayStop() || g.Contest.Accepts(t, move)
}

func (g *game) Play(t *engine.Turn, move engine.Move) error {
	switch {
	case move.Verb == engine.Stop:
		if err := lobby.CheckHost(t); err != nil {
			return err
		}
		g.End = stopped
		g.Contest.Stop(t)
		t.Notify(g.Code, engine.Everybody)
		t.Acknowledge(text.New("tournament.stopped"))
	case g.Lobby != nil:
		return g.Lobby.Play(t, move, g.begin)
	case move.Verb == engine.Leave && !g.Bracket.isStillIn(t.Seat()):
		return lobby.ErrNotIn
	case move.Verb == engine.Leave:
		g.withdraw(t, t.Seat())
		t.Tell(text.New("tournament.left"))
	case move.Verb == engine.Join:
		return text.New("tournament.begun").Err()
	case g.isPuzzle():
		return g.Contest.Play(t, move)
	case move.Verb == engine.Guess && typed.In(t.BoardLanguage).Throw(move.Text) != "":
		return text.New("tournament.use_buttons").Err()
	case move.Verb == engine.Guess, move.Verb == engine.Hint:
		return engine.RefuseAsChat(text.New("tournament.use_buttons"))
	default:
		return engine.ErrStale
	}
	return nil
}

func (g *game) begin(t *engine.Turn) {
	seats := g.Lobby.Seats(t)
	t.Random.Shuffle(len(seats), func(i, j int) { seats[i], seats[j] = seats[j], seats[i] })
	g.Lobby, g.Bracket = nil, newBracket(seats)
	t.ReportTurnout(len(seats))
	g.openRound(t)
}

func (g *game) Vacate(t *engine.Turn) {
	if g.Lobby != nil {
		g.Lobby.Vacate(t)
		return
	}
	field := slices.Clone(g.Bracket[g.Bracket.number()-1])
	g.withdraw(t, slices.DeleteFunc(field, func(seat int) bool { return !t.IsVacant(seat) })...)
}

// withdraw takes out those of the seats that are still in.
func (g *game) withdraw(t *engine.Turn, seats ...int) {
	for _, seat := range seats {
		g.Contest.Forfeit(t, seat)
		if at, _ := g.Bracket.find(seat); g.Bracket.isStillIn(seat) {
			g.Bracket.withdraw(at)
			g.notifyPair(t, at.pairing)
		}
	}
	if !g.isPuzzle() { // A puzzle's next round waits for the contest's pause.
		g.advance(t)
	}
}

// Expire puts out whoever owes a throw. A pairing whose hand began late in the
// wait is given the rest of its time first, or a last-second throw would win.
func (g *game) Expire(t *engine.Turn) {
	if g.Lobby != nil {
		if g.Lobby.Expire(t, g.begin) {
			g.End = folded
		}
		return
	}
	if g.isPuzzle() && len(g.Bracket.undecided()) > 0 {
		g.Contest.Expire(t)
		return
	}
	var longest time.Duration
	for _, i := range g.Bracket.undecided() {
		p := g.pairing(t, g.Bracket.number(), i).Value
		if left := max(t.Left(p.Since, throwTime), t.Left(t.UpSince, throwTime)); left > 0 {
			longest = max(longest, left)
			continue
		}
		g.Bracket.decide(i, p.walkover())
	}
	t.Wait(longest)
	t.Notify(g.Code, engine.Everybody)
	g.advance(t)
}

// advance moves on past each round that is decided. A round of byes is decided at once.
func (g *game) advance(t *engine.Turn) {
	if len(g.Bracket.undecided()) > 0 {
		return
	}
	t.Notify(g.Code, engine.Everybody)
	for len(g.Bracket.undecided()) == 0 {
		if g.Bracket.isAtFinal() {
			g.End = completed
			if !g.hasPlayed(t, g.Bracket.winners()[0]) {
				g.Bracket.decide(0, rules.Nobody) // Byes and walkovers alone make no champion.
			}
			g.reportChampion(t)
			return
		}
		g.Bracket.nextRound()
	}
	g.openRound(t)
}

// reportChampion tells who took part, and who won. One who never had a rival won nothing.
func (g *game) reportChampion(t *engine.Turn) {
	players := slices.DeleteFunc(slices.Clone(g.Bracket[0]), func(seat int) bool { return !g.hasPlayed(t, seat) })
	if len(players) > 1 {
		t.ReportEvent(players, g.Bracket.winners())
	}
}

// hasPlayed reports whether a seat has thrown or guessed in any round.
func (g *game) hasPlayed(t *engine.Turn, seat int) bool {
	if g.isPuzzle() {
		return g.Contest.HasGuessed(seat)
	}
	for number := 1; number <= g.Bracket.number() && seat != nobody; number++ {
		i := slices.Index(g.Bracket[number-1], seat)
		if i < 0 {
			break
		}
		if view := g.pairing(t, number, i/2).Value.Duel.View(); view.Played > 0 || view.Thrown[i%2] {
			return true
		}
	}
	return false
}

func (g *game) openRound(t *engine.Turn) {
	t.Wait(throwTime)
	switch {
	case g.isPuzzle():
		if g.openPairs(t) != nil {
			g.End = stopped // The server has blocked every word.
			return
		}
	case g.Bracket.isAtFinal():
		g.Final = &pairing{Duel: rules.NewDuel(g.BestOf)}
	}

	var pings []uint64
	var mentions []string
	for _, i := range g.Bracket.undecided() {
		for _, seat := range g.Bracket.pair(g.Bracket.number(), i) {
			if id := t.PlayerAt(seat).ID; id != 0 {
				pings, mentions = append(pings, id), append(mentions, layout.Mention(id))
			}
		}
	}
	if len(pings) > 0 && len(pings) <= mostPings {
		call := text.New("tournament.call").Nest("Round", g.Bracket.roundName(g.Bracket.number())).With("Players", strings.Join(mentions, " "))
		t.Outcome.Announcement = new(screen.New(t.BoardLanguage.Say(call)))
		t.Outcome.Announcement.Pings = pings
	}
}
