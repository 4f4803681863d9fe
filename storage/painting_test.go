package storage

import (
	"testing"
	"time"
)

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

func TestAnUnsettledScreenKeepsASessionLagging(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for _, screen := range []Screen{{Moving: true}, {Board: 7, Stale: []ID{6}}} {
			session := s.put(newSession(home, 1))
			s.Painted(session.Key, session.Version)
			must(t, s.SetScreen(t.Context(), session.Key, screen))
			s.Painted(session.Key, session.Version)
			equal(t, s.unpainted(), refs(session))

			over := s.end(session)
			s.Painted(over.Key, over.Version)
			equal(t, s.unpainted(), refs(over))
			s.damage(over.in(lagKeys))
			s.Painted(over.Key, over.Version)
			equal(t, s.unpainted(), refs(over))
			equal(t, got(s.Session(t.Context(), over.Key))(t).Screen, screen)

			must(t, s.SetScreen(t.Context(), over.Key, Screen{Board: 7}))
			s.Painted(over.Key, over.Version-1)
			equal(t, s.unpainted(), refs(over))
			s.Painted(over.Key, over.Version)
			s.wantNoSessions()
		}
	})
}

func TestAnUnseenChangeNeedsNoPaint(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		unseen := func(session Session, deadline time.Time) *Session {
			session.Deadline = deadline
			return s.apply(Change{Guild: home, At: noon, Session: &session, Unseen: true})
		}
		shown := s.put(newSession(home, 1, hangmanSlot))
		later := unseen(*shown, midnight)
		equal(t, s.unpainted(), refs(later))
		s.Painted(shown.Key, shown.Version)
		later = unseen(*later, midnight.Add(time.Hour))
		equal(t, s.unpainted(), nil)
		equal(t, got(s.Session(t.Context(), later.Key))(t), later)
		unseen(*later, time.Time{})
		s.wantNoSessions()

		shown = s.put(newSession(home, 2, hangmanSlot))
		unseen(*shown, time.Time{})
		equal(t, s.unpainted(), refs(shown))
		s.Painted(shown.Key, shown.Version)
		s.wantNoSessions()
	})
}
