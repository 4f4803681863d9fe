// Package reminders keeps who has asked to be reminded of a server's daily, and the
// last reminder that each player was sent.
package reminders

import (
	"time"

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
			Space: wishKeys, Scope: records.InServer, Export: records.Exporting(s.db, "reminders", s.loadWish), Forget: forgetWish,
			Lasts: "until it is stopped, as the evening's job does 90 days after the player's last solve",
		},
		records.OnePerPlayer[Sent](s.db, "last_reminder", records.Policy{Space: sentKeys, Prune: pruneSent}),
	}
}

func (s *Store) loadWish(r kv.Reader, guild, player uint64) Wish {
	return records.OrZero[Wish](s.db, r.Get(wishKeys.Key(guild, player)))
}

// forgetWish also takes a reminder that was noted while the player was being forgotten.
func forgetWish(w kv.Writer, guild, player uint64) {
	if w.Get(wishKeys.Key(guild, player)).Present() {
		w.Delete(wishKeys.Key(guild, player))
		w.Delete(sentKeys.Key(player))
	}
}

func pruneSent(_ kv.Reader, _ uint64, now time.Time) []records.Revision {
	return []records.Revision{records.DeletingIf(sentKeys.Key().All(), func(sent Sent) bool { return now.Sub(sent.At) > Kept })}
}
