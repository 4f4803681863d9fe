package storage

import (
	"path/filepath"
	"testing"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/schedules"
	"parlor/storage/scores"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// oldFile returns a file of a format with the records that write makes.
func oldFile(t testing.TB, format int, write func(*rig)) string {
	s := openRig(t, newPath(t))
	write(s)
	s.stampFormat(format)
	s.close()
	return s.location
}

func (s *rig) stampFormat(format int) {
	must(s.t, s.db.UpdateAll(s.t.Context(), func(w kv.Writer) error {
		records.Save(w, headerKeys.Key(), header{Format: format, Salt: s.db.Salt})
		return nil
	}))
}

func TestOnlyMadeUpSeasonNamesAreDropped(t *testing.T) {
	calendar := scores.Calendar{
		Past: []scores.Season{
			{Number: 1, Name: "Season 1"},
			{Number: 2, Name: "Season 9"},
			{Number: 3, Name: "March 2026", Start: noon},
			{Number: 4, Name: "May 2026", Start: april},
			{Number: 5, Name: "Season 5", Start: april},
		},
		Current: scores.Season{Number: 6, Name: "April 2026", Start: april},
	}
	s := openRig(t, oldFile(t, 1, func(s *rig) {
		s.fill(1, func(w kv.Writer, _ ID) error {
			records.Save(w, calendarKeys.Key(home), calendar)
			return nil
		})
	}))
	calendar.Past[0].Name, calendar.Past[4].Name, calendar.Current.Name, calendar.Current.Month = "", "", "", true
	equal(t, s.calendar(), calendar)
}

func TestFormat2IsBroughtUpToDate(t *testing.T) {
	saved, meant := []string{"EST", "MST", "GMT", auckland}, []string{"America/New_York", "America/Denver", "UTC", auckland}
	s := openRig(t, oldFile(t, 2, func(s *rig) {
		s.finish(home, noon, won(ada, 1))
		s.fill(ID(len(saved)), func(w kv.Writer, guild ID) error {
			w.Put(indexOf(allTime), []byte{0, 1})
			w.Put(scheduleKeys.Key(home), []byte(`{"last_id":2,"schedules":[{"id":1,"what":"podium","weekday":0},{"id":2,"what":"daily"}]}`))
			records.Save(w, settingsKeys.Key(guild), servers.Settings{Zone: saved[guild-1], Look: "text"})
			return nil
		})
	}))
	for i, zone := range meant {
		equal(t, got(s.Servers.Settings(t.Context(), ID(i+1)))(t), servers.Settings{Zone: zone, Look: "text"})
	}
	equal(t, got(s.Schedules.List(t.Context(), home))(t), []schedules.Schedule{
		{ID: 1, What: "podium", Days: []time.Weekday{time.Sunday}}, {ID: 2, What: "daily"},
	})
	equal(t, got(s.Scores.Standing(t.Context(), allTime, ada.ID))(t).Rank, 1)
	equal(t, len(got(filepath.Glob(s.location+".format2-*.bak"))(t)), 1)
}

func TestTheUpgradeMarksLaggingGames(t *testing.T) {
	s := openRig(t, oldFile(t, 1, func(s *rig) {
		s.put(newSession(home, 1))
		s.end(s.put(newSession(home, 2)))
		s.Sessions.Painted(s.put(newSession(home, 3)).Address, 1)
		lost := s.put(newSession(home, 4))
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
					must(b, s.db.UpdateAll(b.Context(), func(w kv.Writer) error {
						upgrade(w, toFormat2)
						return nil
					}))
				}
			})
		}
	}
}
