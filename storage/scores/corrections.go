package scores

import (
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/memos"
)

// LastCorrection names the memo that changes with each of a server's corrections. It
// outlasts the rankings of days to come that the correction may have made wrong.
var LastCorrection = model.Name{Label: "last correction"}

// correct tells a game that an entry has been voided or put back, since only the game
// knows what that means for its streaks.
func (s *Store) correct(w kv.Writer, guild, player uint64, e *Entry, now time.Time) error {
	if !e.Averaged {
		return nil
	}
	add := func(was []byte) []byte {
		var list []model.Correction
		_ = json.Unmarshal(was, &list) // One that is missing or damaged starts afresh.
		if i := slices.Index(list, model.Correction{Contest: e.Contest, Voided: !e.Voided}); i >= 0 {
			list = slices.Delete(list, i, i+1)
		} else {
			list = append(list, model.Correction{Contest: e.Contest, Voided: e.Voided})
		}
		value, _ := json.Marshal(list) // It is plain data.
		return value
	}
	advance := func(was []byte) []byte {
		last, _ := strconv.ParseUint(string(was), 10, 64)
		return strconv.AppendUint(nil, max(last+1, records.Millis(now)), 10)
	}
	notes := memos.New(s.db)
	err := notes.Save(w, guild, now, model.Memo{Name: LastCorrection, Amend: advance, Expires: now.Add(keptDayPeriods)})
	if err != nil || e.Merit == 0 {
		return err // A streak that a voided loss ended stays ended.
	}
	return notes.Save(w, guild, now, model.Memo{Name: model.CorrectionsOf(player), Amend: add})
}

// correctCareer takes what a voided entry gained out of its player's career, or puts it back.
func (s *Store) correctCareer(w kv.Writer, guild, player uint64, e *Entry, now time.Time) error {
	if e.Gain == nil {
		return nil
	}
	return memos.New(s.db).Save(w, guild, now, model.Memo{Name: model.CareerOf(player), Amend: func(was []byte) []byte {
		career := model.NewCareer()
		if json.Unmarshal(was, &career) != nil {
			return []byte("{}") // The game rebuilds a damaged career from the records.
		}
		career.Correct(*e.Gain, e.Voided)
		value, _ := json.Marshal(career) // It is plain data.
		return value
	}})
}
