package sessions

import (
	"slices"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// UpgradeToFormat2 marks the running games among those that lag as Moving, because format 1
// did not note whether a new board was being posted. Its deadlines are valid jobs already.
func UpgradeToFormat2(w kv.Writer) {
	var keys [][]byte
	for pair := range records.All(w, lagKeys.Key().All()) {
		keys = append(keys, addressOf(pair).Record())
	}
	for some := range slices.Chunk(keys, records.Chunk) {
		for _, pair := range w.GetAll(some...) {
			if stored, err := decodeSession(pair); err == nil && !stored.Over() {
				stored.Screen.Moving = true
				lagOf(&stored.Session, stored.Version).save(w, stored.Address)
				stored.save(w)
			}
		}
	}
}
