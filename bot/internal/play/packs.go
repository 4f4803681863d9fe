package play

import (
	"context"

	"parlor/games/model"
	"parlor/storage"
	"parlor/storage/packs"
)

const (
	// packsKept is how many decoded packs are remembered. The largest takes about 2 MB.
	packsKept = 8
	// smallestKept keeps small packs, which are quick to read, from pushing large ones out.
	smallestKept = 200
)

type packVersion struct {
	guild storage.ID
	packs.Info
}

// packWords returns a pack's words, which the caller must not change. It remembers large
// packs, so that they are not decoded at every start.
func (s *Service) packWords(ctx context.Context, guild storage.ID, name string, info packs.Info) ([]model.Word, error) {
	version := packVersion{guild, info}
	if words, kept := s.packs.Get(version); kept {
		return words, nil
	}
	words, err := s.Store.Packs.Words(ctx, guild, name)
	if err == nil && info.Digest != "" && info.Entries >= smallestKept {
		s.packs.Add(version, words)
	}
	return words, err
}
