package storage

import (
	"testing"
	"time"
)

var nextYear, lastYear = noon.AddDate(1, 0, 0), noon.AddDate(-1, 0, 0)

// hearDiscord applies an event that Discord made at noon, whatever the clock says.
func (s *rig) hearDiscord(clock time.Time) {
	s.apply(Change{Guild: home, Event: snowflakeAt(noon), At: clock})
}

func (s *rig) rollOverAll(now time.Time) {
	s.t.Helper()
	got(s.SeasonsDue(s.t.Context(), now, everywhere))(s.t)
}

func (s *rig) calendar() Calendar {
	s.t.Helper()
	return got(s.Calendar(s.t.Context(), home))(s.t)
}

func TestMonthlySeasonsGoOnAfterTheClockWasAhead(t *testing.T) {
	for name, meanwhile := range map[string]func(*rig){
		"noticed in the same month": func(s *rig) {
			s.rollOverAll(noon)
			equal(s.t, s.calendar().Rollover, april)
			equal(s.t, s.jobs(noon)[0].Kind, JobPodium)
		},
		"noticed in the next": func(*rig) {},
		"across a restart":    func(s *rig) { s.close(); s.open() },
	} {
		t.Run(name, func(t *testing.T) {
			contract(t, func(t *testing.T, s *rig) {
				must(t, s.SetMonthly(t.Context(), home, lobby, true, noon))
				s.rollOverAll(nextYear)
				equal(t, s.calendar().Current.Name, "March 2027")

				meanwhile(s)
				s.rollOverAll(april.Add(time.Hour))
				c := s.calendar()
				equal(t, c.Current, Season{Number: 3, Name: "April 2026", Month: true, Start: april})
				equal(t, c.Past[1].Name, "Season 2")
				equal(t, c.Rollover, april.AddDate(0, 1, 0))
			})
		})
	}
}

func TestAClockThatIsBehindChangesNothing(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		must(t, s.SetMonthly(t.Context(), away, lobby, true, noon.AddDate(0, -1, 0)))
		s.rollOverAll(noon)
		must(t, s.Removed(t.Context(), away, noon))
		populate(s, home)
		s.queue(startJob(home, april))
		s.hearDiscord(lastYear)
		homeOnly := func(guild ID) (member, known bool) { return guild == home, true }
		s.tidy(noon, homeOnly)
		before := s.dump()

		for _, now := range []time.Time{lastYear, noon.AddDate(0, 0, -20), noon.Add(-3 * time.Hour)} {
			s.rollOverAll(now)
			s.tidy(now, homeOnly)
			equal(t, s.dump(), before)
		}
	})
}

func TestTidyMendsTheFutureOnceDiscordConfirmsTheClock(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		distant, farJob := s.until(newSession(home, 1), nextYear), startJob(away, nextYear)
		s.queue(farJob)

		early := newSession(home, 2)
		early.Deadline = nextYear.Add(time.Minute)
		s.apply(Change{Guild: home, At: nextYear, Session: early, Jobs: []Job{startJob(home, nextYear.Add(time.Hour))}})
		must(t, s.StartSeason(ctx, home, lobby, 1, "Spring", nextYear))
		must(t, s.SetMonthly(ctx, home, lobby, true, nextYear))
		s.finish(home, nextYear, won(ada, 5))
		must(t, s.Removed(ctx, away, nextYear))
		homeOnly := func(guild ID) (member, known bool) { return guild == home, true }
		s.tidy(noon, homeOnly)
		equal(t, s.jobs(april), nil)

		s.hearDiscord(noon)
		s.tidy(noon, homeOnly)
		equal(t, s.jobs(nextYear), []Job{
			{Guild: home, Kind: JobPodium, Subject: 1, Due: noon, Channel: lobby},
			{Guild: home, Kind: JobDeadline, Subject: 2, Due: noon.Add(time.Minute), Channel: lobby},
			startJob(home, noon.Add(time.Hour)),
			{Guild: home, Kind: JobRollover, Due: april, Channel: lobby},
			{Guild: home, Kind: JobDeadline, Subject: 1, Due: distant.Deadline, Channel: lobby},
			farJob,
		})
		equal(t, s.calendar().Current, Season{Number: 2, Name: "Spring", Custom: true, Start: noon})
		equal(t, s.page(Board{Guild: home, Period: Week(nextYear)}), nil)
		equal(t, s.page(season(home, 2)), []Standing{{1, ada, Score{5, 1, 1}}})
		s.wantEmpty(activityKeys)

		s.tidy(noon.Add(keptServer), homeOnly)
		equal(t, len(s.scan(serverKeys.key().all())), 1)
	})
}

func TestAPlayerCountsOnceADayAfterTheClockWasAhead(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for _, at := range []time.Time{nextYear, noon, midnight, midnight.Add(-time.Millisecond)} {
			s.finish(home, at, won(ada, 1))
		}
		equal(t, got(s.Activity(t.Context(), home, midnight, 2))(t), []Day{{noon.Truncate(day), 2, 1}, {midnight, 1, 1}})
		equal(t, got(s.Profile(t.Context(), home, ada.ID))(t).LastDay, midnight)
	})
}

func TestWrongClocksLeaveNoExcuseRecapOrTally(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		for _, now := range []time.Time{noon, lastYear, noon, nextYear} {
			equal(t, s.excused(home), nil)
			must(t, s.NoteUp(ctx, 0, 1, now, now))
		}
		s.setZone(auckland, nextYear)
		s.apply(Change{Guild: home, At: nextYear, Recap: sampleRecap(nextYear)})
		s.tally(nextYear, ada, 1)
		s.tally(midnight, bob, 1)

		s.hearDiscord(noon)
		s.tidy(noon, inEveryServer)
		equal(t, s.excused(home), nil)
		equal(t, got(s.Recap(ctx, home, 7, noon))(t), *sampleRecap(noon))
		equal(t, len(s.scan(scoreKeys.key().all())), 1)
		must(t, s.NoteUp(ctx, 0, 1, midnight, midnight))
		equal(t, s.excused(0), []time.Time{march(11)})
	})
}
