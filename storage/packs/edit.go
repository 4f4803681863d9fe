package packs

import (
	"cmp"
	"context"
	"encoding/json"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// Edit changes the entries of the pack that was read as seen, and ends the Undo of its
// import. It returns ErrConflict if the pack has changed or gone since.
func (s *Store) Edit(ctx context.Context, guild uint64, seen Info, entries []model.Word) error {
	encoded, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	pack := packName{guild, seen.Name}
	return s.audit.Administer(ctx, guild, func(w kv.Writer) error {
		info, found, err := records.Load[Info](w, pack.in(packKeys))
		if !found || info.Digest != seen.Digest {
			return cmp.Or(err, records.ErrConflict)
		}
		info.Entries, info.Digest = len(entries), packDigest(encoded, info.Language)
		w.Delete(pack.in(packUndoKeys))
		w.Put(pack.in(packEntryKeys), encoded)
		return records.Save(w, pack.in(packKeys), storedPack{Info: info})
	})
}
