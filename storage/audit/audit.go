package audit

import (
	"context"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/servers"
)

const keptActions = 50

// An Action is an entry in a server's log of what its admins did.
type Action struct {
	At time.Time `json:"at"`
	// By and Target are zero for a player who has asked to be forgotten.
	By model.Player `json:"by,omitzero"`
	// Command is its full name, such as "parlor pack add".
	Command string `json:"command"`
	// Options are names and values. They must name no player, as Forget does not read them.
	Options [][2]string  `json:"options,omitempty"`
	Target  model.Player `json:"target,omitzero"`
	// Undo is zero for an action that has none.
	Undo Undo `json:"undo,omitzero"`
	// Undoes marks the undoing of the action that Command, Options and Target describe.
	Undoes bool `json:"undoes,omitempty"`
}

// An actionLog holds the newest action first.
type actionLog []Action

type contextKey struct{}

// WithAction returns a context under which an admin's change adds action to the
// server's log, in the transaction that saves the change. The action is read only
// then, so it may be filled in meanwhile. The log keeps the last 50.
func WithAction(ctx context.Context, action *Action) context.Context {
	return context.WithValue(ctx, contextKey{}, action)
}

// ActionOf returns nil unless the context is from WithAction.
func ActionOf(ctx context.Context) *Action {
	action, _ := ctx.Value(contextKey{}).(*Action)
	return action
}

// Log logs the context's action, if it has one.
func (s *Store) Log(ctx context.Context, w kv.Writer, guild uint64) error {
	action := ActionOf(ctx)
	if action == nil {
		return nil
	}
	log, _, err := records.LoadOrSkip[actionLog](s.db, w, actionKeys.Key(guild))
	if err != nil {
		return err
	}
	if err := s.players.Register(w, guild, action.By, action.Target); err != nil {
		return err
	}
	if action.Undo.isPossible() {
		action.Undo.ID = log.nextID(action.At)
	}
	return records.Save(w, actionKeys.Key(guild), slices.Insert(log[:min(len(log), keptActions-1)], 0, *action))
}

// Administer makes an admin's change and logs it. It may be a server's first write.
func (s *Store) Administer(ctx context.Context, guild uint64, write func(kv.Writer) error) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		if err := servers.Register(w, guild); err != nil {
			return err
		}
		if err := write(w); err != nil {
			return err
		}
		return s.Log(ctx, w, guild)
	})
}

// List returns a server's log, newest first.
func (s *Store) List(ctx context.Context, guild uint64) ([]Action, error) {
	return records.View(ctx, s.db, func(r kv.Reader) ([]Action, error) {
		log, _, err := records.LoadOrSkip[actionLog](s.db, r, actionKeys.Key(guild))
		return log, err
	})
}

// blank erases each player that unwanted accepts, and reports whether there was one.
func (l actionLog) blank(unwanted func(uint64) bool) (found bool) {
	for i := range l {
		for _, player := range []*model.Player{&l[i].By, &l[i].Target} {
			if unwanted(player.ID) {
				*player, found = model.Player{}, true
			}
		}
	}
	return found
}

// naming returns the actions by or about a player, with nobody else in them.
func (l actionLog) naming(player uint64) actionLog {
	theirs := slices.DeleteFunc(slices.Clone(l), func(a Action) bool { return a.By.ID != player && a.Target.ID != player })
	theirs.blank(func(id uint64) bool { return id != player })
	for i := range theirs {
		theirs[i].Undo = Undo{} // It is about the server, or about somebody else's history.
	}
	return theirs
}
