package sessions

import (
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// UpgradeToFormat2 rewrites only the sessions that lag. The deadlines of format 1 are
// valid jobs already.
func UpgradeToFormat2(w kv.Writer) error {
	return records.Scanner(w.Scan).Chunks(lagKeys.Key().All(), func(lags []kv.Pair) error { return upgradeLags(w, lags) })
}

// upgradeLags marks the running games among those that lag as Moving, because
// format 1 did not note whether a new board was being posted.
func upgradeLags(w kv.Writer, lags []kv.Pair) error {
	keys := make([][]byte, len(lags))
	for i, pair := range lags {
		keys[i] = addressOf(pair).in(sessionKeys)
	}
	sessions, err := w.GetAll(keys)
	if err != nil {
		return err
	}
	for _, pair := range sessions {
		stored, err := decodeSession(addressOf(pair), pair.Value)
		if err != nil || stored.Over() {
			continue
		}
		stored.Screen.Moving = true
		lagOf(&stored.Session, stored.Version).save(w, stored.Address)
		if err := saveSession(w, stored); err != nil {
			return err
		}
	}
	return nil
}
