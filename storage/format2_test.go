package storage

import (
	"testing"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/scores"
	"parlor/storage/sessions"
)

// format1File returns a file of format 1 with the records that write makes.
func format1File(t testing.TB, write func(*rig)) string {
	s := openRig(t, newPath(t))
	write(s)
	s.stampFormat(1)
	s.close()
	return s.location
}

func (s *rig) stampFormat(format int) {
	must(s.t, s.db.UpdateAll(s.t.Context(), func(w kv.Writer) error {
		return records.Save(w, headerKeys.Key(), header{Format: format, Salt: s.db.Salt})
	}))
}

func TestOnlyMadeUpSeasonNamesAreDropped(t *testing.T) {
	seasons := []scores.Season{
		{Number: 1, Name: "Season 1"},
		{Number: 2, Name: "Season 9", Custom: true},
		{Number: 3, Name: "March 2026", Start: noon, Custom: true},
		{Number: 4, Name: "May 2026", Start: april, Custom: true},
		{Number: 5, Name: "Season 5", Start: april},
		{Number: 6, Name: "April 2026", Start: april, Month: true},
	}
	want := scores.Calendar{Past: seasons[:5], Current: seasons[5]}
	var unmarked []scores.Season
	for _, season := range seasons {
		unmarked = append(unmarked, scores.Season{Number: season.Number, Name: season.Name, Start: season.Start})
	}
	old := scores.Calendar{Past: unmarked[:5], Current: unmarked[5]}
	s := openRig(t, format1File(t, func(s *rig) {
		s.fill(1, func(w kv.Writer, _ ID) error { return records.Save(w, calendarKeys.Key(home), old) })
	}))
	equal(t, got(s.Scores.Calendar(t.Context(), home))(t), want)
	equal(t, got(records.Decode[scores.Calendar](s.scan(calendarKeys.Key().All())[0].Value))(t).Current.Name, "")
}

func TestTheUpgradeMarksLaggingGamesAndCountsLargeBoards(t *testing.T) {
	s := openRig(t, format1File(t, func(s *rig) {
		s.put(newSession(home, 1))
		s.end(s.put(newSession(home, 2)))
		s.Sessions.Painted(s.put(newSession(home, 3)).Address, 1)
		lost := s.put(newSession(home, 4))
		s.fillBoard(records.Chunk, func(id ID) int { return 1 + int(id%2) })
		must(t, s.Packs.Put(t.Context(), home, "birds", "", birds))
		must(t, s.SetMonthly(t.Context(), home, lobby, true, noon))
		s.damage(lost.Record(), calendarKeys.Key(home), packEntryKeys.Key(home).Text("birds"))
	}))
	for id, moving := range map[ID]bool{1: true, 2: false, 3: false} {
		session := got(s.Sessions.Get(t.Context(), sessions.Address{Guild: home, Session: id}))(t)
		equal(t, session.Screen.Moving, moving)
		s.Sessions.Painted(session.Address, session.Version)
	}
	equal(t, s.unpainted(), []sessions.Ref{{Address: sessions.Address{Guild: home, Session: 1}, Channel: lobby}, {Address: sessions.Address{Guild: home, Session: 4}, Channel: lobby}})
	for _, board := range []scores.Leaderboard{allTime, {Guild: home, Period: scores.AllTime, Game: "hangman"}} {
		equal(t, decodeHistogram(s.scan(histogramKey(board).All())[0].Value), histogram{0, records.Chunk / 2, records.Chunk / 2})
	}
}

// BenchmarkUpgrade times the upgrade of 100,000 sessions, without the backup
// that comes before it.
func BenchmarkUpgrade(b *testing.B) {
	for name, lagEvery := range map[string]ID{"lagging=1%": 100, "lagging=all": 1} {
		for _, engine := range engines {
			b.Run(engine.name+"/"+name, func(b *testing.B) {
				s := openRig(b, engine.create(b))
				s.fill(100_000, func(w kv.Writer, id ID) error {
					session := newSession(home, id)
					session.Deadline, session.State = noon.Add(time.Duration(id)*time.Second), make([]byte, 300)
					_, _, err := s.Sessions.Save(w, *session, noon, id%lagEvery != 0)
					return err
				})
				for b.Loop() {
					must(b, s.db.UpdateAll(b.Context(), toFormat2))
				}
			})
		}
	}
}
