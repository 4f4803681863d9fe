package play

import (
	"context"

	"parlor/games/model"

	"parlor/bot/internal/recent"
	"parlor/storage"
)

// packsKept is how many decoded packs are remembered. The largest takes about 2 MB.
const packsKept = 8

// A packCache spares a game's start the decoding of a large pack.
type packCache struct {
	store *storage.Store
	kept  *recent.Map[packVersion, []model.Word]
}

type packVersion struct {
	guild storage.ID
	storage.PackInfo
}

func newPackCache(store *storage.Store) *packCache {
	return &packCache{store, recent.New[packVersion, []model.Word](packsKept)}
}

// words returns a slice that is shared, or storage.ErrNotFound.
func (c *packCache) words(ctx context.Context, guild storage.ID, name string) ([]model.Word, error) {
	// Small packs are quick to read, and would push the large ones out.
	const worthKeeping = 200
	info, err := c.store.PackInfo(ctx, guild, name)
	if err != nil || info.Digest == "" || info.Entries < worthKeeping {
		return c.store.Pack(ctx, guild, name)
	}
	version := packVersion{guild, info}
	words := c.kept.Get(version)
	if words == nil {
		if words, err = c.store.Pack(ctx, guild, name); err == nil {
			c.kept.Swap(version, words)
		}
	}
	return words, err
}
