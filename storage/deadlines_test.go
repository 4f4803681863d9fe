package storage

import (
	"cmp"
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"parlor/games/model"
	"parlor/storage/internal/records"
	"parlor/storage/sessions"
)

func TestDue(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		late := s.until(newSession(home, 1), noon.Add(time.Hour))
		early := s.until(newSession(home, 2), noon)
		other := s.until(newSession(away, 3), noon.Add(time.Minute))

		equal(t, s.due(noon.Add(-time.Nanosecond)), nil)
		equal(t, s.due(noon), refs(early))
		equal(t, s.due(late.Deadline), refs(early, other, late))
		equal(t, s.deadlines(late.Deadline, everywhere, 2), refs(early, other))
		equal(t, s.deadlines(late.Deadline, only(away), 1), refs(other))
	})
}

func TestAnEarlyWakeUpMovesToTheDeadline(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		first := s.put(newSession(home, 1))
		wake := s.scan(jobKeys.Key().All())
		pushed := s.until(first, noon.Add(time.Hour))
		equal(t, s.scan(jobKeys.Key().All()), wake)

		equal(t, s.deadlines(first.Deadline, only(away), 1), nil)
		equal(t, s.scan(jobKeys.Key().All()), wake)

		equal(t, s.due(first.Deadline), nil)
		equal(t, records.Key(s.scan(jobKeys.Key().All())[0].Key).Field(0), records.Millis(pushed.Deadline))
		equal(t, got(s.Sessions.Get(t.Context(), first.Address))(t), pushed)
		equal(t, s.due(pushed.Deadline), refs(pushed))
	})
}

// Whatever becomes of the deadlines, Due returns exactly the sessions whose time
// has come, and nothing is left once they have ended and been painted.
func TestNoDeadlineIsMissed(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		var guild ID
		rapid.Check(t, func(t *rapid.T) {
			guild++
			now, running := noon, map[ID]*sessions.Session{}
			ids := rapid.Uint64Range(1, 4)
			spans := rapid.SampledFrom([]time.Duration{0, time.Microsecond, time.Millisecond, time.Second, time.Minute, time.Hour})
			end := func(id ID) {
				if session := running[id]; session != nil {
					s.Sessions.Painted(session.Address, s.end(session).Version)
					delete(running, id)
				}
			}
			t.Repeat(map[string]func(*rapid.T){
				"move": func(t *rapid.T) {
					id := ids.Draw(t, "session")
					session := cmp.Or(running[id], newSession(guild, id, model.Name{Channel: id}))
					running[id] = s.until(session, now.Add(spans.Draw(t, "idle time")))
				},
				"wait": func(t *rapid.T) { now = now.Add(spans.Draw(t, "wait")) },
				"end":  func(t *rapid.T) { end(ids.Draw(t, "session")) },
				"discard": func(t *rapid.T) {
					id := ids.Draw(t, "session")
					must(t, s.Discard(ctx, sessions.Address{Guild: guild, Session: id}))
					delete(running, id)
				},
				"": func(t *rapid.T) {
					want, due := map[ID]int{}, map[ID]int{}
					for id, session := range running {
						if !session.Deadline.After(now) {
							want[id] = 1
						}
					}
					for _, ref := range s.deadlines(now, only(guild), 10) {
						due[ref.Session]++
					}
					equal(t, due, want)
				},
			})
			for _, id := range slices.Sorted(maps.Keys(running)) {
				end(id)
			}
		})
		s.wantNoSessions()
	})
}
