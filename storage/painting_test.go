package storage

import "testing"

func TestABoardLagsUntilItsNewestVersionIsPainted(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		first, other := s.put(newSession(home, 1, hangmanSlot)), s.put(newSession(away, 1))
		equal(t, s.unpainted(), refs(first, other))
		equal(t, got(s.Unpainted(t.Context(), only(away)))(t), refs(other))
		must(t, s.Discard(t.Context(), other.Key))

		second := s.put(first)
		s.Painted(first.Key, first.Version)
		equal(t, s.unpainted(), refs(second))
		s.Painted(second.Key, second.Version)
		equal(t, s.unpainted(), nil)

		over := s.end(second)
		s.Painted(second.Key, second.Version)
		equal(t, s.unpainted(), refs(over))
		equal(t, got(s.Session(t.Context(), over.Key))(t), over)
		s.Painted(over.Key, over.Version)
		s.wantNoSessions()
	})
}

func TestOnlySetScreenChangesTheScreen(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		screen := Screen{Board: 7, Former: []ID{5, 6}, IsAnswer: true}
		must(t, s.SetScreen(t.Context(), Key{home, 1}, screen))
		s.wantNoSessions()

		loadedBefore := s.put(newSession(home, 1))
		must(t, s.SetScreen(t.Context(), loadedBefore.Key, screen))
		moved := s.put(loadedBefore)
		equal(t, moved.Screen, screen)
		equal(t, got(s.Session(t.Context(), moved.Key))(t), moved)
		equal(t, s.due(moved.Deadline), refs(moved))
	})
}
