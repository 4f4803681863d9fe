package play

import (
	"context"

	"parlor/bot/internal/recent"
	"parlor/games"
	"parlor/storage"
)

// packsKept is how many decoded packs are remembered. The largest takes about 2 MB.
const packsKept = 8

// A packCache spares a game's start the decoding of a large pack.
type packCache struct {
	store *storage.Store
	kept  *recent.Map[packVersion, []games.Word]
}

type packVersion struct {
	guild storage.ID
	storage.PackInfo
}

func newPackCache(store *storage.Store) *packCache {
	return &packCache{store, recent.New[packVersion, []games.Word](packsKept)}
}

// words returns a slice that is shared, or storage.ErrNotFound.
func (c *packCache) words(ctx context.Context, guild storage.ID, name string) ([]games.Word, error) {
	// Small packs are quick to read, and would push the large ones out.
	const worthKeeping = 200
	info, err := c.store.PackInfo(ctx, guild, name)
	if err != nil || info.Digest == "" || info.Entries < worthKeeping {
		return Pack(ctx, c.store, guild, name)
	}
	version := packVersion{guild, info}
	words := c.kept.Get(version)
	if words == nil {
		if words, err = Pack(ctx, c.store, guild, name); err == nil {
			c.kept.Swap(version, words)
		}
	}
	return words, err
}

// Pack returns the words of a server's pack, or storage.ErrNotFound.
func Pack(ctx context.Context, store *storage.Store, guild storage.ID, name string) ([]games.Word, error) {
	entries, err := store.Pack(ctx, guild, name)
	words := make([]games.Word, len(entries))
	for i, entry := range entries {
		words[i] = games.Word{Text: entry.Word, Hint: entry.Hint}
	}
	return words, err
}
