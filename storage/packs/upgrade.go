package packs

import (
	"errors"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// UpgradeToFormat2 gives each pack its digest.
func UpgradeToFormat2(w kv.Writer) error {
	return records.Scanner(w.Scan).Each(packKeys.Key().All(), func(pair kv.Pair) error { return upgradePack(w, pair) })
}

func upgradePack(w kv.Writer, pair kv.Pair) error {
	info, infoErr := records.Decode[Info](pair.Value)
	entries, err := w.Get(packNameOf(pair.Key).in(packEntryKeys))
	if infoErr != nil || errors.Is(err, kv.ErrDamaged) {
		return nil
	}
	if entries == nil {
		return err
	}
	info.Digest = packDigest(entries, info.Language)
	return records.Save(w, pair.Key, storedPack{Info: info})
}
