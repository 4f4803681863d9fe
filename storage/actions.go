package storage

import (
	"context"
	"slices"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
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
}

// An actionLog holds the newest action first.
type actionLog []Action

type actionKey struct{}

// WithAction returns a context under which an admin's change adds action to the
// server's log, in the transaction that saves the change. The action is read only
// then, so it may be filled in meanwhile. The log keeps the last 50.
func WithAction(ctx context.Context, action *Action) context.Context {
	return context.WithValue(ctx, actionKey{}, action)
}

// actionOf returns nil unless the context is from WithAction.
func actionOf(ctx context.Context) *Action {
	action, _ := ctx.Value(actionKey{}).(*Action)
	return action
}

// logAction logs the context's action, if it has one.
func (s *Store) logAction(ctx context.Context, w kv.Writer, guild ID) error {
	action := actionOf(ctx)
	if action == nil {
		return nil
	}
	log, _, err := loadOrSkip[actionLog](s, w, actionKeys.key(guild))
	if err != nil {
		return err
	}
	if err := s.registerPlayers(w, guild, action.By, action.Target); err != nil {
		return err
	}
	return save(w, actionKeys.key(guild), slices.Insert(log[:min(len(log), keptActions-1)], 0, *action))
}

// administer makes an admin's change and logs it. It may be a server's first write.
func (s *Store) administer(ctx context.Context, guild ID, write func(kv.Writer) error) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		if err := registerServer(w, guild); err != nil {
			return err
		}
		if err := write(w); err != nil {
			return err
		}
		return s.logAction(ctx, w, guild)
	})
}

// Actions returns a server's log, newest first.
func (s *Store) Actions(ctx context.Context, guild ID) ([]Action, error) {
	return view(ctx, s, func(r kv.Reader) ([]Action, error) {
		log, _, err := loadOrSkip[actionLog](s, r, actionKeys.key(guild))
		return log, err
	})
}

// blank makes zero of each player that unwanted accepts, and reports whether there was one.
func (l actionLog) blank(unwanted func(ID) bool) (found bool) {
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
func (l actionLog) naming(player ID) actionLog {
	theirs := slices.DeleteFunc(slices.Clone(l), func(a Action) bool { return a.By.ID != player && a.Target.ID != player })
	theirs.blank(func(id ID) bool { return id != player })
	return theirs
}
