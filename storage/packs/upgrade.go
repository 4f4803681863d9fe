package packs

import (
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// UpgradeToFormat2 gives each pack its digest.
func UpgradeToFormat2(w kv.Writer) {
	for pair := range records.All(w, packKeys.Key().All()) {
		info, err := records.Decode[Info](pair.Value)
		if entries := w.Get(packNameOf(pair.Key).in(packEntryKeys)).Value; err == nil && entries != nil {
			info.Digest = packDigest(entries, info.Language)
			records.Save(w, pair.Key, storedPack{Info: info})
		}
	}
}
