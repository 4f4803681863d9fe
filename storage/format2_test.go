package storage

import (
	"testing"
	"time"

	"parlor/storage/internal/kv"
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
	must(s.t, s.db.UpdateAll(s.t.Context(), func(w kv.Writer) error { return save(w, headerKeys.key(), header{Format: format, Salt: s.salt}) }))
}

func TestOnlyMadeUpSeasonNamesAreDropped(t *testing.T) {
	seasons := []Season{
		{Number: 1, Name: "Season 1"},
		{Number: 2, Name: "Season 9", Custom: true},
		{Number: 3, Name: "March 2026", Start: noon, Custom: true},
		{Number: 4, Name: "May 2026", Start: april, Custom: true},
		{Number: 5, Name: "Season 5", Start: april},
		{Number: 6, Name: "April 2026", Start: april, Month: true},
	}
	want := Calendar{Past: seasons[:5], Current: seasons[5]}
	old := want.mapSeasons(func(s Season) Season { return Season{Number: s.Number, Name: s.Name, Start: s.Start} })
	s := openRig(t, format1File(t, func(s *rig) {
		s.fill(1, func(w kv.Writer, _ ID) error { return save(w, calendarKeys.key(home), old) })
	}))
	equal(t, got(s.Calendar(t.Context(), home))(t), want)
	equal(t, got(decode[Calendar](s.scan(calendarKeys.key().all())[0].Value))(t).Current.Name, "")
}

func TestTheUpgradeMarksLaggingGamesAndCountsLargeBoards(t *testing.T) {
	s := openRig(t, format1File(t, func(s *rig) {
		s.put(newSession(home, 1))
		s.end(s.put(newSession(home, 2)))
		s.Painted(s.put(newSession(home, 3)).Key, 1)
		lost := s.put(newSession(home, 4))
		s.fillBoard(chunk, func(id ID) int { return 1 + int(id%2) })
		must(t, s.PutPack(t.Context(), home, "birds", birds))
		must(t, s.SetMonthly(t.Context(), home, lobby, true, noon))
		s.damage(lost.in(sessionKeys), calendarKeys.key(home), packName{home, "birds"}.in(packEntryKeys))
	}))
	for id, moving := range map[ID]bool{1: true, 2: false, 3: false} {
		session := got(s.Session(t.Context(), Key{home, id}))(t)
		equal(t, session.Screen.Moving, moving)
		s.Painted(session.Key, session.Version)
	}
	equal(t, s.unpainted(), []Ref{{Key{home, 1}, lobby}, {Key{home, 4}, lobby}})
	for _, board := range []Board{allTime, {home, AllTime, "hangman"}} {
		equal(t, decodeHistogram(s.scan(board.key().all())[0].Value), histogram{0, chunk / 2, chunk / 2})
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
					stored := &storedSession{Session: *newSession(home, id)}
					stored.Deadline, stored.State = noon.Add(time.Duration(id)*time.Second), make([]byte, 300)
					stored.queueDeadline(w)
					if id%lagEvery == 0 {
						lagOf(&stored.Session, 1).save(w, stored.Key)
					}
					return saveSession(w, stored)
				})
				for b.Loop() {
					must(b, s.db.UpdateAll(b.Context(), toFormat2))
				}
			})
		}
	}
}
