// Package tournament is knockout rock paper scissors.
//
// The match holds the bracket. The hands of each pairing are a memo, so that only a
// throw that decides one changes the match.
package tournament

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"parlor/games/model"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/rps"
	"parlor/games/internal/rps/rules"
	"parlor/games/internal/typed"
	"parlor/games/layout"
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

// Kind declares the game.
var Kind = &engine.Kind{
	Command: engine.Command{
		Name: name, Emoji: "🏆", Title: text.New("tournament.title"), About: text.New("about.tournament"), Help: text.New("tournament.help"),
		Options: []engine.Option{
			{Name: "best_of", About: text.New("about.tournament_best_of"), Type: engine.NumberOption, Choices: []string{"1", "3", "5"}, Default: "3"},
		},
	},
	Schedule: &engine.Schedulable{Lead: engine.EventLead},
	Slots:    func(env engine.Env, _ engine.Setup) []model.Name { return []model.Name{slot(env)} },
	Start:    start,
	Blank:    func() engine.Game { return &game{} },
	Lasting:  map[screen.Verb]engine.Handler{rps.Throw: playPrivately, look: playPrivately, engine.Refresh: playPrivately},
}

func slot(env engine.Env) model.Name { return model.Name{Channel: env.Channel, Label: name} }

type game struct {
	Code   engine.MatchCode `json:"key"`
	BestOf int              `json:"best_of"`
	// Lobby is nil once the tournament has begun.
	Lobby   *lobby.Lobby `json:"lobby,omitempty"`
	Bracket bracket      `json:"bracket,omitempty"`
	// Final is kept here and not in a memo, because the public board shows its hands.
	Final *pairing `json:"final,omitempty"`
	End   ending   `json:"end,omitempty"`
}

// An ending is why a tournament is over. Its value is stored.
type ending string

const (
	completed ending = "completed"
	stopped   ending = "stopped"
	folded    ending = "folded"
)

func start(t *engine.Turn, setup engine.Setup) (engine.Game, error) {
	g := &game{Code: engine.NewMatchCode(t), BestOf: engine.Number(setup.Options, "best_of"), Lobby: &lobby.Lobby{Needs: minPlayers}}
	g.Lobby.Open(t, setup.StartsAt, countdown)
	return g, nil
}

func (g *game) Traits() engine.Traits {
	traits := lobby.Traits
	if g.Lobby == nil {
		traits.PrivateRound = g.Code.Round(g.Bracket.number())
	}
	return traits
}

func (g *game) Over() bool { return g.End != "" }

func (g *game) Valid() bool {
	if g.Lobby != nil {
		return g.BestOf%2 == 1 && g.Lobby.Valid() && g.Lobby.Needs == minPlayers && g.Lobby.Teams == 0 && g.Bracket == nil && g.Final == nil
	}
	return g.BestOf%2 == 1 && g.Bracket.valid() && (g.Final == nil || g.Final.Duel != nil && g.Bracket.isAtFinal())
}

func (g *game) Accepts(t *engine.Turn, move engine.Move) bool {
	return move.Verb == engine.Stop && t.MayStop()
}

func (g *game) Play(t *engine.Turn, move engine.Move) error {
	switch {
	case move.Verb == engine.Stop:
		if err := lobby.CheckHost(t); err != nil {
			return err
		}
		g.End = stopped
		if g.Lobby != nil {
			g.Lobby.Stopped = true
		}
		t.Notify(g.Code, engine.Everybody)
		t.Acknowledge(text.New("tournament.stopped"))
	case g.Lobby != nil:
		starts, err := g.Lobby.Play(t, move)
		if starts {
			g.begin(t)
		}
		return err
	case move.Verb == engine.Leave:
		return g.leave(t)
	case move.Verb == engine.Join:
		return text.New("tournament.begun").Err()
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
	seats := slices.DeleteFunc(g.Lobby.Seats(), t.IsVacant)
	t.Random.Shuffle(len(seats), func(i, j int) { seats[i], seats[j] = seats[j], seats[i] })
	g.Lobby, g.Bracket = nil, newBracket(seats)
	t.ReportTurnout(len(seats))
	g.openRound(t)
}

func (g *game) leave(t *engine.Turn) error {
	if !g.Bracket.isStillIn(t.Seat()) {
		return lobby.ErrNotIn
	}
	g.withdraw(t, t.Seat())
	t.Tell(text.New("tournament.left"))
	g.advance(t)
	return nil
}

func (g *game) Vacate(t *engine.Turn) {
	if g.Lobby != nil {
		g.Lobby.Vacate(t)
		return
	}
	for _, seat := range g.Bracket[g.Bracket.number()-1] {
		if t.IsVacant(seat) && g.Bracket.isStillIn(seat) {
			g.withdraw(t, seat)
		}
	}
	g.advance(t)
}

// Expire puts out whoever owes a throw. A pairing whose hand began late in the
// wait is given the rest of its time first, or a last-second throw would win.
func (g *game) Expire(t *engine.Turn) {
	if g.Lobby != nil {
		if g.Lobby.HasEnough(t) {
			g.begin(t)
		} else {
			g.End = folded
			t.ReportTurnout(0)
		}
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
			if !g.hasThrown(t, g.Bracket.winners()[0]) {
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
	players := slices.DeleteFunc(slices.Clone(g.Bracket[0]), func(seat int) bool { return !g.hasThrown(t, seat) })
	if len(players) > 1 {
		t.ReportEvent(players, g.Bracket.winners())
	}
}

// hasThrown reports whether a seat has thrown in any round.
func (g *game) hasThrown(t *engine.Turn, seat int) bool {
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
	if g.Bracket.isAtFinal() {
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

func (g *game) options() engine.Options { return engine.Options{"best_of": strconv.Itoa(g.BestOf)} }
