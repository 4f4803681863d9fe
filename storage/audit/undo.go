package audit

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/servers"
)

var (
	// ErrDone reports a void or an undo that has happened already.
	ErrDone = errors.New("already done")
	// ErrMovedOn reports that too much has changed since an action for an exact undo.
	ErrMovedOn = errors.New("things have moved on")
)

// An Undo is what it takes to reverse an action. One of its last four fields is set.
type Undo struct {
	// ID tells the action from every other of its server.
	ID   uint64 `json:"id"`
	Done bool   `json:"done,omitempty"`

	// Adjustment and Void are ids of entries in the history of the action's Target.
	Adjustment uint64           `json:"adjustment,omitempty"`
	Void       uint64           `json:"void,omitempty"`
	Settings   []servers.Change `json:"settings,omitempty"`
	Season     SeasonStart      `json:"season,omitzero"`
}

// A SeasonStart is a season that an admin started, and what that changed in the calendar.
type SeasonStart struct {
	Number         int       `json:"number"`
	At             time.Time `json:"at"`
	Rollover       time.Time `json:"rollover,omitzero"`
	FormerRollover time.Time `json:"former_rollover,omitzero"`
	FormerChannel  uint64    `json:"former_channel,omitempty"`
}

// AllowUndo has the context's action, if there is one, logged with the way to reverse it.
func AllowUndo(ctx context.Context, undo Undo) {
	if action := ActionOf(ctx); action != nil {
		action.Undo = undo
	}
}

// CanUndo reports whether the action is of a kind that can be undone, and has not been.
func (a Action) CanUndo() bool {
	isAboutPlayer := a.Undo.Adjustment != 0 || a.Undo.Void != 0
	return a.Undo.ID != 0 && !a.Undo.Done && (!isAboutPlayer || a.Target.ID != 0)
}

func (u Undo) isPossible() bool {
	return u.Adjustment != 0 || u.Void != 0 || len(u.Settings) > 0 || u.Season.Number != 0
}

// nextID follows the clock, so that no id comes twice even if the log is lost.
func (l actionLog) nextID(at time.Time) uint64 {
	id := max(records.Millis(at), 1)
	for _, action := range l {
		id = max(id, action.Undo.ID+1)
	}
	return id
}

// Find returns the place in a log of the action whose Undo has an id. It returns
// ErrNotFound or ErrDone unless that action can be undone.
func Find(log []Action, id uint64) (int, error) {
	i := slices.IndexFunc(log, func(a Action) bool { return a.Undo.ID == id })
	switch {
	case i >= 0 && log[i].Undo.Done:
		return i, ErrDone
	case i < 0 || !log[i].CanUndo():
		return i, records.ErrNotFound
	}
	return i, nil
}

// MarkUndone notes that an action is undone, and returns it. Its errors are those of Find.
func (s *Store) MarkUndone(w kv.Writer, guild, id uint64) (Action, error) {
	log := s.load(w, guild)
	i, err := Find(log, id)
	if err != nil {
		return Action{}, err
	}
	log[i].Undo.Done = true
	records.Save(w, actionKeys.Key(guild), log)
	return log[i], nil
}
