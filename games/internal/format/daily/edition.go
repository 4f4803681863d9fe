package daily

import (
	"time"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/model"
	"parlor/games/text"
)

// themeOption is an option of the daily's schedule. It applies whoever opens the day's puzzle first.
var themeOption = engine.Option{Name: "theme", Label: text.New("schedule.option_theme"), About: text.New("about.daily_theme"), Type: engine.ThemeOption}

// An edition is one puzzle's daily of one day.
type edition struct {
	Game string    `json:"game"`
	Day  time.Time `json:"day"`
}

// label is the edition's key in slots and memos.
func (e edition) label() string { return "daily " + e.Game + " of " + engine.Date(e.Day) }

// overtime is how long after midnight a daily that has been begun may be finished.
const overtime = 30 * time.Minute

// timeLeft returns how much longer the edition can be played. Its answer is kept
// secret until none is left.
func (e edition) timeLeft(env engine.Env) time.Duration {
	switch today := env.Today; {
	case !today.After(e.Day):
		return env.DayEnds.Add(overtime).Sub(env.Now)
	case today.Equal(e.Day.Add(engine.Day)):
		return max(env.DayBegan.Add(overtime).Sub(env.Now), 0)
	}
	return 0
}

// expires leaves all of the next day to share it and post its answer.
func (e edition) expires() time.Time { return engine.SurelyOver(e.Day.Add(engine.Day)) }

// A turnout is how a server did on a daily.
type turnout struct {
	Played int `json:"played"`
	Solved int `json:"solved"`
}

func (e edition) turnoutName() model.Name { return model.Name{Label: "turnout for the " + e.label()} }

func (e edition) turnout(env engine.Env) *engine.Recalled[turnout] {
	return engine.Recall(env, e.turnoutName(), turnout{})
}

// secret holds the server's round, with no guesses. It is dealt at the day's first
// request, so that neither the source code nor a new dictionary reveals or changes it.
func (e edition) secret(env engine.Env) *engine.Recalled[round.Round] {
	return engine.Recall(env, model.Name{Label: e.label()}, round.Round{})
}

// A theme is what an edition was dealt from. It is zero for the whole dictionary.
type theme struct {
	Name string `json:"name"`
	// Unranked tells that players may know its words, as they may a pack's.
	Unranked bool `json:"unranked,omitempty"`
}

// deal returns the round that the mover is to play. It is Unranked, because a daily
// has its own points and no limit to use up.
func (e edition) deal(t *engine.Turn, puzzle *round.Puzzle) (r round.Round, _ theme, err error) {
	if !t.Ranked {
		// Outside a server there is nobody to share a secret with, so each player has their own.
		r, err = round.DealWith(t, puzzle, nil, t.Channel)
		return r, theme{}, err
	}
	secret := e.secret(t.Env)
	from := engine.Recall(t.Env, model.Name{Label: "theme of the " + e.label()}, theme{})
	if (round.Puzzles{puzzle}).Restore(&secret.Value) {
		return secret.Value, from.Value, nil
	}
	if secret.Value, from.Value, err = dealScheduled(t, puzzle); err != nil {
		return round.Round{}, theme{}, err
	}
	secret.Value.Unranked = true
	secret.Keep(t, e.expires())
	if from.Value != (theme{}) {
		from.Keep(t, e.expires())
	}
	return secret.Value, from.Value, nil
}

// dealScheduled falls back on the puzzle's defaults if the theme gives no secret, as
// when its pack has gone.
func dealScheduled(t *engine.Turn, puzzle *round.Puzzle) (round.Round, theme, error) {
	hasThemes := engine.HasOption(puzzle.Options, themeOption.Name)
	if hasThemes {
		options, err := engine.ReadOptions([]engine.Option{themeOption}, t.Stored.Scheduled(name))
		if chosen := options[themeOption.Name]; err == nil && chosen != "" {
			if r, err := round.DealWith(t, puzzle, options, 0); err == nil {
				return r, theme{Name: chosen, Unranked: r.Unranked}, nil
			}
		}
	}
	r, err := round.DealWith(t, puzzle, nil, 0)
	return r, theme{}, err
}
