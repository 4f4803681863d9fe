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
func (s *Store) Log(ctx context.Context, w kv.Writer, guild uint64) {
	action := ActionOf(ctx)
	if action == nil {
		return
	}
	log := s.load(w, guild)
	s.players.Register(w, guild, action.By, action.Target)
	if action.Undo.isPossible() {
		action.Undo.ID = log.nextID(action.At)
	}
	records.Save(w, actionKeys.Key(guild), slices.Insert(log[:min(len(log), keptActions-1)], 0, *action))
}

// Administer makes an admin's change and logs it. It may be a server's first write.
func (s *Store) Administer(ctx context.Context, guild uint64, write func(kv.Writer) error) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		servers.Register(w, guild)
		if err := write(w); err != nil {
			return err
		}
		s.Log(ctx, w, guild)
		return nil
	})
}

// List returns a server's log, newest first.
func (s *Store) List(ctx context.Context, guild uint64) ([]Action, error) {
	return records.Get[[]Action](ctx, s.db, actionKeys.Key(guild))
}

func (s *Store) load(r kv.Reader, guild uint64) actionLog {
	return records.OrZero[actionLog](s.db, r.Get(actionKeys.Key(guild)))
}

// actionsNaming returns the actions by or about a player, with nobody else in them.
func (s *Store) actionsNaming(r kv.Reader, guild, player uint64) (theirs actionLog) {
	for _, action := range s.load(r, guild) {
		if action.By.ID == player || action.Target.ID == player {
			action.Undo = Undo{} // It is about the server, or about somebody else's history.
			theirs = append(theirs, action)
		}
	}
	theirs.blank(func(id uint64) bool { return id != player })
	return theirs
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
