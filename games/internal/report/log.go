// Package report keeps how each player did at each secret of a game night, and
// shows that to its host afterwards.
//
// A report is a memo with a part for each player, which is blanked when they are
// forgotten.
package report

import (
	"encoding/json"
	"strconv"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/model"
)

// keptFor is how long a report is kept. The privacy policy states it.
const keptFor = 7 * engine.Day

// A Try is how one player did at one secret. Its JSON is a stored format.
type Try struct {
	Seat   int  `json:"seat"`
	Solved bool `json:"solved,omitempty"`
	// Misses are the player's own. The rest is shared by all who shared the board.
	Misses int  `json:"misses,omitempty"`
	Hinted bool `json:"hinted,omitempty"`
	Millis int  `json:"ms,omitempty"`
}

// Tries returns one for each guesser of a board that has just ended.
func Tries(t *engine.Turn, board *round.Round) []Try {
	summary, took := board.State.Summary(), board.Took(t)
	tries := make([]Try, len(board.Guessers))
	for i, g := range board.Guessers {
		tries[i] = Try{Seat: g.Seat, Solved: summary.Won, Misses: g.Misses, Hinted: summary.Hinted, Millis: int(took.Milliseconds())}
	}
	return tries
}

// Seconds returns how long the try took, to the nearest second.
func (try Try) Seconds() int { return (try.Millis + 500) / 1000 }

// A logged round is kept in a memo and not in the match, which would otherwise grow
// slower to change with each round.
type logged struct {
	Deal  *round.Round `json:"deal"`
	Tries []Try        `json:"tries,omitempty"`
}

func recallRound(t *engine.Turn, session uint64, number int) *engine.Recalled[logged] {
	label := "round " + strconv.Itoa(number) + " of night " + strconv.FormatUint(session, 36)
	return engine.Recall(t.Env, model.Name{Channel: t.Channel, Label: label}, logged{})
}

// Log notes a round that has ended.
func Log(t *engine.Turn, session uint64, number int, ended *round.Round, tries []Try) {
	memo := recallRound(t, session, number)
	memo.Value = logged{&round.Round{Puzzle: ended.Puzzle, State: ended.State.Afresh()}, tries}
	memo.Keep(t, t.Now.Add(keptFor))
}

// A summary is the Value of a report's memo.
type summary struct {
	// Options start another night like this one.
	Options engine.Options `json:"options"`
	// Deals are the rounds as they were before any guess.
	Deals []round.Round `json:"deals"`
}

// A part is the Data of one player's part of that memo.
type part struct {
	Host bool `json:"host,omitempty"`
	// Tries are by round, from 1. They are empty for a player who joined and made no
	// guess, and nil for a host who only watched.
	Tries map[int]Try `json:"rounds,omitzero"`
}

// Publish turns what was logged of a night's rounds into the memo of its report. That
// covers the seats that joined and those that guessed. It reports false if nobody
// guessed, since there is then nothing to report.
func Publish(t *engine.Turn, puzzles round.Puzzles, session uint64, rounds int, joined []int, options engine.Options) bool {
	night, parts, played := summary{Options: options}, map[int]map[int]Try{}, false
	for _, seat := range joined {
		parts[seat] = map[int]Try{}
	}
	for number := 1; number <= rounds; number++ {
		memo := recallRound(t, session, number)
		if memo.Value.Deal == nil || !puzzles.Restore(memo.Value.Deal) {
			continue
		}
		night.Deals = append(night.Deals, *memo.Value.Deal)
		for _, try := range memo.Value.Tries {
			played = true
			if parts[try.Seat] == nil {
				parts[try.Seat] = map[int]Try{}
			}
			parts[try.Seat][len(night.Deals)] = try
		}
		// A memo cannot be deleted, so it is emptied and left to expire.
		memo.Value = logged{}
		memo.Keep(t, t.Now.Add(time.Minute))
	}
	if !played {
		return false
	}

	whole := model.Memo{Name: model.Name{Session: session}, Value: encode(night), Expires: t.Now.Add(keptFor)}
	for seat := range t.Seats() {
		own := part{Host: t.HasHost() && seat == engine.HostSeat, Tries: parts[seat]}
		if player := t.PlayerAt(seat); player.ID != 0 && (own.Host || own.Tries != nil) {
			whole.Parts = append(whole.Parts, model.Part{Player: player, Data: encode(own)})
		}
	}
	t.Outcome.Memos = append(t.Outcome.Memos, whole)
	return true
}

func encode[T summary | part](value T) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // These are plain data, so only a bug gets here.
	}
	return data
}
