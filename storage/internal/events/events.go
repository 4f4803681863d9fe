// Package events remembers Discord's recent events, so that none is applied twice.
package events

import (
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

const eventKeys records.Space = 'e' // event → nothing

// kept far outlasts the few minutes for which Discord replays events.
const kept = time.Hour

// Policies says what becomes of the package's records.
func Policies() []records.Policy {
	return []records.Policy{{Space: eventKeys, Scope: records.Global, Privacy: records.NamesNobody, Prune: prune}}
}

// Record notes an event, or returns ErrReplayed if it was noted before. Zero is no event.
func Record(w kv.Writer, event uint64) error {
	if event == 0 {
		return nil
	}
	if w.Get(eventKeys.Key(event)).Present() {
		return records.ErrReplayed
	}
	w.Put(eventKeys.Key(event), []byte{})
	return nil
}

func prune(_ kv.Reader, _ uint64, now time.Time) []records.Revision {
	return []records.Revision{records.Deleting(eventKeys.Key().Before(snowflakeAt(now.Add(-kept))))}
}

// snowflakeAt returns the least id that Discord could have made at t.
func snowflakeAt(t time.Time) uint64 {
	const discordEpoch = 1420070400000
	return (max(records.Millis(t), discordEpoch) - discordEpoch) << 22
}
