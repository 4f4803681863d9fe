package storage

import (
	"errors"
	"slices"
	"testing"
)

func TestAnEditOfAPackNeverOverwritesAnother(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.upload(trees)
		seen := got(s.Packs.Info(t.Context(), home, "words"))(t)
		must(t, s.Packs.Edit(t.Context(), home, seen, trees[:2]))
		if err := s.Packs.Edit(t.Context(), home, seen, fish); !errors.Is(err, ErrConflict) {
			t.Errorf("a second edit of what was read once gives %v", err)
		}
		info, words := got(s.Packs.Info(t.Context(), home, "words"))(t), got(s.Packs.Words(t.Context(), home, "words"))(t)
		if info.Entries != 2 || info.Digest != digestOf(trees[:2]) || !slices.Equal(words, trees[:2]) {
			t.Errorf("the pack is %+v, with %v", info, words)
		}
		must(t, s.Packs.Remove(t.Context(), home, "words"))
		if err := s.Packs.Edit(t.Context(), home, info, fish); !errors.Is(err, ErrConflict) {
			t.Errorf("an edit of a removed pack gives %v", err)
		}
	})
}
