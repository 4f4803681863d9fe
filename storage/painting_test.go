package storage

import (
	"testing"
	"time"

	"parlor/storage/sessions"
)

func TestABoardLagsUntilItsNewestVersionIsPainted(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		first, other := s.put(newSession(home, 1, hangmanSlot)), s.put(newSession(away, 1))
		equal(t, s.unpainted(), refs(first, other))
		equal(t, got(s.Sessions.Unpainted(t.Context(), only(away)))(t), refs(other))
		must(t, s.Discard(t.Context(), other.Address))

		second := s.put(first)
		s.Sessions.Painted(first.Address, first.Version)
		equal(t, s.unpainted(), refs(second))
		s.Sessions.Painted(second.Address, second.Version)
		equal(t, s.unpainted(), nil)

		over := s.end(second)
		s.Sessions.Painted(second.Address, second.Version)
		equal(t, s.unpainted(), refs(over))
		equal(t, got(s.Sessions.Get(t.Context(), over.Address))(t), over)
		s.Sessions.Painted(over.Address, over.Version)
		s.wantNoSessions()
	})
}

func TestOnlySetScreenChangesTheScreen(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		screen := sessions.Screen{Board: 7, Former: []ID{5, 6}, IsAnswer: true}
		must(t, s.Sessions.SetScreen(t.Context(), sessions.Address{Guild: home, Session: 1}, screen))
		s.wantNoSessions()

		loadedBefore := s.put(newSession(home, 1))
		must(t, s.Sessions.SetScreen(t.Context(), loadedBefore.Address, screen))
		moved := s.put(loadedBefore)
		equal(t, moved.Screen, screen)
		equal(t, got(s.Sessions.Get(t.Context(), moved.Address))(t), moved)
		equal(t, s.due(moved.Deadline), refs(moved))
	})
}

func TestAnUnsettledScreenKeepsASessionLagging(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for _, screen := range []sessions.Screen{{Moving: true}, {Board: 7, Stale: []ID{6}}} {
			session := s.put(newSession(home, 1))
			s.Sessions.Painted(session.Address, session.Version)
			must(t, s.Sessions.SetScreen(t.Context(), session.Address, screen))
			s.Sessions.Painted(session.Address, session.Version)
			equal(t, s.unpainted(), refs(session))

			over := s.end(session)
			s.Sessions.Painted(over.Address, over.Version)
			equal(t, s.unpainted(), refs(over))
			s.damage(lagKeys.Key(over.Guild, over.Session))
			s.Sessions.Painted(over.Address, over.Version)
			equal(t, s.unpainted(), refs(over))
			equal(t, got(s.Sessions.Get(t.Context(), over.Address))(t).Screen, screen)

			must(t, s.Sessions.SetScreen(t.Context(), over.Address, sessions.Screen{Board: 7}))
			s.Sessions.Painted(over.Address, over.Version-1)
			equal(t, s.unpainted(), refs(over))
			s.Sessions.Painted(over.Address, over.Version)
			s.wantNoSessions()
		}
	})
}

func TestAnUnseenChangeNeedsNoPaint(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		unseen := func(session sessions.Session, deadline time.Time) *sessions.Session {
			session.Deadline = deadline
			return s.apply(Change{Guild: home, At: noon, Session: &session, Unseen: true})
		}
		shown := s.put(newSession(home, 1, hangmanSlot))
		later := unseen(*shown, midnight)
		equal(t, s.unpainted(), refs(later))
		s.Sessions.Painted(shown.Address, shown.Version)
		later = unseen(*later, midnight.Add(time.Hour))
		equal(t, s.unpainted(), nil)
		equal(t, got(s.Sessions.Get(t.Context(), later.Address))(t), later)
		unseen(*later, time.Time{})
		s.wantNoSessions()

		shown = s.put(newSession(home, 2, hangmanSlot))
		unseen(*shown, time.Time{})
		equal(t, s.unpainted(), refs(shown))
		s.Sessions.Painted(shown.Address, shown.Version)
		s.wantNoSessions()
	})
}
