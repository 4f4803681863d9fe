package storage

import (
	"context"
	"slices"

	"parlor/storage/internal/kv"
)

// Champions records who was given a server's champion role, so that it can be
// taken back.
type Champions struct {
	Role ID `json:"role,omitempty"`
	// Holders loses a player who is forgotten.
	Holders []ID `json:"holders,omitempty"`
	// Problem is the caller's code for why the role could not be handed over.
	Problem string `json:"problem,omitempty"`
}

// Champions returns what SetChampions last saved.
func (s *Store) Champions(ctx context.Context, guild ID) (Champions, error) {
	return view(ctx, s, func(r kv.Reader) (Champions, error) {
		c, _, err := loadOrSkip[Champions](s, r, championKeys.key(guild))
		return c, err
	})
}

// SetChampions replaces a server's Champions.
func (s *Store) SetChampions(ctx context.Context, guild ID, c Champions) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		// Not administer: the bot does this by itself, even where it has been removed.
		known, err := exists(w, serverKeys.key(guild))
		if err == nil && !known {
			err = registerServer(w, guild)
		}
		if err != nil {
			return err
		}
		holders := make([]Player, len(c.Holders))
		for i, id := range c.Holders {
			holders[i].ID = id
		}
		if err := s.registerPlayers(w, guild, holders...); err != nil {
			return err
		}
		return save(w, championKeys.key(guild), c)
	})
}

// forget removes a holder, and reports whether there was one.
func (c *Champions) forget(player ID) bool {
	found := slices.Contains(c.Holders, player)
	c.Holders = without(c.Holders, []ID{player})
	return found
}
