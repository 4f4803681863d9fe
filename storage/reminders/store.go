// Package reminders keeps who has asked to be reminded of a server's daily, and the
// last reminder that each player was sent.
package reminders

import (
	"context"
	"errors"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
	"parlor/storage/servers"
)

const (
	wishKeys records.Space = 'R' // guild, player → Wish
	sentKeys records.Space = 'D' // player → Sent
)

// Kept is how long a Sent lasts, and how long a Wish outlasts its player's last solve.
const Kept = 90 * records.Day

// A Store holds the reminders.
type Store struct {
	db      *records.DB
	servers *servers.Store
	players *players.Store
}

// New returns the Store of a database.
func New(db *records.DB) *Store { return &Store{db, servers.New(db), players.New(db)} }

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	return []records.Policy{
		{
			Space: wishKeys, Scope: records.InServer, Export: s.exportWish, Forget: forgetWish,
			Lasts: "until it is stopped, as the evening's job does 90 days after the player's last solve",
		},
		{Space: sentKeys, Scope: records.Global, Export: s.exportSent, Forget: forgetSent, Named: namedBySent, Prune: pruneSent},
	}
}

func (s *Store) exportWish(ctx context.Context, guild, player uint64, to *records.Export) error {
	return s.db.BackgroundView(ctx, func(r kv.Reader) error {
		wish, _, err := records.LoadOrSkip[Wish](s.db, r, wishKeys.Key(guild, player))
		return errors.Join(err, records.AddField(to, "reminders", wish))
	})
}

func (s *Store) exportSent(ctx context.Context, _, player uint64, to *records.Export) error {
	sent, err := s.LastSent(ctx, player)
	return errors.Join(err, records.AddField(to, "last_reminder", sent))
}

// forgetWish also takes a reminder that was noted while the player was being forgotten.
func forgetWish(w kv.Writer, guild, player uint64) error {
	if wished, err := records.Exists(w, wishKeys.Key(guild, player)); !wished {
		return err
	}
	w.Delete(wishKeys.Key(guild, player))
	return forgetSent(w, guild, player)
}

func forgetSent(w kv.Writer, _, player uint64) error {
	w.Delete(sentKeys.Key(player))
	return nil
}

func namedBySent(pair kv.Pair) []model.Player {
	return []model.Player{{ID: records.Key(pair.Key).Field(0)}}
}

func pruneSent(_ kv.Reader, _ uint64, now time.Time) ([]records.Revision, error) {
	isOld := func(pair kv.Pair) bool {
		sent, _ := records.Decode[Sent](pair.Value) // A damaged one has no time, and goes.
		return now.Sub(sent.At) > Kept
	}
	return []records.Revision{{Keys: sentKeys.Key().All(), Match: isOld, Change: records.Delete}}, nil
}
