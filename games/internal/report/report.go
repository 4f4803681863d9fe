package report

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// The verbs of a report. Their Arg is the night's session.
const (
	show   screen.Verb = "report"
	replay screen.Verb = "replay"
)

// ReplayOption names the night whose missed words a Setup asks for. No command has it.
const ReplayOption = "replay"

// Controls returns the lasting controls of a game's reports.
func Controls(game string, puzzles round.Puzzles) map[screen.Verb]engine.Handler {
	use := func(t *engine.Turn, move engine.Move) error {
		r, err := open(t, move.Arg, puzzles)
		switch {
		case err != nil:
			return err
		case move.Verb == show:
			r.send(t)
		default:
			t.Outcome.Start = &engine.Setup{Game: game, Options: engine.Options{ReplayOption: r.id}}
			maps.Copy(t.Outcome.Start.Options, r.options)
		}
		return nil
	}
	return map[screen.Verb]engine.Handler{show: use, replay: use}
}

// MissedWords returns the rounds that a ReplayOption asks for, if the mover may.
func MissedWords(t *engine.Turn, id string, puzzles round.Puzzles) ([]round.Round, error) {
	r, err := open(t, id, puzzles)
	if err != nil {
		return nil, err
	}
	if deals := r.missedWords(t.Env); len(deals) > 0 {
		return deals, nil
	}
	return nil, text.New("report.nothing_to_replay").Err()
}

// Button returns the button that opens a night's report.
func Button(c *engine.Canvas, session uint64) screen.Button {
	control := c.Control(show, strconv.FormatUint(session, 36))
	control.Round, control.Lasting = 0, true
	return c.WithEmoji("📋", screen.Button{Control: control, Label: c.Say(text.New("report.button"))})
}

// A report is a night's memo, as its host or a moderator reads it.
type report struct {
	// id is the Arg of the report's controls.
	id      string
	options engine.Options
	secrets []secret
	players []player
}

// A secret is one round, and how it went for everybody.
type secret struct {
	number int
	// deal has been ended, so that it gives its answer.
	deal                  round.Round
	tried, solved, misses int
}

type player struct {
	model.Player
	part
}

// open reads the report that a control's Arg names, if the mover may.
func open(t *engine.Turn, id string, puzzles round.Puzzles) (*report, error) {
	var memo model.Memo
	if session, err := strconv.ParseUint(id, 36, 64); err == nil {
		memo = t.Stored.Memo(model.Name{Session: session})
	}
	r, whole := read(memo, puzzles)
	switch {
	case !whole:
		return nil, text.New("report.gone").Count(int(keptFor / engine.Day)).Err()
	case !t.Moderator && !slices.ContainsFunc(r.players, func(p player) bool { return p.Host && p.ID == t.Player.ID }):
		return nil, text.New("report.not_yours").Err()
	}
	r.id = id
	return r, nil
}

func read(memo model.Memo, puzzles round.Puzzles) (_ *report, whole bool) {
	var night summary
	if json.Unmarshal(memo.Value, &night) != nil {
		return nil, false
	}
	r := &report{options: night.Options}
	for _, entry := range memo.Parts {
		if p := (player{Player: entry.Player}); p.ID != 0 && json.Unmarshal(entry.Data, &p.part) == nil {
			r.players = append(r.players, p)
		}
	}
	for i, deal := range night.Deals {
		if !puzzles.Restore(&deal) {
			return nil, false
		}
		s := secret{number: i + 1, deal: deal}
		s.deal.State.Abandon()
		for _, p := range r.players {
			s.count(p)
		}
		r.secrets = append(r.secrets, s)
	}
	return r, true
}

func (s *secret) count(p player) {
	if try, tried := p.Tries[s.number]; tried {
		s.tried++
		s.misses += try.Misses
		if try.Solved {
			s.solved++
		}
	}
}

// missed returns the secrets that somebody failed at or nobody solved, worst first.
func (r *report) missed() []secret {
	missed := slices.DeleteFunc(slices.Clone(r.secrets), func(s secret) bool { return s.solved > 0 && s.solved == s.tried })
	slices.SortStableFunc(missed, func(a, b secret) int { return cmp.Or((b.tried-b.solved)-(a.tried-a.solved), b.misses-a.misses) })
	return missed
}

// missedWords returns a fresh round of each missed word, less any that the server
// has blocked since. They earn nothing, because they have been shown.
func (r *report) missedWords(env engine.Env) (deals []round.Round) {
	var seen []string
	for _, s := range r.missed() {
		if state := s.deal.State; s.deal.Puzzle.TakesWords && !state.NowBlocked(env) && !slices.Contains(seen, state.Answer()) {
			seen = append(seen, state.Answer())
			deals = append(deals, round.Round{Puzzle: s.deal.Puzzle, State: state.Afresh(), Unranked: true})
		}
	}
	return deals
}
