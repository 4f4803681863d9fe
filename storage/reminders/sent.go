package reminders

import (
	"context"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// leastGap keeps a player to one reminder a day. It is under 24 hours, since a job may
// run late and a day may be short.
const leastGap = 20 * time.Hour

// A Sent is the last reminder that a player got, from any server.
type Sent struct {
	At time.Time `json:"at"`
	// It was about the dailies of one server's Day.
	Guild uint64    `json:"server,string"`
	Day   time.Time `json:"day"`
	// Channel is the player's direct messages with the bot.
	Channel uint64 `json:"channel,string"`
	// Ignored counts the reminders in a row, this one too, that no game is known to have followed.
	Ignored int `json:"ignored,omitempty"`
}

// IsRecent reports whether it is too soon for another reminder.
func (sent Sent) IsRecent(now time.Time) bool { return now.Sub(sent.At) < leastGap }

// LastSent returns zero for a player who has had no reminder.
func (s *Store) LastSent(ctx context.Context, player uint64) (Sent, error) {
	return records.Get[Sent](ctx, s.db, sentKeys.Key(player))
}

// Claim notes a reminder before it leaves, so that no restart and no other server sends
// a second. It reports false if the last one is too recent, or the wish has been stopped.
func (s *Store) Claim(ctx context.Context, player uint64, next Sent) (claimed bool, err error) {
	err = s.change(ctx, player, func(r kv.Reader, last *Sent) bool {
		claimed = r.Get(wishKeys.Key(next.Guild, player)).Present() && !last.IsRecent(next.At)
		*last = next
		return claimed
	})
	return claimed && err == nil, err
}

// Unclaim puts back what a claim replaced, after its reminder surely did not leave.
func (s *Store) Unclaim(ctx context.Context, player uint64, before Sent) error {
	return s.change(ctx, player, func(_ kv.Reader, last *Sent) bool {
		isClaimed := !last.At.IsZero() // Otherwise the player has been forgotten meanwhile.
		*last = before
		return isClaimed
	})
}

// ClearIgnored sets a player's count of ignored reminders back to zero.
func (s *Store) ClearIgnored(ctx context.Context, player uint64) error {
	if sent, err := s.LastSent(ctx, player); sent.Ignored == 0 {
		return err
	}
	return s.change(ctx, player, func(_ kv.Reader, last *Sent) bool {
		hadIgnored := last.Ignored > 0
		last.Ignored = 0
		return hadIgnored
	})
}

// change saves what edit makes of a player's Sent, if edit reports true.
func (s *Store) change(ctx context.Context, player uint64, edit func(kv.Reader, *Sent) bool) error {
	// Any process may serve this player, so the write must exclude the others.
	return s.db.UpdateAlone(ctx, player, func(w kv.Writer) error {
		if sent := records.OrZero[Sent](s.db, w.Get(sentKeys.Key(player))); edit(w, &sent) {
			records.Save(w, sentKeys.Key(player), sent)
		}
		return nil
	})
}
